"""Tests that missing input never gives "fits", and that the result says how to supply it."""

import pytest

import podfit
from podfit.kube.store.missing_inputs import GET_CLUSTER
from tests.support import (
    load_objects,
    make_manifest,
    make_node,
    make_pod,
    normalize_whitespace,
    run_cli,
    write_objects,
)

NODE = make_node("a")
DNS = make_pod("dns", "kube-system", uid="1", nodeName="a")
CART = make_pod("cart", "shop", uid="2", nodeName="a")
DUMP = [NODE, DNS, CART]
POD_WITH_CLAIM = make_pod(
    volumes=[{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
)
CLAIM = make_manifest(
    "PersistentVolumeClaim",
    "data",
    spec={"storageClassName": "fast", "accessModes": ["ReadWriteOnce"]},
)
CLASS = make_manifest(
    "StorageClass", "fast", provisioner="disk.example.com", volumeBindingMode="WaitForFirstConsumer"
)
TERM = {
    "topologyKey": "kubernetes.io/hostname",
    "labelSelector": {},
    "namespaceSelector": {"matchLabels": {"team": "shop"}},
}
POD_WITH_ANTI_AFFINITY = make_pod(
    affinity={"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [TERM]}}
)

# The pod, the input, part of the command that supplies the rest, and the verdict with --complete.
MISSING_INPUT_CASES = {
    "claim": (POD_WITH_CLAIM, DUMP, "pvc", "pending"),
    "storage class": (POD_WITH_CLAIM, [*DUMP, CLAIM], ",sc,", "pending"),
    "priority class": (make_pod(priorityClassName="high"), DUMP, "priorityclasses", "invalid"),
    "runtime class": (make_pod(runtimeClassName="kata"), DUMP, "runtimeclasses", "invalid"),
    "namespace labels": (POD_WITH_ANTI_AFFINITY, DUMP, "namespaces", "fits"),
    "nodes": (make_pod(), [DNS, CART], "nodes", "pending"),
    "node resources": (make_pod(), [make_manifest("Node", "a"), DNS, CART], "nodes", "pending"),
    "running pods": (make_pod(), [NODE], "nodes,pods,", "fits"),
    "one namespace": (make_pod(), [NODE, CART], "nodes,pods,", "fits"),
    "only Pending pods": (
        make_pod(),
        [NODE, make_pod("one", "shop", uid="3"), make_pod("two", "blog", uid="4")],
        "nodes,pods,",
        "fits",
    ),
    "resource claims": (
        make_pod(resourceClaims=[{"name": "gpu", "resourceClaimName": "gpu"}]),
        DUMP,
        "resourceclaims",
        "pending",
    ),
    "another scheduler": (make_pod(schedulerName="volcano"), DUMP, "events", "may-fit"),
}


def explain_pod(subject, objects, *, complete=False):
    return podfit.explain(subject, load_objects(*objects, complete=complete), fixes=False)


@pytest.mark.parametrize(
    ("subject", "objects", "kinds", "complete_verdict"),
    MISSING_INPUT_CASES.values(),
    ids=MISSING_INPUT_CASES,
)
def test_missing_input_gives_may_fit_and_kubectl_command(subject, objects, kinds, complete_verdict):
    result = explain_pod(subject, objects)

    assert (result.verdict, result.event) == ("may-fit", None)
    commands = [entry.how for entry in result.unchecked if entry.decisive]
    assert any(command.startswith("kubectl get ") and kinds in command for command in commands), (
        commands
    )
    assert explain_pod(subject, objects, complete=True).verdict == complete_verdict


def test_supplying_missing_input_gives_fits():
    assert explain_pod(POD_WITH_CLAIM, [*DUMP, CLAIM, CLASS]).verdict == "fits"


def test_non_decisive_missing_input_is_listed_and_keeps_verdict():
    result = explain_pod(make_pod(), DUMP)

    assert result.verdict == "fits"
    assert [(entry.how, entry.decisive) for entry in result.unchecked] == [
        (GET_CLUSTER.render(None), False)
    ]
    assert explain_pod(make_pod(), DUMP, complete=True).unchecked == []


@pytest.mark.parametrize(
    ("subject", "objects"),
    [
        (make_pod(cpu="5"), [NODE]),
        (make_pod(cpu="4"), [NODE, CART]),
        (make_pod(nodeSelector={"disk": "ssd"}), [make_manifest("Node", "a")]),
        (POD_WITH_CLAIM, [make_node("a", unschedulable=True), DNS, CART]),
        (make_pod(cpu="5", priorityClassName="high"), DUMP),
    ],
)
def test_certain_failure_stays_pending_with_partial_input(subject, objects):
    assert explain_pod(subject, objects).verdict == "pending"


def test_may_fit_excludes_nodes_that_certainly_reject():
    result = explain_pod(make_pod(), [NODE, make_node("b", unschedulable=True)])

    assert (result.verdict, [fit.node for fit in result.fits]) == ("may-fit", ["a"])


def test_handwritten_single_namespace_input_counts_as_complete():
    assert explain_pod(make_pod(), [NODE, make_pod("cart", nodeName="a")]).verdict == "fits"


@pytest.mark.parametrize(
    ("running_pod", "service_namespace", "expected"),
    [(DNS, "default", "fits"), (DNS, "kube-system", "may-fit"), (CART, "default", "may-fit")],
)
def test_dump_with_only_system_pods_is_complete_if_it_spans_namespaces(
    running_pod, service_namespace, expected
):
    service = make_manifest("Service", "kubernetes", service_namespace, uid="3")
    assert explain_pod(make_pod(), [NODE, running_pod, service]).verdict == expected


def test_single_namespace_dump_suggests_all_namespaces_flag(tmp_path):
    result = run_cli(
        "explain", "--from", write_objects(tmp_path / "shop.json", NODE, CART, make_pod())
    )

    assert result.exit_code == 3
    assert "the pods of shop only (was -A left out?)" in normalize_whitespace(result.stdout)
    assert GET_CLUSTER.render(None) in result.stdout


def test_fields_and_kinds_from_newer_versions_are_ignored():
    newer = make_node("a", podPreemptionPolicy={"disable": True})
    newer["status"]["declaredFeatures"] = ["RestartAllContainersOnContainerExits"]
    group = make_manifest("Workload", "gang", api_version="scheduling.k8s.io/v1alpha1", spec=[1])
    subject = make_pod(workloadRef={"name": "gang"}, affinity={"rackAffinity": {"racks": 2}})

    assert explain_pod(subject, [newer, group, DNS, CART]).verdict == "fits"


@pytest.mark.parametrize(("threshold", "verdict"), [("900", "fits"), ("990", "pending")])
def test_numeric_toleration_operator_is_evaluated(threshold, verdict):
    subject = make_pod(uid="3", tolerations=[{"key": "sla", "operator": "Gt", "value": threshold}])

    assert (
        explain_pod(subject, [make_node("a", taints=["sla=950:NoSchedule"]), DNS, CART]).verdict
        == verdict
    )


@pytest.mark.parametrize(
    ("cpu", "complete", "is_requested"),
    [("9", False, True), ("9", True, False), ("1", False, False)],
)
def test_pending_pod_with_karpenter_nodes_requests_node_pools(cpu, complete, is_requested):
    karpenter_node = make_node("a", labels={"karpenter.sh/nodepool": "general"})

    result = explain_pod(make_pod(cpu=cpu), [karpenter_node], complete=complete)

    command = "kubectl get nodepools.karpenter.sh,nodeclaims.karpenter.sh -o json"
    assert (command in [entry.how for entry in result.unchecked]) == is_requested
    assert result.scale_up is None
