"""The objective that the crows maximise: a score for each sense, and one for each two."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hareg.algorithms.disambiguation.crow import fitted
from hareg.algorithms.disambiguation.crow.context import Features
from hareg.algorithms.disambiguation.crow.features import read_targets, sense_features
from hareg.algorithms.disambiguation.crow.fitted import Weights
from hareg.algorithms.disambiguation.crow.layout import Layout
from hareg.algorithms.disambiguation.crow.pairs import Pairs, pair_features, windows
from hareg.algorithms.disambiguation.problem import Document, Knowledge
from hareg.algorithms.disambiguation.search import Flight, crow_search
from hareg.algorithms.products import Array

FLIGHT = Flight(flock=8, rounds=6, temperature=1.0, improve=True)


class Problem(NamedTuple):
    """A document's features, as yet without weights."""

    layout: Layout
    features: Features
    bounds: Array
    pairs: Pairs

    @classmethod
    def of(cls, document: Document, knowledge: Knowledge, recipe: str) -> "Problem":
        models = fitted.WORD_MODELS[recipe]
        read = {model: read_targets(document, knowledge, model) for model in models}
        layout = Layout(document)
        features = sense_features(layout, knowledge, read)
        bounds = windows(layout)
        return cls(layout, features, bounds, pair_features(layout, bounds, knowledge))


class Objective:
    def __init__(self, problem: Problem, weights: Weights) -> None:
        self.problem, self.weights = problem, weights
        part = problem.layout.part
        self.terms: Features = {}  # The senses' own scores, term by term.
        for name, by_part in weights.own.items():
            term, scores = name.partition(":")[0], np.array(by_part)[part] * problem.features[name]
            self.terms[term] = self.terms.get(term, 0) + scores
        self.own = np.sum(list(self.terms.values()), axis=0)
        self.paired = np.zeros(len(problem.pairs.first), np.float32)
        for name, weight in weights.pairs.items():
            self.paired += weight * problem.pairs.features[name]

    def windows(self) -> Iterator[tuple[Array, Array, Array]]:
        """Each window's arguments for `crow_search`."""
        layout, _, bounds, (first, second, _) = self.problem
        rows = layout.starts[bounds]
        cuts = np.searchsorted(first, rows)
        for at in range(len(bounds) - 1):
            start, end, own = rows[at], rows[at + 1], slice(cuts[at], cuts[at + 1])
            table = np.zeros((end - start,) * 2, np.float32)
            one, other = first[own] - start, second[own] - start
            table[one, other] = table[other, one] = self.paired[own]
            yield layout.sizes[bounds[at] : bounds[at + 1]], self.own[start:end], table

    def search(self, flight: Flight = FLIGHT, seed: int = 0) -> tuple[Array, Array]:
        """Each target's chosen row, and each row's score given the other targets' choices."""
        found = [crow_search(*window, flight, seed) for window in self.windows()]
        choices = np.concatenate([window.choices for window in found])
        support = np.concatenate([window.support for window in found])
        return self.problem.layout.starts[:-1] + choices, support
