"""The database's identity, revision and lexicons, and the lock under which they change."""

import os
import random
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hareg.errors import HaregError, UnavailableError
from hareg.model import ENGLISH_LEXICON, STARTER_LEXICON, Lexicon
from hareg.queries.gateway import Gateway, Reader, Transaction
from hareg.queries.properties import to_record

SCHEMA_VERSION = 1
# No process goes longer than this without asking for the state.
FRESH_SECONDS = 0.5
_COMMIT_SECONDS = 0.02
_SET_UP_TRIES, _SET_UP_SECONDS = 8, 10
_REVISIONS_KEPT = 10_000
# Past this many synsets, a projection is built again rather than patched.
MOST_PATCHED = 20_000
_INDEXES = {
    "Synset": ("id", "name", "ili"),
    "Sense": ("id", "key"),
    "Word": ("id", "key", "latin"),
    "Form": ("key",),
    "HaregRevision": ("number",),
    "HaregChange": ("id", "key", "revision"),
    "HaregComment": ("id", "synset"),
    "HaregReview": ("id",),
}


@dataclass(frozen=True)
class State:
    database: str
    revision: int
    # Tells this revision from one of the same number in a copy of the database.
    token: str
    # Whole lexicons, in order of preference.
    lexicons: dict[str, Lexicon]
    # The properties of every Lexicon node, whole or not.
    nodes: dict[str, dict[str, Any]]
    # The default lexicons that were ever loaded, so that a dropped one stays dropped.
    provided: list[str]
    # The revision of the last restore. Views from before it are stale.
    restored: int
    changed_outside: bool

    @cached_property
    def enabled(self) -> list[str]:
        return [lexicon.id for lexicon in self.lexicons.values() if lexicon.enabled]

    @cached_property
    def pivot(self) -> str | None:
        """The English lexicon to which ILIs lead."""
        english = [name for name in self.enabled if self.lexicons[name].language == "en"]
        return next((name for name in english if self.nodes[name]["reference"]), None)

    @property
    def swapping(self) -> bool:
        """Whether a lexicon is out of sight while its replacement takes its place."""
        return any(node["state"] == "promoting" for node in self.nodes.values())

    @property
    def unsettled(self) -> bool:
        """Whether a load or a drop is under way, or was interrupted."""
        return len(self.nodes) > len(self.lexicons)


def read_state(reader: Reader) -> State | None:
    """None for a database that Hareg has not used yet."""
    rows = reader.run("state")
    if not rows:
        return None
    own, fingerprint, nodes = rows[0]
    if own["schema"] > SCHEMA_VERSION:
        raise UnavailableError(
            f"This database has schema version {own['schema']}, from a newer Hareg; this one reads "
            f"version {SCHEMA_VERSION}. Upgrade Hareg. Nothing was changed."
        )
    # A node that is deleted while it is read has no properties.
    nodes = list(filter(None, nodes))
    whole = [to_record(Lexicon, node) for node in nodes if node["state"] == "ready"]
    by_id = {node["id"]: node for node in nodes}
    whole.sort(
        key=lambda lexicon: (
            lexicon.id != ENGLISH_LEXICON,
            by_id[lexicon.id]["reference"],
            lexicon.id == STARTER_LEXICON,
            lexicon.id,
        )
    )
    return State(
        own["database"],
        own["revision"],
        own["token"],
        {lexicon.id: lexicon for lexicon in whole},
        by_id,
        own["provided"],
        own.get("restored", 0),
        len(whole) == len(nodes) and fingerprint != own["fingerprint"],
    )


def current_state(gateway: Gateway) -> State:
    """The state, once a new database is set up and other tools' writes are accounted for."""
    state = read_state(gateway)
    if state and state.changed_outside:
        # Mostly the counts were read in mid-commit, and writers may be queueing for the lock.
        time.sleep(_COMMIT_SECONDS)
        state = read_state(gateway)
    if state is None:
        _set_up(gateway)
    elif state.changed_outside:
        # Under the lock, the counts are certain.
        with revising(gateway):
            pass
    else:
        return state
    created = read_state(gateway)
    assert created is not None
    return created


def _set_up(gateway: Gateway) -> None:
    """Processes that do this at once may deadlock, or wait behind the first one's whole load."""
    for tries_left in reversed(range(_SET_UP_TRIES)):
        try:
            with gateway.transaction(_SET_UP_SECONDS) as transaction:
                transaction.run("constrain_state")
            gateway.write("create_state", schema=SCHEMA_VERSION)
            return
        except HaregError:
            time.sleep(random.uniform(0.05, 0.5))
            if read_state(gateway):
                return
            if not tries_left:
                raise


def create_indexes(gateway: Gateway) -> None:
    """Indexes rather than constraints, which would bind other people's nodes of the same label."""
    states: dict[str, str] = dict(gateway.run("indexes"))
    wanted = {
        f"{label.lower()}_{name}": {"LABEL": label, "PROPERTY": name}
        for label, names in _INDEXES.items()
        for name in names
    }
    if "hareg_gloss" not in states:
        with gateway.transaction() as transaction:
            for name, slots in wanted.items():
                transaction.run("create_index", {"NAME": name, **slots})
            transaction.run("create_gloss_index")
        states = dict(gateway.run("indexes"))
    for name, state in states.items():
        if state != "ONLINE":
            gateway.run("await_index", name=name)


class Revision:
    """A write in progress. It says which synsets it touches, so that projections can follow."""

    def __init__(self, transaction: Transaction) -> None:
        self.run = transaction.run
        self.run("lock", name="state")
        state = read_state(transaction)
        assert state is not None
        self.state = state
        self.number = state.revision + 1
        self.touched: set[str] | None = set()
        self.happened = False
        if state.changed_outside:
            self.touch_all()

    def touch(self, synsets: Iterable[str] = ()) -> None:
        self.happened = True
        if self.touched is not None:
            self.touched.update(synsets)
            if len(self.touched) > MOST_PATCHED:
                self.touch_all()

    def touch_all(self) -> None:
        self.happened, self.touched = True, None


@contextmanager
def revising(gateway: Gateway) -> Iterator[Revision]:
    """One transaction under the write lock. Isolation is only read committed, so every check and
    the write that rests on it must happen under this one lock."""
    with gateway.transaction() as transaction:
        revision = Revision(transaction)
        yield revision
        if revision.happened:
            transaction.run(
                "raise_revision",
                number=revision.number,
                token=os.urandom(8).hex(),
                synsets=None if revision.touched is None else sorted(revision.touched),
                kept=_REVISIONS_KEPT,
            )


def touched_since(reader: Reader, revision: int, token: str, state: State) -> set[str] | None:
    """The synsets touched between a revision and `state`, or None if that is not known."""
    if token == state.token:
        return set()
    rows = reader.run("revisions", first=revision, last=state.revision)
    if not rows or rows[0][0] != token or any(synsets is None for _, synsets in rows[1:]):
        return None
    touched = {synset for _, synsets in rows[1:] for synset in synsets}
    return touched if len(touched) <= MOST_PATCHED else None
