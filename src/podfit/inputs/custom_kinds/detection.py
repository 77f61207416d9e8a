"""Heuristics that detect whether a custom resource of an unknown kind creates pods."""

from collections.abc import Iterator, Mapping
from typing import Any

from podfit.errors import InputError
from podfit.inputs.custom_kinds.components import SCHEDULING_FIELDS
from podfit.kube.model.meta import FieldPath
from podfit.manifest import limits
from podfit.manifest.limits import TOO_DEEP_MESSAGE

# These kinds configure other resources' pods, or select nodes for something other than pods.
_KIND_SUFFIXES_WITHOUT_PODS = (
    "Class",
    "CustomResourceDefinition",
    "Flavor",
    "Image",
    "Instrumentation",
    "Issuer",
    "Monitor",
    "PodDefault",
    "PodGroup",
    "Policy",
    "ServingRuntime",
    "Template",
)
_GROUPS_WITHOUT_PODS = (
    "cilium.io",
    "cluster.x-k8s.io",
    "gatekeeper.sh",
    "karpenter.sh",
    "kueue.x-k8s.io",
    "kyverno.io",
    "machine.openshift.io",
    "machineconfiguration.openshift.io",
    "metallb.io",
    "projectcalico.org",
    "tekton.dev",
)
_POD_KEYS = {*SCHEDULING_FIELDS, "containers", "podTemplate", "podSpec"}
_IMAGE_SIBLING_KEYS = {"replicas", "replicaCount", "instances", "size", "resources"}
_REPLICA_COUNT_KEYS = ("replicas", "replicaCount", "instances", "members", "servers", "clusterSize")
# For these kinds, `replicas` counts copies of data, or the pods of another resource.
_NON_POD_REPLICA_SUFFIXES = (
    *("Topic", "Stream", "Consumer", "KeyValue", "ObjectStore", "Bucket", "Index", "Volume"),
    *("scaler", "Scaler"),
)


def get_api_group(resource: Mapping[str, Any]) -> str:
    return str(resource.get("apiVersion")).rpartition("/")[0]


def iter_pod_templates(
    resource: Mapping[str, Any],
) -> Iterator[tuple[FieldPath, Mapping[str, Any]]]:
    return (
        (path, mapping)
        for path, mapping in _iter_spec_mappings(resource)
        if _is_pod_template(mapping)
    )


def can_create_pods(resource: Mapping[str, Any]) -> bool:
    if str(resource.get("kind")).endswith(_KIND_SUFFIXES_WITHOUT_PODS):
        return False
    if get_api_group(resource).endswith(_GROUPS_WITHOUT_PODS):
        return False
    counts_pods = not str(resource.get("kind")).endswith(_NON_POD_REPLICA_SUFFIXES)
    return any(
        _is_pod_template(mapping)
        or _has_pod_fields(mapping)
        or (counts_pods and _has_replica_count(mapping))
        for _, mapping in _iter_spec_mappings(resource)
    )


def _has_replica_count(value: Mapping[str, Any]) -> bool:
    """Return True for a positive count. `size` is often a disk size, so it also needs `version`."""
    keys = (*_REPLICA_COUNT_KEYS, "size") if "version" in value else _REPLICA_COUNT_KEYS
    return any(type(value.get(key)) is int and value[key] > 0 for key in keys)


def _is_pod_template(value: Mapping[str, Any]) -> bool:
    spec = value.get("spec")
    return isinstance(spec, Mapping) and isinstance(spec.get("containers"), list)


def _has_pod_fields(value: Mapping[str, Any]) -> bool:
    keys = {key for key, child in value.items() if child}
    resources = value.get("resources")
    return bool(
        keys & _POD_KEYS
        or (keys & {"image", "imageName"} and keys & _IMAGE_SIBLING_KEYS)
        or _has_image_tag(value.get("image"))
        or _has_cpu_or_memory(resources)
        or (isinstance(resources, Mapping) and any(map(_has_cpu_or_memory, resources.values())))
    )


def _has_image_tag(image: object) -> bool:
    """Return True if `image` has a tag. Without one, it may be a repository that Flux watches."""
    return isinstance(image, str) and ":" in image.rpartition("/")[2]


def _has_cpu_or_memory(amounts: object) -> bool:
    return isinstance(amounts, Mapping) and ("cpu" in amounts or "memory" in amounts)


def _iter_spec_mappings(
    resource: Mapping[str, Any],
) -> Iterator[tuple[FieldPath, Mapping[str, Any]]]:
    for key in ("spec", "template"):
        yield from _iter_nested_mappings(resource.get(key), (key,))


def _iter_nested_mappings(
    value: object, path: FieldPath
) -> Iterator[tuple[FieldPath, Mapping[str, Any]]]:
    """Yield each mapping in `value` with its path, without descending into pod templates."""
    if len(path) > limits.MAX_NESTING:  # A Python caller's mapping can be cyclic.
        raise InputError(TOO_DEEP_MESSAGE)
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield from _iter_nested_mappings(item, (*path, i))
    elif isinstance(value, Mapping):
        yield path, value
        for key, child in () if _is_pod_template(value) else value.items():
            yield from _iter_nested_mappings(child, (*path, key))
