"""Labelled sentences, and where in them their targets stand."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from hareg import limits
from hareg.errors import InputError
from hareg.languages import Language, Span
from hareg.languages.base import SURROGATE
from hareg.model import Finding

_UNHYPHENATED = re.compile("[^-‐‑]+")
_START_SLACK = 2  # Trimming a cell, or counting from 1, moves an offset by about this much.


@dataclass(frozen=True, slots=True)
class Example:
    word: str
    sense: str  # A synset's name, or any label.
    sentence: str
    start: int | None = None  # The target's offset in the sentence, in characters.
    end: int | None = None
    place: str = ""  # Such as "row 7".


def as_example(row: object) -> Example:
    """From (word, sense, sentence) with an optional start, or a mapping with these keys."""
    match row:
        case Example():
            return row
        case {"word": word, "sense": sense, "sentence": sentence, **rest}:
            return as_example((word, sense, sentence, rest.get("start")))
        case [word, sense, sentence]:
            return as_example((word, sense, sentence, None))
        case [str(word), str() | int() as sense, str(sentence), int() | None as start]:
            if SURROGATE.search(f"{word}{sense}{sentence}"):
                raise InputError(f"{ascii(row)[:80]} is not valid Unicode.")
            return Example(word, str(sense), sentence, start)
    raise InputError(f"{repr(row)[:80]} is no example. Give (word, sense, sentence[, start]).")


class Use(NamedTuple):
    """One occurrence of a word; `word` is folded."""

    word: str
    sentence: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]


class Labelled(NamedTuple):
    use: Use
    label: str


class TargetFinder:
    """Finds the uses of some words, inflected or not."""

    def __init__(self, language: Language, forms: Mapping[str, str]) -> None:
        """`forms` maps each folded word, and any irregular form of it, to the folded word."""
        self.language = language
        self._lemmas = lru_cache(maxsize=100_000)(self._lemmas_of)
        self._by_first: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for form, word in forms.items():
            first, *rest = [form[start:end] for start, end in self._pieces(form)] or [form]
            self._by_first[first].append((rest, word))

    def _pieces(self, text: str) -> list[Span]:
        """Tokens, parted at hyphens: `interest-free` holds a use of `interest`."""
        spans = self.language.tokens(text)
        return [piece.span() for span in spans for piece in _UNHYPHENATED.finditer(text, *span)]

    def _lemmas_of(self, token: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(found.key for found in self.language.candidates(token)))

    def uses(self, sentence: str) -> list[Use]:
        """In text order; of those that start together, the longest and least inflected leads."""
        spans = self._pieces(sentence)
        lemmas = [self._lemmas(sentence[start:end]) for start, end in spans]
        found = [
            Use(word, sentence, spans[at][0], spans[at + len(rest)][1])
            for at, keys in enumerate(lemmas)
            for key in keys
            for rest, word in self._by_first.get(key, ())
            if at + len(rest) < len(spans)
            and all(part in lemmas[at + step] for step, part in enumerate(rest, 1))
        ]
        return sorted(found, key=lambda use: (use.start, -use.end))

    def plainest(self, uses: Sequence[Use]) -> Use | None:
        """The first use that is the word itself, else the shortest: `banks` before `bankers`."""
        fold = self.language.fold
        return min(uses, key=lambda u: (fold(u.text) != u.word, len(u.text)), default=None)


def locate(
    examples: Sequence[Example], language: Language, known: Mapping[str, str] | None = None
) -> tuple[list[Labelled], list[Finding]]:
    """Find each example's target, or say why it is left out. `known` holds irregular forms."""
    examples = [replace(e, place=e.place or f"example {at}") for at, e in enumerate(examples, 1)]
    words = {word: word for word in (language.fold(example.word) for example in examples)}
    regular = TargetFinder(language, {**(known or {}), **words})
    found = [_target(example, regular) for example in examples]
    if any(isinstance(use, str) for use in found):
        # An irregular form that one example points to is recognised in the others.
        uses = [use for use in found if isinstance(use, Use)]
        finder = TargetFinder(language, {**(known or {}), **forms_of(uses, language)} | words)
        pairs = zip(examples, found, strict=True)
        found = [_target(e, finder) if isinstance(use, str) else use for e, use in pairs]
    labelled, findings, checked = [], [], set()
    spellings: dict[str, str] = {}  # Labels that differ only in letter case are one.
    for example, use in zip(examples, found, strict=True):
        if isinstance(use, str):
            findings.append(Finding("left-out", "example", use, example.place, example.word))
        else:
            if example.end is None and (use.word, use.text) not in checked:
                checked.add((use.word, use.text))
                if all(other.word != use.word for other in regular.uses(use.text)):
                    message = f"{use.text!r} is taken as a form of {example.word!r}."
                    findings.append(
                        Finding("warning", "form", message, example.place, example.word)
                    )
            label = example.sense.strip()
            labelled.append(Labelled(use, spellings.setdefault(label.casefold(), label)))
    return labelled, findings


def forms_of(uses: Sequence[Use], language: Language) -> dict[str, str]:
    """What a `TargetFinder` needs: each word, and each form that it was seen in."""
    forms = {language.fold(use.text): use.word for use in uses}
    return forms | {use.word: use.word for use in uses}


def _target(example: Example, finder: TargetFinder) -> Use | str:
    """The use that an example labels, or the reason why there is none."""
    for name in ("word", "sense", "sentence"):
        size = len(getattr(example, name).strip())
        limit = limits.GLOSS_CHARACTERS if name == "sentence" else limits.NAME_CHARACTERS
        if not size:
            return f"The {name} is empty."
        if size > limit:
            return f"The {name} has {size:,} characters, past the limit of {limit:,}."
    language, sentence, start = finder.language, example.sentence, example.start
    word = language.fold(example.word)
    if start is not None and example.end is not None and 0 <= start < example.end <= len(sentence):
        return Use(word, sentence, start, example.end)
    uses = [use for use in finder.uses(sentence) if use.word == word]
    if start is None:
        return finder.plainest(uses) or (
            f"The target {example.word!r} is not in the sentence {sentence[:80]!r}. Correct the "
            "row or, for an irregular form, give the target's offset in the column start."
        )
    for slack in (0, _START_SLACK):
        for use in uses:
            if use.start - slack <= start < use.end:
                return use
    literal = Use(word, sentence, start, start + len(example.word))
    if start >= 0 and language.fold(literal.text) == word:
        return literal
    token = Use(word, sentence, start, dict(language.tokens(sentence)).get(start, start))
    if not uses and token.text and language.fold(token.text) not in language.stop_words:
        return token
    return (
        f"The target {example.word!r} is not at offset {start} of the sentence {sentence[:80]!r}. "
        "Count characters from 0, or leave start empty."
    )
