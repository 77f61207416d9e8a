"""Random cases with a KubeSchedulerConfiguration, whose pods select its profiles."""

from random import Random

from conformance.generate import cluster
from conformance.generate.constants import GPU
from conformance.objects import HOST, PREFERRED, REQUIRED, ZONE, Object, with_spec

FAMILY = "configured"
_BASE_FAMILIES = (
    "resources",
    "spread",
    "spread",
    "interpod",
    "labels",
    "volumes",
    "preemption",
    "mixed",
)
_PRE_FILTERS = [
    "NodeAffinity",
    "NodePorts",
    "NodeResourcesFit",
    "VolumeRestrictions",
    "NodeVolumeLimits",
    "VolumeBinding",
    "VolumeZone",
    "PodTopologySpread",
    "InterPodAffinity",
    "DynamicResources",
]
_FILTERS = ["NodeUnschedulable", "TaintToleration", *_PRE_FILTERS]
_PRE_SCORES = [
    "TaintToleration",
    "NodeAffinity",
    "NodeResourcesFit",
    "PodTopologySpread",
    "InterPodAffinity",
    "NodeResourcesBalancedAllocation",
]
_SCORES = [*_PRE_SCORES, "ImageLocality"]
_POST_FILTERS = ["DynamicResources", "DefaultPreemption"]
_ALL_PLUGINS = sorted({*_FILTERS, *_SCORES, *_POST_FILTERS})
_RESOURCES = ["cpu", "memory", "ephemeral-storage", GPU, "pods"]


def generate_case(seed: int) -> tuple[list[Object], list[Object]]:
    rng = Random(f"{FAMILY}-{seed}")
    objects, pods = cluster.generate_case(_BASE_FAMILIES[seed % len(_BASE_FAMILIES)], seed)
    names = ["default-scheduler", "second", "third"][: rng.randint(1, 3)]
    configuration: Object = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "profiles": [
            {
                "schedulerName": name,
                "plugins": _generate_plugins(rng),
                "pluginConfig": _generate_plugin_config(rng),
            }
            for name in names
        ],
    }
    if rng.random() < 0.15:
        managed = {"name": rng.choice([GPU, "example.com/other"]), "ignoredByScheduler": True}
        configuration["extenders"] = [{"managedResources": [managed]}]
        for arguments in (profile["pluginConfig"] for profile in configuration["profiles"]):
            if all(entry["name"] != "NodeResourcesFit" for entry in arguments):
                arguments.append({"name": "NodeResourcesFit", "args": {}})
    query_pods = [with_spec(pod, schedulerName=rng.choice(names)) for pod in pods]
    return [*objects, configuration], query_pods


def _generate_plugins(rng: Random) -> Object:
    def sample(names: list[str], max_count: int) -> list[Object]:
        return [{"name": name} for name in rng.sample(names, rng.randint(0, max_count))]

    def add_weights(plugins: list[Object]) -> list[Object]:
        return [{**plugin, "weight": rng.choice([0, 1, 4, 7, 1000])} for plugin in plugins]

    def sample_disabled(names: list[str], max_count: int) -> list[Object]:
        return [{"name": "*"}] if rng.random() < 0.12 else sample(names, max_count)

    multi_point = {
        "enabled": add_weights(sample(_ALL_PLUGINS, 3)),
        "disabled": sample(_ALL_PLUGINS, 3),
    }
    if rng.random() < 0.25:
        required = [{"name": "PrioritySort"}, {"name": "DefaultBinder"}]
        sampled = [{"name": name} for name in rng.sample(_ALL_PLUGINS, len(_ALL_PLUGINS) - 3)]
        multi_point = {"enabled": [*required, *add_weights(sampled)], "disabled": [{"name": "*"}]}
    plugin_sets = {
        "multiPoint": (0.5, multi_point),
        "preFilter": (
            0.3,
            {"enabled": sample(_PRE_FILTERS, 4), "disabled": sample(_PRE_FILTERS, 1)},
        ),
        "filter": (0.6, {"enabled": sample(_FILTERS, 4), "disabled": sample_disabled(_FILTERS, 3)}),
        "postFilter": (
            0.5,
            {"enabled": sample(_POST_FILTERS, 1), "disabled": sample_disabled(_POST_FILTERS, 1)},
        ),
        "preScore": (0.2, {"disabled": sample_disabled(_PRE_SCORES, 2)}),
        "score": (
            0.6,
            {"enabled": add_weights(sample(_SCORES, 2)), "disabled": sample_disabled(_SCORES, 2)},
        ),
    }
    return {
        point: plugins
        for point, (probability, plugins) in plugin_sets.items()
        if rng.random() < probability
    }


