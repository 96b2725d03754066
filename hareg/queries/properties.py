"""Records as the properties of nodes and relationships, and back."""

import json
from collections.abc import Iterable
from typing import Any, TypeVar

from hareg.languages import language
from hareg.model import Lexicon, Link, SenseRecord, SynsetRecord, WordRecord

Properties = dict[str, Any]
Node = WordRecord | SenseRecord | SynsetRecord
R = TypeVar("R")
LABELS: dict[type, str] = {SynsetRecord: "Synset", WordRecord: "Word", SenseRecord: "Sense"}


def _field_names(kind: Any) -> Iterable[str]:
    names: Iterable[str] = kind.__dataclass_fields__
    return names


def own_properties(record: object) -> Properties:
    properties = {
        name: value
        for name in _field_names(type(record))
        if (value := getattr(record, name)) is not None and value != []
    }
    if "extra" in properties:
        properties["extra"] = json.dumps(properties["extra"], ensure_ascii=False)
    return properties


def node_properties(record: Node, lexicon: Lexicon) -> Properties:
    """A record's fields, its lexicon, and the keys by which it is searched for."""
    properties = own_properties(record)
    properties["lexicon"] = lexicon.id
    if isinstance(record, SenseRecord):
        del properties["word"], properties["synset"]
        return properties
    properties["language"] = lexicon.language
    rules = language(lexicon.language)
    if isinstance(record, WordRecord):
        properties["key"] = key = rules.fold(record.lemma)
        if latin := rules.latin_key(record.lemma):
            properties["latin"] = latin
        if form_keys := record.forms and sorted({rules.fold(f) for f in record.forms} - {key}):
            properties["form_keys"] = form_keys
    else:
        if not record.satellite:
            del properties["satellite"]
        if not record.gloss.isascii():
            properties["folded_gloss"] = rules.fold(record.gloss)
    return properties


def link_properties(link: Link, owner: str | None) -> Properties:
    """`owner` is the link's lexicon, where that is not plain from its ends."""
    if not (link.label or link.extra or owner):
        return {}
    extra = link.extra and json.dumps(link.extra, ensure_ascii=False)
    return {"label": link.label or None, "extra": extra or None, "lexicon": owner}


def to_record(kind: type[R], properties: Properties) -> R:
    given = {name: properties[name] for name in _field_names(kind) if name in properties}
    if "extra" in given:
        given["extra"] = json.loads(given["extra"])
    return kind(**given)


def to_link(source: str, kind: str, target: str, label: str | None, extra: str | None) -> Link:
    return Link(source, kind, target, label or "", json.loads(extra) if extra else None)
