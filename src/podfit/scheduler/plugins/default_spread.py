"""PodTopologySpread: the profile's default constraints, for a pod that defines none."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from podfit.kube.model import KINDS
from podfit.kube.model.affinity import SpreadConstraint
from podfit.kube.model.meta import HOSTNAME_LABEL, ZONE_LABEL, LabelSelector, Ref, Requirement
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import Service
from podfit.kube.model.workload import ReplicaSet, ReplicationController, StatefulSet
from podfit.kube.selectors import Selector, build_equality_requirements
from podfit.kube.store.missing_inputs import GET_CLUSTER, MissingInput
from podfit.kube.store.object_store import ObjectStore
from podfit.scheduler.cache.term_index import TermIndex
from podfit.scheduler.cluster import Cluster

_SYSTEM_CONSTRAINTS = (
    SpreadConstraint(3, HOSTNAME_LABEL, "ScheduleAnyway"),
    SpreadConstraint(5, ZONE_LABEL, "ScheduleAnyway"),
)
_OWNER_KINDS = (ReplicaSet, StatefulSet, ReplicationController)


def has_system_defaults(pod: Pod, cluster: Cluster) -> bool:
    """Return True if `pod` uses the system defaults, which also score nodes that lack a key."""
    uses_list = cluster.scheduler.get_profile(pod).args.defaulting_type == "List"
    return not (uses_list or pod.spec.topology_spread_constraints)


def _list_default_constraints(pod: Pod, cluster: Cluster, action: str) -> list[SpreadConstraint]:
    args = cluster.scheduler.get_profile(pod).args
    constraints = (
        args.default_constraints if args.defaulting_type == "List" else _SYSTEM_CONSTRAINTS
    )
    return [constraint for constraint in constraints if constraint.when_unsatisfiable == action]


def get_constraints(pod: Pod, cluster: Cluster, action: str) -> dict[int, SpreadConstraint]:
    """Return by index the constraints of `pod`, or the defaults, with `whenUnsatisfiable:
    action`.
    """
    if explicit := pod.spec.topology_spread_constraints:
        return {i: rule for i, rule in enumerate(explicit) if rule.when_unsatisfiable == action}
    defaults = _list_default_constraints(pod, cluster, action)
    if not defaults or not (requirements := tuple(_iter_default_requirements(pod, cluster))):
        return {}
    selector = LabelSelector(match_expressions=requirements)
    return {
        i: replace(rule, label_selector=selector, match_label_keys=())
        for i, rule in enumerate(defaults)
    }


def list_hard_constraints(pod: Pod, cluster: Cluster) -> list[SpreadConstraint]:
    return list(get_constraints(pod, cluster, "DoNotSchedule").values())


def _index_service_selectors(store: ObjectStore) -> dict[str, TermIndex[Selector]]:
    by_namespace = defaultdict[str, TermIndex[Selector]](TermIndex)
    for service in store.iter_objects(Service):
        selector = Selector(build_equality_requirements(service.spec.selector))
        by_namespace[service.namespace].add(selector, selector)
    return by_namespace


def _iter_default_requirements(pod: Pod, cluster: Cluster) -> Iterator[Requirement]:
    """Yield the selector requirements of the Services and the controller of `pod`."""
    services = cluster.store.get_index(_index_service_selectors, Service).get(pod.namespace)
    for selector in services.list_candidates(pod.labels) if services else ():
        if selector.matches(pod.labels):
            yield from selector.requirements
    if controller := pod.metadata.controller:
        owner = cluster.store.find(Ref(controller.kind, pod.namespace, controller.name))
        if (
            isinstance(owner, _OWNER_KINDS)
            and owner.group_version == controller.api_version
            and owner.workload_spec.selector
        ):
            yield from Selector.from_label_selector(owner.workload_spec.selector).requirements


def check_selector_known(pod: Pod, cluster: Cluster) -> MissingInput | None:
    """Return a `MissingInput` if the selector of a default DoNotSchedule constraint is unknown."""
    if pod.spec.topology_spread_constraints or not _list_default_constraints(
        pod, cluster, "DoNotSchedule"
    ):
        return None
    store, owner = cluster.store, pod.metadata.controller
    missing = (
        ["Services"] if pod.labels and not store.is_kind_complete(Service, pod.namespace) else []
    )
    if owner and (kind := KINDS.get(owner.kind)) in _OWNER_KINDS:
        owner_obj = store.get(kind, owner.name, pod.namespace)
        missing += [] if owner_obj or store.is_kind_complete(kind, pod.namespace) else [owner.kind]
    description = (
        f"the scheduler's profile spreads the pod among the pods of its {' and '.join(missing)}, "
        "which the input lacks"
    )
    return MissingInput(description, GET_CLUSTER) if missing else None
