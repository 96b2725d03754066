"""Running text as sentences of terms, each with the headwords that it may be a use of."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Generic, NamedTuple

from hareg.languages.base import Advice, Find, H, Language, Span, Tag

# A longer sentence is handed on in pieces, which bounds the work that any one of them makes.
LONGEST_SENTENCE = 250
_REMEMBERED = 50_000
_SPACE = re.compile(r"('?)(?:[^\S\n]*+\n?[^\S\n]*+|\s*፡\s*|[-‐‑_:])")
_LETTERS_OR_DIGITS = re.compile(r"\d[\d.]*|\D+")
_AFTER_NUMBER = re.compile(r"\d[^\d\x00-\u024f]{2}")
_HYPHENATED_PART = re.compile("[^-‐‑]+")


class Term(NamedTuple, Generic[H]):
    """A word, or several that the lexicon has as one lemma."""

    start: int
    end: int
    text: str
    lemma: str  # The first headword's; without one, the folded text.
    pos: str | None
    headwords: tuple[H, ...]  # Likeliest lemma first, in sense order; none for a function word.


class Sentence(NamedTuple, Generic[H]):
    start: int
    end: int
    terms: list[Term[H]]


class Word(NamedTuple):
    """What is worked out once for each distinct token."""

    key: str
    known: str  # See `Language.tags`.
    openings: tuple[str, ...]
    closings: tuple[str, ...]


class Piece(NamedTuple):
    """A sentence, or a part of a very long one, before it is tagged."""

    start: int
    end: int
    tokens: list[Span]
    words: list[Word]


Advise = Callable[[str, Sequence[Piece]], Sequence[Advice]]


def _is_compound(key: str) -> bool:
    return "-" in key or bool(_AFTER_NUMBER.search(key))


def analyse(text: str, language: Language, find: Find[H]) -> Iterator[Sentence[H]]:
    """Each sentence that has a word in it. `find` is as for `Language.matches`."""
    return Analyser(language, find).sentences(text)


class Analyser(Generic[H]):
    """Remembers what it has looked up: keep one for many texts while the lexicon stays the same."""

    def __init__(self, language: Language, find: Find[H]) -> None:
        self.language, self.find = language, find
        self.word = lru_cache(_REMEMBERED)(self._word)
        self._headwords = lru_cache(_REMEMBERED)(self._look_up)

    def sentences(self, text: str, advise: Advise | None = None) -> Iterator[Sentence[H]]:
        pieces: Iterable[Piece] = self._pieces(text)
        advice: Iterable[Advice | None] = repeat(None)
        if advise and (pieces := list(pieces)):
            advice = advise(text, pieces)
        for piece, own in zip(pieces, advice, strict=False):
            yield Sentence(piece.start, piece.end, list(self._terms(text, piece, own)))

    def _pieces(self, text: str) -> Iterator[Piece]:
        for start, end in self.language.iter_sentences(text):
            tokens = [(start + a, start + b) for a, b in self.language.tokens(text[start:end])]
            for first in range(0, len(tokens), LONGEST_SENTENCE):
                own = tokens[first : first + LONGEST_SENTENCE]
                yield Piece(
                    own[0][0] if first else start,
                    end if own[-1] == tokens[-1] else own[-1][1],
                    own,
                    [self.word(text[a:b]) for a, b in own],
                )

    def _word(self, written: str) -> Word:
        language = self.language
        key = language.fold(written)
        known = {
            headword.pos if language.fold(headword.lemma) == key else headword.pos.upper()
            for headword in language.matches(written, self.find)
        }
        return Word(
            key, "".join(sorted(known)), language.opening_keys(key), language.closing_keys(key)
        )

    def _look_up(self, written: str, tag: Tag) -> tuple[H, ...]:
        return tuple(self.language.headwords(written, tag, self.find))

    def _terms(self, text: str, piece: Piece, advice: Advice | None) -> Iterator[Term[H]]:
        tokens, words = piece.tokens, piece.words
        tags = self.language.tags(text, tokens, [word.known for word in words], advice)
        links = [
            link if tag.attached else None
            for link, tag in zip(self.links(text, tokens), tags, strict=True)
        ]
        first = 0
        while first < len(tokens):
            for last, key in self.longer_terms(words, links, first):
                term = self._joined(text, tokens[first : last + 1], tags[first : last + 1], key)
                if term.headwords:
                    yield term
                    first = last + 1
                    break
            else:
                yield from self._single(text, tokens[first], tags[first], words[first])
                first += 1

    @staticmethod
    def links(text: str, tokens: Sequence[Span]) -> list[str | None]:
        """What would stand before each token inside a lemma; None where punctuation parts them."""
        found: list[str | None] = [None]
        for (_, end), (start, _) in pairwise(tokens):
            gap = text[end:start]
            if text[start] in "'’":
                found.append(None if gap.strip() else "")
            elif gap in (" ", ""):
                found.append(gap)
            else:
                space = _SPACE.fullmatch(gap[:40].replace("’", "'"))
                found.append(space and space[1] + " ")
        return found

    def longer_terms(
        self, words: Sequence[Word], links: Sequence[str | None], first: int
    ) -> list[tuple[int, str]]:
        """The last token and the folded text of each multiword lemma at `first`, longest first."""
        found, middle, find = [], "", self.find
        for last in range(first + 1, min(first + self.language.longest_term, len(words))):
            link = links[last]
            if link is None:
                break
            middle += link
            written = words[first].key + middle + words[last].key
            keys = [o + middle + c for o in words[first].openings for c in words[last].closings]
            if any(map(find, [*keys, written.replace(" ", "-")])):
                found.append((last, written))
            middle += words[last].key
        return found[::-1]

    def _joined(self, text: str, tokens: Sequence[Span], tags: Sequence[Tag], key: str) -> Term[H]:
        start, end = tokens[0][0], tokens[-1][1]
        written = text[start:end]
        tag = tags[0] if tags[0].pos == "v" else tags[-1]
        headwords = self._headwords(written, tag) or self._headwords(key, tag)
        # `picked the book up` has no verb `book up`.
        if all(own.pos not in ("v", None) for own in tags):
            headwords = tuple(headword for headword in headwords if headword.pos != "v")
        return self._term(text, start, end, headwords, tag)

    def _single(self, text: str, token: Span, tag: Tag, word: Word) -> Iterator[Term[H]]:
        start, end = token
        if tag.function_word:
            yield Term(start, end, text[start:end], word.key, None, ())
        elif (headwords := self._headwords(text[start:end], tag)) or not _is_compound(word.key):
            yield self._term(text, start, end, headwords, tag)
        else:
            # An unlisted compound, such as `drug-related` or `100ብር`, is read part by part.
            pattern = _HYPHENATED_PART if "-" in word.key else _LETTERS_OR_DIGITS
            for part in pattern.finditer(text, start, end):
                part_word, last = self.word(part[0]), part.end() == end
                part_tag = tag._replace(
                    pos=tag.pos if last else "a" if "a" in part_word.known else "n"
                )
                stop = part_word.key in self.language.stop_words or (
                    not last and part_word.key in self.language.prefixes
                )
                headwords = () if stop else self._headwords(part[0], part_tag)
                yield self._term(text, *part.span(), headwords, Tag())

    def _term(self, text: str, start: int, end: int, headwords: tuple[H, ...], tag: Tag) -> Term[H]:
        written = text[start:end]
        if not headwords:
            return Term(start, end, written, self.language.fold(written), tag.pos, ())
        return Term(start, end, written, headwords[0].lemma, headwords[0].pos, headwords)
