"""What a disambiguation method is given, and what it gives back."""

import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from hareg import limits
from hareg.algorithms.disambiguation import ENCODERS
from hareg.algorithms.inventory import Inventory, Meaning
from hareg.errors import InputError, check_choice, check_limit
from hareg.languages.analysis import Piece
from hareg.languages.base import Advice

if TYPE_CHECKING:
    from hareg.algorithms.encoder import States
    from hareg.algorithms.taxonomy import Taxonomy

T = TypeVar("T")
# What each model made of a text while it advised the tagger, so that none reads it twice.
Encoded = dict[str, "States"]
Adviser = Callable[[Encoded, str, Sequence[Piece]], Sequence[Advice]]


class Word(NamedTuple):
    """A word or a multiword term. `start` and `end` count characters of its sentence's text."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str | None  # None for a function word.
    candidates: tuple[Meaning, ...] = ()  # In sense order; empty if the wordnet lacks the word.
    id: str | None = None  # A corpus's name for an instance.


class Sentence(NamedTuple):
    text: str
    words: Sequence[Word]
    start: int = 0  # Where `text` begins in the whole input.
    id: str | None = None


class Target(NamedTuple):
    sentence: int  # An index into `Document.sentences`.
    word: Word


@dataclass(frozen=True)
class Document:
    """Sentences that are one another's context. Long input comes as several documents."""

    sentences: Sequence[Sentence]
    language: str
    encoded: Encoded = field(default_factory=dict, compare=False, repr=False)

    @cached_property
    def targets(self) -> list[Target]:
        """Every word that has a candidate, in reading order. Methods decide them all."""
        return [
            Target(number, word)
            for number, sentence in enumerate(self.sentences)
            for word in sentence.words
            if word.candidates
        ]


class Choice(NamedTuple):
    meaning: Meaning
    score: float  # On the method's own scale; higher is better.
    confidence: float  # From 0 to 1; the confidences of a target's choices add up to 1.


class Decision(NamedTuple):
    ranking: Sequence[Choice]  # Every candidate, the chosen one first.
    evidence: dict[str, Any] | None = None  # JSON; given only if `Options.explain` asks.


def ranked(
    candidates: Sequence[Meaning],
    scores: Sequence[float],
    confidences: Sequence[float] | None = None,
    chosen: int | None = None,
) -> list[Choice]:
    """Candidates by falling score, ties in sense order, with the one at `chosen` first. Without
    `confidences`, each gets its share of the scores, which must then not be negative."""
    if confidences is None:
        total = sum(scores)
        confidences = [score / total if total else 1 / len(scores) for score in scores]
    order = sorted(range(len(candidates)), key=lambda i: (i != chosen, -scores[i]))
    return [Choice(candidates[i], scores[i], confidences[i]) for i in order]


@dataclass(frozen=True, slots=True)
class Options:
    """`None` leaves a setting to the method."""

    flock: int | None = None
    rounds: int | None = None
    awareness: float | None = None
    flight_length: float | None = None
    seed: int = 0
    explain: bool = False
    encoder: str = "base"

    def __post_init__(self) -> None:
        check_limit("Flock size", self.flock or 0, limits.FLOCK, "Use fewer crows.")
        check_limit("Rounds", self.rounds or 0, limits.ROUNDS, "Use fewer rounds.")
        check_choice("encoder", self.encoder, ENCODERS)
        ranges = {
            "flock": (1, limits.FLOCK),
            "rounds": (0, limits.ROUNDS),
            "awareness": (0, 1),
            "flight_length": (0, 1),
            "seed": (0, 2**63 - 1),
        }
        for name, (low, high) in ranges.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise InputError(f"`{name}` must be from {low} to {high:,}, not {value}.")


@dataclass(frozen=True, eq=False)
class Knowledge:
    """The wordnet at one revision, and whatever methods have worked out from it."""

    inventory: Inventory
    taxonomy: Callable[[], "Taxonomy"]  # Called only by methods that need it.
    cache: Path  # A folder for what can be computed again.
    encoder_folder: Callable[[str], Path]  # Of the encoder of a size, fetched if need be.
    _lasting: dict[object, Any] = field(default_factory=dict)
    _derived: dict[object, Any] = field(default_factory=dict)
    _lock: RLock = field(default_factory=RLock)

    def derived(self, build: Callable[["Knowledge"], T]) -> T:
        """`build(self)`, made once and dropped at the next edit."""
        return self._kept(self._derived, build)

    def lasting(self, build: Callable[["Knowledge"], T]) -> T:
        """`build(self)`, made once and kept through edits. It must not keep `self`."""
        return self._kept(self._lasting, build)

    def after_edit(self, inventory: Inventory) -> "Knowledge":
        return replace(self, inventory=inventory, _derived={})

    def _kept(self, store: dict[object, Any], build: Callable[["Knowledge"], T]) -> T:
        if build not in store:
            with self._lock:
                if build not in store:
                    # What is built may keep its argument; a cycle would outlive the revision.
                    store[build] = build(weakref.proxy(self))
        made: T = store[build]
        return made


# One decision for each of `document.targets`. It depends on the arguments alone, so that any
# number of threads or processes give the same result.
Method = Callable[[Document, Knowledge, Options], list[Decision]]
