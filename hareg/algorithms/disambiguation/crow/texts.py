"""The texts that `crow` has encoded: a synset's definition and examples, and a document."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import regex

from hareg.algorithms.disambiguation.problem import Document
from hareg.algorithms.encoder import Marked
from hareg.algorithms.inventory import Entry
from hareg.algorithms.vectors import definition
from hareg.languages import language
from hareg.languages.base import Span

Spanned = tuple[str, Sequence[Span]]  # A sentence, and the places in it that need a vector.
_RUN_CHARACTERS = 700
_MOST_EXAMPLES, _EXAMPLE_CHARACTERS = 16, 1_000
_PART = regex.compile(r"[\p{L}\p{M}\p{N}]+")


def marked_definition(entry: Entry) -> Marked:
    """The whole definition, then each of the synset's words in it."""
    text, spans = definition(entry)
    return Marked(text, (None, *spans))


def marked_examples(entry: Entry) -> list[Marked]:
    """Each example in which one of the synset's words can be found, with that word."""
    texts = (example[:_EXAMPLE_CHARACTERS] for example in entry.examples[:_MOST_EXAMPLES])
    return [Marked(text, (span,)) for text in texts if (span := next(_uses(entry, text), None))]


def _uses(entry: Entry, text: str) -> Iterator[Span]:
    found = list(_PART.finditer(text))
    rules = language(entry.language)
    lemmas = [
        lemmas_of(word[0], entry.language).union(rules.opening_keys(rules.fold(word[0])))
        for word in found
    ]
    terms = [_PART.findall(key) for member in entry.members for key in member.search_keys]
    # A phrasal verb may stand apart from its particle, so a term's first word is the last resort.
    for parts in filter(None, [*terms, *(term[:1] for term in terms if len(term) > 1)]):
        for first in range(len(found) - len(parts) + 1):
            if all(part in lemmas[first + step] for step, part in enumerate(parts)):
                yield found[first].start(), found[first + len(parts) - 1].end()


@lru_cache(50_000)
def lemmas_of(word: str, lang: str) -> frozenset[str]:
    """Every key that a word may be a form of, whether or not a lexicon has it."""
    return frozenset(candidate.key for candidate in language(lang).candidates(word))


def target_spans(document: Document) -> list[Spanned]:
    return [
        (sentence.text, [(word.start, word.end) for word in sentence.words if word.candidates])
        for sentence in document.sentences
    ]


def marked_runs(sentences: Iterable[Spanned]) -> list[Marked]:
    """Runs of sentences with their spans. A word is read better among a few sentences than in its
    own alone, and at no greater cost."""
    runs: list[Marked] = []
    spans: list[Span] = []
    text = ""
    for sentence, own in sentences:
        if text and len(text) + len(sentence) > _RUN_CHARACTERS:
            runs.append(Marked(text, tuple(spans)))
            text, spans = "", []
        spans += [(len(text) + start, len(text) + end) for start, end in own]
        text += sentence + " "
    return [run for run in (*runs, Marked(text, tuple(spans))) if run.spans]
