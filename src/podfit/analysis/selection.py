"""Selects the pods and workloads that a command operates on."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from operator import attrgetter

from podfit.autoscalers import node_sources
from podfit.diagnosis import typos
from podfit.diagnosis.skipped_resources import get_unsupported_reason
from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.kube.ecosystem.queues import KUEUE
from podfit.kube.model.meta import KubeObject, Requirement, UnmodelledObject
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import WORKLOAD_KINDS, CustomResource, Job
from podfit.kube.selectors import Selector
from podfit.kube.store import missing_inputs
from podfit.kube.store.coverage import Coverage
from podfit.manifest.document import Manifest, has_pods
from podfit.scheduler.cluster import Cluster
from podfit.simulation.simulation import Simulation

_SHORT_NAMES = {
    "Pod": "po",
    "Deployment": "deploy",
    "ReplicaSet": "rs",
    "StatefulSet": "sts",
    "DaemonSet": "ds",
    "Job": "job",
    "CronJob": "cj",
    "ReplicationController": "rc",
}
_KIND_BY_ALIAS: dict[str, type[KubeObject]] = {
    alias: kind
    for kind in (Pod, *WORKLOAD_KINDS)
    for alias in (kind.__name__.lower(), f"{kind.__name__.lower()}s", _SHORT_NAMES[kind.__name__])
}
_REQUIREMENT = re.compile(
    r"\s*(?P<absent>!)?\s*(?P<key>[\w./-]+)"
    r"(?:\s*(?P<sign>==?|!=|<|>)\s*(?P<value>[\w.-]*)|\s+(?P<word>in|notin)\s*\((?P<values>[\w\s.,-]*)\))?"
    r"\s*(?:,(?!\s*$)|$)"
)
_OPERATORS = {
    "=": "In",
    "==": "In",
    "in": "In",
    "!=": "NotIn",
    "notin": "NotIn",
    "<": "Lt",
    ">": "Gt",
}


def parse_selector(text: str) -> Selector:
    """Parse `text` in kubectl's `-l` syntax."""
    requirements, offset = [], 0
    while text[offset:].strip():
        match = _REQUIREMENT.match(text, offset)
        operator = match and (match["sign"] or match["word"])
        if not match or (match["absent"] and operator):
            raise InputError(f'"{text}" is not a label selector, such as app=web,tier!=db')
        if operator:
            values = (match["value"] or match["values"] or "").split(",")
            requirements.append(
                Requirement(match["key"], _OPERATORS[operator], tuple(map(str.strip, values)))
            )
        else:
            requirements.append(
                Requirement(match["key"], "DoesNotExist" if match["absent"] else "Exists")
            )
        offset = match.end()
    return Selector(tuple(requirements))


def parse_name(text: str) -> tuple[type[KubeObject], str]:
    """Parse `web`, `deploy/web` or `deployment.apps/web` into a kind and a name."""
    alias, _, name = text.rpartition("/")
    if not (kind := _KIND_BY_ALIAS.get(alias.lower().partition(".")[0] or "pod")):
        hint = f"for a pod in namespace {alias}, write: {name} -n {alias}"
        raise InputError(f'"{alias}" is not a pod or a kind of workload ({hint})')
    return kind, name


