"""A `cached_property` without Python 3.11's lock, which slows each scheduling cycle."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, overload

T = TypeVar("T")


class cached_property(Generic[T]):  # noqa: N801
    def __init__(self, getter: Callable[[Any], T]) -> None:
        self._getter, self._name, self.__doc__ = getter, getter.__name__, getter.__doc__

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Self | T:
        if instance is None:
            return self
        value = instance.__dict__[self._name] = self._getter(instance)
        return value
