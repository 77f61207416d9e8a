"""An object's origin, and the fields that its input format omits."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType

from msgspec import Struct


class UnknownField(StrEnum):
    """A part of an object that its input format omits. Snapshots store these values."""

    UID = "uid"
    """The object was read from `kubectl describe` output, so it is from a cluster."""
    AFFINITY = "affinity"
    """A pod's affinity, and the other fields that `kubectl describe` omits."""
    LABELS = "labels"
    """The pod is known only as a row in `kubectl describe node` output."""
    CONTROLLER = "owner"
    """The pod was declared inline on its node, a format with no controller or rules."""
    CONTAINERS = "containers"
    """The pod was built from a manifest fragment."""
    RESOURCES = "resources"
    """The node resources that the input does not specify."""
    TAINTS = "taints"


class Provenance(Struct, frozen=True, gc=False, omit_defaults=True):
    unknown: frozenset[UnknownField] = frozenset()
    unlisted_requests: Mapping[str, int] = MappingProxyType({})
    """A described node's requests that are not listed per pod, such as GPUs, in scheduler units."""

    stands_for: tuple[str, str, str] | None = None
    """The kind, namespace and name of the custom resource that this workload was derived from."""
    second_set: bool = False
    """True if that resource keeps all old pods until all new ones run (blue-green)."""
    is_generated: bool = False
    """True for a pod that podfit derived from a custom resource, whose operator may add fields."""

    @staticmethod
    def from_unknown_fields(*unknown: UnknownField) -> "Provenance":
        return Provenance(frozenset(unknown))


DEFAULT_PROVENANCE = Provenance()
"""Shared by every object that was read from JSON or YAML."""
