"""The manual describes the code as it is."""

import re
from pathlib import Path

import pytest
import yaml

import hareg
from docs.generate import DOCS, pages
from hareg.curation.changes import _OPERATIONS
from hareg.database.jars import VERSION
from hareg.wordnet import Wordnet

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def text(path):
    return Path(path).read_text(encoding="utf-8")


def test_generated_pages_are_current():
    stale = [name for name, content in pages().items() if text(DOCS / name) != content]
    assert not stale, "run `python -m docs.generate`"


def test_every_setting_edit_and_page_is_listed():
    settings = re.findall(r'"((?:HAREG|NEO4J)_\w+)"', text(ROOT / "hareg/settings.py"))
    assert [name for name in settings if f"`{name}`" not in text(DOCS / "deployment.md")] == []
    assert [op for op in _OPERATIONS if f"`{op}`" not in text(DOCS / "curation.md")] == []
    assert [page for page in PAGES[1:] if f"docs/{page.name}" not in text(PAGES[0])] == []


def test_listed_methods_exist():
    table = text(DOCS / "api.md").partition("| Subject | Methods |")[2]
    assert [name for name in re.findall(r"`(\w+)`", table) if not hasattr(Wordnet, name)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", text(linked), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", ["getting-started.md", "similarity.md", "curation.md"])
def test_python_examples_run(wn, monkeypatch, name):
    monkeypatch.setattr(hareg, "open", lambda: wn)
    (example,) = re.findall(r"```python\n(.+?)```", text(DOCS / name), re.S)
    exec(example, {})


def test_compose_runs_the_same_neo4j_without_a_default_password():
    services = yaml.safe_load(text(ROOT / "docker-compose.yml"))["services"]
    assert services["neo4j"]["image"] == f"neo4j:{VERSION}-community"
    assert "${NEO4J_PASSWORD:?" in services["neo4j"]["environment"]["NEO4J_AUTH"]
    assert all(port.startswith("127.0.0.1:") for s in services.values() for port in s["ports"])
