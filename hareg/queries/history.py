"""Changes, comments, the review queue and curators, as they are stored."""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

import msgspec

from hareg.model import Change, Comment, Difference, ReviewItem
from hareg.queries.gateway import Reader
from hareg.queries.properties import Properties, own_properties, to_record
from hareg.queries.state import Revision

T = TypeVar("T", Change, Comment, ReviewItem)
_LABELS: dict[type, str] = {
    Change: "HaregChange",
    Comment: "HaregComment",
    ReviewItem: "HaregReview",
}
_NO_LIMIT = 2**62


def subject(difference: Difference) -> str:
    """What tells one record from all others."""
    values = difference.after or difference.before or {}
    if difference.kind == "link":
        return " ".join(values[part] for part in ("source", "type", "target", "label"))
    return str(values["id"])


def _properties(record: Change | Comment | ReviewItem) -> Properties:
    properties = own_properties(record)
    if isinstance(record, Change):
        properties |= {
            "differences": msgspec.json.encode(record.differences).decode(),
            "subjects": [subject(difference) for difference in record.differences],
            "lexicons": sorted({d.lexicon for d in record.differences if d.lexicon}),
        }
    return properties


def _record(kind: type[T], node: Properties) -> T:
    if kind is Change:
        differences = msgspec.json.decode(node["differences"], type=list[Difference])
        node = {"summary": [], "created": [], "synsets": [], **node, "differences": differences}
    return to_record(kind, node)


def _records(reader: Reader, kind: type[T], name: str, **values: Any) -> list[T]:
    return [_record(kind, node) for (node,) in reader.run(name, {"LABEL": _LABELS[kind]}, **values)]


def add(revision: Revision, kind: type[T], records: Sequence[T]) -> None:
    revision.run("create_record", {"LABEL": _LABELS[kind]}, rows=[_properties(r) for r in records])


def read_all(reader: Reader, kind: type[T]) -> list[T]:
    return _records(reader, kind, "all_records")


def count(reader: Reader, kind: type) -> int:
    return int(reader.run("count_records", {"LABEL": _LABELS[kind]})[0][0])


def replace_all(revision: Revision, kind: type[T], records: Sequence[T]) -> None:
    revision.run("delete_all_records", {"LABEL": _LABELS[kind]})
    add(revision, kind, records)


def last_change_id(reader: Reader) -> int:
    return max((number for (number,) in reader.run("last_change")), default=0)


def change(reader: Reader, number: int) -> Change | None:
    found = _records(reader, Change, "read_records", ids=[number] if 0 < number < _NO_LIMIT else [])
    return found[0] if found else None


def change_by_key(reader: Reader, key: str) -> Change | None:
    return next(iter(_records(reader, Change, "change_by_key", key=key)), None)


def changes(
    reader: Reader, synset: str | None, lexicon: str | None, before: int | None, limit: int
) -> list[Change]:
    """Newest first."""
    before = _NO_LIMIT if before is None else max(0, min(before, _NO_LIMIT))
    values = {"synset": synset, "lexicon": lexicon, "before": before, "limit": limit}
    return _records(reader, Change, "changes", **values)


def later_changes(reader: Reader, revision: int, subjects: Collection[str]) -> list[Change]:
    """The first few changes after a revision that touched one of these records."""
    return _records(reader, Change, "later_changes", revision=revision, subjects=list(subjects))


def mark_undone(revision: Revision, number: int, by: int) -> None:
    """Undoing an undo brings its change back into force, and so on down the chain."""
    undone: int | None = number
    in_force = False
    while undone:
        undone = revision.run("mark_undone", id=undone, by=None if in_force else by)[0][0]
        in_force = not in_force


def comments(reader: Reader, synsets: Collection[str]) -> list[Comment]:
    return _records(reader, Comment, "comments", ids=list(synsets))


def labelled_with(reader: Reader, sense: str) -> list[ReviewItem]:
    return _records(reader, ReviewItem, "labelled_with", sense=sense)


def count_notes(reader: Reader, lexicon: str) -> int:
    """The comments on a lexicon's synsets, and the sentences that are labelled with them."""
    return int(reader.run("count_notes", lexicon=lexicon)[0][0])


def forget_lexicon(revision: Revision, lexicon: str) -> None:
    """A later lexicon of this name may use the same ids for other things."""
    revision.run("forget_notes", lexicon=lexicon)
    revision.run("detach_history", lexicon=lexicon)


def enqueue(revision: Revision, items: Sequence[ReviewItem]) -> int:
    return int(revision.run("enqueue", rows=[own_properties(item) for item in items])[0][0])


def review_items(
    reader: Reader, status: str, lang: str | None, offset: int = 0, limit: int = _NO_LIMIT
) -> list[ReviewItem]:
    values = {"status": status, "lang": lang, "offset": offset, "limit": limit}
    return _records(reader, ReviewItem, "review_items", **values)


def curators(reader: Reader) -> list[tuple[str, str, str]]:
    """Each curator's name, token hash and time of creation."""
    return [(name, digest, created) for name, digest, created in reader.run("curators")]


def set_curator(revision: Revision, name: str, digest: str | None, created: str = "") -> None:
    slots = {"LABEL": "HaregCurator"}
    if digest is None:
        revision.run("delete_record", slots, id=name)
    else:
        revision.run(
            "create_record", slots, rows=[{"id": name, "hash": digest, "created": created}]
        )
