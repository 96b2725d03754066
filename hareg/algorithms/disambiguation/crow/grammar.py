"""Cues from the words just before and after a word: those of its examples, and English frames."""

from functools import lru_cache

import regex

from hareg.algorithms.disambiguation.crow.texts import lemmas_of
from hareg.algorithms.disambiguation.problem import Sentence, Word
from hareg.languages import is_english
from hareg.languages.base import Span

_NEXT, _PREVIOUS = regex.compile(r"[\s፡]*(\w+)"), regex.compile(r"(?r)(\w+)[\s፡]*")
# What may follow a verb: the words that announce it, and the frames that allow it.
_COMPLEMENTS = {
    "thing": (
        "the a an his her its their my our your this these those some any no it them",
        "s something|s somebody something",
    ),
    "person": ("him me us you", "s somebody"),
    "clause": ("that he she they we i whether how what why if", "s (that|whether)"),
    "to": ("to", "s (to|INFINITIVE)"),
    "preposition": (
        "in on at with from of for by into as about",
        "(s|ing) (PP|(to|on|at|for|with|of|from|out of) some)",
    ),
    "nothing": (". and or but", "(s|ing)$"),
    "gerund": ("", "s VERB-ing"),
}
COMPLEMENTS = tuple(_COMPLEMENTS)
_ANNOUNCED = {
    word: 1 << bit for bit, (words, _) in enumerate(_COMPLEMENTS.values()) for word in words.split()
}
_FRAMES = [regex.compile(f"----({pattern})") for _, pattern in _COMPLEMENTS.values()]


def flanks(text: str, span: Span) -> tuple[str, str]:
    """The words before and after a span; a full stop stands for any punctuation or end."""
    start, end = span
    before, after = _PREVIOUS.match(text, 0, start), _NEXT.match(text, end)
    return before[1].lower() if before else ".", after[1].lower() if after else "."


@lru_cache(50_000)
def keys(word: str, lang: str) -> frozenset[str]:
    """What two flanking words must share to count as one: in English the spelling, else a stem."""
    stems = () if is_english(lang) else [key for key in lemmas_of(word, lang) if len(key) > 2]
    return frozenset((word, *stems))


def announced(following: str) -> int:
    """The bit of the complement that starts with this word, or 0."""
    return _ANNOUNCED.get(following) or following.endswith("ing") << COMPLEMENTS.index("gerund")


def allowed(frames: tuple[str, ...]) -> int:
    """The bits of the complements that a sense's frames allow."""
    return sum(1 << bit for bit, frame in enumerate(_FRAMES) if any(map(frame.search, frames)))


def capitalised(word: Word, sentence: Sentence) -> int:
    """1 for a capital that the writer chose, -1 for none, 0 where it tells nothing."""
    if not word.text[:1].isupper():
        return -1
    return int(word is not sentence.words[0] and not word.text.isupper())
