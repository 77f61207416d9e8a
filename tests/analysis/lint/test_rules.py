"""Each lint rule, on manifests that violate it and on similar correct ones."""
# One case per line, as in a table.
# ruff: noqa: E501

import re
from typing import NamedTuple

import pytest

from podfit.analysis.lint.runner import RULES
from podfit.messages import lint as messages
from tests.autoscalers.karpenter.builders import make_node_pool, make_requirement
from tests.devices import (
    DRIVER_ATTRIBUTES,
    GPU_CLASS,
    LARGE_MEMORY_SELECTOR,
    make_claim_template,
    make_device_request,
    make_gpu,
    make_pod_with_claim,
    make_resource_slice,
)
from tests.support import (
    make_container,
    make_manifest,
    make_node,
    make_pod,
    make_workload,
    run_json,
    write_objects,
)

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
HOST, ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
MASTER, CONTROL = "node-role.kubernetes.io/master", "node-role.kubernetes.io/control-plane"
GPU, WEB = "nvidia.com/gpu", {"app": "web"}


def make_term(*expressions):
    """Build a node selector term from "key operator value..." strings, such as "zone In a b"."""
    parts = (text.split() for text in expressions)
    return {"matchExpressions": [{"key": k, "operator": op, "values": v} for k, op, *v in parts]}


def make_required_pod(*terms, **spec):
    return make_pod(affinity={"nodeAffinity": {REQUIRED: {"nodeSelectorTerms": terms}}}, **spec)


def make_preferred_pod(*terms, **spec):
    preferences = [{"weight": 1, "preference": preference} for preference in terms]
    return make_pod(affinity={"nodeAffinity": {PREFERRED: preferences}}, **spec)


def make_affinity_pod(labels, kind="podAffinity", key=HOST, **fields):
    selector = {"labelSelector": {"matchLabels": labels}} if labels else {}
    return make_pod(
        labels=WEB, affinity={kind: {REQUIRED: [{"topologyKey": key, **selector, **fields}]}}
    )


def make_anti_affinity_pod(labels=WEB, key=HOST, **fields):
    return make_affinity_pod(labels, "podAntiAffinity", key, **fields)


def make_spread_pod(key=ZONE, labels=WEB, when="DoNotSchedule", **fields):
    selector = {} if labels is None else {"labelSelector": {"matchLabels": labels}}
    constraint = {"maxSkew": 1, "topologyKey": key, "whenUnsatisfiable": when, **selector, **fields}
    return make_pod(labels=WEB, topologySpreadConstraints=[constraint])


def make_toleration_pod(key, spec=None, **fields):
    return make_pod(tolerations=[{"key": key, **(fields or {"operator": "Exists"})}], **spec or {})


def make_resources_pod(**resources):
    return make_pod(containers=[make_container(resources=resources)])


def make_gpu_pod(**spec):
    return make_pod(containers=[make_container(resources={"limits": {GPU: 1}})], **spec)


def make_workload_with_claim(mode="ReadWriteOnce", kind="Deployment", pod_spec=None, **spec):
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    claim = make_manifest("PersistentVolumeClaim", "data", spec={"accessModes": [mode]})
    return [
        make_workload(kind, template=make_pod(volumes=volumes, **pod_spec or {}), **spec),
        claim,
    ]


def add_budget(*objects, selector=WEB, **spec):
    spec = {"selector": {"matchLabels": selector}, **spec}
    return [
        *objects,
        make_manifest("PodDisruptionBudget", "web", api_version="policy/v1", spec=spec),
    ]


def make_hpa(min_replicas):
    spec = {
        "scaleTargetRef": {"kind": "Deployment", "name": "web"},
        "minReplicas": min_replicas,
        "maxReplicas": 9,
    }
    return make_manifest("HorizontalPodAutoscaler", "web", api_version="autoscaling/v2", spec=spec)


