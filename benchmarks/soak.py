"""Mixed load on loopback with one restart of Neo4j: every answer is checked, and memory is watched.

python -m benchmarks.soak [SECONDS]
"""

import random
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil

import hareg
from hareg.settings import Settings
from tests import support

CLIENTS = 4


def questions(wn):
    """(method, path, body, the part of the reply to check, its right value)."""
    nltk = support.nltk_wordnet(wn.settings)
    nouns = list(nltk.all_synsets("n"))
    asked = []
    for _ in range(15_000):
        a, b = random.choices(nouns, k=2)
        pair, length = {"a": a.name(), "b": b.name()}, a.shortest_path_distance(b)
        word = a.lemma_names()[0]
        asked += [
            ("/api/path", pair, lambda reply, n=length: reply["length"] == n),
            (
                "/api/similarity",
                pair | {"measure": "path"},
                lambda r, n=length: r["score"] == 1 / (n + 1),
            ),
            (
                "/api/lookup",
                {"word": word},
                lambda r, a=a: any(s["synset"]["name"] == a.name() for s in r["senses"]),
            ),
            ("/api/search", {"q": word[:4], "lang": "en"}, lambda reply: bool(reply["results"])),
        ]
    return asked


def read(http, asked, tally):
    path, parameters, is_right = random.choice(asked)
    reply = http.get(path, params=parameters)
    tally[
        "unavailable"
        if reply.status_code == 503
        else "right"
        if is_right(reply.json())
        else "WRONG"
    ] += 1


def write(http, tally):
    """Link two synsets, score them, and undo it. A refused step is sent again, with its key."""

    def surely(method, path, **options):
        while (reply := http.request(method, path, **options)).status_code == 503:
            tally["unavailable"] += 1
            time.sleep(0.5)
        return reply.raise_for_status().json()

    def score():
        return surely("GET", "/api/similarity?a=soak-left&b=soak-right&measure=path")["score"]

    key = str(random.random())
    change = surely(
        "POST",
        "/api/changes",
        json={"edits": [support.link("soak-left", "hypernym", "soak-right")], "key": key},
    )
    linked = score()
    surely("POST", f"/api/changes/{change['id']}/undo", json={"key": f"undo {key}"})
    tokens = surely(
        "POST", "/api/disambiguate", json={"text": "The dogs barked.", "method": "lesk"}
    )["tokens"]
    tally[
        "right" if (linked, score(), tokens[0]["lemma"]) == (1 / 2, 1 / 3, "dog") else "WRONG"
    ] += 1
    time.sleep(1)


def soak(wn, duration):
    wn.store_lexicons(
        [support.lexicon_of("soak", {"top": [], "left": ["top"], "right": ["top"]}, language="am")]
    )
    asked = questions(wn)
    with support.serving(wn.settings) as (url, process), ThreadPoolExecutor(CLIENTS) as pool:
        end = time.monotonic() + duration

        def client(number):
            tally = Counter()
            with httpx.Client(base_url=url, timeout=120) as http:
                while time.monotonic() < end:
                    read(http, asked, tally) if number else write(http, tally)
                    time.sleep(0.005)
            return tally

        clients = [pool.submit(client, number) for number in range(CLIENTS)]
        for tenth in range(1, 11):
            time.sleep(duration / 10)
            used = psutil.Process(process.pid).memory_info().rss / 1e6
            print(f"{tenth * 10}%: the service holds {used:.0f} MB", flush=True)
            if tenth == 4:
                wn.database.process().kill()
        return sum((one.result() for one in clients), Counter())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, hareg.open(Settings(home=Path(home))) as wordnet:
        try:
            answers = soak(wordnet, float(sys.argv[1]) if sys.argv[1:] else 600)
        finally:
            wordnet.database.stop()
    print(dict(answers))
    sys.exit(bool(answers["WRONG"]))
