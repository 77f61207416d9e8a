"""Defaults that the API server sets on a pod, independently of other cluster objects."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar
from zlib import crc32

from msgspec.structs import replace

from podfit.kube import requests
from podfit.kube.model.affinity import NO_AFFINITY, PodAffinity, PodAffinityTerm, SpreadConstraint
from podfit.kube.model.meta import FieldPath, Labels, Requirement
from podfit.kube.model.pod import Container, Pod, Toleration
from podfit.kube.versions.features import Feature
from podfit.kube.versions.version import Version

_Rule = TypeVar("_Rule", PodAffinityTerm, SpreadConstraint)
_NODE_HEALTH_TAINT_KEYS = ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable")
# As in k8s.io/apiserver's pkg/storage/names: at most 63 characters, including the suffix.
_MAX_PREFIX_LENGTH = 58
_SUFFIX_LENGTH = 5
_SUFFIX_ALPHABET = "bcdfghjklmnpqrstvwxz2456789"


class Origin(NamedTuple):
    kind: Literal["limit", "LimitRange", "RuntimeClass", "Namespace", "webhook", "platform"]
    """The source of a value. "limit" means that a request was copied from its limit."""
    name: str = ""
    """The source's name; for "Namespace", the annotation key. Empty if unknown."""


FROM_LIMIT = Origin("limit")
Origins = dict[FieldPath, Origin]
"""The origin of each value that the user did not set, by field path."""


def map_containers(pod: Pod, transform: Callable[[FieldPath, Container], Container]) -> Pod:
    containers = tuple(transform(path, container) for path, container in pod.spec.iter_containers())
    container_count = len(pod.spec.containers)
    return pod.with_spec(
        containers=containers[:container_count], init_containers=containers[container_count:]
    )


def apply_container_defaults(pod: Pod, origins: Origins) -> Pod:
    def apply_defaults(path: FieldPath, container: Container) -> Container:
        declared, ports = container.resources, container.ports
        for resource in declared.limits.keys() - declared.requests.keys():
            origins[*path, "resources", "requests", resource] = FROM_LIMIT
        if pod.spec.host_network:
            ports = tuple(replace(p, host_port=p.host_port or p.container_port) for p in ports)
        resources = replace(declared, requests={**declared.limits, **declared.requests})
        return replace(container, resources=resources, ports=ports)

    return map_containers(pod, apply_defaults)


def apply_pod_level_defaults(pod: Pod, origins: Origins) -> Pod:
    declared = pod.spec.resources
    if not declared or not (declared.limits or declared.requests):
        return pod
    limits = {
        resource: f"{amount}m"
        for resource, amount in requests.aggregate_containers(pod.spec, "limits").items()
        if resource.startswith("hugepages-") and resource not in declared.requests
    } | dict(declared.limits)
    pod_requests = dict(declared.requests)
    if limits:
        for resource, amount in requests.aggregate_containers(pod.spec, "requests").items():
            if resource in ("cpu", "memory"):
                pod_requests.setdefault(resource, f"{amount}m")
    for resource in filter(requests.is_pod_level_resource, limits.keys() - pod_requests.keys()):
        pod_requests[resource] = limits[resource]
        origins["spec", "resources", "requests", resource] = FROM_LIMIT
    return pod.with_spec(resources=replace(declared, requests=pod_requests, limits=limits))


def add_default_tolerations(pod: Pod) -> Pod:
    declared = pod.spec.tolerations
    added = [
        Toleration(key, "Exists", effect="NoExecute", toleration_seconds=300)
        for key in _NODE_HEALTH_TAINT_KEYS
        if not any(t.key in ("", key) and t.effect in ("", "NoExecute") for t in declared)
    ]
    return pod.with_spec(tolerations=(*declared, *added))


def build_label_key_requirements(
    keys: Iterable[str], operator: str, labels: Labels
) -> tuple[Requirement, ...]:
    return tuple(Requirement(key, operator, (labels[key],)) for key in keys if key in labels)


def merge_label_keys(pod: Pod, version: Version) -> Pod:
    """Merge matchLabelKeys and mismatchLabelKeys into the selectors, with `pod`'s label values."""

    def merge_rule(rule: _Rule) -> _Rule:
        added = build_label_key_requirements(rule.match_label_keys, "In", pod.labels)
        if isinstance(rule, PodAffinityTerm):
            added += build_label_key_requirements(rule.mismatch_label_keys, "NotIn", pod.labels)
        if not added or not (selector := rule.label_selector):
            return rule
        selector = replace(selector, match_expressions=selector.match_expressions + added)
        return replace(rule, label_selector=selector)

    def merge_terms(rules: PodAffinity) -> PodAffinity:
        return PodAffinity(
            tuple(map(merge_rule, rules.required)),
            tuple(
                replace(p, pod_affinity_term=merge_rule(p.pod_affinity_term))
                for p in rules.preferred
            ),
        )

    if (affinity := pod.spec.affinity) is not NO_AFFINITY:
        affinity = replace(
            affinity,
            pod_affinity=merge_terms(affinity.pod_affinity),
            pod_anti_affinity=merge_terms(affinity.pod_anti_affinity),
        )
    constraints = pod.spec.topology_spread_constraints
    if version.has_feature(Feature.SPREAD_LABEL_KEYS_MERGED):
        constraints = tuple(map(merge_rule, constraints))
    return pod.with_spec(affinity=affinity, topology_spread_constraints=constraints)


def generate_name(prefix: str, seed: str, offset: int = 0) -> str:
    """Return a name that the API server could choose. `seed` determines its random suffix.

    With the same `seed`, each `offset` gives a different suffix.
    """
    number, suffix = crc32(seed.encode(errors="backslashreplace")) + offset, ""
    for _ in range(_SUFFIX_LENGTH):
        number, index = divmod(number, len(_SUFFIX_ALPHABET))
        suffix += _SUFFIX_ALPHABET[index]
    return prefix[:_MAX_PREFIX_LENGTH] + suffix
