"""The graph as one change sees it. Every write goes through here, so that it can be reversed."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import msgspec

from hareg.errors import ConflictError, InputError
from hareg.model import (
    METADATA,
    Comment,
    Difference,
    Lexicon,
    Link,
    ReviewItem,
    SenseRecord,
    Synset,
    SynsetRecord,
    WordRecord,
    synset_name,
)
from hareg.queries import history, lexicons, records
from hareg.queries.properties import own_properties
from hareg.queries.records import Record
from hareg.queries.state import Revision

R = TypeVar("R", bound=Record)
KINDS: dict[str, Any] = {
    "lexicon": Lexicon,
    "synset": SynsetRecord,
    "word": WordRecord,
    "sense": SenseRecord,
    "link": Link,
    "comment": Comment,
    "review": ReviewItem,
}
_KIND_NAMES = {kind: name for name, kind in KINDS.items()}


def values_of(record: object) -> dict[str, Any] | None:
    if isinstance(record, Lexicon):
        return {name: getattr(record, name) for name in ("id", "language", *METADATA)}
    values: dict[str, Any] | None = msgspec.to_builtins(record)
    return values


class Workspace:
    def __init__(self, revision: Revision, named: Mapping[str, Synset], author: str, time: str):
        """`named` has the synsets that the edits' names stood for when the change began."""
        self.revision, self.named, self.author, self.time = revision, named, author, time
        self.lexicons = dict(revision.state.lexicons)
        self.refs: dict[str, str] = {}
        self.owners: dict[str, str] = {}  # The lexicon of each record that has been read.
        self.annotated: set[str] = set()  # The lexicons that comments or labels point into.
        self.edit = 0
        self.first_edit: dict[str, int] = {}  # Which edit first wrote each record.
        self._differences: dict[str, Difference] = {}

    @property
    def differences(self) -> list[Difference]:
        return [d for d in self._differences.values() if d.before != d.after]

    # Reading

    def seen(self, found: Iterable[tuple[R, str]]) -> list[R]:
        kept = []
        for record, owner in found:
            self.owners[record.id] = owner
            kept.append(record)
        return kept

    def get(self, kind: type[R], record_id: str) -> R | None:
        return next(iter(self.many(kind, [record_id])), None)

    def many(self, kind: type[R], ids: Iterable[str]) -> list[R]:
        return self.seen(records.read(self.revision, kind, set(ids)))

    def lexicon(self, name: str) -> Lexicon:
        if name not in self.lexicons:
            raise InputError(
                f"No lexicon is named {name!r}. There are: {', '.join(self.lexicons)}."
            )
        return self.lexicons[name]

    def synset(self, name: str) -> SynsetRecord:
        known = self.named.get(name)
        found = self.get(SynsetRecord, self.refs.get(name) or (known.id if known else name))
        if found is None or self.owners[found.id] not in self.lexicons:
            raise InputError(f"No synset is named {name!r}. It may have been deleted.")
        return found

    def members(self, synset: SynsetRecord) -> list[tuple[SenseRecord, WordRecord]]:
        senses = self.seen(records.senses_of_synsets(self.revision, [synset.id]))
        words = {word.id: word for word in self.many(WordRecord, (s.word for s in senses))}
        return [(sense, words[sense.word]) for sense in senses]

    def senses_of(self, word_id: str) -> list[SenseRecord]:
        return self.seen(records.senses_of_words(self.revision, [word_id]))

    def find_word(self, lexicon: str, lemma: str, pos: str) -> WordRecord | None:
        found = self.seen(records.find_word(self.revision, self.lexicon(lexicon), lemma, pos))
        return found[0] if found else None

    def links_of(self, *ids: str) -> list[tuple[Link, str]]:
        return records.links_of(self.revision, ids)

    def free_name(self, lexicon: str, lemma: str, pos: str, number: int = 1) -> str:
        taken = records.names_taken(self.revision, lexicon, synset_name(lemma, pos, 0)[:-2])
        while synset_name(lemma, pos, number) in taken:
            number += 1
        return synset_name(lemma, pos, number)

    @staticmethod
    def new_id(prefix: str) -> str:
        return f"{prefix}-x{os.urandom(7).hex()}"

    # Writing

    def add(self, record: R, lexicon: str | None) -> R:
        self._write(None, record, lexicon)
        return record

    def update(self, record: R, **changes: Any) -> R:
        changed = replace(record, **changes)
        if changed != record:
            self._write(record, changed, self.owners.get(record.id))
        return changed

    def remove(self, record: Record) -> None:
        """Delete a record that nothing is attached to any more."""
        self._write(record, None, self.owners.get(record.id))

    def add_link(self, link: Link, lexicon: str) -> bool:
        self._editable(lexicon)
        if created := records.create_link(self.revision, link, lexicon):
            self._note(None, link, lexicon)
        return created

    def remove_link(self, link: Link, lexicon: str) -> None:
        self._editable(lexicon)
        records.delete_link(self.revision, link)
        self._note(link, None, lexicon)

    def write_lexicon(self, before: Lexicon | None, after: Lexicon | None, loaded: int = 0) -> None:
        """Changes from before the revision `loaded` were made to another lexicon of this name."""
        name = (after or before).id  # type: ignore[union-attr]
        if before:
            self._editable(name)
        if after is None:
            self.revision.run("delete_lexicon", lexicon=name)
            del self.lexicons[name]
        elif before:
            lexicons.update_lexicon(self.revision, name, **values_of(after) or {})
        else:
            fresh = {"state": "ready", "reference": False, "loaded": loaded}
            self.revision.run("create_lexicon", properties=own_properties(after) | fresh)
        if after:
            self.lexicons[name] = after
        self._note(before, after, name)

    def _write(self, before: Record | None, after: Record | None, lexicon: str | None) -> None:
        records.write(self.revision, before, after, self._editable(lexicon) if lexicon else None)
        if after and lexicon:
            self.owners[after.id] = lexicon
        self._note(before, after, lexicon)

    def _editable(self, name: str) -> Lexicon:
        if name not in self.lexicons:
            raise ConflictError(f"The lexicon {name} has been dropped or is being replaced.")
        if self.lexicons[name].locked:
            raise ConflictError(f"{name} is read-only. `hareg lexicon unlock {name}` allows edits.")
        return self.lexicons[name]

    def _note(self, before: object, after: object, lexicon: str | None) -> None:
        kind = _KIND_NAMES[type(after or before)]
        new = Difference(kind, lexicon, values_of(before), values_of(after))
        subject = history.subject(new)
        self._differences.setdefault(subject, new).after = new.after
        self.first_edit.setdefault(subject, self.edit)
