"""What the scripts of India share: joiners, romanisation and light suffix stripping."""

import re
import unicodedata
from functools import cache

from hareg.languages.base import Candidate, Language, cheapest

_NAMED_SOUND = re.compile(r"(?:DEVANAGARI|MALAYALAM) (?:LETTER|VOWEL SIGN) (?:.* )?(\w+)")
_HABITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("a[\u094d\u0d4d]|[^a-z]", ""),  # A virama silences its consonant's vowel.
        ("ee", "i"),
        ("oo", "u"),
        ("zh", "x"),
        ("f", "p"),
        ("w", "v"),
        ("z", "j"),
        ("q", "k"),
        ("n[gjy]", "n"),
        ("(?<=[bcdgjkprst])h+", ""),
        ("m(?=[bpsh])", "n"),
        (r"(.)\1+", r"\1"),
        ("(?<=.)a", ""),
    )
]
_IRREGULAR_NAMES = {"llla": "x", "r": "ri", "ee": "e", "oo": "o"}


@cache
def _roman(letter: str) -> str:
    """A letter's sound, read from its Unicode name."""
    name = unicodedata.name(letter, "")
    if name.endswith("ANUSVARA"):
        return "m" if name.startswith("MALAYALAM") else "n"
    named = _NAMED_SOUND.fullmatch(name)
    if named is None:
        return unicodedata.normalize("NFD", letter)
    sound = named[1].lower()
    return _IRREGULAR_NAMES.get(sound, sound)


class Indic(Language):
    # (parts of speech, endings, what each ending may stand in place of)
    endings: tuple[tuple[str, tuple[str, ...], tuple[str, ...]], ...] = ()
    irregular: tuple[tuple[str, frozenset[str]], ...] = ()  # A verb and its forms.
    layers = 1  # How many endings may be stacked.

    def unify(self, key: str) -> str:
        """One spelling for a word's accepted variants."""
        return key

    def fold(self, word: str) -> str:
        return super().fold(self.unify(super().fold(re.sub("[-।॥]", " ", word))))

    def latin_key(self, word: str) -> str | None:
        roman = "".join(map(_roman, self.fold(word)))
        for pattern, replacement in _HABITS:
            roman = pattern.sub(replacement, roman)
        return roman or None

    def candidates(self, word: str) -> list[Candidate]:
        key = self.fold(word)
        found = layer = [Candidate(key)]
        for _ in range(self.layers):
            layer = [shorter for candidate in layer for shorter in self._stripped(candidate)]
            found = found + layer
        head, space, last = key.rpartition(" ")
        verbs = [verb for verb, forms in self.irregular if last in forms]
        return cheapest(found + [Candidate(head + space + verb, "v", 1) for verb in verbs])

    def _stripped(self, candidate: Candidate) -> list[Candidate]:
        key = candidate.key
        return [
            Candidate(key.removesuffix(ending) + base, pos, candidate.cost + 2)
            for pos, endings, bases in self.endings
            if key.endswith(endings) and candidate.pos != "v"
            for ending in endings
            if key.endswith(ending)
            for base in bases
            if len(key) - len(ending) >= (1 if pos == "v" or len(base) > 1 else 2)
        ]
