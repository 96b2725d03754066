"""Applying a change: one transaction that checks, writes and records a list of edits."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from hareg import limits
from hareg.curation import edits, links, review, synsets, words
from hareg.curation.checks import broken_rules, links_near
from hareg.curation.undo import Undo, describe
from hareg.curation.workspace import Workspace
from hareg.errors import ConflictError, InputError, NotFoundError, check_limit
from hareg.model import Change, Finding, SenseRecord, Synset
from hareg.queries import history, lexicons, records
from hareg.queries.gateway import Gateway
from hareg.queries.state import revising

_OPERATIONS: dict[str, Callable[[Workspace, Any], str]] = {
    "create_lexicon": synsets.create_lexicon,
    "update_lexicon": synsets.update_lexicon,
    "add_synset": synsets.add_synset,
    "update_synset": synsets.update_synset,
    "delete_synset": synsets.delete_synset,
    "merge_synsets": synsets.merge_synsets,
    "split_synset": synsets.split_synset,
    "add_example": synsets.edit_example,
    "remove_example": synsets.edit_example,
    "comment": synsets.comment,
    "add_sense": words.add_sense,
    "update_sense": words.update_sense,
    "delete_sense": words.delete_sense,
    "move_sense": words.move_sense,
    "reorder_senses": words.reorder_senses,
    "reorder_words": words.reorder_words,
    "update_word": words.update_word,
    "delete_word": words.delete_word,
    "link": links.edit_link,
    "unlink": links.edit_link,
    "label": review.label,
    "add_label": review.add_label,
}


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True)
class Request:
    author: str
    note: str
    key: str | None  # A second request with this key gets the first one's result.

    def __post_init__(self) -> None:
        check_limit(
            "Characters in the note", len(self.note), limits.GLOSS_CHARACTERS, "Shorten it."
        )
        longest = max(len(self.author), len(self.key or ""))
        check_limit(
            "Characters in the author or key", longest, limits.NAME_CHARACTERS, "Shorten it."
        )


def apply(
    gateway: Gateway,
    batch: Sequence[edits.Edit],
    named: Mapping[str, Synset],
    request: Request,
    seen_revision: int | None,
) -> Change:
    def run(work: Workspace) -> list[str]:
        summary = []
        for work.edit, edit in enumerate(batch):
            try:
                summary.append(_OPERATIONS[edit.op](work, edit))
            except InputError as error:
                if seen_revision is not None:
                    _check_still_there(work, edit, seen_revision)
                place = f"edits.{work.edit}"
                error.findings = [Finding("error", "bad-edit", str(error), place)]
                raise
        if seen_revision is not None:
            _check_fresh(work, seen_revision)
        if findings := broken_rules(work):
            raise InputError(findings[0].message, findings)
        return summary

    content = repr([edit.model_dump() for edit in batch])
    return _commit(gateway, named, request, content, run, None)


def undo(gateway: Gateway, number: int, request: Request) -> Change:
    def run(work: Workspace) -> list[str]:
        change = history.change(work.revision, number)
        if change is None:
            raise NotFoundError(f"There is no change {number}. `hareg history` lists them.")
        if change.undone_by:
            raise ConflictError(f"Change {number} has been undone, by change {change.undone_by}.")
        Undo(work, change).run()
        if findings := broken_rules(work):
            later = history.later_changes(work.revision, change.revision, links_near(work))
            way = f" In the way: {describe(later)}." if later else ""
            raise ConflictError(f"Change {number} cannot be undone. {findings[0].message}{way}")
        return [f"Undid change {number}: {line}" for line in change.summary]

    return _commit(gateway, {}, request, f"undo {number}", run, number)


def rehearse(gateway: Gateway) -> None:
    """Make and roll back a change, so that Neo4j has planned its queries before a curator waits."""
    name = Workspace.new_id("rehearsal")
    new = {"op": "add_synset", "lexicon": name, "pos": "n", "words": ["word"]}
    batch = edits.parse(
        [
            {"op": "create_lexicon", "lexicon": name, "language": "en"},
            *(new | {"ref": ref} for ref in "ab"),
            {"op": "link", "source": "a", "relation": "hypernym", "target": "b"},
            {"op": "update_synset", "synset": "a", "gloss": "gloss"},
        ]
    )
    for edit in range(1, len(batch) + 1):
        # A step at a time, since a real change waits for the lock meanwhile.
        with suppress(_RolledBackError), revising(gateway) as revision:
            work = Workspace(revision, {}, "", now())
            for step in batch[:edit]:
                _OPERATIONS[step.op](work, step)
            broken_rules(work), _touched_synsets(work), history.last_change_id(revision)
            raise _RolledBackError


class _RolledBackError(Exception):
    pass


def _commit(
    gateway: Gateway,
    named: Mapping[str, Synset],
    request: Request,
    content: str,
    run: Callable[[Workspace], list[str]],
    undoes: int | None,
) -> Change:
    digest = hashlib.sha256(content.encode()).hexdigest()
    with revising(gateway) as revision:
        if earlier := request.key and history.change_by_key(revision, request.key):
            if earlier.digest != digest:
                raise ConflictError(f"That key belongs to change {earlier.id}, which differs.")
            return earlier
        work = Workspace(revision, named, request.author, now())
        summary = run(work)
        differences = work.differences
        touched = _touched_synsets(work)
        change = Change(
            history.last_change_id(revision) + 1,
            revision.number,
            request.author,
            work.time,
            request.note,
            summary,
            [d.after["id"] for d in differences if d.kind == "synset" and d.after and not d.before],
            differences,
            touched[0],
            undoes,
            key=request.key or None,
            digest=digest,
        )
        history.add(revision, Change, [change])
        if undoes:
            history.mark_undone(revision, undoes, change.id)
        # A reference lexicon comes back with the same ids, so notes on it are never at risk.
        annotated = {name for name in work.annotated if not work.lexicons[name].locked}
        for name in work.lexicons.keys() & ({d.lexicon for d in differences} | annotated):
            lexicons.update_lexicon(revision, name, edited=True)
        revision.touch(touched[1])
    return change


def _touched_synsets(work: Workspace) -> tuple[list[str], set[str]]:
    """The synsets in whose history the change belongs, and those whose projection it alters."""
    own, parts, ends = set(), set(), set()
    for difference in work.differences:
        for values in filter(None, (difference.before, difference.after)):
            if difference.kind == "link":
                ends |= {values["source"], values["target"]}
            elif difference.kind in ("word", "sense"):
                parts.add(values["id"])
            own.add(values["id"] if difference.kind == "synset" else values.get("synset"))
    senses = [sense for sense, _ in records.read(work.revision, SenseRecord, ends)]
    own |= {sense.synset for sense in senses} | (ends - parts - {sense.id for sense in senses})
    respelt = [d.after["id"] for d in work.differences if d.kind == "word" and d.before and d.after]
    if respelt:
        own |= {sense.synset for sense, _ in records.senses_of_words(work.revision, respelt)}
    listed = sorted(name for name in own if name)
    return listed, {*listed, *records.synsets_around(work.revision, parts)}


def _check_fresh(work: Workspace, seen: int) -> None:
    """Refuse to overwrite or delete what the curator has not seen."""
    state = work.revision.state
    reloaded = [
        name
        for name in {d.lexicon for d in work.differences if d.lexicon}
        if state.nodes.get(name, {}).get("loaded", 0) > seen
    ]
    if not state.restored <= seen <= state.revision or reloaded:
        raise ConflictError("The lexicon has been loaded again since you saw it. Reload the page.")
    _refuse_if_later(work, seen, [history.subject(d) for d in work.differences if d.before])


def _check_still_there(work: Workspace, edit: edits.Edit, seen: int) -> None:
    """An edit that fails because a colleague deleted its subject is stale, not malformed."""
    ids = [
        name for field in (*edits.SYNSET_FIELDS, "sense") if (name := getattr(edit, field, None))
    ]
    _refuse_if_later(work, seen, set(ids) - lexicons.locate(work.revision, ids).keys())


def _refuse_if_later(work: Workspace, seen: int, subjects: Collection[str]) -> None:
    if later := history.later_changes(work.revision, seen, subjects):
        raise ConflictError(
            f"This has changed since you saw it: {describe(later)}. Nothing was saved; look again."
        )
