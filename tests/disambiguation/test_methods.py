"""The methods that need no encoder, on a wordnet small enough to work out by hand."""

import math

import networkx as nx
import numpy as np
import pytest

from hareg.algorithms.disambiguation import adcsa, first_sense, lesk, pagerank
from hareg.algorithms.disambiguation.pipeline import Passage, Reader
from hareg.algorithms.disambiguation.problem import Knowledge, Options
from hareg.algorithms.disambiguation.sense_graph import graph_of
from hareg.algorithms.inventory import Entry, Inventory, Member
from hareg.algorithms.overlap import GlossBags, lesk_matrix, lesk_pairs


def entry(name, gloss, count=0, links=(), lang="en", ili=None):
    lemma, rank = name.split(".")
    member = Member(name, name, lemma, int(rank), count, "reviewed", (lemma,), ())
    related = tuple(("also", link) for link in links)
    return Entry(name, name, "n", lang, lang, "reviewed", ili, None, gloss, (), (member,), related)


ENTRIES = {
    e.id: e
    for e in [
        entry("bank.1", "a firm that lends money", 3, ["loan.1"]),
        entry("bank.2", "the land beside a river", 1, ["river.1"], ili="i2"),
        entry("loan.1", "money for a time", 0, ["bank.1"]),
        entry("river.1", "water between banks", 0, ["bank.2"]),
        entry("water.1", "the liquid of rivers"),
        entry("money.1", "coins"),
        entry("ዳር.1", "", lang="am", ili="i2"),
    ]
}
INVENTORY = Inventory(ENTRIES.values(), ["en", "am"], "en")
KNOWLEDGE = Knowledge(INVENTORY, None, None, None)


def decide(method, text, **options):
    document = Reader(INVENTORY, "en").raw(Passage(text, 0))
    decisions = method.disambiguate(document, KNOWLEDGE, Options(**options))
    return {t.word.lemma: d for t, d in zip(document.targets, decisions, strict=True)}


def test_a_bag_has_the_lemmas_of_a_synset_and_its_neighbours_without_stop_words():
    bags, shore = GlossBags(INVENTORY), ENTRIES["bank.2"]
    assert bags.shared(shore, shore) == ["bank", "land", "river", "water"]
    assert bags.shared(shore, ENTRIES["water.1"]) == ["river", "water"]
    assert bags.shared(ENTRIES["ዳር.1"], ENTRIES["water.1"]) == ["river", "water"]
    assert lesk_matrix(bags, [shore], [shore, ENTRIES["water.1"]]).tolist() == [
        [1, 2 / math.sqrt(4 * 3)]
    ]


def test_pairs_of_words_take_the_best_cell_of_their_senses_matrix():
    bags, entries = GlossBags(INVENTORY), list(ENTRIES.values())
    groups = [entries[:2], entries[2:3], entries[3:6], entries[6:]]
    left, right = np.divmod(np.arange(16), 4)
    best = [lesk_matrix(bags, groups[a], groups[b]).max() for a, b in zip(left, right, strict=True)]
    assert lesk_pairs(bags, groups, left, right).tolist() == best
    assert np.isnan(lesk_pairs(bags, [[], entries], [0], [1])).all()


def test_first_sense_ignores_context_and_reports_the_smoothed_counts():
    ranking = decide(first_sense, "the water by the river's bank")["bank"].ranking
    assert [(choice.meaning.entry.id, choice.confidence) for choice in ranking] == [
        ("bank.1", (3 + 1) / 5.5),
        ("bank.2", (1 + 1 / 2) / 5.5),
    ]


@pytest.mark.parametrize("method", [adcsa, lesk, pagerank])
@pytest.mark.parametrize(
    ("text", "sense", "witness"),
    [("the water at the bank", "bank.2", "water"), ("the money at the bank", "bank.1", "money")],
)
def test_context_decides_and_is_given_as_evidence(method, text, sense, witness):
    ranking, evidence = decide(method, text, explain=True)["bank"]
    assert ranking[0].meaning.entry.id == sense
    assert sum(choice.confidence for choice in ranking) == pytest.approx(1)
    assert evidence["context"][0]["word"] == witness


def test_adcsa_maximises_the_sum_of_overlaps():
    evidence = decide(adcsa, "the water of the river at the bank", explain=True)["bank"].evidence
    # bank.2 and river.1 have one bag of four lemmas, two of which water.1 shares.
    assert evidence["window_fitness"] == 4 + 2 + 2


def test_pushes_give_the_pagerank_that_networkx_iterates_to():
    graph = graph_of(KNOWLEDGE, "am")
    restart = {graph.nodes["ዳር.1"]: 0.75, graph.nodes["money.1"]: 0.25}
    plain = nx.pagerank(nx.from_scipy_sparse_array(graph.edges), 0.85, restart, 500, 1e-10)
    ranks = pagerank.ranks(graph, [restart], np.arange(len(graph.nodes)))[0]
    assert ranks.tolist() == pytest.approx(list(plain.values()), abs=1e-4)
    assert ranks[graph.nodes["river.1"]] > 0.1
