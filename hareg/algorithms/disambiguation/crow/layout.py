"""A document's targets and their candidates, numbered for work on arrays."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from hareg.algorithms.disambiguation.problem import Document
from hareg.algorithms.products import Array

PARTS = "nvar"  # Each has its own weights. Other parts of speech take those of adverbs.


class Layout:
    """All targets' candidates stand in one run, whose places are called rows."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.words = [target.word for target in document.targets]
        self.candidates = [meaning for word in self.words for meaning in word.candidates]
        self.sizes = np.array([len(word.candidates) for word in self.words])
        self.starts = np.concatenate([[0], np.cumsum(self.sizes)])
        # For each target, its sentence, and a number that it shares with its word's other uses.
        self.sentence = np.array([target.sentence for target in document.targets])
        self.lemma = _numbered([word.candidates[0].member.id for word in self.words])
        # For each row, its target, its place in sense order, and that in the distinct `meanings`.
        self.target = np.repeat(np.arange(len(self.words)), self.sizes)
        self.place = np.arange(len(self.target)) - self.starts[self.target]
        self.sense = _numbered([meaning.member.id for meaning in self.candidates])
        firsts = np.unique(self.sense, return_index=True)[1].tolist()
        self.meanings = [self.candidates[row] for row in firsts]
        self.entries = [meaning.entry for meaning in self.meanings]

    @cached_property
    def part(self) -> Array:
        """For each row, its target's place in `PARTS`."""
        parts = np.array([PARTS.find(word.candidates[0].pos) for word in self.words])
        found: Array = parts[self.target] % len(PARTS)
        return found

    def total(self, values: Array) -> Array:
        """For each row, the sum over its target's rows."""
        found: Array = np.add.reduceat(values, self.starts[:-1])[self.target]
        return found

    def shares(self, scores: Array) -> Array:
        """The softmax within each target."""
        powers = np.exp(scores - np.maximum.reduceat(scores, self.starts[:-1])[self.target])
        found: Array = powers / self.total(powers)
        return found

    def elsewhere(self, values: Array) -> Array:
        """For each row, what the other uses of its word have on average for the same sense, with
        less trust in few uses."""
        centred = values - self.total(values) / self.sizes[self.target]
        uses = np.bincount(self.sense)[self.sense]
        found: Array = (np.bincount(self.sense, centred)[self.sense] - centred) / (uses + 1)
        return found

    def around(self, reach: int, decay: float = 0, one_sentence: bool = False) -> Any:
        """A sparse matrix of how much each target heeds the other words within `reach`."""
        steps = np.concatenate([np.arange(-reach, 0), np.arange(1, reach + 1)])
        own = np.repeat(np.arange(len(self.words)), len(steps))
        other = own + np.tile(steps, len(self.words))
        inside = (other >= 0) & (other < len(self.words))
        own, other = own[inside], other[inside]
        kept = self.lemma[own] != self.lemma[other]
        if one_sentence:
            kept &= self.sentence[own] == self.sentence[other]
        own, other = own[kept], other[kept]
        heed = np.abs(own - other) ** -float(decay)
        return sparse.csr_array((heed, (own, other)), (len(self.words),) * 2)


def _numbered(names: list[str]) -> Array:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names])
