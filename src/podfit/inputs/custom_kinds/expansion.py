"""Expands a custom resource into the workloads and pods that it creates."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from msgspec import structs

from podfit.inputs.custom_kinds import detection
from podfit.inputs.custom_kinds.components import (
    Component,
    list_components,
    matches_conditions,
    parse_path,
)
from podfit.inputs.custom_kinds.schema import ComponentSpec
from podfit.inputs.custom_kinds.table import KINDS
from podfit.inputs.parsers import fragments
from podfit.kube.model.meta import FieldPath, format_field_path, get_at_path
from podfit.kube.model.workload import CustomResource, ReplicaSet
from podfit.manifest.document import RawManifest, SourceLocation


@dataclass(frozen=True)
class Expansion:
    """The known components of a custom resource that creates pods."""

    components: list[Component]
    limitation: str
    """The reason that `components` may be incomplete or inexact, or "" if there is none."""


def expand_resource(resource: Mapping[str, Any], location: SourceLocation) -> Expansion | None:
    """Return the components of `resource`, or None if it creates no pods."""
    name = _get_name(resource, location)
    kind_spec = KINDS.get((detection.get_api_group(resource), str(resource.get("kind"))))
    if not kind_spec and not detection.can_create_pods(resource):
        return None
    components = list_components(kind_spec, resource, location, name) if kind_spec else []
    known_paths = {component.template_path for component in components}
    unknown_paths = [
        path for path, _ in detection.iter_pod_templates(resource) if path not in known_paths
    ]
    limitation = ""
    if unknown_paths:
        limitation = (
            "podfit does not know how many pods it makes of its templates, or how it updates them"
        )
        components += (
            _infer_component(resource, location, name, path, unknown_paths)
            for path in unknown_paths
        )
    elif not kind_spec or not kind_spec.components:
        limitation = "podfit cannot tell what pods it makes"
    elif unsupported := [
        condition
        for condition in kind_spec.unsupported_fields
        if matches_conditions(resource, ("spec",), condition)
    ]:
        field = format_field_path(parse_path(re.split("[=&]", unsupported[0])[0], ("spec",)))
        limitation = f"podfit does not know what comes of {field}"
    elif not components and not matches_conditions(resource, ("spec",), kind_spec.podless_when):
        limitation = "podfit finds no pods in it"
    return Expansion(components, limitation)


def iter_raw_manifests(
    resource: Mapping[str, Any], location: SourceLocation
) -> Iterator[RawManifest]:
    """Yield one pod for each component, and `resource` itself if it creates pods."""
    expansion, name = expand_resource(resource, location), _get_name(resource, location)
    # A policy's patterns resemble pod templates, but create no pods.
    if not expansion and str(resource.get("kind")).endswith("Policy"):
        return
    namespace = get_at_path(resource, ("metadata", "namespace"))
    metadata = {"name": name, **({"namespace": namespace} if namespace else {})}
    for data, model, pod_location in _iter_pods(
        resource, location, expansion.components if expansion else [], metadata
    ):
        provenance = structs.replace(pod_location.provenance, is_generated=True)
        yield (
            data,
            model,
            replace(pod_location, resource=resource if expansion else None, provenance=provenance),
        )
    if expansion:
        labels = get_at_path(resource, ("metadata", "labels"))
        label_items = labels.items() if isinstance(labels, Mapping) else ()
        metadata["labels"] = {key: value for key, value in label_items if isinstance(value, str)}
        resource_data = {
            "kind": "CustomResource",
            "ownKind": resource.get("kind"),
            "metadata": metadata,
        }
        yield resource_data, CustomResource, replace(location, resource=resource)


def _iter_pods(
    resource: Mapping[str, Any],
    location: SourceLocation,
    components: list[Component],
    metadata: dict[str, Any],
) -> Iterator[RawManifest]:
    """Yield pods named after `resource`, with a component suffix if there are several."""
    templates = dict(detection.iter_pod_templates(resource))
    components_by_template = {
        component.template_path: component for component in components if component.spec.container
    }
    for path, template in templates.items():
        pod_metadata = metadata | {
            "name": metadata["name"] + _build_name_suffix(path, len(templates))
        }
        if component := components_by_template.get(path):
            yield component.build_pod(pod_metadata)
        else:
            yield fragments.build_pod_from_template(
                template, location.get_child(*path), pod_metadata
            )
    for component in components:
        if component.spec.container and component.template_path not in templates:
            yield component.build_pod(metadata | {"name": component.name})


def _infer_component(
    resource: Mapping[str, Any],
    location: SourceLocation,
    name: str,
    path: FieldPath,
    paths: list[FieldPath],
) -> Component:
    """Build a component for an unknown template. Its count is the sibling `replicas`, or 1."""
    has_replicas = str(get_at_path(resource, (*path[:-1], "replicas"))).isdecimal()
    spec = ComponentSpec(
        ReplicaSet,
        f"{{name}}.{resource.get('kind')}{_build_name_suffix(path, len(paths))}",
        template=str(path[-1]).replace(".", "\\."),
        replicas=("replicas",) * has_replicas,
        is_inferred=True,
    )
    return Component(
        spec, resource, location, name, path[:-1], _build_name_suffix(path, len(paths))[1:]
    )


def _build_name_suffix(path: FieldPath, template_count: int) -> str:
    steps = path[1:-1] if path[-1] == "template" else (*path[1:-1], path[-1])
    return "".join(f"-{step}" for step in steps).lower() if template_count > 1 else ""


def _get_name(resource: Mapping[str, Any], location: SourceLocation) -> str:
    name, prefix = (get_at_path(resource, ("metadata", key)) for key in ("name", "generateName"))
    if prefix and not name:
        name = location.generate_name(str(prefix))
    return str(name or resource.get("kind")).lower()
