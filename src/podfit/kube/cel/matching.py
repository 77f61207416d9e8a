"""Matches a device against a CEL selector, with a cache."""

from functools import lru_cache

import msgspec
from msgspec import Struct

from podfit.kube.cel.outcomes import NotEvaluated, SelectorResult
from podfit.kube.model.devices import Device

_NO_LIBRARY = NotEvaluated("the CEL library does not run in a browser; use podfit in a terminal")


class SelectorInput(Struct, frozen=True, eq=False):
    """The device fields that a selector can read, compared by value for use as a cache key."""

    driver: str
    device: Device
    key: bytes

    @staticmethod
    def from_device(driver: str, device: Device) -> "SelectorInput":
        visible_fields = Device(
            attributes=device.attributes,
            capacity=device.capacity,
            allow_multiple_allocations=device.allow_multiple_allocations,
        )
        return SelectorInput(
            driver, visible_fields, msgspec.msgpack.encode((driver, visible_fields))
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SelectorInput) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)


@lru_cache(maxsize=2**17)
def match_selector(expression: str, selector_input: SelectorInput) -> SelectorResult:
    try:
        from podfit.kube.cel import evaluation
    except ModuleNotFoundError:
        return _NO_LIBRARY
    return evaluation.evaluate_selector(expression, selector_input.driver, selector_input.device)
