"""NodePorts: only one pod per node can use a host port."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from podfit.caching import cached_property
from podfit.kube.model.pod import Pod
from podfit.kube.model.provenance import UnknownField
from podfit.kube.versions.features import Feature
from podfit.scheduler import messages
from podfit.scheduler.cache.pod_info import ANY_ADDRESS, HostPort, list_host_ports
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.framework import (
    Delta,
    FilterResult,
    OccupancyFilter,
    Reason,
    check_pods_known,
    format_pod_names,
)
from podfit.scheduler.messages import Status


def has_port_conflict(port: HostPort, other: HostPort) -> bool:
    if (port.protocol, port.number) != (other.protocol, other.number):
        return False
    return port.address == other.address or ANY_ADDRESS in (port.address, other.address)


def _list_ports(pod: Pod, cluster: Cluster) -> list[HostPort]:
    return list_host_ports(
        pod, include_sidecars=cluster.version.has_feature(Feature.SIDECAR_HOST_PORTS)
    )


def _uses_port(pod: Pod, port: HostPort, cluster: Cluster) -> bool:
    return any(has_port_conflict(port, used) for used in _list_ports(pod, cluster))


class PortInUse(Reason, frozen=True):
    port: HostPort

    code = "host-port"
    status = Status(messages.PORTS)
    path = ("spec", "containers")
    is_resolvable = True

    @property
    def message(self) -> str:
        return f"host port {self.port} is taken"

    def list_blocking_pods(self, cluster: Cluster, node: int) -> list[Pod]:
        return [
            pod for pod in cluster.get_pods_on_node(node) if _uses_port(pod, self.port, cluster)
        ]

    def format_detail(self, cluster: Cluster, node: int) -> str:
        return f"held by {format_pod_names(self.list_blocking_pods(cluster, node))}"


class NodePorts(OccupancyFilter):
    is_monotonic = True

    @cached_property
    def _requested_ports(self) -> list[HostPort]:
        ports = list(dict.fromkeys(_list_ports(self.pod, self.cluster)))
        if UnknownField.AFFINITY in self.pod.unknown_fields and not self.cluster.coverage.complete:
            # With the hostIP unknown, only a port that is used on every address certainly
            # conflicts.
            return [port for port in ports if port in self.cluster.pods.by_port]
        return ports

    @property
    def is_skipped(self) -> bool:
        return not self._requested_ports

    def check(self) -> Iterator[FilterResult]:
        for port in self._requested_ports:
            used = self.cluster.pods.by_port.items()
            users = (pod for other, pods in used if has_port_conflict(port, other) for pod in pods)
            # Indexed with sidecars.
            if not self.cluster.version.has_feature(Feature.SIDECAR_HOST_PORTS):
                users = (pod for pod in users if _uses_port(pod, port, self.cluster))
            yield PortInUse(port), self.cluster.get_host_nodes(users)
            yield from check_pods_known(self.cluster)

    def compute_contribution(self, other: Pod, node: int) -> Iterable[tuple[Hashable, int]]:
        used = set(_list_ports(other, self.cluster))
        return [
            (port, 1)
            for port in used
            if any(has_port_conflict(port, requested) for requested in self._requested_ports)
        ]

    def recheck(self, node: int, delta: Delta) -> Iterator[Reason]:
        user_counts, evictable = Counter(delta), Counter[Hashable]()
        for pod in self.cluster.get_pods_on_node(node):
            for port, _ in self.compute_contribution(pod, node):
                user_counts[port] += 1
                evictable[port] += pod.priority < self.pod.priority
        # The scheduler keeps a set of ports, so a victim frees its port even if another pod has it.
        used = [p for p in +user_counts if not 0 < evictable[p] == -delta.get(p, 0)]
        return (
            PortInUse(requested)
            for requested in self._requested_ports
            if any(has_port_conflict(requested, p) for p in used)
        )
