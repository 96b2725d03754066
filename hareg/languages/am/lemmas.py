"""The lemmas that an Amharic word or term may be a form of, each with a cost."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from hareg.languages.am import nouns, script, verbs
from hareg.languages.am.word_lists import STOP_WORDS, WHOLE_WORDS
from hareg.languages.base import Candidate, cheapest

_NOMINAL = "nar"
_LONGEST_WORD = 20
# Readings this much dearer than the best one in the lexicon are still shown.
_MARGIN = 1
_DEAREST = 15
# Spellings that writers use freely, beyond those that folding merges.
_VARIANTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=.[CScjNZy])i$", ""),
        ("(?<=.[CScjNZ])$", "i"),
        ("(?<=..)iya$", "ya"),
        (f"(?<=.[^{script.VOWELS}])ya$", "iya"),
        ("(?<=..)yE$", "ye"),
        ("(?<=..)ye$", "yE"),
    )
]
# Compounds that open with these are written both apart and together: ቤተ ክርስቲያን, ቤተክርስቲያን.
_COMPOUND = re.compile(
    "(ቤተ|ስነ|ህገ|ክፍለ|ቃለ|ሊቀ|ርእሰ|ጸረ|ቅድመ|ድህረ|ስርአተ|አረፍተ|ገጸ|መርሀ|ህብረተ|ማህበረ|ምጣኔ|አለም|ስራ|ባለ)(.{2,})"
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


def dearest_beside(best: int) -> int:
    """A word that is a lemma as written is not taken apart: በሬ is an ox, not `my door`."""
    return best + _MARGIN if best else 0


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
    plurals = [(a, cost + more) for stem, cost in stems for a, more in nouns.undoubled(stem)]
    found = cheapest([Candidate(key), *nominal, *apart, *_written(plurals, "a"), *verbal])
    whole = min((c.cost for c in found if c.key in WHOLE_WORDS), default=_DEAREST)
    return tuple(c for c in found if c.cost <= dearest_beside(whole))


@lru_cache(maxsize=50_000)
def openings(key: str) -> tuple[Candidate, ...]:
    if len(key) > _LONGEST_WORD or not script.is_ethiopic(key):
        return (Candidate(key),)
    stripped = _written(nouns.without_prefix(script.sounds(key)), _NOMINAL)
    # የተፈጥሮ ሀብት loses its የ after another preposition: በተፈጥሮ ሀብት.
    found = [c for bare in stripped for c in (bare, Candidate("የ" + bare.key, "n", bare.cost + 1))]
    return tuple(cheapest([Candidate(key), *(c for c in found if c.cost > 1)]))


def _term_candidates(parts: list[str]) -> Iterator[Candidate]:
    """A term takes its prefixes on its first word and its suffixes on its last."""
    for opening in openings(parts[0]):
        for last in _word_candidates(parts[-1]):
            key = " ".join([opening.key, *parts[1:-1], last.key])
            cost = opening.cost + last.cost
            if last.pos == "v" and not opening.cost:
                yield Candidate(key, "v", cost)
            elif last.pos != "v" and last.key[:1] == parts[-1][:1]:
                yield Candidate(key, opening.pos or last.pos, cost)
                yield Candidate(key.replace(" ", ""), _NOMINAL, cost + 2)


def candidates(key: str) -> list[Candidate]:
    parts = _ABBREVIATION.sub(lambda short: short[1] + _SHORTENED[short[2]], key).split()
    found = _term_candidates(parts) if len(parts) > 1 else _word_candidates("".join(parts))
    return cheapest([Candidate(key), *found])
