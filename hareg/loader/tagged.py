"""Sense-tagged corpora: the unified XML and key format (Raganato et al. 2017), and SemCor."""

from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from lxml import etree

from hareg.algorithms.disambiguation.corpus import TaggedSentence, TaggedToken
from hareg.errors import InputError
from hareg.loader.source import chunks, read_text

_UNIVERSAL = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
_LETTERS = {"N": "n", "V": "v", "A": "a", "J": "a", "S": "a", "R": "r"}
_KEY_DIGITS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def read_corpus(path: Path, every: int = 1) -> Iterator[TaggedSentence]:
    """The sentences of each `every`th text of SemCor or of a unified XML file."""
    if is_semcor(path):
        return chain.from_iterable(map(read_semcor, semcor_files(path)[::every]))
    texts = groupby(read_unified(path), lambda sentence: sentence.text_id)
    return chain.from_iterable(text for _, text in islice(texts, 0, None, every))


def read_unified(path: Path) -> Iterator[TaggedSentence]:
    """The sentences of `<corpus><text><sentence>`, read as they are needed."""
    number = 0
    for number, element in enumerate(_elements(path, "sentence"), 1):
        text, corpus = element.getparent(), element.getroottree().getroot()
        tokens = [_unified_token(child, path) for child in element.iter("wf", "instance")]
        text_id = "" if text is None else text.get("id") or f"line{text.sourceline}"
        yield TaggedSentence(element.get("id") or f"s{number}", text_id, corpus.get("lang"), tokens)
    if not number:
        raise InputError(
            f"{path} has no <sentence>. The unified format is "
            "<corpus><text><sentence>, holding <wf> and <instance> words."
        )


def _unified_token(element: Any, path: Path) -> TaggedToken:
    text = " ".join((element.text or "").split())
    tag = element.get("pos", "").strip().upper()
    instance = element.get("id", "").strip() if element.tag == "instance" else None
    if instance == "":
        raise InputError(f"{path}, line {element.sourceline}: an <instance> needs an id.")
    pos = _UNIVERSAL.get(tag) or _LETTERS.get(tag)
    return TaggedToken(text, element.get("lemma") or text, pos, instance)


def read_keys(path: Path) -> dict[str, tuple[str, ...]]:
    """Each instance's right senses, from lines of `instance-id sense-key [sense-key...]`."""
    gold: dict[str, tuple[str, ...]] = {}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        fields = line.split()
        if len(fields) == 1:
            raise InputError(f"{path}, line {number}: expected an instance id, then its senses.")
        if fields:
            gold[fields[0]] = (*gold.get(fields[0], ()), *fields[1:])
    return gold


def keys_beside(data: Path) -> Path:
    """Where the unified format keeps the keys of `X.data.xml`: in `X.gold.key.txt`."""
    return data.with_name(f"{data.stem.removesuffix('.data')}.gold.key.txt")


def semcor_files(path: Path) -> list[Path]:
    """The tag files of NLTK's `semcor` folder or a part of it; a tag file stands for itself."""
    files = sorted(path.rglob("br-*.xml")) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{path} holds no SemCor files, which are named like br-a01.xml.")
    return files


def is_semcor(path: Path) -> bool:
    return path.is_dir() or next(_elements(path, None, "start")).tag == "contextfile"


def read_semcor(path: Path) -> Iterator[TaggedSentence]:
    """SemCor's sentences. Names tagged only as `person`, `group` or `location` are no instances,
    nor are words whose sense WordNet 3.0 has lost."""
    for file in semcor_files(path):
        for number, element in enumerate(_elements(file, "s")):
            name = f"semcor.{file.stem}.s{number:03d}"
            words = enumerate(element.iter("wf", "punc"))
            tokens = [_semcor_token(word, f"{name}.t{place:03d}") for place, word in words]
            yield TaggedSentence(name, file.stem, "en", tokens)


def _semcor_token(element: Any, name: str) -> TaggedToken:
    text, lemma = (element.text or "").replace("_", " "), element.get("lemma")
    senses = element.get("lexsn", "").split(";")
    if lemma and senses[0] and not element.get("pn") and element.get("wnsn") != "0":
        keys = tuple(f"{lemma.lower()}%{sense}" for sense in senses)
        return TaggedToken(text, lemma, _KEY_DIGITS.get(senses[0][0]), name, keys)
    content = element.get("cmd") != "ignore" and not element.get("pn")
    return TaggedToken(text, text, _LETTERS.get(element.get("pos", "")[:1]) if content else None)


def _elements(path: Path, tag: str | None, event: str = "end") -> Iterator[Any]:
    """Each `tag` of an XML file, forgotten once it has been used."""
    parser = etree.XMLPullParser((event,), tag=tag, resolve_entities="internal")
    try:
        for chunk in chain(chunks(path), [b""]):
            if chunk:
                parser.feed(chunk)
            else:
                parser.close()
            for _, element in parser.read_events():
                yield element
                element.clear()
                while element.getprevious() is not None and element.getparent() is not None:
                    del element.getparent()[0]
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path} is not well-formed XML: {error.msg}.") from None
