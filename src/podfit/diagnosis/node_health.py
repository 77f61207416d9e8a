"""Whether the status of a node's pods can be trusted."""

from podfit.kube.model.node import UNREACHABLE_TAINT, Node
from podfit.kube.store.missing_inputs import (
    GET_CLUSTER,
    MissingInput,
    UnknownRules,
    build_get_command,
)
from podfit.messages import diagnosis as messages
from podfit.scheduler.cluster import Cluster


def find_node_uncertainty(name: str, cluster: Cluster) -> MissingInput | None:
    """Return an entry if node `name` is unreachable, or is not among the input's nodes."""
    if not (node := cluster.store.get(Node, name)):
        description = messages.NODE_NOT_IN_INPUT.format(node=name)
        return MissingInput(description, GET_CLUSTER) if cluster.nodes else None
    is_unknown = any((c.type, c.status) == ("Ready", "Unknown") for c in node.status.conditions)
    if is_unknown or any(taint.key == UNREACHABLE_TAINT.key for taint in node.spec.taints):
        return UnknownRules(messages.NODE_UNREACHABLE.format(node=name), build_get_command("nodes"))
    return None