@dataclass(frozen=True)
class Scope:
    """The values of kubectl's -n, -A and -l flags."""

    namespace: str | None = None
    all_namespaces: bool = False
    selector: Selector = Selector()  # noqa: RUF009 (it is immutable)

    def __post_init__(self) -> None:
        if self.namespace and not self.namespace.isprintable():
            raise InputError(f'"{self.namespace}" is not a namespace')

    def select_from_cluster(self, names: Sequence[str], cluster: Cluster) -> list[Manifest]:
        """Return the objects in `names`, or by default all unscheduled pods and queued Jobs."""
        objects: Iterable[KubeObject]
        if names:
            objects = [
                obj for name in names for obj in self._find_by_name(*parse_name(name), cluster)
            ]
        elif not (cluster.store.is_kind_complete(Node) or any(cluster.store.iter_objects(Pod))):
            command = missing_inputs.GET_CLUSTER.render(cluster.coverage.connection)
            raise InputError(f"the input has no nodes and no pods: {command}")
        else:
            pods = cluster.store.iter_objects(Pod, None if self.all_namespaces else self.namespace)
            queued = (
                job
                for job in self._list_suspended_jobs(cluster)
                if KUEUE.find_queue_name(job.labels)
            )
            waiting: list[KubeObject] = [*(pod for pod in pods if pod.needs_node), *queued]
            objects = sorted(waiting, key=attrgetter("ref"))
        return [Manifest.from_object(obj) for obj in objects if self.selector.matches(obj.labels)]

    def list_pods(self, cluster: Cluster) -> list[Pod]:
        pods = cluster.store.iter_objects(Pod, None if self.all_namespaces else self.namespace)
        return (
            [pod for pod in pods if self.selector.matches(pod.labels)]
            if self.selector.requirements
            else list(pods)
        )

    def list_unchecked(self, cluster: Cluster) -> list[missing_inputs.Unchecked]:
        """Return an entry if the input may lack pods in this scope."""
        if cluster.coverage.has_all(Pod, None if self.all_namespaces else self.namespace):
            return []
        pods = missing_inputs.build_missing_pods(
            cluster.coverage, "so a pod could be waiting unseen"
        )
        return missing_inputs.list_unchecked([pods], cluster.coverage)

    def describe_empty_selection(self, cluster: Cluster) -> str:
        """Return the message for a scope that has no unscheduled pod."""
        in_namespace = (
            f" in namespace {self.namespace}" if self.namespace and not self.all_namespaces else ""
        )
        with_selector = f" with {self.selector}" if self.selector.requirements else ""
        text = f"No pod{with_selector}{in_namespace} is waiting for a node."
        if self.list_unchecked(cluster):
            subject = f"a pod{with_selector}{in_namespace}"
            text = f"The input does not tell whether {subject} is waiting for a node."
        if jobs := sorted(job.full_name for job in self._list_suspended_jobs(cluster)):
            text += f" A suspended Job makes no pods: {format_list(jobs)}."
        return text

    def count_pending_in_other_namespaces(self, cluster: Cluster) -> dict[str, int]:
        """Return the number of unscheduled pods in each namespace outside this scope."""
        if self.all_namespaces or not self.namespace:
            return {}
        waiting = Counter(
            pod.namespace
            for pod in cluster.store.iter_objects(Pod)
            if pod.needs_node and pod.namespace != self.namespace
        )
        return dict(sorted(waiting.items(), key=lambda entry: (-entry[1], entry[0])))

    def apply_namespace(self, manifests: Iterable[Manifest]) -> list[Manifest]:
        """Return `manifests`, with this scope's namespace set on those that have none."""
        return [self._set_namespace(manifest) for manifest in manifests]

    def select_for_explain(self, manifests: Iterable[Manifest]) -> list[Manifest]:
        return [m for m in manifests if has_pods(m) and self.selector.matches(m.obj.labels)]

    def select_for_plan(self, manifests: Sequence[Manifest]) -> list[Manifest]:
        """Return the manifests of `select_for_explain`, plus custom resources.

        A custom resource that cannot be fully evaluated is included regardless of the selector.
        """
        selected = self.select_for_explain(manifests)
        selected_ids = {*map(id, selected), *(id(m.location.resource) for m in selected)}

        def is_planned(resource: Manifest) -> bool:
            matches = self.selector.matches(resource.obj.labels)
            return (
                matches
                or id(resource.location.resource) in selected_ids
                or bool(get_unsupported_reason(resource))
            )

        return [
            m
            for m in manifests
            if (is_planned(m) if isinstance(m.obj, CustomResource) else id(m) in selected_ids)
        ]

    def filter_by_names(self, names: Sequence[str], manifests: list[Manifest]) -> list[Manifest]:
        """Return the manifests that match `names`, or all of them if `names` is empty.

        A name without a kind matches a pod or a workload.
        """
        selected = []
        for text in names:
            kind, name = parse_name(text)
            matches = [
                m
                for m in manifests
                if name in (m.obj.name, not m.obj.is_stored and m.obj.metadata.generate_name)
                and ("/" not in text or type(m.obj) is kind)
            ]
            if not matches:
                raise InputError(f'the files of -f have no "{text}"')
            selected += matches
        return selected or manifests

    def _list_suspended_jobs(self, cluster: Cluster) -> list[Job]:
        jobs = cluster.store.iter_objects(Job, None if self.all_namespaces else self.namespace)
        return [
            job for job in jobs if job.workload_spec.suspend and self.selector.matches(job.labels)
        ]

    def _set_namespace(self, manifest: Manifest) -> Manifest:
        obj = manifest.obj
        if not self.namespace or not obj.namespaced or obj.metadata.namespace == self.namespace:
            return manifest
        if obj.metadata.namespace and has_pods(manifest):
            cause = f"{obj.ref} is not in the namespace that -n gives, {self.namespace}"
            raise InputError(cause, file=manifest.location.file)
        return replace(
            manifest, obj=obj.with_metadata(namespace=obj.metadata.namespace or self.namespace)
        )

    def _find_by_name(
        self, kind: type[KubeObject], name: str, cluster: Cluster
    ) -> list[KubeObject]:
        if not self.all_namespaces and (
            obj := cluster.store.get(kind, name, self.namespace or "default")
        ):
            return [obj]
        objects = sorted(cluster.store.iter_objects(kind), key=attrgetter("ref"))
        same_name = [other for other in objects if other.name == name]
        if same_name and (self.all_namespaces or (not self.namespace and len(same_name) == 1)):
            return same_name
        hint = ""
        if same_name:
            hint = (
                f"; there is one in {format_list(other.namespace for other in same_name)}: add -n"
            )
        elif kind is Pod and name in _KIND_BY_ALIAS:
            hint = f"; to give a kind, write {name}/NAME"
        elif close_matches := get_close_matches(
            name, [o.name for o in objects if o.name[:2] == name[:2]], 1
        ):
            hint = f'; did you mean "{close_matches[0]}"?'
        elif not objects:
            command = missing_inputs.build_cluster_dump_command(kind).render(
                cluster.coverage.connection
            )
            hint = f"; it has none at all: {command}"
        in_namespace = (
            f" in namespace {self.namespace}" if self.namespace and not self.all_namespaces else ""
        )
        raise InputError(f'the input has no {kind.__name__} "{name}"{in_namespace}{hint}')


