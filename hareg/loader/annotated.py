"""Disambiguated sentences as lines: sense keys, JSON Lines or CoNLL-U."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from hareg.algorithms.disambiguation.results import AnnotatedSentence, Token

_UPOS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV", "c": "CCONJ", "p": "ADP"}
_MARK = re.compile(r"(\S)\1*")
_RESERVED_IN_MISC = re.compile(r"[|=\s]")


def key_lines(sentences: Iterable[AnnotatedSentence]) -> Iterator[str]:
    """`instance-id sense-key`. Raw text has no instances, so its tokens are named `start:end`."""
    for sentence in sentences:
        for token in sentence.tokens:
            if token.id or not sentence.id:
                yield f"{token.id or f'{token.start}:{token.end}'} {token.key or token.label}"


def json_lines(sentences: Iterable[AnnotatedSentence]) -> Iterator[str]:
    """One token a line."""
    return (msgspec.json.encode(token).decode() for s in sentences for token in s.tokens)


def conllu_lines(sentences: Iterable[AnnotatedSentence]) -> Iterator[str]:
    """A multiword term is one row. Senses and character offsets go in the MISC column."""
    for number, sentence in enumerate(sentences, 1):
        if not sentence.text.strip():
            continue
        yield f"# sent_id = {_one_line(sentence.id or str(number))}"
        yield f"# text = {_one_line(sentence.text)}"
        for place, (start, end, lemma, tag, misc) in enumerate(_rows(sentence), 1):
            form = sentence.text[start - sentence.start : end - sentence.start]
            misc["TokenRange"] = f"{start}:{end}"
            if sentence.text[end - sentence.start : end - sentence.start + 1].strip():
                misc["SpaceAfter"] = "No"
            fields = [f"{k}={_RESERVED_IN_MISC.sub('_', v)}" for k, v in misc.items() if v]
            cells = [str(place), _one_line(form), _one_line(lemma), tag, *"_____", "|".join(fields)]
            yield "\t".join(cell or "_" for cell in cells)
        yield ""


def _rows(
    sentence: AnnotatedSentence,
) -> Iterator[tuple[int, int, str, str, dict[str, str | None]]]:
    """The sentence's words and, between them, its punctuation."""
    words = [(t.start, t.end, t.lemma, t.pos, _senses(t)) for t in sentence.tokens]
    words += [(*word, {}) for word in sentence.other_words]
    offset, done = sentence.start, 0
    last = offset + len(sentence.text)
    for start, end, lemma, pos, misc in [
        *sorted(words, key=lambda w: w[0]),
        (last, last, "", None, {}),
    ]:
        for mark in _MARK.finditer(sentence.text, done, start - offset):
            yield offset + mark.start(), offset + mark.end(), mark[0], "PUNCT", {}
        if start < end:
            yield start, end, lemma, _UPOS.get(pos or "", "_"), misc
        done = end - offset


def _senses(token: Token) -> dict[str, str | None]:
    return {
        "Instance": token.id,
        "Sense": token.key,
        "Synset": token.synset.name if token.synset else None,
        "ILI": token.synset.ili if token.synset else None,
        "Label": token.label,
        "Confidence": f"{token.confidence:.3f}",
    }


def _one_line(text: str) -> str:
    return " ".join(text.split())
