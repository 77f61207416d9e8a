"""A parser for the cluster-autoscaler-status ConfigMap: YAML since 1.30, plain text before."""

import re
from datetime import UTC, datetime

import msgspec
import yaml
from msgspec import Struct

from podfit.kube.model.meta import ApiStruct

MIN_TIME = datetime.min.replace(tzinfo=UTC)
_TIME_PATTERN = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)[.\d]* ?([+-]\d\d:?\d\d)?")


class GroupStatus(Struct, frozen=True):
    id: str
    """The cloud provider's ID of the group."""
    target_size: int | None = None
    """The cloud provider's target size."""
    min_size: int = 0
    max_size: int | None = None
    started_count: int = 0
    """The number of registered nodes that have finished starting."""
    starting_count: int = 0
    """The number of registered nodes that are still starting."""
    long_unregistered_count: int = 0
    """The number of instances that did not register before the timeout."""
    healthy: bool = True
    in_backoff: bool = False
    error: str = ""

    @property
    def upcoming_count(self) -> int:
        return (
            0
            if self.in_backoff
            else max((self.target_size or 0) - self.started_count - self.long_unregistered_count, 0)
        )


class AutoscalerStatus(Struct, frozen=True):
    groups: tuple[GroupStatus, ...] = ()
    """All autoscaled groups. Empty during autoscaler start-up, or if the text is malformed."""
    time: datetime = MIN_TIME
    healthy: bool = True


def parse_status(text: str) -> AutoscalerStatus:
    if re.search(r"^\s*Cluster-wide:", text, re.MULTILINE):
        return _parse_text_status(text)
    try:
        document = msgspec.convert(yaml.load(text, yaml.BaseLoader), _StatusDocument, strict=False)
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError):
        return AutoscalerStatus()
    healthy = document.cluster_wide.health.status != "Unhealthy"
    return AutoscalerStatus(
        tuple(map(_convert_entry, document.node_groups)), parse_timestamp(document.time), healthy
    )


def parse_timestamp(text: str) -> datetime:
    """Return the first timestamp in `text`, in Go's or the API server's format, or `MIN_TIME`."""
    match = _TIME_PATTERN.search(text)
    try:
        return datetime.fromisoformat(f"{match[1]}T{match[2]}{match[3] or 'Z'}" if match else "")
    except ValueError:
        return MIN_TIME


class _RegisteredNodeCounts(ApiStruct, frozen=True):
    total: int = 0
    ready: int = 0
    not_started: int = 0


class _NodeCounts(ApiStruct, frozen=True):
    registered: _RegisteredNodeCounts = _RegisteredNodeCounts()
    long_unregistered: int = 0


class _Health(ApiStruct, frozen=True):
    status: str = ""
    node_counts: _NodeCounts | None = None
    cloud_provider_target: int | None = None
    min_size: int = 0
    max_size: int | None = None


class _BackoffInfo(ApiStruct, frozen=True):
    error_code: str = ""
    error_message: str = ""


class _ScaleUp(ApiStruct, frozen=True):
    status: str = ""
    backoff_info: _BackoffInfo = _BackoffInfo()


class _StatusEntry(ApiStruct, frozen=True):
    name: str = ""
    health: _Health = _Health()
    scale_up: _ScaleUp = _ScaleUp()


class _StatusDocument(ApiStruct, frozen=True):
    time: str = ""
    cluster_wide: _StatusEntry = _StatusEntry()
    node_groups: tuple[_StatusEntry, ...] = ()


def _convert_entry(entry: _StatusEntry) -> GroupStatus:
    health, backoff = entry.health, entry.scale_up.backoff_info
    counts = health.node_counts or _NodeCounts(
        _RegisteredNodeCounts(health.cloud_provider_target or 0)
    )
    registered = counts.registered
    return GroupStatus(
        entry.name,
        health.cloud_provider_target,
        health.min_size,
        health.max_size,
        started_count=max(registered.total - registered.not_started, registered.ready),
        starting_count=registered.not_started,
        long_unregistered_count=counts.long_unregistered,
        healthy=health.status != "Unhealthy",
        in_backoff=entry.scale_up.status == "Backoff",
        error=": ".join(filter(None, (backoff.error_code, backoff.error_message))),
    )


def _parse_text_status(text: str) -> AutoscalerStatus:
    cluster_section, *sections = re.split(r"^[ \t]*Name:[ \t]+(?=\S)", text, flags=re.MULTILINE)
    return AutoscalerStatus(
        tuple(map(_parse_group_section, sections)),
        parse_timestamp(cluster_section),
        _is_healthy(cluster_section),
    )


def _is_healthy(section: str) -> bool:
    return not re.search(r"Health:\s+Unhealthy", section)


def _parse_group_section(section: str) -> GroupStatus:
    numbers = {key: int(n) for key, n in re.findall(r"\b([a-zA-Z]+)=(\d{1,9})", section)}
    return GroupStatus(
        section.splitlines()[0].strip(),
        numbers.get("cloudProviderTarget"),
        numbers.get("minSize", 0),
        numbers.get("maxSize"),
        started_count=numbers.get("ready", 0) + numbers.get("unready", 0),
        starting_count=numbers.get("notStarted", 0),
        long_unregistered_count=numbers.get("longUnregistered", 0),
        healthy=_is_healthy(section),
        in_backoff=bool(re.search(r"ScaleUp:\s+Backoff", section)),
    )
