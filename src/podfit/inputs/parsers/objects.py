"""Finds the Kubernetes objects in parsed documents, and resolves the model of each."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import TYPE_CHECKING, Any

from podfit.errors import InputError
from podfit.inputs.cluster_part import UnreadTypes
from podfit.inputs.discovery.unrecognized import is_object
from podfit.inputs.parsers import snapshot
from podfit.kube.model import KINDS, find_model_class
from podfit.kube.model.cluster_autoscaler import STATUS_NAME, ConfigMap
from podfit.kube.model.meta import get_at_path
from podfit.kube.model.pools import PodfitObject
from podfit.kube.model.provenance import DEFAULT_PROVENANCE
from podfit.kube.model.scheduler_config import KubeSchedulerConfiguration
from podfit.kube.versions.api_versions import find_built_in_kind, get_lifecycles
from podfit.manifest import limits
from podfit.manifest.document import Manifest, RawManifest, SourceLocation
from podfit.manifest.limits import TOO_DEEP_MESSAGE
from podfit.manifest.source_file import SourceFile, parse_documents

if TYPE_CHECKING:
    from podfit.inputs.clouds.records import Record

_SCHEDULER_CONFIG_KINDS = ("KubeSchedulerConfiguration", "Scheduler", "SchedulerConfiguration")
_CORE_EVENT_FIELDS = {
    "regarding": "involvedObject",
    "note": "message",
    "deprecatedLastTimestamp": "lastTimestamp",
}
_KUBERNETES_ONLY_KEYS = frozenset(
    ("apiVersion", "metadata", "items", "spec", "affinity", "nodeSelector", "tolerations")
)


def get_item_kind(list_kind: object) -> str:
    """Return the kind of the items in `list_kind`. Items in API lists omit their own kind."""
    return re.sub(r"(?i)list$", "", list_kind) if isinstance(list_kind, str) else ""


def _is_list(kind: str, items: object) -> bool:
    """Return True for a list. kubectl applies the `items` of a document of any `kind`."""
    return kind.lower().endswith("list") or (isinstance(items, list) and is_object(items))


def iter_modelled_objects(
    value: object, location: SourceLocation, kind: str = "", unread_types: UnreadTypes | None = None
) -> Iterator[RawManifest]:
    """Yield the objects in `value` that have a model, and add the others to `unread_types`."""
    for data, item_kind, item_location in iter_list_items(value, location, kind):
        if entry := resolve_model(data, item_kind, item_location):
            yield entry
        elif unread_types is not None:
            unread_types.add((item_kind, str(data.get("apiVersion") or "")))


def iter_list_items(
    value: object, location: SourceLocation, kind: str = ""
) -> Iterator[tuple[Mapping[str, Any], str, SourceLocation]]:
    """Yield the data, kind and location of each object in `value`, flattening nested lists."""
    if len(location.path) > limits.MAX_NESTING:  # A Python caller's list can be cyclic.
        raise InputError(TOO_DEEP_MESSAGE)
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield from iter_list_items(item, location.get_child(i), kind)
        return
    if value is None:
        return
    if not isinstance(value, Mapping):
        raise InputError("this is not a Kubernetes object", line=location.get_line())
    declared_kind = value.get("kind") or (
        "" if kind == "Pod" and _has_pod_template(value) else kind
    )
    if "items" in value and (not declared_kind or _is_list(str(declared_kind), value["items"])):
        for item, child_kind, item_location in iter_list_items(
            value["items"], location.get_child("items"), get_item_kind(declared_kind)
        ):
            provenance = (
                snapshot.parse_provenance(item) if "podfit" in value else DEFAULT_PROVENANCE
            )
            yield (
                item,
                child_kind,
                item_location
                if provenance is DEFAULT_PROVENANCE
                else replace(item_location, provenance=provenance),
            )
    elif not declared_kind or not isinstance(declared_kind, str):
        raise InputError(
            "this object has no kind", line=location.get_line(), usage=_get_usage_hint(value)
        )
    else:
        yield value, declared_kind, location


def _get_usage_hint(value: Mapping[str, Any]) -> str:
    if "apiVersion" in value or "metadata" in value:
        return ""
    return (
        "a piece of a pod, such as affinity:, is given with -f, "
        "and nodes are typed as in node-1: key=value,key=value"
    )


def resolve_model(
    value: Mapping[str, Any], kind: str, location: SourceLocation
) -> RawManifest | None:
    """Return `value` with its model and location, or None if `kind` does not affect scheduling."""
    if kind == "Event" and "regarding" in value:  # The events.k8s.io field names.
        value = {_CORE_EVENT_FIELDS.get(key, key): child for key, child in value.items()}
        value["apiVersion"] = "v1"
    model = find_model_class(kind, str(value.get("apiVersion") or ""))
    if (
        model is KubeSchedulerConfiguration
        or (model is ConfigMap and get_at_path(value, ("metadata", "name")) != STATUS_NAME)
        or kind in _SCHEDULER_CONFIG_KINDS
    ):
        from podfit.inputs.parsers import scheduler_config

        return scheduler_config.extract_config(value, model.__name__ if model else kind, location)
    if model:
        return value, model, location
    if cause := _diagnose_unknown_kind(kind, str(value.get("apiVersion"))):
        raise InputError(cause, line=location.get_line(("kind",)))
    return None


def _has_pod_template(value: Mapping[str, Any]) -> bool:
    """Return True for a workload.

    A client omits its kind too, and it must not be parsed as a pod.
    """
    spec = value.get("spec")
    return isinstance(spec, Mapping) and any(
        key.lower().endswith("template") for key in map(str, spec)
    )


@cache
def _diagnose_unknown_kind(kind: str, api_version: str) -> str | None:
    """Return an error message if `kind` is a typo.

    Skipping `kind: Nodes` would silently drop a node.
    """
    known_kinds = [name for name, model in KINDS.items() if model.group_version == api_version]
    known_kinds += (
        name
        for name, lifecycles in get_lifecycles().items()
        if any(entry.api_version == api_version for entry in lifecycles)
    )
    if not (kind.endswith("List") or find_built_in_kind(kind, api_version)) and (
        close_matches := get_close_matches(kind[:64], known_kinds, 1, cutoff=0.85)
    ):
        return f'{api_version} has no kind "{kind}"; did you mean {close_matches[0]}?'
    if api_version.lower().startswith("podfit"):
        return f"podfit's own kinds are InstanceType and NodeGroup, of {PodfitObject.group_version}"
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9-]*", kind):
        return "kind must be one word of ASCII letters and digits"
    return None


def parse_cloud_records(value: object, location: SourceLocation) -> "list[Record] | None":
    """Return the records in `value`, or None if it is not the output of aws, gcloud or az."""
    first = value[0] if isinstance(value, list) and value else value
    if not isinstance(first, dict) or not first.keys().isdisjoint(_KUBERNETES_ONLY_KEYS):
        return None
    from podfit.inputs.clouds.parser import parse_records

    return parse_records(value, location)


def iter_manifests(
    text: SourceFile, documents: list[Any] | None = None, unread_types: UnreadTypes | None = None
) -> Iterator[Manifest]:
    """Yield the manifests in `text`. Pass `documents` if it is already parsed."""
    documents = parse_documents(text) if documents is None else documents
    if all(value is None for value in documents):
        raise InputError("is empty")
    for document_index, value in enumerate(documents):
        location = SourceLocation(text, document_index)
        for entry in iter_modelled_objects(value, location, unread_types=unread_types):
            yield Manifest.parse(*entry)
