"""From raw or tagged text to the documents that methods work on."""

import re
import weakref
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from hareg.algorithms.disambiguation.corpus import TaggedSentence, TaggedToken, running_text
from hareg.algorithms.disambiguation.problem import Adviser, Document, Encoded, Sentence, Word
from hareg.algorithms.inventory import Inventory, Meaning
from hareg.errors import InputError
from hareg.languages import Language, language
from hareg.languages.analysis import Analyser
from hareg.languages.base import SURROGATE

PASSAGE_CHARACTERS = 18_000
_REMEMBERED_KEYS = 100_000
_EMPTY_LINE = re.compile(r"\n[^\S\n]*\n")
_SPACE = re.compile(r"\s")


class Passage(NamedTuple):
    text: str
    start: int  # Where it begins in the whole input.


def passages(pieces: Iterable[str], rules: Language) -> Iterator[Passage]:
    """A text in parts of bounded size, which do not depend on the pieces that it came in."""
    held, start = "", 0
    for piece in pieces:
        if broken := SURROGATE.search(piece):
            place = start + len(held) + broken.start()
            raise InputError(f"The text is not valid Unicode at character {place:,}.")
        held += piece
        done = 0
        while len(held) - done > PASSAGE_CHARACTERS:
            head = held[done : done + PASSAGE_CHARACTERS]
            cut = _best_cut(head, rules)
            yield Passage(head[:cut], start + done)
            done += cut
        held, start = held[done:], start + done
    if held:
        yield Passage(held, start)


def _best_cut(text: str, rules: Language) -> int:
    """The last paragraph's start in the second half; else the last sentence's, or word's."""
    half = len(text) // 2
    cuts = (
        [gap.end() for gap in _EMPTY_LINE.finditer(text, half)]
        or [start for start, _ in rules.sentences(text) if start > half]
        or [gap.end() for gap in _SPACE.finditer(text, half)]
    )
    return max(cuts, default=len(text))


class Reader:
    """Finds the candidate senses of a language's words, in all its lexicons or in some."""

    def __init__(self, inventory: Inventory, lang: str, lexicons: Collection[str] = ()) -> None:
        self.inventory, self.lang = inventory, lang
        self.rules = language(lang)
        # The analyser's caches form a cycle, which must not hold an old inventory in memory.
        find = partial(_under_key, weakref.proxy(inventory), lang, lexicons)
        self._find = lru_cache(_REMEMBERED_KEYS)(find)
        self._analyser = Analyser(self.rules, self._find)

    def raw(self, passage: Passage, adviser: Adviser | None = None) -> Document:
        sentences = []
        encoded: Encoded = {}
        advise = partial(adviser, encoded) if adviser else None
        for start, end, terms in self._analyser.sentences(passage.text, advise):
            words = [
                Word(t.text, t.start - start, t.end - start, t.lemma, t.pos, _distinct(t.headwords))
                for t in terms
            ]
            sentences.append(Sentence(passage.text[start:end], words, passage.start + start))
        return Document(sentences, self.lang, encoded)

    def tagged(self, excerpt: Sequence[TaggedSentence]) -> Document:
        """With a corpus's own tokens, lemmas and parts of speech."""
        sentences = []
        for sentence in excerpt:
            text, spans = running_text(sentence.tokens)
            words = [
                self._word(token, *span)
                for token, span in zip(sentence.tokens, spans, strict=True)
                if token.id or any(map(str.isalnum, token.text))
            ]
            sentences.append(Sentence(text, words, 0, sentence.id))
        return Document(sentences, self.lang)

    def retagged(
        self, excerpt: Sequence[TaggedSentence], adviser: Adviser | None = None
    ) -> Document:
        """A corpus's text as Hareg itself splits and tags it. Each instance's id goes to the
        longest term that overlaps it."""
        given, start = [], 0
        for sentence in excerpt:
            text, spans = running_text(sentence.tokens)
            given.append((text, start, sentence.tokens, spans))
            start += len(text) + 1
        ids = {
            place: token.id
            for _, start, tokens, spans in given
            for token, (first, end) in zip(tokens, spans, strict=True)
            for place in range(start + first, start + end)
            if token.id
        }
        found = self.raw(Passage(" ".join(text for text, *_ in given), 0), adviser)
        owners: dict[str, tuple[int, int]] = {}
        for number, word in sorted(found.targets, key=lambda target: -len(target.word.text)):
            start = found.sentences[number].start
            inside = (ids.get(start + place) for place in range(word.start, word.end))
            if name := next((name for name in inside if name and name not in owners), None):
                owners[name] = number, word.start
        names = {place: name for name, place in owners.items()}
        return Document(
            [
                s._replace(words=[w._replace(id=names.get((number, w.start))) for w in s.words])
                for number, s in enumerate(found.sentences)
            ],
            self.lang,
            found.encoded,
        )

    def candidates(self, lemma: str, pos: str | None) -> tuple[Meaning, ...]:
        """The senses of a given lemma; if it lacks that part of speech, those of the others."""
        found = self.rules.matches(lemma, self._find)
        found = [meaning for meaning in found if meaning.pos == pos] or found
        # Only the best headword counts: `saw`, as a lemma, is no form of `see`.
        keys = [meaning.member.search_keys[0] for meaning in found]
        return _distinct([m for m, key in zip(found, keys, strict=True) if key == keys[0]])

    def _word(self, token: TaggedToken, start: int, end: int) -> Word:
        lemma = self.rules.spelling(token.lemma)
        content = token.pos and self.rules.fold(lemma) not in self.rules.stop_words
        senses = self.candidates(lemma, token.pos) if token.id or content else ()
        return Word(token.text, start, end, lemma, token.pos, senses, token.id)


def _under_key(
    inventory: Inventory, lang: str, lexicons: Collection[str], key: str
) -> list[Meaning]:
    found = inventory.under_key(key, lang)
    return [m for m in found if m.entry.lexicon in lexicons] if lexicons else found


def _distinct(meanings: Sequence[Meaning]) -> tuple[Meaning, ...]:
    """One sense a synset, the earliest."""
    seen: dict[str, Meaning] = {}
    for meaning in meanings:
        seen.setdefault(meaning.entry.id, meaning)
    return tuple(seen.values())
