"""The node lifecycle controller, which sets the NoExecute taints of unready nodes.

It follows kubernetes/pkg/controller/nodelifecycle with default flags. A nonzero eviction rate
only delays a taint, so all such rates are treated alike.
"""

import copy
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import Self

from podfit.kube import node_health
from podfit.kube.model.meta import REGION_LABEL, ZONE_LABEL
from podfit.kube.model.node import Node, Taint
from podfit.scheduler.cache import nodeset
from podfit.simulation.api_server import ApiServer, replace_taints
from podfit.simulation.log import NodeAdded, NodeUpdated, ObjectsDeleted, WatchEvent
from podfit.simulation.reconciler import Reconciler

_UNHEALTHY_ZONE_PERCENT = 55
_MAX_UNREADY_IN_NORMAL_ZONE = 2
_LARGE_CLUSTER_SIZE_THRESHOLD = 50
"""Despite the name of its flag, it is compared with the size of one zone."""
_EXCLUSION_LABEL = "node.kubernetes.io/exclude-disruption"
_BETA_REGION_LABEL = "failure-domain.beta.kubernetes.io/region"
_BETA_ZONE_LABEL = "failure-domain.beta.kubernetes.io/zone"

_ZoneKey = tuple[str, str]


class ZoneState(Enum):
    NORMAL = auto()
    PARTIAL_DISRUPTION = auto()
    FULL_DISRUPTION = auto()


class NodeLifecycleController(Reconciler):
    """Starts when a step updates an unreachable node, and then handles all unready nodes."""

    def __init__(self) -> None:
        self._is_started = self._needs_sync = False

    def fork(self) -> Self:
        return copy.copy(self)

    def observe(self, event: WatchEvent, api: ApiServer) -> None:
        if isinstance(event, NodeUpdated) and node_health.is_unreachable(event.node):
            self._is_started = self._needs_sync = True
        elif isinstance(event, NodeAdded | ObjectsDeleted):
            self._needs_sync = self._is_started

    def reconcile(self, api: ApiServer) -> None:
        if not self._needs_sync:
            return
        index = api.cluster.nodes
        nodes = nodeset.select_values(index.all, index.objects)
        zones = _group_by_zone(node for node in nodes if _EXCLUSION_LABEL not in node.labels)
        states = {key: compute_zone_state(members) for key, members in zones.items()}
        are_all_zones_down = set(states.values()) == {ZoneState.FULL_DISRUPTION}
        updated_nodes = []
        for node in filter(node_health.is_unready, nodes):
            key = _get_zone_key(node)
            if are_all_zones_down and key in zones:
                updated_nodes.append(_remove_no_execute_taints(node))
            elif (
                states.get(key) is ZoneState.PARTIAL_DISRUPTION
                and len(zones[key]) <= _LARGE_CLUSTER_SIZE_THRESHOLD
            ):
                updated_nodes.append(node)  # An existing taint stays, and still evicts.
            else:
                updated_nodes.append(_add_no_execute_taint(node))
        api.upsert(updated_nodes)
        self._needs_sync = False


def compute_zone_state(nodes: Sequence[Node]) -> ZoneState:
    unready_count = sum(map(node_health.is_unready, nodes))
    if unready_count == len(nodes):
        return ZoneState.FULL_DISRUPTION
    if (
        unready_count > _MAX_UNREADY_IN_NORMAL_ZONE
        and 100 * unready_count >= _UNHEALTHY_ZONE_PERCENT * len(nodes)
    ):
        return ZoneState.PARTIAL_DISRUPTION
    return ZoneState.NORMAL


def _get_zone_key(node: Node) -> _ZoneKey:
    labels = node.labels
    return (
        labels.get(_BETA_REGION_LABEL, labels.get(REGION_LABEL, "")),
        labels.get(_BETA_ZONE_LABEL, labels.get(ZONE_LABEL, "")),
    )


def _group_by_zone(nodes: Iterable[Node]) -> dict[_ZoneKey, list[Node]]:
    zones = defaultdict(list)
    for node in nodes:
        zones[_get_zone_key(node)].append(node)
    return dict(zones)


def is_eviction_taint(taint: Taint) -> bool:
    """Return True for the NoExecute taints that this controller manages."""
    return taint.effect == "NoExecute" and taint.key in node_health.UNREADY_KEYS


def _remove_no_execute_taints(node: Node) -> Node:
    return replace_taints(node, (t for t in node.spec.taints if not is_eviction_taint(t)))


def _add_no_execute_taint(node: Node) -> Node:
    """Return `node` with one such taint: `unreachable` replaces `not-ready`."""
    is_unreachable = node_health.is_unreachable(node)
    key = node_health.UNREACHABLE_KEY if is_unreachable else node_health.NOT_READY_KEY
    other_taints = _remove_no_execute_taints(node).spec.taints
    return replace_taints(node, (*other_taints, Taint(key, "", "NoExecute")))
