"""Seeded splits that keep each sense's share, and never part the copies of a sentence."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hareg.algorithms.trained.examples import Labelled

_Sense = tuple[str, str]


class Split(NamedTuple):
    training: list[Labelled]
    validation: list[Labelled]
    test: list[Labelled]


def _sentences(
    examples: Sequence[Labelled], senses: Sequence[_Sense], seed: int
) -> Iterator[list[int]]:
    """The examples of each sentence: sense after sense, and shuffled within a sense."""
    by_sentence = defaultdict(list)
    for at, example in enumerate(examples):
        by_sentence[" ".join(example.use.sentence.casefold().split())].append(at)
    groups = [by_sentence[sentence] for sentence in sorted(by_sentence)]
    random.Random(seed).shuffle(groups)
    return iter(sorted(groups, key=lambda group: min(senses[at] for at in group)))


def _senses(examples: Sequence[Labelled], by_word: bool) -> list[_Sense]:
    return [(use.word if by_word else "", label) for use, label in examples]


def split(
    examples: Sequence[Labelled], shares: tuple[float, float], seed: int, *, by_word: bool = True
) -> Split:
    """Hold out `shares` for validation and test. Each sense keeps an example to train on: for
    every word that has it or, without `by_word`, for one of them."""
    senses = _senses(examples, by_word)
    left = Counter(senses)
    parts = Split([], [], [])
    dealt = 0
    for group in _sentences(examples, senses, seed):
        taken, part = Counter(senses[at] for at in group), 0
        # What cannot be spared is not owed either, or the next common sense would pay for it.
        if all(left[sense] > count for sense, count in taken.items()):
            dealt += len(group)
            owed, neediest = max((s * dealt - len(parts[n]), n) for n, s in enumerate(shares, 1))
            if owed >= 0.5:
                left.subtract(taken)
                part = neediest
        parts[part].extend(examples[at] for at in group)
    return parts


def folds(examples: Sequence[Labelled], count: int, seed: int) -> list[int]:
    """Each example's fold."""
    numbers = [0] * len(examples)
    for turn, group in enumerate(_sentences(examples, _senses(examples, by_word=True), seed)):
        for at in group:
            numbers[at] = turn % count
    return numbers
