"""Scoring answers against people's: precision, recall and F1, and rank correlation."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.disambiguation.results import Token


def is_right(token: Token, senses: Collection[str]) -> bool:
    """Whether the token has one of `senses`: keys, synsets' names, ids or ILIs, or labels."""
    names = [token.key, token.label]
    if token.synset:
        names += [token.synset.id, token.synset.name, token.synset.ili]
    return any(name in senses for name in names)


def figures(outcomes: Iterable[bool | None]) -> dict[str, Any]:
    """An outcome is whether an instance's answer is right, or None if it got none."""
    counts = Counter(outcomes)
    correct, answered, instances = counts[True], counts[True] + counts[False], counts.total()
    return {
        "precision": correct / (answered or 1),
        "recall": correct / (instances or 1),
        "f1": 2 * correct / (answered + instances or 1),
        "instances": instances,
        "answered": answered,
        "correct": correct,
    }


class Rating(NamedTuple):
    first: str
    second: str
    value: float


def correlations(scores: NDArray[np.float64], ratings: NDArray[np.float64]) -> dict[str, Any]:
    """Over all pairs, those without a score counting as 0, and over the scored pairs alone."""
    scored, filled = ~np.isnan(scores), np.nan_to_num(scores)
    return {
        "spearman": _spearman(filled, ratings),
        "pearson": _pearson(filled, ratings),
        "spearman_of_scored": _spearman(scores[scored], ratings[scored]),
        "pairs": len(scores),
        "scored": int(scored.sum()),
    }


def _pearson(first: NDArray[Any], second: NDArray[Any]) -> float | None:
    """None where either side does not vary."""
    if len(first) < 2 or not np.ptp(first) or not np.ptp(second):
        return None
    return float(np.corrcoef(first, second)[0, 1])


def _spearman(first: NDArray[Any], second: NDArray[Any]) -> float | None:
    from scipy.stats import rankdata

    return _pearson(rankdata(first), rankdata(second))
