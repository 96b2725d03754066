"""Writing WN-LMF 1.4. A record's plain fields win over what `extra` remembers."""

import gzip
import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from hareg.files import replacing
from hareg.loader.builder import left_out
from hareg.loader.lmf_markup import HEAD, attribute_text, element, kept_element
from hareg.loader.lmf_schema import (
    CHILDREN,
    LEXICON_FIELDS,
    SYNSET_NAME,
    UNNAMED,
    frame_id,
    hareg_status,
    likeness,
    xml_id,
)
from hareg.model import Finding, LexiconData, Link, SenseRecord, SynsetRecord, WordRecord
from hareg.relations import BY_TYPE

_OPENERS: dict[str, Any] = {
    "xml": open,
    "xml.gz": partial(gzip.open, compresslevel=4),
    "xml.xz": lzma.open,
}
_UNWRITTEN = {"columns": "a sheet's own columns", "proposals": "proposals that await review"}


def write(
    data: LexiconData, path: Path, bases: Sequence[LexiconData] = (), kind: str = "xml"
) -> list[Finding]:
    """Write `data`, which may point into `bases`, and return what the format could not hold."""
    writer = _Writer(data, bases)
    opener = _OPENERS[kind]
    with replacing(path) as draft, opener(draft, "wt", encoding="utf-8", newline="\n") as file:
        file.writelines(writer.document())
    return writer.findings + left_out(writer.lost, "WN-LMF")


