"""Keeping memory bounded, and bulk work quick."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V], Generic[K, V]):
    """A dict that forgets its older half when full. Reading it is as quick as any dict."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity

    def keep(self, key: K, value: V) -> V:
        if len(self) >= self._capacity:
            for old in list(self)[: self._capacity // 2]:
                with suppress(KeyError):
                    del self[old]
        self[key] = value
        return value


@contextmanager
def bulk() -> Iterator[None]:
    """Pause the cycle collector, which doubles the time to make a million acyclic records."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
