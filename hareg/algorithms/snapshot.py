"""A projection on disk: a header and arrays in one checksummed file that is mapped into memory."""

import mmap
import struct
import zlib
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from hareg.files import replacing

T = TypeVar("T")
Arrays = Mapping[str, NDArray[Any]]
_LEAD = struct.Struct("<QQ")  # The checksum of all that follows, and the header's length.


class _Header(msgspec.Struct):
    content: msgspec.Raw
    arrays: list[tuple[str, str, tuple[int, ...]]]


def _padded(size: int) -> int:
    return size + -size % 16


def save(path: Path, content: object, arrays: Arrays) -> None:
    shapes = [(name, array.dtype.str, array.shape) for name, array in arrays.items()]
    header = msgspec.msgpack.encode(_Header(msgspec.Raw(msgspec.msgpack.encode(content)), shapes))
    parts = [header, *(array.tobytes() for array in arrays.values())]
    body = b"".join(part.ljust(_padded(len(part)), b"\0") for part in parts)
    path.parent.mkdir(0o700, parents=True, exist_ok=True)
    # A process that was killed while it saved has left its draft. A live one's save only fails.
    for left in path.parent.glob(f".*.{path.name}"):
        left.unlink(missing_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(_LEAD.pack(zlib.crc32(body), len(header)) + body)


def load(path: Path, kind: type[T]) -> tuple[T, Arrays] | None:
    """None if the file is missing, damaged or of another shape."""
    try:
        with path.open("rb") as file:
            mapped = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
            checksum, length = _LEAD.unpack(file.read(_LEAD.size))
            # Read, not mapped, so that pages which nobody asks for never count as this process's.
            pieces = iter(lambda: file.read(2**20), b"")
            if reduce(lambda so_far, piece: zlib.crc32(piece, so_far), pieces, 0) != checksum:
                return None
        body = mapped[_LEAD.size :]
        header = msgspec.msgpack.decode(body[:length], type=_Header)
        arrays, offset = {}, _padded(length)
        for name, dtype, shape in header.arrays:
            arrays[name] = np.ndarray(shape, dtype, body, offset)
            offset += _padded(arrays[name].nbytes)
        return msgspec.msgpack.decode(header.content, type=kind), arrays
    except (OSError, ValueError, struct.error, msgspec.DecodeError):
        return None
