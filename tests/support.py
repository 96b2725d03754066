"""Ways for tests to reach Hareg as its users do."""

import json
import os
import random
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import httpx
import neo4j
from click.testing import CliRunner
from fastapi.testclient import TestClient

from hareg.cli import command
from hareg.database.private import PrivateDatabase
from hareg.loader.corpora import corpus
from hareg.model import Lexicon, LexiconData, SenseRecord, SynsetRecord, WordRecord
from hareg.relations import stored_link
from hareg.service.app import create_app


def environment(settings):
    return {
        "HAREG_HOME": str(settings.home),
        "HAREG_CACHE": str(settings.cache),
        "HAREG_LEXICONS": settings.lexicons,
        "HAREG_NEO4J_MEMORY": settings.memory,
    }


def cli_for(wordnet):
    def run(*arguments, input=None):
        result = CliRunner().invoke(
            command,
            [str(argument) for argument in arguments],
            input=input,
            env=environment(wordnet.settings),
            catch_exceptions=False,
        )
        wordnet._see_own_write()
        return result

    return run


def client_for(wordnet, local=True):
    return TestClient(create_app(wordnet, local), base_url="http://127.0.0.1:8000")


def spawn(settings, *arguments, env=None, **options):
    """`hareg ...` as a process of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "hareg", *map(str, arguments)],
        env=os.environ | environment(settings) | (env or {}),
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)
    return found


def unused_port():
    """From below the range that the system hands out, so nothing takes it before it is bound."""
    while True:
        port = random.SystemRandom().randrange(20_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


@contextmanager
def serving(settings, *arguments, env=None, status=200):
    """A real `hareg serve` on loopback; yields its address and process."""
    port = unused_port()
    url = f"http://127.0.0.1:{port}"
    process = spawn(
        settings, "serve", "--port", port, *arguments, env=env, stdout=None, stderr=None
    )

    def healthy():
        assert process.poll() is None, "the service ended"
        try:
            return httpx.get(f"{url}/api/health").status_code == status
        except httpx.TransportError:
            return False

    try:
        wait_until(healthy)
        yield url, process
    finally:
        process.terminate()
        process.wait(120)


@contextmanager
def other_tool(settings):
    """A plain Neo4j driver on a private database, as another program would have."""
    address = PrivateDatabase(settings).start()
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        yield lambda query, **values: driver.execute_query(query, values).records


def wipe(settings):
    with other_tool(settings) as run:
        run("MATCH (n) DETACH DELETE n")


def nltk_wordnet(settings):
    """NLTK's own reader on the same files, as the peer to agree with."""
    import nltk

    corpus("wordnet", settings)
    corpus("wordnet_ic", settings)
    nltk.data.path.insert(0, str(settings.cache))
    return nltk.corpus.wordnet


def lexicon_of(name, parents, pos="n", language="en", ilis=None):
    """A lexicon from {word: [its hypernyms]}. Each word has one synset, with the id NAME-word."""
    data = LexiconData(Lexicon(name, language))
    for word, hypernyms in parents.items():
        synset = f"{name}-{word}"
        ili = (ilis or {}).get(word)
        data.synsets.append(SynsetRecord(synset, pos, gloss=f"a {word}", ili=ili))
        data.words.append(WordRecord(f"{synset}-w", word, pos))
        data.senses.append(SenseRecord(f"{synset}-s", f"{synset}-w", synset))
        data.links += [stored_link(synset, "hypernym", f"{name}-{up}", pos) for up in hypernyms]
    return data


def link(source, relation, target, op="link"):
    return {"op": op, "source": source, "relation": relation, "target": target}


def contents(wordnet):
    """Every node and relationship that edits may touch, in a form that can be compared."""
    labels = "Synset|Sense|Word|Form|HaregComment|HaregReview"
    nodes = wordnet.cypher(f"MATCH (n:{labels}) RETURN labels(n), properties(n)").rows
    edges = wordnet.cypher(
        f"MATCH (a:{labels})-[r]->(b) RETURN coalesce(a.id, a.key), type(r), properties(r), b.id"
    ).rows
    about = [(lexicon.id, lexicon.language, lexicon.label) for lexicon in wordnet.lexicons()]
    return sorted(json.dumps(row, sort_keys=True) for row in [*nodes, *edges, *about])
