"""Whole lexicons: listing, storing, dropping, and loading the default ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from hareg.errors import ConflictError, NotFoundError, UnavailableError, check_choice
from hareg.facade.projections import Projections
from hareg.loader import reference
from hareg.memory import bulk
from hareg.model import ENGLISH_LEXICON, Finding, Lexicon, LexiconData
from hareg.progress import say
from hareg.queries import history, lexicons, loading
from hareg.queries.lexicons import Located
from hareg.queries.state import Revision, State, create_indexes, revising


@dataclass(frozen=True)
class Stored:
    findings: list[Finding]  # The rules' warnings.
    replaced: list[str]
    copy: Path | None  # The backup of what was replaced, if curators had edited it.


class LexiconStore(Projections):
    def lexicons(self) -> list[Lexicon]:
        """All lexicons, disabled ones too, in order of preference."""
        return [replace(lexicon) for lexicon in self.view().state.lexicons.values()]

    def lexicon(self, name: str) -> Lexicon:
        known = self.view().state.lexicons
        if name not in known:
            raise NotFoundError(
                f"No lexicon is named {name[:80]!r}. There are: {', '.join(known)}."
            )
        return replace(known[name])

    def count_records(self, name: str) -> dict[str, int]:
        return lexicons.count_records(self._gateway, self.lexicon(name).id)

    def read_lexicon(self, name: str) -> LexiconData:
        """All of a lexicon's records, as they stand at one moment."""
        lexicon = self.lexicon(name)
        with bulk():
            if lexicon.locked:
                before = self._poll().state.nodes.get(name)
                data = lexicons.read_lexicon(self._gateway, lexicon)
                if before and self._poll().state.nodes.get(name) == before:
                    return data
            with revising(self._gateway) as revision:
                if name not in revision.state.lexicons:
                    raise ConflictError(f"{name} has just been dropped or is being replaced.")
                return lexicons.read_lexicon(revision, revision.state.lexicons[name])

    def outside_records(self, data: LexiconData) -> dict[str, str]:
        """The parts of speech of the stored records, beyond `data`, that it points to."""
        from hareg.curation.vetting import outside

        self.view()
        found = outside(self._gateway, [data])
        return {name: record.pos for name, record in found.items()}

    def set_lexicon(
        self, name: str, enabled: bool | None = None, locked: bool | None = None
    ) -> Lexicon:
        """Results leave out a disabled lexicon, and a locked one cannot be edited."""
        self._poll()
        self.lexicon(name)
        wanted = {"enabled": enabled, "locked": locked}
        with revising(self._gateway) as revision:
            changes = {key: value for key, value in wanted.items() if value is not None}
            lexicons.update_lexicon(revision, name, **changes)
        self._poll()
        return self.lexicon(name)

    def drop_lexicon(self, name: str, force: bool = False) -> Path | None:
        """Delete a lexicon. One with curators' edits needs `force`; its backup is returned."""
        self.view()
        with loading.loader_lock(self._gateway):
            state = self._poll().state
            # A default lexicon comes back with the same ids, so notes on it can wait for that.
            own = "edition" not in state.nodes[self.lexicon(name).id]
            noted = own and bool(history.count_notes(self._gateway, name))
            copy = self._guard([name], state, force, dry_run=False, noted=noted)
            with revising(self._gateway) as revision:
                _check_unchanged([name], state, revision)
                if own:
                    history.forget_lexicon(revision, name)
                lexicons.update_lexicon(revision, name, state="dropping")
            loading.settle(self._gateway)
        self._poll()
        return copy

    def store_lexicons(
        self,
        datas: Sequence[LexiconData],
        replace: bool = False,
        force: bool = False,
        dry_run: bool = False,
    ) -> Stored:
        """Check and store lexicons, all or none. An `InputError` carries every finding."""
        from hareg.curation.vetting import vet

        self.view()
        with loading.loader_lock(self._gateway), bulk():
            state = self._poll().state
            findings, beyond = vet(self._gateway, datas, state)
            replaced = [data.lexicon.id for data in datas if data.lexicon.id in state.lexicons]
            if replaced and not replace:
                raise ConflictError(
                    f"The lexicon {replaced[0]} exists. Use --replace to put this in its place, "
                    "or --lexicon to give it another id."
                )
            copy = self._guard(replaced, state, force, dry_run)
            if not dry_run:
                # Whatever the user stores under a default lexicon's id is theirs from now on.
                taken = [data.lexicon.id for data in datas if data.lexicon.id in reference.PROVIDED]
                self._load(datas, beyond, state, lambda r: r.run("mark_provided", lexicons=taken))
        return Stored(findings, replaced, copy)

    def reload_lexicon(self, name: str, force: bool = False) -> Path | None:
        """Load a default lexicon afresh, also one that was dropped."""
        check_choice("default lexicon", name, reference.PROVIDED)
        self.view()
        with loading.loader_lock(self._gateway):
            state = self._poll().state
            copy = self._guard([name] if name in state.lexicons else [], state, force, False)
            self._provide(name)
        return copy

    def _prepare(self, state: State) -> None:
        if not state.unsettled and not self._due(state) and state.nodes:
            return
        if state.unsettled:
            say("Waiting for a load to end, or tidying up after one.")
        with loading.loader_lock(self._gateway):
            try:
                for name in self._due(self._poll().state):
                    self._provide(name)
            except UnavailableError as error:
                problem = f"{error} HAREG_LEXICONS says which default lexicons to load."
                # A download that fails must not keep anyone from the lexicons that are there.
                if not self._poll().state.lexicons:
                    raise UnavailableError(problem) from error
                say(problem)
            create_indexes(self._gateway)
        self._poll()

    def _settle(self) -> None:
        with loading.loader_lock(self._gateway):
            pass

    def _due(self, state: State) -> list[str]:
        """The default lexicons that were never loaded, or are untouched and out of date."""
        asked = [name.strip() for name in self.settings.lexicons.split(",")]
        for name in asked:
            check_choice("HAREG_LEXICONS entry", name, [*reference.PROVIDED, "none"])
        if asked != ["none"] and ENGLISH_LEXICON not in state.provided:
            asked.append(ENGLISH_LEXICON)
        needed = {base for lexicon in state.lexicons.values() for base in lexicon.depends}

        def is_due(name: str) -> bool:
            if name != ENGLISH_LEXICON and ENGLISH_LEXICON not in state.enabled:
                # The others are linked through English, so they wait for it.
                return ENGLISH_LEXICON not in state.provided and name not in state.nodes
            node = state.nodes.get(name)
            if node is None:
                return name not in state.provided
            untouched = "edition" in node and not node["edited"] and name not in needed
            return untouched and node["edition"] != reference.edition(name)

        return [name for name in reference.PROVIDED if name in asked and is_due(name)]

    def _provide(self, name: str) -> None:
        from hareg.curation.vetting import vet

        state = self._poll().state
        if name != ENGLISH_LEXICON and ENGLISH_LEXICON not in state.enabled:
            raise ConflictError(f"{name} is linked through pwn. Enable or reload pwn first.")
        say(f"Loading the lexicon {name}.")
        with bulk():
            data = reference.read_provided(name, self.settings, self.find_synsets)
            # A starter that the user has disabled stays so through a new release.
            data.lexicon.enabled = name not in state.lexicons or name in state.enabled
            if name != ENGLISH_LEXICON:
                vet(self._gateway, [data], state, errors_only=True)
            extras = {name: {"edition": reference.edition(name)}}
            self._load([data], {}, state, self._finisher(data), extras)

    def _finisher(self, data: LexiconData) -> Callable[[Revision], None]:
        """What goes into the graph together with a default lexicon."""
        corpora = reference.CORPUS_COUNTS if data.lexicon.id == ENGLISH_LEXICON else ()
        counts = {name: reference.read_corpus_counts(name, self.settings, data) for name in corpora}

        def finish(revision: Revision) -> None:
            revision.run("mark_provided", lexicons=[data.lexicon.id])
            for corpus, shares in counts.items():
                lexicons.store_frequencies(revision, corpus, shares)

        return finish

    def _guard(
        self, names: list[str], state: State, force: bool, dry_run: bool, noted: bool = False
    ) -> Path | None:
        """Refuse to destroy what others need; back up curators' work before it goes."""
        for other in state.lexicons.values():
            if other.id not in names and (needed := set(other.depends).intersection(names)):
                raise ConflictError(f"{other.id} extends {needed.pop()}. Drop {other.id} first.")
        edited = [name for name in names if noted or state.lexicons[name].edited]
        if edited and not force:
            raise ConflictError(
                f"{edited[0]} has curators' edits, which this would delete. With --force, Hareg "
                "saves a backup first and goes ahead."
            )
        return self._safety_copy() if edited and not dry_run else None

    def _safety_copy(self) -> Path:
        from hareg.curation import backup

        path = self._safe_place(".hareg")
        backup.write(self._gateway, path)
        return path

    def _safe_place(self, ending: str) -> Path:
        folder = self.settings.home / "backups"
        folder.mkdir(0o700, parents=True, exist_ok=True)
        return folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{ending}"

    def _load(
        self,
        datas: Sequence[LexiconData],
        outside: Mapping[str, Located],
        state: State,
        finish: Callable[[Revision], object],
        node_extras: Mapping[str, dict[str, Any]] | None = None,
    ) -> None:
        def commit(revision: Revision) -> None:
            _check_unchanged([data.lexicon.id for data in datas], state, revision)
            finish(revision)

        loading.load(self._gateway, datas, outside, commit, node_extras or {})
        self._poll()


def _check_unchanged(names: list[str], before: State, revision: Revision) -> None:
    for name in names:
        now = revision.state.nodes[name] if name in revision.state.lexicons else None
        if now != before.nodes.get(name):
            raise ConflictError(f"{name} was edited meanwhile, so it was left as it is. Try again.")
