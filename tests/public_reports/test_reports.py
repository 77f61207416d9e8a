"""Tests that each public bug report gets its actual cause, and the fix that its thread accepted."""

import re
from typing import NamedTuple

import pytest

from tests.public_reports import inputs
from tests.support import make_node, normalize_whitespace, run_cli, run_json, write_objects


class Report(NamedTuple):
    source: str
    """The thread's path on github.com."""
    cause: str
    fix: str
    forbidden_phrases: tuple[str, ...] = ()
    command: str = "explain"
    harmful_fix: str = ""
    """The reporter's fix, if it lowers availability and so is not listed first."""


REPORTS = {
    inputs.make_instance_type_without_pod_enis: Report(
        "aws/karpenter-provider-aws/issues/8981",
        "only to nodes with a trunk interface",
        "Use an instance type for which EKS supports trunking",
        forbidden_phrases=("device plugin",),
    ),
    inputs.make_node_at_pod_limit: Report(
        "pangeo-data/pangeo-binder/pull/141", "runs 29 of 29", "1 Add a node like core-1"
    ),
    inputs.make_rollout_with_host_port_conflict: Report(
        "apache/yunikorn-release/pull/125",
        "host port 443/TCP is taken, held by default/edge-54c8b-0",
        "1 Add a node",
        harmful_fix="3 Causes downtime: Set maxSurge: 0",
    ),
    inputs.make_drain_blocked_by_storage_operator: Report(
        "longhorn/longhorn/issues/2639", "Longhorn writes that budget", "Detach those volumes"
    ),
    inputs.make_drain_blocked_by_single_primary: Report(
        "JiRaska/open-bank-oss/issues/9691",
        "CloudNativePG writes budget default/orders-primary",
        "Give the Cluster a second instance",
        forbidden_phrases=("kubectl patch",),
        command="plan --drain a",
    ),
    inputs.make_quota_error_for_injected_container: Report(
        "SparebankenVest/azure-key-vault-to-kubernetes/issues/210",
        "Init containers and sidecars must too",
        "a LimitRange with defaults",
    ),
    inputs.make_critical_priority_quota_error: Report(
        "admiraltyio/admiralty/issues/124",
        "only in a namespace that has a ResourceQuota for that scope",
        "Create a quota of pods with that scopeSelector",
    ),
    inputs.make_uninitialized_cloud_nodes: Report(
        "SovereignCloudStack/k8s-cluster-api-provider/issues/196",
        "the cloud controller manager has not set up the node",
        "needs one that runs and knows its machine",
        forbidden_phrases=("Add a node",),
    ),
    inputs.make_node_without_huge_pages: Report(
        "openshift/origin/issues/24826",
        "counts huge pages only when it starts",
        "restart the kubelet",
    ),
    inputs.make_node_without_nested_virtualization: Report(
        "kubevirt/kubevirt/issues/6402", "has no /dev/kvm", "turn on nested virtualization"
    ),
    inputs.make_local_volume_on_removed_node: Report(
        "rancher/local-path-provisioner/issues/215",
        "on the node spot-1, which is not in the cluster",
        "kubectl delete persistentvolumeclaim/data-cache-0 pod/cache-0 -n default",
    ),
    inputs.make_driver_without_storage_capacity: Report(
        "sergelogvinov/proxmox-csi-plugin/issues/348",
        'publishes no free space for class "fast"',
        "The log of the driver's controller says why",
    ),
    inputs.make_volume_with_stale_claim_ref: Report(
        "kubernetes-csi/csi-driver-smb/issues/821",
        "its claimRef is still that of a deleted claim",
        '1 Give the Released volume "pvc-77" to claim "photos"',
    ),
    inputs.make_two_pods_for_one_gpu: Report(
        "NVIDIA/NeMo-Retriever/pull/2510",
        "nvidia.com/gpu: needs 1, none free",
        "1 Add a node like gpu-1",
    ),
    inputs.make_daemon_set_without_spot_toleration: Report(
        "Azure/AKS/issues/3153",
        "It makes no pod for spot-0",
        "tolerate kubernetes.azure.com/scalesetpriority=spot:NoSchedule",
        command="explain ds/certs",
    ),
    inputs.make_runtime_class_with_unmatched_selector: Report(
        "openshift/sandboxed-containers-operator/pull/1838",
        'comes from RuntimeClass "kata"',
        "change the class",
        forbidden_phrases=("from the nodeSelector",),
    ),
    inputs.make_unsatisfiable_min_domains: Report(
        "MaterializeInc/materialize/pull/36516",
        "only 1 of minDomains 3 exist",
        "1 Lower minDomains",
    ),
    inputs.make_oversized_vpa_request: Report(
        "kubernetes/autoscaler/issues/4515",
        "comes from the Vertical Pod Autoscaler",
        "Set maxAllowed",
        forbidden_phrases=("Lower the memory request",),
    ),
    inputs.make_full_volcano_queue: Report(
        "volcano-sh/volcano/issues/3198",
        "the queue would exceed its capability",
        "when the capability is raised",
    ),
    inputs.make_node_pool_without_selected_label: Report(
        "aws/karpenter-provider-aws/issues/7535",
        "the label tier, which the NodePool does not set",
        "Add it to the NodePool's spec.template.metadata.labels",
    ),
}


