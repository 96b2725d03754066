"""The connection behind a `Wordnet`, and its view of the database's latest revision."""

import threading
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep
from typing import Any, Self

from hareg.background import Background
from hareg.database.private import PrivateDatabase
from hareg.errors import HaregError, UnavailableError
from hareg.hurry import about_to_wait
from hareg.memory import Memo
from hareg.model import Sense, Synset
from hareg.progress import say
from hareg.queries.gateway import Gateway
from hareg.queries.state import FRESH_SECONDS, State, current_state, read_state
from hareg.settings import Address, Settings

# How long a service holds a request for the database before it answers 503.
_PATIENCE_SECONDS = 3


@dataclass(frozen=True)
class Status:
    running: bool
    private: bool
    problem: str = ""
    uri: str | None = None
    username: str | None = None
    database: str | None = None
    password_file: str | None = None
    pid: int | None = None


class View:
    """One revision of the database, and the answers remembered for it."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.synsets: Memo[str, Synset] = Memo(20_000)
        self.senses: Memo[tuple[Any, ...], list[Sense]] = Memo(1_000)
        self.word_ids: Memo[tuple[Any, ...], tuple[str, ...]] = Memo(50_000)
        self.lines: Memo[tuple[str, ...], Any] = Memo(30_000)
        self.replies: Memo[bytes, bytes] = Memo(6_000)
        self.derived: dict[Any, Any] = {}


class Session:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = None if settings.uri else PrivateDatabase(settings)
        # A service would rather answer 503 than hold a request while the database starts.
        self._wait_for_database = True
        self._gateway = Gateway(self._locate)
        self._marker: Path | None = None
        self._latest: View | None = None
        self._fresh_until = 0.0
        self._prepared = ""
        self._preparing = False
        self._polling = threading.RLock()
        self._background = Background()

    def close(self) -> None:
        """Let go of the database. A private one stays up for the next user."""
        self._background.call_off()
        self._gateway.close()
        self._fresh_until = 0.0
        if self._marker:
            self._marker.unlink(missing_ok=True)
            self._marker = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def status(self) -> Status:
        """Whether Neo4j is up, and how to reach it. This starts nothing."""
        if self.database:
            address, process = self.database.address(), self.database.process()
            if not address or not process:
                return Status(False, True, "Any command that needs it starts it.")
            login = address.uri, address.username, address.database
            return Status(True, True, "", *login, str(self.database.password_file), process.pid)
        login = self.settings.uri, self.settings.username, self.settings.database
        try:
            read_state(self._gateway)
        except UnavailableError as error:
            return Status(False, False, str(error), *login)
        return Status(True, False, "", *login)

    def ping(self) -> int:
        """Ask the database for its revision, whatever is remembered."""
        self.view()
        return current_state(self._gateway).revision

    def view(self) -> View:
        """The latest revision. The first call starts the database and loads what is missing."""
        return self.fresh_view() or self._poll(again=False)

    def fresh_view(self) -> View | None:
        """The latest revision, if it is known without asking the database."""
        return self._latest if monotonic() < self._fresh_until else None

    def _poll(self, again: bool = True) -> View:
        """Ask the database for its latest revision."""
        about_to_wait()
        asked = monotonic()
        # Callers do not queue up behind a database that hangs.
        if not self._polling.acquire(
            timeout=-1 if again or self._wait_for_database else _PATIENCE_SECONDS
        ):
            busy = (
                "Hareg is loading its lexicons." if self._preparing else "Neo4j is not answering."
            )
            raise UnavailableError(f"{busy} Try again in a moment.")
        try:
            if not again and (view := self.fresh_view()):
                return view
            self._fresh_until = 0.0
            state = current_state(self._gateway)
            while state.swapping and self._prepared == state.database:
                self._background.start("settle", self._settle)
                if not self._wait_for_database and monotonic() > asked + _PATIENCE_SECONDS:
                    raise UnavailableError("A lexicon is being replaced. Try again in a moment.")
                sleep(0.05)
                state = current_state(self._gateway)
            view = self._latest
            if not view or (view.state.database, view.state.token) != (state.database, state.token):
                view = self._latest = View(state)
            if self._preparing:
                return view
            if self._prepared != state.database:
                self._preparing = True
                try:
                    self._prepare(state)
                finally:
                    self._preparing = False
                self._prepared = state.database
                view = self._latest or view
            elif state.unsettled:
                self._background.start("settle", self._settle)
            self._fresh_until = asked + FRESH_SECONDS
            return view
        finally:
            self._polling.release()

    def _see_own_write(self) -> None:
        """Make the next call poll. Unlike a poll, this cannot fail after the write has counted."""
        with self._polling:
            self._fresh_until = 0.0

    def _prepare(self, state: State) -> None:
        """Make a database ready, the first time that it is seen."""

    def _settle(self) -> None:
        """Finish what an interrupted load left, once no load is running."""

    def _locate(self) -> Address:
        settings = self.settings
        if not self.database:
            return Address(settings.uri, settings.username, settings.password, settings.database)
        self._marker = self._marker or self.database.use()
        if self._wait_for_database:
            return self.database.start()
        if address := self.database.address():
            return address
        self._background.start("restart", self._restart)
        raise UnavailableError("Neo4j is down, and Hareg is starting it. Try again in a moment.")

    def _restart(self) -> None:
        assert self.database
        try:
            self.database.start()
        except (HaregError, OSError) as error:
            say(str(error))
