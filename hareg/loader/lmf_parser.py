"""WN-LMF as a stream of small trees. No entity is expanded and no DTD is fetched."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.parsers import expat

from hareg.errors import InputError, check_limit
from hareg.languages import clean
from hareg.loader.lmf_schema import ATTRIBUTES, CHILDREN, CHOICES
from hareg.loader.source import chunks
from hareg.model import Finding

_DOCTYPE = re.compile(rb"<!DOCTYPE[^<>\[]{0,500}>")
_LEXICON_DEPTH = 2
_DEEPEST = 100
# Expat rereads an unfinished tag or comment with each chunk, so its length needs a bound.
_TOKEN_BYTES = 4 * 2**20


@dataclass(slots=True)
class Node:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["Node"] = field(default_factory=list)
    text: str = ""

    @property
    def place(self) -> str:
        return f"line {self.line}"

    def kept(self) -> dict[str, Any]:
        """The node as JSON, for `extra`."""
        children = [child.kept() for child in self.children]
        return filled(tag=self.tag, attributes=self.attributes, text=self.text, children=children)


def filled(**parts: Any) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if part}


class Parser:
    """Gives each lexicon's start tag, and then each of its children whole."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._open = [Node("", {}, 0)]
        self._ready: list[Node] = []
        self._text: list[str] = []
        self._skipping = 0
        self._unknown: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}
        self._expat = expat.ParserCreate()
        self._expat.buffer_text = self._expat.specified_attributes = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text.append
        self._expat.EntityDeclHandler = self._expat.SkippedEntityHandler = self._refuse_entity

    def __iter__(self) -> Iterator[Node]:
        size = 0
        for chunk in chunks(self._path):
            if not size:
                # With a DTD named but unread, an unknown entity would vanish without an error.
                chunk = _DOCTYPE.sub(lambda m: b"\n" * m[0].count(b"\n"), chunk, count=1)
            size += len(chunk)
            yield from self._feed(chunk, last=False)
            unfinished = size - self._expat.CurrentByteIndex
            check_limit("Bytes in one XML tag", unfinished, _TOKEN_BYTES, "Is a quote unclosed?")
        yield from self._feed(b"", last=True)

    def findings(self) -> list[Finding]:
        return [
            Finding(
                "left-out",
                "not-wn-lmf",
                f"WN-LMF has no {what} ({count:,}).",
                f"line {self._first_lines[what]}",
            )
            for what, count in self._unknown.items()
        ]

    def _feed(self, chunk: bytes, last: bool) -> list[Node]:
        try:
            self._expat.Parse(chunk, last)
        except InputError:
            raise
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if "invalid token" in cause:
                cause = "a control character, a bare & or <, or a byte of another encoding"
            raise self._error(f"it is not well-formed XML ({cause})") from None
        except (LookupError, ValueError) as error:
            raise self._error(f"its encoding cannot be read ({error}). Save it as UTF-8") from None
        ready, self._ready = self._ready, []
        return ready

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._path.name}, line {self._expat.CurrentLineNumber}: {cause}.")

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._error(f"Hareg expands no XML entity. Write the text of &{name[:80]}; in place")

    def _leave_out(self, what: str) -> None:
        self._unknown[what] += 1
        self._first_lines.setdefault(what, self._expat.CurrentLineNumber)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        parent = self._open[-1]
        if self._skipping or tag not in CHILDREN.get(parent.tag, ()):
            self._skip(tag, parent)
            return
        if not attributes.keys() <= ATTRIBUTES[tag]:
            for name in [name for name in attributes if name not in ATTRIBUTES[tag]]:
                del attributes[name]
                if not name.startswith(("xmlns", "xsi:")):
                    self._leave_out(f"attribute {name[:80]} on <{tag}>")
        for name, choices in CHOICES.items():
            if name in attributes and attributes[name] not in choices:
                self._leave_out(f"{name}={attributes.pop(name)[:80]!r}")
        node = Node(tag, attributes, self._expat.CurrentLineNumber)
        self._text.clear()
        if len(self._open) == _LEXICON_DEPTH:
            self._ready.append(node)
        self._open.append(node)

    def _skip(self, tag: str, parent: Node) -> None:
        if not parent.tag:
            raise self._error(f"WN-LMF starts with <LexicalResource>, not <{tag[:80]}>")
        if not self._skipping:
            self._leave_out(f"element <{tag[:80]}> within <{parent.tag}>")
        self._skipping += 1
        if self._skipping > _DEEPEST:
            raise self._error(f"its elements are nested more than {_DEEPEST} deep")

    def _end(self, tag: str) -> None:
        if self._skipping:
            self._skipping -= 1
            return
        node = self._open.pop()
        if "xml:space" in ATTRIBUTES[tag]:
            text = clean("".join(self._text))
            preserve = node.attributes.pop("xml:space", "") == "preserve"
            node.text = text if preserve else " ".join(text.split())
        depth = len(self._open)
        if depth == _LEXICON_DEPTH + 1:
            self._ready.append(node)
        elif depth > _LEXICON_DEPTH:
            self._open[-1].children.append(node)
