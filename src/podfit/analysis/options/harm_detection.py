"""The harms of a user's option, found by comparing objects before and after it."""

from collections.abc import Iterator

from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.policy import Namespace, PodDisruptionBudget
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim
from podfit.kube.model.workload import DaemonSet, Deployment, Workload
from podfit.kube.store.object_store import ObjectStore
from podfit.results import harms
from podfit.results.harms import Harm
from podfit.simulation.controllers import daemon_set, deployment
from podfit.simulation.controllers.base import resolve_int_or_percent

# Limits are compared as if for this many pods, where the object has no replica count.
_REFERENCE_POD_COUNT = 100


def detect_harms(
    before: KubeObject, after: KubeObject | None, store: ObjectStore
) -> Iterator[Harm]:
    """Yield the harms of a change. `after` is None for a deletion; `store` is unchanged."""
    match before, after:
        case PersistentVolumeClaim(), None:
            yield from [harms.DATA_LOSS] if before.spec.volume_name else ()
        case PersistentVolume() | Namespace(), None:
            yield harms.DATA_LOSS
        case Workload(), None:
            yield harms.FEWER_REPLICAS
        case PodDisruptionBudget(), None:
            yield harms.WEAKER_BUDGET
        case PodDisruptionBudget(), PodDisruptionBudget() if _is_budget_weaker(before, after):
            yield harms.WEAKER_BUDGET
        case Pod(), Pod():
            yield from _compare_pod_specs(before.spec, after.spec, before.namespace, store)
        case Workload(), Workload():
            yield from _compare_workloads(before, after, store)


def _compare_workloads(before: Workload, after: Workload, store: ObjectStore) -> Iterator[Harm]:
    old, new = before.workload_spec, after.workload_spec
    yield from _compare_pod_specs(old.template.spec, new.template.spec, before.namespace, store)
    if len(new.volume_claim_templates) < len(old.volume_claim_templates):
        yield harms.DATA_LOSS
    if new.replicas < old.replicas:
        yield harms.FEWER_REPLICAS
    is_changed = (old.strategy, old.update_strategy) != (new.strategy, new.update_strategy)
    if is_changed and (limit := _get_max_unavailable(after)) > _get_max_unavailable(before):
        is_full = isinstance(after, Deployment) and limit >= new.replicas
        yield harms.FULL_DOWNTIME if is_full else harms.PARTIAL_DOWNTIME


def _get_max_unavailable(workload: Workload) -> int:
    if isinstance(workload, DaemonSet):
        surge, unavailable = daemon_set.compute_rolling_limits(workload, _REFERENCE_POD_COUNT)
        return 0 if surge else unavailable
    if not isinstance(workload, Deployment):
        return 0
    is_recreate = workload.spec.strategy.type == "Recreate"
    return (
        workload.workload_spec.replicas
        if is_recreate
        else deployment.compute_rolling_limits(workload)[1]
    )


def _compare_pod_specs(
    before: PodSpec, after: PodSpec, namespace: str, store: ObjectStore
) -> Iterator[Harm]:
    old_claims, new_claims = before.claim_names, after.claim_names
    unmounted = (
        store.get(PersistentVolumeClaim, name, namespace) for name in old_claims - new_claims
    )
    # Exchanging a missing or unbound claim for another one leaves no data behind.
    if len(new_claims) < len(old_claims) or any(c and c.spec.volume_name for c in unmounted):
        yield harms.DATA_LOSS
    added = (toleration for toleration in after.tolerations if toleration not in before.tolerations)
    if any(not toleration.key and toleration.effect != "PreferNoSchedule" for toleration in added):
        yield harms.BLANKET_TOLERATION


def _is_budget_weaker(before: PodDisruptionBudget, after: PodDisruptionBudget) -> bool:
    """A change of selector, or of the kind of limit, cannot be shown to be as strict."""
    old, new = before.spec, after.spec
    if old.selector != new.selector:
        return True
    return not (
        _is_at_most(old.min_available, new.min_available)
        and _is_at_most(new.max_unavailable, old.max_unavailable)
    )


def _is_at_most(amount: int | str | None, limit: int | str | None) -> bool:
    if type(amount) is not type(limit):
        return False
    left, right = (
        resolve_int_or_percent(value, 0, _REFERENCE_POD_COUNT, round_up=True)
        for value in (amount, limit)
    )
    return left <= right
