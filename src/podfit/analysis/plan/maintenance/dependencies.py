"""The objects that are destroyed or become unschedulable when a set of nodes is deleted."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain

from msgspec import Struct

from podfit.analysis.plan.maintenance.idle_workloads import list_idle_workloads
from podfit.kube.ecosystem import local_storage, platforms
from podfit.kube.model.meta import KubeObject, Ref
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.storage import PersistentVolume, PersistentVolumeClaim
from podfit.kube.model.workload import CronJob
from podfit.kube.node_health import is_control_plane
from podfit.kube.store.missing_inputs import (
    GET_CLUSTER,
    GET_STORAGE,
    MissingInput,
    MissingInputs,
    build_missing_object,
    build_non_decisive_entry,
)
from podfit.kube.workloads.controllers import is_daemon_pod, is_static_pod
from podfit.kube.workloads.pod_names import describe_pod
from podfit.messages import maintenance as messages
from podfit.results.plan import Loss, LossCause
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins import claims, node_affinity, volume_matching


class _Dependent(Struct, frozen=True):
    """A `Loss`, before it is known which node of its set is deleted last."""

    ref: Ref
    cause: LossCause
    used_by: str | None = None
    path: str | None = None
    node: str | None = None
    """The node of a static pod, each of whose peers is a separate object."""


class NodeDependencies:
    """An index of the objects that need at least one node of some set to remain."""

    def __init__(
        self,
        candidates: Sequence[str],
        original: Cluster,
        cluster: Cluster,
        estimated_nodes: Collection[str] = (),
    ) -> None:
        """`candidates` are the nodes that may be deleted, and `original` is the input's cluster.

        `cluster` also has what the plan adds. Its `estimated_nodes` satisfy no dependency.
        """
        self.missing = MissingInputs()
        self._cluster, self._original = cluster, original
        self._candidates = self._select_nodes(candidates)
        self._existing = self._select_nodes(original.nodes.position)
        self._estimated = self._select_nodes(estimated_nodes)
        self._dependents: dict[NodeSet, dict[_Dependent, None]] = defaultdict(dict)
        self._claim_users: dict[tuple[str, str], NodeSet] = defaultdict(int)
        self._index_pods()
        self._index_volumes()
        self._index_idle_workloads()
        self._check_coverage()
        self._sets_by_node: dict[int, list[NodeSet]] = defaultdict(list)
        for nodes in self._dependents:
            for position in nodeset.list_positions(nodes):
                self._sets_by_node[position].append(nodes)

    def find_losses(self, node: str, deleted: NodeSet = 0) -> list[Loss]:
        """Return what is lost by deleting `node` after the nodes in `deleted`."""
        position = self._cluster.nodes.position[node]
        remaining = ~(deleted | nodeset.from_position(position))
        return [
            Loss(
                dependent.node or node,
                dependent.ref,
                dependent.cause,
                dependent.used_by,
                dependent.path,
            )
            for nodes in self._sets_by_node.get(position, ())
            if not nodes & remaining
            for dependent in self._dependents[nodes]
        ]

    def list_losses(self, nodes: Sequence[str]) -> list[Loss]:
        """Return what is lost by deleting all `nodes` in order."""
        losses, deleted = [], 0
        for node in nodes:
            losses += self.find_losses(node, deleted)
            deleted |= self._cluster.nodes.select_by_name(node)
        return losses

    def _select_nodes(self, names: Collection[str]) -> NodeSet:
        positions = self._cluster.nodes.position
        return nodeset.from_positions([positions[name] for name in names if name in positions])

    def _add(self, dependent: _Dependent, nodes: NodeSet) -> None:
        nodes &= ~self._estimated
        if nodes and not nodes & ~self._candidates:
            self._dependents[nodes][dependent] = None

    def _index_pods(self) -> None:
        node_agents, index = self._index_static_pods(), self._cluster.nodes
        # A pod that the plan has replaced, or that has finished, leaves its data on its node.
        pods = chain(self._original.store.iter_objects(Pod), self._cluster.store.iter_objects(Pod))
        for pod in {id(pod): pod for pod in pods if pod.spec.volumes}.values():
            node = index.select_by_name(pod.spec.node_name)
            for use in claims.iter_claim_volumes(pod, self._cluster):
                self._claim_users[pod.namespace, use.name] |= node
            if not node & self._candidates or is_daemon_pod(pod) or pod.ref in node_agents:
                continue
            for source in local_storage.iter_writable_host_paths(pod.spec):
                if source.path:
                    dependent = _Dependent(pod.ref, "host-path", path=source.path)
                    self._add(dependent, node)
                else:
                    what = messages.HOST_PATH_UNKNOWN.format(pod=describe_pod(pod))
                    self.missing.add(MissingInput(what, GET_CLUSTER))

    def _index_static_pods(self) -> set[Ref]:
        """Return the refs of the static pods that every worker node has, which are not indexed."""
        peers = defaultdict(list)
        for pod in filter(is_static_pod, self._original.store.iter_objects(Pod)):
            if not pod.is_finished and pod.spec.node_name in self._cluster.nodes.position:
                peers[pod.namespace, pod.name.removesuffix(f"-{pod.spec.node_name}")].append(pod)
        workers = self._existing & self._cluster.nodes.filter_nodes(_is_worker)
        node_agents = set[Ref]()
        for (_, name), pods in peers.items():
            hosts = self._cluster.get_host_nodes(pods)
            if name == "kube-proxy" or (nodeset.count_nodes(workers) > 1 and not workers & ~hosts):
                node_agents.update(pod.ref for pod in pods)
                continue
            for pod in pods:
                node = pod.spec.node_name
                self._add(_Dependent(pod.ref, "static-pod", node=node), hosts)
        return node_agents

    def _index_volumes(self) -> None:
        inventory = self._cluster.store
        claim_by_volume = {
            c.spec.volume_name: c for c in inventory.iter_objects(PersistentVolumeClaim)
        }
        for volume in inventory.iter_objects(PersistentVolume):
            claim, ref = claim_by_volume.get(volume.name), volume.spec.claim_ref
            phase = volume.status.phase
            if not (claim or ref or phase in ("Bound", "Released", "Failed")):
                continue
            if claim and claim.metadata.controller and claim.metadata.controller.kind == "Pod":
                continue  # A generic ephemeral volume is deleted with its pod.
            user = claim or ref
            used_by = f"{user.namespace}/{user.name}" if user else None
            if local_storage.is_node_local(volume):
                dependent = _Dependent(volume.ref, "local-volume", used_by)
                for nodes in self._locate_data(volume, claim):
                    self._add(dependent, nodes)
            elif volume.spec.node_affinity.required and phase not in ("Released", "Failed"):
                dependent = _Dependent(volume.ref, "volume-topology", used_by)
                self._add(dependent, volume_matching.find_accessible_nodes(volume, self._cluster))

    def _locate_data(
        self, volume: PersistentVolume, claim: PersistentVolumeClaim | None
    ) -> Iterator[NodeSet]:
        """Yield node sets, each of which must keep a node for the data of `volume` to remain."""
        index, required = self._cluster.nodes, volume.spec.node_affinity.required
        # A new node can match the affinity, and still has empty disks.
        nodes = self._existing
        if required:
            nodes &= node_affinity.match_any_term(required.node_selector_terms, index)
        if nodeset.count_nodes(nodes) <= 1 or (volume.spec.csi and required):
            yield nodes
            return
        # The path is a different directory on each node, so the data is where it was mounted.
        users = self._claim_users.get((claim.namespace, claim.name), 0) if claim else 0
        users |= (
            index.select_by_name(claim.metadata.annotations.selected_node or "") if claim else 0
        )
        yield from nodeset.list_singletons(users & nodes) or [nodes]
        if not users and nodes & self._candidates:
            what = messages.VOLUME_NODE_UNKNOWN.format(volume=volume.name)
            self.missing.add(MissingInput(what, GET_STORAGE))

    def _index_idle_workloads(self) -> None:
        for workload in list_idle_workloads(self._cluster):
            self._check_claims(workload.spec, workload.ref.namespace)
            self._add(_Dependent(workload.ref, "idle-workload"), workload.nodes)
            if nodeset.count_nodes(data_nodes := workload.nodes & self._existing) == 1:
                for source in local_storage.iter_writable_host_paths(workload.spec):
                    self._add(_Dependent(workload.ref, "host-path", path=source.path), data_nodes)

    def _check_coverage(self) -> None:
        """Record the kinds that the input lacks. That is decisive if objects are known to exist."""
        inventory = self._original.store
        coverage = inventory.coverage
        lacks_volume = any(
            claim.spec.volume_name and not inventory.get(PersistentVolume, claim.spec.volume_name)
            for claim in inventory.iter_objects(PersistentVolumeClaim)
        )
        checks: list[tuple[type[KubeObject], bool, str]] = [
            (PersistentVolume, lacks_volume, messages.MISSING_VOLUMES_CONSEQUENCE),
            (CronJob, False, messages.MISSING_CRON_JOBS_CONSEQUENCE),
        ]
        for kind, is_referenced, consequence in checks:
            plural = f"{kind.__name__}s"
            if coverage.has_all(kind):
                continue
            if kind in coverage.forbidden_kinds:
                what = messages.KIND_FORBIDDEN.format(kinds=plural, consequence=consequence)
                self.missing.add(MissingInput(what, GET_CLUSTER))
            elif is_referenced or kind in coverage.skipped_kinds:
                what = messages.KIND_INCOMPLETE.format(kinds=plural, consequence=consequence)
                self.missing.add(MissingInput(what, GET_CLUSTER))
            elif not inventory.is_kind_complete(kind) and not any(inventory.iter_objects(kind)):
                self.missing.add(
                    build_non_decisive_entry(
                        messages.KIND_ABSENT.format(kinds=plural, consequence=consequence)
                    )
                )

    def _check_claims(self, spec: PodSpec, namespace: str) -> None:
        """Record each claim of `spec` that may exist outside the input, with a local volume."""
        inventory = self._cluster.store
        if inventory.is_kind_complete(
            PersistentVolumeClaim, namespace
        ) or inventory.is_kind_complete(PersistentVolume):
            return
        for source in filter(None, (volume.persistent_volume_claim for volume in spec.volumes)):
            if not inventory.get(PersistentVolumeClaim, source.claim_name, namespace):
                what = f'claim "{source.claim_name}"'
                self.missing.add(
                    build_missing_object(
                        what, PersistentVolumeClaim, inventory.coverage, GET_STORAGE
                    )
                )


def _is_worker(node: Node) -> bool:
    return not (is_control_plane(node) or platforms.is_serverless(node))
