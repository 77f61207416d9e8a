"""Well-known label and taint keys."""

from typing import NamedTuple

CONTROL_PLANE_ROLE = "node-role.kubernetes.io/control-plane"
MASTER_ROLE = "node-role.kubernetes.io/master"
"""The name of `CONTROL_PLANE_ROLE` until 1.24."""


class LifecycleTaint(NamedTuple):
    """A taint that marks a transient node state."""

    state: str
    """A description of the state, naming the component that sets or removes the taint."""
    hint: str
    agent_names: tuple[str, ...] = ()
    """The names of the workloads whose pods remove the taint."""
    diagnostic_arguments: str = ""
    """The arguments of a kubectl command, if `kubectl describe node` would not help."""
    is_startup_taint: bool = False
    """True if a new node registers with the taint."""


_NOT_READY = LifecycleTaint(
    "the kubelet reports that the node is not ready",
    "The node's Ready condition says why. On a new node, the network plugin is the usual cause.",
    is_startup_taint=True,
)
_UNREACHABLE = LifecycleTaint(
    "the node lifecycle controller hears nothing from the kubelet",
    "See whether the machine is up and its kubelet runs.",
)
_DISK_PRESSURE = LifecycleTaint(
    "the kubelet reports that disk space or inodes are short", "Free some, or enlarge the disk."
)
_AUTOSCALER_SCALE_DOWN = LifecycleTaint(
    "cluster-autoscaler is removing the node",
    "If it stays, a drain is stuck or the autoscaler has stopped.",
    diagnostic_arguments="describe configmap cluster-autoscaler-status -n kube-system",
)
_KARPENTER_DISRUPTION = LifecycleTaint(
    "Karpenter is removing the node", "If it stays, the node's events say what blocks the drain."
)
_STARTING = LifecycleTaint(
    "whatever readies a new node has not finished",
    "Look at the DaemonSets' pods on the node.",
    is_startup_taint=True,
)

