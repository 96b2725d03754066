"""Which English synset a dictionary row means, judged by how its glosses agree."""

import math
import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from hareg.algorithms.inventory import Entry, Inventory, Meaning
from hareg.languages import language


class Evidence(NamedTuple):
    """What speaks for one synset."""

    base: float  # Always 1: the odds of a synset against none at all.
    votes: float  # Log of 1 + the number of glosses that are words of the synset.
    share: float  # Those glosses' share of the row.
    usualness: float  # Log of how usual the synset is as their meaning, summed.
    leads: float  # The first gloss is among them.
    neighbours: float  # Log of 1 + the other glosses that are words of a linked synset.
    definition: float  # Share of the row's other words that the synset's definition has.
    familiarity: float  # Log of 1 + how often the synset was met in tagged text.
    named: float  # The synset's word has a capital that the gloss lacks.


# Fitted by `benchmarks/dictionary.py --fit`.
WEIGHTS = Evidence(-4.4, 1.12, 2.86, 0.82, 0.26, 2.02, 0.86, 0.41, -0.21)

_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SEPARATOR = re.compile(r"[,;|/]|\bor\b")
_OPENING = re.compile(r"^(?:(?:to|an?|the|one's|kind of|type of|sort of) )+")
_FILLER = re.compile(r"\b(?:etc|sth|sb|something|someone|somebody|oneself)\b\.?|[\"“”?!]")
_PREPOSITION = re.compile(r" (?:of|for|in|on|with|from|to|at|by|that|who|which|used)\b.*")
_AUXILIARY = re.compile(r"^(?:came to be|was|were|got|became|had|made|be|become|get) ")
_NEAR = {"hypernym", "hyponym", "troponym", "similar", "verb_group", "also"}
_MOST_GLOSSES = 30
_LONGEST_GLOSS = 200
# A gloss that only has the word as its head, like "coarse pelt", counts for this much.
_HEAD_VOTE = 0.3


def split_glosses(cell: str) -> list[str]:
    parts = _SEPARATOR.split(_FILLER.sub(" ", _ASIDE.sub(" ", cell)))
    glosses = (_OPENING.sub("", " ".join(part.split()).strip(". ")) for part in parts)
    return list(dict.fromkeys(gloss[:_LONGEST_GLOSS] for gloss in glosses if gloss))[:_MOST_GLOSSES]


class Proposer:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        self._english = language("en")
        self._readings = lru_cache(maxsize=2**16)(self._read)
        self._stem = lru_cache(maxsize=2**16)(self._find_stem)
        self._stems = lru_cache(maxsize=2**16)(self._content_stems)

    def propose(self, cell: str, pos: str) -> list[tuple[Entry, float]]:
        """The candidates, best first, each with the chance that it is the row's meaning."""
        odds = [
            (entry, math.exp(sum(w * x for w, x in zip(WEIGHTS, evidence, strict=True))))
            for entry, evidence in self.evidence(cell, pos)
        ]
        total = 1 + sum(value for _, value in odds)
        return sorted(((entry, value / total) for entry, value in odds), key=lambda p: -p[1])

    def evidence(self, cell: str, pos: str) -> list[tuple[Entry, Evidence]]:
        glosses = split_glosses(cell)
        hits: dict[str, dict[int, tuple[Meaning, float, float]]] = defaultdict(dict)
        for at, gloss in enumerate(glosses):
            for meaning, vote, usualness in self._readings(gloss, pos):
                hits[meaning.entry.id][at] = meaning, vote, usualness
        row_stems = self._stems(cell[: _MOST_GLOSSES * _LONGEST_GLOSS])
        found = []
        for own in hits.values():
            meanings, votes, shares = zip(*own.values(), strict=True)
            entry = meanings[0].entry
            near = {
                at
                for name, other in entry.links
                if name in _NEAR and other in hits
                for at in hits[other]
            }
            rest = row_stems.difference(*(self._stems(meaning.lemma) for meaning in meanings))
            evidence = Evidence(
                base=1,
                votes=math.log1p(sum(votes)),
                share=sum(votes) / len(glosses),
                usualness=math.log(sum(shares)),
                leads=0 in own,
                neighbours=math.log1p(len(near - own.keys())),
                definition=len(rest & self._stems(entry.gloss)) / (len(rest) + 1),
                familiarity=math.log1p(sum(member.count for member in entry.members)),
                named=all(m.lemma[0].isupper() and m.lemma[:2] not in cell for m in meanings),
            )
            found.append((entry, evidence))
        return found

    def _read(self, gloss: str, pos: str) -> list[tuple[Meaning, float, float]]:
        """Each meaning of a gloss, its vote, and how usual it is among them."""
        meanings, vote = self._meanings(gloss, pos), 1.0
        if not meanings:
            words = _PREPOSITION.sub("", _AUXILIARY.sub("", gloss)).split() or [gloss]
            heads = [words[:2], words[:1]] if pos == "v" else [words[-2:], words[-1:]]
            meanings = next(filter(None, (self._meanings(" ".join(h), pos) for h in heads)), [])
            vote = _HEAD_VOTE
        weights = [(m.member.count + 1) ** 0.5 / m.member.rank**0.5 for m in meanings]
        total = sum(weights)
        return [(m, vote, weight / total) for m, weight in zip(meanings, weights, strict=True)]

    def _meanings(self, text: str, pos: str) -> list[Meaning]:
        by_synset: dict[str, Meaning] = {}
        for meaning in self._inventory.meanings(text, "en"):
            entry = meaning.entry
            if entry.pos == pos and entry.lexicon == self._inventory.pivot and entry.ili:
                by_synset.setdefault(entry.id, meaning)
        return list(by_synset.values())

    def _content_stems(self, text: str) -> frozenset[str]:
        words = re.findall(r"[a-z]{3,30}", text.lower())
        return frozenset(self._stem(word) for word in words if word not in self._english.stop_words)

    def _find_stem(self, word: str) -> str:
        lemmas = (meaning.lemma.lower() for meaning in self._inventory.meanings(word, "en"))
        return min(lemmas, key=lambda lemma: (len(lemma), lemma), default=word)
