"""Vectors of glosses and examples, encoded on demand and kept on disk.

They are filed under a hash of their text, so an edit needs no clearing up: the new text simply
has no vectors yet.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, cached_property, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.encoder import Encoder, Marked
from hareg.algorithms.inventory import Entry
from hareg.errors import UnavailableError
from hareg.progress import bar

_TEXTS_AT_ONCE = 500
_READ_CHARACTERS = 1_000  # Of a definition. More would only blur its vector.


def definition(entry: Entry) -> tuple[str, list[tuple[int, int]]]:
    """`words: gloss. examples`, and where each word stands in it."""
    spans, start = [], 0
    for member in entry.members:
        spans.append((start, start + len(member.lemma)))
        start += len(member.lemma) + 2
    words = ", ".join(member.lemma for member in entry.members)
    return f"{words}: {'. '.join([entry.gloss, *entry.examples])[:_READ_CHARACTERS]}", spans


class VectorStore:
    """One model and its file of vectors, which threads and processes may share."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._path = folder, folder / "vectors.sqlite"
        # SQLite does not wait for another process when it changes a file's journal mode.
        with FileLock(folder / "vectors.lock"), self._opened() as store:
            store.execute("PRAGMA journal_mode = WAL")
            store.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, rows BLOB)")

    @cached_property
    def encoder(self) -> Encoder:
        try:
            return Encoder(self._folder)
        except Exception as error:  # ONNX Runtime's errors have no base of their own.
            raise UnavailableError(
                f"The encoder in {self._folder} cannot be loaded: {error} "
                "Delete that folder, and Hareg gets the encoder again."
            ) from error

    def vectors(self, texts: Sequence[Marked]) -> list[NDArray[np.float16]]:
        """For each text, a row for each of its spans, of which it must have one at least."""
        keys = [blake2b(ascii(tuple(text)).encode(), digest_size=16).digest() for text in texts]
        wanted = dict(zip(keys, texts, strict=True))
        found: dict[bytes, bytes] = {}
        with self._opened() as store:
            for part in _parts(sorted(wanted)):
                marks = ",".join("?" * len(part))
                found.update(store.execute(f"SELECT * FROM vectors WHERE key IN ({marks})", part))
            # Texts of like length fill batches best.
            missing = sorted(wanted.keys() - found.keys(), key=lambda key: len(wanted[key].text))
            with bar(None, "Encoding glosses", len(missing), " texts") as progress:
                for part in _parts(missing):
                    rows = self.encoder.encode([wanted[key] for key in part]).astype("<f2")
                    ends = np.cumsum([len(wanted[key].spans) for key in part])
                    new = dict(
                        zip(part, map(np.ndarray.tobytes, np.split(rows, ends)), strict=False)
                    )
                    with store:
                        store.executemany("REPLACE INTO vectors VALUES (?, ?)", new.items())
                    found |= new
                    progress.update(len(part))
        return [
            np.frombuffer(found[key], "<f2").reshape(len(text.spans), -1)
            for key, text in zip(keys, texts, strict=True)
        ]

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=60)) as store:
                store.execute("PRAGMA synchronous = NORMAL")
                yield store
        except sqlite3.Error as error:
            raise UnavailableError(
                f"The cache {self._path} cannot be used: {error}. Check the disk's free space. "
                "If the file is damaged, delete it: Hareg fills it again."
            ) from error


def _parts(keys: list[bytes]) -> Iterator[list[bytes]]:
    return (keys[start : start + _TEXTS_AT_ONCE] for start in range(0, len(keys), _TEXTS_AT_ONCE))


def vector_store(knowledge: Knowledge, model: str) -> VectorStore:
    store: VectorStore = knowledge.lasting(_opener(model))
    return store


@cache
def _opener(model: str) -> Any:
    return partial(_open, model)


def _open(model: str, knowledge: Knowledge) -> VectorStore:
    return VectorStore(knowledge.encoder_folder(model))
