"""`crow`: one joint choice of senses for each window, found by crow search."""

from functools import partial

from hareg.algorithms.disambiguation.crow import fitted, tagging
from hareg.algorithms.disambiguation.crow.evidence import evidence
from hareg.algorithms.disambiguation.crow.objective import FLIGHT, Objective, Problem
from hareg.algorithms.disambiguation.problem import (
    Adviser,
    Decision,
    Document,
    Knowledge,
    Options,
    ranked,
)
from hareg.languages import is_english


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    if not document.targets:
        return []
    recipe = _recipe(document, options.encoder)
    weights = fitted.weights(recipe)
    objective = Objective(Problem.of(document, knowledge, recipe), weights)
    chosen, support = objective.search(FLIGHT.with_options(options), options.seed)
    layout = objective.problem.layout
    scores, confidences = support.tolist(), layout.shares(support / weights.temperature).tolist()
    reasons = evidence(objective, chosen, support, knowledge) if options.explain else None
    starts, decisions = layout.starts.tolist(), []
    for target, (word, row) in enumerate(zip(layout.words, chosen.tolist(), strict=True)):
        own = slice(starts[target], starts[target + 1])
        ranking = ranked(word.candidates, scores[own], confidences[own], row - own.start)
        decisions.append(Decision(ranking, reasons[target] if reasons else None))
    return decisions


def adviser(knowledge: Knowledge, lang: str, options: Options) -> Adviser | None:
    if not is_english(lang):
        return None
    return partial(tagging.advise, knowledge, fitted.WORD_MODELS[options.encoder][0])


def _recipe(document: Document, encoder: str) -> str:
    if is_english(document.language):
        return encoder
    # The multilingual model has nothing to read in a wordnet of bare words, such as OMW's.
    entries = (meaning.entry for _, word in document.targets for meaning in word.candidates)
    readable = encoder != "small" and any(entry.gloss or entry.examples for entry in entries)
    return "other" if readable else "other-small"
