"""Labelled sentences, from a table, Senseval's lexical-sample XML or SemCor."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from hareg.algorithms.disambiguation.corpus import running_text
from hareg.algorithms.trained.examples import Example
from hareg.errors import InputError
from hareg.loader.source import chunks, plain_suffix
from hareg.loader.table import read_table
from hareg.loader.tagged import is_semcor, read_semcor

_COLUMNS = {
    "word": ("lemma", "target", "target word", "ambiguous word"),
    "sense": ("label", "synset", "sense id", "class", "meaning"),
    "sentence": ("context", "text", "example"),
    "start": ("offset",),
}
_XML_SUFFIXES = (".xml", ".pos")
_NO_SENSE = ("U", "P")  # Senseval's marks for "unassignable" and "proper name".


def is_examples_file(path: Path) -> bool:
    """Whether `path` labels one word a sentence, as all-words corpora do not."""
    if path.is_dir():
        return any(path.glob("*.pos"))
    if plain_suffix(path) not in _XML_SUFFIXES:
        return True
    return b"<lexelt" in next(chunks(path), b"")


def read_examples(path: Path) -> list[Example]:
    if path.is_dir() and is_examples_file(path):
        return [example for file in sorted(path.glob("*.pos")) for example in read_examples(file)]
    if not path.is_dir() and plain_suffix(path) not in _XML_SUFFIXES:
        return list(_from_table(path))
    if is_examples_file(path):
        return list(_from_lexical_sample(path))
    if is_semcor(path):
        return list(_from_semcor(path))
    raise InputError(
        f"{path.name} is neither Senseval lexical-sample XML, which has <lexelt>, nor SemCor. "
        "A table with the columns word, sense and sentence will also do."
    )


def _from_table(path: Path) -> Iterator[Example]:
    for place, cells, _ in read_table(path, _COLUMNS, ("word", "sense", "sentence")).checked():
        # A spreadsheet may show a whole number as 1,200 or 12.0.
        number = re.fullmatch(r"(\d{1,6}|\d{1,3},\d{3})([.,]00?)?", cells["start"])
        if cells["start"] and not number:
            raise InputError(
                f"{path.name}, {place}: start is {cells['start'][:40]!r}. "
                "Give the number of characters before the target, or nothing."
            )
        start = int(number[1].replace(",", "")) if number else None
        yield Example(cells["word"], cells["sense"], cells["sentence"], start, place=place)


def _from_lexical_sample(path: Path) -> Iterator[Example]:
    parser = etree.XMLPullParser(tag="instance", resolve_entities=False, remove_comments=True)
    try:
        for chunk in chunks(path):
            parser.feed(chunk)
            for _, instance in parser.read_events():
                yield _lexical_example(instance, f"{path.name}, line {instance.sourceline}")
                instance.clear()
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path.name} is not well-formed XML: {error.msg}.") from None


def _lexical_example(instance: Any, place: str) -> Example:
    """Of several answers or heads, the first counts."""
    item = next((lexelt.get("item", "") for lexelt in instance.iterancestors("lexelt")), "")
    word = re.sub(r"[.-][nvajr]$", "", item)
    senses = (answer.get("senseid", "") for answer in instance.iter("answer"))
    sense = next((sense for sense in senses if sense not in _NO_SENSE), "")
    parts = ["", "", ""]  # Before, in and after the head.
    head, at = instance.find("context//head"), 0
    for context in instance.iterfind("context"):
        for event, element in etree.iterwalk(context, ("start", "end")):
            at += element is head
            parts[at] += (element.text if event == "start" else element.tail) or ""
    before = re.sub(r"\s+", " ", parts[0] + " " * parts[1][:1].isspace()).lstrip()
    after = re.sub(r"\s+", " ", " " * parts[1][-1:].isspace() + parts[2]).rstrip()
    target = " ".join(parts[1].split())
    sentence = before + target + after
    if not target:
        return Example(word, sense, sentence, place=place)
    return Example(word, sense, sentence, len(before), len(before) + len(target), place)


def _from_semcor(path: Path) -> Iterator[Example]:
    for sentence in read_semcor(path):
        text, spans = running_text(sentence.tokens)
        for token, span in zip(sentence.tokens, spans, strict=True):
            if token.keys:
                yield Example(token.lemma, token.keys[0], text, *span, token.id or "")
