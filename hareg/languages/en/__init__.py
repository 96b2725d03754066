"""English."""

import re
import unicodedata

from hareg.languages.base import Candidate, Find, H, Language
from hareg.languages.en import morphology

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ′", "'") | dict.fromkeys("‐‑‒–−", "-") | {"æ": "ae", "œ": "oe", "ø": "o"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")


class English(Language):
    def fold(self, word: str) -> str:
        if word.isascii():
            return super().fold(word)
        decomposed = unicodedata.normalize("NFKD", word).casefold()
        return super().fold(_ACCENTS.sub("", decomposed).translate(_TYPOGRAPHY))

    def candidates(self, word: str) -> list[Candidate]:
        return list(morphology.candidates(self.fold(word)))

    def ranked(self, word: str, find: Find[H]) -> list[tuple[Candidate, H]]:
        found: list[tuple[Candidate, H]] = []
        for candidate in morphology.candidates(self.fold(word)):
            if found and found[0][0].cost < morphology.RESPELT <= candidate.cost:
                break
            stripped = candidate.pos is not None
            found += [
                (candidate, headword)
                for headword in find(candidate.key)
                # `saws` is no form of `see`, though `saw` is.
                if not stripped
                or (
                    headword.pos in str(candidate.pos)
                    and self.fold(headword.lemma) == candidate.key
                )
            ]
        spelling = self.spelling(word)
        if len(found) < 2:
            return found
        # Capitals are a request for the name; their absence says nothing.
        initials = "" if spelling.islower() else spelling[:2]
        spelling = spelling.lower()
        return sorted(
            found,
            key=lambda match: (
                match[0].cost,
                match[1].lemma.lower() != spelling and self.fold(match[1].lemma) != match[0].key,
                not match[1].lemma.startswith(initials),
            ),
        )


LANGUAGE = English("en")
