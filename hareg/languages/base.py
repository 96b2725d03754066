"""What Hareg asks of a language, with plain defaults."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from regex import Pattern

Span = tuple[int, int]

# A run of letters with their marks and joiners. Longer runs are cut, because Unicode
# normalisation takes quadratic time on a long enough pile of marks.
LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u00ad\u200c\u200d\u2060]{0,199}"
_BLOCK_END = r"\n(?:[^\S\n]*+(?=(?:[-*•]|#{1,6})\s)|(?<=(?:^|\n)#{1,6} [^\n]{0,200}\n))"
SURROGATE = re.compile("[\ud800-\udfff]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Candidate(NamedTuple):
    """A folded lemma that a written word may be a form of."""

    key: str
    pos: str | None = None  # The parts of speech that it must have, such as "na"; None for any.
    cost: int = 0  # 0 for the word itself; more for each thing stripped.


class Tag(NamedTuple):
    """What a language can tell about a token from its sentence."""

    pos: str | None = None
    function_word: bool = False
    name: bool = False
    attached: bool = True  # Whether it may form one term with the token before it.
    particle: str = ""  # A verb's other half, where that stands apart: `roll` it `up`.


class Advice(NamedTuple):
    """Another reader's scores for a sentence's tokens, like those of the language's own tagger."""

    scores: Any
    weight: float  # Its share of the average.


class Headword(Protocol):
    """What a lexicon holds under a key."""

    @property
    def lemma(self) -> str: ...
    @property
    def pos(self) -> str: ...


H = TypeVar("H", bound=Headword)
Find = Callable[[str], Iterable[H]]


def clean(text: str) -> str:
    """Text as it is stored: composed, trimmed and free of invisible marks."""
    if text.isascii():
        return text.strip()
    return unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).strip()


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def cheapest(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Candidates in order of cost, without those that a cheaper one covers."""
    kept = []
    seen: dict[str, list[str | None]] = {}
    for candidate in sorted(candidates, key=lambda candidate: candidate.cost):
        known = seen.setdefault(candidate.key, [])
        if None not in known and candidate.pos not in known:
            known.append(candidate.pos)
            kept.append(candidate)
    return kept


@cache
def _compiled(pattern: str) -> "Pattern[str]":
    # Only running text needs Unicode's classes; a lookup should not pay for the import.
    import regex

    return regex.compile(pattern)


class Language:
    stop_words: frozenset[str] = frozenset()  # Folded, as are the next three.
    prefixes: frozenset[str] = frozenset()  # No words of their own before a hyphen.
    case_markers: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()  # Whose full stop ends no sentence.
    token_pattern = LETTERS
    # A sentence's last marks, an empty line, or a line break beside a list item or a heading.
    sentence_end_pattern = (
        r"(?<![.!?…])[.!?…]++[\p{Pe}\p{Pf}\"']*+(?=\s|$)"
        r"|(?:[\p{Sentence_Terminal}](?<![.!?]))++[\p{Pe}\p{Pf}\"']*+"
        rf"|\n[^\S\n]*+\n|{_BLOCK_END}|\u2029"
    )
    longest_term = 3  # In tokens.

    def __init__(self, tag: str) -> None:
        self.tag = tag

    def spelling(self, word: str) -> str:
        """A lemma as it is stored: clean, with one space between its parts."""
        return " ".join(clean(word).replace("_", " ").split())

    def fold(self, word: str) -> str:
        """The key under which a word is searched for."""
        if word.isascii():
            return " ".join(word.replace("_", " ").split()).lower()
        return self.spelling(self.spelling(_INVISIBLE.sub("", word)).casefold())

    def latin_key(self, word: str) -> str | None:
        """A loose key that a word shares with its Latin transliterations, if it has any."""
        return None

    def latin_keys(self, query: str) -> list[str]:
        """The keys that a Latin query may stand for, likeliest first."""
        key = self.latin_key(query)
        return [key] if key else []

    def sentences(self, text: str) -> list[Span]:
        return list(self.iter_sentences(text))

    def iter_sentences(self, text: str) -> Iterator[Span]:
        start = 0
        for mark in _compiled(self.sentence_end_pattern).finditer(text):
            if self.ends_sentence(text, *mark.span()):
                yield from _trimmed(text, start, mark.end())
                start = mark.end()
        yield from _trimmed(text, start, len(text))

    def ends_sentence(self, text: str, start: int, end: int) -> bool:
        """Whether the marks at `start:end` end a sentence, as an abbreviation's stop does not."""
        if text[start:end] != ".":
            return True
        before = text[max(start - 20, 0) : start].split()
        return not before or self.fold(before[-1]) not in self.abbreviations

    @staticmethod
    def ends_block(text: str, line_break: int) -> bool:
        return bool(_compiled(_BLOCK_END).match(text, line_break))

    def tokens(self, text: str) -> list[Span]:
        """The words of a text, without punctuation."""
        return [match.span() for match in _compiled(self.token_pattern).finditer(text)]

    def tags(
        self,
        text: str,
        tokens: Sequence[Span],
        known: Sequence[str] = (),
        advice: Advice | None = None,
    ) -> list[Tag]:
        """A tag for each token of one sentence.

        `known` has, for each token, the parts of speech that the lexicon allows it: in lower case
        as it stands, in upper case as an inflected form. It may be left out.
        """
        return [Tag(None, self.fold(text[start:end]) in self.stop_words) for start, end in tokens]

    def headwords(self, word: str, tag: Tag, find: Find[H]) -> list[H]:
        """`matches` for a word or term in running text, narrowed to its tag where that can be."""
        found = self.matches(word, find)
        return [headword for headword in found if headword.pos == tag.pos] or found

    def candidates(self, word: str) -> list[Candidate]:
        """Every lemma that `word` may be a form of, cheapest first; the word itself leads."""
        return [Candidate(self.fold(word))]

    def opening_keys(self, key: str) -> tuple[str, ...]:
        """How a folded word may stand in a lemma when it is the first of several."""
        return (key,)

    def closing_keys(self, key: str) -> tuple[str, ...]:
        """How a folded word may stand in a lemma when it is the last of several."""
        return tuple(dict.fromkeys(candidate.key for candidate in self.candidates(key)))

    def matches(self, word: str, find: Find[H]) -> list[H]:
        """The headwords that `word` is a form of, exact spelling first.

        `find` gives what the lexicon holds under a key, as a lemma or as an irregular form, in
        sense order. That order is kept among equally good matches.
        """
        return list(dict.fromkeys(headword for _, headword in self.ranked(word, find)))

    def ranked(self, word: str, find: Find[H]) -> list[tuple[Candidate, H]]:
        """Each match with the candidate that found it, best first."""
        spelling = self.spelling(word).casefold()
        found = [
            (candidate, headword)
            for candidate in self.candidates(word)
            for headword in find(candidate.key)
            if candidate.pos is None or headword.pos in candidate.pos
        ]
        return sorted(found, key=lambda m: (m[0].cost, m[1].lemma.casefold() != spelling))


def _trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    piece = text[start:end]
    if piece and not piece.isspace():
        yield end - len(piece.lstrip()), start + len(piece.rstrip())
