"""The named statements of the `.cypher` files.

A statement starts at a line `//: name`. `<<name>>` stands for another statement's text, and
`<<TYPE>>` for a relationship type or pattern that the caller takes from `hareg.relations`.
"""

import re
from functools import cache
from pathlib import Path

from hareg.relations import IS_A


@cache
def _texts() -> dict[str, str]:
    texts = {"IS_A": "|".join(IS_A)}
    for path in Path(__file__).with_name("cypher").glob("*.cypher"):
        _, *parts = re.split(r"^//: (\w+)\n", path.read_text(encoding="utf-8"), flags=re.M)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            texts[name] = re.sub(r"^\s*//.*\n", "", text, flags=re.M).strip()
    return texts


@cache
def statement(name: str, **slots: str) -> str:
    return re.sub(
        r"<<(\w+)>>",
        lambda match: slots.get(match[1]) or statement(match[1], **slots),
        _texts()[name],
    )
