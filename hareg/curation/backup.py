"""The backup file: gzip around two lines of JSON, a header and then all that users have made."""

import gzip
import zlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from hareg import limits
from hareg.errors import ConflictError, InputError, check_limit
from hareg.files import replacing
from hareg.memory import bulk
from hareg.model import Change, Comment, LexiconData, ReviewItem
from hareg.queries import history, lexicons
from hareg.queries.gateway import Gateway
from hareg.queries.state import revising

FORMAT = "hareg-backup"
VERSION = 1
_DAMAGE = (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError, UnicodeDecodeError)


class _Header(msgspec.Struct):
    format: str
    version: int
    database: str = ""


@dataclass(eq=False)
class Saved:
    data: LexiconData
    reference: bool
    edition: str | None  # Of a default lexicon.
    loaded: int  # The revision that loaded it.

    @property
    def id(self) -> str:
        return self.data.lexicon.id

    @property
    def by_name(self) -> bool:
        """Public data that nobody has edited is loaded again from its source."""
        return self.reference and self.edition is not None and not self.data.lexicon.edited


@dataclass
class Backup:
    revision: int
    provided: list[str]
    lexicons: list[Saved]
    changes: list[Change]
    comments: list[Comment]
    queue: list[ReviewItem]


def write(gateway: Gateway, path: Path) -> Backup:
    """Edits wait while the graph is read, so the file holds one moment."""
    with bulk(), revising(gateway) as revision:
        state = revision.state
        if state.swapping:
            raise ConflictError("A lexicon is being replaced. Try again when that has ended.")
        saved = []
        for name, lexicon in state.lexicons.items():
            node = state.nodes[name]
            one = Saved(
                LexiconData(lexicon), node["reference"], node.get("edition"), node.get("loaded", 0)
            )
            if not one.by_name:
                one.data = lexicons.read_lexicon(revision, lexicon)
            saved.append(one)
        backup = Backup(
            state.revision,
            state.provided,
            saved,
            history.read_all(revision, Change),
            history.read_all(revision, Comment),
            history.read_all(revision, ReviewItem),
        )
    with replacing(path, 0o600) as draft, gzip.open(draft, "wb", compresslevel=4) as file:
        for part in (_Header(FORMAT, VERSION, state.database), backup):
            file.write(msgspec.json.encode(part) + b"\n")
    return backup


def database_of(path: Path) -> str | None:
    """The identity of the database that a file is a backup of, if it is one."""
    try:
        with gzip.open(path) as file:
            return _header(file).database
    except _DAMAGE:
        return None


def _header(file: gzip.GzipFile) -> _Header:
    return msgspec.json.decode(file.readline(1000), type=_Header)


def read(path: Path) -> Backup:
    try:
        with bulk(), gzip.open(path) as file:
            header = _header(file)
            if header.format != FORMAT:
                raise InputError(f"{path} is not a Hareg backup.")
            if header.version > VERSION:
                raise InputError(
                    f"{path} has backup format {header.version}, from a newer Hareg; this one "
                    f"reads format {VERSION}. Upgrade Hareg."
                )
            body = bytearray()
            while piece := file.read(2**24):
                body += piece
                check_limit("Bytes in the backup", len(body), limits.BACKUP_BYTES, "")
            return msgspec.json.decode(body, type=Backup)
    except _DAMAGE as error:
        raise InputError(
            f"{path} is damaged, or is not a Hareg backup ({error}). Nothing was changed."
        ) from None
