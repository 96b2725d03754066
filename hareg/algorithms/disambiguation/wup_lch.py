"""Nessah et al. (2024): the sense whose Wu-Palmer and Leacock-Chodorow vectors agree most."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hareg.algorithms.ancestors import DEPTH
from hareg.algorithms.disambiguation.first_sense import priors
from hareg.algorithms.disambiguation.problem import (
    Decision,
    Document,
    Knowledge,
    Options,
    Word,
    ranked,
)
from hareg.algorithms.inventory import Entry, Inventory, Meaning
from hareg.algorithms.taxonomy import Taxonomy

HEIGHT = 19  # The paper's D.
# The paper lets a context grow without end, at quadratic cost.
MOST_TERMS = 100


class Term(NamedTuple):
    """A word of the context: a noun, or the noun that stands for a verb, in its first sense."""

    noun: str
    written: str
    entry: Entry


def similarities(depths: ArrayLike, lengths: ArrayLike) -> tuple[NDArray[Any], NDArray[Any]]:
    """Algorithm 2's two vectors, from the subsumers' depths and the paths' lengths."""
    twice, length = 2 * np.asarray(depths), np.maximum(lengths, 1)
    return (twice + 1) / (twice + length), -np.log10(length / (2 * HEIGHT))


def cosine(first: NDArray[Any], second: NDArray[Any]) -> NDArray[Any]:
    """Equation 14, along the last axis; 0 for a vector of zeros."""
    norms = np.linalg.norm(first, axis=-1) * np.linalg.norm(second, axis=-1)
    cosines: NDArray[Any] = (first * second).sum(axis=-1) / np.where(norms, norms, 1)
    return cosines


def contexts(sentences: Sequence[Sequence[str]]) -> Iterator[range]:
    """Algorithm 1: the runs of sentences, each a list of terms, that carry one meaning."""
    spread = Counter(term for terms in sentences for term in set(terms))
    idf = {term: math.log(len(sentences) / count) for term, count in spread.items()}
    start, held = 0, list(sentences[0]) if sentences else []
    for number, terms in enumerate(sentences[1:], 1):
        known = set(held)
        first = math.fsum(idf[term] for term in held) / (len(held) or 1)
        second = math.fsum(idf[term] for term in terms if term not in known) / (len(terms) or 1)
        # The city-block distance from V1 + V2 to either vector is the other's sum.
        if second <= first + 1e-12 and len(known.union(terms)) <= MOST_TERMS:
            held += terms
        else:
            yield range(start, number)
            start, held = number, list(terms)
    if sentences:
        yield range(start, len(sentences))


def nominal(meaning: Meaning, inventory: Inventory) -> Meaning | None:
    """A noun sense itself; for a verb sense, the derived noun that is spelt most like it."""
    if meaning.pos != "v":
        return meaning if meaning.pos == "n" else None
    nouns = [
        Meaning(entry, member)
        for relation, entry in inventory.neighbours(meaning.entry)
        if relation == "derivation" and entry.pos == "n"
        for member in entry.members
    ]

    def likeness(noun: Meaning) -> tuple[bool, int, int, str]:
        # The act (`completion`) rather than whoever does it (`completer`).
        shared = sum(takewhile(bool, map(eq, noun.lemma, meaning.lemma)))
        return noun.entry.lexfile != "noun.person", shared, noun.member.count, noun.member.id

    return max(nouns, key=likeness, default=None)


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    inventory, taxonomy = knowledge.inventory, knowledge.taxonomy()
    words = [[word for word in s.words if word.candidates] for s in document.sentences]
    terms = [[_term(word, inventory) for word in sentence] for sentence in words]
    decisions = []
    for run in contexts([[term.noun for term in sentence if term] for sentence in terms]):
        context: dict[str, Term] = {}
        for term in filter(None, (term for number in run for term in terms[number])):
            context.setdefault(term.noun, term)
        for number in run:
            for word, own in zip(words[number], terms[number], strict=True):
                others = [term for noun, term in context.items() if not own or noun != own.noun]
                decisions.append(_decide(word, others, inventory, taxonomy, options.explain))
    return decisions


def _term(word: Word, inventory: Inventory) -> Term | None:
    noun = next(filter(None, (nominal(meaning, inventory) for meaning in word.candidates)), None)
    if noun is None:
        return None
    if word.candidates[0].pos == "v":
        senses = inventory.under_key(noun.member.search_keys[0], noun.entry.language)
        noun = next((sense for sense in senses if sense.pos == "n"), noun)
    return Term(noun.member.search_keys[0], word.text, noun.entry)


def _decide(
    word: Word, terms: Sequence[Term], inventory: Inventory, taxonomy: Taxonomy, explain: bool
) -> Decision:
    nouns = {i: noun for i, m in enumerate(word.candidates) if (noun := nominal(m, inventory))}
    senses = taxonomy.lines(noun.entry.id for noun in nouns.values())
    context = taxonomy.lines(term.entry.id for term in terms)
    met = taxonomy.meetings(np.repeat(senses, len(context)), np.tile(context, len(senses)))
    lcs, _, _, lengths = met.reshape(len(senses), len(context), 4).transpose(2, 0, 1)
    if not (lcs >= 0).any():
        cause = "no noun of its context is connected to it" if nouns else "it has no noun form"
        evidence = {"fallback": f"The first sense, because {cause}."} if explain else None
        return Decision(ranked(word.candidates, priors(word.candidates), chosen=0), evidence)
    depths = taxonomy.table[:, DEPTH]
    wup, lch = (np.where(lcs >= 0, values, 0) for values in similarities(depths[lcs], lengths))
    scores = np.zeros(len(word.candidates))
    # Rounding keeps equal cosines equal, so that sense order decides between them.
    scores[list(nouns)] = cosine(wup, lch).clip(0).round(12)
    ranking = ranked(word.candidates, scores.tolist())
    if not explain:
        return Decision(ranking)
    tables = [
        {
            "synset": word.candidates[place].entry.name,
            "noun": noun.entry.name,
            "depth": int(depths[senses[row]]),
            "cosine": float(scores[place]),
            "rows": [
                {
                    "word": term.written,
                    "noun": term.entry.name,
                    "depth": int(depths[context[column]]),
                    "lcs": taxonomy.names[lcs[row, column]] or taxonomy.ids[lcs[row, column]],
                    "lcs_depth": int(depths[lcs[row, column]]),
                    "length": int(lengths[row, column]),
                    "wup": float(wup[row, column]),
                    "lch": float(lch[row, column]),
                }
                for column, term in enumerate(terms)
                if lcs[row, column] >= 0
            ],
        }
        for row, (place, noun) in enumerate(nouns.items())
    ]
    return Decision(ranking, {"senses": tables})
