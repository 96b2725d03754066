"""Curators who work at once, and servers that die under them."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import httpx
import networkx as nx
import pytest

from tests.support import lexicon_of, link, serving, wait_until

NODES = [f"n{number}" for number in range(6)]


def test_eight_curators_on_two_services_lose_nothing_and_close_no_loop(empty):
    empty.store_lexicons([lexicon_of("net", {node: [] for node in NODES})])
    tokens = [empty.add_curator(f"curator {number}") for number in range(8)]

    def work(number, url):
        draw, links = random.Random(number), []
        signed = {"Authorization": f"Bearer {tokens[number]}"}
        with httpx.Client(base_url=url, headers=signed, timeout=120) as http:
            for _ in range(8):
                pair = [f"net-{node}" for node in draw.sample(NODES, 2)]
                reply = http.post(
                    "/api/changes", json={"edits": [link(pair[0], "hypernym", pair[1])]}
                )
                assert reply.status_code in (201, 409, 422), reply.text
                links += [tuple(pair)] if reply.status_code == 201 else []
            # Everyone rewrites one list from what they last saw, and looks again when refused.
            status = 409
            while status == 409:
                seen = http.get("/api/details/net-n0").json()
                examples = [*seen["synset"]["examples"], f"by {number}"]
                edit = {"op": "update_synset", "synset": "net-n0", "examples": examples}
                body = {"edits": [edit], "revision": seen["revision"]}
                status = http.post("/api/changes", json=body).status_code
            assert status == 201
        return links

    with serving(empty.settings) as (first, _), serving(empty.settings) as (second, _):
        with ThreadPoolExecutor(8) as pool:
            accepted = list(itertools.chain(*pool.map(work, range(8), [first, second] * 4)))
        for url in (first, second):
            question = f"{url}/api/similarity?a={accepted[-1][0]}&b={accepted[-1][1]}&measure=path"
            wait_until(lambda q=question: httpx.get(q, timeout=120).json()["score"] == 1 / 2)
    stored = [(link.source, link.target) for link in empty.read_lexicon("net").links]
    assert sorted(stored) == sorted(accepted)
    assert nx.is_directed_acyclic_graph(nx.DiGraph(stored))
    assert sorted(empty.synset("net-n0").examples) == [f"by {number}" for number in range(8)]
    assert len(empty.history(limit=1000)) == len(accepted) + 8


@pytest.mark.parametrize("victim", ["service", "neo4j"])
def test_a_kill_loses_no_acknowledged_change_and_leaves_no_partial_one(empty, victim):
    empty.store_lexicons([lexicon_of("net", {"root": []})])
    acknowledged, numbers = [], itertools.count()

    def work(url):
        for number in numbers:
            new = {
                "op": "add_synset",
                "lexicon": "net",
                "pos": "n",
                "words": [f"w{number}"],
                "ref": "it",
            }
            body = {"edits": [new, link("it", "hypernym", "net-root")]}
            try:
                reply = httpx.post(f"{url}/api/changes", json=body, timeout=60)
            except httpx.TransportError:
                return
            if reply.status_code != 201:
                assert reply.status_code == 503
                return
            acknowledged.append(f"w{number}")

    with serving(empty.settings) as (url, service), ThreadPoolExecutor(3) as pool:
        workers = [pool.submit(work, url) for _ in range(3)]
        wait_until(lambda: len(acknowledged) > 10)
        (service if victim == "service" else empty.database.process()).kill()
        for worker in workers:
            worker.result()
        data = empty.read_lexicon("net")
    assert set(acknowledged) <= {word.lemma for word in data.words}
    changes = len(empty.history(limit=1000))
    assert len(data.links) == changes == len(data.synsets) - 1 == len(data.senses) - 1
