"""What `lesk` and `pagerank` share: each word's neighbours, and how context outweighs a prior."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.disambiguation.first_sense import priors
from hareg.algorithms.disambiguation.problem import Decision, Document, ranked

_WITNESSES = 5


class Context:
    """A document's targets, with all their senses numbered in one run."""

    def __init__(self, document: Document, reach: int) -> None:
        self.words = [word for _, word in document.targets]
        self.reach = reach
        self.starts = np.cumsum([0, *(len(word.candidates) for word in self.words)])
        self.priors = np.array([p for word in self.words for p in priors(word.candidates)])

    def widened(self, targets: range) -> range:
        end = min(targets.stop + self.reach, len(self.words))
        return range(max(targets.start - self.reach, 0), end)

    def around(self, target: int) -> list[int]:
        """The targets within reach on either side, less those of the same lemma."""
        lemma = self.words[target].lemma
        return [i for i in self.widened(range(target, target + 1)) if self.words[i].lemma != lemma]

    def senses(self, targets: range) -> slice:
        return slice(self.starts[targets.start], self.starts[targets.stop])

    def decide(
        self,
        target: int,
        others: Sequence[int],
        fit: NDArray[Any],
        power: float,
        floor: float,
        explain: bool,
    ) -> Decision:
        """Rank by prior × (1 + mean fit / floor) ^ power. `fit` is senses by `others`."""
        mean = fit.sum(axis=1, dtype=float) / max(len(others), 1)
        prior = self.priors[self.starts[target] : self.starts[target + 1]]
        scores = prior * (1 + mean / floor) ** power
        ranking = ranked(self.words[target].candidates, scores.tolist())
        if not explain:
            return Decision(ranking)
        best = scores.argmax()
        witnesses = [
            {"word": self.words[others[i]].text, "fit": float(fit[best, i])}
            for i in np.argsort(-fit[best], kind="stable")[:_WITNESSES]
            if fit[best, i] > 0
        ]
        evidence = {"prior": float(prior[best]), "fit": float(mean[best]), "context": witnesses}
        return Decision(ranking, evidence)