def find_manifest(text: str, cluster: Cluster, namespace: str | None) -> Manifest:
    """Return the object for a command-line name, `shop/web` or `shop/deploy/web`."""
    first, _, rest = text.partition("/")
    if "/" in rest or (rest and first.lower().partition(".")[0] not in _KIND_BY_ALIAS):
        namespace, text = first, rest
    return Scope(namespace).select_from_cluster([text], cluster)[0]


def build_cluster(objects: Iterable[KubeObject], coverage: Coverage) -> Cluster:
    return node_sources.add_missing_daemon_pods(Cluster(coverage).fork(objects))


def apply_supporting_objects(cluster: Cluster, manifests: Iterable[Manifest]) -> Cluster:
    """Return `cluster` with the non-workload `manifests`, such as classes and claims, applied."""
    simulation = Simulation(cluster)
    supporting = (
        m
        for m in manifests
        if not (has_pods(m) or isinstance(m.obj, CustomResource | UnmodelledObject))
    )
    simulation.apply(manifest.get_valid_object() for manifest in supporting)
    return simulation.cluster


def find_node_name(name: str, cluster: Cluster) -> str | None:
    """Return the full name of the node `name`. Reports omit the DNS domain, so `name` may too."""
    names = cluster.nodes.position
    if name in names:
        return name
    matches = [full_name for full_name in names if full_name.startswith(f"{name}.")]
    return matches[0] if len(matches) == 1 else None


def resolve_node_name(name: str, cluster: Cluster) -> str:
    """Return the full name of the node `name`. Raise InputError unless exactly one matches."""
    if (full_name := find_node_name(name, cluster)) is None:
        suggestion = typos.format_suggestions(
            typos.find_close_matches(name, cluster.nodes.position)
        )
        raise InputError(f'the input has no node "{name}"{suggestion}')
    return full_name
