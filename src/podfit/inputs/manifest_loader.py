"""Loads the manifests to analyze: objects, custom resources, fragments and described pods."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from podfit.errors import InputError
from podfit.inputs.cluster_part import UnreadTypes
from podfit.inputs.discovery.unrecognized import (
    SkippedInputCollector,
    WrongInputTypeError,
)
from podfit.inputs.parsers import indentation
from podfit.inputs.parsers.objects import iter_list_items, parse_cloud_records, resolve_model
from podfit.kube.model.meta import UnmodelledObject, get_at_path
from podfit.kube.model.pod import Pod
from podfit.kube.model.workload import Workload
from podfit.kube.validation.syntax import is_dns_subdomain
from podfit.kube.versions import api_versions
from podfit.manifest import source_file, yaml_parser
from podfit.manifest.document import Manifest, RawManifest, SourceLocation
from podfit.manifest.source_file import SourceFile

USE_FROM_HINT = "give it with --from"
_TOP_LEVEL_KEYS = {"apiVersion", "kind", "metadata", "spec", "status"}


def load_documents(text: SourceFile, skipped: SkippedInputCollector) -> list[Manifest]:
    values = source_file.parse_documents(text)
    if all(value is None for value in values):
        raise InputError("is empty")
    for document_index, value in enumerate(values):
        if parse_cloud_records(value, location := SourceLocation(text, document_index)):
            cause = "this is a cloud's list of machines or pools"
            raise WrongInputTypeError(cause, line=location.get_line(), usage=USE_FROM_HINT)
    values = skipped.skip_unrecognized_documents(text, values, is_strict_fragment)
    unread_types: UnreadTypes = set()
    manifests = [
        validate_manifest(Manifest.parse(*entry))
        for document_index, value in enumerate(values)
        for entry in iter_raw_manifests(value, SourceLocation(text, document_index), unread_types)
    ]
    skipped.add_unread_types(text.file, unread_types)
    return manifests


def load_described_pods(text: SourceFile, skipped: SkippedInputCollector) -> list[Manifest]:
    from podfit.inputs.parsers.text import descriptions

    described_objects = descriptions.parse_descriptions(text, skipped).objects
    return [Manifest.from_object(obj) for obj in described_objects if isinstance(obj, Pod)]


def is_strict_fragment(value: object) -> bool:
    """Return True if `value` is a pod fragment with no other keys, unlike Helm values."""
    if not isinstance(value, Mapping) or "kind" in value:
        return False
    from podfit.inputs.parsers import fragments

    return fragments.is_fragment(value, strict=True)


def iter_raw_manifests(
    value: Any, location: SourceLocation, unread_types: UnreadTypes
) -> Iterator[RawManifest]:
    if isinstance(value, Mapping) and "kind" not in value:
        from podfit.inputs.parsers import fragments

        suffix = f"-{location.document_index + 1}" if location.document_index else ""
        if fragment_manifests := fragments.list_raw_manifests(value, location, suffix):
            yield from fragment_manifests
            return
    yield from iter_object_manifests(value, location, unread_types)


def iter_object_manifests(
    value: Any, location: SourceLocation, unread_types: UnreadTypes | None = None
) -> Iterator[RawManifest]:
    """Yield the objects in `value` that are built in, have a model or create pods.

    The others are added to `unread_types`.
    """
    for data, kind, item_location in iter_list_items(value, location):
        if raw_manifest := resolve_model(data, kind, item_location):
            _check_indentation(data, item_location)
            yield raw_manifest
        elif (
            kind == "Template"
            and (template_manifests := _expand_openshift_template(data, item_location)) is not None
        ):
            yield from template_manifests
        elif other_manifests := _list_unmodelled_manifests(data, kind, item_location):
            yield from other_manifests
        elif unread_types is not None:
            unread_types.add((kind, str(data.get("apiVersion") or "")))


def _list_unmodelled_manifests(
    data: Mapping[str, Any], kind: str, location: SourceLocation
) -> list[RawManifest]:
    """Return the pods that `data` creates, or the fields that admission needs of a built-in."""
    if data.keys() & {"spec", "template", "objects"}:
        from podfit.inputs.custom_kinds import expansion

        if raw_manifests := list(expansion.iter_raw_manifests({**data, "kind": kind}, location)):
            return raw_manifests
    api_version = str(data.get("apiVersion") or "")
    if not (name := api_versions.find_built_in_kind(kind, api_version)):
        return []
    namespace = get_at_path(data, ("metadata", "namespace"))
    # An unrendered template action is no namespace, and the API server ignores a needless one.
    has_namespace = api_versions.is_namespaced(name) and is_dns_subdomain(str(namespace or ""))
    summary = {
        "apiVersion": "" if "{{" in api_version else api_version,
        "ownKind": kind,
        "metadata": {"namespace": str(namespace)} if has_namespace else {},
    }
    return [(summary, UnmodelledObject, location)]


def _expand_openshift_template(
    data: Mapping[str, Any], location: SourceLocation
) -> list[RawManifest] | None:
    from podfit.inputs.parsers import openshift_templates

    if not openshift_templates.is_template(data):
        return None
    raw_manifests = []
    for processed, item_location in openshift_templates.iter_processed_objects(data, location):
        for entry in iter_object_manifests(processed, item_location):
            openshift_templates.check_parameters(Manifest.parse(*entry), item_location)
            raw_manifests.append(entry)
    return raw_manifests


def _check_indentation(data: Mapping[str, Any], location: SourceLocation) -> None:
    if "spec" in data and data["spec"] is None and data.keys() - _TOP_LEVEL_KEYS:
        from podfit.inputs.parsers import fragments

        raise fragments.build_indentation_error(location.get_line(("spec",)))


def validate_manifest(manifest: Manifest) -> Manifest:
    _reject_unrendered_template(manifest)
    if isinstance(manifest.obj, Pod | Workload):
        return manifest  # The rule unknown-field reports what is misindented in pods.
    errors = [
        misindented.field_error
        for misindented in indentation.iter_misindented_keys(manifest.data, manifest.obj)
    ]
    return replace(manifest, errors=(*manifest.errors, *errors))


def _reject_unrendered_template(manifest: Manifest) -> None:
    """Raise InputError if a field that podfit uses has an unrendered template action."""
    text = manifest.location.source_file
    if text and text.is_templated:
        modelled_fields = repr(Manifest.from_object(manifest.obj).data)
        if match := yaml_parser.TEMPLATE_ACTION.search(modelled_fields):
            offset = max(
                text.content.find(re.sub(r"['\"].*", "", modelled_fields[match.start() :][:24])), 0
            )
            raise InputError(
                yaml_parser.TEMPLATE_MESSAGE, line=text.content.count("\n", 0, offset) + 1
            )
