"""A small convolutional tagger: parts of speech, function words, names and term boundaries.

`benchmarks/english_tagger.py` trains its weights on SemCor.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import count, pairwise, takewhile
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

import numpy as np

from hareg.languages.base import Advice, Span, Tag, words
from hareg.languages.en import LANGUAGE
from hareg.languages.en.word_lists import STOP_WORDS

WEIGHTS = Path(__file__).with_name("tagger.npz")
CLASSES = ("n", "v", "a", "r", "name", "function")
# The embedding table has these rows for hashed traits, one for any rare word, then the vocabulary.
HASHED_ROWS = 8192
# How far `function` must lead, in log odds: a missed word costs more than a needless one.
_FUNCTION_LEAD = 2.0
# SemCor mostly passes over quantifiers, though WordNet has their senses.
_QUANTIFIERS, _QUANTIFIER_LEAD = words("all some any no each every another either neither"), 4.5
# How far joining words must lead: a wrong join loses two of them.
_JOINING_LEAD = 0.5
_SELDOM_CONTENT = STOP_WORDS - words("be am is are was were been being have has had do does did")
_SELDOM_CONTENT |= words("like unlike near past")
NO_LEXICON = "?"
_TAGS = [
    Tag("n" if kind == "name" else kind, function_word, kind == "name", attached)
    for kind in CLASSES[:-1]
    for function_word in (False, True)
    for attached in (False, True)
]
_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”‘’`'«»", '"') | dict.fromkeys("–—", "-") | dict.fromkeys("[{", "(")
)
_RUNS = re.compile(r"(.)\1+")


def _row(trait: str) -> int:
    return crc32(trait.encode(errors="replace")) % HASHED_ROWS


@lru_cache(maxsize=1024)
def _gap_rows(gap: str) -> tuple[int, int]:
    marks = "".join(gap.split()).translate(_PUNCTUATION)
    return _row(f"before {marks[-1:]}"), _row(f"after {marks[:1]}")


@lru_cache(maxsize=1024)
def _penalties(known: str) -> tuple[float, ...]:
    """Steers a word towards the parts of speech that the lexicon has for it."""
    allowed = [pos in known.lower() for pos in "nvarn"]
    return tuple(0.0 if fits else -20.0 for fits in allowed)


def _lead(word: str, advised: bool) -> float:
    """Without advice, the tagger too often takes a stop word for one of its rare senses."""
    if not advised:
        return 0 if word in _SELDOM_CONTENT else _FUNCTION_LEAD
    return _QUANTIFIER_LEAD if word in _QUANTIFIERS else _FUNCTION_LEAD


class Features:
    """Turns a sentence into rows of the embedding table."""

    def __init__(self, vocabulary: Sequence[str]) -> None:
        self._rows = {word: HASHED_ROWS + 1 + index for index, word in enumerate(vocabulary)}
        self._word_rows = lru_cache(maxsize=50_000)(self._traits)

    def _traits(self, word: str, known: str) -> tuple[int, ...]:
        key = LANGUAGE.fold(word)
        kinds = (
            "A" if c.isupper() else "a" if c.isalpha() else "0" if c.isdigit() else c for c in word
        )
        shape = _RUNS.sub(r"\1", "".join(kinds))[:4]
        return (
            self._rows.get(key, HASHED_ROWS),
            _row(f"known {known}"),
            _row(f"shape {shape}"),
            *(_row(f"suffix {length} {key[-length:]}") for length in (1, 2, 3)),
        )

    def __call__(self, text: str, tokens: Sequence[Span], known: Sequence[str]) -> Any:
        between = (text[end : min(start, end + 8)] for (_, end), (start, _) in pairwise(tokens))
        gaps = [_gap_rows("^"), *map(_gap_rows, between), _gap_rows("^")]
        return np.array(
            [
                (*self._word_rows(text[start:end], known[i]), gaps[i][0], gaps[i + 1][1])
                for i, (start, end) in enumerate(tokens)
            ]
        )


def scores(weights: Mapping[str, Any], hidden: Any, inside: Any = 1, xp: ModuleType = np) -> Any:
    """For each embedded token, a score for each class and last for being attached.

    Training passes JAX as `xp`, and an `inside` that is 0 on the padding between sentences.
    """
    for layer in takewhile(lambda layer: f"w{layer}" in weights, count()):
        edge = xp.zeros_like(hidden[:1])
        padded = xp.concatenate([edge, hidden * inside, edge])
        window = xp.concatenate([padded[:-2], padded[1:-1], padded[2:]], axis=1)
        # A row at a time: BLAS would give the whole product threads that cost more than it does.
        product = (window[:, None] @ weights[f"w{layer}"])[:, 0]
        hidden = hidden + xp.maximum(product + weights[f"b{layer}"], 0)
    return hidden @ weights["out"]


class Tagger:
    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            self._weights = dict(saved)
        vocabulary, usual = (
            self._weights.pop(name).tobytes().decode() for name in ("words", "usual")
        )
        self._features = Features(vocabulary.split("\n"))
        self._embeddings = self._weights["embeddings"] * self._weights["scale"]
        # Where a form fits several lemmas, the commonest: `saw v` gives `see`.
        self.usual_lemmas = dict(line.split("\t") for line in usual.split("\n"))

    def tags(
        self, text: str, tokens: Sequence[Span], known: Sequence[str], advice: Advice | None
    ) -> list[Tag]:
        if not tokens:
            return []
        known = known or [NO_LEXICON] * len(tokens)
        embedded = self._embeddings[self._features(text, tokens, known)].sum(axis=1)
        scored = scores(self._weights, embedded)
        if advice:
            scored += advice.weight * (advice.scores - scored)
        content, function, attached = scored[:, :-2], scored[:, -2], scored[:, -1] > _JOINING_LEAD
        kind = (content + [_penalties(allowed) for allowed in known]).argmax(axis=1)
        lead = [_lead(text[start:end].lower(), bool(advice)) for start, end in tokens]
        function_word = function > content.max(axis=1) + lead
        return [_TAGS[i] for i in (4 * kind + 2 * function_word + attached).tolist()]


@cache
def tagger() -> Tagger:
    return Tagger(WEIGHTS)
