"""Settings, read from the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

DEFAULT_LEXICONS = "pwn,amwn,omw-am,omw-hi,omw-ml"


@dataclass(frozen=True)
class Address:
    """How to reach a Neo4j database."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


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
