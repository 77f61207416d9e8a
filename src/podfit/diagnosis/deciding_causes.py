"""Reduces a pod's rejection reasons to the few that decide its verdict."""

from collections import defaultdict
from collections.abc import Hashable

from podfit.diagnosis.rejections import Diagnosis
from podfit.kube.model.pod import Pod
from podfit.results.nodes import Cause, CauseKind
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.framework import Reason
from podfit.scheduler.plugins.claims import ClaimUnbound
from podfit.scheduler.plugins.inter_pod_affinity import ExistingAntiAffinity, IncomingAntiAffinity
from podfit.scheduler.plugins.node_affinity import SelectorUnmet
from podfit.scheduler.plugins.node_resources import InsufficientResource, TooManyPods
from podfit.scheduler.plugins.node_unschedulable import Cordoned
from podfit.scheduler.plugins.taint_toleration import UntoleratedTaint


def find_deciding_causes(diagnosis: Diagnosis, full_diagnosis: Diagnosis) -> list[Cause]:
    """Return the causes that all nodes share, or else enough to cover each node, closest first.

    `diagnosis` is a subset of `full_diagnosis`.
    """
    assert diagnosis.pod
    nodes: dict[Hashable, NodeSet] = defaultdict(int)
    reasons: dict[Hashable, tuple[Reason, int]] = {}
    for group in diagnosis.groups:
        for rejection in group.distinct:
            nodes[rejection.reason.cause_key] |= group.members
            reasons.setdefault(rejection.reason.cause_key, (rejection.reason, group.closest_index))
    uncovered = diagnosis.rejecting_nodes
    cause_keys = [key for key in nodes if nodes[key] == uncovered]
    for group in () if cause_keys else diagnosis.groups:
        if group.members & uncovered:
            cause_keys += (rejection.reason.cause_key for rejection in group.distinct)
            uncovered &= ~nodeset.union(map(nodes.__getitem__, cause_keys))

    def is_on_all_nodes(key: Hashable) -> bool:
        affected = nodeset.union(
            r.nodes for r in full_diagnosis.rejections if r.reason.cause_key == key
        )
        return affected == full_diagnosis.cluster.nodes.all

    return [
        Cause(
            *_classify_reason(*reasons[key], diagnosis.pod, diagnosis),
            nodes[key],
            is_on_all_nodes(key),
        )
        for key in cause_keys
    ]


def _classify_reason(
    reason: Reason, node: int, pod: Pod, diagnosis: Diagnosis
) -> tuple[CauseKind, str]:
    kind: tuple[CauseKind, str] = "other", reason.message
    match reason:
        case Cordoned():
            kind = "cordon", ""
        case UntoleratedTaint(taint=taint):
            kind = "taint", str(taint)
        case SelectorUnmet(key=key, value=value):
            kind = "label", f"{key}={value}"
        case InsufficientResource(resource=name) if not diagnosis.cluster.nodes.get_allocatable(
            name
        )[node]:
            kind = "not-offered", name
        case InsufficientResource(resource=name):
            kind = "too-small" if reason.exceeds_allocatable else "full", name
        case TooManyPods():
            kind = "pod-limit", ""
        case IncomingAntiAffinity(term=term):
            matches_self = term.selector.matches(pod.labels)
            kind = "own-replicas" if matches_self else "anti-affinity", str(term.selector)
        case ExistingAntiAffinity(term=term):
            kind = "their-anti-affinity", str(term.selector)
        case ClaimUnbound(volume_name="", class_exists=True):
            kind = "no-volume-made", reason.class_name
    return kind
