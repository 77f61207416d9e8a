"""Detects labels and fields that are indented under the wrong parent.

podfit's models omit most fields, so decoding would silently ignore such a key.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from msgspec import inspect

from podfit.kube.model import affinity, node, pod
from podfit.kube.model.meta import (
    FieldPath,
    KubeObject,
    LabelSelector,
    Metadata,
    Requirement,
    get_type_info,
)
from podfit.kube.model.node import Node
from podfit.kube.model.pod import Container, PodSpec
from podfit.kube.model.workload import PodTemplate
from podfit.kube.validation.field_error import FieldError

# Types whose every field podfit models, so that any other key is unknown to Kubernetes too.
FULLY_MODELLED_TYPES = (
    affinity.Affinity,
    affinity.NodeAffinity,
    affinity.PreferredSchedulingTerm,
    affinity.PodAffinity,
    affinity.PodAffinityTerm,
    affinity.WeightedPodAffinityTerm,
    affinity.SpreadConstraint,
    node.NodeSelector,
    node.NodeSelectorTerm,
    pod.Resources,
    pod.Toleration,
    LabelSelector,
    Requirement,
)
# A label can resemble a field, so every field of a struct with labels must be listed.
UNMODELLED_FIELDS: dict[type, str] = {
    LabelSelector: "",
    PodTemplate: "",
    Node: "",
    Metadata: (
        "clusterName deletionGracePeriodSeconds finalizers generation managedFields "
        "resourceVersion selfLink"
    ),
    PodSpec: (
        "automountServiceAccountToken dnsConfig dnsPolicy enableServiceLinks ephemeralContainers "
        "evictionResponders hostAliases hostname hostnameOverride "
        "imagePullSecrets readinessGates restartPolicy schedulingGroup "
        "serviceAccount serviceAccountName setHostnameAsFQDN shareProcessNamespace subdomain "
        "terminationGracePeriodSeconds workloadRef"
    ),
}
# No Kubernetes field name has this form.
_PUNCTUATED_KEY = re.compile(r"[A-Za-z0-9]+([./-]+[A-Za-z0-9_]+)+")
_PLAIN_KEY = re.compile(r"[A-Za-z0-9]\w*")
_RESOURCES = ("cpu", "memory", "pods", "storage")
# No struct nested inside the owner of such a field has a field of the same name.
_UNIQUE_FIELDS = frozenset(
    ("affinity", "nodeName", "nodeSelector", "priorityClassName", "runtimeClassName")
) | {"schedulerName", "strategy", "tolerations", "topologySpreadConstraints", "volumes"}
_FIELD_TYPE_CACHE: dict[type, dict[str, inspect.Type]] = {}
_NESTED_TYPES = (inspect.StructType, inspect.VarTupleType)


class MisindentedKey(NamedTuple):
    path: FieldPath
    expected_parent: str
    """The preceding field that the key belongs under. Empty if the key is indented too far."""
    may_be_new_field: bool = False
    """True if the key is spelled like a field, which a newer Kubernetes version might define."""

    @property
    def hint(self) -> str:
        return (
            f"Indent it under {self.expected_parent}."
            if self.expected_parent
            else "Indent it less."
        )

    @property
    def field_error(self) -> FieldError:
        return FieldError(self.path, "is not a field here", self.hint)


def iter_misindented_keys(data: Mapping[str, Any], obj: KubeObject) -> Iterator[MisindentedKey]:
    """Yield the misindented keys in `data`, from which `obj` was decoded."""
    if "api_version" in data:  # The Python client uses snake_case keys.
        return
    for misindented in _scan_value(data, get_type_info(type(obj)), ()):
        if not (misindented.may_be_new_field and obj.is_stored):
            yield misindented


def _scan_value(
    data: object,
    expected: inspect.Type,
    path: FieldPath,
    ancestor_fields: frozenset[str] = frozenset(),
) -> Iterator[MisindentedKey]:
    if isinstance(expected, inspect.VarTupleType) and isinstance(data, list):
        for i, item in enumerate(data):
            yield from _scan_value(item, expected.item_type, (*path, i), ancestor_fields)
    if not (isinstance(expected, inspect.StructType) and isinstance(data, Mapping)):
        return
    fields, previous_key = _get_field_types(expected), ""
    direct_fields = (
        ("resources",) if expected.cls is Container else () if path else ("spec", "status")
    )
    inherited = _UNIQUE_FIELDS & (ancestor_fields | fields.keys()) | {
        key for key in direct_fields if key not in data
    }
    for key, value in data.items():
        if key in fields:
            previous_key = key
            # A pod's status has a reason and a message, like each of its conditions.
            if type(fields[key]) in _NESTED_TYPES and (key != "status" or expected.cls is Node):
                yield from _scan_value(value, fields[key], (*path, key), inherited)
        elif key == "kind" or key in _get_unmodelled_fields(expected.cls):
            previous_key = ""
        elif key in ancestor_fields and (key in _UNIQUE_FIELDS or not isinstance(value, str)):
            yield MisindentedKey((*path, key), "")
        elif previous_key and _is_valid_child(
            str(key), value, data[previous_key], fields[previous_key], expected.cls
        ):
            is_label = isinstance(fields[previous_key], inspect.DictType)
            may_be_new_field = (
                is_label and data[previous_key] and str(key).isalnum() and not str(key).islower()
            )
            yield MisindentedKey((*path, str(key)), previous_key, bool(may_be_new_field))
        else:
            previous_key = ""


def _is_valid_child(
    key: str, value: object, previous_value: object, expected: inspect.Type, parent: type
) -> bool:
    """Return True if `key` would be valid inside `previous_value`."""
    if (
        isinstance(expected, inspect.VarTupleType)
        and isinstance(previous_value, list)
        and previous_value
    ):
        previous_value, expected = previous_value[-1], expected.item_type
    # Nothing can be indented under {}.
    if not (
        previous_value is None
        or (isinstance(previous_value, Mapping) and previous_value and key not in previous_value)
    ):
        return False
    is_scalar = not isinstance(value, dict | list)
    if isinstance(expected, inspect.DictType) and is_scalar:
        if isinstance(expected.value_type, inspect.StrType):
            is_plain_label = parent in UNMODELLED_FIELDS and _PLAIN_KEY.fullmatch(key)
            return bool(is_plain_label or _PUNCTUATED_KEY.fullmatch(key))
        return key in _RESOURCES or bool(_PUNCTUATED_KEY.fullmatch(key))
    if not isinstance(expected, inspect.StructType):
        return False
    if key in (fields := _get_field_types(expected)):
        return True
    # The key may be unindented by several levels.
    last_key = next(reversed(list(previous_value)), None) if previous_value else None
    if (
        not previous_value
        or last_key not in fields
        or key in previous_value
        or key == "activeDeadlineSeconds"
    ):
        return False  # A Job has that field as well as its pods.
    # A plain word counts as a label only in a struct whose fields are all known.
    child_parent = expected.cls if parent in UNMODELLED_FIELDS else object
    return _is_valid_child(key, value, previous_value[last_key], fields[last_key], child_parent)


def _unwrap_optional(expected: inspect.Type) -> inspect.Type:
    return expected.types[0] if isinstance(expected, inspect.UnionType) else expected


def _get_field_types(struct_type: inspect.StructType) -> dict[str, inspect.Type]:
    if struct_type.cls not in _FIELD_TYPE_CACHE:
        _FIELD_TYPE_CACHE[struct_type.cls] = {
            field.encode_name: _unwrap_optional(field.type) for field in struct_type.fields
        }
    return _FIELD_TYPE_CACHE[struct_type.cls]


@cache
def _get_unmodelled_fields(model: type) -> frozenset[str]:
    return frozenset(UNMODELLED_FIELDS.get(model, "").split())
