"""What a linear classifier sees of a context.

`l`, `c`, `b`, `b*` and `v` are Definitions 1 to 5 of Ansari and Khan, "Context based Analysis of
Lexical Semantics for Hindi Language". `s`, `n` and `g` are Hareg's own.

Saved models hold the hashes of these strings: a change to one needs a new format version.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.trained.examples import Use
from hareg.algorithms.trained.recipe import Term
from hareg.languages import Language

Hashes = NDArray[np.uint32]

_STEM_LETTERS = 5
_LONGEST_COLLOCATION = 11
_EDGE = "|"


@lru_cache(maxsize=200_000)
def _fold(token: str, language: Language) -> str:
    return language.fold(token)


def split_words(text: str, language: Language) -> list[str]:
    return [_fold(text[start:end], language) for start, end in language.tokens(text)]


class Context:
    """The folded words around a target; both sides run outwards from it."""

    def __init__(self, use: Use, language: Language) -> None:
        self.use, self.language = use, language
        self.target = use.text.casefold()  # Not folded: its spelling may tell homophones apart.
        before = self._tokens(use.sentence[: use.start])[::-1]
        self.marked = before, self._tokens(use.sentence[use.end :])
        self.left, self.right = ([t for t, is_word in side if is_word] for side in self.marked)
        self._hashes: dict[Term, Hashes] = {}

    def _tokens(self, text: str) -> list[tuple[str, bool]]:
        """The words and the runs of punctuation, each with whether it is a word."""
        tokens, done = [], 0
        for start, end in self.language.tokens(text):
            tokens += [(mark, False) for mark in text[done:start].split()]
            tokens.append((_fold(text[start:end], self.language), True))
            done = end
        return tokens + [(mark, False) for mark in text[done:].split()]

    @cached_property
    def content(self) -> tuple[list[str], list[str]]:
        stop = self.language.stop_words
        return [w for w in self.left if w not in stop], [w for w in self.right if w not in stop]

    def around(self, reach: int) -> list[str]:
        return [*self.left[:reach][::-1], self.target, *self.right[:reach]]

    def features(self, kind: str, reach: int) -> list[str]:
        return list(_KINDS[kind](self, reach))

    def hashes(self, terms: Sequence[Term]) -> Hashes:
        """The features of all the terms, as sorted numbers."""
        for term in terms:
            if term not in self._hashes:
                salt = crc32(f"{term[0]}{term[1]}".encode())
                found = [crc32(f.encode(errors="replace"), salt) for f in self.features(*term)]
                self._hashes[term] = np.array(found, np.uint32)
        return np.unique(np.concatenate([self._hashes[term] for term in terms]))


def _local(context: Context, reach: int) -> Iterator[str]:
    first = -len(context.left[:reach])
    return (f"{at} {word}" for at, word in enumerate(context.around(reach), first))


def _collocations(context: Context, reach: int) -> Iterator[str]:
    """Each run of 2 to `reach` + 1 words that holds the target."""
    words, target = context.around(reach), len(context.left[:reach])
    for size in range(2, min(reach + 1, _LONGEST_COLLOCATION) + 1):
        for first in range(max(target - size + 1, 0), min(target, len(words) - size) + 1):
            yield " ".join(words[first : first + size])


def _keywords(context: Context, reach: int) -> Iterator[str]:
    return (word for word in context.around(reach) if word not in context.language.stop_words)


def _vibhakti(context: Context, reach: int) -> Iterator[str]:
    return (word for word in context.around(reach) if word in context.language.case_markers)


@lru_cache(maxsize=200_000)
def _stem(word: str, language: Language) -> str:
    """The start of the shortest lemma that the word may have: no word itself, but shared by most
    of its forms, and found without a lexicon."""
    keys = (candidate.key for candidate in language.candidates(word) if len(candidate.key) > 1)
    return min(keys, key=len, default=word)[:_STEM_LETTERS]


def _stems(context: Context, reach: int) -> Iterator[str]:
    """Of the `reach` nearest content words to each side."""
    return (_stem(word, context.language) for side in context.content for word in side[:reach])


def _nearest(context: Context, reach: int) -> Iterator[str]:
    """The stems of the nearest content words, and the side of the very nearest."""
    yield from _stems(context, reach)
    for name, side in zip("<>", context.content, strict=True):
        yield from (name + _stem(word, context.language) for word in side[:1])


def _patterns(context: Context, reach: int) -> Iterator[str]:
    """Stop words, punctuation and word endings in place of a tagger, which few languages have."""
    stop = context.language.stop_words
    frames = []
    for name, side in zip("<>", context.marked, strict=True):
        tokens = [*side, *[(_EDGE, False)] * reach][:reach]
        frame = ["~" if is_word and token not in stop else token for token, is_word in tokens]
        frames.append(frame)
        for at, (token, _) in enumerate(tokens):
            if at < 2:
                yield f"{name}{at} {'0' if token.isdigit() else frame[at] + token[-2:]}"
            if at:
                yield f"{name}frame {' '.join(frame[: at + 1])}"
        yield f"{name}pair {' '.join(token for token, _ in tokens[:2])}"
    yield f"{frames[0][0]} _ {frames[1][0]}"


_KINDS: dict[str, Callable[[Context, int], Iterable[str]]] = {
    "l": _local,
    "c": _collocations,
    "b": Context.around,
    "b*": _keywords,
    "v": _vibhakti,
    "s": _stems,
    "n": _nearest,
    "g": _patterns,
}
