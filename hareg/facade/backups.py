"""Backup and restore."""

import shutil
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from hareg.errors import ConflictError, check_choice
from hareg.facade.review import Review
from hareg.loader import reference
from hareg.memory import bulk
from hareg.model import ENGLISH_LEXICON, Change, Comment, ReviewItem
from hareg.queries import history, lexicons, loading
from hareg.queries.state import Revision, State

if TYPE_CHECKING:
    from hareg.curation.backup import Backup, Saved


# A backup must come back even if another tool's write, or a newer rule, has made it faulty.
_UNSTORABLE = ("missing-target", "missing-lexicon", "doubled-id", "bad-relation", "bad-id")


class Backups(Review):
    def backup(self, path: str | PathLike[str], force: bool = False) -> dict[str, int]:
        """Write lexicons, history, comments, the queue and its labels to one file.

        An earlier backup of this database there is kept as `FILE.previous`. Any other file is
        overwritten only with `force`.
        """
        from hareg.curation import backup

        path, database = Path(path), self.view().state.database
        occupied = path.is_file() and path.stat().st_size and not force
        if occupied and backup.database_of(path) != database:
            raise ConflictError(
                f"{path} exists, and is no backup of this database. Did you mean `hareg restore`? "
                "Otherwise choose another name, or use --force."
            )
        if occupied:
            shutil.copy(path, f"{path}.previous")
        return _counts(backup.write(self._gateway, path))

    def restore(self, path: str | PathLike[str], force: bool = False) -> Path | None:
        """Make the database what it was at a backup, all or nothing.

        Over existing work this needs `force`, and returns the backup that it first makes of it.
        """
        from hareg.curation import backup
        from hareg.curation.vetting import vet

        saved = backup.read(Path(path))
        self.view()
        with loading.loader_lock(self._gateway), bulk():
            state = self._poll().state
            work = self._work_done(state)
            if any(work) and not force:
                raise ConflictError(
                    "This database holds work, which a restore would replace. With --force, "
                    "Hareg backs it up first and goes ahead."
                )
            untouched = state.lexicons.keys() - work[0]
            in_place = [one for one in saved.lexicons if one.by_name and one.id in untouched]
            finishers = self._read_by_name([s for s in saved.lexicons if s not in in_place])
            datas = [one.data for one in saved.lexicons if one not in in_place]
            _, outside = vet(self._gateway, datas, state, True, lambda f: f.code in _UNSTORABLE)
            copy = self._safety_copy() if any(work) else None

            def finish(revision: Revision) -> None:
                if self._work_done(revision.state)[1:] != work[1:]:
                    raise ConflictError("Curators made changes meanwhile. Nothing was restored.")
                # The restored history must stay in the past.
                revision.number = max(revision.number, saved.revision + 1)
                revision.touch_all()
                for name in state.lexicons.keys() - {one.id for one in saved.lexicons}:
                    if name in work[0] or name in saved.provided:
                        lexicons.update_lexicon(revision, name, state="dropping")
                for one in in_place:
                    switches = {
                        "enabled": one.data.lexicon.enabled,
                        "locked": one.data.lexicon.locked,
                    }
                    lexicons.update_lexicon(revision, one.id, **switches, loaded=one.loaded)
                for finisher in finishers:
                    finisher(revision)
                revision.run("mark_provided", lexicons=saved.provided)
                history.replace_all(revision, Change, saved.changes)
                history.replace_all(revision, Comment, saved.comments)
                history.replace_all(revision, ReviewItem, saved.queue)
                revision.run("mark_restored", number=revision.number)

            extras = {
                one.id: {"reference": one.reference, "edition": one.edition, "loaded": one.loaded}
                for one in saved.lexicons
            }
            self._load(datas, outside, state, finish, extras)
        return copy

    def _read_by_name(self, needed: "list[Saved]") -> list[Callable[[Revision], None]]:
        """Fill in the public lexicons that a backup only names, without asking the graph."""
        named = [one for one in needed if one.by_name]
        if not named:
            return []
        english = reference.read_provided(ENGLISH_LEXICON, self.settings, lambda names: {})
        for one in named:
            check_choice("default lexicon", one.id, reference.PROVIDED)
            data = english
            if one.id != ENGLISH_LEXICON:
                data = reference.read_provided(one.id, self.settings, reference.by_offset(english))
            one.data, one.edition = (
                replace(data, lexicon=one.data.lexicon),
                reference.edition(one.id),
            )
        return [self._finisher(one.data) for one in named]

    def _work_done(self, state: State) -> tuple[list[str], int, int]:
        """The lexicons that users made or edited, their changes, and their queued sentences."""
        own = [
            name
            for name, one in state.lexicons.items()
            if one.edited or "edition" not in state.nodes[name]
        ]
        return own, history.count(self._gateway, Change), history.count(self._gateway, ReviewItem)


def _counts(saved: "Backup") -> dict[str, int]:
    return {
        "lexicons": len(saved.lexicons),
        "synsets": sum(len(one.data.synsets) for one in saved.lexicons),
        "changes": len(saved.changes),
        "comments": len(saved.comments),
        "queue": len(saved.queue),
    }
