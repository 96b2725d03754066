"""A transformer on ONNX Runtime that gives one vector for each chosen span of a text."""

import os
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, NamedTuple

import numba
import numpy as np
import regex
from numpy.typing import NDArray
from tokenizers import Tokenizer

from hareg.languages.base import Span
from hareg.memory import Memo

Vectors = NDArray[np.float32]
States = dict[tuple[int, ...], Vectors]  # Each token's vector, for each run of tokens.
GRAPH, VOCABULARY = "graph.onnx", "tokenizer.json"
MOST_TOKENS = 256  # In one pass, the two marks at its ends included.
_BATCH_TOKENS = 384
# The tokenizer reports no offsets, so it is given the pieces that BERT itself would cut.
_PIECE = regex.compile(r"[\p{L}\p{M}\p{N}]+|\S")


class Marked(NamedTuple):
    """A text and the spans of characters that need a vector. `None` is the whole text."""

    text: str
    spans: Sequence[Span | None] = (None,)


class Encoder:
    """A vector depends on its own text alone, never on the texts encoded with it."""

    def __init__(self, folder: Path) -> None:
        # ONNX Runtime reports to its makers unless it finds this when it loads.
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Whole batches share the cores better than the parts of one small product do.
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH, options, providers=["CPUExecutionProvider"]
        )
        self.width: int = self._session.get_outputs()[0].shape[-1]
        self._tokenizer = Tokenizer.from_file(str(folder / VOCABULARY)).compile()
        self._opening, self._closing = self._tokenizer.encode("", padding=None).ids
        self._pieces: Memo[str, list[int]] = Memo(200_000)

    def encode(self, texts: Sequence[Marked], kept: States | None = None) -> Vectors:
        """The mean of the tokens' vectors for each span of each text, one a row.

        With the same `kept`, a later call for other spans of these texts does not run the model.
        """
        by_length: dict[int, list[tuple[list[int], NDArray[Any], int]]] = defaultdict(list)
        rows, ready = 0, []
        for text in texts:
            tokens, bounds = self._tokens(text)
            parts = -(-len(tokens) // (MOST_TOKENS - 2)) or 1
            for part in range(parts):
                start, end = (len(tokens) * edge // parts for edge in (part, part + 1))
                ids = [self._opening, *tokens[start:end], self._closing]
                inside = (bounds - start).clip(0, end - start)
                # Each part gives the spans that it holds their share.
                shares = np.c_[inside + 1, np.maximum(bounds[:, 1] - bounds[:, 0], 1)]
                if kept and tuple(ids) in kept:
                    ready.append((kept[tuple(ids)], shares, rows))
                else:
                    by_length[len(ids)].append((ids, shares, rows))
            rows += len(bounds)
        batches = [
            group[start : start + size]
            for length, group in sorted(by_length.items(), reverse=True)
            for size in [max(_BATCH_TOKENS // length, 1)]
            for start in range(0, len(group), size)
        ]
        vectors = np.zeros((rows, self.width), np.float32)
        for own, shares, row in ready:
            _pool(own, shares, vectors[row : row + len(shares)])

        def run(batch: list[tuple[list[int], NDArray[Any], int]]) -> Any:
            return self._session.run(None, {"ids": np.array([ids for ids, *_ in batch])})[0]

        with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:
            for batch, states in zip(batches, pool.map(run, batches), strict=True):
                for (ids, shares, row), own in zip(batch, states, strict=True):
                    _pool(own, shares, vectors[row : row + len(shares)])
                    if kept is not None:
                        kept[tuple(ids)] = own
        return vectors

    def _tokens(self, marked: Marked) -> tuple[list[int], NDArray[np.int64]]:
        """A text's tokens, and the run of them that each span covers."""
        found = list(_PIECE.finditer(marked.text))
        known = self._pieces.get
        pieces = [known(piece[0]) or self._learn(piece[0]) for piece in found]
        places = [0, *accumulate(map(len, pieces))]
        starts, ends = [piece.start() for piece in found], [piece.end() for piece in found]
        bounds = [
            (places[bisect_right(ends, span[0])], places[bisect_left(starts, span[1])])
            if span
            else (0, places[-1])
            for span in marked.spans
        ]
        return list(chain.from_iterable(pieces)), np.array(bounds, np.int64).reshape(-1, 2)

    def _learn(self, piece: str) -> list[int]:
        found = self._tokenizer.encode(
            piece, add_special_tokens=False, padding=None, truncation=None
        )
        return self._pieces.keep(piece, found.ids) if len(piece) < 100 else found.ids


@numba.njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _pool(states: Any, shares: Any, vectors: Any) -> None:
    for row in range(len(shares)):
        share = np.float32(1 / shares[row, 2])
        for token in range(shares[row, 0], shares[row, 1]):
            for column in range(states.shape[1]):
                vectors[row, column] += share * states[token, column]


def unit(vectors: NDArray[Any]) -> Vectors:
    """Each row at length 1. A row of zeros stays one."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    scaled: Vectors = (vectors / np.maximum(lengths, 1e-9)).astype(np.float32, copy=False)
    return scaled
