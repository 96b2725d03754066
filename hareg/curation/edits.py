"""The edits that a change is made of, as HTTP, Python and the CLI all give them.

A synset is given by any of its names, or by the `ref` of one made earlier in the same change.
A sense is given by its id or key, or by `synset` and `word`. A field left out stays as it is.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from hareg import limits
from hareg.errors import InputError, check_choice, check_limit
from hareg.languages import clean, language_tag
from hareg.model import Finding, part_of_speech
from hareg.relations import relation_name


def _filled(text: str) -> str:
    if not clean(text):
        raise ValueError("This cannot be empty.")
    return clean(text)


_Short = Annotated[str, StringConstraints(max_length=limits.NAME_CHARACTERS)]
_Long = Annotated[str, StringConstraints(max_length=limits.GLOSS_CHARACTERS)]
Name = Annotated[_Short, AfterValidator(_filled)]
Text = Annotated[_Long, AfterValidator(clean)]
Filled = Annotated[_Long, AfterValidator(_filled)]
Names = Annotated[list[Name], Field(max_length=limits.EDITS)]
Examples = Annotated[list[Filled], Field(max_length=limits.EDITS)]
Pos = Annotated[_Short, AfterValidator(part_of_speech)]
Tag = Annotated[_Short, AfterValidator(language_tag)]
Status = Literal["draft", "reviewed", "rejected"]
# The fields that name a synset.
SYNSET_FIELDS = ("synset", "source", "target", "english")


class _Edit(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, given: Any) -> Any:
        for name in given if isinstance(given, dict) else ():
            check_choice("field", str(name), cls.model_fields)
        return given


class _Metadata(_Edit):
    lexicon: Name
    label: Text | None = None
    version: Text | None = None
    license: Text | None = None
    email: Text | None = None
    url: Text | None = None
    citation: Text | None = None
    note: Text | None = None


class CreateLexicon(_Metadata):
    op: Literal["create_lexicon"]
    language: Tag


class UpdateLexicon(_Metadata):
    op: Literal["update_lexicon"]


class AddSynset(_Edit):
    op: Literal["add_synset"]
    lexicon: Name
    pos: Pos
    words: Annotated[Names, Field(min_length=1)]
    gloss: Text = ""
    examples: Examples = []
    english: Name | None = None
    status: Status = "draft"
    ref: Name | None = None


class UpdateSynset(_Edit):
    """An empty `english` removes the link to English. A `status` also settles its draft senses."""

    op: Literal["update_synset"]
    synset: Name
    gloss: Text | None = None
    examples: Examples | None = None
    english: _Short | None = None
    status: Status | None = None
    pos: Pos | None = None


class DeleteSynset(_Edit):
    op: Literal["delete_synset"]
    synset: Name


class MergeSynsets(_Edit):
    """`source` goes; `target` gains its words, gloss, examples, links and comments."""

    op: Literal["merge_synsets"]
    source: Name
    target: Name


class SplitSynset(_Edit):
    """`words` move to a new synset with the same hypernyms; those in `shared` stay in both."""

    op: Literal["split_synset"]
    synset: Name
    words: Names = []
    shared: Names = []
    gloss: Text = ""
    examples: Examples = []
    english: Name | None = None
    ref: Name | None = None


class Example(_Edit):
    op: Literal["add_example", "remove_example"]
    synset: Name
    text: Filled


class AddSense(_Edit):
    op: Literal["add_sense"]
    synset: Name
    word: Name


class SenseEdit(_Edit):
    sense: Name | None = None
    synset: Name | None = None
    word: Name | None = None


class UpdateSense(SenseEdit):
    """A new `lemma` respells this sense alone."""

    op: Literal["update_sense"]
    lemma: Name | None = None
    status: Status | None = None
    examples: Examples | None = None
    count: Annotated[int, Field(ge=0, lt=2**31)] | None = None


class DeleteSense(SenseEdit):
    op: Literal["delete_sense"]


class MoveSense(SenseEdit):
    op: Literal["move_sense"]
    target: Name


class ReorderSenses(_Edit):
    """Senses of one word, by id, in their new order. Its other senses follow."""

    op: Literal["reorder_senses"]
    senses: Annotated[Names, Field(min_length=1)]


class ReorderWords(_Edit):
    op: Literal["reorder_words"]
    synset: Name
    words: Names


class WordEdit(_Edit):
    lexicon: Name
    word: Name
    pos: Pos


class UpdateWord(WordEdit):
    """A new `lemma` respells all of the word's senses."""

    op: Literal["update_word"]
    lemma: Name | None = None
    forms: Names | None = None


class DeleteWord(WordEdit):
    op: Literal["delete_word"]


class LinkEdit(_Edit):
    """`target` is a `relation` of `source`. A link between senses takes each synset's first word,
    or for a homonym the spelling that they share, unless the words are given."""

    op: Literal["link", "unlink"]
    source: Name
    relation: Annotated[_Short, AfterValidator(relation_name)]
    target: Name
    source_word: Name | None = None
    target_word: Name | None = None
    label: Annotated[_Short, AfterValidator(clean)] = ""


class AddComment(_Edit):
    op: Literal["comment"]
    synset: Name
    text: Filled


class Label(_Edit):
    """Give a queued sentence its sense, a synset or any label; without one, dismiss it."""

    op: Literal["label"]
    item: Name
    sense: Name | None = None


class AddLabel(_Edit):
    """Keep a corrected sentence as a training example."""

    op: Literal["add_label"]
    word: Name
    lang: Tag
    sentence: _Long
    start: Annotated[int, Field(ge=0, lt=limits.GLOSS_CHARACTERS)]
    sense: Name


Edit = Annotated[
    CreateLexicon
    | UpdateLexicon
    | AddSynset
    | UpdateSynset
    | DeleteSynset
    | MergeSynsets
    | SplitSynset
    | Example
    | AddSense
    | UpdateSense
    | DeleteSense
    | MoveSense
    | ReorderSenses
    | ReorderWords
    | UpdateWord
    | DeleteWord
    | LinkEdit
    | AddComment
    | Label
    | AddLabel,
    Field(discriminator="op"),
]
_EDITS = TypeAdapter(list[Edit])


def parse(edits: Iterable[Mapping[str, Any] | Edit]) -> list[Edit]:
    given = list(edits)
    check_limit("Edits in a change", len(given), limits.EDITS, "Import a file instead.")
    if not given:
        raise InputError("A change needs at least one edit.")
    try:
        return _EDITS.validate_python(given)
    except ValidationError as error:
        findings = [as_finding(["edits", *e["loc"]], e["msg"]) for e in error.errors()]
        raise InputError(f"{findings[0].place}: {findings[0].message}", findings) from None


def as_finding(location: Iterable[str | int], message: str) -> Finding:
    """A validation error, placed like `edits.0.gloss`."""
    parts = [str(part) for part in location]
    if parts[:1] == ["edits"]:
        del parts[2:3]  # The name of the operation.
    return Finding("error", "bad-field", message.removeprefix("Value error, "), ".".join(parts))