BUDGET_RULE = "budget-blocks-drains"
JOB = {**make_workload("Job"), "apiVersion": "batch/v1"}
NODES = [
    make_node("a", labels={ZONE: "a", "region": "eu", "cores": "8", "disk": "ssd"}),
    make_node("b", labels={ZONE: "b", "region": "eu", "cores": "many", "disk": "hdd"}),
    make_node("c", labels={ZONE: "b", "region": "eu"}),
]
AUTOSCALED_NODES = [make_node("a", labels={"karpenter.sh/nodepool": "general"}), make_node("b")]
TAINTED_NODES = [*NODES, make_node("control", taints=[f"{CONTROL}:NoSchedule"])]
DEDICATED_NODES = [*NODES, make_node("db", taints=["dedicated=db:NoSchedule"])]
GPU_NODES = [
    make_node("cpu"),
    make_node("t4", labels={"accelerator": "t4", "team": "ml"}, resources={GPU: "1"}),
    make_node("l4", labels={"accelerator": "l4", "team": "ml"}, resources={GPU: "1"}),
]
NODES_WITH_SLICE = [*NODES, GPU_CLASS, make_resource_slice("a", make_gpu(0))]
DATABASE = make_pod("db", "shop", labels={"app": "db"}, nodeName="a")
NODES_WITH_DATABASE = [*NODES, DATABASE]


class Case(NamedTuple):
    rule: str
    manifests: object
    """An object, a list of them, or YAML."""
    cluster: list | None = None
    severity: str | None = None
    expected_text: str = ""
    """A message template that identifies the rule's branch, or the values that it must report."""


def make_finding_case(rule, severity, expected_text, manifests, cluster=None):
    return Case(rule, manifests, cluster, severity, expected_text)


