"""The example queries of `cookbook.md`."""

import re
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).with_name("cookbook.md")


@dataclass(frozen=True)
class Example:
    title: str
    about: str
    query: str


def examples() -> list[Example]:
    text = PAGE.read_text(encoding="utf-8")
    sections = re.findall(r"^## (.+?)\n\n(.+?)\n\n```cypher\n(.+?)\n```", text, re.M | re.S)
    return [Example(title, " ".join(about.split()), query) for title, about, query in sections]
