"""Settings, read from the environment."""

import os
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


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
    memory: str = field(default_factory=lambda: _text("HAREG_NEO4J_MEMORY", "1g"))
    uri: str = field(default_factory=lambda: _text("NEO4J_URI"))
    username: str = field(default_factory=lambda: _text("NEO4J_USERNAME", "neo4j"))
    password: str = field(default_factory=lambda: _text("NEO4J_PASSWORD"), repr=False)
    database: str = field(default_factory=lambda: _text("NEO4J_DATABASE", "neo4j"))
