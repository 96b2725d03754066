"""The similarity measures that read glosses, `lesk` and `blend`, and the knowledge behind them."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.errors import UnavailableError
from hareg.facade.projections import Projections
from hareg.settings import Settings

if TYPE_CHECKING:
    from hareg.algorithms.inventory import Entry

_Scoring = Callable[..., NDArray[np.float64]]


class Relatedness(Projections):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._knowledge: Knowledge | None = None
        self._knowledge_lock = threading.Lock()

    def knowledge(self) -> Knowledge:
        """The latest revision, as gloss measures and disambiguation methods take it."""
        from hareg.loader.encoders import encoder_folder

        inventory = self.inventory()
        with self._knowledge_lock:
            if self._knowledge is None:
                cache = self.settings.cache
                encoders = partial(encoder_folder, cache)
                self._knowledge = Knowledge(inventory, self.taxonomy, cache, encoders)
            elif self._knowledge.inventory is not inventory:
                self._knowledge = self._knowledge.after_edit(inventory)
            return self._knowledge

    def _relate_one(
        self, measure: str, firsts: Sequence[str], seconds: Sequence[str]
    ) -> tuple[float | None, Sequence[str] | None]:
        """The score of two words, given as their synsets' ids, and the two ids that gave it."""
        knowledge = self.knowledge()
        matrix, pairs = _calls(measure, knowledge)
        words = _entries(knowledge, [firsts, seconds])
        # `blend` weighs all of two words' senses, so its score is not just the best cell.
        score, cells = float(pairs(words, [0], [1])[0]), matrix(*words)
        if np.isnan(score):
            return None, None
        row, column = divmod(int(np.nan_to_num(cells, nan=-np.inf).argmax()), len(seconds))
        return score, (firsts[row], seconds[column])

    def _relate(
        self,
        measure: str,
        groups: Sequence[Sequence[str]],
        left: NDArray[np.int32],
        right: NDArray[np.int32],
    ) -> NDArray[np.float64]:
        """For each i, the score of the words `groups[left[i]]` and `groups[right[i]]`."""
        knowledge = self.knowledge()
        return _calls(measure, knowledge)[1](_entries(knowledge, groups), left, right)


def _calls(measure: str, knowledge: Knowledge) -> tuple[_Scoring, _Scoring]:
    """How a measure scores synsets each with each, and words in pairs."""
    if measure == "blend":
        from hareg.algorithms.blend import blend_matrix, blend_pairs

        return partial(blend_matrix, knowledge), partial(blend_pairs, knowledge)
    from hareg.algorithms.overlap import gloss_bags, lesk_matrix, lesk_pairs

    bags = knowledge.derived(gloss_bags)
    return partial(lesk_matrix, bags), partial(lesk_pairs, bags)


def _entries(knowledge: Knowledge, groups: Sequence[Sequence[str]]) -> "list[list[Entry]]":
    try:
        return [[knowledge.inventory.entries[name] for name in group] for group in groups]
    except KeyError as error:
        raise UnavailableError(f"{error} was being edited just then. Try again.") from None