def _generate_plugin_config(rng: Random) -> list[Object]:
    def sample_resources(max_weight: int) -> list[Object]:
        names = rng.sample(_RESOURCES, rng.randint(0, 4))
        return [{"name": name, "weight": rng.randint(0, max_weight)} for name in names]

    kind = rng.choice(["LeastAllocated", "MostAllocated", "RequestedToCapacityRatio"])
    strategy: Object = {"type": kind, "resources": sample_resources(9)}
    if kind == "RequestedToCapacityRatio":
        points = sorted(rng.sample(range(101), rng.randint(1, 4)))
        shape = [{"utilization": point, "score": rng.randint(0, 10)} for point in points]
        strategy["requestedToCapacityRatio"] = {"shape": shape}
    ignored = rng.choice(
        [{}, {"ignoredResources": [GPU, "cpu"]}, {"ignoredResourceGroups": ["nvidia.com"]}]
    )
    affinity_args = {
        "hardPodAffinityWeight": rng.choice([0, 1, 7, 100]),
        "ignorePreferredTermsOfExistingPods": rng.random() < 0.4,
    }
    arguments = {
        "NodeResourcesFit": (0.7, {"scoringStrategy": strategy, **ignored}),
        "NodeResourcesBalancedAllocation": (0.5, {"resources": sample_resources(1)}),
        "NodeAffinity": (0.4, {"addedAffinity": _generate_added_affinity(rng)}),
        "PodTopologySpread": (
            0.6,
            {"defaultingType": "List", "defaultConstraints": _generate_constraints(rng)},
        ),
        "InterPodAffinity": (0.5, affinity_args),
    }
    return [
        {"name": name, "args": args}
        for name, (probability, args) in arguments.items()
        if rng.random() < probability
    ]


def _generate_added_affinity(rng: Random) -> Object:
    def draw_term() -> Object:
        if rng.random() < 0.2:
            field = {"key": "metadata.name", "operator": "NotIn", "values": ["node-1"]}
            return {"matchFields": [field]}
        operator = rng.choice(["In", "NotIn"])
        return {"matchExpressions": [{"key": "disk", "operator": operator, "values": ["hdd"]}]}

    rules = {
        REQUIRED: {"nodeSelectorTerms": [draw_term() for _ in range(rng.choice([0, 1, 1, 1, 2]))]},
        PREFERRED: [
            {"weight": rng.choice([0, 30, 500]), "preference": draw_term()} for _ in range(2)
        ],
    }
    return {name: rule for name, rule in rules.items() if rng.random() < 0.65}


def _generate_constraints(rng: Random) -> list[Object]:
    extras: list[Object] = [
        {},
        {"minDomains": 4},
        {"nodeTaintsPolicy": "Honor"},
        {"nodeAffinityPolicy": "Ignore"},
        {"matchLabelKeys": ["app", "rev"]},
    ]
    return [
        {"maxSkew": rng.randint(1, 2), "topologyKey": key, "whenUnsatisfiable": action}
        | rng.choice(extras)
        for key in (ZONE, HOST)
        for action in ("DoNotSchedule", "ScheduleAnyway")
        if rng.random() < 0.45
    ]
