"""Extended gloss overlap: each word takes the sense whose bag best fits its neighbours' senses."""

import numpy as np

from hareg.algorithms.disambiguation.context import Context
from hareg.algorithms.disambiguation.problem import Decision, Document, Knowledge, Options
from hareg.algorithms.overlap import gloss_bags, lesk_matrix

REACH, POWER, FLOOR = 20, 2.0, 1e-3  # Tuned on SemCor.
_TARGETS_AT_ONCE = 40


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    bags = knowledge.derived(gloss_bags)
    context = Context(document, REACH)
    entries = [meaning.entry for word in context.words for meaning in word.candidates]
    targets, decisions = range(len(context.words)), []
    for start in targets[::_TARGETS_AT_ONCE]:
        block = targets[start : start + _TARGETS_AT_ONCE]
        wide = context.widened(block)
        rows, columns = context.senses(block), context.senses(wide)
        overlaps = np.nan_to_num(lesk_matrix(bags, entries[rows], entries[columns]))
        # A neighbour's senses count as much as they are likely.
        by_word = np.add.reduceat(
            overlaps * context.priors[columns], context.starts[wide] - columns.start, axis=1
        )
        fits = np.split(by_word, context.starts[block[1:]] - rows.start)
        for target, fit in zip(block, fits, strict=True):
            others = context.around(target)
            fit = fit[:, [other - wide.start for other in others]]
            decisions.append(context.decide(target, others, fit, POWER, FLOOR, options.explain))
    return decisions
