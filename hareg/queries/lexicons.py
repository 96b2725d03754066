"""Reading whole lexicons, and finding their records."""

from collections.abc import Collection
from typing import Any, NamedTuple

from hareg.model import Lexicon, LexiconData, SenseRecord, SynsetRecord, WordRecord
from hareg.queries.gateway import Reader
from hareg.queries.properties import LABELS, to_link, to_record
from hareg.queries.state import MOST_PATCHED, Revision
from hareg.relations import BY_TYPE


class Located(NamedTuple):
    element: str  # Neo4j's own id for the node.
    pos: str
    lexicon: str


def read_lexicon(reader: Reader, lexicon: Lexicon) -> LexiconData:
    """Every record, rejected ones too, in the order of their ids."""

    def rows(name: str, label: str) -> list[Any]:
        found = reader.run(name, {"LABEL": label}, lexicon=lexicon.id, types=list(BY_TYPE))
        return [row for (bundle,) in found for row in bundle]

    links = rows("read_links", "Synset") + rows("read_links", "Sense")
    if lexicon.depends:
        links += reader.run("read_marked_links", lexicon=lexicon.id)
    data = LexiconData(
        lexicon,
        [to_record(WordRecord, node) for node in rows("read_nodes", "Word")],
        [to_record(SenseRecord, node) for node in rows("read_senses", "Sense")],
        [to_record(SynsetRecord, node) for node in rows("read_nodes", "Synset")],
        sorted((to_link(*row) for row in links), key=lambda link: link.identity),
    )
    for records in (data.words, data.senses, data.synsets):
        records.sort(key=lambda record: record.id)
    return data


def locate(reader: Reader, ids: Collection[str]) -> dict[str, Located]:
    """The words, senses and synsets that have these ids."""
    return {
        row[0]: Located(*row[1:])
        for label in (LABELS.values() if ids else ())
        for row in reader.run("locate", {"LABEL": label}, ids=list(ids))
    }


def parts_of_concepts(reader: Reader, lexicon: str, ilis: Collection[str]) -> dict[str, str]:
    """The part of speech of each of these ILIs that a lexicon has."""
    return dict(reader.run("parts_of_concepts", lexicon=lexicon, ilis=list(ilis))[0][0])


def count_records(reader: Reader, lexicon: str) -> dict[str, int]:
    return {
        f"{label.lower()}s": reader.run("count_owned", {"LABEL": label}, lexicon=lexicon)[0][0]
        for label in LABELS.values()
    }


def update_lexicon(revision: Revision, lexicon: str, **properties: object) -> None:
    """Set a Lexicon node's properties; if that shows or hides it, touch its synsets."""
    changed = {**properties, "revision": revision.number}
    revision.run("update_lexicon", lexicon=lexicon, properties=changed)
    revision.touch()
    if "state" in properties or "enabled" in properties:
        if revision.state.nodes[lexicon].get("depends"):
            revision.touch_all()
            return
        name = str(properties.get("id", lexicon))
        limit = MOST_PATCHED + 1
        rows = revision.run("some_owned_ids", {"LABEL": "Synset"}, lexicon=name, limit=limit)
        revision.touch(row[0] for row in rows)


def frequencies(reader: Reader, corpus: str) -> tuple[list[int], list[float]] | None:
    """ILI numbers, ascending, and each concept's share of a corpus."""
    rows = reader.run("frequencies", corpus=corpus)
    return (rows[0][0], rows[0][1]) if rows else None


def store_frequencies(revision: Revision, corpus: str, shares: dict[str, float]) -> None:
    ilis = sorted(int(ili[1:]) for ili in shares)
    ordered = [shares[f"i{number}"] for number in ilis]
    revision.run("store_frequencies", corpus=corpus, ilis=ilis, shares=ordered)
