"""`ClusterPart`, the cluster data parsed from one source."""

from enum import IntEnum
from typing import TYPE_CHECKING

from msgspec import Struct, field

from podfit.kube.model.meta import KubeObject
from podfit.kube.model.pod import Pod
from podfit.kube.requests import Amounts
from podfit.kube.store.coverage import Coverage

if TYPE_CHECKING:
    from podfit.inputs.clouds.records import Record

UnreadTypes = set[tuple[str, str]]
"""The kind and the apiVersion of objects that have no model."""


class DetailLevel(IntEnum):
    """The detail that an input format gives.

    Of two versions of an object, the higher level wins.
    """

    TYPED_LABELS = 0
    TABLE_ROW = 1
    TYPED = 2
    DESCRIBED = 3
    FULL = 4


class NodeAllocation(Struct):
    """The pod rows and total requests that `kubectl describe node` lists."""

    pods: list[Pod]
    totals: Amounts


class ObjectList(Struct):
    """The objects of one list, such as the output of one `kubectl get`."""

    kind: str
    """The list kind, such as List or PodList. Empty for documents outside any list."""
    objects: list[KubeObject]


class ClusterPart(Struct):
    objects: list[KubeObject]
    detail: DetailLevel = DetailLevel.FULL
    coverage: Coverage | None = None
    """The coverage that the source declares, as a snapshot does."""
    object_lists: list[ObjectList] = field(default_factory=list)
    """The same objects, grouped by their list."""
    allocations: dict[str, NodeAllocation] = field(default_factory=dict)
    """The allocations by node name."""
    unread_types: UnreadTypes = field(default_factory=set)
    cloud_records: list["Record"] = field(default_factory=list)
