"""Parses the output of aws, gcloud and az into records, and builds objects from them.

Objects are built after all sources are parsed, because a group's size and its machine type's
capacity are in different files.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from podfit.errors import InputError
from podfit.formatting import format_list
from podfit.inputs.clouds import aks, azure_sizes, ec2, eks, gce, gke
from podfit.inputs.clouds.records import Record
from podfit.kube.model.meta import KubeObject, parse_error_path
from podfit.kube.model.pools import NodeGroup
from podfit.manifest.document import SourceLocation
from podfit.manifest.source_file import PARTIAL_LIST_MESSAGE

_RECORD_TYPES_BY_KEY: Mapping[str, type[Record]] = {
    "InstanceTypes": ec2.InstanceTypeInfo,
    "InstanceTypeOfferings": ec2.InstanceTypeOffering,
    "AutoScalingGroups": eks.ScalingGroup,
    "nodegroup": eks.ManagedGroup,
    "nodePools": gke.Pool,
}
"""The record type for each top-level key that wraps records."""
_RECORD_TYPES: Sequence[type[Record]] = (
    *_RECORD_TYPES_BY_KEY.values(),
    gce.MachineType,
    aks.Cluster,
    aks.AgentPool,
    azure_sizes.Sku,
    azure_sizes.Size,
)


def parse_records(value: object, location: SourceLocation) -> list[Record] | None:
    """Return the records in `value`, or None if it is not the output of a cloud CLI."""
    first = value[0] if isinstance(value, list) and value else value
    if not isinstance(first, Mapping) or not (
        _find_wrapper_key(first) or _detect_record_type(first)
    ):
        return None
    return list(_iter_records(value, location))


def build_cloud_objects(
    records: Sequence[Record], other_objects: Sequence[KubeObject]
) -> list[KubeObject]:
    """Build instance types and node groups. `other_objects` supply what `records` omit."""
    groups = [
        *eks.iter_node_groups(records),
        *gke.iter_node_groups(records),
        *aks.iter_node_groups(records, other_objects),
    ]
    _check_single_cluster(groups)
    types = [
        *ec2.iter_instance_types(records, other_objects),
        *gce.iter_instance_types(records),
        *azure_sizes.iter_instance_types(records),
    ]
    return [*types, *groups]


def _find_wrapper_key(value: Mapping[str, Any]) -> str | None:
    """Return the key that wraps records.

    Helm values can use such a key too, so check its entries.
    """
    for key, model in _RECORD_TYPES_BY_KEY.items():
        inner = value.get(key)
        first = inner[0] if isinstance(inner, list) and inner else inner
        if isinstance(first, Mapping) and model.identifying_keys <= first.keys():
            return key
        if isinstance(inner, list | Mapping) and len(value) == 1:
            return key
    return None


def _detect_record_type(value: Mapping[str, Any]) -> type[Record] | None:
    return next((model for model in _RECORD_TYPES if model.identifying_keys <= value.keys()), None)


def _iter_records(
    value: object, location: SourceLocation, model: type[Record] | None = None
) -> Iterator[Record]:
    if isinstance(value, list):
        for i, item in enumerate(value):
            yield from _iter_records(item, location.get_child(i), model)
    elif not isinstance(value, Mapping):
        raise InputError(
            "this must be a mapping, like the entries beside it", line=location.get_line()
        )
    elif model := model or _detect_record_type(value):
        yield _decode_record(value, model, location)
    elif key := _find_wrapper_key(value):
        if value.get("NextToken"):
            raise InputError(PARTIAL_LIST_MESSAGE, line=location.get_line(("NextToken",)))
        yield from _iter_records(value[key], location.get_child(key), _RECORD_TYPES_BY_KEY[key])
    else:
        raise InputError(
            "this lacks fields that the entries beside it have", line=location.get_line()
        )


def _decode_record(
    value: Mapping[str, Any], model: type[Record], location: SourceLocation
) -> Record:
    try:
        # Not strict, because Google encodes 64-bit integers as strings.
        return msgspec.convert(value, model, strict=False)
    except msgspec.ValidationError as error:
        problem, _, raw_path = str(error).partition(" - at `$")
        path = parse_error_path(error)
        field = f"{raw_path.strip('.`')}: " if raw_path else ""
        cause = f"this is not as {model.command} prints it: {field}{problem}"
        raise InputError(cause, line=location.get_line(path)) from error


def _check_single_cluster(groups: Sequence[NodeGroup]) -> None:
    """Reject `groups` from several clusters, because nodes do not identify their cluster."""
    clusters = sorted({group.spec.cloud.cluster for group in groups} - {""})
    if len(clusters) > 1:
        raise InputError(
            f"the node groups belong to several clusters, {format_list(clusters)}; give those of "
            "one. For Auto Scaling groups, add --filters "
            "Name=tag-key,Values=k8s.io/cluster-autoscaler/CLUSTER"
        )
