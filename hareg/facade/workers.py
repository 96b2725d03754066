"""Sharing work out to processes or to a Dask cluster, each worker with its own `Wordnet`."""

import multiprocessing
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from threading import Lock
from typing import Any, TypeVar

from hareg.errors import InputError, UnavailableError
from hareg.facade.base import Session
from hareg.settings import Settings

S = TypeVar("S", bound=Session)
Item = TypeVar("Item")
Result = TypeVar("Result")
_CONNECT_SECONDS = 10
_opening = Lock()


def shared_out(
    session: S,
    work: Callable[[S, Item], Result],
    items: Iterable[Item],
    jobs: int,
    dask: str | None,
) -> Iterator[Result]:
    """`work(wordnet, item)` for each item, in order. Only a few items are held at a time."""
    if jobs == 1 and not dask:
        yield from (work(session, item) for item in items)
        return
    # A password is not sent over Dask's connections: workers take it from their environment.
    settings = replace(session.settings, password="") if dask else session.settings
    task = partial(_run, type(session), settings, session.view().state.database, work)
    with _cluster(dask) if dask else _processes(jobs) as (executor, width):
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(executor.submit(task, item))
            if len(pending) > 2 * width:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    # A forked child would share the parent's sockets and locks.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield pool, jobs
    except BrokenExecutor:
        raise UnavailableError(
            "A worker process ended early. If memory ran out, use fewer jobs. A script must "
            'start its jobs under `if __name__ == "__main__":`.'
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise UnavailableError(
            "This needs Dask. In Hareg's folder: pip install '.[dask]'"
        ) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except ValueError as error:
        raise InputError(f"{address!r} is no address like tcp://host:8786: {error}") from None
    except OSError as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, _CONNECT_SECONDS)
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (TimeoutError, KilledWorker) as error:
            raise UnavailableError(f"The Dask cluster at {address} has failed: {error}") from None


def _run(
    kind: Any, settings: Settings, database: str, work: Callable[[S, Item], Result], item: Item
) -> Result:
    with _opening:
        session = _open(kind, settings)
    if session.view().state.database != database:
        raise UnavailableError("A worker has reached another database than the caller's.")
    return work(session, item)


@cache
def _open(kind: Any, settings: Settings) -> Any:
    """The worker's own `Wordnet`, kept for its later tasks."""
    own = Settings()
    if not settings.uri and not settings.home.is_dir():
        raise UnavailableError(
            "A worker on another machine cannot reach the private database. "
            "Serve the wordnet from a Neo4j that all can reach, and set NEO4J_URI."
        )
    return kind(
        replace(
            settings,
            home=settings.home if settings.home.is_dir() else own.home,
            cache=settings.cache if settings.cache.is_dir() else own.cache,
            password=settings.password or own.password,
        )
    )
