"""Node health and roles, from the taints and labels that Kubernetes sets."""

from podfit.kube.model.node import UNREACHABLE_TAINT, Node
from podfit.kube.well_known import CONTROL_PLANE_ROLE, MASTER_ROLE

UNREACHABLE_KEY = UNREACHABLE_TAINT.key
NOT_READY_KEY = "node.kubernetes.io/not-ready"
UNREADY_KEYS = (UNREACHABLE_KEY, NOT_READY_KEY)
CONTROL_PLANE_KEYS = (CONTROL_PLANE_ROLE, MASTER_ROLE)
_OUT_OF_SERVICE_KEY = "node.kubernetes.io/out-of-service"


def has_taint(node: Node, *keys: str) -> bool:
    return any(taint.key in keys for taint in node.spec.taints)


def is_unreachable(node: Node) -> bool:
    """Return True if the Ready condition is Unknown. The NoExecute taint may not be set."""
    return has_taint(node, UNREACHABLE_KEY)


def is_unready(node: Node) -> bool:
    """Return True if the Ready condition is False or Unknown."""
    return has_taint(node, *UNREADY_KEYS)


def is_out_of_service(node: Node) -> bool:
    """Return True if the pod garbage collector force-deletes the Terminating pods of `node`."""
    return has_taint(node, _OUT_OF_SERVICE_KEY) and is_unready(node)


def is_control_plane(node: Node) -> bool:
    return has_taint(node, *CONTROL_PLANE_KEYS) or any(k in node.labels for k in CONTROL_PLANE_KEYS)
