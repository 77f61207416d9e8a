"""Decodes JSON or YAML cluster dumps, which can be a gigabyte, directly into objects."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar
from zlib import crc32

import msgspec

from podfit.errors import InputError
from podfit.inputs.cluster_part import ClusterPart, ObjectList, UnreadTypes
from podfit.inputs.discovery.unrecognized import SkippedInputCollector
from podfit.inputs.parsers import indentation, interning, snapshot
from podfit.inputs.parsers.objects import (
    get_item_kind,
    iter_manifests,
    iter_modelled_objects,
    parse_cloud_records,
)
from podfit.kube.admission.defaults import generate_name
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.node import Node
from podfit.kube.model.pools import PodfitObject
from podfit.kube.model.scheduler_config import KubeSchedulerConfiguration
from podfit.manifest import source_file
from podfit.manifest.document import (
    UNKNOWN_LOCATION,
    Manifest,
    RawManifest,
    SourceLocation,
    build_input_error,
    validate_podfit_kind,
)
from podfit.manifest.source_file import SourceFile

T = TypeVar("T")
# Up to this size, an invalid file is parsed again to find the line of the error.
_MAX_REPARSE_BYTES = 4 * 1024**2
_YAML_LIST = re.compile(rb"\s*+(---\r?\n)?apiVersion: [\w./]+\r?\nitems:")
_get_decoder: Callable[[type], msgspec.json.Decoder[Any]] = cache(msgspec.json.Decoder)


class _ListMeta(msgspec.Struct):
    continue_token: str | None = msgspec.field(default=None, name="continue")


class _TypeMeta(msgspec.Struct, frozen=True, rename="camel"):
    api_version: str = ""
    kind: str = ""


class _List(msgspec.Struct):
    items: list[msgspec.Raw] | None
    kind: str = "List"
    metadata: _ListMeta | None = None
    podfit: object = None


def has_dump_prefix(data: bytes) -> bool:
    return source_file.is_json(data[:4096]) or bool(_YAML_LIST.match(data[:4096]))


def try_fast_parse(title: str, data: bytes) -> ClusterPart | None:
    """Parse unmodified kubectl output without copying `data`. Return None for other input."""
    try:
        if source_file.is_json(data):
            part: ClusterPart | None = _parse_json(data)
        else:
            part = _parse_yaml(data) if _YAML_LIST.match(data) else None
        if part and any(map(_needs_name, part.objects)):
            _generate_names(part, seed=repr((title, crc32(data))))
        return part
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError):
        return None
    except InputError:
        if len(data) > _MAX_REPARSE_BYTES:
            raise
        return None


def parse_dump(text: SourceFile, skipped: SkippedInputCollector) -> ClusterPart:
    """Parse any JSON or YAML, and report the line of each error."""
    data = text.content.encode()
    if text.is_pasted and (part := try_fast_parse(text.file, data)):
        return part
    check_large_dump(data)
    values, is_yaml = source_file.parse_documents(text), not source_file.is_json_text(text)
    part, standalone = ClusterPart([]), ObjectList("", [])
    lists_by_document: dict[int, ObjectList] = {}
    for document_index, value in enumerate(values):
        if isinstance(value, dict) and "items" in value:
            lists_by_document[document_index] = ObjectList(str(value.get("kind")), [])
            _add_snapshot_coverage(part, value.get("podfit"))
    part.object_lists = [*lists_by_document.values(), standalone]
    for document_index, value in enumerate(values):
        if _try_add_cloud_records(part, value, SourceLocation(text, document_index)):
            values[document_index] = []
    values = skipped.skip_unrecognized_documents(text, values)
    for manifest in iter_manifests(text, values, part.unread_types):
        obj = _require_name(manifest.get_valid_object(), manifest.location)
        if is_yaml:
            _check_indentation(obj, manifest.data, manifest.location)
        part.objects.append(obj)
        lists_by_document.get(manifest.location.document_index, standalone).objects.append(obj)
    return part


def convert_documents(values: Iterable[Mapping[str, Any]]) -> ClusterPart:
    """Build a cluster part from already parsed `values`, which have no line numbers."""
    part, standalone = ClusterPart([]), ObjectList("", [])
    for index, value in enumerate(values):
        if _try_add_cloud_records(part, value, UNKNOWN_LOCATION):
            continue
        object_list = standalone
        if "items" in value:
            part.object_lists.append(
                object_list := ObjectList(str(value.get("kind") or "List"), [])
            )
            _add_snapshot_coverage(part, value.get("podfit"))
        for data, model, location in iter_modelled_objects(
            value, SourceLocation(document_index=index)
        ):
            part.objects.append(
                obj := _require_name(Manifest.parse(data, model, location).get_valid_object())
            )
            object_list.objects.append(obj)
    part.object_lists.append(standalone)
    return part


def _try_add_cloud_records(part: ClusterPart, value: object, location: SourceLocation) -> bool:
    records = parse_cloud_records(value, location)
    part.cloud_records += records or ()
    return records is not None


def _add_snapshot_coverage(part: ClusterPart, header: object) -> None:
    if header is not None:
        declared = snapshot.parse_coverage(header)
        part.coverage = part.coverage | declared if part.coverage else declared


def _require_name(obj: KubeObject, location: SourceLocation = UNKNOWN_LOCATION) -> KubeObject:
    """Return `obj`, or raise InputError if it has no name. Unnamed objects would collide."""
    if not obj.name:
        raise InputError(f"this {obj.ref.kind} has no name", line=location.get_line(("metadata",)))
    return obj


def _needs_name(obj: KubeObject) -> bool:
    return not (obj.metadata.name or isinstance(obj, KubeSchedulerConfiguration))


def _generate_names(part: ClusterPart, seed: str) -> None:
    """Name the objects of `part` that have only `generateName`. Raises InputError for no name."""
    part.objects = []
    for object_list in part.object_lists:
        for index, obj in enumerate(object_list.objects):
            if _needs_name(obj):
                prefix = _require_name(obj).metadata.generate_name
                name = generate_name(prefix, seed, offset=len(part.objects) + index)
                object_list.objects[index] = obj.with_metadata(name=name)
        part.objects += object_list.objects


def _check_indentation(
    obj: KubeObject, data: Mapping[str, Any], location: SourceLocation = UNKNOWN_LOCATION
) -> None:
    if obj.is_stored and type(obj) is not Node:  # In a dump, only nodes are edited by hand.
        return
    if misindented := next(indentation.iter_misindented_keys(data, obj), None):
        raise build_input_error(misindented.field_error, str(obj.ref), location)


def _parse_json(data: bytes) -> ClusterPart:
    part = ClusterPart([])
    for object_list in _decode_lists(data):
        if object_list.metadata and object_list.metadata.continue_token:
            raise InputError(source_file.PARTIAL_LIST_MESSAGE)
        _add_snapshot_coverage(part, object_list.podfit)
        has_provenance = object_list.podfit is not None and snapshot.has_provenance_annotations(
            data
        )
        objects = (
            _decode_items_with_provenance(object_list)
            if has_provenance
            else _decode_items(object_list, part)
        )
        part.object_lists.append(
            ObjectList(object_list.kind, list(interning.intern_pod_fields(objects)))
        )
        part.objects += part.object_lists[-1].objects
    return part


def _decode_lists(data: bytes) -> list[_List]:
    """Decode one or more concatenated JSON values.

    Values that are not lists form one extra list.
    """
    with suppress(msgspec.DecodeError):
        if (single_list := _get_decoder(_List).decode(data)).kind.endswith("List"):
            return [single_list]
    lists, standalone = [], []
    for value in _get_decoder(msgspec.Raw).decode_lines(data):
        with suppress(msgspec.ValidationError):
            if (object_list := _get_decoder(_List).decode(value)).kind.endswith("List"):
                lists.append(object_list)
                continue
        standalone.append(value)
    return [*lists, _List(standalone, kind="")]


def _decode_items(object_list: _List, part: ClusterPart) -> Iterator[KubeObject]:
    """Yield the list's objects.

    After the first of each type, items decode directly to its model.
    """
    models: dict[_TypeMeta, type[KubeObject]] = {}
    model: type[KubeObject] | None = None
    api_version = ""
    for raw in object_list.items or ():
        # Objects of one kind are consecutive, so try the previous item's model first.
        obj = _try_decode(raw, model) if model else None
        if obj and obj.api_version == api_version:
            yield obj
            continue
        type_meta = _try_decode(raw, _TypeMeta)
        if type_meta and type_meta in models and (obj := _try_decode(raw, models[type_meta])):
            model, api_version = type(obj), obj.api_version
            yield obj
            continue
        value = msgspec.json.decode(raw)
        if not object_list.kind and _try_add_cloud_records(part, value, UNKNOWN_LOCATION):
            continue
        for obj in _convert_objects(value, get_item_kind(object_list.kind), part.unread_types):
            # Decoding these kinds directly would ignore their misspelled fields.
            needs_validation = isinstance(obj, PodfitObject | KubeSchedulerConfiguration)
            model, api_version = None if needs_validation else type(obj), obj.api_version
            models |= {_TypeMeta(api_version, model.__name__): model} if model else {}
            yield obj


def _try_decode(raw: msgspec.Raw, model: type[T]) -> T | None:
    try:
        decoded: T = _get_decoder(model).decode(raw)
    except msgspec.ValidationError:
        return None
    return decoded


def _decode_items_with_provenance(object_list: _List) -> Iterator[KubeObject]:
    for raw in object_list.items or ():
        item = msgspec.json.decode(raw)
        for obj in _convert_objects(item, get_item_kind(object_list.kind)):
            yield obj.with_metadata(provenance=snapshot.parse_provenance(item))


def _convert_objects(
    value: object, kind: str, unread_types: UnreadTypes | None = None
) -> Iterator[KubeObject]:
    return map(_convert_object, iter_modelled_objects(value, UNKNOWN_LOCATION, kind, unread_types))


def _convert_object(entry: RawManifest) -> KubeObject:
    data, model, _ = entry
    try:
        obj = msgspec.convert(data, model)
    except msgspec.ValidationError:
        return Manifest.parse(data, model).get_valid_object()
    validate_podfit_kind(data, obj, UNKNOWN_LOCATION)
    return obj


def _parse_yaml(data: bytes) -> ClusterPart | None:
    from podfit.inputs.parsers import yaml_lists

    if (list_spans := yaml_lists.find_list_spans(data)) is None:
        return None
    part = ClusterPart([])
    for object_list in list_spans:
        items, kind = yaml_lists.iter_items(data, object_list), get_item_kind(object_list.kind)
        entries = (
            entry
            for item in items
            for entry in iter_modelled_objects(item, UNKNOWN_LOCATION, kind, part.unread_types)
        )
        objects = list(interning.intern_pod_fields(map(_convert_and_check_indentation, entries)))
        part.object_lists.append(ObjectList(object_list.kind, objects))
        part.objects += objects
    return part


def _convert_and_check_indentation(entry: RawManifest) -> KubeObject:
    obj = _convert_object(entry)
    _check_indentation(obj, entry[0])
    return obj


def check_large_dump(data: bytes) -> None:
    """Raise InputError if `data` is too large to parse with line numbers, and is invalid or
    truncated.
    """
    if len(data) <= _MAX_REPARSE_BYTES:
        return
    if source_file.is_json(data):
        try:
            _get_decoder(msgspec.Raw).decode_lines(data)
        except (msgspec.DecodeError, RecursionError) as error:
            raise source_file.build_json_error(error, data) from error
    elif _YAML_LIST.match(data) and b"\nkind: " not in data:
        raise InputError(source_file.TRUNCATED_LIST_MESSAGE, line=data.count(b"\n") + 1)
