"""Whole lexicons: listing, storing, dropping, and loading the default ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from hareg.errors import ConflictError, InputError, NotFoundError, check_choice
from hareg.facade.projections import Projections
from hareg.loader import reference
from hareg.memory import bulk
from hareg.model import ENGLISH_LEXICON, Finding, Lexicon, LexiconData, name_synsets
from hareg.progress import say
from hareg.queries import lexicons, loading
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
        found = self._outside([data], self.view().state)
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
            copy = self._guard([self.lexicon(name).id], state, force, dry_run=False)
            with revising(self._gateway) as revision:
                _check_unchanged([name], state, revision)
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
        self.view()
        with loading.loader_lock(self._gateway), bulk():
            state = self._poll().state
            findings, outside = self._check(datas, state, errors_only=False)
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
                self._load(datas, outside, state, lambda r: r.run("mark_provided", lexicons=taken))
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
            for name in self._due(self._poll().state):
                self._provide(name)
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
        say(f"Loading the lexicon {name}.")
        state = self._poll().state
        with bulk():
            data = reference.read_provided(name, self.settings, self.find_synsets)
            # A starter that the user has disabled stays so through a new release.
            data.lexicon.enabled = name not in state.lexicons or name in state.enabled
            counts = {}
            if name == ENGLISH_LEXICON:
                for corpus in reference.CORPUS_COUNTS:
                    counts[corpus] = reference.read_corpus_counts(corpus, self.settings, data)
            else:
                self._check([data], state, errors_only=True)

            def finish(revision: Revision) -> None:
                revision.run("mark_provided", lexicons=[name])
                for corpus, shares in counts.items():
                    lexicons.store_frequencies(revision, corpus, shares)

            self._load([data], {}, state, finish, {name: {"edition": reference.edition(name)}})

    def _check(
        self, datas: Sequence[LexiconData], state: State, errors_only: bool
    ) -> tuple[list[Finding], dict[str, Located]]:
        from hareg.curation import rules

        names = [data.lexicon.id for data in datas]
        if doubled := {name for name in names if names.count(name) > 1}:
            raise InputError(f"There are several lexicons named {doubled.pop()}.")
        outside = self._outside(datas, state)
        known = {name: record.pos for name, record in outside.items()}
        findings = []
        for data in datas:
            name_synsets(data)
            for base in data.lexicon.depends:
                if base not in names and base not in state.lexicons:
                    message = f"{data.lexicon.id} needs the lexicon {base}. Import that first."
                    findings.append(Finding("error", "missing-lexicon", message))
            beyond = known.copy()
            for base_data in (d for d in datas if d.lexicon.id in data.lexicon.depends):
                beyond |= _parts_of_speech(base_data)
            findings += rules.check(data, beyond, errors_only)
            findings += self._clashing_ids(data, datas, state)
        read = [finding for data in datas for finding in data.findings]
        if errors := [finding for finding in read + findings if finding.severity == "error"]:
            count = f"{len(errors):,} errors" if len(errors) > 1 else "an error"
            raise InputError(f"Nothing was stored, because of {count}.", read + findings)
        return findings, outside

    def _outside(self, datas: Sequence[LexiconData], state: State) -> dict[str, Located]:
        bases = {base for data in datas for base in data.lexicon.depends}
        bases -= {data.lexicon.id for data in datas}
        pointed = set()
        for data in (data for data in datas if bases.intersection(data.lexicon.depends)):
            pointed |= {end for sense in data.senses for end in (sense.word, sense.synset)}
            pointed |= {end for link in data.links for end in (link.source, link.target)}
        found = lexicons.locate(self._gateway, pointed)
        return {name: record for name, record in found.items() if record.lexicon in bases}

    def _clashing_ids(
        self, data: LexiconData, datas: Sequence[LexiconData], state: State
    ) -> list[Finding]:
        """`a-b-1` could be both `b-1` of the lexicon `a` and `1` of the lexicon `a-b`."""
        own = data.lexicon.id
        coming = {other.lexicon.id: other for other in datas}
        taken: set[str] = set()
        for other in {*state.lexicons, *coming}:
            if own.startswith(f"{other}-") or other.startswith(f"{own}-"):
                ids = [name for name in _parts_of_speech(data) if name.startswith(f"{other}-")]
                if other in coming:
                    taken.update(_parts_of_speech(coming[other]).keys() & ids)
                else:
                    found = lexicons.locate(self._gateway, ids)
                    taken.update(name for name, record in found.items() if record.lexicon == other)
        message = "Another lexicon has the id {!r}. Choose another id for this lexicon."
        return [Finding("error", "doubled-id", message.format(n), subject=n) for n in sorted(taken)]

    def _guard(self, names: list[str], state: State, force: bool, dry_run: bool) -> Path | None:
        """Refuse to destroy what others need; back up curators' work before it goes."""
        for other in state.lexicons.values():
            if other.id not in names and (needed := set(other.depends).intersection(names)):
                raise ConflictError(f"{other.id} extends {needed.pop()}. Drop {other.id} first.")
        edited = [name for name in names if state.lexicons[name].edited]
        if edited and not force:
            raise ConflictError(
                f"{edited[0]} has curators' edits, which this would delete. With --force, Hareg "
                "saves a backup first and goes ahead."
            )
        return self._safety_copy() if edited and not dry_run else None

    def _safety_copy(self) -> Path:
        from hareg.curation import backup

        folder = self.settings.home / "backups"
        folder.mkdir(0o700, parents=True, exist_ok=True)
        path = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.hareg"
        backup.write(self._gateway, path)
        return path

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
        if name in before.nodes and revision.state.nodes.get(name) != before.nodes[name]:
            raise ConflictError(f"{name} was edited meanwhile, so it was left as it is. Try again.")


def _parts_of_speech(data: LexiconData) -> dict[str, str]:
    found = {word.id: word.pos for word in data.words} | {s.id: s.pos for s in data.synsets}
    return found | {s.id: found.get(s.synset) or found.get(s.word, "u") for s in data.senses}
