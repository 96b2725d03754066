"""Extended gloss overlap: each word takes the sense whose bag best fits its neighbours' senses."""

import numpy as np

from hareg.algorithms.disambiguation.context import Balance, Context
from hareg.algorithms.disambiguation.problem import Decision, Document, Knowledge, Options
from hareg.algorithms.overlap import gloss_bags, lesk_matrix

REACH = 20
BALANCE = Balance(prior=0.8, fit=1.65, floor=0.02, even=0.2)  # Fitted on SemCor.
_TARGETS_AT_ONCE = 40


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    bags = knowledge.derived(gloss_bags)
    context = Context(document, BALANCE, options.explain)
    entries = [meaning.entry for word in context.words for meaning in word.candidates]
    targets, decisions = range(len(context.words)), []
    for start in targets[::_TARGETS_AT_ONCE]:
        block = targets[start : start + _TARGETS_AT_ONCE]
        wide = context.around(block, REACH)
        rows, columns = context.senses(block), context.senses(wide)
        overlaps = np.nan_to_num(lesk_matrix(bags, entries[rows], entries[columns]))
        # A neighbour's senses count as much as they are likely.
        by_word = np.add.reduceat(
            overlaps * context.priors[columns], context.starts[wide] - columns.start, axis=1
        )
        fits = np.split(by_word, context.starts[block[1:]] - rows.start)
        for target, fit in zip(block, fits, strict=True):
            others = context.others(target, REACH)
            decisions.append(context.decide(target, others, fit[:, others - wide.start]))
    return decisions
