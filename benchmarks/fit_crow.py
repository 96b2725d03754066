"""Fit `crow`'s spaces and weights, and write them into the package.

    HAREG_EVAL_DATA=FOLDER python -m benchmarks.fit_crow [RECIPE...]

The recipes are small, base, large, other-small and other.
The spaces come from WordNet's own glosses and examples. The English weights come from a third of
SemCor and from SemEval-2007; those for other languages from the Amharic news labels marked `dev`.
"""

import json
import sys

import numpy as np
from scipy import optimize, sparse

import hareg
from benchmarks.crow_data import amharic_news, cases, semcor, unified
from benchmarks.crow_spaces import fit_centres, fit_space
from benchmarks.crow_tagger import fit_tagger
from hareg.algorithms.disambiguation.crow import fitted
from hareg.algorithms.disambiguation.crow.layout import PARTS
from hareg.algorithms.disambiguation.crow.objective import Objective

SEMCOR_STEP = 3
# Text that WordNet has not counted follows its counts less than SemCor does. SemEval-2007 alone
# would trust them two thirds as much.
TRUST_IN_PRIOR = 0.75
# How strongly weights are pulled to zero, and each part of speech's to those of the others.
ENGLISH_PULLS, OTHER_PULLS = (1.0, 30.0), (8.0, 1e6)
# Two hundred labels can bear only a few weights.
OTHER_FEATURES = (
    *("prior: rank", "grammar: word before", "grammar: word after", "shared words: near"),
    *("topic: near", "topic: far"),
    *(f"usage: {view} (xlm-r)" for view in ("definition", "headword", "examples", "topic")),
)
EXAMPLES = "usage: examples (xlm-r)"
OTHER_PAIRS = ("topic: near", "gloss overlap: near", "taxonomy: path", "agreement: same word")


def pair_totals(problem, chosen):
    """For each row and pairwise feature, the sum over the other targets' chosen senses."""
    first, second, features = problem.pairs
    is_chosen = np.zeros(len(problem.layout.target), bool)
    is_chosen[chosen] = True
    ends = [(first, np.flatnonzero(is_chosen[second])), (second, np.flatnonzero(is_chosen[first]))]
    return {
        name: sum(np.bincount(rows[at], values[at], len(is_chosen)) for rows, at in ends)
        for name, values in features.items()
    }


def fit_weights(training, own, pairs, pulls=ENGLISH_PULLS):
    """Maximise each right sense's likelihood given the senses chosen for the other words: first
    without pairs, then with the choices that this gives, then with those of the search."""
    weights = _fit(training, own, [], None, pulls)
    for _ in range(2 if pairs else 0):
        weights = _fit(training, own, pairs, weights, pulls)
    return weights


def _fit(training, own, pairs, previous, pulls):
    blocks = []
    for case in training:
        problem, layout = case.problem, case.problem.layout
        columns = [problem.features[name] for name in own]
        if pairs:
            totals = pair_totals(problem, Objective(problem, previous).search()[0])
            columns += [totals[name] for name in pairs]
        kept = case.scored & (layout.sizes > 1)
        rows, part = kept[layout.target], layout.part[layout.starts[:-1]]
        table = np.array(columns, np.float32).T[rows]
        lemmas = [word.lemma for word in layout.words]
        uses = np.bincount(layout.lemma)[layout.lemma]
        by_target = (np.array(values)[kept] for values in (layout.sizes, part, uses, lemmas))
        blocks.append((table, case.right[rows], *by_target))
    table, right, sizes, part, uses, lemmas = map(np.concatenate, zip(*blocks, strict=True))
    # A few very common words would otherwise set the weights for all.
    _, word, frequency = np.unique(lemmas, return_inverse=True, return_counts=True)
    importance = (uses * np.maximum(frequency[word] / 50, 1)) ** -0.5
    by_part, shared = _newton(table, right, sizes, part, importance, len(own), pulls)
    return fitted.Weights(
        {name: values.tolist() for name, values in zip(own, by_part.T, strict=True)},
        dict(zip(pairs, shared.tolist(), strict=True)),
        1.0,
    )


def _newton(table, right, sizes, part, importance, own, pulls):
    """The first `own` columns get a weight for each part of speech, pulled towards their mean."""
    scale, kinds, width = table.std(axis=0) + 1e-6, len(PARTS), table.shape[1]
    places = [
        np.r_[p * own : (p + 1) * own, kinds * own : kinds * own + width - own]
        for p in range(kinds)
    ]
    to_zero, together = pulls
    penalty = to_zero * np.eye(kinds * own + width - own)
    penalty[: kinds * own, : kinds * own] += together * np.kron(
        np.eye(kinds) - 1 / kinds, np.eye(own)
    )
    groups = []
    for p in np.unique(part):
        rows = np.repeat(part == p, sizes)
        share = np.repeat(importance[part == p] / importance.mean(), sizes[part == p])
        groups.append((places[p], table[rows] / scale, right[rows], sizes[part == p], share))
    weights = np.zeros(len(penalty))
    for step in range(20):
        slope, curve = penalty @ weights, penalty.copy()
        for at, *group in groups:
            own_slope, own_curve = _derivatives(weights[at], *group)
            slope[at] += own_slope
            curve[np.ix_(at, at)] += own_curve
        change = np.linalg.solve(curve, slope)
        weights -= change * (0.7 if step < 2 else 1)
        if slope @ change < 0.1:
            break
    by_part = weights[: kinds * own].reshape(kinds, own) / scale[:own]
    return by_part, weights[kinds * own :] / scale[own:]


