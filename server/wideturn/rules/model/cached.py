"""A property that is worked out once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class cached(Generic[T]):
    """Python 3.11's `cached_property` holds one lock for all instances, and so for all tables."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        self._work_out = work_out
        self.__doc__ = work_out.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value = vars(instance)[self._work_out.__name__] = self._work_out(instance)
        return value


ANYWHERE: set[str] = set()
"""The names of the properties that are `cached_anywhere`."""


class cached_anywhere(cached[T]):
    """A piece's figure that does not depend on its x and y, and so stays with it as it moves."""

    def __init__(self, work_out: Callable[[Any], T]) -> None:
        super().__init__(work_out)
        ANYWHERE.add(work_out.__name__)
