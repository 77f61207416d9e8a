"""Parses `kubectl describe pod`. Only scheduling fields are read, and no others are quoted."""

import re
from collections.abc import Iterator

from podfit.errors import InputError
from podfit.inputs.parsers.text import describe_layout, notation
from podfit.inputs.parsers.text.describe_layout import Entry, Fields
from podfit.kube.model.affinity import SpreadConstraint
from podfit.kube.model.meta import LabelSelector, Metadata, OwnerReference, Requirement
from podfit.kube.model.pod import (
    DEFAULT_SCHEDULER,
    Condition,
    Container,
    ContainerPort,
    ContainerState,
    ContainerStateWaiting,
    ContainerStatus,
    Pod,
    PodSpec,
    PodStatus,
    Resources,
    Toleration,
)
from podfit.kube.model.provenance import Provenance, UnknownField
from podfit.kube.model.storage import ClaimSource, Volume

_PORT = re.compile(r"(?<![0-9])([0-9]{1,5})/(TCP|UDP|SCTP)")
_TOLERATION = re.compile(
    r"(?!op=Exists(?: |$))(?P<key>[\w./-]*)(?:=(?P<value>[\w.-]*))?"
    r"(?::(?P<effect>NoSchedule|PreferNoSchedule|NoExecute))?"
    r"(?: op=(?P<operator>Exists|Gt|Lt))?(?: for (?P<seconds>-?[0-9]{1,18})s)?"
)
_SPREAD = re.compile(
    r"([\w./-]+):(DoNotSchedule|ScheduleAnyway) when max skew ([0-9]{1,9}) is exceeded"
    r"(?: for selector (.*))?"
)
_REQUIREMENT = re.compile(r"(!?)([\w./-]+)(?:=([\w.-]*)| (in|notin) \(([\w.,-]*)\))?(?:,|$)")
_AGE = re.compile(r"\S+\s+(?:\(x[^)]{0,40}\)\s+)?")
_PROVENANCE = Provenance.from_unknown_fields(UnknownField.UID, UnknownField.AFFINITY)
_UNREACHABLE = "node.kubernetes.io/unreachable"
# The description gives only a relative time, and only the timestamp's presence matters.
_PLACEHOLDER_TIMESTAMP = "1970-01-01T00:00:00Z"


def parse_pod(fields: Fields) -> Pod:
    tolerations = _parse_tolerations(fields["Tolerations"])
    # Only events follow the tolerations, and the API server gives every pod this toleration.
    if "Events" not in fields and all(toleration.key != _UNREACHABLE for toleration in tolerations):
        raise describe_layout.build_truncation_error(fields)
    if "Image" in fields:
        raise describe_layout.build_indentation_error(fields["Containers"])
    if not fields["Containers"].nested_lines or "Tolerations" not in fields:
        raise describe_layout.build_truncation_error(fields)
    name, phase = fields["Name"].value, fields["Status"].value.partition(" ")[0]
    kind, _, owner = fields["Controlled By"].value.partition("/")
    scheduler, conditions = _parse_last_failure(fields["Events"])
    node_name = fields["Node"].value.partition("/")[0]
    return Pod(
        api_version="v1",
        metadata=Metadata(
            name,
            namespace=fields["Namespace"].value,
            labels=_parse_labels(fields["Labels"]),
            provenance=_PROVENANCE,
            owner_references=(OwnerReference("", kind, owner, controller=True),) if owner else (),
            deletion_timestamp=_PLACEHOLDER_TIMESTAMP if phase == "Terminating" else None,
        ),
        spec=PodSpec(
            containers=tuple(_parse_containers(fields["Containers"])),
            init_containers=tuple(_parse_containers(fields["Init Containers"])),
            resources=_parse_resources(fields["Resources"].parse_fields())
            if "Resources" in fields
            else None,
            node_name=node_name,
            node_selector=_parse_labels(fields["Node-Selectors"]),
            tolerations=tolerations,
            topology_spread_constraints=tuple(
                _parse_spread_constraints(fields["Topology Spread Constraints"])
            ),
            volumes=tuple(_parse_claim_volumes(fields["Volumes"], name)),
            priority=_parse_priority(fields["Priority"]),
            priority_class_name=fields["Priority Class Name"].value,
            runtime_class_name=fields["Runtime Class Name"].value or None,
            scheduler_name=scheduler,
        ),
        status=PodStatus(
            phase="" if phase == "Terminating" else phase,
            nominated_node_name=fields["NominatedNodeName"].value,
            conditions=() if node_name else conditions,
            container_statuses=tuple(_parse_waiting_statuses(fields["Containers"])),
            init_container_statuses=tuple(_parse_waiting_statuses(fields["Init Containers"])),
        ),
    )


def _build_parse_error(entry: Entry) -> InputError:
    cause = f"{entry.key} is not as kubectl writes it; get the pod with -o yaml instead"
    return InputError(cause, line=entry.line)


