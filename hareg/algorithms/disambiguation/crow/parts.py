"""A second opinion on the parts of speech in raw English text.

The tagger is small, and a wrong tag hides the right sense. The word model has read the text anyway,
so it weighs the tagger's choice against the word's other parts of speech.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log

import numpy as np

from hareg.algorithms.disambiguation.crow.layout import PARTS
from hareg.algorithms.disambiguation.problem import Document, Knowledge, Word
from hareg.algorithms.inventory import Meaning
from hareg.algorithms.products import Array
from hareg.languages import language
from hareg.languages.base import Tag

Reading = tuple[Meaning, ...]  # A word's senses in one part of speech.
FEATURES = ("model", "tagged", "count", "uninflected", "n", "v", "a")


class Readings:
    """For `Knowledge.derived`."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._inventory = knowledge.inventory
        self._in_parts = lru_cache(50_000)(self._look_up)

    def of(self, word: Word, lang: str) -> list[Reading]:
        """The tagger's, then the others that the same lexicon has."""
        own = word.candidates[0]
        others = self._in_parts(word.text, lang, own.entry.lexicon) if own.pos in PARTS else []
        return [word.candidates, *(other for other in others if other[0].pos != own.pos)]

    def _look_up(self, text: str, lang: str, lexicon: str) -> list[Reading]:
        def find(key: str) -> list[Meaning]:
            return [m for m in self._inventory.under_key(key, lang) if m.entry.lexicon == lexicon]

        readings = []
        for pos in PARTS:
            senses: dict[str, Meaning] = {}
            for meaning in language(lang).headwords(text, Tag(pos), find):
                if meaning.pos == pos:
                    senses.setdefault(meaning.entry.id, meaning)
            readings.append(tuple(senses.values()))
        return list(filter(None, readings))


def reading_features(word: Word, readings: Sequence[Reading], leanings: Array) -> Array:
    """A row of `FEATURES` for each reading. `leanings` are the model's scores for `PARTS`."""
    return np.array(
        [
            (
                leanings[PARTS.index(first.pos)],
                place == 0,
                log(sum(max(meaning.member.count, 0) for meaning in reading) + 0.5),
                first.lemma.lower() == word.text.lower(),
                *(first.pos == pos for pos in "nva"),
            )
            for place, reading in enumerate(readings)
            for first in reading[:1]
        ]
    )


def reconsidered(
    document: Document, knowledge: Knowledge, leanings: Array, weights: dict[str, float]
) -> Document:
    """The same targets, each with the candidates of its likeliest part of speech."""
    known, rows = knowledge.derived(Readings), iter(leanings)
    factors = np.array([weights[name] for name in FEATURES])

    def decided(word: Word, own: Array, given: bool) -> Word:
        if given or len(readings := known.of(word, document.language)) == 1:
            return word
        best = readings[(reading_features(word, readings, own) @ factors).argmax()]
        return word._replace(lemma=best[0].lemma, pos=best[0].pos, candidates=best)

    sentences = []
    for sentence in document.sentences:
        # Only a tagged corpus names its sentences, and its tags stand.
        given = sentence.id is not None
        words = [decided(w, next(rows), given) if w.candidates else w for w in sentence.words]
        sentences.append(sentence._replace(words=words))
    return Document(sentences, document.language)
