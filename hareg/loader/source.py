"""Opening the files that users hand in: plain or packed, and never past the size limit."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from hareg import limits
from hareg.errors import InputError, check_limit

PACKED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_CHUNK_BYTES = 2**16
_MOST_LINES = 4_000_000


def plain_suffix(path: Path) -> str:
    """The extension that tells the format: `.xml` for `am.XML.gz`."""
    return (Path(path.stem) if path.suffix.lower() in PACKED else path).suffix.lower()


def check_unpacked(name: str, size: int) -> None:
    check_limit(f"Unpacked bytes of {name}", size, limits.UNPACKED_BYTES, "Split the file.")


def chunks(path: Path) -> Iterator[bytes]:
    if path.suffix.lower() in PACKED:
        # Measure first, so that a small file that unpacks past the limit takes no memory.
        for _ in _unpacked(path):
            pass
    return _unpacked(path)


def _unpacked(path: Path) -> Iterator[bytes]:
    size = 0
    try:
        check_unpacked(path.name, path.stat().st_size)
        with PACKED.get(path.suffix.lower(), open)(path, "rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                size += len(chunk)
                check_unpacked(path.name, size)
                yield chunk
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"Cannot read {path.name}: {cause}.") from None


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with `\\n` at the end of each line."""
    try:
        text = b"".join(chunks(path)).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path.name}, line {line} is not UTF-8 text. Save the file as UTF-8 "
            "(in Excel, as xlsx or 'CSV UTF-8')."
        ) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_limit(f"Lines of {path.name}", text.count("\n"), _MOST_LINES, "Split the file.")
    return text
