"""Values derived from a pod: scoring requests, host ports, volume keys and affinity terms."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec

from podfit.kube import requests
from podfit.kube.model.affinity import NO_AFFINITY, Affinity, PodAffinityTerm
from podfit.kube.model.meta import Labels
from podfit.kube.model.pod import Pod
from podfit.kube.selectors import Selector
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version

# For scoring only, a container without requests counts as 100m and 200Mi. In milli-units.
NON_ZERO_REQUESTS = {"cpu": 100, "memory": 200 * 1024**2 * 1000}
ANY_ADDRESS = "0.0.0.0"


def compute_non_zero_requests(
    pod: Pod, actual: requests.Amounts, version: Version
) -> requests.Amounts:
    """Return the requests of a running `pod` as used for scoring, upstream's NonZeroRequested."""
    defaults = NON_ZERO_REQUESTS
    if pod.spec.init_containers and not version.has_feature(Feature.SIDECARS_ADD_TO_SCORE):
        return requests.compute_max_phase_requests(pod.spec, defaults)
    if pod.spec.resources and any(map(requests.is_pod_level_resource, pod.spec.resources.requests)):
        defaults = {
            resource: amount for resource, amount in defaults.items() if resource not in actual
        }
    for container in pod.spec.containers + pod.spec.init_containers:
        if not defaults.keys() <= container.resources.requests.keys():
            return requests.compute_pod_requests(pod, default_requests=defaults)
    return actual


class HostPort(NamedTuple):
    protocol: str
    number: int
    address: str

    def __str__(self) -> str:
        address = "" if self.address == ANY_ADDRESS else f"{self.address}:"
        return f"{address}{self.number}/{self.protocol}"


def list_host_ports(pod: Pod, *, include_sidecars: bool = True) -> list[HostPort]:
    containers = pod.spec.containers
    if include_sidecars and pod.spec.init_containers:
        containers += tuple(c for c in pod.spec.init_containers if c.is_sidecar)
    return [
        HostPort(port.protocol or "TCP", port.host_port, port.host_ip or ANY_ADDRESS)
        for container in containers
        for port in container.ports
        if port.host_port > 0
    ]


def count_storage_volumes(pod: Pod) -> int:
    """Count the volumes of `pod` that are PVCs or disks, as opposed to emptyDir or ConfigMap."""
    return sum(volume.is_storage for volume in pod.spec.volumes)


def iter_storage_keys(pod: Pod) -> Iterator[tuple[str, str]]:
    """Yield (namespace, name) for each PVC of `pod`, and (type, handle) for each inline disk."""
    for volume in pod.spec.volumes:
        if volume.persistent_volume_claim:
            yield pod.namespace, volume.persistent_volume_claim.claim_name
        elif disk := volume.get_disk():
            yield disk[0], disk[1].handle


class AffinityTerm(msgspec.Struct, frozen=True, gc=False, cache_hash=True):
    """A pod affinity term with its default namespace resolved."""

    selector: Selector
    topology_key: str
    namespaces: frozenset[str]
    namespace_selector: Selector | None

    @staticmethod
    def from_spec(term: PodAffinityTerm, pod_namespace: str) -> "AffinityTerm":
        ns_selector = (
            Selector.from_label_selector(term.namespace_selector)
            if term.namespace_selector
            else None
        )
        namespaces = term.namespaces or (() if ns_selector else (pod_namespace,))
        return AffinityTerm(
            Selector.from_label_selector(term.label_selector),
            term.topology_key,
            frozenset(namespaces),
            ns_selector,
        )

    def matches_namespace(self, namespace: str, labels: Labels) -> bool:
        if namespace in self.namespaces:
            return True
        return self.namespace_selector is not None and self.namespace_selector.matches(labels)


class TermWeight(NamedTuple):
    """The weight of a running pod's affinity term in the score of an incoming pod."""

    preferred: int = 0
    """The signed sum of the term's weights as a preferred term."""
    required: int = 0
    """The number of occurrences as a required term, each worth `hardPodAffinityWeight`."""


class AffinityRules(NamedTuple):
    anti_affinity_terms: tuple[AffinityTerm, ...]
    """The required anti-affinity terms."""
    weighted_terms: tuple[tuple[AffinityTerm, TermWeight], ...]
    """The terms that contribute to an incoming pod's score."""


_NO_RULES = AffinityRules((), ())


def get_affinity_rules(pod: Pod) -> AffinityRules:
    if pod.spec.affinity is NO_AFFINITY:
        return _NO_RULES
    # Replicas have equal affinity, and its encoded form is the cheapest cache key.
    return _decode_affinity_rules(msgspec.msgpack.encode(pod.spec.affinity), pod.namespace)


@lru_cache(maxsize=8192)
def _decode_affinity_rules(encoded: bytes, namespace: str) -> AffinityRules:
    affinity = msgspec.msgpack.decode(encoded, type=Affinity)
    pod_affinity, anti_affinity = affinity.pod_affinity, affinity.pod_anti_affinity
    weights: dict[AffinityTerm, TermWeight] = {}
    for raw_term, weight, required_count in (
        *((term, 0, 1) for term in pod_affinity.required),
        *((p.pod_affinity_term, p.weight, 0) for p in pod_affinity.preferred),
        *((p.pod_affinity_term, -p.weight, 0) for p in anti_affinity.preferred),
    ):
        term = AffinityTerm.from_spec(raw_term, namespace)
        total = weights.get(term, TermWeight())
        weights[term] = TermWeight(total.preferred + weight, total.required + required_count)
    required = dict.fromkeys(
        AffinityTerm.from_spec(term, namespace) for term in anti_affinity.required
    )
    return AffinityRules(tuple(required), tuple(weights.items()))
