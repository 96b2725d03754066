"""One WN-LMF lexicon's elements as records. Their references stay as written until `lmf` has
seen the whole file."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from hareg.errors import InputError
from hareg.languages import language, language_tag
from hareg.loader.lmf_parser import Node, filled
from hareg.loader.lmf_schema import LEXICON_FIELDS, SENSE_KEY, SYNSET_NAME, hareg_status, plain_id
from hareg.model import (
    STATUSES,
    Finding,
    Lexicon,
    LexiconData,
    SenseRecord,
    SynsetRecord,
    WordRecord,
    qualify,
)

# Open English WordNet spells each sense key into the sense's id.
_KEY_IN_ID = re.compile(r"[a-z]+-(.+)__([1-5])\.([0-9]{2})\.([0-9]{2})\.(.*)\.([0-9]*)")
_KEY_ESCAPES = dict(
    pair.split("=")
    for pair in "ap=' apos=' sl=/ sol=/ ex=! excl=! cm=, comma=, pl=+ plus=+ sp=_".split()  # noqa: SIM905
)
_KEY_ESCAPE = re.compile(f"-({'|'.join(_KEY_ESCAPES)})-")
_NUMBER = re.compile(r"[0-9]{1,9}")
_CONFIDENCE = re.compile(r"0?\.[0-9]+|0|1(\.0*)?|[1-9](\.[0-9]+)?e-[0-9]+")


@dataclass(slots=True)
class Mention:
    """A relation as one of its ends states it."""

    source: str
    name: str
    target: str
    on_sense: bool
    attributes: dict[str, str] | None
    line: int


class Records:
    def __init__(self, start: Node, new_id: str | None, lang: str | None) -> None:
        attributes = start.attributes
        self.written_id = attributes.pop("id", "")
        try:
            tag = language_tag(lang or attributes.get("language", ""))
        except InputError as error:
            raise InputError(f"The lexicon at {start.place}: {error} Give --lang.") from None
        attributes.pop("language", None)
        fields: dict[str, Any] = {n: attributes.pop(n) for n in LEXICON_FIELDS if n in attributes}
        lexicon = Lexicon(new_id or self.written_id, tag, **fields)
        self.data = LexiconData(lexicon, places={lexicon.id: start.place})
        self.spelling = language(tag).spelling
        self.extra: dict[str, Any] = filled(attributes=attributes)
        self.ids: dict[str, str] = {}  # Stored ids by written ones.
        self.external: dict[str, list[dict[str, Any]]] = {}  # What is added to the base's records.
        self.mentions: list[Mention] = []
        self.members: dict[str, list[str]] = {}
        self.frames: list[dict[str, str]] = []
        self.subcats: list[tuple[SenseRecord, list[str]]] = []

    def note(
        self, severity: Literal["error", "warning", "left-out"], code: str, text: str, place: str
    ) -> None:
        self.data.findings.append(Finding(severity, code, text, place))

    def add(self, node: Node) -> None:
        if node.tag == "LexicalEntry":
            self._entry(node)
        elif node.tag == "Synset":
            self._synset(node)
        elif node.tag == "SyntacticBehaviour":
            self.frames.append(node.attributes)
        elif node.tag in ("Extends", "Requires"):
            given = node.attributes
            ref = given.get("ref") or given.get("id", "")
            wanted = {"ref": ref, "version": given.get("version", "")}
            wanted |= filled(url=given.get("url"))
            if node.tag == "Extends":
                self.extra["extends"] = wanted
            else:
                self.extra.setdefault("requires", []).append(wanted)
        else:
            self._external(node)

    def _identify(self, node: Node) -> tuple[str, str, str | None]:
        """An element's written id, its stored id, and the id that an export should restore."""
        written = node.attributes.pop("id", "")
        if not written:
            self.note("error", "missing-id", f"<{node.tag}> needs an id.", node.place)
            written = f"line{node.line}-{len(self.ids)}"
        plain, lexicon = plain_id(written), self.data.lexicon.id
        renamed = lexicon != self.written_id
        stored = qualify(lexicon, plain.removeprefix(f"{self.written_id}-") if renamed else plain)
        self.ids[written] = stored
        self.data.places[stored] = node.place
        return written, stored, None if renamed or stored == plain else plain

    def _entry(self, node: Node) -> None:
        written, word_id, original = self._identify(node)
        lemmas = [child for child in node.children if child.tag == "Lemma"]
        if len(lemmas) > 1:
            self.note("error", "several-lemmas", "An entry has one <Lemma>.", lemmas[1].place)
        lemma = lemmas[0] if lemmas else Node("Lemma", {}, node.line)
        pos = lemma.attributes.pop("partOfSpeech", "u")
        spelling = self.spelling(lemma.attributes.pop("writtenForm", ""))
        word = WordRecord(word_id, spelling, "a" if pos == "s" else pos)
        forms: dict[str, dict[str, Any]] = {}
        for child in node.children:
            if child.tag == "Form":
                self._form(word, child, forms)
        unused = self._senses(node, written)
        extra = filled(
            id=original,
            attributes=node.attributes,
            satellite=pos == "s",
            lemma=_details(lemma),
            forms=forms,
            children=unused,
        )
        word.extra = extra or None
        self.data.words.append(word)

    def _form(self, word: WordRecord, node: Node, forms: dict[str, dict[str, Any]]) -> None:
        form = self.spelling(node.attributes.pop("writtenForm", ""))
        if not form:
            self.note(
                "left-out", "empty-form", f"A form of {word.lemma[:80]} is empty.", node.place
            )
            return
        if "id" in node.attributes:
            node.attributes["id"] = plain_id(node.attributes["id"])
        if form not in forms and form not in word.forms[-100:]:
            word.forms.append(form)
        if form in forms and node.children:
            forms[form].setdefault("children", []).extend(_details(node)["children"])
        elif details := _details(node):
            forms.setdefault(form, details)

    def _senses(self, entry: Node, word: str) -> list[dict[str, Any]]:
        """Add an entry's senses and frames; return the frames that have no sense to go on."""
        senses = [child for child in entry.children if child.tag == "Sense"]
        written = [self._sense(node, word, rank) for rank, node in enumerate(senses, 1)]
        unused = []
        for child in entry.children:
            if child.tag == "SyntacticBehaviour":
                frame = child.attributes
                frame.setdefault("senses", " ".join(written))
                self.frames.append(frame)
                if not frame["senses"]:
                    text = {"subcategorizationFrame": frame.get("subcategorizationFrame", "")}
                    unused.append({"tag": child.tag, "attributes": text})
        return unused

    def _sense(self, node: Node, word: str, rank: int) -> str:
        written, sense_id, original = self._identify(node)
        given = node.attributes
        sense = SenseRecord(sense_id, word, given.pop("synset", ""), rank)
        if given:
            if _NUMBER.fullmatch(given.get("n", "")):
                sense.rank = int(given.pop("n"))
            if SENSE_KEY.fullmatch(given.get("dc:identifier", "")):
                sense.key = given.pop("dc:identifier")
            if _CONFIDENCE.fullmatch(given.get("confidenceScore", "")):
                sense.confidence = float(given.pop("confidenceScore"))
            sense.status, sense.adjposition = _status(given), given.pop("adjposition", None)
            if "subcat" in given:
                self.subcats.append((sense, given.pop("subcat").split()))
        sense.key = sense.key or ("__" in written and _key_in(written)) or None
        parts = self._parts(node, written)
        counts = [part for part in parts if part.tag == "Count"]
        for count in counts:
            if _NUMBER.fullmatch(count.text):
                sense.count += int(count.text)
            else:
                self.note("error", "bad-number", f"{count.text[:80]!r} is no count.", count.place)
        detailed = len(counts) > 1 or any(count.attributes for count in counts)
        sense.examples, examples = _examples(parts)
        extra = filled(
            id=original,
            attributes=given,
            examples=examples,
            counts=detailed and [count.kept() for count in counts],
        )
        sense.extra = extra or None
        self.data.senses.append(sense)
        return written

    def _synset(self, node: Node) -> None:
        written, synset_id, original = self._identify(node)
        given = node.attributes
        pos, ili = given.pop("partOfSpeech", ""), given.pop("ili", "").strip()
        synset = SynsetRecord(synset_id, "a" if pos == "s" else pos, satellite=pos == "s")
        synset.ili = None if ili in ("", "in") else ili
        synset.status, synset.lexfile = _status(given), given.pop("lexfile", None) or None
        if SYNSET_NAME.fullmatch(given.get("dc:identifier", "")):
            synset.name = given.pop("dc:identifier")
        if "members" in given:
            self.members[synset_id] = given.pop("members").split()
        parts = self._parts(node, written)
        synset.examples, examples = _examples(parts)
        own = ("", self.data.lexicon.language)
        gloss = min(
            (part for part in parts if part.tag == "Definition" and part.text),
            key=lambda part: part.attributes.get("language", "") not in own,
            default=None,
        )
        synset.gloss = gloss.text if gloss else ""
        more = [part for part in parts if part.tag != "Example" and part is not gloss and part.text]
        extra = filled(
            id=original,
            attributes=given,
            new_ili=ili == "in",
            definition=gloss and gloss.attributes,
            examples=examples,
            children=[part.kept() for part in sorted(more, key=lambda part: part.tag)],
        )
        synset.extra = extra or None
        self.data.synsets.append(synset)

    def _parts(self, node: Node, written: str) -> list[Node]:
        """Note an element's relations, and return its other children."""
        parts = []
        for child in node.children:
            if child.tag.endswith("Relation"):
                given = child.attributes
                name, target = given.pop("relType", ""), given.pop("target", "")
                on_sense = child.tag == "SenseRelation"
                self.mentions.append(
                    Mention(written, name, target, on_sense, given or None, child.line)
                )
            else:
                parts.append(child)
        return parts

    def _external(self, node: Node) -> None:
        written = node.attributes.get("id", "")
        added = self.external.setdefault(written, [])
        if node.tag == "ExternalLexicalEntry":
            self._senses(node, written)
        for part in self._parts(node, written):
            if part.tag == "ExternalSense":
                self._external(part)
            elif part.tag not in ("Sense", "SyntacticBehaviour"):
                if "id" in part.attributes:
                    part.attributes["id"] = plain_id(part.attributes["id"])
                added.append(part.kept())


def _details(node: Node) -> dict[str, Any]:
    return filled(attributes=node.attributes, children=[child.kept() for child in node.children])


def _status(attributes: dict[str, str]) -> str:
    written = attributes.get("status", "reviewed")
    if written in STATUSES:
        return attributes.pop("status", written)
    return hareg_status(written)


def _examples(parts: list[Node]) -> tuple[list[str], dict[str, dict[str, str]]]:
    examples = [part for part in parts if part.tag == "Example"]
    return [e.text for e in examples], {e.text: e.attributes for e in examples if e.attributes}


def _key_in(sense_id: str) -> str | None:
    match = _KEY_IN_ID.fullmatch(sense_id[:500])
    if match is None:
        return None
    key = f"{match[1]}%{':'.join(match.groups()[1:])}"
    return _KEY_ESCAPE.sub(lambda escape: _KEY_ESCAPES[escape[1]], key)
