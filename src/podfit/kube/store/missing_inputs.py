"""Inputs that a result depends on but that are missing, with the commands that fetch them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, Generic, Literal, TypeVar

from podfit.formatting import format_list
from podfit.kube.commands import (
    Command,
    parse_command,
)
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.policy import PodDisruptionBudget
from podfit.kube.model.workload import ReplicationController
from podfit.kube.store.coverage import Coverage

_MAX_ENTRIES_PER_COMMAND = 10
_STORAGE_RESOURCES = "pvc,pv,sc,csinodes,csidrivers,csistoragecapacities,volumeattachments"
_POLICY_RESOURCES = "ns,pdb,quota,limits,priorityclasses,runtimeclasses"
_CLUSTER_RESOURCES = (
    f"nodes,pods,{_POLICY_RESOURCES},deploy,rs,sts,ds,jobs,cronjobs,hpa,svc,{_STORAGE_RESOURCES}"
)
# Each command also fetches the referenced kinds, so that one run is enough. Pods are included to
# show that the list covers all namespaces.
GET_CLUSTER = parse_command(f"kubectl get {_CLUSTER_RESOURCES} -A -o json")
_DEVICE_RESOURCES = "deviceclasses,resourceslices,resourceclaims,resourceclaimtemplates"
GET_DEVICES = parse_command(f"kubectl get {_DEVICE_RESOURCES},pods -A -o json")
GET_STORAGE = parse_command(f"kubectl get {_STORAGE_RESOURCES},pods -A -o json")


MissingInputCode = Literal["cluster-objects", "manifest", "unknown-rules", "other-scheduler"]


@dataclass(frozen=True)
class Unchecked:
    """A `MissingInput` as it appears in results, with its command rendered."""

    what: str
    how: str
    decisive: bool
    code: MissingInputCode


@dataclass(frozen=True)
class MissingInput:
    """Something that could not be checked, and the command that supplies it."""

    what: str
    how: Command
    decisive: bool = True
    """False for a hypothetical object, which is reported but does not affect the verdict."""
    code: ClassVar[MissingInputCode] = "cluster-objects"


class MissingManifest(MissingInput):
    """A missing manifest. Its command's output is a target to analyze, not cluster input."""

    code = "manifest"


class UnknownRules(MissingInput):
    """Behavior that podfit does not model. Its command shows the scheduler's own message."""

    code = "unknown-rules"


class OtherScheduler(MissingInput):
    """The pod is for a scheduler whose rules are unknown."""

    code = "other-scheduler"


EntryT = TypeVar("EntryT", MissingInput, Unchecked)


class _Collector(Generic[EntryT]):
    """An ordered set of entries, with at most `_MAX_ENTRIES_PER_COMMAND` for each command."""

    def __init__(self, entries: Iterable[EntryT] = ()) -> None:
        self._entries: dict[EntryT, None] = {}
        self._counts_by_command = Counter[tuple[object, bool]]()
        self.update(entries)

    def __iter__(self) -> Iterator[EntryT]:
        return iter(self._entries)

    def add(self, entry: EntryT) -> None:
        command = entry.how, entry.decisive
        count = self._counts_by_command[command]
        # The first decisive entry is always kept, so the limit cannot change a verdict.
        if entry not in self._entries and (not count or count < _MAX_ENTRIES_PER_COMMAND):
            self._entries[entry] = None
            self._counts_by_command[command] += 1

    def update(self, entries: Iterable[EntryT]) -> None:
        for entry in entries:
            self.add(entry)


class MissingInputs(_Collector[MissingInput]):
    """The missing inputs of one result."""


def merge_unchecked(*lists: Iterable[Unchecked]) -> list[Unchecked]:
    return list(_Collector(chain.from_iterable(lists)))


def list_unchecked(missing: Iterable[MissingInput], coverage: Coverage) -> list[Unchecked]:
    return [
        Unchecked(entry.what, entry.how.render(coverage.connection), entry.decisive, entry.code)
        for entry in missing
    ]


def is_certain(missing: Iterable[MissingInput | Unchecked]) -> bool:
    """Return True if no entry of `missing` could change the verdict."""
    return not any(entry.decisive for entry in missing)


