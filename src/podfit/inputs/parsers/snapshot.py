"""The snapshot format: a List whose `podfit` key declares its version and coverage."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec

from podfit.errors import InputError
from podfit.kube.model import KINDS
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.provenance import DEFAULT_PROVENANCE, Provenance, UnknownField
from podfit.kube.model.revision import (
    CURRENT_REVISION,
    ModelRevision,
)
from podfit.kube.store.coverage import CaptureTime, Coverage
from podfit.kube.timestamps import parse_timestamp
from podfit.kube.versions.version import ClusterVersion

VERSION: Literal[1] = 1
# A snapshot stores each object's provenance in two annotations, which mean nothing elsewhere.
_UNKNOWN_ANNOTATION, _REQUESTS_ANNOTATION = "podfit/lacks", "podfit/held"
_REQUEST = re.compile(r"(?:^|,)([^,=]+)=([0-9]{1,30})(?=,|$)")


class Header(msgspec.Struct, rename="camel", omit_defaults=True):
    snapshot: Literal[1]
    whole: list[str]
    whole_in: dict[str, list[str]] = {}
    complete: bool = False
    basis: str = Coverage().basis
    outlined: bool = False
    listed: dict[str, list[str]] = {}
    forbidden: list[str] = []
    kubernetes: str = ""
    """The version from the server or the user, if any. Kubelet versions are stored in the nodes."""
    model_revision: Annotated[int, msgspec.Meta(ge=1)] = ModelRevision.INITIAL.value
    captured_at: str = ""


def parse_coverage(header: object) -> Coverage:
    version = header.get("snapshot") if isinstance(header, Mapping) else None
    if isinstance(version, int) and version > VERSION:
        raise InputError(
            f"is a snapshot of version {version}, and this podfit reads up to version {VERSION}: "
            "upgrade podfit"
        )
    try:
        decoded = msgspec.convert(header, Header)
    except msgspec.ValidationError as error:
        raise InputError(f"is not a snapshot that this podfit can read: {error}") from error
    captured_at = parse_timestamp(decoded.captured_at)
    return Coverage(
        complete=decoded.complete,
        complete_kinds=frozenset(KINDS[kind] for kind in decoded.whole if kind in KINDS),
        complete_namespaces={
            KINDS[kind]: frozenset(names)
            for kind, names in decoded.whole_in.items()
            if kind in KINDS
        },
        basis=decoded.basis,
        has_partial_pods=decoded.outlined,
        model_revision=ModelRevision(min(decoded.model_revision, CURRENT_REVISION)),
        listed_namespaces={
            KINDS[kind]: frozenset(names) for kind, names in decoded.listed.items() if kind in KINDS
        },
        forbidden_kinds=frozenset(KINDS[kind] for kind in decoded.forbidden if kind in KINDS),
        kubernetes=ClusterVersion.from_source("snapshot", decoded.kubernetes),
        capture_time=CaptureTime(captured_at) if captured_at else None,
    )


def has_provenance_annotations(data: bytes) -> bool:
    """Return False if no item in `data` has provenance, so that the slower decoding can be
    skipped.
    """
    return bool(re.search(rb'"podfit\\?/', data))


def parse_provenance(item: object) -> Provenance:
    """Return the provenance that is stored in the annotations of a snapshot's `item`."""
    metadata = item.get("metadata") if isinstance(item, Mapping) else None
    annotations = metadata.get("annotations") if isinstance(metadata, Mapping) else None
    if not isinstance(annotations, Mapping) or not (
        _UNKNOWN_ANNOTATION in annotations or _REQUESTS_ANNOTATION in annotations
    ):
        return DEFAULT_PROVENANCE
    unknown_names = str(annotations.get(_UNKNOWN_ANNOTATION)).split()
    requests = _REQUEST.findall(str(annotations.get(_REQUESTS_ANNOTATION)))
    provenance = Provenance.from_unknown_fields(
        *(part for part in UnknownField if part in unknown_names)
    )
    if not requests:
        return provenance
    return Provenance(provenance.unknown, {name: int(amount) for name, amount in requests})


def to_snapshot_item(obj: KubeObject) -> object:
    """Return the value to encode for `obj`, with the annotations that `parse_provenance` reads."""
    if obj.provenance is DEFAULT_PROVENANCE:
        return obj
    requests = obj.provenance.unlisted_requests
    provenance_annotations = {
        _UNKNOWN_ANNOTATION: " ".join(part for part in UnknownField if part in obj.unknown_fields),
        _REQUESTS_ANNOTATION: ",".join(f"{name}={amount}" for name, amount in requests.items()),
    }
    item = msgspec.to_builtins(obj.without_provenance())
    annotations = item["metadata"].setdefault("annotations", {})
    annotations |= {key: value for key, value in provenance_annotations.items() if value}
    return item
