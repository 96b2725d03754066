"""Loading, live queries and edits."""

import random
import time
from dataclasses import replace
from functools import partial
from itertools import takewhile

import neo4j
import numpy as np

import hareg
from benchmarks.speed.measure import Ratio, Wait, duration, seconds
from hareg.queries.statements import statement

_IS_A = "HYPERNYM|INSTANCE_HYPERNYM|TROPONYM_OF"
_UP_A, _UP_B = (f"(:Synset {{id: $ids[{side}]}})-[:{_IS_A}*0..]->(c)" for side in (0, 1))
# Without it, Neo4j walks down from the ancestors, and takes hundreds of times as long.
_HINT = "USING JOIN ON c"
_PLAIN = {
    "depth": f"MATCH p = {_UP_A} WHERE NOT (c)-[:{_IS_A}]->() "
    "RETURN min(length(p)), max(length(p))",
    "lowest_common_subsumers": f"MATCH {_UP_A} MATCH {_UP_B} {_HINT} "
    f"MATCH p = (c)-[:{_IS_A}*0..]->() RETURN c.id, max(length(p)) AS depth "
    "ORDER BY depth DESC LIMIT 1",
    "shortest_path": f"MATCH p = {_UP_A} MATCH q = {_UP_B} {_HINT} "
    "RETURN [s IN nodes(p) | s.id], "
    "[s IN nodes(q) | s.id] ORDER BY length(p) + length(q) LIMIT 1",
}
_SECONDS_A_QUERY = 12
_TITLES = {"depth": "depth", "lowest_common_subsumers": "LCS", "shortest_path": "path"}


def loading(bench):
    bench.wn.view()
    _, theirs = bench.wn_package
    with hareg.open(replace(bench.wn.settings, home=bench.scratch / "load", lexicons="pwn")) as wn:
        try:
            ours = seconds(wn.view)
        finally:
            wn.database.stop()
    yield Ratio.of_times("Loading English into a new database", ours, "`wn.add`", theirs, 2)


def live_queries(bench):
    """Each query and its plain rival take turns on one connection, to meet the same noise."""
    state, address = bench.wn.view().state, bench.wn.database.start()
    drawn = [[f"pwn-{s.offset():08d}-n" for s in pair] for pair in bench.noun_pairs(12_000)]
    fixed = {"lexicons": state.enabled, "pivot": state.pivot, "most": 100_001}
    with (
        neo4j.GraphDatabase.driver(
            address.uri, auth=("neo4j", address.password), notifications_min_severity="OFF"
        ) as driver,
        driver.session(database="neo4j") as session,
    ):

        def timed(query, **values):
            return seconds(lambda: list(session.run(query, values)))

        for name, plain in _PLAIN.items():
            times, end = [], time.monotonic() + _SECONDS_A_QUERY
            for ids in takewhile(lambda _, end=end: time.monotonic() < end, drawn):
                own = timed(statement(name), id=ids[0], ids=ids, **fixed)
                times.append((own, timed(plain, ids=ids), timed("RETURN 1")))
            # The first half warms Java's compiler.
            ours, theirs, idle = np.array(times[len(times) // 2 :]).T
            rival = "one-line Cypher" + " with a join hint" * (_HINT in plain)
            work = f"Live {_TITLES[name]}"
            yield Ratio.of_times(f"{work}, median", np.median(ours), rival, np.median(theirs), 1)
            if _HINT in plain:
                bare = np.median([timed(plain.replace(_HINT, ""), ids=ids) for ids in drawn[:9]])
                yield Ratio.of_times(f"{work}, median", np.median(ours), "one-line Cypher", bare, 1)
            slow, floor = np.percentile(ours, 99), np.percentile(idle, 99)
            yield Ratio(
                f"{work}, p99", duration(slow), f"`RETURN 1`: {duration(floor)}", floor / slow, 0.2
            )


def edit(bench):
    wn = bench.wn
    wn.warm_up()
    english = random.sample(bench.nouns, 100)
    new = {"op": "add_synset", "lexicon": "timed", "pos": "n", "words": ["ቃል"]}
    made = wn.change(
        [{"op": "create_lexicon", "lexicon": "timed", "language": "am"}]
        + [new | {"english": synset.name()} for synset in english]
    ).created

    def link_and_score(lower, upper):
        wn.change([{"op": "link", "source": lower, "relation": "hypernym", "target": upper}])
        assert wn.similarity(lower, upper, "path") == 1 / 2

    def add_and_score(upper):
        link = {"op": "link", "source": "new", "relation": "hypernym", "target": upper}
        (lower,) = wn.change([new | {"ref": "new"}, link]).created
        assert wn.similarity(lower, upper, "path") == 1 / 2

    try:
        wn.taxonomy()
        links = [
            seconds(partial(link_and_score, made[n], random.choice(made[:n])))
            for n in range(1, 100)
        ]
        synsets = [seconds(partial(add_and_score, upper)) for upper in made[:50]]
    finally:
        wn.drop_lexicon("timed", force=True)
    for work, times in (("a link", links), ("a linked synset", synsets)):
        ours = f"{duration(np.median(times))} (p95 {duration(np.percentile(times, 95))})"
        yield Ratio(
            f"Adding {work}, then its similarity", ours, "100 ms", 0.1 / np.median(times), 1
        )
    yield Wait(
        "`wn.describe` of a random synset",
        seconds(lambda: [wn.describe(s.name()) for s in english]) / 100,
    )
