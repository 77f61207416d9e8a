"""Device requests, and matching of one device against them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from podfit.kube.cel.matching import match_selector
from podfit.kube.cel.outcomes import SelectorResult
from podfit.kube.model.devices import (
    DeviceClaim,
    DeviceClass,
    DeviceConstraint,
    DeviceSelector,
    ExactRequest,
)
from podfit.kube.model.node import Taint
from podfit.kube.selectors import is_taint_tolerated
from podfit.kube.versions.features import Feature
from podfit.scheduler.cache import nodeset
from podfit.scheduler.cache.nodeset import NodeSet
from podfit.scheduler.cluster import Cluster
from podfit.scheduler.plugins.dynamic_resources.pools import PooledDevice, group_nodes_by_devices


class SelectorMismatch(Struct, frozen=True):
    """The first selector that does not evaluate to true on a device."""

    expression: str
    position: int
    class_name: str
    """Empty for a selector of the request itself."""
    outcome: SelectorResult

    @property
    def is_false(self) -> bool:
        return self.outcome is False


class RequestOption(Struct, frozen=True, eq=False):
    """One alternative of a request: its `exactly`, or an entry of its `firstAvailable`."""

    claim: int
    name: str
    rank: int | None
    """Its index in `firstAvailable`."""
    spec: ExactRequest
    device_class: DeviceClass
    constraints: tuple[tuple[int, DeviceConstraint], ...]
    """The claim's constraints that apply to it, each with its index."""
    continuation: "RequestOption | None" = None
    """Models a bug before 1.36: a later alternative with `allocationMode: All` allocates one
    device, and the scheduler continues with the second device of the first alternative.
    """

    @property
    def count(self) -> int:
        return max(self.spec.count, 1)

    def find_mismatch(self, device: PooledDevice) -> SelectorMismatch | None:
        return find_class_mismatch(self.device_class, device) or _find_mismatch(
            self.spec.selectors, device
        )

    def find_untolerated_taint(self, device: PooledDevice) -> Taint | None:
        hard_taints = (t for t in device.device.taints if t.effect in ("NoSchedule", "NoExecute"))
        return next(
            (t for t in hard_taints if not is_taint_tolerated(t, self.spec.tolerations)), None
        )


Request = tuple[RequestOption, ...]
"""A request's alternatives, in order of preference."""


def iter_requests(claims: Sequence[DeviceClaim], cluster: Cluster) -> Iterator[Request]:
    """Yield the requests of `claims`, whose DeviceClasses must all exist."""
    is_fixed = cluster.version.has_feature(Feature.ALLOCATE_ALL_IN_ANY_SUBREQUEST)
    for claim_index, claim in enumerate(claims):
        for request in claim.requests:
            options: list[RequestOption] = []
            for rank, (name, spec) in enumerate(request.iter_alternatives()):
                device_class = cluster.store.get(DeviceClass, spec.device_class_name)
                assert device_class
                constraints = tuple(
                    (i, constraint)
                    for i, constraint in enumerate(claim.constraints)
                    if not constraint.requests or {request.name, name} & set(constraint.requests)
                )
                option_rank = rank if request.first_available else None
                continuation = (
                    options[0] if rank and spec.requests_all_devices and not is_fixed else None
                )
                options.append(
                    RequestOption(
                        claim_index,
                        name,
                        option_rank,
                        spec,
                        device_class,
                        constraints,
                        continuation,
                    )
                )
            yield tuple(options)


def find_class_mismatch(device_class: DeviceClass, device: PooledDevice) -> SelectorMismatch | None:
    return _find_mismatch(device_class.spec.selectors, device, device_class.name)


def _find_mismatch(
    selectors: Sequence[DeviceSelector], device: PooledDevice, class_name: str = ""
) -> SelectorMismatch | None:
    for i, selector in enumerate(selectors):
        if (outcome := match_selector(selector.cel.expression, device.subject)) is not True:
            return SelectorMismatch(selector.cel.expression, i, class_name, outcome)
    return None


def find_candidate_nodes(device_class: DeviceClass, cluster: Cluster) -> NodeSet:
    """Return the nodes with a device that matches `device_class`, or that might match it."""
    return nodeset.union(
        nodes
        for group, nodes in group_nodes_by_devices(cluster).items()
        if not all(
            (m := find_class_mismatch(device_class, d)) and m.is_false for d in group.devices
        )
    )
