"""A trained model: which words it knows, and what it says of their uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.trained.examples import TargetFinder, Use
from hareg.algorithms.trained.features import Context
from hareg.algorithms.trained.linear import Arrays
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.report import Report
from hareg.errors import InputError
from hareg.languages import language

_BATCH = 1024
_REACH_CHARACTERS = 1_000  # Of a text without sentence ends, a target sees this much to each side.


class Scorer(Protocol):
    def scores(self, contexts: Sequence[Context]) -> list[NDArray[np.float64]]:
        """For each context, the log probabilities of its word's labels, up to a constant."""

    def arrays(self) -> Arrays:
        """All that was learnt."""


@dataclass(frozen=True)
class KnownWord:
    lemma: str  # As the training data spelt it.
    labels: list[str]
    commonest: str


class Prediction(NamedTuple):
    lemma: str
    start: int
    end: int
    label: str
    confidence: float
    scores: dict[str, float]  # Each label's probability, the likeliest first.


@dataclass(eq=False)
class Model:
    lang: str
    recipe: Recipe
    words: dict[str, KnownWord] = field(repr=False)  # By their folded lemmas.
    forms: dict[str, str] = field(repr=False)
    scorer: Scorer = field(repr=False)
    # How many sentences to each side belong to a context: 1 if the examples were that long.
    neighbours: int = 0
    # Scales the scores so that a confidence is about the chance of being right.
    sharpness: float = 1.0
    report: Report = field(default_factory=dict, repr=False)

    @property
    def method(self) -> str:
        return self.recipe.method

    def check_language(self, lang: str | None) -> str:
        """The model's language, unless the caller names another."""
        if lang and language(lang).tag.partition("-")[0] != self.lang.partition("-")[0]:
            raise InputError(f"The model is for {self.lang}, and cannot read a text in {lang}.")
        return self.lang

    @cached_property
    def _finder(self) -> TargetFinder:
        return TargetFinder(language(self.lang), self.forms)

    def scores(self, uses: Sequence[Use]) -> list[NDArray[np.float64]]:
        rules, scores = language(self.lang), []
        for first in range(0, len(uses), _BATCH):
            scores += self.scorer.scores([Context(u, rules) for u in uses[first : first + _BATCH]])
        return scores

    def classify(self, uses: Sequence[Use]) -> list[Prediction]:
        """One prediction for each use of a known word."""
        predictions = []
        for use, scores in zip(uses, self.scores(uses), strict=True):
            word = self.words[use.word]
            chances = np.exp(log_probabilities(scores, self.sharpness))
            order = np.argsort(-scores, kind="stable")
            ranked = {word.labels[at]: float(chances[at]) for at in order}
            best = word.labels[order[0]]
            predictions.append(
                Prediction(word.lemma, use.start, use.end, best, ranked[best], ranked)
            )
        return predictions

    def predict(self, text: str) -> list[Prediction]:
        """Label every use of a known word in a text. This needs no database."""
        uses, offsets = [], []
        sentences = language(self.lang).sentences(text)
        for at, (start, end) in enumerate(sentences):
            near = sentences[max(at - self.neighbours, 0) : at + self.neighbours + 1]
            done = start
            for use in self._finder.uses(text[start:end]):
                first, last = start + use.start, start + use.end
                if first >= done:
                    cut = max(first - _REACH_CHARACTERS, near[0][0])
                    context = text[cut : min(last + _REACH_CHARACTERS, near[-1][1])]
                    uses.append(Use(use.word, context, first - cut, last - cut))
                    offsets.append(cut)
                    done = last
        return [
            found._replace(start=found.start + offset, end=found.end + offset)
            for found, offset in zip(self.classify(uses), offsets, strict=True)
        ]


def log_probabilities(scores: NDArray[np.float64], sharpness: float) -> NDArray[np.float64]:
    scaled = sharpness * scores
    return np.asarray(scaled - np.logaddexp.reduce(scaled))
