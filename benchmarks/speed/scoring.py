"""Similarity, beside NLTK and `wn`. A peer's time is scaled up from a sample of the same pairs."""

import random
from functools import partial

from benchmarks.speed.measure import Ratio, seconds

_SAMPLE = 5_000


def nltk_time_per_pair(pairs, measure):
    from nltk.corpus import wordnet_ic

    extra = [wordnet_ic.ic("ic-brown.dat")] if measure in ("res", "jcn", "lin") else []
    calls = [partial(getattr(a, f"{measure}_similarity"), b, *extra) for a, b in pairs]
    # The first pass fills NLTK's caches.
    return seconds(lambda: [call() for call in calls], repeats=2) / len(calls)


def pairs(bench):
    import wn.similarity

    drawn = bench.noun_pairs(1_000_000)

    # Copies, as if read from a file: no name comes with its hash worked out.
    def fresh():
        return [(f"{a.name()} "[:-1], f"{b.name()} "[:-1]) for a, b in drawn]

    package, _ = bench.wn_package
    in_package = [[package.synset(f"pwn-{s.offset():08d}-n") for s in p] for p in drawn[:300]]
    for measure in ("path", "wup", "lch"):
        bench.wn.similarities([("dog.n.01", "cat.n.01")], measure)
        ours = min(seconds(partial(bench.wn.similarities, fresh(), measure)) for _ in range(3))
        work = f"`{measure}`, 1,000,000 named pairs"
        theirs = nltk_time_per_pair(drawn[:_SAMPLE], measure) * len(drawn)
        yield Ratio.of_times(work, ours, "NLTK", theirs, 300)
        score, extra = getattr(wn.similarity, measure), [19] if measure == "lch" else []
        calls = [partial(score, a, b, *extra) for a, b in in_package]
        theirs = seconds(lambda calls=calls: [call() for call in calls]) / len(calls) * len(drawn)
        yield Ratio.of_times(work, ours, "`wn`", theirs, 300)


def matrix(bench):
    rows, columns = (random.sample(bench.nouns, 2_000) for _ in "ab")
    names = [[synset.name() for synset in axis] for axis in (rows, columns)]
    sample = [(random.choice(rows), random.choice(columns)) for _ in range(_SAMPLE)]
    for measure in ("path", "wup", "lch", "res", "jcn", "lin"):
        ours = seconds(partial(bench.wn.similarity_matrix, *names, measure, "brown"), repeats=4)
        theirs = nltk_time_per_pair(sample, measure) * 2_000**2
        goal = 40 if measure in ("res", "jcn", "lin") else 2_000
        yield Ratio.of_times(f"`{measure}`, 2,000 × 2,000", ours, "NLTK", theirs, goal)


def single(bench):
    drawn = bench.noun_pairs(_SAMPLE)
    names = [(a.name(), b.name()) for a, b in drawn]
    ours = seconds(lambda: [bench.wn.similarity(a, b) for a, b in names], repeats=2) / len(names)
    theirs = nltk_time_per_pair(drawn, "wup")
    yield Ratio.of_times("One `wn.similarity` call", ours, "NLTK's `wup`", theirs, 20)
