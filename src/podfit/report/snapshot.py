"""Encoding of a snapshot: a cluster's scheduling fields and its coverage."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from podfit.inputs.parsers.snapshot import VERSION, Header, to_snapshot_item
from podfit.kube.model.event import Event
from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pod import Condition, Pod
from podfit.kube.store.coverage import Coverage
from podfit.kube.store.input_time import compute_input_time
from podfit.kube.timestamps import format_timestamp
from podfit.report.json_output import escape_non_ascii


def encode_snapshot(objects: Iterable[KubeObject], coverage: Coverage) -> bytes:
    """Return JSON with one object per line, so that grep and diff work on it."""
    objects, capture_time = list(objects), coverage.capture_time
    seconds = capture_time.seconds if capture_time else compute_input_time(objects, coverage)
    header = Header(
        VERSION,
        whole=sorted(kind.__name__ for kind in coverage.complete_kinds),
        whole_in=dict(
            sorted((k.__name__, sorted(v)) for k, v in coverage.complete_namespaces.items())
        ),
        complete=coverage.complete,
        basis=coverage.basis,
        outlined=coverage.has_partial_pods,
        model_revision=coverage.model_revision.value,
        listed=dict(sorted((k.__name__, sorted(v)) for k, v in coverage.listed_namespaces.items())),
        forbidden=sorted(kind.__name__ for kind in coverage.forbidden_kinds),
        kubernetes="" if coverage.kubernetes.source == "kubelets" else coverage.kubernetes.text,
        captured_at=format_timestamp(seconds) if seconds else "",
    )
    objects_by_ref = {obj.ref: obj for obj in objects if _is_about_scheduling(obj)}
    items = (
        msgspec.json.encode(to_snapshot_item(_sanitize_object(obj)))
        for obj in objects_by_ref.values()
    )
    encoded = b'{"apiVersion":"v1","kind":"List","podfit":%b,"items":[\n%b\n]}' % (
        msgspec.json.encode(header),
        b",\n".join(items),
    )
    return escape_non_ascii(encoded)


def _is_about_scheduling(obj: KubeObject) -> bool:
    return not isinstance(obj, Event) or obj.is_scheduling_event


def _sanitize_object(obj: KubeObject) -> KubeObject:
    """Redact condition messages. The model has already dropped all other sensitive fields."""
    if isinstance(obj, Pod) and any(condition.message for condition in obj.status.conditions):
        conditions = tuple(map(_redact_condition, obj.status.conditions))
        obj = replace(obj, status=replace(obj.status, conditions=conditions))
    return obj if obj.api_version else replace(obj, api_version=obj.group_version)


def _redact_condition(condition: Condition) -> Condition:
    """Clear the message unless it is the scheduler's: other controllers may put anything in it."""
    return condition if condition.type == "PodScheduled" else replace(condition, message="")
