"""Precision of the dictionary import on the NMSU Amharic-English lists.

    HAREG_EVAL_DATA=DIR python benchmarks/dictionary.py [--fit]

The words are split in two by a hash. `--fit` sees only the development half's OMW links, and
the starter's links for words outside the reported set. The report uses the other half.
"""

import argparse
import os
import zlib
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.stats import binomtest

import hareg
from hareg.algorithms.inventory import Inventory
from hareg.languages import language
from hareg.loader import dictionary
from hareg.loader.builder import Builder
from hareg.loader.dictionary_proposals import Evidence, Proposer
from hareg.model import Lexicon, LexiconData

Links = dict[tuple[str, str], set[str]]  # The ILIs of each folded word and part of speech.
fold = language("am").fold
# People made the OMW links, so each counts for more than one of the starter's.
OMW_WEIGHT, RIDGE = 4, 0.3


def links_of(data: LexiconData) -> Links:
    words, ilis = {w.id: w for w in data.words}, {s.id: s.ili for s in data.synsets}
    links: Links = defaultdict(set)
    for sense in data.senses:
        if ili := ilis[sense.synset]:
            links[fold(words[sense.word].lemma), words[sense.word].pos].add(ili)
    return dict(links)


def held_out(word: str) -> bool:
    return zlib.crc32(word.encode()) % 2 == 1


def fit(paths: list[Path], inventory: Inventory, omw: Links, starter: Links) -> Evidence:
    """The weights under which the known links are likeliest, with a light ridge penalty."""
    reported = {word for word, _ in omw if held_out(word)}
    proposer, cases = Proposer(inventory), []
    for row, pos in dictionary.read_rows(Builder(Lexicon("nmsu", "am")), paths):
        key = fold(row.cells["word"]), pos
        right = omw.get(key, set()) | starter.get(key, set())
        if (
            right
            and key[0] not in reported
            and (found := proposer.evidence(row.cells["gloss"], pos))
        ):
            hits = np.array([entry.ili in right for entry, _ in found])
            features = np.array([evidence for _, evidence in found], dtype=float)
            # The last row stands for "none of these".
            padded = np.vstack([features, np.zeros(len(Evidence._fields))])
            cases.append((padded, np.append(hits, not hits.any()), OMW_WEIGHT if key in omw else 1))

    def loss(weights: np.ndarray) -> float:
        odds = [(np.exp(features @ weights), hits, weight) for features, hits, weight in cases]
        fit = sum(weight * np.log(o[hits].sum() / o.sum()) for o, hits, weight in odds)
        return RIDGE * weights @ weights - fit

    print(f"Fitting on {len(cases)} rows")
    return Evidence(*minimize(loss, np.zeros(len(Evidence._fields))).x.round(2).tolist())


def report(data: LexiconData, gold: Links) -> None:
    words, ilis = {w.id: w for w in data.words}, {s.id: s.ili for s in data.synsets}
    judged = [
        (sense.confidence, ilis[sense.synset] in gold[key])
        for sense in data.senses
        if ilis[sense.synset]
        and (key := (fold(words[sense.word].lemma), words[sense.word].pos)) in gold
    ]
    for name, least in (("confident", dictionary.CONFIDENT), ("proposed", dictionary.LINKED)):
        verdicts = [right for confidence, right in judged if confidence >= least]
        low, high = binomtest(sum(verdicts), len(verdicts)).proportion_ci(method="wilson")
        share = f"{sum(verdicts)}/{len(verdicts)} = {np.mean(verdicts):.1%}"
        print(f"{name} (confidence {least} or more): {share}, 95% interval {low:.0%} to {high:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true", help="print newly fitted weights")
    arguments = parser.parse_args()
    paths = sorted(Path(os.environ["HAREG_EVAL_DATA"], "amharic").glob("NMSU-*"))
    wn = hareg.open()
    omw = links_of(wn.read_lexicon("omw-am"))
    if arguments.fit:
        print(fit(paths, wn.inventory(), omw, links_of(wn.read_lexicon("amwn"))))
        return
    data = dictionary.read(paths, Lexicon("nmsu", "am"), wn.inventory())
    print(dictionary.tally(data))
    report(data, {key: ilis for key, ilis in omw.items() if held_out(key[0])})


if __name__ == "__main__":
    main()
