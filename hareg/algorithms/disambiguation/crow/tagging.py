"""The word model's advice to the English tagger.

The tagger is small, and a wrong tag or term boundary hides the right sense. The word model has to
read the text anyway, so a layer on top of it scores the same things, and the two are averaged.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from hareg.algorithms.disambiguation.crow import fitted
from hareg.algorithms.disambiguation.crow.features import heed, read_spans
from hareg.algorithms.disambiguation.problem import Encoded, Knowledge
from hareg.languages.analysis import Piece
from hareg.languages.base import Advice
from hareg.languages.en.tagger import scores

KNOWN = "nvarNVAR"
TRUST = 0.65


def advise(
    knowledge: Knowledge, model: str, encoded: Encoded, text: str, pieces: Sequence[Piece]
) -> list[Advice]:
    weights, encoded[model] = fitted.tagger(model), {}
    sentences = [
        (text[start:end], [(a - start, b - start) for a, b in tokens])
        for start, end, tokens, _ in pieces
    ]
    known = [known_row(word.known) for piece in pieces for word in piece.words]
    hidden = embedded(weights, read_spans(sentences, knowledge, model, encoded), np.array(known))
    ends = np.cumsum([len(piece.tokens) for piece in pieces])
    trust = TRUST * heed(len(known))
    return [Advice(scores(weights, own), trust) for own in np.split(hidden, ends[:-1])]


def embedded(weights: Mapping[str, Any], vectors: Any, known: Any) -> Any:
    return vectors @ weights["projection"] + known @ weights["known"]


@lru_cache(maxsize=1024)
def known_row(known: str) -> tuple[bool, ...]:
    """Which parts of speech the lexicon has for a word, as it stands and as an inflected form."""
    return tuple(pos in known for pos in KNOWN)
