"""Small helpers that the format tests share."""

import os
from pathlib import Path

import pytest

from hareg.curation.rules import check
from hareg.loader import sheet
from hareg.model import Lexicon, Synset

DATA = Path(__file__).with_name("data")
_ENGLISH = [
    Synset(f"pwn-{offset}", name, offset[-1], "", [], [], ili, "en", "pwn", "reviewed")
    for offset, name, ili in [
        ("02084071-n", "dog.n.01", "i46360"),
        ("00015388-n", "animal.n.01", "i35563"),
        ("01926311-v", "run.v.01", "i31347"),
        ("01382086-a", "large.a.01", "i7541"),
    ]
]


def english(names):
    known = {name: s for s in _ENGLISH for name in (s.name, s.id[4:], s.ili, f"pwn:{s.id}")}
    return {name: known[name] for name in names if name in known}


def shared(name):
    path = Path(os.environ.get("HAREG_EVAL_DATA", "absent"), name)
    if not path.exists():
        pytest.skip("needs HAREG_EVAL_DATA")
    return path


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read_sheet(path):
    return sheet.read([path], Lexicon("t", "am"), english)


def graph(data):
    """All of a lexicon's records, in no order."""
    records = {r.id: r for kind in (data.words, data.senses, data.synsets) for r in kind}
    return records | {link.identity: link for link in data.links}


def named_links(data):
    """Each link's type and ends: a synset by its local id, a sense as `word@id`."""
    lemmas = {word.id: word.lemma for word in data.words}
    prefix = f"{data.lexicon.id}-"
    names = {s.id: f"{lemmas.get(s.word)}@{s.synset.removeprefix(prefix)}" for s in data.senses}
    found = set()
    for link in data.links:
        ends = [names.get(end, end.removeprefix(prefix)) for end in (link.source, link.target)]
        symmetric = link.type in ("ANTONYM", "HOMONYM", "DERIVATION", "SIMILAR", "VERB_GROUP")
        found.add((link.type, *(sorted(ends) if symmetric else ends)))
    return found


def problems(data, severity="error", outside=None):
    findings = data.findings + check(data, outside or {})
    return [(finding.code, finding.place) for finding in findings if finding.severity == severity]


def assert_valid_lmf(path):
    from lxml import etree

    dtd = etree.DTD(str(shared("lmf/WN-LMF-1.4.dtd")))
    assert dtd.validate(etree.parse(path)), dtd.error_log
