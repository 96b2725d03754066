"""The inventory's entries packed into arrays, so that a lookup decodes only those it needs."""

import zlib
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.inventory import Entry

_decode = msgspec.msgpack.Decoder(Entry).decode
_MOST_EDITED = 20_000


def _hash(name: str) -> int:
    return zlib.crc32(name.encode(errors="surrogatepass"))


def _names(entry: Entry) -> set[str]:
    return {entry.id, *(key for member in entry.members for key in member.search_keys)}


@dataclass(frozen=True)
class EntryIndex:
    """Never changes: `patched` gives a new one, which shares the arrays."""

    packed: NDArray[np.uint8]
    bounds: NDArray[np.int64]  # Entry n is `packed[bounds[n] : bounds[n + 1]]`.
    hashes: NDArray[np.int64]  # Of every id and search key, ascending.
    numbers: NDArray[np.int64]  # The entry that each hash belongs to.
    # What has changed since the packing; None for a synset that is gone.
    edited: Mapping[str, Entry | None] = field(default_factory=dict)
    _edited_by_name: Mapping[str, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "EntryIndex":
        packed, bounds, hashes, numbers = bytearray(), array("q", [0]), array("q"), array("q")
        encoder = msgspec.msgpack.Encoder()
        for number, entry in enumerate(entries):
            encoder.encode_into(entry, packed, -1)
            bounds.append(len(packed))
            for name in _names(entry):
                hashes.append(_hash(name))
                numbers.append(number)
        order = np.argsort(hashes, kind="stable")
        by_hash = np.array(hashes, np.int64)[order], np.array(numbers, np.int64)[order]
        return cls(np.frombuffer(packed, np.uint8), np.array(bounds), *by_hash)

    @property
    def arrays(self) -> dict[str, NDArray[Any]]:
        return {name: getattr(self, name) for name in ("packed", "bounds", "hashes", "numbers")}

    def patched(self, changes: Mapping[str, Entry | None]) -> "EntryIndex":
        by_name = dict(self._edited_by_name)
        for entry in filter(None, changes.values()):
            for name in _names(entry):
                by_name[name] = by_name.get(name, frozenset()) | {entry.id}
        new = replace(self, edited={**self.edited, **changes}, _edited_by_name=by_name)
        return new if len(new.edited) <= _MOST_EDITED else EntryIndex.of(new.entries())

    def entries(self) -> Iterator[Entry]:
        return self._current(pairwise(self.bounds.tolist()), self.edited)

    def find(self, names: Iterable[str]) -> Iterator[Entry]:
        """The entries that have one of these ids or search keys, and perhaps a few others."""
        names = list(names)
        wanted = [_hash(name) + step for name in names for step in (0, 1)]
        ends = self.hashes.searchsorted(wanted).tolist()
        runs = zip(ends[::2], ends[1::2], strict=True)
        numbers = {number for start, end in runs for number in self.numbers.data[start:end]}
        bounds = self.bounds.data
        edited = {known for name in names for known in self._edited_by_name.get(name, ())}
        return self._current(((bounds[n], bounds[n + 1]) for n in numbers), edited)

    def _current(self, spans: Iterable[tuple[int, int]], edited: Iterable[str]) -> Iterator[Entry]:
        packed = self.packed.data
        for start, end in spans:
            if (entry := _decode(packed[start:end])).id not in self.edited:
                yield entry
        yield from filter(None, map(self.edited.__getitem__, edited))
