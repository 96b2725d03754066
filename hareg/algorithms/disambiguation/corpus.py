"""Text that a corpus has already split, lemmatised and tagged, and the documents made of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

DOCUMENT_TOKENS = 3_000
_CLINGS_TO_PREVIOUS = re.compile(r"[,.;:!?%)\]}।።፣፤]+|''|['’](s|re|ve|ll|d|m)?|n['’]t", re.I)
_CLINGS_TO_NEXT = frozenset(("(", "[", "{", "``", "$"))


class TaggedToken(NamedTuple):
    text: str
    lemma: str
    pos: str | None  # None for a function word or punctuation.
    id: str | None = None  # Only an instance, a word to be scored, has one.
    keys: tuple[str, ...] = ()  # The right senses, where the corpus itself holds them.


class TaggedSentence(NamedTuple):
    id: str
    text_id: str
    language: str | None
    tokens: Sequence[TaggedToken]


def running_text(tokens: Sequence[TaggedToken]) -> tuple[str, list[tuple[int, int]]]:
    """A sentence as people write it, and where each token stands in it."""
    parts, spans, end, previous = [], [], 0, "("
    for token in tokens:
        if previous not in _CLINGS_TO_NEXT and not _CLINGS_TO_PREVIOUS.fullmatch(token.text):
            parts.append(" ")
            end += 1
        parts.append(token.text)
        spans.append((end, end + len(token.text)))
        end, previous = end + len(token.text), token.text
    return "".join(parts), spans


def excerpts(sentences: Iterable[TaggedSentence]) -> Iterator[list[TaggedSentence]]:
    """The sentences of each text, a long text in several runs."""
    run: list[TaggedSentence] = []
    size = 0
    for sentence in sentences:
        size += len(sentence.tokens)
        if run and (sentence.text_id != run[0].text_id or size > DOCUMENT_TOKENS):
            yield run
            run, size = [], len(sentence.tokens)
        run.append(sentence)
    if run:
        yield run