class _Writer:
    def __init__(self, data: LexiconData, bases: Sequence[LexiconData]) -> None:
        self.data, self.bases = data, bases
        self.extra = data.lexicon.extra or {}
        self.findings: list[Finding] = []
        self.lost: Counter[str] = Counter()
        self.own = {r.id for kind in (data.words, data.senses, data.synsets) for r in kind}
        self.senses = {sense.id: sense for part in (data, *bases) for sense in part.senses}
        self.verbs = {synset.id for synset in data.synsets if synset.pos == "v"}
        self.verbs |= {word.id for word in data.words if word.pos == "v"}
        self.verbs |= {s.id for s in data.senses if s.synset in self.verbs or s.word in self.verbs}
        self.of_word: dict[str, list[SenseRecord]] = defaultdict(list)
        self.of_synset: dict[str, list[SenseRecord]] = defaultdict(list)
        for sense in data.senses:
            self.of_word[sense.word].append(sense)
            self.of_synset[sense.synset].append(sense)
        ends = {end for link in data.links for end in (link.source, link.target)}
        outside = ends.union(self.of_word, self.of_synset, self.extra.get("external", ()))
        outside -= self.own
        self.outside = outside | {self.senses[end].word for end in outside if end in self.senses}
        self.taken = {data.lexicon.id}
        self.ids: dict[str, str] = {}
        for part in (*bases, data):
            for kind in (part.words, part.senses, part.synsets):
                for record in kind:
                    if part is data or record.id in self.outside:
                        original = (record.extra or {}).get("id")
                        self.ids[record.id] = self._claim(original or record.id, record.id)
        self.frames = {text: self._claim(n) for text, n in self.extra.get("frames", {}).items()}
        self.relations: dict[str, list[str]] = defaultdict(list)
        for link in data.links:
            self._state(link)

    def _claim(self, wanted: str, otherwise: str = "") -> str:
        name = xml_id(wanted)
        while name in self.taken:
            name, otherwise = xml_id(otherwise) or f"{name}-2", ""
        self.taken.add(name)
        return name

    def _state(self, link: Link) -> None:
        """Write a link at each end at which WN-LMF has a name for it."""
        relation, extra = BY_TYPE[link.type], link.extra or {}
        names = ("holonym", "meronym") if extra.get("any_part") else None
        forwards, backwards = names or (relation.name, relation.inverse)
        sides = [(link.source, forwards, link.target, "attributes")]
        if link.source != link.target:
            sides.append((link.target, backwards, link.source, "reverse"))
        stated = False
        for source, name, target, side in sides:
            tag = "SenseRelation" if source in self.senses else "SynsetRelation"
            usable = source in self.ids and target in self.ids and name not in UNNAMED[tag]
            if not usable or (tag == "SynsetRelation" and target in self.senses):
                continue
            kind = link.label
            if name == "homonym":
                name, kind = "other", name
            elif name in ("similar", "verb_group"):
                usual = likeness(source in self.verbs or target in self.verbs)
                name, kind = "similar", "" if name == usual else name
            elif name == "troponym":
                name = "hyponym"
            more = extra.get(side, {}) | ({"dc:type": kind} if kind else {})
            indent = "        " if tag == "SenseRelation" else "      "
            self.relations[source].append(
                f'{indent}<{tag} relType="{name}" target="{self.ids[target]}"'
                f"{attribute_text(more) if more else ''}/>\n"
            )
            stated = True
        self.lost["links that it has no name or no end for"] += not stated

    def document(self) -> Iterator[str]:
        lexicon = self.data.lexicon
        wanted = self._wanted_lexicons()
        tag = "LexiconExtension" if wanted and wanted[0][0] == "Extends" else "Lexicon"
        fields = {name: getattr(lexicon, name) for name in LEXICON_FIELDS}
        required = ("label", "email", "license", "version")
        attributes = {"id": lexicon.id, "language": lexicon.language}
        attributes |= {name: text for name, text in fields.items() if text or name in required}
        attributes = self.extra.get("attributes", {}) | attributes
        if tag == "LexiconExtension":
            attributes.pop("logo", None)
        self._advise([name for name in required if not fields[name]], tag)
        yield f"{HEAD}  <{tag}{attribute_text(attributes)}>\n"
        yield from (element(2, name, attributes) for name, attributes in wanted)
        yield from map(self._entry, self.data.words)
        yield from self._external_entries()
        yield from map(self._synset, self.data.synsets)
        for synset in (s for base in self.bases for s in base.synsets if s.id in self.outside):
            yield self._external(2, "ExternalSynset", synset.id)
        for text, name in self.frames.items():
            yield element(2, "SyntacticBehaviour", {"id": name, "subcategorizationFrame": text})
        yield f"  </{tag}>\n</LexicalResource>\n"

    def _wanted_lexicons(self) -> list[tuple[str, dict[str, str]]]:
        extends = self.extra.get("extends")
        requires = list(self.extra.get("requires", []))
        for base in self.bases:
            wanted = {"ref": base.lexicon.id, "version": base.lexicon.version}
            named = {other["ref"] for other in (extends, *requires) if other}
            if extends is None and self.outside:
                extends = wanted
            elif base.lexicon.id not in named:
                requires.append(wanted)
        first = [("Extends", extends)] if extends else []
        return first + [("Requires", other) for other in requires]

    def _advise(self, empty: list[str], tag: str) -> None:
        advice = {
            "no-metadata": empty and f"Fill in the {', '.join(empty)} before you publish the file.",
            "no-word": tag == "Lexicon" and not self.data.words and "WN-LMF asks for a word.",
            "extension": tag != "Lexicon"
            and "The lexicon points into another, so it is written as an extension of that one.",
        }
        self.findings += [Finding("warning", code, text) for code, text in advice.items() if text]

    def _kept(self, depth: int, nodes: Iterable[Mapping[str, Any]]) -> list[str]:
        return [kept_element(depth, node, self._references) for node in nodes]

    def _references(self, tag: str, attributes: Mapping[str, str]) -> dict[str, str]:
        """Kept attributes, with their ids made valid."""
        result = dict(attributes)
        if "id" in result:
            result["id"] = self._claim(result["id"])
        if source := self.ids.get(result.pop("sourceSense", "")):
            result["sourceSense"] = source
        if tag == "Tag":
            result.setdefault("category", "")
        return result

    def _entry(self, word: WordRecord) -> str:
        extra = word.extra or {}

        def form(tag: str, kept: Mapping[str, Any], fields: dict[str, str]) -> str:
            attributes = fields | self._references(tag, kept.get("attributes", {}))
            parts = _in_order(tag, kept.get("children", ()))
            return element(3, tag, attributes, self._kept(4, parts))

        pos = "s" if word.pos == "a" and extra.get("satellite") else word.pos
        forms = extra.get("forms", {})
        children = [
            form("Lemma", extra.get("lemma", {}), {"writtenForm": word.lemma, "partOfSpeech": pos}),
            *(form("Form", forms.get(text, {}), {"writtenForm": text}) for text in word.forms),
            *self._senses(word.id),
            *self._kept(3, () if self.of_word[word.id] else extra.get("children", ())),
        ]
        attributes = {"id": self.ids[word.id], **extra.get("attributes", {})}
        return element(2, "LexicalEntry", attributes, children)

    def _senses(self, word_id: str) -> list[str]:
        senses = sorted(self.of_word[word_id], key=lambda sense: sense.rank)
        return [self._sense(sense, place) for place, sense in enumerate(senses, 1)]

    def _sense(self, sense: SenseRecord, place: int) -> str:
        extra = sense.extra or {}
        for text in sense.frames:
            if text not in self.frames:
                self.frames[text] = self._claim(frame_id(self.data.lexicon.id, text))
        fields = {
            "id": self.ids[sense.id],
            "synset": self.ids[sense.synset],
            "n": str(sense.rank) if sense.rank != place else "",
            "dc:identifier": sense.key,
            "confidenceScore": "" if sense.confidence is None else str(sense.confidence),
            "adjposition": sense.adjposition,
            "subcat": " ".join(self.frames[text] for text in sense.frames),
        }
        counts = extra.get("counts", [])
        if sum(int(count["text"]) for count in counts) != sense.count:
            counts = [{"tag": "Count", "text": str(sense.count)}] if sense.count else []
        children = [*self.relations.get(sense.id, ()), *_examples(4, sense), *self._kept(4, counts)]
        return element(3, "Sense", _attributes(fields, sense), children)

    def _synset(self, synset: SynsetRecord) -> str:
        extra = synset.extra or {}
        self.lost.update(what for key, what in _UNWRITTEN.items() if extra.get(key))
        members = sorted(self.of_synset[synset.id], key=lambda sense: sense.position)
        named = SYNSET_NAME.fullmatch(synset.name) and synset.name != synset.id
        has_identifier = "dc:identifier" in extra.get("attributes", ())
        fields = {
            "id": self.ids[synset.id],
            "partOfSpeech": "s" if synset.satellite else synset.pos,
            "members": " ".join(self.ids[sense.id] for sense in members),
            "lexfile": synset.lexfile,
            "dc:identifier": synset.name if named and not has_identifier else "",
        }
        attributes = _attributes(fields, synset)
        attributes["ili"] = synset.ili or ("in" if extra.get("new_ili") else "")
        gloss = {"tag": "Definition", "attributes": extra.get("definition", {})}
        definitions = [gloss | {"text": synset.gloss}] if synset.gloss else []
        children = [
            *self._kept(3, [*definitions, *extra.get("children", ())]),
            *self.relations.get(synset.id, ()),
            *_examples(3, synset),
        ]
        return element(2, "Synset", attributes, children)

    def _external_entries(self) -> Iterator[str]:
        senses: dict[str, list[str]] = defaultdict(list)
        for sense_id in sorted(self.outside & self.senses.keys()):
            senses[self.senses[sense_id].word].append(self._external(3, "ExternalSense", sense_id))
        for word in (w for base in self.bases for w in base.words if w.id in self.outside):
            inner = [*self._senses(word.id), *senses[word.id]]
            yield self._external(2, "ExternalLexicalEntry", word.id, inner)

    def _external(self, depth: int, tag: str, record_id: str, senses: Sequence[str] = ()) -> str:
        added = _in_order(tag, self.extra.get("external", {}).get(record_id, ()))
        late = [node for node in added if node["tag"] in ("Example", "Count")]
        children = [
            *self._kept(depth + 1, [node for node in added if node not in late]),
            *self.relations.get(record_id, ()),
            *self._kept(depth + 1, late),
            *senses,
        ]
        return element(depth, tag, {"id": self.ids[record_id]}, children)


def _in_order(tag: str, nodes: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    order = CHILDREN[tag]
    return sorted(
        (node for node in nodes if node["tag"] in order), key=lambda node: order.index(node["tag"])
    )


def _attributes(
    fields: Mapping[str, str | None], record: SenseRecord | SynsetRecord
) -> dict[str, str]:
    attributes = {name: value for name, value in fields.items() if value}
    if record.extra:
        attributes |= record.extra.get("attributes", {}) | attributes
    if hareg_status(attributes.get("status", "")) != record.status:
        attributes["status"] = record.status
    return attributes


def _examples(depth: int, record: SenseRecord | SynsetRecord) -> list[str]:
    kept = (record.extra or {}).get("examples", {})
    return [element(depth, "Example", kept.get(text, {}), text=text) for text in record.examples]
