"""ADCSA (Bekhouche et al. 2022): a crow search for the senses whose glosses overlap most."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hareg.algorithms.disambiguation.problem import (
    Decision,
    Document,
    Knowledge,
    Options,
    Word,
    ranked,
)
from hareg.algorithms.disambiguation.search import Flight, crow_search
from hareg.algorithms.inventory import Entry
from hareg.algorithms.overlap import GlossBags, gloss_bags

WINDOW = 40  # The paper's dimension.


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    bags = knowledge.derived(gloss_bags)
    words = [word for _, word in document.targets]
    return [
        decision
        for start in range(0, len(words), WINDOW)
        for decision in _decide(words[start : start + WINDOW], bags, options)
    ]


def objective(words: Sequence[Word], bags: GlossBags) -> tuple[list[int], Any, Any]:
    """The `sizes`, `own` and `pairs` of the search: overlaps alone, as in Equation 6."""
    entries = [meaning.entry for word in words for meaning in word.candidates]
    return [len(word.candidates) for word in words], np.zeros(len(entries)), bags.matrix(entries)


def _decide(words: Sequence[Word], bags: GlossBags, options: Options) -> list[Decision]:
    found = crow_search(*objective(words, bags), Flight().with_options(options), options.seed)
    support, choices = found.support.tolist(), found.choices.tolist()
    chosen = [(word, word.candidates[i].entry) for word, i in zip(words, choices, strict=True)]
    decisions, first = [], 0
    for place, (word, entry) in enumerate(chosen):
        scores = support[first : first + len(word.candidates)]
        first += len(scores)
        evidence = None
        if options.explain:
            others = chosen[:place] + chosen[place + 1 :]
            evidence = {"window_fitness": found.fitness, "context": _overlaps(entry, others, bags)}
        decisions.append(Decision(ranked(word.candidates, scores, chosen=choices[place]), evidence))
    return decisions


def _overlaps(
    entry: Entry, others: Sequence[tuple[Word, Entry]], bags: GlossBags
) -> list[dict[str, Any]]:
    """The five chosen senses that share most with `entry`, and some of what they share."""
    counts = bags.matrix([entry], [other for _, other in others])[0]
    return [
        {
            "word": others[i][0].text,
            "synset": others[i][1].name,
            "overlap": int(counts[i]),
            "shared": bags.shared(entry, others[i][1])[:10],
        }
        for i in np.argsort(-counts, kind="stable")[:5]
        if counts[i]
    ]
