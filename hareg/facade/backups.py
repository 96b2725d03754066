"""Backup and restore."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from hareg.errors import ConflictError, check_choice
from hareg.facade.review import Review
from hareg.loader import reference
from hareg.memory import bulk
from hareg.model import Change, Comment, ReviewItem
from hareg.queries import history, lexicons, loading
from hareg.queries.state import Revision, State

if TYPE_CHECKING:
    from hareg.curation.backup import Backup


class Backups(Review):
    def backup(self, path: str | PathLike[str]) -> dict[str, int]:
        """Write lexicons, history, comments, the queue and its labels to one file."""
        from hareg.curation import backup

        self.view()
        return _counts(backup.write(self._gateway, Path(path)))

    def restore(self, path: str | PathLike[str], force: bool = False) -> Path | None:
        """Make the database what it was at a backup.

        Over existing work this needs `force`, and returns the backup that it first makes of it.
        """
        from hareg.curation import backup

        saved = backup.read(Path(path))
        datas = [one.data for one in saved.lexicons if not one.by_name]
        by_name = [one.data.lexicon for one in saved.lexicons if one.by_name]
        for lexicon in by_name:
            check_choice("default lexicon", lexicon.id, reference.PROVIDED)
        self.view()
        with loading.loader_lock(self._gateway), bulk():
            state = self._poll().state
            work = self._work_done(state)
            if any(work):
                if not force:
                    raise ConflictError(
                        "This database holds work, which a restore would replace. With --force, "
                        "Hareg backs it up first and goes ahead."
                    )
                copy = self._safety_copy()
            else:
                copy = None
            for lexicon in by_name:
                if lexicon.id not in state.lexicons or lexicon.id in work[0]:
                    self._provide(lexicon.id)
            state = self._poll().state
            work = self._work_done(state)[0], *work[1:]
            _, outside = self._check(datas, state, errors_only=True)
            kept = {one.data.lexicon.id for one in saved.lexicons}

            def finish(revision: Revision) -> None:
                if self._work_done(state)[1:] != work[1:]:
                    raise ConflictError("Curators made changes meanwhile. Nothing was restored.")
                # The restored history must stay in the past.
                revision.number = max(revision.number, saved.revision + 1)
                revision.touch_all()
                for name in state.lexicons.keys() - kept:
                    if name in work[0] or name in saved.provided:
                        lexicons.update_lexicon(revision, name, state="dropping")
                for one in (one for one in saved.lexicons if one.by_name):
                    about = one.data.lexicon
                    switches = {"enabled": about.enabled, "locked": about.locked}
                    lexicons.update_lexicon(revision, about.id, **switches, loaded=one.loaded)
                revision.run("mark_provided", lexicons=saved.provided)
                history.replace_all(revision, Change, saved.changes)
                history.replace_all(revision, Comment, saved.comments)
                history.replace_all(revision, ReviewItem, saved.queue)
                revision.run("mark_restored", number=revision.number)

            extras = {
                one.data.lexicon.id: {
                    "reference": one.reference,
                    "edition": one.edition,
                    "loaded": one.loaded,
                }
                for one in saved.lexicons
            }
            self._load(datas, outside, state, finish, extras)
        return copy

    def _work_done(self, state: State) -> tuple[list[str], int, int]:
        """The lexicons that users made or edited, their changes, and their queued sentences."""
        own = [
            name for name, node in state.nodes.items() if node["edited"] or "edition" not in node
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
