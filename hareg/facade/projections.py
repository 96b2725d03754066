"""The graph's projections: built by Cypher once, kept on disk, and patched after each edit."""

import gc
import threading
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from hareg.algorithms import snapshot
from hareg.algorithms.entry_index import EntryIndex
from hareg.algorithms.inventory import Entry, Inventory
from hareg.background import Background
from hareg.facade.base import View
from hareg.facade.taxonomy import LiveTaxonomy
from hareg.hurry import about_to_wait
from hareg.memory import bulk
from hareg.model import ENGLISH_LEXICON, Synset
from hareg.progress import say
from hareg.queries import projection
from hareg.queries.gateway import Gateway
from hareg.queries.state import State, revising, touched_since
from hareg.settings import Settings

if TYPE_CHECKING:
    from hareg.algorithms.taxonomy import Taxonomy

P = TypeVar("P")
# The layout of the files, the database, its revision and token, and the English lexicon.
Stamp = tuple[int, str, int, str, str | None]
_LAYOUT = 1
_SAVE_AFTER_REVISIONS = 500
# So many keys are found sooner by projecting all words than by asking for them.
_MANY_KEYS = 3_000


class _Follower(ABC, Generic[P]):
    """Keeps one projection at the revision that is asked for."""

    name: str

    def __init__(self, gateway: Gateway, background: Background, folder: Path) -> None:
        self._gateway, self._background = gateway, background
        self._path = folder / f"{self.name}.bin"
        self._held: tuple[Stamp, P] | None = None
        self._saved_revision = 0
        self._lock = threading.Lock()

    def at(self, view: View) -> P:
        if self.name not in view.derived:
            about_to_wait()
            with self._lock:
                if self.name not in view.derived:
                    view.derived[self.name] = self._advance(view.state)
        found: P = view.derived[self.name]
        return found

    def at_hand(self, view: View) -> P | None:
        """The projection, if this process has one that a patch brings up to date. One that must be
        built again is built in the background."""
        if self.name not in view.derived:
            if self._held is None or self._lock.locked():
                return None
            if self._touched(self._held, view.state) is None:
                self._background.start(self.name, lambda: self.at(view))
                return None
        return self.at(view)

    def _advance(self, state: State) -> P:
        stamp = _LAYOUT, state.database, state.revision, state.token, state.pivot
        held = self._held
        if held and held[0][1] == state.database and held[0][2] > state.revision:
            # A slower thread is asking for a revision that another has already passed.
            return held[1]
        touched = self._touched(held, state)
        with bulk():
            if touched is None:
                held = self._load()
                touched = self._touched(held, state)
                self._saved_revision = held[0][2] if held else 0
            if held is None or touched is None:
                if ENGLISH_LEXICON in state.enabled:
                    say(f"Projecting the {self.name} from Neo4j; this is done once.")
                made = self._project(state, None, None)
            else:
                made = self._project(state, held[1], touched) if touched else held[1]
            self._held = stamp, made
            if touched is None or state.revision > self._saved_revision + _SAVE_AFTER_REVISIONS:
                self._saved_revision = state.revision
                # It can be made again, so a full disk need not stop an answer.
                with suppress(OSError):
                    self._save(stamp, made)
        return made

    def _touched(self, held: tuple[Stamp, P] | None, state: State) -> set[str] | None:
        if held is None:
            return None
        layout, database, revision, token, pivot = held[0]
        if (layout, database, pivot) != (_LAYOUT, state.database, state.pivot):
            return None
        return touched_since(self._gateway, revision, token, state)

    @abstractmethod
    def _project(self, state: State, old: P | None, touched: set[str] | None) -> P: ...

    @abstractmethod
    def _save(self, stamp: Stamp, made: P) -> None: ...

    @abstractmethod
    def _load(self) -> tuple[Stamp, P] | None: ...


