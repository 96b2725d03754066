"""What `lesk` and `pagerank` share: a document's words as one another's weighted context."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.disambiguation.first_sense import priors
from hareg.algorithms.disambiguation.problem import Decision, Document, ranked

_WITNESSES = 5


class Balance(NamedTuple):
    """A sense scores prior ^ `prior` × (1 + fit / `floor`) ^ `fit`."""

    prior: float
    fit: float
    floor: float
    even: float  # The share of the context's weight that ignores distance; the rest is 1/distance.


class Context:
    """A document's targets, with all their senses numbered in one run."""

    def __init__(self, document: Document, balance: Balance, explain: bool) -> None:
        self.words = [word for _, word in document.targets]
        self.balance, self.explain = balance, explain
        self.starts = np.cumsum([0, *(len(word.candidates) for word in self.words)])
        self.priors = np.array([p for word in self.words for p in priors(word.candidates)])
        self._lemmas = np.unique([word.lemma for word in self.words], return_inverse=True)[1]

    def around(self, targets: range, reach: int) -> range:
        return range(max(targets.start - reach, 0), min(targets.stop + reach, len(self.words)))

    def others(self, target: int, reach: int) -> NDArray[np.int64]:
        """The targets within `reach` on either side, less those of the same lemma."""
        near = self.around(range(target, target + 1), reach)
        differs = self._lemmas[near.start : near.stop] != self._lemmas[target]
        return np.flatnonzero(differs) + near.start

    def senses(self, targets: range) -> slice:
        return slice(self.starts[targets.start], self.starts[targets.stop])

    def decide(
        self, target: int, others: NDArray[np.int64], fits: NDArray[Any], bias: Any = 1.0
    ) -> Decision:
        """`fits` is the target's senses by `others`; `bias` multiplies the senses' scores."""
        balance, near = self.balance, 1 / np.abs(others - target)
        weights = near * (1 - balance.even) / (near.sum() or 1) + balance.even / (len(others) or 1)
        shares = fits * weights
        fit = shares.sum(axis=1)
        prior = self.priors[self.starts[target] : self.starts[target + 1]]
        scores = prior**balance.prior
        if fit.any():
            scores *= (1 + fit / balance.floor) ** balance.fit * bias
        ranking = ranked(self.words[target].candidates, scores.tolist())
        if not self.explain:
            return Decision(ranking)
        best = scores.argmax()
        witnesses = [
            {"word": self.words[others[i]].text, "share": float(shares[best, i] / fit[best])}
            for i in np.argsort(-shares[best], kind="stable")[:_WITNESSES]
            if shares[best, i] > 0
        ]
        evidence = {"prior": float(prior[best]), "fit": float(fit[best]), "context": witnesses}
        return Decision(ranking, evidence)
