"""Amharic."""

import re
import unicodedata
from collections.abc import Sequence

from hareg.languages.am import lemmas, script, verbs
from hareg.languages.am.word_lists import STOP_WORDS
from hareg.languages.base import LETTERS, Advice, Candidate, Find, H, Language, Span, Tag

_FULL_STOP = re.compile(" ?(?:[።!]|፡ ?፡|::)")


class Amharic(Language):
    stop_words = STOP_WORDS
    # Abbreviations such as ዓ.ም and ዶ/ር are one token, and so is a number such as 3.5.
    token_pattern = rf"{LETTERS}(?:(?<=\b\w{{1,2}}|\d)[./](?=\w{{1,4}}\b){LETTERS}){{0,4}}"
    # Typists write the full stop ። as two word spaces or two colons, too.
    sentence_end_pattern = r"(?:፡ ?፡|::)[፡:]*+[\p{Pe}\p{Pf}\"']*+|" + Language.sentence_end_pattern

    def spelling(self, word: str) -> str:
        return super().spelling(word.replace("፡", " "))

    def fold(self, word: str) -> str:
        return unicodedata.normalize("NFC", script.fold_letters(super().fold(word)))

    def latin_key(self, word: str) -> str | None:
        return script.latin_key(self.fold(word)) or None

    def latin_keys(self, query: str) -> list[str]:
        keys = [self.latin_key(query), *script.latin_readings(self.fold(query))]
        return [key for key in dict.fromkeys(keys) if key]

    def ends_sentence(self, text: str, start: int, end: int) -> bool:
        # A Latin full stop after Ethiopic letters marks an abbreviation.
        return text[start:end] != "." or not "\u1200" <= text[start - 1 : start] <= "\u135a"

    def tags(
        self,
        text: str,
        tokens: Sequence[Span],
        known: Sequence[str] = (),
        advice: Advice | None = None,
    ) -> list[Tag]:
        tags = super().tags(text, tokens)
        # A sentence ends in its verb.
        if len(tokens) > 1 and _FULL_STOP.match(text, tokens[-1][1]):
            tags[-1] = tags[-1]._replace(pos="v")
        return tags

    def headwords(self, word: str, tag: Tag, find: Find[H]) -> list[H]:
        found = self.ranked(word, find)
        if found and found[0][0].cost >= verbs.COMMAND and tag.pos != "v":
            return []
        return super().headwords(word, tag, find)

    def candidates(self, word: str) -> list[Candidate]:
        return lemmas.candidates(self.fold(word))

    def opening_keys(self, key: str) -> tuple[str, ...]:
        return tuple(candidate.key for candidate in lemmas.openings(key))

    def ranked(self, word: str, find: Find[H]) -> list[tuple[Candidate, H]]:
        found = super().ranked(word, find)
        if len(found) < 2:
            return found
        dearest = lemmas.dearest_beside(found[0][0].cost)
        close = [match for match in found if match[0].cost <= dearest]
        written = script.rows(word)
        return sorted(close, key=lambda m: (m[0].cost, len(script.rows(m[1].lemma) - written)))


LANGUAGE = Amharic("am")