class _TaxonomyFollower(_Follower["Taxonomy"]):
    name = "taxonomy"

    def _project(
        self, state: State, old: "Taxonomy | None", touched: set[str] | None
    ) -> "Taxonomy":
        from hareg.algorithms.taxonomy import Taxonomy

        rows = projection.taxonomy_rows(self._gateway, state, touched)
        languages = {name: state.lexicons[name].language for name in state.enabled}
        return (old or Taxonomy()).patched(touched or (), rows, languages, state.pivot)

    def _save(self, stamp: Stamp, made: "Taxonomy") -> None:
        arrays = {name: getattr(made, name) for name in ("facts", "edges", "table", "pool")}
        snapshot.save(self._path, (stamp, made.ids, made.names, made.lexicons), arrays)

    def _load(self) -> "tuple[Stamp, Taxonomy] | None":
        from hareg.algorithms.taxonomy import Taxonomy

        found = snapshot.load(self._path, tuple[Stamp, list[str], list[str], list[str]])
        if found is None:
            return None
        (stamp, ids, names, lexicons), arrays = found
        return stamp, Taxonomy.restored(ids, names, lexicons, **arrays)


class _EntriesFollower(_Follower[EntryIndex]):
    name = "words"

    def _project(
        self, state: State, old: EntryIndex | None, touched: set[str] | None
    ) -> EntryIndex:
        entries = projection.inventory_entries(self._gateway, state, touched)
        if old is None or touched is None:
            return EntryIndex.of(entries)
        return old.patched(dict.fromkeys(touched) | {entry.id: entry for entry in entries})

    def _save(self, stamp: Stamp, made: EntryIndex) -> None:
        snapshot.save(self._path, (stamp, made.edited), made.arrays)

    def _load(self) -> tuple[Stamp, EntryIndex] | None:
        found = snapshot.load(self._path, tuple[Stamp, dict[str, Entry | None]])
        if found is None:
            return None
        (stamp, edited), arrays = found
        return stamp, EntryIndex(*arrays.values()).patched(edited)  # type: ignore[arg-type]


class Projections(LiveTaxonomy):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        folder = settings.home / "projections"
        self._taxonomy = _TaxonomyFollower(self._gateway, self._background, folder)
        self._entries = _EntriesFollower(self._gateway, self._background, folder)
        self._unpacked: tuple[EntryIndex, Inventory] | None = None
        self._unpacking = threading.Lock()

    def taxonomy(self) -> "Taxonomy":
        """The is-a links of the latest revision, as arrays."""
        return self._taxonomy.at(self.view())

    def inventory(self) -> Inventory:
        """The words, glosses and links of the latest revision, in memory."""
        view = self.view()
        index, state = self._entries.at(view), view.state
        with self._unpacking:
            before, inventory = self._unpacked or (None, None)
            if before is None or inventory is None or before.packed is not index.packed:
                with bulk():
                    inventory = Inventory(index.entries(), state.enabled, state.pivot)
                    # Each full collection would walk its two million objects, and find no cycle.
                    gc.freeze()
            elif before is not index:
                changed = {
                    name: entry
                    for name, entry in index.edited.items()
                    if before.edited.get(name, False) is not entry
                }
                inventory = inventory.patched(
                    changed, filter(None, changed.values()), state.enabled
                )
            self._unpacked = index, inventory
            return inventory

    def _entries_under(self, keys: Collection[str], chosen: Collection[str]) -> Iterable[Entry]:
        view = self.view()
        index = self._entries.at(view) if len(keys) > _MANY_KEYS else self._entries.at_hand(view)
        # An extension's senses may lie in another lexicon's synsets, which only Cypher can tell.
        extended = any(view.state.lexicons[name].depends for name in chosen)
        if index is None or extended:
            return super()._entries_under(keys, chosen)
        return (entry for entry in index.find(keys) if entry.lexicon in chosen)

    def _synsets_by_id(self, *ids: str) -> list[Synset]:
        view = self.view()
        missing = [name for name in ids if name not in view.synsets]
        if missing and (index := self._entries.at_hand(view)):
            for entry in index.find(missing):
                view.synsets.keep(entry.id, entry.synset())
        return [self.synset(name) for name in ids]

    def refresh(self) -> None:
        """Make every process project the graph again, after writes by other Neo4j tools."""
        self.view()
        with revising(self._gateway) as revision:
            revision.touch_all()
        self._poll()
        self.taxonomy()
