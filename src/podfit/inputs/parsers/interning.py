"""Shares equal field values between consecutive pods, which are usually replicas.

This more than halves the memory of a cluster's pods, and speeds up every later pass.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import force_setattr

from podfit.kube.model.meta import ApiStruct, KubeObject
from podfit.kube.model.pod import Pod

_METADATA_FIELDS = "generate_name", "namespace", "labels", "owner_references"
_SPEC_FIELDS = (
    "containers",
    "init_containers",
    "affinity",
    "tolerations",
    "topology_spread_constraints",
    "security_context",
)
_STATUS_FIELDS = "conditions", "container_statuses"


def intern_pod_fields(objects: Iterable[KubeObject]) -> Iterator[KubeObject]:
    """Yield `objects` with equal fields shared. They are mutated, so they must be newly decoded."""
    previous: Pod | None = None
    for obj in objects:
        if type(obj) is Pod:
            if previous:
                _share_equal_fields(obj.metadata, previous.metadata, _METADATA_FIELDS)
                _share_equal_fields(obj.spec, previous.spec, _SPEC_FIELDS)
                _share_equal_fields(obj.status, previous.status, _STATUS_FIELDS)
            previous = obj
        yield obj


def _share_equal_fields(struct: ApiStruct, previous: ApiStruct, fields: tuple[str, ...]) -> None:
    for field in fields:
        if (value := getattr(struct, field)) and value == (
            previous_value := getattr(previous, field)
        ):
            force_setattr(struct, field, previous_value)
