"""The baseline: each word's first sense."""

from collections.abc import Sequence

from hareg.algorithms.disambiguation.problem import Decision, Document, Knowledge, Options, ranked
from hareg.algorithms.inventory import Meaning


def priors(candidates: Sequence[Meaning]) -> list[float]:
    """Each candidate's chance before any context: its count plus 1/place, as a share of all.
    A wordnet without counts thus still prefers its earlier senses."""
    weights = [meaning.member.count + 1 / place for place, meaning in enumerate(candidates, 1)]
    total = sum(weights)
    return [weight / total for weight in weights]


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    decisions = []
    for _, word in document.targets:
        evidence = None
        if options.explain:
            counts = [meaning.member.count for meaning in word.candidates]
            evidence = {"count": counts[0], "count_of_all_senses": sum(counts)}
        ranking = ranked(word.candidates, priors(word.candidates), chosen=0)
        decisions.append(Decision(ranking, evidence))
    return decisions
