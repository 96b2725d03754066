"""How time and memory grow with a generated wordnet, and with a text.

    python -m benchmarks.scale [TIMES]

Each size runs in a process and a database of its own. Times are CPU seconds, Hareg's and Neo4j's
together.
"""

import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import hareg
from benchmarks.speed.measure import Bench
from hareg.memory import bulk
from hareg.model import Lexicon, LexiconData, Link, SenseRecord, SynsetRecord, WordRecord
from hareg.settings import Settings

ENGLISH_SYNSETS = 117_659


def generated(size):
    """English WordNet's proportions: 1.76 senses and 1.33 words a synset, 2% with two parents."""
    draw, data = random.Random(size), LexiconData(Lexicon("big", "en"))
    words = size * 4 // 3
    data.words = [WordRecord(f"big-w{n}", f"word{n}", "n") for n in range(words)]
    for n in range(size):
        gloss = " ".join(f"word{draw.randrange(words)}" for _ in range(6))
        data.synsets.append(SynsetRecord(f"big-{n}", "n", gloss=gloss))
        parents = {draw.randrange(n) for _ in range(1 + (draw.random() < 0.02)) if n}
        data.links += [Link(f"big-{n}", "HYPERNYM", f"big-{parent}") for parent in parents]
    for n in range(int(size * 1.76)):
        sense = f"big-s{n}", f"big-w{n % words}", f"big-{n % size}", 1 + n // words, 1 + n // size
        data.senses.append(SenseRecord(*sense))
    return data


@contextmanager
def costing(costs, work, wn):
    def used():
        return time.process_time() + sum(wn.database.process().cpu_times()[:2])

    before = used()
    yield
    costs[work] = used() - before


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3


def wordnet_costs(times):
    size, costs = ENGLISH_SYNSETS * times, {}
    with (
        tempfile.TemporaryDirectory() as home,
        hareg.open(Settings(home=Path(home), lexicons="none")) as wn,
    ):
        try:
            wn.view()
            with bulk():
                data = generated(size)
            with costing(costs, "Checking and loading, s", wn):
                wn.store_lexicons([data])
            del data
            with costing(costs, "Projecting and warming up, s", wn):
                wn.warm_up()
            pairs = [[f"big-{random.randrange(size)}" for _ in "ab"] for _ in range(1_000_000)]
            with costing(costs, "1,000,000 pairs, s", wn):
                wn.similarities(pairs)
            with costing(costs, "1,000 live paths, s", wn):
                for pair in pairs[:1_000]:
                    wn.path(*pair)
            with costing(costs, "20 edits, each with a score, s", wn):
                for n in range(size - 20, size):
                    wn.change(
                        [
                            {
                                "op": "link",
                                "source": f"big-{n}",
                                "relation": "hypernym",
                                "target": "big-1",
                            }
                        ]
                    )
                    assert wn.similarity(f"big-{n}", "big-1", "path") == 1 / 2
            costs["Neo4j's memory, MB"] = wn.database.process().memory_info().rss / 1e6
        finally:
            wn.database.stop()
    return costs | {"Hareg's peak memory, MB": peak_megabytes()}


def text_costs(times):
    costs = {}
    with hareg.open() as wn:
        text = Bench(wn, Path()).text(2_000 * times)
        wn.disambiguate("The encoders are loaded before the clock starts.")
        for work in ("`crow` on a text, s", "`crow` on that text again, s"):
            with costing(costs, work, wn):
                assert sum(1 for _ in wn.disambiguate_stream(text))
    return costs | {"Peak memory on that text, MB": peak_megabytes()}


if __name__ == "__main__":
    factor = int(sys.argv[1]) if sys.argv[1:] else 10
    print(f"| | Once | {factor} times | Growth |\n|---|---|---|---|")
    for measure in (wordnet_costs, text_costs):
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
            small, large = pool.map(measure, (1, factor))
        for name, cost in small.items():
            print(
                f"| {name} | {cost:,.1f} | {large[name]:,.1f} | {large[name] / cost:.1f}× |",
                flush=True,
            )
