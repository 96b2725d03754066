"""The figures of docs/crow.md.

    HAREG_EVAL_DATA=FOLDER python -m benchmarks.measure_crow [PART...]

The parts are accuracy, ablation, amharic and blend.
FOLDER holds wsd/ (the unified all-words sets), similarity/ and amharic/news-paragraphs.txt.xz.
"""

import sys

import numpy as np

import hareg
from benchmarks.crow_data import amharic_news, cases, data_folder, semcor, unified
from benchmarks.crow_optimum import optimum, small_windows
from benchmarks.fit_crow import SEMCOR_STEP, TRUST_IN_PRIOR, fit_weights, trusting
from hareg.algorithms.disambiguation.crow import fitted
from hareg.algorithms.disambiguation.crow.objective import FLIGHT, Objective
from hareg.algorithms.disambiguation.search import crow_search

SETS = ("senseval2", "senseval3", "semeval2007", "semeval2013", "semeval2015")
ALONE = FLIGHT._replace(flock=1, rounds=0)
TERMS = ("prior", "entry", "grammar", "shared words", "topic", "usage", "other uses")
RATINGS = ("SIMLEX-999", "MC-30", "RG-65", "WS-353-SIM", "YP-130")


def outcomes(found, weights, flight=FLIGHT):
    """A record for each instance."""
    rows = []
    for case in found:
        layout = case.problem.layout
        chosen, support = Objective(case.problem, weights).search(flight)
        confidences = layout.shares(support / weights.temperature)
        for word, first, row in zip(layout.words, layout.starts, chosen, strict=False):
            if word.id:
                facts = case.right[row], case.right[first], confidences[row], len(word.candidates)
                rows.append((word.id.partition(".")[0], word.pos or "", *facts))
    return np.rec.fromrecords(rows, names="set,pos,right,first,confidence,senses")


def subsets(found):
    return {
        "ALL": np.ones(len(found), bool),
        "ALL without SemEval-2007": found.set != "semeval2007",
        **{name: found.set == name for name in SETS},
        **{pos: found.pos == pos for pos in "nvar"},
        "not the first sense": ~found.first,
    }


def row(name, *shares):
    print(f"| {name} | " + " | ".join(f"{100 * np.mean(share):.1f}" for share in shares) + " |")


def accuracy(wn):
    data, recipes = unified(wn, "ALL"), ("small", "base", "large")
    results = [outcomes(cases(wn, name, *data), fitted.weights(name)) for name in recipes]
    print("first sense,", *recipes)
    for name, kept in subsets(results[0]).items():
        row(f"{name} | {kept.sum():,}", results[0].first[kept], *(r.right[kept] for r in results))
    found = results[1][results[1].senses > 1]
    print("base, words of several senses: mean confidence, share right")
    for low in (0, 0.4, 0.6, 0.8, 0.9):
        high = {0: 0.4, 0.8: 0.9, 0.9: 1.01}.get(low, low + 0.2)
        band = found[(found.confidence >= low) & (found.confidence < high)]
        row(f"from {low} | {len(band):,}", band.confidence, band.right)


def ablation(wn):
    training = cases(wn, "base", *semcor(wn, SEMCOR_STEP))
    training += cases(wn, "base", *unified(wn, "semeval2007"))
    test, full = cases(wn, "base", *unified(wn, "ALL")), fitted.weights("base")

    def refitted(own, pairs):
        return trusting(fit_weights(training, list(own), list(pairs)), TRUST_IN_PRIOR)

    def show(name, weights, flight=FLIGHT):
        found = outcomes(test, weights, flight)
        others = found.right[found.set != "semeval2007"]
        row(
            name,
            found.right,
            others,
            found.right[~found.first],
            outcomes(training, weights, flight).right,
        )

    print("ALL, without SemEval-2007, not the first sense, the fitting data")
    show("senses alone", refitted(full.own, []))
    show("pairs, one climb", full, ALONE._replace(improve=True))
    show("pairs, the flock", full)
    for term in ("topic", "gloss overlap", "taxonomy", "agreement"):
        kept = [name for name in full.pairs if not name.startswith(term)]
        show(f"no pairwise {term}", refitted(full.own, kept))
    for term in TERMS:
        gone = (term, "other uses") if term == "usage" else term
        kept = [name for name in full.own if not name.startswith(gone)]
        show(f"no {term}", refitted(kept, full.pairs))
    show("no map", refitted([n for n in full.own if "topic (" not in n], full.pairs))

    objectives = [Objective(case.problem, full) for case in test]
    windows = [
        small for o in objectives for window in o.windows() for small in small_windows(*window)
    ]
    best = np.array([optimum(*window) for window in windows])
    print(f"{len(windows):,} windows: the optimum found")
    searches = {
        "best single senses": ALONE._replace(improve=False),
        "one climb": ALONE,
        "flock": FLIGHT,
    }
    for name, flight in searches.items():
        row(name, [crow_search(*window, flight).fitness for window in windows] > best - 1e-4)


def amharic(wn):
    print("first sense, small, base")
    for split in ("dev", "test"):
        documents, gold = amharic_news(wn, split)
        small, base = (
            outcomes(cases(wn, name, documents, gold), fitted.weights(name))
            for name in ("other-small", "other")
        )
        # A labelled word that the analysis has missed counts as wrong.
        shares = (hits.sum() / len(gold) for hits in (base.first, small.right, base.right))
        row(f"{split} | {len(gold)}", *shares)


def blend(wn):
    for name in RATINGS:
        print(name, wn.evaluate(data_folder() / "similarity" / f"EN-{name}.txt", measure="blend"))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, ablation, amharic, blend)}
    for name in sys.argv[1:] or parts:
        parts[name](hareg.open())
