"""Indented XML elements as text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_ENTITIES |= {"\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_SPECIAL = re.compile(f"[{''.join(_ENTITIES)}]")


def _entity(match: re.Match[str]) -> str:
    return _ENTITIES[match[0]]


def attribute_text(attributes: Mapping[str, str]) -> str:
    return "".join([f' {n}="{_SPECIAL.sub(_entity, value)}"' for n, value in attributes.items()])


def element(
    depth: int,
    tag: str,
    attributes: Mapping[str, str],
    children: Sequence[str] = (),
    text: str = "",
) -> str:
    indent = "  " * depth
    start = f"{indent}<{tag}{attribute_text(attributes)}"
    if text:
        space = "" if text == " ".join(text.split()) else ' xml:space="preserve"'
        return f"{start}{space}>{_SPECIAL.sub(_entity, text)}</{tag}>\n"
    return f"{start}>\n{''.join(children)}{indent}</{tag}>\n" if children else f"{start}/>\n"


def kept_element(
    depth: int,
    node: Mapping[str, Any],
    mend: Callable[[str, Mapping[str, str]], Mapping[str, str]],
) -> str:
    """An element that `extra` has kept as JSON; `mend` revises the attributes of each part."""
    children = [kept_element(depth + 1, child, mend) for child in node.get("children", ())]
    attributes = mend(node["tag"], node.get("attributes", {}))
    return element(depth, node["tag"], attributes, children, node.get("text", ""))
