"""English lemma candidates: WordNet's rules of detachment, held to English spelling."""

import re
from collections.abc import Iterator
from functools import lru_cache

from hareg.languages.base import Candidate, cheapest, words

# Other spacing, hyphens or full stops are tried only when the word as written finds nothing.
RESPELT = 10

# A lexicon lists irregular forms of whole lemmas. These are for the parts of `took off`.
_IRREGULAR_VERBS = """
    be am is are was were been, bear bore borne born, beat beaten, become became, begin began begun,
    bend bent, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken,
    bring brought, build built, burn burnt, buy bought, catch caught, choose chose chosen,
    cling clung, come came, creep crept, deal dealt, dig dug, do did done, draw drew drawn,
    dream dreamt, drink drank drunk, drive drove driven, dwell dwelt, eat ate eaten,
    fall fell fallen, feed fed, feel felt, fight fought, find found, fling flung, fly flew flown,
    freeze froze frozen, get got gotten, give gave given, go went gone, grind ground,
    grow grew grown, hang hung, have has had, hear heard, hide hid hidden, hold held, keep kept,
    know knew known, lay laid, lead led, lean leant, leap leapt, leave left, lend lent,
    lie lay lain, light lit, lose lost, make made, meet met, pay paid, ride rode ridden,
    ring rang rung, rise rose risen, run ran, say said, see saw seen, seek sought, sell sold,
    send sent, shake shook shaken, shoot shot, show shown, shrink shrank shrunk, sing sang sung,
    sink sank sunk, sit sat, sleep slept, slide slid, speak spoke spoken, speed sped, spell spelt,
    spill spilt, spin spun, spit spat, spring sprang sprung, stand stood, steal stole stolen,
    stick stuck, strike struck, string strung, swear swore sworn, sweep swept, swing swung,
    take took taken, tear tore torn, tell told, think thought, throw threw thrown,
    wake woke woken, wear wore worn, win won, wind wound, wring wrung, write wrote written
"""
_IRREGULAR_NOUNS = """
    alga algae, analysis analyses, bacterium bacteria, calf calves, child children, crisis crises,
    criterion criteria, datum data, foot feet, fungus fungi, goose geese, half halves, knife knives,
    leaf leaves, life lives, loaf loaves, louse lice, medium media, mouse mice, nucleus nuclei,
    phenomenon phenomena, radius radii, shelf shelves, spectrum spectra, thief thieves, tooth teeth,
    vertebra vertebrae, wife wives, wolf wolves
"""
_VERB_OF, _NOUN_OF = (
    {form: word.split()[0] for word in listed.split(",") for form in word.split()[1:]}
    for listed in (_IRREGULAR_VERBS, _IRREGULAR_NOUNS)
)
# Words that only look inflected.
_WHOLE = words(
    """
    as is us his has was its this thus yes gas bus plus pus ours yours hers theirs news lens
    species series chaos canvas alias atlas bias axis basis crisis always besides sometimes perhaps
    bed feed heed need reed seed weed deed breed greed speed steed creed tweed wicked naked
    during nothing something morning herring earring pudding ceiling sterling
    after inner outer under upper modest omen dolmen limen semen ramen
    alas anus genus kansas laos mrs ass
    """
)
# Most nouns in -er are no comparatives: a broker is not more broke. These are both.
ALSO_COMPARATIVE = words(
    """
    blinder cleaner commoner cooler damper dearest dimmer drier dryer fancier finer fitter flatter
    fresher fuller graver idler leaner lighter lower madder rounder sharper slacker slicker
    smoother sounder steeper stranger tamer thinner trimmer warmer wetter wilder
    """
)
_ENDINGS = [
    (re.compile(pattern), replacement, pos)
    for pattern, replacement, pos in (
        ("(?<=.[^s'])s$", "", "nv"),
        ("(?:(?<=.[sxzo])|(?<=[cs]h))es$", "", "nv"),
        ("(?<=.[^aeo])ies$", "y", "nv"),
        ("men$", "man", "n"),
        ("(?<=..)sful$", "ful", "n"),
        ("(?<=.[^aeo])ied$", "y", "v"),
        ("(?<=^.)ying$", "ie", "v"),
        ("(?<=.[^aeo])i(?:er|est)$", "y", "a"),
    )
]
_VOWEL_ENDINGS = {"ed": "v", "ing": "v", "er": "a", "est": "a"}
# Such a stem doubles its consonant, so `hoping` is not from `hop`.
_SHORT_STEM = re.compile("(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_POSSESSIVE = re.compile("(?<=.)'s$|(?<=s)'$")
_MOST_PARTS = 9
_MARK_IN_NUMBER = re.compile(r"\d[ .-]\d|^[.-]\d")
# The hyphen is there to tell these from other words: `re-sent` is not `resent`.
_AGAIN = re.compile(
    "re-(?:bound|call|claim|collect|count|cover|dress|form|fund|fus|lay|leas|mark|pair|plac|press"
    "|prov|search|sent|serv|sign|solv|sort|stor|strain|treat)(?:e|e?s|ed|ing)?"
)


def _bases(word: str) -> Iterator[tuple[str, str]]:
    """Each (base, parts of speech) that one word may be regularly formed from."""
    if word in _WHOLE:
        return
    if word == "does":
        yield from (("do", "v"), ("doe", "n"))
        return
    if word.endswith(("s", "men", "ful", "ied", "ying", "ier", "iest")):
        for pattern, replacement, pos in _ENDINGS:
            if ending := pattern.search(word):
                yield word[: ending.start()] + replacement, pos
    for suffix, pos in _VOWEL_ENDINGS.items():
        stem = word.removesuffix(suffix)
        if stem == word or len(stem) < 2 or not re.search("[aeiouy]", stem):
            continue
        # `singing` is from `sing`: the verbs that keep their e are `singeing` and `being`.
        if word not in ("singing", "swinging", "tinging", "springing"):
            yield stem + "e", pos
        if not _SHORT_STEM.fullmatch(stem):
            yield stem, pos
        if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] not in "aeiousfz":
            yield stem[:-1], pos


