"""Detection of autoscalers in the input. It imports neither model, to keep start-up fast."""

from podfit.kube.model.cluster_autoscaler import (
    ConfigMap,
    MachineDeployment,
    MachineGroup,
    MachineSet,
)
from podfit.kube.model.event import CLUSTER_AUTOSCALER_REASONS, Event
from podfit.kube.model.karpenter import NODE_POOL_LABEL, NodePool
from podfit.kube.model.pools import NodeGroup
from podfit.kube.store.missing_inputs import MissingInput, build_get_command
from podfit.kube.store.object_store import ObjectStore
from podfit.messages import node_operations as messages
from podfit.scheduler.cluster import Cluster

CLUSTER_AUTOSCALER_KINDS = ConfigMap, Event, MachineDeployment, MachineSet, NodeGroup
"""The kinds that describe cluster-autoscaler or its node groups."""


def has_cluster_autoscaler(store: ObjectStore) -> bool:
    """Detect cluster-autoscaler. Pool labels are ignored, as fixed-size pools have them too."""
    return store.get_index(_detect_cluster_autoscaler, *CLUSTER_AUTOSCALER_KINDS)


def _detect_cluster_autoscaler(store: ObjectStore) -> bool:
    machines: list[MachineGroup] = [
        *store.iter_objects(MachineDeployment),
        *store.iter_objects(MachineSet),
    ]
    return (
        any(store.iter_objects(ConfigMap))
        or any(group.spec.autoscaled for group in store.iter_objects(NodeGroup))
        or any(group.metadata.annotations.max_size for group in machines)
        or any(event.reason in CLUSTER_AUTOSCALER_REASONS for event in store.iter_objects(Event))
    )


def has_karpenter(store: ObjectStore) -> bool:
    """Return True if `store` has a NodePool. Node labels do not prove that Karpenter runs."""
    return any(store.iter_objects(NodePool))


def find_missing_node_pools(cluster: Cluster) -> MissingInput | None:
    """Return the entry for NodePools, if the cluster may have some that the input lacks.

    The standard dump omits them, because its command must also work without Karpenter.
    """
    if cluster.coverage.has_all(NodePool) or has_karpenter(cluster.store):
        return None
    if NodePool in cluster.coverage.forbidden_kinds:
        reason = messages.NODE_POOLS_FORBIDDEN
    elif cluster.nodes.select_by_label_key(NODE_POOL_LABEL):
        reason = messages.NODE_POOLS_MISSING
    else:
        return None
    command = build_get_command("nodepools.karpenter.sh,nodeclaims.karpenter.sh")
    return MissingInput(messages.SCALE_UP_UNKNOWN.format(reason=reason), command)
