"""JSON encoding of reports. Keys may be added, but never removed or renamed."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

import msgspec

from podfit.kube.store.coverage import Coverage
from podfit.results.explain import Blocked, Explanation

SCHEMA_VERSION = 1
# Larger documents are read only by programs, and indentation would double their size.
_MAX_INDENTED_BYTES = 4 * 1024**2
_NON_ASCII_PATTERN = re.compile(rb"[\x7f-\xff]+")


def encode_document(**content: object) -> str:
    compact = msgspec.json.encode({"schema": SCHEMA_VERSION, **content})
    return escape_non_ascii(
        msgspec.json.format(compact) if len(compact) < _MAX_INDENTED_BYTES else compact
    ).decode()


def escape_non_ascii(encoded: bytes) -> bytes:
    """JSON does not escape control characters above 0x7E, which a terminal may interpret."""
    if encoded.isascii() and b"\x7f" not in encoded:
        return encoded
    return _NON_ASCII_PATTERN.sub(
        lambda match: json.dumps(match[0].decode())[1:-1].encode(), encoded
    )


def encode_cluster_document(coverage: Coverage, /, **content: object) -> str:
    """Encode `content` with the Kubernetes version and the connection of `coverage`."""
    kubernetes = coverage.kubernetes
    version = {
        "version": str(kubernetes.effective),
        "source": kubernetes.source,
        "stated": None if kubernetes.source == "default" else str(kubernetes.reported),
    }
    return encode_document(kubernetes=version, connection=coverage.connection, **content)


def serialize_fields(result: Any, **overrides: object) -> dict[str, Any]:
    """Return the fields of the dataclass `result`, without `*_ref` and `*_refs` at any depth.

    A field that is named in `overrides` gets that value instead.
    """
    return {
        name: overrides[name] if name in overrides else _serialize_value(getattr(result, name))
        for name in (field.name for field in fields(result))
        if not name.endswith(("_ref", "_refs"))
    }


def _serialize_value(value: object) -> object:
    if isinstance(value, list) and value and is_dataclass(value[0]):
        return [serialize_fields(element) for element in value]
    return serialize_fields(value) if is_dataclass(value) else value


def serialize_blocked(entries: Sequence[Blocked]) -> list[Mapping[str, Any]]:
    return [
        {
            "plugin": entry.plugin,
            "code": entry.code,
            "message": entry.message,
            "nodes": entry.nodes,
            "field": entry.field_path,
            "hidden": entry.hidden,
            "details": {node: text for node, text in entry.details.items() if text},
        }
        for entry in entries
    ]


def serialize_explanations(results: Sequence[Explanation]) -> Iterator[Mapping[str, Any]]:
    """Yield each result. Identical replicas share encoded node lists, without `details`."""
    encoded_by_name: dict[str, list[object]] = {}
    for result in results:
        if not result.same_as:
            yield _serialize_explanation(result, result.fits[:], serialize_blocked(result.blocked))
            continue
        if result.same_as not in encoded_by_name:
            node_lists = (
                result.fits[:],
                serialize_blocked([replace(entry, details={}) for entry in result.blocked]),
            )
            encoded_by_name[result.same_as] = [
                msgspec.Raw(msgspec.json.encode(node_list)) for node_list in node_lists
            ]
        yield _serialize_explanation(result, *encoded_by_name[result.same_as])


def _serialize_explanation(result: Explanation, fits: object, reasons: object) -> Mapping[str, Any]:
    return {
        "name": result.name,
        "kind": result.kind,
        "verdict": result.verdict,
        "total_nodes": result.total_nodes,
        "fits": fits,
        "blocked": reasons,
        "event": result.event,
        "preemption": result.preemption,
        "fixes": result.fixes,
        "non_fixes": result.non_fixes,
        "hints": result.hints,
        "search_cut_short": result.search_cut_short,
        "preferences": result.preferences,
        "findings": result.findings,
        "unchecked": result.unchecked,
        "notes": result.notes,
        "cross_check": result.cross_check,
        "same_as": result.same_as,
        "node": result.node,
        "waiting": result.waiting,
        "scale_up": result.scale_up,
        "placement": result.placement,
        "hold": result.hold,
        "profile": result.profile,
        "competition": result.competition,
    }


def append_non_empty(document: str, **values: object) -> str:
    """Return the JSON `document`, with a key for each of `values` that is not empty."""
    if not (added := {key: value for key, value in values.items() if value}):
        return document
    content = msgspec.json.decode(document, type=dict[str, msgspec.Raw])
    return encode_document(**content, **added)
