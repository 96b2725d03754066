"""`blend`: a similarity from the taxonomy, gloss vectors and antonymy, for any part of speech.

The constants were chosen on RG-65, WordSim-353 and YP-130, but for `OPPOSITES_KEEP`: those sets
rate opposites as related, which is not what a similarity should say.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.encoder import unit
from hareg.algorithms.inventory import Entry
from hareg.algorithms.overlap import gloss_bags
from hareg.algorithms.products import Array, cosines, overlaps, packed, unit_rows
from hareg.algorithms.topics import Topics, in_english

# The best two senses count through the graph, their topics and their glosses' words; the two words
# as wholes through all their senses' topics and their own vectors.
GRAPH, TOPIC, OVERLAP, ALL_TOPICS, LEMMA = 0.2, 0.25, 0.2, 0.2, 0.2
STEP, DEPTH = 0.6, 0.6  # In exp(-STEP * length) * tanh(DEPTH * depth), after Li et al. (2003).
LATER_SENSE = 0.1  # The share that a sense loses for each e-fold of its place in sense order.
OPPOSITES_KEEP = 0.2

_CLUSTER = frozenset(("similar", "also", "also_from", "verb_group", "eq_synonym", "ir_synonym"))
_ALIKE = _CLUSTER | {"derivation", "participle", "has_participle", "pertainym", "has_pertainym"}
_OPPOSITE = frozenset(("antonym", "anto_gradable", "anto_simple", "anto_converse"))
_SENSE_PAIRS_AT_ONCE = 500_000


def blend_matrix(knowledge: Knowledge, rows: Sequence[Entry], columns: Sequence[Entry]) -> Array:
    """The score of each of `rows` with each of `columns`."""
    shape = len(rows), len(columns)
    left, right = np.indices(shape).reshape(2, -1)
    groups = [[entry] for entry in (*rows, *columns)]
    return blend_pairs(knowledge, groups, left, right + len(rows)).reshape(shape)


def blend_pairs(
    knowledge: Knowledge, groups: Sequence[Sequence[Entry]], left: ArrayLike, right: ArrayLike
) -> Array:
    """For each i, the score from 0 to 1 of the words `groups[left[i]]` and `groups[right[i]]`,
    each given as its synsets in sense order. It is NaN where a word has none."""
    first, second = np.asarray(left, np.int32), np.asarray(right, np.int32)
    scores, sizes = np.full(len(first), np.nan), np.array([len(g) for g in groups], np.int64)
    work = sizes[first] * sizes[second]
    if len(known := np.flatnonzero(work)):
        words = _Words(knowledge, groups)
        batch = np.cumsum(work[known]) // _SENSE_PAIRS_AT_ONCE
        for part in np.split(known, np.flatnonzero(np.diff(batch)) + 1):
            scores[part] = words.scores(first[part], second[part])
    return scores


class _Words:
    """The senses of all the words in one run, and what is compared of each."""

    def __init__(self, knowledge: Knowledge, groups: Sequence[Sequence[Entry]]) -> None:
        self.inventory, self.taxonomy = knowledge.inventory, knowledge.taxonomy()
        entries = [entry for group in groups for entry in group]
        self.starts = np.cumsum([0, *map(len, groups)])
        self.lines = np.array([self.taxonomy.index.get(e.id, 0) for e in entries], np.int32)
        self.bags = unit_rows(knowledge.derived(gloss_bags).table(entries))
        self._numbers: dict[str, int] = {}
        self.concept = np.array([self._number(entry) for entry in entries])
        heads = [self._heads(entry) for entry in entries]
        self.heads = self._table(heads)
        self.opposites = self._table(self._linked(own, _OPPOSITE) for own in heads)
        self.itself = self._table([entry] for entry in entries)
        self.alike = self._table(self._linked([entry], _ALIKE) for entry in entries)
        self.cluster = self._table(self._linked([entry], _CLUSTER) for entry in entries)

        topics = knowledge.derived(Topics)
        vectors, lemmas = topics.of_synsets(entries), [self._lemmas(group) for group in groups]
        places = np.array([place for group in groups for place in _places(group)])
        counts = [
            sum(member.count for member in entry.members if member.lemma.lower() in own[:1])
            for group, own in zip(groups, lemmas, strict=True)
            for entry in group
        ]
        mix = sparse.csr_array((counts + 1 / places, np.arange(len(entries)), self.starts))
        self.lateness = LATER_SENSE * np.log(places)
        self.topics, self.all_topics = packed(vectors), packed(unit(mix @ vectors))
        self.lemmas = packed(topics.of_words([", ".join(own) for own in lemmas]))
        # A word with no way into English is judged on the rest alone.
        self.has_topic = np.count_nonzero(self.all_topics, axis=1) > 0
        self.has_lemma = np.array([bool(own) for own in lemmas])
        names: dict[tuple[int, ...], int] = {}
        concepts = np.split(self.concept, self.starts[1:-1])
        self.identity = np.array([names.setdefault(tuple(own), len(names)) for own in concepts])

    def scores(self, first: Array, second: Array) -> Array:
        sizes = np.diff(self.starts)
        counts = sizes[first] * sizes[second]
        cuts, pair = np.cumsum(counts) - counts, np.repeat(np.arange(len(first)), counts)
        row, column = np.divmod(np.arange(len(pair)) - cuts[pair], sizes[second][pair])
        a, b = self.starts[first][pair] + row, self.starts[second][pair] + column

        senses = GRAPH * self._nearness(a, b) + TOPIC * cosines(self.topics, a, self.topics, b)
        senses += OVERLAP * overlaps(self.bags, a, self.bags, b)
        total = np.maximum.reduceat(senses * (1 - (self.lateness[a] + self.lateness[b])), cuts)
        total += ALL_TOPICS * cosines(self.all_topics, first, self.all_topics, second)
        lemmas = self.has_lemma[first] & self.has_lemma[second]
        total += LEMMA * lemmas * cosines(self.lemmas, first, self.lemmas, second)
        topics = self.has_topic[first] & self.has_topic[second]
        total /= GRAPH + OVERLAP + (TOPIC + ALL_TOPICS) * topics + LEMMA * lemmas
        opposed = np.logical_or.reduceat(overlaps(self.opposites, a, self.heads, b) > 0, cuts)
        scores = total.clip(0, 1) * np.where(opposed, OPPOSITES_KEEP, 1)
        return np.where(self.identity[first] == self.identity[second], 1.0, scores)

    def _nearness(self, a: Array, b: Array) -> Array:
        lcs, depth, _, length = self.taxonomy.meetings(self.lines[a], self.lines[b]).T
        through_is_a = (lcs > 0) * np.exp(-STEP * length.clip(0)) * np.tanh(DEPTH * (depth + 1))
        sideways = np.select(
            [
                self.concept[a] == self.concept[b],
                overlaps(self.alike, a, self.itself, b) > 0,
                overlaps(self.cluster, a, self.cluster, b) > 0,
            ],
            np.exp(-STEP * np.arange(3)).tolist(),
        )
        nearness: Array = np.maximum(through_is_a, sideways)
        return nearness

    def _linked(self, entries: Iterable[Entry], names: frozenset[str]) -> list[Entry]:
        """By the synsets' own links and by those of their English counterparts."""
        sources = [e for own in entries for e in (own, in_english(self.inventory, own)) if e]
        return [e for own in sources for name, e in self.inventory.neighbours(own) if name in names]

    def _heads(self, entry: Entry) -> list[Entry]:
        """A satellite adjective shares the opposites of its cluster's head."""
        satellite = ".s." in (in_english(self.inventory, entry) or entry).name
        return [entry, *self._linked([entry] * satellite, frozenset(["similar"]))]

    def _lemmas(self, group: Sequence[Entry]) -> list[str]:
        """The English words that most of the synsets share."""
        english = filter(None, (in_english(self.inventory, entry) for entry in group))
        uses = Counter(member.lemma.lower() for entry in english for member in entry.members)
        most = max(uses.values(), default=0)
        return [lemma for lemma, count in uses.items() if count == most]

    def _number(self, entry: Entry) -> int:
        return self._numbers.setdefault(entry.ili or entry.id, len(self._numbers))

    def _table(self, rows: Iterable[Iterable[Entry]]) -> Any:
        sets = [{self._number(entry) for entry in row} for row in rows]
        numbers, starts = [n for own in sets for n in own], np.cumsum([0, *map(len, sets)])
        shape = len(sets), len(self._numbers)
        return sparse.csr_array((np.ones(len(numbers), np.float32), numbers, starts), shape)


def _places(group: Sequence[Entry]) -> Iterable[int]:
    """Each synset's place among those of its part of speech, from 1."""
    seen: Counter[str] = Counter()
    for entry in group:
        seen[entry.pos] += 1
        yield seen[entry.pos]
