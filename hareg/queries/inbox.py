"""Two things that the driver's inbox has no setting for. They are why its version is pinned."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import neo4j
from neo4j._sync.io._bolt import _common

from hareg import limits
from hareg.errors import LimitError

_receive_in_place = _common.receive_into_buffer


def grow_by_copying() -> None:
    """The driver resizes its buffer in place. That raises `BufferError` while a sampling profiler,
    such as the one in each Dask worker, holds the frame that last read into it."""
    _common.receive_into_buffer = _receive


def _receive(sock: Any, buffer: Any, n_bytes: int) -> None:
    missing = buffer.used + n_bytes - len(buffer.data)
    if missing > 0:
        buffer.data = buffer.data + bytes(max(missing, len(buffer.data) // 2))
    _receive_in_place(sock, buffer, n_bytes)  # type: ignore[no-untyped-call]


@contextmanager
def metered(transaction: neo4j.Transaction) -> Iterator[None]:
    """Hang up on a row too large to hold, such as `RETURN range(1, 10^9)`."""
    inbox = transaction._connection.inbox
    socket, too_large = inbox._socket, False

    def receive(buffer: memoryview, size: int) -> Any:
        nonlocal too_large
        too_large = inbox._buffer.used > limits.CYPHER_ROW_BYTES
        return 0 if too_large else socket.recv_into(buffer, size)

    inbox._socket = SimpleNamespace(recv_into=receive)
    try:
        yield
    except neo4j.exceptions.DriverError:
        if too_large:
            limit = limits.CYPHER_ROW_BYTES // 2**20
            raise LimitError(f"One row is past the limit of {limit} MiB. Return less.") from None
        raise
    finally:
        inbox._socket = socket
