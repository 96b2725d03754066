"""Live Cypher, the projection and NetworkX give the same depths, subsumers and paths."""

import random
from itertools import pairwise

import networkx as nx
import pytest

from hareg.algorithms.ancestors import DEPTH, MAX_DEPTH
from hareg.errors import LimitError
from hareg.queries.statements import statement
from tests.support import lexicon_of, link


def heights(graph, node):
    """The shortest and longest way from `node` up to a root."""
    above = graph.subgraph({node, *nx.descendants(graph, node)})
    distance = nx.single_source_shortest_path_length(above, node)
    return min(d for n, d in distance.items() if not above[n]), nx.dag_longest_path_length(above)


def assert_agreement(wn, graph, a, b, virtual_root=False):
    up_a, up_b = (nx.single_source_shortest_path_length(graph, node) for node in (a, b))
    shared = {node: up_a[node] + up_b[node] for node in up_a.keys() & up_b.keys()}
    depth = {node: heights(graph, node)[1] for node in shared}
    deepest = [node for node in shared if depth[node] == max(depth.values())]
    deepest.sort(key=lambda node: (shared[node], node))
    lengths = list(shared.values())
    if virtual_root:
        lengths.append(heights(graph, a)[0] + heights(graph, b)[0] + 2)

    path = wn.path(a, b)
    assert wn.depths(a) == heights(graph, a)
    assert [synset.id for synset in wn.lcs(a, b)] == deepest
    assert path.length == min(lengths, default=None)
    steps = [synset.id for synset in path.synsets]
    if steps:
        assert (steps[0], steps[-1]) == (a, b)
        assert all(graph.has_edge(*step) for step in pairwise(steps[: path.turn + 1]))
        down = steps[path.turn + path.virtual_root :]
        assert all(graph.has_edge(*step) for step in pairwise(reversed(down)))

    taxonomy = wn.taxonomy()
    left, right = taxonomy.lines([a]), taxonomy.lines([b])
    lcs, lcs_depth, through, shortest = taxonomy.meetings(left, right)[0]
    assert tuple(taxonomy.table[left[0], [DEPTH, MAX_DEPTH]]) == heights(graph, a)
    assert (shortest if lcs >= 0 else None) == path.length
    if deepest:
        assert taxonomy.ids[lcs] in deepest
        assert (lcs_depth, through) == (depth[deepest[0]], shared[deepest[0]])
        twice = 2 * (lcs_depth + 1)
        assert wn.similarity(a, b) == pytest.approx(twice / (twice + through))


@pytest.mark.parametrize("pos", ["n", "v"])
def test_on_wordnet(wn, nltk_wordnet, pos):
    def name(synset):
        return f"pwn-{synset.offset():08d}-{pos}"

    draw = random.Random(3)
    synsets = list(nltk_wordnet.all_synsets(pos))
    graph = nx.DiGraph()
    graph.add_nodes_from(map(name, synsets))
    graph.add_edges_from(
        (name(s), name(up)) for s in synsets for up in s.hypernyms() + s.instance_hypernyms()
    )
    tangled = [node for node in graph if len(graph[node]) > 1]
    for first in draw.sample(list(graph), 70) + draw.sample(tangled, 30):
        assert_agreement(wn, graph, first, name(draw.choice(synsets)), pos == "v")


@pytest.mark.parametrize(("seed", "pos"), [(1, "n"), (2, "n"), (3, "v")])
def test_on_graphs_with_multiple_inheritance(wn, new_id, seed, pos):
    draw, name = random.Random(seed), new_id()
    parents = {
        f"w{n}": [
            f"w{up}" for up in draw.sample(range(n), min(n, draw.choice([0, 1, 1, 1, 2, 2, 3])))
        ]
        for n in range(80)
    }
    wn.store_lexicons([lexicon_of(name, parents, pos)])
    graph = nx.DiGraph(
        {f"{name}-{w}": [f"{name}-{up}" for up in ups] for w, ups in parents.items()}
    )
    for _ in range(60):
        assert_agreement(wn, graph, *draw.choices(list(graph), k=2), pos == "v")


