"""Edits, undo, history and curators."""

import getpass
import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from hareg import limits
from hareg.errors import ConflictError, InputError, NotFoundError, check_limit
from hareg.facade.lexicons import LexiconStore
from hareg.facade.names import SynsetName, is_synset_name, name_of
from hareg.model import Change
from hareg.queries import history
from hareg.queries.state import revising

if TYPE_CHECKING:
    from hareg.curation.edits import Edit


class Curation(LexiconStore):
    def change(
        self,
        edits: "Iterable[Mapping[str, Any] | Edit]",
        note: str = "",
        author: str | None = None,
        revision: int | None = None,
        key: str | None = None,
    ) -> Change:
        """Apply a list of edits, all or none.

        `revision` is the one that the edits were based on: if they would overwrite later work, a
        `ConflictError` says which. A change sent again with the same `key` applies once.
        """
        from hareg.curation import changes
        from hareg.curation.edits import SYNSET_FIELDS, AddLabel, Label, parse

        batch = parse(edits)
        if not 0 <= (revision or 0) < 2**62:
            raise InputError(f"{revision} is not a revision.")
        request = changes.Request(author or getpass.getuser(), note, key)
        self._poll()
        fields = (*SYNSET_FIELDS, "sense")
        named = self.find_synsets({n for e in batch for f in fields if (n := getattr(e, f, None))})
        # A label may be the linguist's own word, but not a mistyped name.
        for label in (e.sense for e in batch if isinstance(e, Label | AddLabel) and e.sense):
            if label not in named and is_synset_name(label, self.view().state):
                raise InputError(str(self._unknown_synset(label)))
        change = changes.apply(self._gateway, batch, named, request, revision)
        self._see_own_write()
        return change

    def undo(
        self,
        change: int | Change,
        note: str = "",
        author: str | None = None,
        key: str | None = None,
    ) -> Change:
        """Reverse any one change. The undo is a change too, so undoing it is a redo."""
        from hareg.curation import changes

        self.view()
        number = change.id if isinstance(change, Change) else change
        request = changes.Request(author or getpass.getuser(), note, key)
        undone = changes.undo(self._gateway, number, request)
        self._see_own_write()
        return undone

    @property
    def revision(self) -> int:
        """Rises with every write."""
        return self.view().state.revision

    def history(
        self,
        synset: SynsetName | None = None,
        lexicon: str | None = None,
        before: int | None = None,
        limit: int = 50,
    ) -> list[Change]:
        """Changes, newest first. A deleted synset is named by its id."""
        check_page(0, limit)
        self.view()
        name = name_of(synset) if synset else None
        if name and (found := self.find_synsets([name])):
            name = found[name].id
        return history.changes(self._gateway, name or None, lexicon or None, before, limit)

    def get_change(self, number: int) -> Change:
        self.view()
        if found := history.change(self._gateway, number):
            return found
        raise NotFoundError(f"There is no change {number}. `hareg history` lists them.")

    def curators(self) -> dict[str, str]:
        """Each curator's name, and when they were added."""
        self.view()
        return {name: created for name, _, created in history.curators(self._gateway)}

    def add_curator(self, name: str) -> str:
        """Issue a token. Only its hash is kept, so it cannot be shown again."""
        from hareg.curation.changes import now

        name = name.strip()
        if not name or not name.isprintable() or len(name) > 100:
            raise InputError("A curator's name is 1 to 100 printable characters.")
        token = f"hareg_{secrets.token_urlsafe(32)}"
        self.view()
        with revising(self._gateway) as revision:
            if any(name == known for known, *_ in history.curators(revision)):
                raise ConflictError(f"{name} is a curator. Revoke their token to issue another.")
            history.set_curator(revision, name, _hashed(token), now())
        return token

    def revoke_curator(self, name: str) -> None:
        if name not in (known := self.curators()):
            raise NotFoundError(f"{name!r} is no curator. There are: {', '.join(known) or 'none'}.")
        with revising(self._gateway) as revision:
            history.set_curator(revision, name, None)

    def curator_with(self, token: str) -> str | None:
        self.view()
        for name, digest, _ in history.curators(self._gateway):
            if hmac.compare_digest(digest, _hashed(token)):
                return name
        return None


def check_page(offset: int, limit: int) -> None:
    check_limit("Results", limit, limits.PAGE, "Ask for them page by page.")
    if limit < 1 or not 0 <= offset < 2**31:
        raise InputError("The limit must be 1 or more, and the offset 0 or more.")


def _hashed(token: str) -> str:
    # A token has 256 random bits, so it needs no salt and no slow hash.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