def build_get_command(kinds: str, namespace: str = "", *, all_namespaces: bool = False) -> Command:
    scope = ["-A"] if all_namespaces else ["-n", namespace] if namespace else []
    return Command("kubectl", ("get", kinds, *scope, "-o", "json"))


def build_cluster_dump_command(kind: type[KubeObject]) -> Command:
    """Return the command that dumps the cluster, including the objects of `kind`."""
    extra_resources: dict[type[KubeObject], str] = {ReplicationController: ",rc"}
    return build_get_command(
        _CLUSTER_RESOURCES + extra_resources.get(kind, ""), all_namespaces=True
    )


def build_missing_object(
    description: str, kind: type[KubeObject], coverage: Coverage, command: Command
) -> MissingInput:
    """Return the entry for an object that a pod references, and that may or may not exist."""
    hint = "if it does not exist, say so with --complete"
    if kind in coverage.forbidden_kinds:
        hint = "RBAC forbids listing it"
    return MissingInput(f"{description} is not in the input ({hint})", command)


def build_partial_pods_entry(consequence: str) -> MissingInput:
    """Return the entry for pods for which `Coverage.is_partial_pod` is true."""
    description = "the input does not give the controllers and the rules of running pods"
    return MissingInput(f"{description}, so {consequence}", GET_CLUSTER)


def build_hypothetical_entry(
    description: str,
    coverage: Coverage,
    kinds: Iterable[type[KubeObject]],
    namespaces: Collection[str | None] = (None,),
) -> MissingInput:
    """Return the entry for an object of `kinds` that could exist in one of `namespaces`.

    A dump's silence suggests that there is none. If the kind was withheld, the entry is decisive.
    """
    withheld = [k for k in kinds if any(coverage.is_withheld(k, name) for name in namespaces)]
    if not withheld:
        return build_non_decisive_entry(description)
    is_forbidden = coverage.forbidden_kinds.issuperset(withheld)
    cause = "RBAC forbids listing" if is_forbidden else "a skipped input may contain"
    names = format_list(kind.__name__ for kind in withheld)
    return MissingInput(f"{description} ({cause} {names} objects)", GET_CLUSTER)


def build_non_decisive_entry(description: str) -> MissingInput:
    """Return an entry that does not affect the verdict. All such entries share one command."""
    return MissingInput(description, GET_CLUSTER, decisive=False)


def build_missing_pods(coverage: Coverage, consequence: str) -> MissingInput:
    """Return the entry for an input that lacks some or all running pods."""
    namespaces = format_list(sorted(coverage.complete_namespaces.get(Pod, ())))
    description = "the running pods are not in the input"
    if Pod in coverage.forbidden_kinds:
        description = f"RBAC forbids listing pods{f' outside {namespaces}' if namespaces else ''}"
    elif Pod in coverage.skipped_kinds:
        description = "a part of the input that was passed over may hide running pods"
    elif namespaces:
        description = f"the input has the pods of {namespaces} only (was -A left out?)"
    elif Pod in coverage.complete_namespaces:
        description = "not all of the running pods are in the input"
    return MissingInput(f"{description}, {consequence}", GET_CLUSTER)


def build_missing_budgets(
    coverage: Coverage, namespaces: Collection[str], effect: str = "block the drain"
) -> MissingInput:
    """Return the entry for the unknown disruption budgets of `namespaces`."""
    subject = f"the disruption budgets of {format_list(sorted(namespaces))}"
    if PodDisruptionBudget in coverage.forbidden_kinds:
        description = f"RBAC forbids listing {subject}, and one could {effect}"
    else:
        description = (
            f"{subject} are not in the input, and one could {effect} (a dump cannot show "
            "that a cluster has none: use podfit snapshot, or say so with --complete)"
        )
    return MissingInput(description, GET_CLUSTER)


def build_missing_nodes(coverage: Coverage) -> MissingInput:
    description = (
        "RBAC forbids listing nodes"
        if Node in coverage.forbidden_kinds
        else "the input has no nodes"
    )
    if Node in coverage.skipped_kinds:
        description = "a part of the input that was passed over may hide nodes"
    return MissingInput(description, GET_CLUSTER)