def test_a_ladder_of_diamonds(wn, new_id):
    """Each rung doubles the ways to the root."""
    name = new_id()
    parents = {"a0": [], "b0": []}
    parents |= {f"{s}{n}": [f"a{n - 1}", f"b{n - 1}"] for n in range(1, 41) for s in "ab"}
    wn.store_lexicons([lexicon_of(name, parents)])
    a, b = f"{name}-a10", f"{name}-b10"
    assert wn.depths(a) == (10, 10)
    assert [synset.id for synset in wn.lcs(a, b)] == [f"{name}-a9", f"{name}-b9"]
    assert wn.path(a, b).length == 2
    assert len(wn.ways_to_root(a)) == 20
    assert wn.similarity(f"{name}-a40", f"{name}-b40", "path") == 1 / 3
    with pytest.raises(LimitError, match="ways from here"):
        wn.depth(f"{name}-a40")


def test_unconnected_synsets_of_a_young_wordnet(wn, new_id):
    name = new_id()
    wn.store_lexicons([lexicon_of(name, {"ሄደ": [], "በላ": []}, "v", "am")])
    result = wn.compare(f"{name}-ሄደ", f"{name}-በላ")
    assert result.score is None
    assert "share no ancestor" in result.reason


@pytest.fixture
def linked(wn, new_id):
    name = new_id()
    english = {"ውሻ": "dog.n.01", "ድመት": "cat.n.01", "መኪና": "car.n.01"}
    ilis = {word: wn.synset(synset).ili for word, synset in english.items()}
    parents = {word: [] for word in english} | {"ቡችላ": ["ውሻ"]}
    wn.store_lexicons([lexicon_of(name, parents, language="am", ilis=ilis)])
    return [f"{name}-{word}" for word in parents]


@pytest.mark.parametrize("measure", ["path", "wup", "lch", "res", "jcn", "lin"])
@pytest.mark.parametrize("ic", ["intrinsic", "brown"])
def test_a_synset_without_links_takes_its_counterparts_place(wn, linked, measure, ic):
    dog, cat, *_ = linked

    def score(a, b):
        return wn.similarity(a, b, measure, ic)

    assert score(dog, "dog.n.01") == score("dog.n.01", "dog.n.01") == score(
        dog, "amwn:dog.n.01"
    ) or (measure == "res")
    assert score(dog, cat) == score(dog, "cat.n.01") == score("dog.n.01", "cat.n.01")


def test_own_links_lead_into_the_english_taxonomy(wn, linked):
    dog, cat, _, puppy = linked
    assert wn.depths(dog) == wn.depths("dog.n.01")
    assert wn.depths(puppy) == (9, 14)
    assert wn.path(puppy, cat).length == wn.path(puppy, "cat.n.01").length == 5
    assert wn.similarity(puppy, "cat.n.01", "path") == 1 / 6
    assert [synset.name for synset in wn.lcs(puppy, cat)] == ["carnivore.n.01"]
    assert "dog.n.01" in [synset.name for synset in wn.translate(dog)]


def test_amharic_links_count_in_amharic_and_never_in_english(wn, linked):
    dog, _, car, _ = linked
    measures = ("path", "wup", "lch", "res", "jcn", "lin")
    english = [wn.similarity("dog.n.01", "car.n.01", measure) for measure in measures]
    wn.change([link(dog, "hypernym", car)])
    assert wn.similarity(dog, car, "path") == 1 / 2
    assert wn.path(dog, car).length == 1
    assert wn.depth(dog) == wn.depth("car.n.01") + 1
    assert 0 < wn.similarity(dog, car, "lin") <= 1
    assert [wn.similarity("dog.n.01", "car.n.01", measure) for measure in measures] == english
    assert wn.depth("dog.n.01") == 8


@pytest.mark.parametrize(
    "name", ["depth", "ways_to_root", "lowest_common_subsumers", "shortest_path"]
)
def test_no_live_plan_scans(wn, name):
    values = {"id": "", "ids": ["", ""], "lexicons": [""], "pivot": "", "most": 1, "limit": 1}
    plan = str(wn.cypher(f"EXPLAIN {statement(name)}", values).rows)
    assert "NodeIndexSeek" in plan
    assert "Scan" not in plan
