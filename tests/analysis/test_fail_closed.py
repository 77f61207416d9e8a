"""Less input or a lower internal limit never turns a failure into exit status 0."""

import importlib
import json
import pkgutil
import random
import re

import pytest

import podfit
from podfit.kube.model import LIVE_KINDS
from tests.analysis.plan.live_objects import ZONE, add_uid, make_budget, make_live_objects
from tests.support import (
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    normalize_whitespace,
    run_cli,
    write_objects,
)

LIMIT_PATTERN = re.compile(r"(^|_)(MAX|BUDGET|LIMIT|MARGIN|ATTEMPTS?)(_|$)")
ENGINE_PACKAGES = ("analysis", "autoscalers", "diagnosis", "fixes", "kube.store", "simulation")
KINDS = [kind.__name__ for kind in LIVE_KINDS]


def make_app(name="web", kind="Deployment", replicas=1, cpu="1", **spec):
    template = make_pod(cpu=cpu, labels={"app": name}, **spec)
    return make_workload(kind, name, template=template, replicas=replicas)


def make_running(workload, nodes, namespace="default"):
    objects = make_live_objects(workload, nodes)
    for obj in objects:
        obj["metadata"]["namespace"] = namespace
        if obj["kind"] != "Pod":
            obj["status"] = {"replicas": len(nodes)}
    return objects


def make_cluster(*objects, cpus=("4", "4")):
    nodes = [
        add_uid(make_node(f"n{i}", cpu=cpu, labels={ZONE: f"z{i}"})) for i, cpu in enumerate(cpus)
    ]
    system_pods = make_running(make_app("dns", cpu="0"), [f"n{len(cpus) - 1}"], "kube-system")
    return [*nodes, *system_pods, *objects]


def make_policy(kind, **spec):
    return add_uid(make_manifest(kind, "policy", "default", spec=spec))


def make_zonal_database():
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": ["z0"]}]}
    volume_spec = {"nodeAffinity": {"required": {"nodeSelectorTerms": [term]}}}
    claim = make_manifest("PersistentVolumeClaim", "data", "default", spec={"volumeName": "disk"})
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    return [
        add_uid(make_manifest("PersistentVolume", "disk", spec=volume_spec)),
        add_uid(claim, annotations={"pv.kubernetes.io/bind-completed": "yes"}),
        *make_running(make_app("db", "StatefulSet", volumes=volumes), ["n0"]),
    ]


def make_scaler(min_replicas):
    target = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    spec = {"scaleTargetRef": target, "minReplicas": min_replicas, "maxReplicas": 20}
    return add_uid(
        make_manifest("HorizontalPodAutoscaler", "web", api_version="autoscaling/v2", spec=spec)
    )


def make_changed_template():
    """Return a running StatefulSet whose template no longer fits on any node."""
    workload, *pods = make_running(make_app("db", "StatefulSet"), ["n0"])
    workload["spec"]["template"]["spec"]["nodeSelector"] = {"pool": "removed"}
    return [workload, *pods]


