"""Amharic."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hareg.languages.am import nouns, script, verbs
from hareg.languages.am.stop_words import STOP_WORDS
from hareg.languages.base import LETTERS, Candidate, Find, H, Language, cheapest

_NOMINAL = "nar"
_LONGEST_WORD = 20
# Readings this much dearer than the best one in the lexicon are still shown.
_MARGIN = 1
_DEAREST = 12
# Spellings that writers use freely, beyond those that folding merges.
_VARIANTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=..[CScjNZy])i$", ""),
        ("(?<=..[CScjNZ])$", "i"),
        ("(?<=..)iya$", "ya"),
        (f"(?<=.[^{script.VOWELS}])ya$", "iya"),
        ("(?<=..)yE$", "ye"),
        ("(?<=..)ye$", "yE"),
    )
]
# Compounds that open with these are written both apart and together: ቤተ ክርስቲያን, ቤተክርስቲያን.
_COMPOUND = re.compile(
    "(ቤተ|ስነ|ህገ|ክፍለ|ቃለ|ሊቀ|ርእሰ|ጸረ|ቅድመ|ድህረ|ስርአተ|አረፍተ|ገጸ|መርሀ|ህብረተ|ማህበረ|ምጣኔ|አለም|ስራ|ባለ)(.{3,})"
)
_SHORTENED = {
    "ፍ/ቤ": "ፍርድ ቤ",
    "ም/ቤ": "ምክር ቤ",
    "ት/ቤ": "ትምህርት ቤ",
    "ጽ/ቤ": "ጽህፈት ቤ",
    "መ/ቤ": "መስሪያ ቤ",
    "ቤ/ክር": "ቤተ ክር",
    "ጠ/ሚ/": "ጠቅላይ ሚኒስት",
    "ጠ/ሚኒ": "ጠቅላይ ሚኒ",
    "ሚ/": "ሚኒስት",
}
_ABBREVIATION = re.compile(f"^([የበለከ]?)({'|'.join(_SHORTENED)})")


def _written(readings: Iterable[nouns.Reading], pos: str) -> Iterator[Candidate]:
    costs: dict[str, int] = {}
    for spoken, cost in readings:
        if cost < costs.get(spoken, _DEAREST):
            costs[spoken] = cost
    for spoken, cost in costs.items():
        if key := script.letters(spoken):
            yield Candidate(key, pos, cost)


def _respelt(readings: list[nouns.Reading]) -> Iterator[nouns.Reading]:
    yield from readings
    for spoken, cost in readings:
        for pattern, replacement in _VARIANTS:
            if pattern.search(spoken):
                yield pattern.sub(replacement, spoken), cost + 2


@lru_cache(maxsize=50_000)
def _word_candidates(key: str) -> tuple[Candidate, ...]:
    if key in STOP_WORDS or len(key) > _LONGEST_WORD or not script.is_ethiopic(key):
        return (Candidate(key),)
    spoken = script.sounds(key)
    stems = [
        (stem, prefix + suffix)
        for rest, prefix in nouns.without_prefix(spoken)
        for stem, suffix in nouns.without_suffixes(rest)
    ]
    # Affixes on an infinitive are weaker evidence against it than on a noun.
    infinitives = [(v, cost // 2 + more) for s, cost in stems for v, more in verbs.infinitive(s)]
    nominal = list(_written(_respelt(stems), _NOMINAL))
    apart = [
        Candidate(f"{parts[1]} {parts[2]}", _NOMINAL, noun.cost + 1)
        for noun in nominal
        if (parts := _COMPOUND.fullmatch(noun.key))
    ]
    verbal = _written([*verbs.finite(spoken), *infinitives], "v")
    return tuple(cheapest([Candidate(key), *nominal, *apart, *verbal]))


@lru_cache(maxsize=50_000)
def _openings(key: str) -> tuple[Candidate, ...]:
    if len(key) > _LONGEST_WORD or not script.is_ethiopic(key):
        return (Candidate(key),)
    stripped = _written(nouns.without_prefix(script.sounds(key)), _NOMINAL)
    # የተፈጥሮ ሀብት loses its የ after another preposition: በተፈጥሮ ሀብት.
    found = [c for bare in stripped for c in (bare, Candidate("የ" + bare.key, "n", bare.cost + 1))]
    return tuple(cheapest([Candidate(key), *(c for c in found if c.cost > 1)]))


def _term_candidates(parts: list[str]) -> Iterator[Candidate]:
    """A term takes its prefixes on its first word and its suffixes on its last."""
    for opening in _openings(parts[0]):
        for last in _word_candidates(parts[-1]):
            key = " ".join([opening.key, *parts[1:-1], last.key])
            cost = opening.cost + last.cost
            if last.pos == "v" and not opening.cost:
                yield Candidate(key, "v", cost)
            elif last.pos != "v" and last.key[:1] == parts[-1][:1]:
                yield Candidate(key, opening.pos or last.pos, cost)
                yield Candidate(key.replace(" ", ""), _NOMINAL, cost + 2)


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

    def candidates(self, word: str) -> list[Candidate]:
        key = self.fold(word)
        parts = _ABBREVIATION.sub(lambda short: short[1] + _SHORTENED[short[2]], key).split()
        found = _term_candidates(parts) if len(parts) > 1 else _word_candidates("".join(parts))
        return cheapest([Candidate(key), *found])

    def opening_keys(self, key: str) -> tuple[str, ...]:
        return tuple(candidate.key for candidate in _openings(key))

    def ranked(self, word: str, find: Find[H]) -> list[tuple[Candidate, H]]:
        found = super().ranked(word, find)
        if len(found) < 2:
            return found
        # A word that the lexicon has as written is not taken apart: በሬ is an ox, not `my door`.
        best = found[0][0].cost
        close = [match for match in found if match[0].cost <= (best and best + _MARGIN)]
        written = script.rows(word)
        return sorted(close, key=lambda m: (m[0].cost, len(script.rows(m[1].lemma) - written)))


LANGUAGE = Amharic("am")
