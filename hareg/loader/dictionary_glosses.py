"""A dictionary's English: the glosses in a cell, and the synsets that each names or describes."""

import re
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from hareg.algorithms.inventory import Entry, Inventory, Meaning
from hareg.languages import language

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SEPARATOR = re.compile(r"[,;|/]|(?<!\S)\d{1,2}[.)](?!\d)")
_OPENING = re.compile(r"^(?:(?:to|an?|the|one's|kind of|type of|sort of) )+")
_FILLER = re.compile(r"\b(?:etc|sth|sb|something|someone|somebody|oneself)\b\.?|[\"“”?!]")
_PREPOSITION = re.compile(r" (?:of|for|in|on|with|from|to|at|by|that|who|which|used)\b.*")
_AUXILIARY = re.compile(r"^(?:came to be|was|were|got|became|had|made|be|become|get) ")
_MOST_GLOSSES = 30
_LONGEST_GLOSS = 200
_MOST_DESCRIBED = 15


def split_glosses(cell: str) -> list[str]:
    parts = []
    for part in _SEPARATOR.split(_FILLER.sub(" ", _ASIDE.sub(" ", cell))):
        # `car or van` is two glosses; `person or country that is near` is one.
        choices = re.split(r"\bor\b", part)
        parts += choices if all(len(choice.split()) <= 2 for choice in choices) else [part]
    glosses = (_OPENING.sub("", " ".join(part.split()).strip(". ")) for part in parts)
    return list(dict.fromkeys(gloss[:_LONGEST_GLOSS] for gloss in glosses if gloss))[:_MOST_GLOSSES]


class Reading(NamedTuple):
    meaning: Meaning
    whole: bool  # False if the word is only the gloss's head, as in `coarse pelt`.
    usualness: float  # Its share of the gloss's readings, by counts and sense order.


class GlossReader:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._stop_words = language("en").stop_words
        self.readings = lru_cache(maxsize=2**16)(self._read)
        self.stems = lru_cache(maxsize=2**16)(self._content_stems)
        self._stem = lru_cache(maxsize=2**17)(self._find_stem)
        self._definitions = cache(self._index_definitions)

    def described(self, cell: str, pos: str) -> list[tuple[Entry, float]]:
        """The synsets whose words and definition are most like the cell, by TF-IDF cosine."""
        entries, columns, rarity, table = self._definitions(pos)
        asked = sorted(columns[stem] for stem in self.stems(cell) if stem in columns)
        if not asked:
            return []
        cosines = rarity[asked] @ table[asked] / np.linalg.norm(rarity[asked])
        near = np.flatnonzero(cosines)
        best = near[np.argsort(-cosines[near], kind="stable")[:_MOST_DESCRIBED]]
        return [(entries[at], float(cosines[at])) for at in best]

    def _index_definitions(self, pos: str) -> tuple[Sequence[Entry], dict[str, int], Any, Any]:
        """The synsets, each stem's row, its rarity, and its weight in each synset."""
        from scipy import sparse

        entries = [entry for entry in self._english if entry.pos == pos]
        rows: dict[str, int] = {}
        cells = [
            (rows.setdefault(stem, len(rows)), at)
            for at, entry in enumerate(entries)
            for stem in self._content_stems(
                " ".join([*(member.lemma for member in entry.members), entry.gloss])
            )
        ]
        stem, synset = np.array(cells, np.int32).reshape(-1, 2).T
        rarity = 1 + np.log((1 + len(entries)) / (1 + np.bincount(stem)))
        weights = rarity[stem] / np.sqrt(np.bincount(synset, rarity[stem] ** 2))[synset]
        table = sparse.csr_array((weights, (stem, synset)), (len(rows), len(entries)))
        return entries, rows, rarity, table

    @cached_property
    def _english(self) -> list[Entry]:
        return sorted(filter(self._is_target, self._inventory.entries.values()), key=lambda e: e.id)

    def _is_target(self, entry: Entry) -> bool:
        return entry.lexicon == self._inventory.pivot and bool(entry.ili)

    def _read(self, gloss: str, pos: str) -> list[Reading]:
        meanings = self._meanings(gloss, pos)
        if not (whole := bool(meanings)):
            words = _PREPOSITION.sub("", _AUXILIARY.sub("", gloss)).split() or [gloss]
            heads = [words[:2], words[:1]] if pos == "v" else [words[-2:], words[-1:]]
            meanings = next(filter(None, (self._meanings(" ".join(h), pos) for h in heads)), [])
        weights = [((m.member.count + 1) / m.member.rank) ** 0.5 for m in meanings]
        total = sum(weights)
        return [Reading(m, whole, w / total) for m, w in zip(meanings, weights, strict=True)]

    def _meanings(self, text: str, pos: str) -> list[Meaning]:
        by_synset: dict[str, Meaning] = {}
        for meaning in self._inventory.meanings(text, "en"):
            if meaning.pos == pos and self._is_target(meaning.entry):
                by_synset.setdefault(meaning.entry.id, meaning)
        return list(by_synset.values())

    def _content_stems(self, text: str) -> frozenset[str]:
        words = re.findall(r"[a-z]{3,30}", text[: _MOST_GLOSSES * _LONGEST_GLOSS].lower())
        return frozenset(self._stem(word) for word in words if word not in self._stop_words)

    def _find_stem(self, word: str) -> str:
        lemmas = (meaning.lemma.lower() for meaning in self._inventory.meanings(word, "en"))
        return min(lemmas, key=lambda lemma: (len(lemma), lemma), default=word)
