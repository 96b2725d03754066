"""The command and the HTTP service, as whole processes."""

import os
import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import quote

import httpx
import numpy as np
import psutil
from starlette.responses import Response

from benchmarks.speed.measure import Ratio, Wait, rounded, seconds
from hareg.service.app import local_app
from tests import support

_NLTK_LOOKUP = """
from nltk.corpus import wordnet
for synset in wordnet.synsets("dog"):
    print(synset.name(), synset.definition(), synset.hypernyms(), synset.hyponyms())
"""
_NLTK_MEMORY = """
import psutil, random
from nltk.corpus import wordnet
nouns = list(wordnet.all_synsets("n"))
for _ in range(5000):
    random.choice(nouns).wup_similarity(random.choice(nouns))
print(psutil.Process().memory_info().rss)
"""
# Each request takes the next path of a file, so none is sent twice in a run.
_SCRIPT = """
local paths, at = {}, 0
function init(arguments) for path in io.lines(arguments[1]) do paths[#paths + 1] = path end end
function request() at = at % #paths + 1 return wrk.format("GET", paths[at]) end
"""


def _python(bench, *arguments):
    settings = bench.wn.settings
    env = os.environ | support.environment(settings) | {"NLTK_DATA": str(settings.cache)}
    return subprocess.run([sys.executable, *arguments], env=env, check=True, capture_output=True)


def command(bench):
    bench.wn.view()
    ours = seconds(lambda: _python(bench, "-m", "hareg", "lookup", "dog"), repeats=7)
    theirs = seconds(lambda: _python(bench, "-c", _NLTK_LOOKUP), repeats=3)
    yield Ratio.of_times("`hareg lookup dog`, whole process", ours, "NLTK", theirs, 6)


def app_with_empty_route():
    app = local_app()

    @app.get("/empty")
    async def empty():
        return Response()

    app.router.routes.insert(0, app.router.routes.pop())
    return app


@contextmanager
def _served(bench):
    bench.wn.warm_up()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    app = "benchmarks.speed.service:app_with_empty_route"
    options = "--factory", "--no-access-log", "--no-proxy-headers", "--log-level", "warning"
    process = psutil.Popen(
        [sys.executable, "-m", "uvicorn", app, "--port", str(port), *options],
        env=os.environ | support.environment(bench.wn.settings),
    )
    try:
        time.sleep(3)
        support.wait_until(lambda: process.cpu_percent(1) < 2)
        yield f"http://127.0.0.1:{port}", process
    finally:
        process.terminate()
        process.wait()


def _requests_per_second(bench, url, paths):
    (bench.scratch / "script.lua").write_text(_SCRIPT)
    (bench.scratch / "paths.txt").write_text("\n".join(paths))
    load = ["wrk", "-t1", "-c32", "-d8s", "-s", "script.lua", url, "--", "paths.txt"]
    report = subprocess.run(
        load, cwd=bench.scratch, check=True, capture_output=True, text=True
    ).stdout
    assert "Non-2xx" not in report, report
    return float(re.search(r"Requests/sec:\s*([\d.]+)", report)[1])


def throughput(bench):
    words = [quote(word) for word in bench.words_by_frequency(600_000)]
    work = {
        "lookup": [f"/api/lookup?word={word}" for word in words],
        "similarity": [
            f"/api/similarity?a={a}&b={b}" for a, b in zip(words[::2], words[1::2], strict=True)
        ],
    }
    with _served(bench) as (url, process):
        empty = _requests_per_second(bench, url, ["/empty"])
        for name, paths in work.items():
            rate = _requests_per_second(bench, url, paths)
            ours, theirs = f"{rounded(rate)}/s", f"empty route: {rounded(empty)}/s"
            yield Ratio(
                f"HTTP {name}, 32 clients, from a cold start", ours, theirs, rate / empty, 0.5
            )
        used, database = process.memory_info().rss, bench.wn.database.process().memory_info().rss
        theirs = int(_python(bench, "-c", _NLTK_MEMORY).stdout)
        ours = f"{used / 1e6:.0f} MB (Neo4j: {database / 1e6:,.0f} MB)"
        yield Ratio(
            "Service memory after that", ours, f"NLTK: {theirs / 1e6:.0f} MB", theirs / used, 2
        )
        yield from _beside_long_requests(bench, url)


def _beside_long_requests(bench, url):
    named = [(a.name(), b.name()) for a, b in bench.noun_pairs(1_000_000)]
    long_requests = {
        "1,000,000 pairs over HTTP": ("/api/similarity", {"pairs": named}),
        "`crow` on 5,000 words over HTTP": ("/api/disambiguate", {"text": bench.text(5_000)}),
    }
    httpx.post(f"{url}/api/disambiguate", json={"text": "A first call."}, timeout=600)
    with httpx.Client(base_url=url, timeout=600) as http, ThreadPoolExecutor(1) as pool:
        for work, (path, body) in long_requests.items():
            request = http.build_request("POST", path, json=body)
            long = pool.submit(seconds, lambda r=request: http.send(r).raise_for_status())
            short = []
            while not long.done():
                short.append(seconds(lambda: http.get("/api/lookup?word=dog")))
                time.sleep(0.01)
            yield Wait(work, long.result())
            yield Wait("… a lookup meanwhile, median", np.median(short))
            yield Wait("… a lookup meanwhile, slowest", max(short))
