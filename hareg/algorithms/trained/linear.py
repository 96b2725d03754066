"""One linear classifier for each word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.trained.features import Context, Hashes
from hareg.algorithms.trained.recipe import Recipe

Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class WordClassifier:
    labels: list[str]
    features: Hashes  # Sorted.
    weights: NDArray[np.float32]  # Features by labels; the last row is the bias.

    @classmethod
    def fit(cls, rows: Sequence[Hashes], labels: Sequence[str], recipe: Recipe) -> "WordClassifier":
        from scipy import sparse

        from hareg.algorithms.trained import learners

        features, columns = np.unique(np.concatenate(rows), return_inverse=True)
        starts = np.cumsum([0, *map(len, rows)])
        shape = len(rows), len(features)
        examples = sparse.csr_array((np.ones(len(columns)), columns, starts), shape=shape)
        names = sorted(set(labels))
        numbers = {name: number for number, name in enumerate(names)}
        classes = np.array([numbers[label] for label in labels])
        if recipe.method == "maxent":
            weights = learners.maximum_entropy(examples, classes, recipe.rounds)
        elif recipe.method == "ensemble":
            weights = learners.ensemble(examples, classes)
        else:
            weights = learners.naive_bayes(examples, classes)
        return cls(names, features, weights.astype(np.float32))

    def scores(self, row: Hashes) -> NDArray[np.float64]:
        """Each label's log probability, up to a constant. Unseen features say nothing."""
        first, last = (np.searchsorted(self.features, row, side) for side in ("left", "right"))
        return np.asarray(self.weights[[*first[first < last], -1]].sum(axis=0, dtype=float))

    def best(self, row: Hashes) -> str:
        return self.labels[self.scores(row).argmax()]


class LinearScorer:
    def __init__(self, recipe: Recipe, classifiers: Mapping[str, WordClassifier]) -> None:
        self.terms, self.classifiers = recipe.terms(), classifiers

    def scores(self, contexts: Sequence[Context]) -> list[NDArray[np.float64]]:
        return [self.classifiers[c.use.word].scores(c.hashes(self.terms)) for c in contexts]

    def arrays(self) -> Arrays:
        classifiers = self.classifiers.values()
        return {
            "sizes": np.array([len(classifier.features) for classifier in classifiers]),
            "features": np.concatenate([classifier.features for classifier in classifiers]),
            "weights": np.concatenate([classifier.weights.ravel() for classifier in classifiers]),
        }

    @classmethod
    def restore(
        cls, recipe: Recipe, labels: Mapping[str, list[str]], arrays: Arrays
    ) -> "LinearScorer":
        classifiers = {}
        features, weights = arrays["features"], arrays["weights"]
        for (word, names), size in zip(labels.items(), arrays["sizes"], strict=True):
            own_features, features = np.split(features, [size])
            own_weights, weights = np.split(weights, [(size + 1) * len(names)])
            own_weights = own_weights.reshape(size + 1, len(names))
            classifiers[word] = WordClassifier(names, own_features, own_weights)
        return cls(recipe, classifiers)
