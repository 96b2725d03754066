"""The similarity measures that read glosses, `lesk` and `blend`, and the knowledge behind them."""

import threading
from collections.abc import Sequence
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
        from hareg.algorithms.overlap import gloss_bags, lesk_matrix

        knowledge = self.knowledge()
        rows, columns = _entries(knowledge, [firsts, seconds])
        scores = lesk_matrix(knowledge.derived(gloss_bags), rows, columns)
        if np.isnan(scores).all():
            return None, None
        row, column = divmod(int(np.nanargmax(scores)), len(columns))
        return float(scores[row, column]), (firsts[row], seconds[column])

    def _relate(
        self,
        measure: str,
        groups: Sequence[Sequence[str]],
        left: NDArray[np.int32],
        right: NDArray[np.int32],
    ) -> NDArray[np.float64]:
        """For each i, the score of the words `groups[left[i]]` and `groups[right[i]]`."""
        from hareg.algorithms.overlap import gloss_bags, lesk_pairs

        knowledge = self.knowledge()
        return lesk_pairs(knowledge.derived(gloss_bags), _entries(knowledge, groups), left, right)


def _entries(knowledge: Knowledge, groups: Sequence[Sequence[str]]) -> "list[list[Entry]]":
    try:
        return [[knowledge.inventory.entries[name] for name in group] for group in groups]
    except KeyError as error:
        raise UnavailableError(f"{error} was being edited just then. Try again.") from None
