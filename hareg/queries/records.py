"""Reading and writing single records, for edits. Each comes with the id of its lexicon."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from hareg.languages import language
from hareg.model import (
    Comment,
    Lexicon,
    Link,
    ReviewItem,
    SenseRecord,
    Synset,
    SynsetRecord,
    WordRecord,
)
from hareg.queries.gateway import Reader, Row
from hareg.queries.lexicons import locate
from hareg.queries.loading import link_row
from hareg.queries.lookup import to_synset
from hareg.queries.properties import LABELS, node_properties, own_properties, to_link, to_record
from hareg.queries.state import Revision
from hareg.relations import BY_TYPE

Record = SynsetRecord | WordRecord | SenseRecord | Comment | ReviewItem
R = TypeVar("R", bound=Record)
RECORD_LABELS: dict[type, str] = {**LABELS, Comment: "HaregComment", ReviewItem: "HaregReview"}


def _owned(kind: type[R], rows: Iterable[Row]) -> list[tuple[R, Any]]:
    return [(to_record(kind, node), node.get("lexicon")) for (node,) in rows]


def read(reader: Reader, kind: type[R], ids: Collection[str]) -> list[tuple[R, Any]]:
    name = "read_senses_by_id" if kind is SenseRecord else "read_records"
    slots = {"LABEL": RECORD_LABELS[kind]}
    return _owned(kind, reader.run(name, slots, ids=list(ids)) if ids else ())


def senses_by_key(reader: Reader, key: str) -> list[tuple[SenseRecord, str]]:
    return _owned(SenseRecord, reader.run("read_senses_by_key", key=key))


def senses_of_synsets(reader: Reader, ids: Collection[str]) -> list[tuple[SenseRecord, str]]:
    return _owned(SenseRecord, reader.run("senses_of_synsets", ids=list(ids)))


def senses_of_words(reader: Reader, ids: Collection[str]) -> list[tuple[SenseRecord, str]]:
    return _owned(SenseRecord, reader.run("senses_of_words", ids=list(ids)))


def find_word(
    reader: Reader, lexicon: Lexicon, lemma: str, pos: str
) -> list[tuple[WordRecord, str]]:
    key = language(lexicon.language).fold(lemma)
    rows = reader.run("find_word", key=key, lemma=lemma, pos=pos, lexicon=lexicon.id)
    return _owned(WordRecord, rows)


def names_taken(reader: Reader, lexicon: str, prefix: str) -> list[str]:
    return [name for (name,) in reader.run("names_taken", prefix=prefix, lexicon=lexicon)]


def _links(rows: Iterable[Row]) -> list[tuple[Link, str]]:
    return [(to_link(*row[:5]), row[5]) for row in rows if row[1] in BY_TYPE]


def links_of(reader: Reader, ids: Collection[str]) -> list[tuple[Link, str]]:
    """The links from and to these synsets and senses."""
    return _links(reader.run("links_of", ids=list(ids)))


def links_above(
    reader: Reader, ids: Collection[str], types: Iterable[str]
) -> list[tuple[Link, str]]:
    return _links(reader.run("links_above", {"TYPE": "|".join(types)}, ids=list(ids)))


def _one_link(reader: Reader, name: str, link: Link) -> list[Row]:
    slots = {"TYPE": BY_TYPE[link.type].type}
    return reader.run(name, slots, ids=[link.source], target=link.target, label=link.label)


def read_link(reader: Reader, link: Link) -> tuple[Link, str] | None:
    return next(iter(_links(_one_link(reader, "read_link", link))), None)


def delete_link(revision: Revision, link: Link) -> None:
    _one_link(revision, "delete_link", link)


def create_link(revision: Revision, link: Link, owner: str) -> bool:
    """False if one of its ends does not exist."""
    ends = locate(revision, {link.source, link.target})
    if link.source not in ends or link.target not in ends:
        return False
    inside = all(end.lexicon == owner for end in ends.values())
    row = link_row(link, None if inside else owner, {n: end.element for n, end in ends.items()})
    revision.run("create_links", {"TYPE": BY_TYPE[link.type].type}, rows=[row])
    return True


def synsets_around(reader: Reader, ids: Collection[str]) -> list[str]:
    return [name for (name,) in reader.run("synsets_around", ids=list(ids))] if ids else []


def write(
    revision: Revision, before: Record | None, after: Record | None, lexicon: Lexicon | None
) -> None:
    """Create, update or delete one node, with the edges that are part of it."""
    record = after or before
    assert record
    slots = {"LABEL": RECORD_LABELS[type(record)]}
    if isinstance(record, Comment | ReviewItem):
        properties = own_properties(record)
    else:
        assert lexicon
        properties = node_properties(record, lexicon)
    if before is None:
        revision.run("create_record", slots, rows=[properties])
    elif after:
        revision.run("update_record", slots, properties=properties)
    if isinstance(record, WordRecord) and (record.forms or getattr(before, "forms", None)):
        keys = properties.get("form_keys", []) if after else []
        revision.run("renew_forms", id=record.id, keys=keys)
    if isinstance(after, SenseRecord) and not (
        isinstance(before, SenseRecord)
        and (before.word, before.synset) == (after.word, after.synset)
    ):
        revision.run("rehome_sense", id=after.id, word=after.word, synset=after.synset)
    if after is None:
        revision.run("delete_record", slots, id=record.id)


def stored_synsets(reader: Reader, lexicons: list[str], ids: list[str]) -> dict[str, Synset]:
    rows = reader.run("stored_synsets", ids=ids, lexicons=lexicons)
    return {row[0]: to_synset(row) for (row,) in rows}