POD_TEXT = "kind: Pod\nmetadata: {name: web}\nspec:\n  containers: [{name: app}]\n"
# fmt: off
POSITIVE_CASES = [
    Case("dropped-field", make_pod(containers=[make_container(restartPolicy="Never")]), severity="warning", expected_text="1.34 drops this field"),
    make_finding_case(BUDGET_RULE, "warning", "as few as 2", add_budget(make_workload(replicas=5), make_hpa(2), minAvailable=2)),
    make_finding_case(BUDGET_RULE, "warning", messages.NEEDS_EVERY_POD, add_budget(maxUnavailable=0)),
    make_finding_case(BUDGET_RULE, "warning", messages.NEEDS_EVERY_POD, add_budget(maxUnavailable="0%")),
    make_finding_case(BUDGET_RULE, "warning", messages.NEEDS_EVERY_POD, add_budget(minAvailable="100%")),
    make_finding_case(BUDGET_RULE, "warning", "Deployment default/web has as few as 1", add_budget(make_workload(), minAvailable=1)),
    make_finding_case(BUDGET_RULE, "warning", "needs 4 pods", add_budget(make_workload(replicas=4), minAvailable="80%")),
    make_finding_case(BUDGET_RULE, "warning", "as few as 1", add_budget(minAvailable=1), [*NODES, make_pod(labels=WEB, nodeName="a")]),
    make_finding_case(BUDGET_RULE, "warning", messages.NEEDS_REPLICA_COUNT, add_budget(make_workload("DaemonSet"), maxUnavailable=1)),
    make_finding_case(BUDGET_RULE, "warning", messages.NEEDS_REPLICA_COUNT, add_budget(JOB, minAvailable="50%")),
    make_finding_case("invalid", "error", "without a limit", make_resources_pod(requests={GPU: 1})),
    make_finding_case("invalid", "error", "Put it in quotes", make_pod(nodeSelector={"ssd": True})),
    make_finding_case("invalid", "error", "must be a list", make_pod(tolerations={"key": "a"})),
    make_finding_case("invalid", "error", "must be text", make_manifest("Service", "a", spec={"selector": {"v": 1}})),
    make_finding_case("split-terms", "warning", messages.MERGE_TERMS, make_required_pod(make_term("pool In a"), make_term("off DoesNotExist"))),
    make_finding_case("split-terms", "warning", "2 nodes with only some: a and c", make_required_pod(make_term(f"{ZONE} In b"), make_term("disk Exists")), NODES),
    make_finding_case("split-terms", "note", messages.ONE_TERM_SUFFICES, make_required_pod(make_term("disk In ssd"), make_term("team In a"))),
    make_finding_case("exclusions-cancel", "warning", "values: [a, b]", make_required_pod(make_term("x NotIn a"), make_term("x NotIn b"))),
    make_finding_case("contradiction", "error", "both x=a and x=b", make_required_pod(make_term("x In a", "x In b"))),
    make_finding_case("contradiction", "error", messages.NEVER_SCHEDULED, make_required_pod(make_term("x Gt 4", "x Lt 5"))),
    make_finding_case("contradiction", "error", messages.CONTRADICTS_SELECTOR, make_required_pod(make_term("x DoesNotExist"), nodeSelector={"x": "a"})),
    make_finding_case("contradiction", "warning", messages.ONLY_OTHER_TERMS_COUNT, make_required_pod(make_term("x In a", "x NotIn a"), make_term("x In b"))),
    make_finding_case("contradiction", "warning", messages.PREFERENCE_NEVER_COUNTS, make_preferred_pod(make_term("x In a"), nodeSelector={"x": "b"})),
    make_finding_case("empty-term", "error", messages.EMPTY_TERM, make_required_pod({})),
    make_finding_case("non-integer-bound", "error", messages.NEVER_SCHEDULED, make_required_pod(make_term("memory Gt 16Gi"))),
    make_finding_case("non-integer-bound", "error", messages.SCORING_FAILS, make_preferred_pod(make_term("x Lt 1.5"))),
    make_finding_case("non-integer-bound", "warning", messages.SCORING_FAILS, make_preferred_pod(make_term("x Lt 1.5")), NODES[:1]),
    make_finding_case("expression-in-selector", "error", messages.USE_NODE_AFFINITY, make_pod(nodeSelector={"cores": ">4"})),
    make_finding_case("expression-in-selector", "error", messages.USE_NODE_AFFINITY, make_pod(nodeSelector=make_term("x In a"))),
    make_finding_case("expression-in-selector", "error", messages.OPERATOR_IN_SELECTOR, make_workload(template=make_pod(nodeSelector={"key": "x", "operator": "Exists"}))),
    make_finding_case("deprecated-label", "warning", "Write kubernetes.io/os", make_pod(nodeSelector={"beta.kubernetes.io/os": "linux"})),
    make_finding_case("deprecated-label", "warning", ZONE, make_spread_pod("failure-domain.beta.kubernetes.io/zone")),
    make_finding_case("deprecated-label", "note", CONTROL, make_pod(nodeSelector={MASTER: ""}), [make_node("a", labels={MASTER: ""})]),
    make_finding_case("misspelt-label", "warning", f"Write {HOST}", make_anti_affinity_pod(key="topology.kubernetes.io/hostname")),
    make_finding_case("misspelt-label", "warning", "Write amd64", make_pod(nodeSelector={"kubernetes.io/arch": "x86_64"})),
    make_finding_case("ignored-during-execution", "note", messages.PODS_STAY_AFTER_RELABEL, make_required_pod(make_term("disk In ssd"))),
    make_finding_case("no-matching-node", "error", "for ever. Nodes have disk=hdd and disk=ssd", make_pod(nodeSelector={"disk": "nvme"}), NODES),
    make_finding_case("no-matching-node", "error", "did you mean region?", make_required_pod(make_term("regoin In eu")), NODES),
    make_finding_case("no-matching-node", "error", f"disk=ssd together with {ZONE}=b", make_required_pod(make_term(f"{ZONE} In b"), nodeSelector={"disk": "ssd"}), NODES),
    make_finding_case("no-matching-node", "warning", messages.POOL_MAY_BE_EMPTY, make_pod(nodeSelector={"disk": "nvme"}), AUTOSCALED_NODES),
    make_finding_case("no-matching-node", "note", messages.DAEMON_SET_EMPTY, make_workload("DaemonSet", template=make_required_pod(make_term("disk In nvme"))), NODES),
    make_finding_case("preference-matches-none", "warning", messages.PREFERENCE_UNMATCHED, make_preferred_pod(make_term("disk In nvme")), NODES),
    make_finding_case("preference-matches-none", "warning", messages.PREFERENCE_UNREACHABLE, make_preferred_pod(make_term(f"{HOST} In db")), DEDICATED_NODES),
    make_finding_case("preference-matches-none", "note", "Karpenter", make_preferred_pod(make_term("disk In nvme")), AUTOSCALED_NODES),
    make_finding_case("preference-matches-all", "note", "All 3 nodes", make_preferred_pod(make_term("region In eu")), NODES),
    make_finding_case("non-integer-label", "warning", "cores=many", make_required_pod(make_term("cores Gt 4")), NODES),
    make_finding_case("notin-matches-unlabelled", "note", "no disk label: c", make_required_pod(make_term("disk NotIn hdd")), NODES),
    make_finding_case("missing-selector", "warning", messages.SPREAD_SELECTS_NOTHING, make_spread_pod(labels=None)),
    make_finding_case("missing-selector", "warning", "app=web", make_spread_pod(labels={})),
    make_finding_case("missing-selector", "warning", messages.TERM_WITHOUT_SELECTOR, make_anti_affinity_pod(None)),
    make_finding_case("missing-selector", "error", messages.AFFINITY_WITHOUT_SELECTOR, make_affinity_pod(None)),
    make_finding_case("selector-misses-own-pods", "warning", "own labels: app=web", make_spread_pod(labels={"app": "api"})),
    make_finding_case("selector-misses-own-pods", "warning", "app=web", make_anti_affinity_pod({"app.kubernetes.io/name": "web"})),
    make_finding_case("selector-misses-own-pods", "warning", "app=web", make_anti_affinity_pod({"app": "webb"})),
    make_finding_case("wrong-namespace", "warning", "namespaces: [shop]", make_affinity_pod({"app": "db"}), NODES_WITH_DATABASE),
    make_finding_case("wrong-namespace", "warning", messages.TERM_HAS_NO_EFFECT, [make_anti_affinity_pod({"app": "db"}), make_workload(name="db", namespace="shop")]),
    make_finding_case("selector-matches-nothing", "warning", messages.PENDING_UNTIL_MATCH, make_affinity_pod({"app": "cache"}), NODES_WITH_DATABASE),
    make_finding_case("selector-matches-nothing", "note", messages.NO_KNOWN_POD_MATCHES, make_affinity_pod({"app": "cache"})),
    make_finding_case("topology-key-missing", "error", "ScheduleAnyway", make_spread_pod("rack"), NODES),
    make_finding_case("topology-key-missing", "warning", messages.PENDING_UNLESS_SCALE_UP, make_spread_pod("rack"), AUTOSCALED_NODES),
    make_finding_case("topology-key-missing", "warning", messages.TERM_SEPARATES_NOTHING, make_anti_affinity_pod(key="rack"), NODES),
    make_finding_case("topology-key-missing", "note", messages.SOFT_RULE_HAS_NO_EFFECT, make_spread_pod("rack", when="ScheduleAnyway"), NODES),
    make_finding_case("single-domain", "warning", "region=eu", make_spread_pod("region"), NODES),
    make_finding_case("single-domain", "warning", messages.ONLY_ONE_POD_RUNS, make_anti_affinity_pod(key="region"), NODES),
    make_finding_case("spread-counts-old-revisions", "warning", "matchLabelKeys: [pod-template-hash]", make_workload(template=make_spread_pod(), replicas=3)),
    make_finding_case("spread-counts-old-revisions", "note", messages.SPREAD_COUNTS_OLD_REVISIONS, make_workload(template=make_spread_pod())),
    make_finding_case("spread-counts-tainted-nodes", "warning", "nodeTaintsPolicy: Honor", make_spread_pod(HOST), TAINTED_NODES),
    make_finding_case("spread-counts-tainted-nodes", "note", "only 1 pod", make_workload(template=make_spread_pod(HOST), replicas=2), TAINTED_NODES),
    make_finding_case("toleration-attracts-nothing", "warning", "nvidia.com/gpu: 1", make_toleration_pod(GPU)),
    make_finding_case("toleration-attracts-nothing", "warning", "3 nodes without", make_toleration_pod("dedicated"), DEDICATED_NODES),
    make_finding_case("toleration-attracts-nothing", "note", messages.SELECT_TAINTED_NODES, make_toleration_pod("batch")),
    make_finding_case("toleration-matches-no-taint", "warning", f"key: {CONTROL}", make_toleration_pod(MASTER), TAINTED_NODES),
    make_finding_case("toleration-matches-no-taint", "warning", "value: db", make_toleration_pod("dedicated", effect="NoSchedule"), DEDICATED_NODES),
    make_finding_case("toleration-matches-no-taint", "note", messages.TOLERATION_UNUSED, make_toleration_pod("batch"), NODES),
    make_finding_case("gpu-not-requested", "warning", "resources.limits", make_pod(nodeSelector={"accelerator": "t4"})),
    make_finding_case("gpu-not-requested", "warning", GPU, make_pod(nodeSelector={"team": "ml"}), GPU_NODES),
    make_finding_case("gpu-model-open", "note", "accelerator=l4 or accelerator=t4", make_gpu_pod(), GPU_NODES),
    make_finding_case("device-selector", "warning", "The devices have 24Gi of memory.", [make_claim_template(make_device_request(LARGE_MEMORY_SELECTOR)), make_pod_with_claim()], NODES_WITH_SLICE),
    make_finding_case("device-selector", "warning", "model h100", make_pod_with_claim(), [*NODES_WITH_SLICE, make_claim_template(make_device_request(f'{DRIVER_ATTRIBUTES}.model == "h100"'))]),
    make_finding_case("device-selector", "warning", "no such key: mig", [make_claim_template(make_device_request(f"{DRIVER_ATTRIBUTES}.mig")), make_pod_with_claim()], NODES_WITH_SLICE),
    make_finding_case("device-selector", "warning", "undeclared reference to 'device.attribute'", [make_claim_template(make_device_request("device.attribute == 1")), make_pod_with_claim()]),
    make_finding_case("memory-unit", "error", "0.512 bytes", make_resources_pod(limits={"memory": "512m"})),
    make_finding_case("memory-unit", "warning", "Write 512Mi", make_resources_pod(requests={"memory": 512})),
    make_finding_case("cpu-unit", "error", "Write 250m", make_pod(cpu=250), NODES),
    make_finding_case("cpu-unit", "error", "Write 50m", make_pod(cpu="50", memory="64Mi")),
    make_finding_case("cpu-unit", "error", "Write 500m", make_pod(cpu="500Mi")),
    make_finding_case("cpu-unit", "warning", messages.REQUEST_FITS_FEW_NODES, make_pod(cpu=250)),
    make_finding_case("cpu-unit", "warning", messages.LIMIT_TOO_LARGE, make_resources_pod(requests={"cpu": 1}, limits={"cpu": 500})),
    make_finding_case("rolling-update-single-attach", "warning", "Recreate", make_workload_with_claim()),
    make_finding_case("rolling-update-single-attach", "warning", messages.NEW_POD_PENDING, make_workload_with_claim("ReadWriteOncePod")),
    make_finding_case("rolling-update-single-attach", "warning", "StatefulSet", make_workload_with_claim(replicas=3)),
    make_finding_case("unknown-field", "error", "Write nodeSelector", make_pod(nodeselector={"a": "b"})),
    make_finding_case("unknown-field", "error", messages.IN_POD_SPEC, make_workload(tolerations=[{"key": "a"}])),
    make_finding_case("unknown-field", "error", messages.UNDER_AFFINITY, make_pod(nodeAffinity={REQUIRED: {}})),
    make_finding_case("unknown-field", "error", messages.UNDER_RESOURCES, make_pod(containers=[make_container(limits={"cpu": 1})])),
    make_finding_case("unknown-field", "error", "Write requests", make_resources_pod(request={"cpu": 1})),
    make_finding_case("unknown-field", "error", messages.UNDER_LABEL_SELECTOR, make_required_pod({"matchLabels": WEB})),
    make_finding_case("unknown-field", "error", messages.NO_REQUIRED_DURING_EXECUTION, make_pod(affinity={"nodeAffinity": {"requiredDuringSchedulingRequiredDuringExecution": {"a": 1}}})),
    make_finding_case("unknown-field", "warning", messages.KNOWN_FIELDS, make_spread_pod(shinyNewPolicy="Honor")),
    make_finding_case("duplicate-key", "warning", "line 5", f"{POD_TEXT}  nodeSelector: {{a: b}}\n  nodeSelector: {{c: d}}\n"),
    make_finding_case("duplicate-key", "warning", "line 1", '{"kind": "Pod", "spec": {"nodeName": "a",\n"nodeName": "b"}}'),
    make_finding_case("pool-launches-nothing", "error", "no value of team", make_node_pool("p", make_requirement("team", "In", "a"), labels={"team": "b"})),
]
NEGATIVE_CASES = [
    Case("dropped-field", make_pod(initContainers=[make_container("proxy", restartPolicy="Always")])),
    Case("pool-launches-nothing", make_node_pool("p", make_requirement("team", "In", "a"), labels={"team": "a"})),
    Case(BUDGET_RULE, add_budget(make_workload(), make_hpa(3), minAvailable=2)),
    Case(BUDGET_RULE, add_budget(minAvailable=1)),
    Case(BUDGET_RULE, add_budget(make_workload(replicas=2), minAvailable=1)),
    Case(BUDGET_RULE, add_budget(make_workload(replicas=5), minAvailable="80%")),
    Case(BUDGET_RULE, add_budget(make_workload(replicas=1), maxUnavailable="1%")),
    Case(BUDGET_RULE, add_budget(make_workload(replicas=0), minAvailable=1)),
    Case(BUDGET_RULE, add_budget(make_workload(), minAvailable=1, selector={"app": "db"})),
    Case(BUDGET_RULE, add_budget(make_workload(namespace="other"), minAvailable=1)),
    Case(BUDGET_RULE, add_budget(make_workload(), make_workload(name="canary", template=make_pod(labels=WEB)), minAvailable=1)),
    Case(BUDGET_RULE, add_budget(make_workload("DaemonSet"), minAvailable=2)),
    Case("invalid", make_gpu_pod()),
    Case("split-terms", make_required_pod(make_term("pool In a", "off DoesNotExist"))),
    Case("split-terms", make_required_pod(make_term("x In a", "y In b"), make_term("x In c"))),
    Case("split-terms", make_required_pod(make_term(f"{MASTER} Exists"), make_term(f"{CONTROL} Exists"))),
    Case("split-terms", make_required_pod(make_term("karpenter.sh/nodepool In a"), make_term("eks.amazonaws.com/nodegroup In a"))),
    Case("split-terms", make_required_pod(make_term("disk In ssd"), make_term("cores In many")), NODES),
    Case("exclusions-cancel", make_required_pod(make_term("x NotIn a b"))),
    Case("exclusions-cancel", make_required_pod(make_term("x NotIn a b"), make_term("x NotIn b"))),
    Case("contradiction", make_required_pod(make_term("x In a b", "x NotIn a"), nodeSelector={"x": "b"})),
    Case("contradiction", make_required_pod(make_term("x Gt 4", "x Lt 6"))),
    Case("contradiction", make_required_pod(make_term("x Gt 4", "x NotIn 5", "x Exists"))),
    Case("empty-term", make_pod(affinity={"nodeAffinity": {}})),
    Case("non-integer-bound", make_required_pod(make_term("x Gt 007"))),
    Case("expression-in-selector", make_pod(nodeSelector={"key": "in", "disk": "ssd"})),
    Case("deprecated-label", make_required_pod(make_term(f"{MASTER} Exists"), make_term(f"{CONTROL} Exists"))),
    Case("misspelt-label", make_pod(nodeSelector={"example.com/zone": "a", "kubernetes.io/role": "a"})),
    Case("misspelt-label", make_spread_pod("kubernetes.io/zone"), [make_node("a", labels={"kubernetes.io/zone": "a"})]),
    Case("ignored-during-execution", make_required_pod(make_term(f"{ZONE} In a"))),
    Case("ignored-during-execution", make_workload("DaemonSet", template=make_required_pod(make_term("disk In ssd")))),
    Case("no-matching-node", make_pod(nodeSelector={"disk": "ssd"}), NODES),
    Case("no-matching-node", make_pod(nodeSelector={"disk": "nvme"})),
    Case("no-matching-node", make_required_pod(make_term("x In a", "x In b")), NODES),
    Case("no-matching-node", make_required_pod(make_term("disk in ssd")), NODES),
    Case("preference-matches-none", make_preferred_pod(make_term("disk In ssd")), NODES),
    Case("preference-matches-all", make_preferred_pod(make_term("disk In ssd")), NODES),
    Case("non-integer-label", make_required_pod(make_term("cores Gt 4")), NODES[:1]),
    Case("notin-matches-unlabelled", make_required_pod(make_term("disk NotIn hdd", "disk Exists")), NODES),
    Case("notin-matches-unlabelled", make_required_pod(make_term("type NotIn virtual")), NODES),
    Case("missing-selector", make_spread_pod(labels={}, matchLabelKeys=["app"])),
    Case("selector-misses-own-pods", make_spread_pod()),
    Case("selector-misses-own-pods", make_anti_affinity_pod({"app": "db"})),
    Case("selector-misses-own-pods", [make_anti_affinity_pod({"app": "webb"}), make_workload(name="webb")]),
    Case("wrong-namespace", make_affinity_pod({"app": "db"}, namespaces=["shop"]), NODES_WITH_DATABASE),
    Case("wrong-namespace", make_affinity_pod({"app": "db"}, namespaceSelector={}), NODES_WITH_DATABASE),
    Case("wrong-namespace", [make_anti_affinity_pod(), make_workload(namespace="staging")]),
    Case("selector-matches-nothing", [make_affinity_pod({"app": "db"}), make_workload(name="db")]),
    Case("selector-matches-nothing", make_affinity_pod(WEB), NODES_WITH_DATABASE),
    Case("topology-key-missing", make_spread_pod(), NODES),
    Case("single-domain", make_spread_pod(), NODES),
    Case("single-domain", make_spread_pod(HOST, when="ScheduleAnyway"), NODES[:1]),
    Case("single-domain", make_spread_pod(), [NODES[0], make_node("b", labels={ZONE: "b"}, taints=["node.kubernetes.io/not-ready:NoSchedule"])]),
    Case("spread-counts-old-revisions", make_workload(template=make_spread_pod(matchLabelKeys=["pod-template-hash"]), replicas=3)),
    Case("spread-counts-old-revisions", make_workload(template=make_spread_pod(), replicas=3, strategy={"type": "Recreate"})),
    Case("spread-counts-old-revisions", make_workload(template=make_spread_pod(when="ScheduleAnyway"), replicas=3)),
    Case("spread-counts-old-revisions", make_workload("StatefulSet", template=make_spread_pod(), replicas=3)),
    Case("spread-counts-tainted-nodes", make_spread_pod(HOST, nodeTaintsPolicy="Honor"), TAINTED_NODES),
    Case("spread-counts-tainted-nodes", make_spread_pod(), [*NODES, make_node("d", labels={ZONE: "a"}, taints=["x:NoSchedule"])]),
    Case("toleration-attracts-nothing", make_toleration_pod("dedicated", {"nodeSelector": {"pool": "db"}})),
    Case("toleration-attracts-nothing", make_gpu_pod(tolerations=[{"key": GPU, "operator": "Exists"}])),
    Case("toleration-attracts-nothing", make_toleration_pod(CONTROL)),
    Case("toleration-attracts-nothing", make_toleration_pod("node.kubernetes.io/not-ready")),
    Case("toleration-attracts-nothing", make_workload("DaemonSet", template=make_toleration_pod(GPU))),
    Case("toleration-matches-no-taint", make_toleration_pod("dedicated", value="db"), DEDICATED_NODES),
    Case("toleration-matches-no-taint", make_pod(tolerations=[{"key": k, "operator": "Exists"} for k in (MASTER, CONTROL)]), TAINTED_NODES),
    Case("gpu-not-requested", make_gpu_pod(nodeSelector={"accelerator": "t4"}), GPU_NODES),
    Case("gpu-not-requested", make_pod(nodeSelector={"gpu": "false", "pool": "non-gpu"})),
    Case("gpu-not-requested", make_required_pod(make_term("accelerator DoesNotExist")), GPU_NODES),
    Case("gpu-not-requested", make_workload("DaemonSet", template=make_pod(nodeSelector={"accelerator": "t4"}))),
    Case("device-selector", [make_claim_template(make_device_request(f'{DRIVER_ATTRIBUTES}.model == "l4"')), make_pod_with_claim()], NODES_WITH_SLICE),
    Case("device-selector", [make_claim_template(make_device_request(LARGE_MEMORY_SELECTOR)), make_pod_with_claim()], NODES),
    Case("gpu-model-open", make_gpu_pod(nodeSelector={"accelerator": "t4"}), GPU_NODES),
    Case("memory-unit", make_resources_pod(requests={"memory": "512M"}, limits={"memory": "1288490188800m"})),
    Case("memory-unit", make_resources_pod(requests={"memory": "0"}, limits={"memory": 536870912})),
    Case("cpu-unit", make_pod(cpu="250m", memory="64Mi")),
    Case("cpu-unit", make_pod(cpu=192, memory="1Ti")),
    Case("cpu-unit", make_pod(cpu=200), [make_node("large", cpu="224")]),
    Case("rolling-update-single-attach", make_workload_with_claim(strategy={"type": "Recreate"})),
    Case("rolling-update-single-attach", make_workload_with_claim(strategy={"rollingUpdate": {"maxSurge": 0, "maxUnavailable": 1}})),
    Case("rolling-update-single-attach", make_workload_with_claim("ReadWriteMany")),
    Case("rolling-update-single-attach", make_workload_with_claim(kind="StatefulSet")),
    Case("rolling-update-single-attach", make_workload_with_claim(pod_spec={"nodeSelector": {HOST: "a"}})),
    Case("rolling-update-single-attach", make_workload_with_claim(), NODES[:1]),
    Case("unknown-field", make_pod(hostname="a", resources={}, containers=[make_container(resizePolicy=[])])),
    Case("unknown-field", make_pod(labels={"nodeSelector": "a", "affinity": "b"})),
    Case("duplicate-key", f"{POD_TEXT}  nodeSelector: {{<<: {{a: b}}, a: c}}\n"),
    Case("duplicate-key", f"{POD_TEXT}  nodeSelector: {{a: b, a: b}}\n"),
]
# fmt: on


