"""What Hareg asks of a language, with plain defaults."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol, TypeVar

Span = tuple[int, int]


class Candidate(NamedTuple):
    """A folded lemma that a written word may be a form of."""

    key: str
    pos: str | None = None  # The parts of speech that it must have, such as "na"; None for any.
    cost: int = 0  # 0 for the word itself; more for each thing stripped.


class Headword(Protocol):
    """What a lexicon holds under a key."""

    @property
    def lemma(self) -> str: ...
    @property
    def pos(self) -> str: ...


H = TypeVar("H", bound=Headword)


def clean(text: str) -> str:
    """Text as it is stored: composed, trimmed and free of invisible marks."""
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).strip()


class Language:
    stop_words: frozenset[str] = frozenset()

    def __init__(self, tag: str) -> None:
        self.tag = tag

    def spelling(self, word: str) -> str:
        """A lemma as it is stored: clean, with one space between its parts."""
        return " ".join(clean(word).replace("_", " ").split())

    def fold(self, word: str) -> str:
        """The key under which a word is searched for."""
        return self.spelling(word).casefold()

    def latin_key(self, word: str) -> str | None:
        """A loose key that a word shares with its Latin transliterations, if it has any."""
        return None

    def sentences(self, text: str) -> list[Span]:
        return [match.span() for match in re.finditer(r"\S[^.!?\n]*[.!?]*", text)]

    def tokens(self, text: str) -> list[Span]:
        """The words of a text, without punctuation."""
        return [match.span() for match in re.finditer(r"\w+", text)]

    def candidates(self, word: str) -> list[Candidate]:
        """Every lemma that `word` may be a form of, cheapest first; the word itself leads."""
        return [Candidate(self.fold(word))]

    def matches(self, word: str, find: Callable[[str], Iterable[H]]) -> list[H]:
        """The headwords that `word` is a form of, exact spelling first.

        `find` gives what the lexicon holds under a key, as a lemma or as an irregular form, in
        sense order. That order is kept among equally good matches.
        """
        spelling = self.spelling(word).casefold()
        found = [
            (candidate.cost, headword.lemma.casefold() != spelling, headword)
            for candidate in self.candidates(word)
            for headword in find(candidate.key)
            if candidate.pos is None or headword.pos in candidate.pos
        ]
        found.sort(key=lambda match: match[:2])
        return list(dict.fromkeys(headword for *_, headword in found))
