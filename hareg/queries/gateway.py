"""The one way to Neo4j: connections, transactions, and its errors in Hareg's words."""

import logging
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import neo4j
from neo4j import exceptions

from hareg.errors import HaregError, InputError, LimitError, UnavailableError
from hareg.hurry import about_to_wait
from hareg.queries.inbox import grow_by_copying
from hareg.queries.statements import statement
from hareg.settings import Address

Row = tuple[Any, ...]
# The driver logs each failure that it also raises, and Python would print that on its own.
logging.getLogger("neo4j").addHandler(logging.NullHandler())
grow_by_copying()
_inherited: list[neo4j.Driver] = []  # Kept, since a driver that is dropped unclosed warns.


class Reader(Protocol):
    """A gateway or a transaction."""

    def run(self, name: str, slots: dict[str, str] | None = None, /, **values: Any) -> list[Row]:
        """The rows of a named statement."""


class Transaction:
    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, slots: dict[str, str] | None = None, /, **values: Any) -> list[Row]:
        return list(_rows(self._transaction.run(statement(name, **slots or {}), values)))


class _Connection:
    """A driver must not be closed under a running query, so its last user closes it. A forked
    process shares its sockets, and must neither use nor close them."""

    def __init__(self, address: Address) -> None:
        self.driver, self.address, self.process = _driver(address), address, os.getpid()
        weakref.finalize(self, _close, self.driver, self.process)


def _close(driver: neo4j.Driver, process: int) -> None:
    if process != os.getpid():
        _inherited.append(driver)
        return
    # At exit, a job that was called off may still be in a query.
    with suppress(Exception):
        driver.close()


class Gateway:
    def __init__(self, locate: Callable[[], Address]) -> None:
        """`locate` is asked at the first query, and again after the connection was lost."""
        self._locate = locate
        self._connection: _Connection | None = None
        self._lost = False
        self._lock = threading.Lock()
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def run(self, name: str, slots: dict[str, str] | None = None, /, **values: Any) -> list[Row]:
        """Run a statement that only reads; once more if the connection has gone stale."""
        text = statement(name, **slots or {})
        connected = self._connection is not None and not self._lost
        try:
            with self.session(neo4j.READ_ACCESS) as session:
                return list(_rows(session.run(text, values)))
        except UnavailableError:
            if not (connected and self._lost):
                raise
        return self.run(name, slots, **values)

    def stream(
        self, name: str, slots: dict[str, str] | None = None, /, **values: Any
    ) -> Iterator[Row]:
        """Like `run`, for more rows than should be in memory at once."""
        with self.session(neo4j.READ_ACCESS, fetch_size=10) as session:
            yield from _rows(session.run(statement(name, **slots or {}), values))

    @contextmanager
    def transaction(self, seconds: float | None = None) -> Iterator[Transaction]:
        """Commits if the block succeeds. It is never run twice."""
        with (
            self.session(neo4j.WRITE_ACCESS) as session,
            session.begin_transaction(timeout=seconds) as open_one,
        ):
            yield Transaction(open_one)

    def write(self, name: str, slots: dict[str, str] | None = None, /, **values: Any) -> list[Row]:
        with self.transaction() as transaction:
            return transaction.run(name, slots, **values)

    @contextmanager
    def session(self, access: str, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        about_to_wait()
        connection = self._connect()
        address = connection.address
        try:
            with connection.driver.session(
                database=address.database,
                default_access_mode=access,
                fetch_size=fetch_size,
                # In a cluster, bookmarks let a process read its own writes.
                bookmark_manager=self._bookmarks if address.uri.startswith("neo4j") else None,
            ) as session:
                yield session
        except (exceptions.DriverError, exceptions.Neo4jError) as error:
            raise self._translate(error, address) from error
        except UnicodeEncodeError as error:
            raise InputError(f"The text is not valid Unicode: {error}") from None

    def close(self) -> None:
        with self._lock:
            self._connection = None

    def _connect(self) -> _Connection:
        connection = self._connection
        if connection and connection.process != os.getpid():
            self._connection, self._lock = None, threading.Lock()
        elif connection and not self._lost:
            return connection
        with self._lock:
            # Asked again under the lock, a job that was called off cannot undo a `close`.
            about_to_wait()
            address = self._locate()
            if not self._connection or self._connection.address != address:
                self._connection = _Connection(address)
            self._lost = False
            return self._connection

    def _translate(self, error: Exception, address: Address) -> HaregError:
        code = getattr(error, "code", "") or ""
        cause = getattr(error, "message", "") if code else str(error).partition("\n")[0]
        if isinstance(error, exceptions.AuthError):
            self._lost = True
            return UnavailableError(
                f"Neo4j at {address.uri} refused the login. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if isinstance(error, exceptions.IncompleteCommit):
            self._lost = True
            return UnavailableError(
                "The connection to Neo4j broke while it was saving, so the outcome is unknown. "
                "A change sent again with the same key applies only once."
            )
        if "TransactionTimedOut" in code:
            return LimitError("The query ran past its time limit. Narrow it, or add a LIMIT.")
        if "too large to index" in str(cause):
            return LimitError("A word is too long to be indexed once it is folded. Shorten it.")
        if "Memory" in code:
            return LimitError("The query needs more memory than Neo4j has (HAREG_NEO4J_MEMORY).")
        if isinstance(error, exceptions.DriverError):
            self._lost = True
            return UnavailableError(f"Neo4j at {address.uri} cannot be reached: {cause}")
        if "critical error" in str(cause) or "Could not append" in str(cause):
            return UnavailableError(
                f"Neo4j at {address.uri} could not write, and has stopped serving. If its disk is "
                "full, free some space. Then restart it (`hareg db stop`). Saved work is safe."
            )
        return UnavailableError(f"Neo4j at {address.uri} failed: {cause}")


def _driver(address: Address) -> neo4j.Driver:
    try:
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            connection_timeout=3,
            connection_acquisition_timeout=10,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (exceptions.ConfigurationError, ValueError) as error:
        raise UnavailableError(f"NEO4J_URI should look like bolt://host:7687. {error}") from None


def _rows(result: neo4j.Result) -> Iterator[Row]:
    # A record's own iterator checks every value in Python, which a big projection notices.
    return (tuple(tuple.__iter__(record)) for record in result)
