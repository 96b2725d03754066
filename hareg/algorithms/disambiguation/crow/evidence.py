"""Why a sense was chosen: what each term of the objective gives it over the runner-up."""

from typing import Any

import numpy as np
from scipy import sparse

from hareg.algorithms.disambiguation.crow.objective import Objective
from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.overlap import gloss_bags
from hareg.algorithms.products import Array

_MOST_SUPPORTERS, _MOST_LEMMAS = 3, 8


def evidence(
    objective: Objective, chosen: Array, support: Array, knowledge: Knowledge
) -> list[dict[str, Any]]:
    """For each target. Its `terms` add up to its `margin`."""
    layout, pairs = objective.problem.layout, objective.problem.pairs
    others = support.copy()
    others[chosen] = -np.inf
    rivals = np.lexsort((-others, layout.target))[layout.starts[:-1]]

    def pulls(values: Array) -> Any:
        """How much each target's choice (a column) favours each other's (a row) over its rival."""
        half = sparse.csr_array((values, (pairs.first, pairs.second)), (len(support),) * 2)
        table = (half + half.T)[:, chosen]
        return table[chosen] - table[rivals]

    terms = {name: scores[chosen] - scores[rivals] for name, scores in objective.terms.items()}
    for name, weight in objective.weights.pairs.items():
        term = f"pairs, {name.partition(':')[0]}"
        terms[term] = terms.get(term, 0) + weight * pulls(pairs.features[name]).sum(axis=1)
    bags, all_pulls = knowledge.derived(gloss_bags), pulls(objective.paired)
    found: list[dict[str, Any]] = []
    for target, (row, rival) in enumerate(zip(chosen.tolist(), rivals.tolist(), strict=True)):
        if row == rival:
            found.append({"runner_up": None, "margin": 0.0, "terms": {}, "supported_by": []})
            continue
        own = slice(*all_pulls.indptr[target : target + 2])
        ranking = sorted(zip(-all_pulls.data[own], all_pulls.indices[own], strict=True))
        entry = layout.candidates[row].entry
        supporters = [
            {
                "text": layout.words[other].text,
                "synset": partner.name,
                "score": round(-float(pull), 3),
                "shared": bags.shared(entry, partner)[:_MOST_LEMMAS],
            }
            for pull, other in ranking[:_MOST_SUPPORTERS]
            for partner in [layout.candidates[chosen[other]].entry]
            if pull < -0.001
        ]
        found.append(
            {
                "runner_up": layout.candidates[rival].entry.name,
                "margin": round(float(support[row] - support[rival]), 3),
                "terms": {name: round(float(gain[target]), 3) for name, gain in terms.items()},
                "supported_by": supporters,
            }
        )
    return found
