"""A point-in-time snapshot of a cluster's pods, workloads and disruption budgets."""

from collections import defaultdict
from collections.abc import Iterator

from conformance.objects import Object, get_full_name, get_namespace
from conformance.oracle.client import Client

WORKLOAD_KINDS = ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job")


class PodSnapshot:
    def __init__(self, api: Client) -> None:
        self.pods = api.list_all("Pod")
        self.budgets = api.list_all("PodDisruptionBudget")
        self.workloads = [workload for kind in WORKLOAD_KINDS for workload in api.list_all(kind)]
        self._by_uid = {workload["metadata"]["uid"]: workload for workload in self.workloads}
        self._pods_by_owner: defaultdict[str, list[Object]] = defaultdict(list)
        for pod in self.pods:
            for owner in self._iter_owners(pod):
                self._pods_by_owner[owner].append(pod)

    def list_owned_pods(self, workload: Object) -> list[Object]:
        return list(self._pods_by_owner[get_full_name(workload)])

    def get_root_owner(self, pod: Object) -> str | None:
        owners = list(self._iter_owners(pod))
        return owners[-1] if owners else None

    def _iter_owners(self, obj: Object) -> Iterator[str]:
        for reference in obj["metadata"].get("ownerReferences", []):
            if owner := self._by_uid.get(reference["uid"]):
                yield get_full_name(owner)
                yield from self._iter_owners(owner)


def matches_pod(budget: Object, pod: Object) -> bool:
    """Return True if `budget` selects `pod`. Recorded budgets use only `matchLabels`."""
    selected = budget["spec"]["selector"]["matchLabels"].items()
    labels = pod["metadata"].get("labels", {}).items()
    return get_namespace(budget) == get_namespace(pod) and bool(selected <= labels)