def _part_bases(part: str) -> Iterator[tuple[str, str]]:
    if part in _VERB_OF:
        yield _VERB_OF[part], "v"
    if part in _NOUN_OF:
        yield _NOUN_OF[part], "n"
    yield from _bases(part)


def _uninflected(key: str, cost: int) -> Iterator[Candidate]:
    yield Candidate(key, None, cost)
    pieces = re.split("([ -])", key)
    if len(pieces) == 1:
        yield from (Candidate(base, pos, cost + 1) for base, pos in _bases(key))
    elif len(pieces) < 2 * _MOST_PARTS:
        # The head is last in `ice creams`, first in `took off`, and inside `lords-in-waiting`.
        for index in range(0, len(pieces), 2):
            for base, pos in _part_bases(pieces[index]):
                joined = "".join([*pieces[:index], base, *pieces[index + 1 :]])
                yield Candidate(joined, pos, cost + 1)


@lru_cache(maxsize=50_000)
def candidates(key: str) -> tuple[Candidate, ...]:
    found = list(_uninflected(key, 0))
    owner = _POSSESSIVE.sub("", key)
    respellings = [owner, key.replace("-", " "), key.replace(" ", "-")]
    # `2-1` is not 21, nor `2.5` 25.
    if not _MARK_IN_NUMBER.search(key):
        respellings += [] if _AGAIN.fullmatch(key) else [re.sub("[ -]", "", key)]
        respellings += [key.replace(".", ""), key + "."] if "." in key else []
    for respelt in dict.fromkeys(respellings):
        if respelt and respelt != key:
            found += _uninflected(respelt, RESPELT)
    return tuple(cheapest(found))


def part_keys(key: str) -> tuple[str, ...]:
    """How a word may stand in a multiword lemma."""
    return tuple(dict.fromkeys([key, *(base for base, _ in _part_bases(key))]))
