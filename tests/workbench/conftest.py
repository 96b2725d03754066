"""A real service and browser. Every test also fails on a console error or an outside request."""

import os
import shutil
import socket
import threading
from contextlib import contextmanager
from pathlib import Path

import pytest
import uvicorn
from playwright.sync_api import expect, sync_playwright

from hareg.service.app import create_app
from tests import support
from tests.workbench.bench import Bench

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
# A deadline for giving up, generous enough for a busy machine.
PATIENCE_MS = 90_000
SHEET = """id,word,pos,gloss,example,english,hypernym
animal,እንስሳ,n,የሚንቀሳቀስ ሕያው ፍጡር,,animal.n.01,
mammal,አጥቢ,n,ግልገሉን የሚያጠባ እንስሳ,,mammal.n.01,animal
dog,ውሻ|ከልብ,n,ቤት የሚጠብቅ እንስሳ,ውሻው ጮኸ።,dog.n.01,mammal
cat,ድመት,n,አይጥ የሚይዝ እንስሳ,,cat.n.01,mammal
"""


@contextmanager
def _served(wordnet):
    config = uvicorn.Config(create_app(wordnet, local=True), log_level="warning")
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listening:
        url = f"http://127.0.0.1:{listening.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listening]])
        thread.start()
        try:
            support.wait_until(lambda: server.started)
            yield url
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def _opened(browser, url):
    with browser.new_context(base_url=url, viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        bench = Bench(context.new_page(), url)
        yield bench
        assert bench.faults == []


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # With no path, Playwright uses the browser of `playwright install chromium`.
        if not (path or Path(playwright.chromium.executable_path).exists() or os.environ.get("CI")):
            pytest.skip("Chromium is not installed")
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def url(wn):
    with _served(wn) as address:
        yield address


@pytest.fixture
def bench(browser, url, new_id):
    """The workbench on the default lexicons. It closes before `new_id` drops what it showed."""
    with _opened(browser, url) as opened:
        yield opened


@pytest.fixture
def bare_bench(browser, empty):
    """The workbench on an empty database, for what would outlast a dropped lexicon."""
    with _served(empty) as address, _opened(browser, address) as opened:
        yield opened


@pytest.fixture
def zoo(wn, new_id, tmp_path):
    """The id of a lexicon of four animals, whose synsets are `ID-dog` and so on."""
    name, path = new_id(), tmp_path / "zoo.csv"
    path.write_text(SHEET, encoding="utf-8")
    wn.import_file(path, name, "am")
    return name
