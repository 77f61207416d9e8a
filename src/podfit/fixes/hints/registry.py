"""Collects the hints for a pod from the generator for each type of rejection reason."""

from collections.abc import Iterator

from podfit.diagnosis.pod_query import PodQuery
from podfit.diagnosis.rejections import Diagnosis
from podfit.diagnosis.target_nodes import SELECTION_REASONS, find_target_nodes
from podfit.fixes.hint import Hint
from podfit.fixes.hints import admission, devices, nodes, storage
from podfit.kube.model.node import CORDON_TAINT
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.filtering import Rejection
from podfit.scheduler.plugins import claims
from podfit.scheduler.plugins.node_resources import InsufficientResource
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint
from podfit.scheduler.plugins.volume_binding import InsufficientStorageCapacity, VolumeAffinityUnmet


def _iter_rejection_hints(
    rejection: Rejection, target_nodes: NodeSet, query: PodQuery
) -> Iterator[Hint]:
    cluster, pod, reason = query.cluster, query.pod, rejection.reason
    yield from admission.suggest_for_injected_field(reason, query)
    match reason:
        case InsufficientResource(resource):
            if not query.scale_up or query.scale_up.verdict == "never":
                yield from devices.suggest_for_resource(resource, cluster)
            yield from admission.suggest_for_sidecars(resource, query)
        case UntoleratedTaint(taint) if taint != CORDON_TAINT:
            yield from nodes.suggest_for_taint(taint, rejection.nodes & target_nodes, cluster)
        case claims.ClaimUnbound():
            if claim := cluster.store.get(PersistentVolumeClaim, reason.claim, pod.namespace):
                yield from storage.suggest_for_unbound_claim(claim, cluster)
        case VolumeAffinityUnmet() if rejection.nodes == cluster.nodes.all:
            yield from storage.suggest_for_deleted_node(reason, query)
        case InsufficientStorageCapacity():
            yield from storage.suggest_for_no_capacity(reason.storage_class, cluster)


def collect_hints(query: PodQuery, diagnosis: Diagnosis) -> list[Hint]:
    """Return the hints for the pod's intended nodes, and for injected selectors on the others."""
    intended = find_target_nodes(diagnosis)
    rejections = dict.fromkeys(
        r for group in intended.reachable.groups[:8] for r in group.rejections
    )
    hints = [
        hint for entry in rejections for hint in _iter_rejection_hints(entry, intended.nodes, query)
    ]
    for rejection in intended.non_targets.rejections:
        if isinstance(rejection.reason, SELECTION_REASONS):
            hints += admission.suggest_for_injected_field(rejection.reason, query)
    hints += admission.explain_rejected_replacement(query)
    return list(dict.fromkeys([*nodes.suggest_for_serverless(query), *hints]))
