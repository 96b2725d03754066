"""What a synset is about: a vector of its English definition and of its neighbours'."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.encoder import Marked, Vectors, unit
from hareg.algorithms.inventory import Entry, Inventory
from hareg.algorithms.vectors import definition, vector_store
from hareg.languages import is_english

MODEL = "minilm"
CENTRES = Path(__file__).with_name("topic_centres.npy")  # Of definitions, sentences and words.
# More neighbours, or their own neighbours, add nothing but waiting.
_MOST_NEIGHBOURS, _NEIGHBOURS_WEIGHT = 12, 1.5


def in_english(inventory: Inventory, entry: Entry) -> Entry | None:
    return entry if is_english(entry.language) else inventory.counterpart(entry)


class Topics:
    """For `Knowledge.derived`."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._inventory = knowledge.inventory
        self._store = vector_store(knowledge, MODEL)
        self._centres = np.load(CENTRES)

    def of_sentences(self, texts: Sequence[str]) -> Vectors:
        return unit(self._store.encoder.encode([Marked(t) for t in texts]) - self._centres[1])

    def of_words(self, words: Sequence[str]) -> Vectors:
        return self._stored(words, self._centres[2])

    def of_synsets(self, entries: Sequence[Entry]) -> Vectors:
        """A row of zeros stands for a synset that has no English counterpart and no neighbour
        with one."""
        numbers: dict[str, int] = {}
        columns, shares, starts = [], [], [0]
        for entry in entries:
            own = in_english(self._inventory, entry)
            near = self._neighbours(own or entry)
            columns += [numbers.setdefault(e.id, len(numbers)) for e in filter(None, [own, *near])]
            shares += [1.0] * bool(own) + [_NEIGHBOURS_WEIGHT / len(near) for _ in near]
            starts.append(len(columns))
        mix = sparse.csr_array((shares, columns, starts), (len(entries), len(numbers)), np.float32)
        texts = [definition(self._inventory.entries[id])[0] for id in numbers]
        return unit(mix @ self._stored(texts, self._centres[0]))

    def _stored(self, texts: Sequence[str], centre: Vectors) -> Vectors:
        found = self._store.vectors([Marked(text) for text in texts])
        return unit(np.concatenate([self._centres[:0], *found]) - centre)

    def _neighbours(self, entry: Entry) -> list[Entry]:
        """Its hypernyms, then the commonest of the others."""
        ranks: dict[str, tuple[bool, int, str]] = {}
        for name, linked in self._inventory.neighbours(entry):
            if (near := in_english(self._inventory, linked)) and near is not entry:
                count = sum(member.count for member in near.members)
                rank = not name.endswith("hypernym"), -count, near.id
                ranks[near.id] = min(rank, ranks.get(near.id, rank))
        return [self._inventory.entries[r[2]] for r in sorted(ranks.values())[:_MOST_NEIGHBOURS]]
