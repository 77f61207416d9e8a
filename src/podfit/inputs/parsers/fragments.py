"""Parses pod fragments, such as `affinity:`, `tolerations:`, a pod spec or a pod template."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import pairwise
from typing import Any

from podfit.errors import InputError
from podfit.kube.model.affinity import PREFERRED, REQUIRED
from podfit.kube.model.meta import FieldPath, KubeObject
from podfit.kube.model.pod import Pod, PodSpec
from podfit.kube.model.provenance import Provenance, UnknownField
from podfit.kube.model.workload import Deployment
from podfit.manifest.document import RawManifest, SourceLocation
from podfit.manifest.source_map import CONTAINER, SPEC, FragmentMap

_AFFINITY = (*SPEC, "affinity")
_NODE_AFFINITY = (*_AFFINITY, "nodeAffinity")
_SECURITY_KEYS = ("hostIPC", "hostPID", "hostUsers", "securityContext")
_PROBE_KEYS = ("livenessProbe", "readinessProbe", "startupProbe")
_SCHEDULING_PARENT_PATHS: dict[str, FieldPath] = {
    **{key: SPEC for key in PodSpec.__struct_encode_fields__ if key not in _SECURITY_KEYS},
    **dict.fromkeys(["nodeAffinity", "podAffinity", "podAntiAffinity"], _AFFINITY),
    **dict.fromkeys([REQUIRED, PREFERRED], _NODE_AFFINITY),
    **dict.fromkeys(["requests", "limits"], (*CONTAINER, "resources")),
    "nodeSelectorTerms": (*_NODE_AFFINITY, REQUIRED),
    "resources": CONTAINER,
    "spec": (),
}
_CONTAINER_KEYS = "name image imagePullPolicy command args env envFrom ports volumeMounts"
_POD_SPEC_KEYS = (
    "automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks hostAliases "
    "hostname imagePullSecrets restartPolicy serviceAccount "
    "serviceAccountName subdomain terminationGracePeriodSeconds"
)
_PARENT_PATHS: dict[str, FieldPath] = {
    **_SCHEDULING_PARENT_PATHS,
    **dict.fromkeys(_CONTAINER_KEYS.split(), CONTAINER),
    **dict.fromkeys((*_POD_SPEC_KEYS.split(), *_SECURITY_KEYS), SPEC),
    **dict.fromkeys(_PROBE_KEYS, CONTAINER),
    "labels": ("metadata",),
    "metadata": (),
}
_NESTED_ONLY_KEYS = (
    "cpu effect key labelSelector matchExpressions matchLabels maxSkew memory operator preference "
    "tolerationSeconds topologyKey value values weight whenUnsatisfiable"
)
_TEMPLATE_KEYS = ("template", "jobTemplate")
_OPTIONS_FILE_KEYS = {"options", "goal", "version"}
_CONSTRAINT_KEYS = (
    "affinity",
    "nodeAffinity",
    "nodeName",
    "nodeSelector",
    "podAffinity",
    "podAntiAffinity",
    "priorityClassName",
    "runtimeClassName",
    "schedulerName",
    "tolerations",
    "topologySpreadConstraints",
)
# The values of these keys belong to the enclosing pod, and are not separate components.
_POD_LEVEL_KEYS = (*_CONSTRAINT_KEYS, "containers", "initContainers", "resources", "volumes")
# Container lists that error messages must never quote.
_SENSITIVE_LISTS = ("args", "command", "env")


def build_indentation_error(line: int | None) -> InputError:
    hint = "copy it again from the page's source, or indent each field under its parent"
    return InputError(f"this has lost its indentation, so fields are empty; {hint}", line=line)


def is_fragment(value: Mapping[str, Any], *, strict: bool) -> bool:
    """Return True if `value` is a pod fragment.

    `strict` rejects unknown keys, as in Helm values.
    """
    if "kind" in value or "apiVersion" in value or "items" in value:
        return False
    if isinstance(value.get("resources"), list):  # A kustomization.
        return False
    spec = value["spec"] if isinstance(value.get("spec"), Mapping) else value
    if isinstance(spec.get("template") or spec.get("jobTemplate"), Mapping):
        return True
    if not value or (spec and not any(map(_resembles_scheduling_key, spec))):
        return False
    unknown_keys = (key for key in value if key not in _PARENT_PATHS)
    return (
        not strict
        or _find_unindented_key(value) is not None
        or all(get_close_matches(key[:64], _PARENT_PATHS, 1, 0.85) for key in unknown_keys)
    )


def _resembles_scheduling_key(key: object) -> bool:
    """Return True if `key` is a scheduling field, or a misspelled constraint such as `afinity`."""
    return key in _SCHEDULING_PARENT_PATHS or _is_misspelled_constraint(key)


def _is_misspelled_constraint(key: object) -> bool:
    return key not in _PARENT_PATHS and bool(
        get_close_matches(str(key)[:64], _CONSTRAINT_KEYS, 1, 0.85)
    )


def list_raw_manifests(
    value: Mapping[str, Any], location: SourceLocation, suffix: str
) -> list[RawManifest]:
    """Return manifests for `value`, a document with no kind, and for its Helm-style components."""
    top_level = (
        [_build_raw_manifest(value, location, f"fragment{suffix}")]
        if is_fragment(value, strict=False)
        else []
    )
    if "apiVersion" in value or "items" in value or value.keys() <= _OPTIONS_FILE_KEYS:
        return top_level
    other_fields = {
        key: value[key]
        for key in value
        if key not in ("spec", "status", *_TEMPLATE_KEYS) and not _is_misspelled_constraint(key)
    }
    nested = [
        _build_raw_manifest(component, location.get_child(*path), build_pod_name(path) + suffix)
        for path, component in iter_components(other_fields)
    ]
    # When there are components, the top level often has only empty defaults.
    has_content = len(other_fields) < len(value) or has_scheduling_fields(value)
    return top_level + nested if has_content else nested or top_level


def _build_raw_manifest(
    value: Mapping[str, Any], location: SourceLocation, name: str
) -> RawManifest:
    """Build the smallest object that contains the fragment `value`."""
    if (key := _find_unindented_key(value)) is not None:
        raise build_indentation_error(location.get_line((key,)))
    if all(field is None for field in value.values()):
        raise InputError("this is empty: copy the fields under it too", line=location.get_line())
    spec = value["spec"] if isinstance(value.get("spec"), Mapping) else value
    spec_path = ("spec",) if spec is not value else ()
    template_key = next((key for key in _TEMPLATE_KEYS if isinstance(spec.get(key), Mapping)), None)
    if template_key == "template" and "selector" in spec and _has_containers(spec[template_key]):
        parents = dict.fromkeys(value, () if spec_path else SPEC)
        return _embed_fragment(value, parents, location, Deployment, {"name": name})
    if template_key:
        return _build_raw_manifest(
            spec[template_key], location.get_child(*spec_path, template_key), name
        )
    return _embed_fragment(
        value, {key: _get_parent_path(key, value) for key in value}, location, Pod, {"name": name}
    )


def build_pod_from_template(
    template: Mapping[str, Any], location: SourceLocation, metadata: dict[str, Any]
) -> RawManifest:
    return _embed_fragment(template, dict.fromkeys(template, ()), location, Pod, metadata)


def _has_containers(template: Mapping[str, Any]) -> bool:
    return isinstance(spec := template.get("spec"), Mapping) and "containers" in spec


def _get_parent_path(key: str, value: Mapping[str, Any]) -> FieldPath:
    parent = _PARENT_PATHS.get(key, SPEC)
    if "spec" in value:
        return ()
    # Next to `containers`, `resources` is pod-level. In Helm values, `image` is a mapping,
    # and a probe can be text.
    if parent[:3] == CONTAINER and (
        "containers" in value
        or (key in ("image", "ports") and isinstance(value[key], Mapping))
        or (key in _PROBE_KEYS and not isinstance(value[key], Mapping))
    ):
        return SPEC
    return parent


def _find_unindented_key(value: Mapping[str, Any]) -> str | None:
    """Return a key that shows that nested fields lost their indentation, or None."""
    for key, next_key in pairwise(value):
        if value[key] is None and (
            key in _SCHEDULING_PARENT_PATHS or key in ("metadata", "template")
        ):
            parent_path, next_parent_path = _PARENT_PATHS.get(key, ()), _PARENT_PATHS.get(next_key)
            if next_parent_path is None or next_parent_path[: len(parent_path) + 1] == (
                *parent_path,
                key,
            ):
                return key
    return next((key for key in _NESTED_ONLY_KEYS.split() if key in value), None)


def _embed_fragment(
    value: Mapping[str, Any],
    parent_paths: Mapping[str, FieldPath],
    location: SourceLocation,
    model: type[KubeObject],
    metadata: dict[str, Any],
) -> RawManifest:
    for key in (REQUIRED, PREFERRED):
        terms = value.get(key) if parent_paths.get(key) else None
        if isinstance(terms, list) and "topologyKey" in str(terms):
            cause = "this could be podAffinity or podAntiAffinity: copy the line above it too"
            raise InputError(cause, line=location.get_line((key,)))
    defaults: dict[str, Any] = {"apiVersion": model.group_version, "kind": model.__name__}
    defaults["metadata"] = metadata
    if model is Pod and "containers" not in value and not _has_containers(value):
        defaults["spec"] = {"containers": [{"name": "app"}]}
        location = replace(
            location, provenance=Provenance.from_unknown_fields(UnknownField.CONTAINERS)
        )
    source_map = FragmentMap.create(value, parent_paths, defaults)
    return source_map.generated, model, replace(location, source_map=source_map)


def has_scheduling_fields(values: Mapping[str, Any]) -> bool:
    resources = values.get("resources")
    has_resources = isinstance(resources, Mapping) and any(
        map(resources.get, ("requests", "limits"))
    )
    return has_resources or any(map(values.get, (*_CONSTRAINT_KEYS, "containers")))


def iter_components(
    values: object, path: FieldPath = ()
) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
    """Yield the path and value of each nested mapping that has scheduling fields."""
    if isinstance(values, list):
        for i, item in enumerate(values):
            yield from iter_components(item, (*path, i))
    elif isinstance(values, dict):
        if path and has_scheduling_fields(values):
            yield path, values
        for key, child in values.items():
            if key in _SENSITIVE_LISTS and isinstance(child, list):
                continue
            # A claim's `resources` is its storage size, not a pod's requests.
            if key not in _POD_LEVEL_KEYS and not _is_claim(child):
                yield from iter_components(child, (*path, key))


def _is_claim(values: object) -> bool:
    for key in ("resources", "requests"):
        values = values.get(key) if isinstance(values, dict) else None
    return isinstance(values, dict) and "storage" in values


def build_pod_name(path: FieldPath) -> str:
    return "-".join(re.findall("[a-z0-9]+", " ".join(map(str, path)).lower())) or "component"