WEB = make_running(make_app(), ["n0"])
FULL_NODES = make_running(make_app("big", replicas=2, cpu="3500m"), ["n0", "n1"], "batch")
QUOTA = make_policy("ResourceQuota", hard={"requests.cpu": "500m"})
LIMIT_RANGE = make_policy("LimitRange", limits=[{"type": "Container", "min": {"cpu": "2"}}])
COMPETING = [
    *make_running(make_app("a", cpu="3"), ["n0"]),
    *make_running(make_app("b", cpu="2"), ["n0"]),
]
DAEMON_SET = make_workload("DaemonSet", "agent", template=make_pod(labels={"app": "agent"}))
UNSELECTED_DAEMON_SET = make_workload(
    "DaemonSet", "agent", template=make_pod(labels={"app": "agent"}, nodeSelector={"a": "b"})
)
DRAIN, LOSE = ["plan", "--drain", "n0"], ["plan", "--lose", f"{ZONE}=z0"]
# By name: the arguments, the manifest for -f, and the cluster's objects.
SCENARIOS = {
    "install-capacity": (["plan"], make_app(), make_cluster(*FULL_NODES)),
    "install-quota": (["plan"], make_app(), make_cluster(QUOTA)),
    "install-limit-range": (["plan"], make_app(), make_cluster(LIMIT_RANGE)),
    "update-scaler": (["plan"], make_app(), make_cluster(*WEB, make_scaler(12))),
    "update-selector": (
        ["plan"],
        make_workload(template=make_pod(labels={"app": "renamed"})),
        make_cluster(*WEB),
    ),
    "update-daemon-set": (
        ["plan"],
        UNSELECTED_DAEMON_SET,
        make_cluster(*make_running(DAEMON_SET, ["n0", "n1"])),
    ),
    "drain-budget": (DRAIN, None, make_cluster(*WEB, add_uid(make_budget(minAvailable=1)))),
    "drain-quota": (DRAIN, None, make_cluster(*WEB, QUOTA)),
    "drain-volume": (DRAIN, None, make_cluster(*make_zonal_database())),
    "drain-template": (DRAIN, None, make_cluster(*make_changed_template())),
    "drain-order": (DRAIN, None, make_cluster(*COMPETING, cpus=("6", "3400m", "2400m"))),
    "lose-degraded": ([*LOSE, "--allow-degraded"], None, make_cluster(*make_zonal_database())),
    "lose-budget": (
        [*LOSE, "--allow-degraded"],
        None,
        make_cluster(
            *make_running(make_app(replicas=2, cpu="3"), ["n0", "n1"]),
            add_uid(make_budget(minAvailable=2)),
        ),
    ),
    "roll-limit-range": (["plan", "--roll", "n0"], None, make_cluster(*WEB, LIMIT_RANGE)),
    "explain-capacity": (["explain"], make_app(), make_cluster(*FULL_NODES)),
    "explain-quota": (["explain"], make_app(), make_cluster(QUOTA)),
    "try-replicas": (["try"], make_app(replicas=3, cpu="5"), make_cluster()),
    "try-quota": (["try"], make_app(cpu="5"), make_cluster(QUOTA)),
    "drift-template": (["drift", "-A"], None, make_cluster(*make_changed_template())),
    "drift-quota": (["drift", "-A"], None, make_cluster(*WEB, QUOTA)),
}
REQUEST_PATH = "/spec/template/spec/containers/0/resources/requests/cpu"
PATCH = {"patch": [{"op": "replace", "path": REQUEST_PATH, "value": "3"}]}


def build_arguments(name, directory):
    arguments, manifest, _ = SCENARIOS[name]
    if manifest:
        arguments = [*arguments, "-f", write_objects(directory / "app.json", manifest)]
    if arguments[0] == "try":
        options = {"options": [{"name": "Request 3 CPUs", "changes": [PATCH]}]}
        arguments += "--options", write_objects(directory / "options.yaml", options)
    return arguments


def write_snapshot(path, objects, forbidden=None):
    """Write the snapshot of a user who may list every kind except `forbidden`."""
    header = {
        "snapshot": 1,
        "modelRevision": 1000,
        "whole": [kind for kind in KINDS if kind != forbidden],
        "forbidden": [forbidden] if forbidden else [],
    }
    items = [obj for obj in objects if obj["kind"] != forbidden]
    path.write_text(
        json.dumps({"apiVersion": "v1", "kind": "List", "podfit": header, "items": items})
    )
    return path


