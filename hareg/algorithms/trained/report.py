"""Accuracy, precision, recall and the other figures of a set of answers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

Report = dict[str, Any]  # JSON.


class Answer(NamedTuple):
    word: str
    label: str
    predicted: str | None  # None where the method had no answer.


def _rates(right: int, predicted: int, actual: int) -> dict[str, float]:
    return {
        "precision": right / predicted if predicted else 0.0,
        "recall": right / actual if actual else 0.0,
        "f1": 2 * right / (predicted + actual) if right else 0.0,
    }


def count_errors(actual: Sequence[int], predicted: Sequence[int]) -> dict[str, float]:
    """Equation 1 of Merawi et al.: how far the predicted class sizes are from the true ones."""
    gaps = [abs(p - a) for a, p in zip(actual, predicted, strict=True)]
    squared = fmean(gap**2 for gap in gaps)
    return {"mae": fmean(gaps), "mse": squared, "rmse": squared**0.5}


def _totals(answers: Sequence[Answer]) -> Report:
    right = sum(answer.label == answer.predicted for answer in answers)
    answered = sum(answer.predicted is not None for answer in answers)
    return {
        "instances": len(answers),
        "answered": answered,
        "accuracy": right / len(answers),
        **_rates(right, answered, len(answers)),
    }


def score(answers: Sequence[Answer], *, by_word: bool = True) -> Report:
    """Without `by_word`, a label is one class whatever the word."""
    cells = Counter((a.word if by_word else "", a.label, a.predicted) for a in answers)
    actual: Counter[tuple[str, str]] = Counter()
    predicted: Counter[tuple[str, str]] = Counter()
    for (word, label, guess), count in cells.items():
        actual[word, label] += count
        if guess is not None:
            predicted[word, guess] += count
    classes = sorted(actual.keys() | predicted.keys())
    senses: list[Report] = [
        {"word": word, "sense": label, "instances": actual[word, label]}
        | _rates(cells[word, label, label], predicted[word, label], actual[word, label])
        for word, label in classes
    ]
    words = defaultdict(list)
    for answer in answers:
        words[answer.word].append(answer)
    number = {key: at for at, key in enumerate(classes)}
    return {
        **_totals(answers),
        "macro": {name: fmean(row[name] for row in senses) for name in _rates(0, 0, 0)},
        "count_errors": count_errors([actual[c] for c in classes], [predicted[c] for c in classes]),
        "words": [{"word": word, **_totals(words[word])} for word in sorted(words)],
        "senses": senses,
        # The filled cells only, as [true sense, predicted sense, count], by place in `senses`.
        "confusion": sorted(
            [number[word, label], number[word, guess], count]
            for (word, label, guess), count in cells.items()
            if guess is not None
        ),
    }