def _derivatives(weights, table, right, sizes, share):
    starts, target = np.r_[0, np.cumsum(sizes)], np.repeat(np.arange(len(sizes)), sizes)
    sums = sparse.csr_array((np.ones(len(target), "f4"), np.arange(len(target)), starts))
    scores = table @ weights.astype("f4")
    chances = np.exp(scores - np.maximum.reduceat(scores, starts[:-1])[target]) + 1e-12
    chances /= (sums @ chances)[target]
    wanted = chances * right / (sums @ (chances * right))[target]
    centred = table - (sums @ (table * chances[:, None]))[target]
    weighted = centred * np.sqrt(chances * share, dtype="f4")[:, None]
    return ((chances - wanted) * share).astype("f4") @ table, weighted.T @ weighted


def trusting(weights, trust):
    own = {
        name: [value * (trust if name.startswith("prior") else 1) for value in values]
        for name, values in weights.own.items()
    }
    return weights._replace(own=own)


def calibrated(weights, *sets):
    """With the temperature that makes right answers likeliest, each set counting alike."""
    solved = [[(c, Objective(c.problem, weights).search()[1]) for c in own] for own in sets]

    def surprise(case, support, temperature):
        layout = case.problem.layout
        chances = layout.total(layout.shares(support / temperature) * case.right)
        return -np.log(chances[layout.starts[:-1]][case.scored])

    def loss(temperature):
        return sum(
            np.concatenate([surprise(*s, temperature) for s in own]).mean() for own in solved
        )

    return weights._replace(temperature=optimize.minimize_scalar(loss, bounds=(0.5, 3)).x)


def save(name, weights):
    def section(values):
        lines = [f'    "{key}": {json.dumps(np.round(v, 3).tolist())}' for key, v in values.items()]
        return "{\n" + ",\n".join(lines) + "\n  }" if lines else "{}"

    (fitted.FOLDER / f"{name}.json").write_text(
        f'{{\n  "own": {section(weights.own)},\n  "pairs": {section(weights.pairs)},\n'
        f'  "temperature": {weights.temperature:.3f}\n}}\n'
    )


def synsets_of(knowledge, lexicon):
    entries = knowledge.inventory.entries
    return [entries[id] for id in sorted(entries) if entries[id].lexicon == lexicon]


def fit_english(wn, encoder):
    knowledge, (documents, gold) = wn.knowledge(), semcor(wn, SEMCOR_STEP)
    met = {m.entry.id: m.entry for d in documents for t in d.targets for m in t.word.candidates}
    entries = [met[id] for id in sorted(met)]
    fit_centres(knowledge, entries)
    for model in fitted.WORD_MODELS[encoder]:
        fit_space(knowledge, model, entries, synsets_of(knowledge, "pwn"), documents[::6])
    fit_tagger(knowledge, fitted.WORD_MODELS[encoder][0])
    sets = cases(wn, encoder, documents, gold), cases(wn, encoder, *unified(wn, "semeval2007"))
    problem = sets[0][0].problem
    weights = fit_weights(sets[0] + sets[1], list(problem.features), list(problem.pairs.features))
    save(encoder, calibrated(trusting(weights, TRUST_IN_PRIOR), *sets))


def fit_other(wn, recipe):
    knowledge = wn.knowledge()
    entries, (documents, gold) = synsets_of(knowledge, "amwn"), amharic_news(wn, "dev")
    for model in fitted.WORD_MODELS[recipe]:
        fit_space(knowledge, model, entries, entries, documents[:50])
    training = cases(wn, recipe, documents, gold)
    own = [name for name in OTHER_FEATURES if name in training[0].problem.features]
    # The labelled words all have examples. To have none must count as an average fit to them.
    fits = [c.problem.features[EXAMPLES] for c in training if EXAMPLES in own]
    average = np.mean([fit[fit != 0].mean() for fit in fits]) if fits else 0
    for fit in fits:
        fit[fit == 0] = average
    weights = fit_weights(training, own, OTHER_PAIRS, OTHER_PULLS)
    if fits:
        weights.own["entry: no examples"] = [average * value for value in weights.own[EXAMPLES]]
    # The Amharic labels say nothing of counts, which another wordnet may have.
    weights.own["prior: count"] = fitted.weights("base").own["prior: count"]
    save(recipe, weights)


if __name__ == "__main__":
    for name in sys.argv[1:] or fitted.WORD_MODELS:
        (fit_other if name.startswith("other") else fit_english)(hareg.open(), name)