# https://kubernetes.io/docs/reference/labels-annotations-taints/, and each owner's own manual.
_LIFECYCLE_TAINTS_BY_KEY = {
    "node.kubernetes.io/not-ready": _NOT_READY,
    "node.kubernetes.io/unreachable": _UNREACHABLE,
    "node.kubernetes.io/unschedulable": LifecycleTaint(
        "the node is cordoned, as in a drain or an upgrade", "Uncordon it when that is over."
    ),
    "node.kubernetes.io/memory-pressure": LifecycleTaint(
        "the kubelet reports that memory is short", "Find the pods that use more than they request."
    ),
    "node.kubernetes.io/disk-pressure": _DISK_PRESSURE,
    "node.kubernetes.io/out-of-disk": _DISK_PRESSURE,
    "node.kubernetes.io/pid-pressure": LifecycleTaint(
        "the kubelet reports that process IDs are short", "Find the pod that leaks processes."
    ),
    "node.kubernetes.io/network-unavailable": LifecycleTaint(
        "the network plugin or the cloud's route controller has not set up the node",
        "The node's NetworkUnavailable condition says which.",
        is_startup_taint=True,
    ),
    "node.kubernetes.io/out-of-service": LifecycleTaint(
        "an administrator has marked the node as failed", "Remove it once the node is repaired."
    ),
    "node.alpha.kubernetes.io/notReady": _NOT_READY,
    "node.alpha.kubernetes.io/unreachable": _UNREACHABLE,
    "node.cloudprovider.kubernetes.io/uninitialized": LifecycleTaint(
        "the cloud controller manager has not set up the node",
        "A kubelet with --cloud-provider=external needs one that runs and knows its machine.",
        agent_names=(
            "cloud-controller-manager",
            "cloud-node-manager",
            "aws-cloud-controller-manager",
            "hcloud-cloud-controller-manager",
            "openstack-cloud-controller-manager",
            "vsphere-cloud-controller-manager",
        ),
        is_startup_taint=True,
    ),
    "node.cloudprovider.kubernetes.io/shutdown": LifecycleTaint(
        "the cloud controller manager finds the machine stopped", "Start it, or delete the node."
    ),
    "node.cluster.x-k8s.io/uninitialized": LifecycleTaint(
        "Cluster API has not yet matched the node with its Machine",
        "In the management cluster, see whether the Machine has the node's providerID.",
        is_startup_taint=True,
    ),
    "node.cluster.x-k8s.io/outdated-revision": LifecycleTaint(
        "Cluster API is about to replace the node", "Wait for the rollout of its machines."
    ),
    "node.cilium.io/agent-not-ready": LifecycleTaint(
        "Cilium's agent is not ready on the node",
        "Cilium's operator removes it once the agent is.",
        agent_names=("cilium", "anetd"),
        is_startup_taint=True,
    ),
    "cni.istio.io/not-ready": LifecycleTaint(
        "Istio's CNI agent is not ready on the node",
        "Istio's untaint controller, if it is turned on, removes it once the agent is.",
        agent_names=("istio-cni-node",),
        is_startup_taint=True,
    ),
    "ToBeDeletedByClusterAutoscaler": _AUTOSCALER_SCALE_DOWN,
    "DeletionCandidateOfClusterAutoscaler": _AUTOSCALER_SCALE_DOWN,
    "karpenter.sh/disrupted": _KARPENTER_DISRUPTION,
    "karpenter.sh/disruption": _KARPENTER_DISRUPTION,
    "karpenter.sh/unregistered": LifecycleTaint(
        "Karpenter has not registered the node",
        "It does so once it has matched the node with a NodeClaim.",
        agent_names=("karpenter",),
        is_startup_taint=True,
    ),
    "cloud.google.com/impending-node-termination": LifecycleTaint(
        "GKE is about to stop the machine", "Wait for its replacement."
    ),
    **{
        f"{driver}/agent-not-ready": LifecycleTaint(
            f"the CSI driver {driver} is not ready on the node",
            "The driver's pod removes it once it has registered.",
            agent_names=(agent,),
            is_startup_taint=True,
        )
        for driver, agent in (
            ("ebs.csi.aws.com", "ebs-csi-node"),
            ("efs.csi.aws.com", "efs-csi-node"),
            ("fsx.csi.aws.com", "fsx-csi-node"),
            ("s3.csi.aws.com", "s3-csi-node"),
            ("disk.csi.azure.com", "csi-azuredisk-node"),
        )
    },
}
# Key prefixes (before the slash) whose owner defines every key under them.
_LIFECYCLE_TAINTS_BY_PREFIX = {
    "startup-taint.cluster-autoscaler.kubernetes.io": _STARTING,
    "ignore-taint.cluster-autoscaler.kubernetes.io": _STARTING,
    "status-taint.cluster-autoscaler.kubernetes.io": LifecycleTaint(
        "whatever watches the node's health has found a fault", "Read the node's conditions."
    ),
    "aws-node-termination-handler": LifecycleTaint(
        "AWS Node Termination Handler expects the machine to stop", "Wait for its replacement."
    ),
}

_CONTROL_PLANE_DESCRIPTION = "A control-plane node. Ordinary pods are meant to stay off it."
_RESERVATION_TAINT_DESCRIPTIONS = {
    CONTROL_PLANE_ROLE: _CONTROL_PLANE_DESCRIPTION,
    MASTER_ROLE: _CONTROL_PLANE_DESCRIPTION,
    "CriticalAddonsOnly": "The node is kept for the cluster's own add-ons.",
    "eks.amazonaws.com/compute-type": "A Fargate node, which runs only the pod it was made for.",
}


def find_lifecycle_taint(taint_key: str) -> LifecycleTaint | None:
    prefix, slash, _ = taint_key.partition("/")
    return _LIFECYCLE_TAINTS_BY_KEY.get(taint_key) or (
        _LIFECYCLE_TAINTS_BY_PREFIX.get(prefix) if slash else None
    )


def is_lifecycle_taint(taint_key: str) -> bool:
    """Return True if `taint_key` marks a cordoned, unhealthy, starting or terminating node."""
    return find_lifecycle_taint(taint_key) is not None


def describe_taint(taint_key: str) -> str | None:
    if taint := find_lifecycle_taint(taint_key):
        return f"The taint means that {taint.state}. Do not tolerate it. {taint.hint}"
    return _RESERVATION_TAINT_DESCRIPTIONS.get(taint_key)
