"""Extended gloss overlap (Lesk): the words that two synsets and their neighbours share."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from hareg.algorithms.ancestors import compiled
from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.inventory import Entry, Inventory, Meaning
from hareg.languages import language

Bag = NDArray[np.int32]


class GlossBags:
    """A synset's bag is the set of content lemmas in its own words, gloss and examples, in the
    words and glosses of the synsets linked to it, and in the bag of its English counterpart."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        # `setdefault` with a counter numbers lemmas safely from several threads.
        self._numbers: dict[str, int] = {}
        self._counter = itertools.count()
        self._lemmas: dict[int, str] = {}
        self._written: dict[str, dict[str, int]] = {}
        self._definitions: dict[str, list[int]] = {}
        self._bags: dict[str, Bag] = {}

    def bag(self, entry: Entry) -> Bag:
        """The sorted numbers of the lemmas in a synset's bag."""
        bag = self._bags.get(entry.id)
        if bag is None:
            numbers = set(self._definition(entry))
            numbers.update(self.read(" ".join(entry.examples), entry.language))
            for _, neighbour in self.inventory.neighbours(entry):
                numbers.update(self._definition(neighbour))
            twin = self.inventory.counterpart(entry)
            if twin is not None and twin.id != entry.id:
                numbers.update(self.bag(twin).tolist())
            numbers.discard(-1)
            bag = self._bags[entry.id] = np.sort(np.fromiter(numbers, np.int32, len(numbers)))
        return bag

    def sizes(self, entries: Sequence[Entry]) -> NDArray[np.float32]:
        return np.array([len(self.bag(entry)) for entry in entries], np.float32)

    def shared(self, first: Entry, second: Entry) -> list[str]:
        """The lemmas in both bags, in alphabetical order."""
        numbers = np.intersect1d(self.bag(first), self.bag(second), assume_unique=True)
        return sorted(self._lemmas[number] for number in numbers.tolist())

    def matrix(
        self, rows: Sequence[Entry], columns: Sequence[Entry] | None = None
    ) -> NDArray[np.float32]:
        """How many lemmas each of `rows` shares with each of `columns`, or with each other."""
        table = self.table([*rows, *(columns or ())])
        left, right = (
            (table, table) if columns is None else (table[: len(rows)], table[len(rows) :])
        )
        overlaps: NDArray[np.float32] = (left @ right.T).toarray()
        return overlaps

    def table(self, entries: Sequence[Entry]) -> Any:
        """A sparse matrix of ones: a row for each entry, a column for each lemma."""
        bags = [self.bag(entry) for entry in entries]
        numbers = np.concatenate([np.empty(0, np.int32), *bags])
        starts = np.cumsum([0, *map(len, bags)])
        shape = len(bags), int(numbers.max(initial=0)) + 1
        return sparse.csr_array((np.ones(len(numbers), np.float32), numbers, starts), shape)

    def _definition(self, entry: Entry) -> list[int]:
        numbers = self._definitions.get(entry.id)
        if numbers is None:
            text = ", ".join([*(member.lemma for member in entry.members), entry.gloss])
            numbers = self._definitions[entry.id] = self.read(text, entry.language)
        return numbers

    def read(self, text: str, lang: str) -> list[int]:
        """The number of each word's lemma; -1 for a stop word."""
        known = self._written.setdefault(lang, {})
        words = [text[start:end] for start, end in language(lang).tokens(text)]
        return [known[word] if word in known else self._learn(word, lang) for word in words]

    def _learn(self, word: str, lang: str) -> int:
        """Give a written word its lemma's number; a stop word gets -1."""
        rules = language(lang)
        lemma, number = rules.fold(word), -1
        if lemma not in rules.stop_words:
            if meanings := self.inventory.meanings(word, lang):
                lemma = max(meanings, key=_count).member.search_keys[0]
            number = self._numbers.setdefault(lemma, next(self._counter))
            self._lemmas[number] = lemma
        self._written[lang][word] = number
        return number


def _count(meaning: Meaning) -> int:
    return meaning.member.count


def gloss_bags(knowledge: Knowledge) -> GlossBags:
    """For `Knowledge.derived`: bags are filled on demand, and an edit starts them afresh."""
    return GlossBags(knowledge.inventory)


def lesk_matrix(
    bags: GlossBags, rows: Sequence[Entry], columns: Sequence[Entry]
) -> NDArray[np.float64]:
    """The `lesk` measure, |A ∩ B| / sqrt(|A| |B|), of each of `rows` with each of `columns`.
    It is NaN where a bag is empty."""
    norms = np.sqrt(np.outer(bags.sizes(rows).astype(float), bags.sizes(columns)))
    with np.errstate(invalid="ignore"):
        scores: NDArray[np.float64] = bags.matrix(rows, columns) / norms
    return scores


def lesk_pairs(
    bags: GlossBags, groups: Sequence[Sequence[Entry]], left: ArrayLike, right: ArrayLike
) -> NDArray[np.float64]:
    """For each i, the best `lesk` between synsets of `groups[left[i]]` and `groups[right[i]]`."""
    table = bags.table([entry for group in groups for entry in group])
    scores: NDArray[np.float64] = _best_overlaps(
        np.asarray(table.indptr, np.int64),
        np.asarray(table.indices, np.uint32),
        np.zeros(table.shape[1], np.uint8),
        np.cumsum([0, *map(len, groups)]),
        np.asarray(left, np.int32),
        np.asarray(right, np.int32),
    )
    return scores


@compiled
def _best_overlaps(starts: Any, lemmas: Any, marks: Any, groups: Any, left: Any, right: Any) -> Any:
    scores = np.empty(len(left))
    for pair in range(len(left)):
        best = np.nan
        for one in range(groups[left[pair]], groups[left[pair] + 1]):
            bag = lemmas[starts[one] : starts[one + 1]]
            for lemma in bag:
                marks[lemma] = 1
            for other in range(groups[right[pair]], groups[right[pair] + 1]):
                shared = 0
                for lemma in lemmas[starts[other] : starts[other + 1]]:
                    shared += marks[lemma]
                sizes = len(bag) * (starts[other + 1] - starts[other])
                if sizes:
                    best = np.fmax(best, shared / np.sqrt(sizes))
            for lemma in bag:
                marks[lemma] = 0
        scores[pair] = best
    return scores
