"""Settings, read from the environment."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from hareg.errors import InputError

DEFAULT_LEXICONS = "pwn,amwn,omw-am,omw-hi,omw-ml"
_URI = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\w:.]+\])(:(?P<port>[0-9]{1,5}))?/?(\?[^@]*)?"
)


@dataclass(frozen=True)
class Address:
    """How to reach a Neo4j database."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default)


def _folders(variable: str) -> tuple[Path, ...]:
    return tuple(Path(part) for part in _text(variable).split(os.pathsep) if part)


def _text(variable: str, default: str = "") -> str:
    return os.environ.get(variable) or default


@dataclass(frozen=True)
class Settings:
    """Each field defaults to its environment variable."""

    home: Path = field(
        default_factory=lambda: _folder("HAREG_HOME", platformdirs.user_data_dir("hareg"))
    )
    cache: Path = field(
        default_factory=lambda: _folder("HAREG_CACHE", platformdirs.user_cache_dir("hareg"))
    )
    data_source: str = field(default_factory=lambda: _text("HAREG_DATA_SOURCE", "auto"))
    lexicons: str = field(default_factory=lambda: _text("HAREG_LEXICONS", DEFAULT_LEXICONS))
    memory: str = field(default_factory=lambda: _text("HAREG_NEO4J_MEMORY", "1g"))
    encoder: str = field(default_factory=lambda: _text("HAREG_ENCODER", "base"))
    hosts: str = field(default_factory=lambda: _text("HAREG_HOSTS"))
    models: tuple[Path, ...] = field(default_factory=lambda: _folders("HAREG_MODELS"))
    uri: str = field(default_factory=lambda: _text("NEO4J_URI"))
    username: str = field(default_factory=lambda: _text("NEO4J_USERNAME", "neo4j"))
    password: str = field(default_factory=lambda: _text("NEO4J_PASSWORD"), repr=False)
    database: str = field(default_factory=lambda: _text("NEO4J_DATABASE", "neo4j"))

    def __post_init__(self) -> None:
        for name in ("home", "cache"):
            try:
                object.__setattr__(self, name, Path(getattr(self, name)).expanduser().absolute())
            except RuntimeError:
                raise InputError(f"HAREG_{name.upper()} names a user who has no home.") from None
        if not re.fullmatch(r"[1-9]\d*[mMgG]", self.memory):
            raise InputError(
                f"HAREG_NEO4J_MEMORY should look like 2g or 512m, not {self.memory!r}."
            )
        # The message leaves the address out, since it may hold a password.
        found = _URI.fullmatch(self.uri)
        if self.uri and not (found and int(found["port"] or 1) < 2**16):
            raise InputError(
                "NEO4J_URI should look like bolt://host:7687 or neo4j+s://host. "
                "A login goes in NEO4J_USERNAME and NEO4J_PASSWORD."
            )
