"""Amharic verbs, from a conjugated form to the citation form (`he did`).

conjunction + negation + subject + STEM + subject + object + auxiliary + clitic

Words are in the notation of `script.sounds`. A stem ends in its last written consonant, and its
aspect shows in the two vowels before that: sebr, sber and seber are all from sebere.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from hareg.languages.am.nouns import PREPOSITIONS, Reading, without_clitics
from hareg.languages.am.script import VOWELS


class Aspect(Enum):
    PERFECTIVE = auto()
    IMPERFECTIVE = auto()
    JUSSIVE = auto()
    CONVERB = auto()
    INFINITIVE = auto()


class Ending(NamedTuple):
    cost: int
    last_vowels: str  # Those that the citation form may end in.
    subject: str


_OBJECTS = ("N", "h", "S", "at", "n", "achu", "acew", "wo", "wot")
_AUXILIARIES = ("al", "alec", "aleh", "aleS", "alehu", "alew", "alen", "alachu", "alu")
_UNPALATAL = {"j": "d", "c": "t", "C": "TX", "S": "s", "Z": "z", "N": "n", "y": "l"}
_STEM = re.compile(f"(.*?)(?:([^{VOWELS}])([{VOWELS}]?))?([^{VOWELS}])([{VOWELS}]?)([^{VOWELS}])")
_FILLED = {"": "e", "u": "o", "i": "E"}
_DERIVING = ("", "'a", "'as", "te", "'aste", "'an", "ten")
_IRREGULAR = {
    (Aspect.IMPERFECTIVE, "l"): "'ale",
    (Aspect.JUSSIVE, "bel"): "'ale",
    (Aspect.CONVERB, "bl"): "'ale",
    (Aspect.CONVERB, "tt"): "tewe",
    (Aspect.CONVERB, "tetew"): "tewe",
    (Aspect.IMPERFECTIVE, "S"): "Sa",
    (Aspect.CONVERB, "St"): "Sa",
    (Aspect.INFINITIVE, "Sat"): "Sa",
    (Aspect.INFINITIVE, "'alet"): "'ale",
}
# A passive is found under its active verb when the lexicon has no entry for it.
_ACTIVE_COST = 4
_FINITE = 3
# A command has no affix to know it by, and most words that look like one are nouns.
COMMAND = 10
_CONVERB_AUXILIARIES = {"a": "alec", "E": "alehu"}


def _joined(left: str, right: str) -> list[str]:
    """The ways in which two affixes are written together."""
    if not left or not right or left[-1] not in VOWELS or right[0] not in VOWELS:
        return [left + right]
    if left[-1] in "uo":
        return [left[:-1] + "W" + right[1:], left + "w" + right, left + "'" + right]
    if left[-1] in "iE":
        return [left + "y" + right, left[:-1] + "y" + right, left[:-1] + right]
    return [left[:-1] + right]


def _with_objects(subject: str) -> list[str]:
    if subject.endswith(("u", "o")):
        him = ["t"]
    elif subject.endswith(tuple(VOWELS)):
        him = ["w"]
    else:
        him = ["ew", "eN", "en", *(["w"] if subject.endswith(("c", "S")) else [])]
    indirect = [preposition + person for preposition in "lb" for person in (*_OBJECTS, "et")]
    return [form for suffix in (*_OBJECTS, *him, *indirect) for form in _joined(subject, suffix)]


def _subjects(aspect: Aspect) -> dict[str, str]:
    """Each subject suffix, with the vowels that the citation form may then end in."""
    if aspect is Aspect.PERFECTIVE:
        return (
            dict.fromkeys(("e", "ec", "k", "h", "S", "ku", "hu", "n", "eh", "eS", "ehu", "en"), "e")
            | dict.fromkeys(("a", "ac", "ah", "aS", "ahu", "aku", "an"), "a")
            | dict.fromkeys(("u", "achu"), "ea")
        )
    if aspect is Aspect.CONVERB:
        return dict.fromkeys(("o", "a", "eh", "eS", "E", "en", "achu", "ew"), "ea")
    return {"": "e", "a": "a", "u": "ea", "i": "ea"}


@cache
def _endings(aspect: Aspect) -> dict[str, list[Ending]]:
    endings: dict[str, list[Ending]] = {}
    for subject, vowels in _subjects(aspect).items():
        auxiliaries = {
            Aspect.IMPERFECTIVE: _AUXILIARIES,
            Aspect.CONVERB: (_CONVERB_AUXILIARIES.get(subject, "al"),),
        }.get(aspect, ())
        for inner in (subject, *_with_objects(subject)):
            whole = [inner, *(form for aux in auxiliaries for form in _joined(inner, aux))]
            for suffix in whole:
                # The bare converb in -a (`she, having done`) looks like a great many nouns.
                rare = aspect is Aspect.CONVERB and suffix in ("a", "E")
                cost = (inner != subject) + 3 * rare
                endings.setdefault(suffix, []).append(Ending(cost, vowels, subject))
    return endings


@cache
def _prefixes(aspect: Aspect) -> dict[str, int]:
    negative = ("ay", "at", "al", "an")
    if aspect is Aspect.PERFECTIVE:
        linked = dict.fromkeys((*PREPOSITIONS, "'ye"), 0)
        return {"": 0, "'al": 0} | linked | {link[:-1] + "al": 0 for link in linked}
    if aspect is Aspect.CONVERB:
        return {"": 0}
    if aspect is Aspect.JUSSIVE:
        return {"": COMMAND - _FINITE, "y": 1, "t": 2, "l": 3, "'n": 1} | {
            "'" + no: 1 for no in negative
        }
    relative = [preposition + "m" for preposition in PREPOSITIONS]
    links = ("s", "b", "l", "'nd", "'sk", "'m", *relative)
    persons = {"i": 0, "t": 0, "n": 1, "": 3} | dict.fromkeys(negative, 0)
    return (
        {"y": 0, "t": 1, "'": COMMAND - _FINITE, "'n": 0}
        | {"'" + no: 0 for no in negative}
        | {link + person: cost for link in links for person, cost in persons.items()}
        | {link + "iy": 0 for link in links}
        | dict.fromkeys(relative, 1)
    )


def _after_prefix(spoken: str, aspect: Aspect) -> Iterator[tuple[str, str, int]]:
    """Each prefix that a word may have, what follows it, and its cost."""
    prefixes = _prefixes(aspect)
    # `I` is as doubtful a prefix as none, unless the auxiliary agrees with it.
    if aspect is Aspect.IMPERFECTIVE and spoken.endswith(("alehu", "alew")):
        prefixes = prefixes | {"'": 0}
    for length in range(min(len(spoken), 10)):
        prefix, rest = spoken[:length], spoken[length:]
        # A prefix runs into a stem's opening 'a: ye + 'aweqe is yaweqe.
        if rest[0] == "a":
            cost = prefixes.get(prefix, prefixes.get(prefix + "e"))
            if cost is not None:
                yield prefix, "'" + rest, cost
        elif rest[0] not in VOWELS and prefix in prefixes and not prefix.endswith("iy"):
            yield prefix, rest, prefixes[prefix]
            if aspect is Aspect.JUSSIVE and prefix and rest[1:2] == "e":
                yield prefix, "'" + rest, prefixes[prefix] + 1
            if prefix and rest.startswith("'r"):
                yield prefix, rest[1:], prefixes[prefix] + 1


def _weak(stem: str, aspect: Aspect, vowels: str) -> Iterator[Reading]:
    """Verbs that have lost their last consonant, as bela and seTe have."""
    parts = _STEM.fullmatch(stem)
    if parts is None:
        return
    vowel = parts[5]
    if vowel in _FILLED and aspect is Aspect.IMPERFECTIVE:
        return
    base = stem[: parts.start(5)] + _FILLED.get(vowel, vowel) + parts[6]
    for last in vowels:
        yield base + last, 0
        if aspect is not Aspect.CONVERB and (vowel not in _FILLED or parts[2]):
            yield _passive(base + last), 1


def _passive(verb: str) -> str:
    return "" if verb.startswith("'") else "te" + verb


def _sound(stem: str, aspect: Aspect) -> Iterator[Reading]:
    """Verbs that keep their last consonant: sebere, hollow ones like same, doubled like wedede."""
    parts = _STEM.fullmatch(stem)
    if parts is None:
        return
    start, first, outer, middle, inner, last = (part or "" for part in parts.groups())
    may_be_passive = aspect is not Aspect.CONVERB
    before = start + first + outer
    repeats = (first, outer) == (middle, "a")

    if first and inner in ("", "u", "e", "o"):
        full = outer not in _FILLED
        verb = (
            f"{start}{first}{_FILLED.get(outer, outer)}{middle}{_FILLED.get(inner, inner)}{last}e"
        )
        if inner in _FILLED:
            if aspect is not Aspect.INFINITIVE and (
                full or (start and aspect is not Aspect.IMPERFECTIVE)
            ):
                yield verb, 0
        elif may_be_passive and (full or aspect is not Aspect.IMPERFECTIVE):
            if not full or aspect is Aspect.INFINITIVE or stem.startswith(("te", "ta")):
                yield verb, 0
            if full or start:
                yield _passive(verb), int(not full or aspect is Aspect.INFINITIVE)

    if inner in ("", "u", "i"):
        if aspect is not Aspect.INFINITIVE and (before in _DERIVING or inner or repeats):
            hollow = {"": "ae" if middle in "SCcj" else "a", "u": "oW", "i": "E"}[inner]
            yield from ((f"{before}{middle}{vowel}{last}e", 1) for vowel in hollow)
    elif inner != "e":
        if inner != "a" or aspect in (Aspect.JUSSIVE, Aspect.INFINITIVE) or stem[0] == "t":
            yield stem + "e", 0
        if may_be_passive:
            yield _passive(stem + "e"), int(inner != "a" or aspect is not Aspect.IMPERFECTIVE)
    elif middle in "SCcjt" and not first:
        yield from ((stem + "e", 1), (_passive(stem + "e"), 2))

    if inner not in _FILLED and aspect is not Aspect.INFINITIVE:
        yield f"{stem}e{last}e", 2


def _citation_forms(stem: str, aspect: Aspect, vowels: str) -> Iterator[Reading]:
    if (aspect, stem) in _IRREGULAR:
        yield _IRREGULAR[aspect, stem], -1
    if aspect is Aspect.PERFECTIVE:
        yield from ((stem + vowel, 0) for vowel in vowels if len(stem) > 2)
        return
    if "e" in vowels:
        yield from _sound(stem, aspect)
    # The converb and the infinitive put a t in place of a lost consonant.
    if aspect is Aspect.CONVERB:
        if stem.endswith("t"):
            yield from _weak(stem[:-1], aspect, "ea")
    elif aspect is Aspect.INFINITIVE:
        if stem.endswith(("at", "et")):
            yield from _weak(stem[:-2], aspect, stem[-2])
    else:
        yield from _weak(stem, aspect, vowels)


def _with_actives(readings: Iterator[Reading], cost: int) -> Iterator[Reading]:
    for verb, more in readings:
        if verb:
            yield verb, cost + more
        if verb.startswith(("te", "ta")) and len(verb) > 5:
            yield ("'a" if verb[1] == "a" else "") + verb[2:], cost + more + _ACTIVE_COST


def _conjugated(prefix: str, rest: str, aspect: Aspect) -> Iterator[Reading]:
    first_person = aspect is not Aspect.PERFECTIVE and prefix[-1:] not in "yit"
    endings = _endings(aspect)
    for cut in range(1, len(rest) + 1):
        stem = rest[:cut]
        if stem[-1] in VOWELS:
            continue
        for ending in endings.get(rest[cut:], ()):
            if first_person and ending.subject in ("u", "i"):
                continue
            # These suffixes turn d into j, s into S and so on.
            palatal = ending.subject in ("i", "E")
            plain = _UNPALATAL.get(stem[-1], "") if palatal else ""
            kept = "" if palatal and stem[-1] in "dtTszn" else stem[-1]
            for last in kept + plain:
                forms = _citation_forms(stem[:-1] + last, aspect, ending.last_vowels)
                yield from _with_actives(forms, ending.cost)


def finite(spoken: str) -> Iterator[Reading]:
    """The verbs that a word may be a conjugated form of."""
    for bare, clitic in without_clitics(spoken):
        for aspect in (Aspect.PERFECTIVE, Aspect.IMPERFECTIVE, Aspect.JUSSIVE, Aspect.CONVERB):
            for prefix, rest, opening in _after_prefix(bare, aspect):
                for verb, cost in _conjugated(prefix, rest, aspect):
                    yield verb, _FINITE + clitic // 2 + opening + cost


def infinitive(noun: str) -> Iterator[Reading]:
    """The verbs that a noun without its affixes may be the infinitive of."""
    noun = noun.removeprefix("'ale")
    if noun.startswith(("me", "ma")):
        stem = "'" + noun[1:] if noun[1] == "a" else noun[2:]
        yield from _with_actives(_citation_forms(stem, Aspect.INFINITIVE, "e"), 3)
