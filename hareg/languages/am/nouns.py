"""Amharic nouns and adjectives. Words are in the notation of `script.sounds`.

preposition + STEM + plural + article or possessor + object marker + clitic
"""

import re
from collections.abc import Iterator

from hareg.languages.am.script import VOWELS, sounds
from hareg.languages.base import words

Reading = tuple[str, int]  # What is left of a word, and the cost of what was taken off.

PREPOSITIONS = ("ye", "be", "le", "ke", "sle", "'nde", "wede", "'ske")
_PREFIXES = (
    dict.fromkeys(PREPOSITIONS, 2)
    | {preposition + "ye": 3 for preposition in PREPOSITIONS}
    | dict.fromkeys(("yale", "beste", "'ne", "ye'ne", "'ye"), 4)
)
_CLITICS = {"m": 2, "na": 2, "s": 4, "ma": 4}
_PERSONS = ("acn", "achu", "acew")
_AFTER_CONSONANT = (
    dict.fromkeys(("u", "W", "itu", "itW", *_PERSONS), 2)
    | dict.fromkeys(("E", "h", "S", "wo", "wot", "wa"), 3)
    | dict.fromkeys(("yEw", "yew", "yE", "yowa", "tW"), 4)
)
_AFTER_VOWEL = (
    dict.fromkeys(("w", "wa", "ytu", "yitu", "ytW", "yitW"), 2)
    | {glide + person: 2 for glide in "wy'" for person in _PERSONS}
    | dict.fromkeys(("yE", "ye", "h", "S", "wo", "wot"), 3)
)
# Suffixes that swallow a stem's last vowel, and the vowels that they may have swallowed.
_SWALLOWING = (
    dict.fromkeys(_PERSONS, "a")
    | {"y" + person: "i" for person in _PERSONS}
    | {"W" + person[1:]: "uoW" for person in _PERSONS}
    | {"W": "u", "itu": "ai", "itW": "ai"}
)
# Adjectives make a plural by doubling a consonant: ትላልቅ, አዳዲስ.
_DOUBLED = re.compile(f"(.[{VOWELS}]?)([^{VOWELS}])a?(?=\\2[{VOWELS}]?.$)")
_BROKEN_PLURALS = dict(
    sounds(pair).split(":")
    for pair in words("""
    መላእክት:መልአክ መጻህፍት:መጽሀፍ ከዋክብት:ኮከብ ቀሳውስት:ቄስ ነገስታት:ንጉስ ደናግል:ድንግል መነኮሳት:መነኩሴ
    መኳንንት:መኮንን መሳፍንት:መስፍን ሊቃውንት:ሊቅ ጸሀፍት:ጸሀፊ ህግጋት:ህግ አናብስት:አንበሳ አጋንንት:ጋኔን አማልክት:አምላክ
    """)
)


def _is_stem(spoken: str) -> bool:
    return sum(sound not in VOWELS for sound in spoken) >= 2


def _without(spoken: str, suffixes: dict[str, int]) -> Iterator[Reading]:
    for suffix, cost in suffixes.items():
        if spoken.endswith(suffix) and _is_stem(stem := spoken.removesuffix(suffix)):
            yield stem, cost


def without_clitics(spoken: str) -> Iterator[Reading]:
    """The word itself, then without `and`, `also` and the like, and without the object marker."""
    for rest, cost in [(spoken, 0), *_without(spoken, _CLITICS)]:
        yield rest, cost
        for shorter, more in _without(rest, {"n": 2}):
            yield shorter, cost + more


def without_prefix(spoken: str) -> Iterator[Reading]:
    yield spoken, 0
    for prefix, cost in _PREFIXES.items():
        if spoken.startswith(prefix) and (rest := spoken.removeprefix(prefix)):
            if _is_stem(rest):
                yield rest, cost
            if rest[0] in "rj" or (_is_stem(rest) and rest[1] not in VOWELS):
                yield "'" + rest, cost + 3  # በጅ for በእጅ
        elif spoken.startswith(prefix[:-1] + "a"):
            yield "'a" + spoken[len(prefix) :], cost + 1  # ያገር for የአገር


def _without_determiner(spoken: str) -> Iterator[Reading]:
    yield spoken, 0
    yield from (r for r in _without(spoken, _AFTER_CONSONANT) if r[0][-1] not in VOWELS)
    yield from (r for r in _without(spoken, _AFTER_VOWEL) if r[0][-1] in VOWELS)
    for suffix, vowels in _SWALLOWING.items():
        if spoken.endswith(suffix):
            yield from ((spoken.removesuffix(suffix) + vowel, 2) for vowel in vowels)


def undoubled(spoken: str) -> Iterator[Reading]:
    if doubled := _DOUBLED.match(spoken):
        yield doubled[1] + spoken[doubled.end() :], 4


def _without_plural(spoken: str) -> Iterator[Reading]:
    yield spoken, 0
    if spoken.endswith("oc"):
        yield from (r for r in _without(spoken, {"woc": 1, "yoc": 1}) if r[0][-1] in VOWELS)
        stem = spoken.removesuffix("oc")
        yield from ((stem + vowel, 2 if vowel else 1) for vowel in ("", *"aEoiu"))
        # A Ge'ez plural often takes the Amharic one as well: መምህራኖች.
        yield from _without(stem, {"an": 4, "at": 4})
    elif spoken.endswith(("wyan", "wiyan", "wyat", "wiyat")):
        yield spoken[: spoken.rindex("w")] + "wi", 2
    elif spoken.endswith("awit"):
        yield spoken[:-1], 2
    elif spoken.endswith(("an", "at")):
        # The Ge'ez plurals: መምህራን, እንስሳት, ጊዜያት.
        yield from ((spoken[:-2], 4), (spoken[:-1], 5))
        if spoken[-4:-2] in ("iy", "Ey"):
            yield spoken[:-3], 4
    if spoken in _BROKEN_PLURALS:
        yield _BROKEN_PLURALS[spoken], 2


def without_suffixes(spoken: str) -> Iterator[Reading]:
    for bare, first in without_clitics(spoken):
        for undetermined, second in _without_determiner(bare):
            for stem, third in _without_plural(undetermined):
                if _is_stem(stem):
                    yield stem, first + second + third