@pytest.fixture(scope="module")
def limits():
    """Return the module and the name of each numeric limit of the engine."""
    module_names = [
        info.name
        for package in (importlib.import_module(f"podfit.{name}") for name in ENGINE_PACKAGES)
        for info in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    return [
        (module, name)
        for module in map(importlib.import_module, module_names)
        for name, value in vars(module).items()
        if type(value) is int and value > 1 and LIMIT_PATTERN.search(name)
        if name != "MAX_REPLICAS"  # Exceeding it is an input error.
    ]


@pytest.mark.parametrize("name", SCENARIOS)
def test_forbidden_kind_never_turns_failure_into_success(name, tmp_path):
    arguments, objects = build_arguments(name, tmp_path), SCENARIOS[name][2]

    exit_codes = {
        kind: run_cli(
            *arguments, "--from", write_snapshot(tmp_path / "cluster.json", objects, kind)
        ).exit_code
        for kind in (None, *sorted({obj["kind"] for obj in objects}))
    }

    assert exit_codes[None] == (3 if name == "drain-order" else 1)
    assert [kind for kind, code in exit_codes.items() if code == 0] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_lower_limit_never_turns_failure_into_success(name, limits, tmp_path):
    snapshot = write_snapshot(tmp_path / "cluster.json", SCENARIOS[name][2])
    arguments, generator = build_arguments(name, tmp_path), random.Random(name)
    subsets = [limits, *(generator.sample(limits, len(limits) // 2) for _ in range(3))]
    assert "_MAX_REPEATABLE_ATTEMPTS" in {limit for _, limit in limits}

    for subset in subsets:
        with pytest.MonkeyPatch.context() as patch:
            for module, limit in subset:
                patch.setattr(module, limit, 1)
            assert run_cli(*arguments, "--from", snapshot).exit_code in (1, 3)


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, kind) for name in SCENARIOS for kind in ("Node", "Pod") if "capacity" in name),
        ("drain-volume", "PersistentVolume"),
        ("drain-volume", "PersistentVolumeClaim"),
        ("drain-budget", "PodDisruptionBudget"),
        ("lose-budget", "PodDisruptionBudget"),
        ("drain-order", "Pod"),
        ("drift-template", "Pod"),
    ],
)
def test_dump_that_detectably_omits_a_kind_never_succeeds(name, kind, tmp_path):
    objects = [obj for obj in SCENARIOS[name][2] if obj["kind"] != kind]
    dump = write_objects(tmp_path / "cluster.json", *objects)

    assert run_cli(*build_arguments(name, tmp_path), "--from", dump).exit_code != 0


def plan_install(*sources):
    return podfit.plan(make_app(cpu="100m"), cluster=podfit.load(*sources)).verdict


def test_dump_that_lacks_the_pods_of_a_workload_is_undecided(tmp_path):
    api = make_running(make_app("api", cpu="0"), ["n0"])
    objects = make_cluster(*api, add_uid(make_budget("api", minAvailable=1)), *FULL_NODES)
    partial = [o for o in objects if o["kind"] != "Pod" or o["metadata"]["namespace"] != "batch"]

    assert plan_install(write_objects(tmp_path / "all.json", *objects)) == "holds"
    assert plan_install(write_objects(tmp_path / "partial.json", *partial)) == "undecided"


def test_dumps_of_two_namespaces_are_undecided(tmp_path):
    first = write_objects(tmp_path / "system.json", *make_cluster())
    second = write_objects(tmp_path / "batch.json", *FULL_NODES)

    assert plan_install(first, second) == "undecided"


@pytest.mark.parametrize(("runtime", "exit_code"), [("", 0), ("containerd://2.0.0", 3)])
def test_dump_without_system_pods_names_its_namespaces(runtime, exit_code, tmp_path):
    nodes = [add_uid(make_node(name)) for name in ("n0", "n1")]
    for node in nodes:
        node["status"]["nodeInfo"] = {"containerRuntimeVersion": runtime}
    pods = [*FULL_NODES, *make_running(make_app("api", cpu="0"), ["n0"], "shop")]
    dump = write_objects(tmp_path / "cluster.json", *nodes, *pods)
    manifest = write_objects(tmp_path / "app.json", make_app(cpu="100m"))

    result = run_cli("plan", "-f", manifest, "--from", dump)

    assert result.exit_code == exit_code
    assert "only in batch and shop" in normalize_whitespace(result.stdout.split("\n\n")[0])