def run_report(tmp_path, report_input, command="explain"):
    if isinstance(report_input, str):
        return normalize_whitespace(run_cli("event", input=report_input).stdout)
    dump = write_objects(tmp_path / "dump.json", *report_input)
    return normalize_whitespace(run_cli(*command.split(), "--from", dump, "--complete").stdout)


@pytest.mark.parametrize("make", REPORTS, ids=lambda make: make.__name__)
def test_cause_and_accepted_fix_precede_second_fix(tmp_path, make):
    expected = REPORTS[make]
    text = run_report(tmp_path, make(), expected.command)
    first_section = re.split(r"(?<=\S) 2 (?=[A-Z])", text)[0]
    assert expected.cause in first_section
    assert expected.fix in first_section
    assert expected.harmful_fix in text
    assert [phrase for phrase in expected.forbidden_phrases if phrase in text] == []


def test_a_node_is_named_when_the_rest_of_its_pool_has_the_resource(tmp_path):
    pool, eni = "eks.amazonaws.com/nodegroup", "vpc.amazonaws.com/pod-eni"
    _, pending_pod = inputs.make_instance_type_without_pod_enis()
    nodes = [
        make_node("closed", labels={pool: "apps"}, resources={eni: "9"}, unschedulable=True),
        make_node("new", labels={pool: "apps"}),
        make_node("other", labels={pool: "batch"}),
    ]
    assert f"No {eni} is advertised on new. " in run_report(tmp_path, [*nodes, pending_pod])


def test_claim_deletion_is_not_suggested_while_its_node_exists(tmp_path):
    objects = [*inputs.make_local_volume_on_removed_node(), make_node("spot-1", unschedulable=True)]
    text = run_report(tmp_path, objects)
    assert "1 Uncordon spot-1" in text
    assert "delete pvc" not in text


def test_budget_of_unknown_operator_gets_hint_to_edit_owner(tmp_path):
    *others, budget = inputs.make_drain_blocked_by_single_primary()
    budget["metadata"]["ownerReferences"][0] |= {"apiVersion": "example.com/v1", "kind": "Ledger"}
    dump = write_objects(tmp_path / "dump.json", *others, budget)
    (outage,) = run_json("plan", "--drain", "a", "--from", dump, "--complete")["outages"]
    assert outage["blocked"][0]["remedy"].endswith("Make the change in the Ledger.")
    assert outage["fixes"] == []


def test_daemon_set_has_no_taint_note_for_unselected_nodes(tmp_path):
    *nodes, daemon_set, running = inputs.make_daemon_set_without_spot_toleration()
    daemon_set["spec"]["template"]["spec"]["nodeSelector"] = {inputs.HOST: "system-0"}
    text = run_report(tmp_path, [*nodes, daemon_set, running], "explain ds/certs")
    assert "fits 1 of 2 nodes" in text
    assert "makes no pod" not in text
