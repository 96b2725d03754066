"""Finding a million names at once. A dict spends most of that time waiting for memory."""

from collections.abc import Collection, Mapping

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.ancestors import Table, compiled

_SEPARATOR = "\n"


@compiled
def _hashes(text: NDArray[np.uint8], count: int) -> NDArray[np.uint64]:
    """FNV-1a of each of `count` lines, then stirred; nothing if there are more or fewer."""
    hashes = np.empty(count, np.uint64)
    start = np.uint64(0xCBF29CE484222325)
    value, line = start, 0
    for at in range(len(text) + 1):
        if at < len(text) and text[at] != ord(_SEPARATOR):
            value = (value ^ np.uint64(text[at])) * np.uint64(0x100000001B3)
        elif line < count:
            hashes[line] = (value ^ value >> np.uint64(32)) | np.uint64(1 << 63)
            value, line = start, line + 1
        else:
            return hashes[:0]
    return hashes[: count if line == count else 0]


@compiled
def _slots(table: NDArray[np.uint64], hashes: NDArray[np.uint64], insert: bool) -> Table:
    """Each hash's place in an open-addressed table, or the empty place where it would go."""
    slots, mask = np.empty(len(hashes), np.int32), len(table) - 1
    for number, value in enumerate(hashes):
        slot = np.int64(value) & mask
        while table[slot] and table[slot] != value:
            slot = (slot + 1) & mask
        if insert:
            table[slot] = value
        slots[number] = slot
    return slots


def _hashed(names: Collection[str]) -> NDArray[np.uint64]:
    text = _SEPARATOR.join(names).encode(errors="surrogatepass")
    return np.asarray(_hashes(np.frombuffer(text, np.uint8), len(names)))


class NameTable:
    """Names are told apart by 63 bits of hash, so the odds of a mix-up are about 1 in 10**13."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        """`numbers` are above 0."""
        size = 2 << len(numbers).bit_length()
        self._hashes, self._numbers = np.zeros(size, np.uint64), np.zeros(size, np.int32)
        hashes = _hashed(numbers)
        values = np.fromiter(numbers.values(), np.int32, len(hashes))
        self._numbers[_slots(self._hashes, hashes, True)] = values

    def find(self, names: Collection[str]) -> Table:
        """Each name's number, or 0. All are 0 if a name has several lines."""
        hashes = _hashed(names)
        if len(hashes) != len(names):
            return np.zeros(len(names), np.int32)
        return np.asarray(self._numbers[_slots(self._hashes, hashes, False)])
