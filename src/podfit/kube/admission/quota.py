"""The ResourceQuota admission plugin, for pods, claims and workload counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import attrgetter

from msgspec import Struct

from podfit.kube import requests
from podfit.kube.model.meta import Ref, Requirement
from podfit.kube.model.pod import Pod, Resources
from podfit.kube.model.policy import ResourceQuota
from podfit.kube.model.storage import PersistentVolumeClaim
from podfit.kube.model.workload import (
    CronJob,
    DaemonSet,
    Deployment,
    Job,
    ReplicaSet,
    StatefulSet,
    Workload,
)
from podfit.kube.quantity import format_quantity, to_scheduler_units
from podfit.kube.selectors import matches_requirement
from podfit.kube.store.object_store import ObjectStore
from podfit.kube.timestamps import parse_timestamp

QuotaObject = Pod | PersistentVolumeClaim | Workload
_COUNT_ITEM_BY_KIND: dict[type[Workload], str] = {
    Deployment: "count/deployments.apps",
    ReplicaSet: "count/replicasets.apps",
    StatefulSet: "count/statefulsets.apps",
    DaemonSet: "count/daemonsets.apps",
    Job: "count/jobs.batch",
    CronJob: "count/cronjobs.batch",
}
_MILLI_PER_UNIT = 1000


class QuotaViolation(Struct, frozen=True):
    quota: Ref
    item: str
    """The key in the quota's `hard`, such as requests.cpu."""
    cause: str
    used: int = 0
    needed: int = 0
    """In milli-units. Zero if the violation is a missing request or limit."""

    def __str__(self) -> str:
        return f'ResourceQuota "{self.quota.name}" {self.cause}'


def format_item_amount(item: str, milli_units: int) -> str:
    resource = item.removeprefix("requests.").removeprefix("limits.")
    return format_quantity(resource, to_scheduler_units(resource, milli_units))


def _compute_pod_amounts(pod: Pod) -> dict[str, requests.Amounts]:
    pod_resources, overhead = (
        pod.spec.resources or Resources(),
        requests.to_milli_units(pod.spec.overhead),
    )
    requested = requests.aggregate_containers(pod.spec, "requests") | requests.to_milli_units(
        pod_resources.requests
    )
    limits = requests.aggregate_containers(pod.spec, "limits") | requests.to_milli_units(
        pod_resources.limits
    )
    return {
        "requests": dict(Counter(requested) + Counter(overhead)),
        "limits": {name: amount + overhead.get(name, 0) for name, amount in limits.items()},
    }


def _is_grace_period_over(obj: QuotaObject, now: float | None) -> bool:
    deadline = obj.metadata.deletion_timestamp
    return deadline is not None and now is not None and parse_timestamp(deadline) <= now


def _compute_cost(obj: QuotaObject, *, grace_period_over: bool = False) -> requests.Amounts:
    """Return the usage of `obj` in milli-units, under every key that a quota may use."""
    if isinstance(obj, Workload):
        item = _COUNT_ITEM_BY_KIND.get(type(obj))
        return {item: _MILLI_PER_UNIT} if item and not obj.provenance.stands_for else {}
    if isinstance(obj, PersistentVolumeClaim):
        cost = {"persistentvolumeclaims": _MILLI_PER_UNIT, "requests.storage": obj.size_millibytes}
        by_class = {f"{obj.class_name}.storageclass.storage.k8s.io/{k}": n for k, n in cost.items()}
        return {**cost, **by_class, "count/persistentvolumeclaims": _MILLI_PER_UNIT}
    if obj.is_finished or grace_period_over:
        return {"count/pods": _MILLI_PER_UNIT}
    amounts = _compute_pod_amounts(obj)
    requested, limits = amounts["requests"], amounts["limits"]
    return {
        **{f"requests.{name}": n for name, n in requested.items()},
        # A quota may name limits.nvidia.com/gpu or nvidia.com/gpu, but neither is charged.
        **{f"limits.{name}": n for name, n in limits.items() if requests.can_overcommit(name)},
        **{name: n for name, n in requested.items() if not requests.is_extended_resource(name)},
        "pods": _MILLI_PER_UNIT,
        "count/pods": _MILLI_PER_UNIT,
    }


def _matches_scope(scope: Requirement, pod: Pod) -> bool:
    spec = pod.spec
    if scope.key == "PriorityClass":
        return matches_requirement(scope, spec.priority_class_name or None)
    if scope.key.endswith("Terminating"):
        return (spec.active_deadline_seconds is not None) == (scope.key == "Terminating")
    if scope.key.endswith("BestEffort"):
        has_resources = any(
            amounts.get(name)
            for amounts in _compute_pod_amounts(pod).values()
            for name in ("cpu", "memory")
        )
        return has_resources != (scope.key == "BestEffort")
    rules = spec.affinity.pod_affinity, spec.affinity.pod_anti_affinity
    terms = [t for r in rules for t in (*r.required, *(p.pod_affinity_term for p in r.preferred))]
    return scope.key == "CrossNamespacePodAffinity" and any(
        t.namespaces or t.namespace_selector for t in terms
    )