def list_case_findings(case, directory):
    path = directory / "input.yaml"
    if isinstance(case.manifests, str):
        path.write_text(case.manifests)
    else:
        write_objects(
            path, *case.manifests if isinstance(case.manifests, list) else [case.manifests]
        )
    cluster_args = (
        ["--from", write_objects(directory / "cluster.json", *case.cluster)] if case.cluster else []
    )
    findings = run_json("lint", path, *cluster_args)["findings"]
    return [finding for finding in findings if finding["rule"] == case.rule]


@pytest.mark.parametrize("case", POSITIVE_CASES, ids=lambda case: case.rule)
def test_rule_reports_violation(case, tmp_path):
    [finding] = list_case_findings(case, tmp_path)
    assert finding["severity"] == case.severity
    pattern = ".*".join(map(re.escape, re.split(r"\{\w+\}", case.expected_text)))
    assert re.search(pattern, f"{finding['message']} {finding['help']}")
    assert finding["help"]
    assert finding["line"]


@pytest.mark.parametrize("case", NEGATIVE_CASES, ids=lambda case: case.rule)
def test_rule_reports_nothing_for_correct_manifest(case, tmp_path):
    assert list_case_findings(case, tmp_path) == []


def test_every_rule_has_positive_case_at_its_severity_and_negative_case():
    assert {(r.name, r.severity) for r in RULES} <= {(c.rule, c.severity) for c in POSITIVE_CASES}
    assert {rule.name for rule in RULES} == {case.rule for case in NEGATIVE_CASES}
