"""Plain records: what a lexicon is made of, and what queries return."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from hareg.errors import check_choice

PARTS_OF_SPEECH = {
    "n": "noun",
    "v": "verb",
    "a": "adjective",
    "r": "adverb",
    "t": "phrase",
    "c": "conjunction",
    "p": "adposition",
    "x": "other",
    "u": "unknown",
}
_POS_SPELLINGS = {
    **{letter: letter for letter in PARTS_OF_SPEECH},
    **{name: letter for letter, name in PARTS_OF_SPEECH.items()},
    "s": "a",
    "adj": "a",
    "adv": "r",
}
STATUSES = ("draft", "reviewed", "rejected")
# The fields of a lexicon that describe it.
METADATA = ("label", "version", "license", "email", "url", "citation", "note")
ENGLISH_LEXICON = "pwn"
STARTER_LEXICON = "amwn"
ILI = re.compile(r"i[1-9][0-9]{0,8}")
LEXICON_ID = re.compile(r"[A-Za-z][A-Za-z0-9_.-]{0,63}")

# What a format carries beyond Hareg's own fields. It is JSON, kept so that exports lose nothing.
Extra = dict[str, Any] | None


def part_of_speech(spelling: str) -> str:
    """The letter for `n`, `Noun`, `adj` and the like. A satellite (`s`) is an adjective."""
    letter = _POS_SPELLINGS.get(spelling.strip().lower())
    return letter or check_choice("part of speech", spelling, PARTS_OF_SPEECH)


def qualify(lexicon: str, local_id: str) -> str:
    """Every stored id starts with its lexicon's id and a hyphen, so lexicons cannot clash."""
    return local_id if local_id.startswith(f"{lexicon}-") else f"{lexicon}-{local_id}"


# Stored records. A word, sense or synset has one node, whose properties are these fields.


@dataclass(slots=True)
class Lexicon:
    id: str
    language: str
    label: str = ""
    version: str = "1"
    license: str = ""
    email: str = ""
    url: str = ""
    citation: str = ""
    note: str = ""
    # Lexicons whose words, senses or synsets this one's senses and links may point to.
    depends: list[str] = field(default_factory=list)
    extra: Extra = None
    enabled: bool = True
    locked: bool = False
    edited: bool = False


@dataclass(slots=True)
class WordRecord:
    id: str
    lemma: str  # With spaces, never underscores, between its parts.
    pos: str
    forms: list[str] = field(default_factory=list)  # Irregular and variant spellings.
    extra: Extra = None


@dataclass(slots=True)
class SenseRecord:
    id: str
    word: str
    synset: str
    rank: int = 1  # Among the word's senses, from 1.
    position: int = 1  # Among the synset's members, from 1.
    key: str | None = None
    count: int = 0
    status: str = "reviewed"
    confidence: float | None = None
    examples: list[str] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)
    adjposition: str | None = None
    extra: Extra = None


@dataclass(slots=True)
class SynsetRecord:
    id: str
    pos: str  # Never `s`: see `satellite`.
    name: str = ""  # Like `dog.n.01`; `name_synsets` fills in what a format lacks.
    gloss: str = ""
    examples: list[str] = field(default_factory=list)
    ili: str | None = None  # A real ILI only: WN-LMF's `in` belongs in `extra`.
    status: str = "reviewed"
    satellite: bool = False
    lexfile: str | None = None
    extra: Extra = None


@dataclass(slots=True)
class Link:
    """One edge between two synsets or two senses, as `hareg.relations.stored_link` makes it."""

    source: str
    type: str  # The Neo4j relationship type.
    target: str
    label: str = ""  # Tells `OTHER` links on one pair apart.
    extra: Extra = None

    @property
    def identity(self) -> tuple[str, str, str, str]:
        return self.source, self.type, self.target, self.label


@dataclass(slots=True)
class Finding:
    """One thing that a reader or a rule noticed. Only an error blocks."""

    severity: Literal["error", "warning", "left-out"]
    code: str
    message: str
    place: str = ""  # Such as "row 7" or "line 120".
    subject: str = ""  # The id of the record concerned.


@dataclass(slots=True)
class LexiconData:
    """A whole lexicon, on its way between a file and the graph."""

    lexicon: Lexicon
    words: list[WordRecord] = field(default_factory=list)
    senses: list[SenseRecord] = field(default_factory=list)
    synsets: list[SynsetRecord] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    # Where each record, by id, stood in its file, and what the reader noticed. Neither is stored.
    places: dict[str, str] = field(default_factory=dict, compare=False)
    findings: list[Finding] = field(default_factory=list, compare=False)


def synset_name(lemma: str, pos: str, number: int) -> str:
    return f"{lemma.lower().replace(' ', '_')}.{pos}.{number:02d}"


def name_synsets(data: LexiconData) -> None:
    """Name each nameless synset as NLTK does: its first word, part of speech and sense number."""
    lemmas = {word.id: word.lemma for word in data.words}
    heads = {s.synset: s for s in sorted(data.senses, key=lambda sense: -sense.position)}
    taken = {synset.name for synset in data.synsets}
    for synset in data.synsets:
        if synset.name:
            continue
        head = heads.get(synset.id)
        if head is None or head.word not in lemmas:
            synset.name = synset.id
            continue
        pos, number = "s" if synset.satellite else synset.pos, head.rank
        while (name := synset_name(lemmas[head.word], pos, number)) in taken:
            number += 1
        synset.name = name
        taken.add(name)


# What curators leave behind. These are stored too.


@dataclass(slots=True)
class Comment:
    id: str
    synset: str
    text: str
    author: str
    time: str


@dataclass(slots=True)
class ReviewItem:
    """A word in a sentence that awaits a linguist's label, or has one."""

    word: str
    lang: str
    sentence: str
    start: int  # Where the word begins in the sentence.
    reason: str = "low-confidence"  # Or `unknown-word`, or `correction`.
    suggestion: str | None = None
    confidence: float | None = None
    status: str = "open"  # Or `labelled`, or `dismissed`.
    sense: str | None = None  # A synset's id, or the linguist's own label.
    time: str = ""
    id: str = ""


@dataclass(slots=True)
class Difference:
    """One record before and after a change; None where it did not exist."""

    kind: str
    lexicon: str | None
    before: dict[str, Any] | None
    after: dict[str, Any] | None


@dataclass(slots=True)
class Change:
    id: int
    revision: int
    author: str
    time: str
    note: str
    summary: list[str]  # One line an edit.
    created: list[str]  # The ids of its new synsets.
    differences: list[Difference] = field(repr=False)
    synsets: list[str] = field(repr=False)
    undoes: int | None = None
    undone_by: int | None = None
    key: str | None = field(default=None, repr=False)
    digest: str = field(default="", repr=False)  # Of the request, to tell a retry from a clash.


# Results. Caches share them between callers, so they are frozen.


@dataclass(frozen=True, slots=True)
class Synset:
    id: str
    name: str
    pos: str
    gloss: str
    lemmas: list[str] = field(hash=False)
    examples: list[str] = field(hash=False, repr=False)
    ili: str | None
    language: str
    lexicon: str
    status: str


@dataclass(frozen=True, slots=True)
class Sense:
    id: str
    key: str  # WordNet's sense key, or the id where a lexicon has no keys.
    lemma: str
    rank: int
    count: int
    status: str
    synset: Synset