def _matches_all_scopes(quota: ResourceQuota, obj: QuotaObject) -> bool:
    scopes = [Requirement(name, "Exists") for name in quota.spec.scopes]
    scopes += (
        Requirement(s.scope_name, s.operator, s.values)
        for s in quota.spec.scope_selector.match_expressions
    )
    return all(isinstance(obj, Pod) and _matches_scope(scope, obj) for scope in scopes)


class QuotaUsage:
    """The usage of each quota, as pods are added and removed in forks of one cluster.

    A quota's status can count objects that are missing from the input. That usage stays constant,
    and the rest is computed from the objects.
    """

    def __init__(self, store: ObjectStore) -> None:
        self._initial_store = store
        self._costs: dict[tuple[Ref, int, bool], tuple[QuotaObject, requests.Amounts]] = {}
        self._unaccounted_usage: dict[Ref, Counter[str]] = {}

    @staticmethod
    def from_store(store: ObjectStore) -> "QuotaUsage":
        return (store.quota_baseline or store).get_index(QuotaUsage)

    def _sum_object_costs(self, quota: ResourceQuota, store: ObjectStore) -> Counter[str]:
        ref, used = quota.ref, Counter[str]()
        objects_by_kind: tuple[Iterator[QuotaObject], ...] = (
            store.iter_objects(Pod, quota.namespace),
            store.iter_objects(PersistentVolumeClaim, quota.namespace),
            *(
                store.iter_objects(k, quota.namespace)
                for k in _COUNT_ITEM_BY_KIND
                if _COUNT_ITEM_BY_KIND[k] in quota.spec.hard
            ),
        )
        for objects in objects_by_kind:
            for obj in objects:
                is_expired = _is_grace_period_over(obj, store.simulated_time)
                if (key := (ref, id(obj), is_expired)) not in self._costs:
                    cost = (
                        _compute_cost(obj, grace_period_over=is_expired)
                        if _matches_all_scopes(quota, obj)
                        else {}
                    )
                    self._costs[key] = (
                        obj,
                        {k: cost[k] for k in quota.spec.hard if k in cost},
                    )
                for item, amount in self._costs[key][1].items():
                    used[item] += amount
        return used

    def compute_used(self, quota: ResourceQuota, store: ObjectStore) -> Counter[str]:
        if quota.ref not in self._unaccounted_usage:
            reported_usage = Counter(requests.to_milli_units(quota.status.used))
            self._unaccounted_usage[quota.ref] = reported_usage - self._sum_object_costs(
                quota, self._initial_store
            )
        return self._unaccounted_usage[quota.ref] + self._sum_object_costs(quota, store)


def _list_containers_without_item(item: str, pod: Pod) -> list[str]:
    section, _, resource = item.rpartition(".")
    pod_resources = pod.spec.resources
    if resource not in ("cpu", "memory") or (
        pod_resources and (pod_resources.requests or pod_resources.limits)
    ):
        return []
    containers = (container for _, container in pod.spec.iter_containers())
    return [
        c.name
        for c in containers
        if resource not in getattr(c.resources, section or "requests", [resource])
    ]


def iter_pod_violations(
    pod: Pod, claims: Sequence[PersistentVolumeClaim], store: ObjectStore
) -> Iterator[QuotaViolation]:
    """Yield the violations that reject `pod` and its `claims`, which are already in `store`."""
    for quota in sorted(store.iter_objects(ResourceQuota, pod.namespace), key=attrgetter("name")):
        used = QuotaUsage.from_store(store).compute_used(quota, store)
        pod_cost = Counter(_compute_cost(pod) if _matches_all_scopes(quota, pod) else {})
        claim_cost = sum(
            (Counter(_compute_cost(c)) for c in claims if _matches_all_scopes(quota, c)),
            Counter[str](),
        )
        for item, hard in requests.to_milli_units(quota.spec.hard).items():
            needed, used_before = pod_cost[item] + claim_cost[item], used[item] - claim_cost[item]
            if pod_cost and (container_names := _list_containers_without_item(item, pod)):
                yield QuotaViolation(
                    quota.ref, item, f'wants {item} to be set on container "{container_names[0]}"'
                )
            elif needed and used_before + needed > hard:
                amounts = (
                    format_item_amount(item, amount) for amount in (hard, used_before, needed)
                )
                cause = "allows {} of {item}: {} is in use, and the pod needs {} more".format(
                    *amounts, item=item
                )
                yield QuotaViolation(quota.ref, item, cause, used_before, needed)


def iter_workload_count_violations(
    workload: Workload, store: ObjectStore
) -> Iterator[QuotaViolation]:
    """Yield the violations that reject one more object of `workload`'s kind."""
    for quota in sorted(
        store.iter_objects(ResourceQuota, workload.namespace), key=attrgetter("name")
    ):
        hard = requests.to_milli_units(quota.spec.hard)
        for item in (
            hard.keys() & _compute_cost(workload) if _matches_all_scopes(quota, workload) else ()
        ):
            used = QuotaUsage.from_store(store).compute_used(quota, store)[item]
            if used + _MILLI_PER_UNIT > hard[item]:
                cause = (
                    f"allows {hard[item] // _MILLI_PER_UNIT} of {item}, "
                    f"and has {used // _MILLI_PER_UNIT} in use"
                )
                yield QuotaViolation(quota.ref, item, cause, used, _MILLI_PER_UNIT)