def _parse_labels(entry: Entry) -> dict[str, str]:
    try:
        return notation.parse_labels(entry.list_values(), entry.line)
    except InputError as error:
        raise _build_parse_error(entry) from error


def _parse_priority(entry: Entry) -> int:
    if not re.fullmatch(r"(-?1?[0-9]{1,9}|2000[0-9]{6})?", entry.value):
        raise _build_parse_error(entry)
    return int(entry.value or 0)


def _parse_resources(fields: Fields) -> Resources:
    try:
        return Resources(fields["Requests"].parse_quantities(), fields["Limits"].parse_quantities())
    except InputError as error:
        cause = "this is not an amount of a resource; get the pod with -o yaml instead"
        raise InputError(cause, line=error.line) from error


def _parse_containers(section: Entry) -> Iterator[Container]:
    for name, entry in section.parse_fields().items():
        fields = entry.parse_fields()
        if "Image" not in fields or any(key in fields for key in ("cpu", "memory")):
            raise describe_layout.build_indentation_error(entry)
        container_ports, host_ports = (
            _PORT.findall(fields[key].value or fields[f"{key}s"].value)
            for key in ("Port", "Host Port")
        )
        ports = tuple(
            ContainerPort("", int(host), int(number), protocol)
            for (number, protocol), (host, _) in zip(container_ports, host_ports, strict=False)
        )
        yield Container(name, fields["Image"].value, _parse_resources(fields), ports)


def _parse_waiting_statuses(section: Entry) -> Iterator[ContainerStatus]:
    for name, entry in section.parse_fields().items():
        if (state := entry.parse_fields()["State"]).value == "Waiting":
            yield ContainerStatus(
                name, ContainerState(ContainerStateWaiting(state.parse_fields()["Reason"].value))
            )


def _parse_tolerations(entry: Entry) -> tuple[Toleration, ...]:
    matches = []
    for text in entry.list_values():
        if not (match := _TOLERATION.fullmatch(f" {text}" if text[:9] == "op=Exists" else text)):
            raise _build_parse_error(entry)
        matches.append(match)
    # Before 1.19, kubectl did not write op=Exists, which this default toleration always has.
    omits_operator = any(
        match["key"] == _UNREACHABLE and not match["operator"] for match in matches
    )
    return tuple(
        Toleration(
            match["key"],
            match["operator"] or ("Exists" if omits_operator and not match["value"] else "Equal"),
            match["value"] or "",
            match["effect"] or "",
            int(match["seconds"]) if match["seconds"] else None,
        )
        for match in matches
    )


def _parse_spread_constraints(entry: Entry) -> Iterator[SpreadConstraint]:
    for text in entry.list_values():
        if not (match := _SPREAD.fullmatch(text)):
            raise _build_parse_error(entry)
        selector = None if match[4] is None else _parse_selector(match[4], entry)
        yield SpreadConstraint(int(match[3]), match[1], match[2], selector)


def _parse_selector(text: str, entry: Entry) -> LabelSelector:
    labels, expressions, offset = {}, [], 0
    while text != notation.NONE and offset < len(text):
        if not (match := _REQUIREMENT.match(text, offset)):
            raise _build_parse_error(entry)
        negation, key, value, keyword, values = match.groups()
        if value is not None:
            labels[key] = value
        elif keyword:
            operator = "In" if keyword == "in" else "NotIn"
            expressions.append(Requirement(key, operator, tuple(values.split(","))))
        else:
            expressions.append(Requirement(key, "DoesNotExist" if negation else "Exists"))
        offset = match.end()
    return LabelSelector(labels, tuple(expressions))


def _parse_claim_volumes(section: Entry, pod_name: str) -> Iterator[Volume]:
    for name, entry in section.parse_fields().items():
        fields = entry.parse_fields()
        is_ephemeral = fields["Type"].value.startswith("EphemeralVolume")
        if claim := f"{pod_name}-{name}" if is_ephemeral else fields["ClaimName"].value:
            yield Volume(name=name, persistent_volume_claim=ClaimSource(claim))


def _parse_last_failure(events: Entry) -> tuple[str, tuple[Condition, ...]]:
    """Return the scheduler of the last FailedScheduling event, and its message as a condition."""
    for _, text in reversed(events.nested_lines):
        match text.split(None, 2):
            case ["Warning", "FailedScheduling", rest] if age := _AGE.match(rest):
                source, _, message = rest[age.end() :].partition("  ")
                if source in ("karpenter", "cluster-autoscaler"):
                    continue
                if not message or " " in source:  # Some schedulers leave From empty.
                    source, message = DEFAULT_SCHEDULER, rest[age.end() :]
                message = message.strip().removeprefix(f"{DEFAULT_SCHEDULER} ")
                return source, (Condition("PodScheduled", "False", "Unschedulable", message),)
    return DEFAULT_SCHEDULER, ()
