"""Import, export, import through Neo4j, and the exports before the DTD and the `wn` package."""

import pytest
import wn as peer

from hareg.loader import lmf, lmf_writer, sheet
from hareg.memory import bulk
from tests.formats.support import DATA, assert_valid_lmf, graph, shared

PUBLISHED = [
    ["abwn.xml", "example.xml"],
    [f"wn-tests/mini-lmf-1.{minor}.xml" for minor in (0, 1, 3, 4)],
    ["wn-tests/gh328.xml", "wn-tests/sense-key-variations.xml", "wn-tests/sense-member-order.xml"],
    ["wn-tests/sense-key-variations2.xml"],
]


@pytest.fixture
def peer_home(tmp_path, monkeypatch):
    monkeypatch.setattr(peer.config, "data_directory", tmp_path / "peer")


def round_trip(wordnet, paths, folder):
    """Import the files, export and drop every lexicon, and import the exports; return those."""
    names = [summary.id for path in paths for summary in wordnet.import_file(path).lexicons]
    before = {name: wordnet.read_lexicon(name) for name in names}
    exports = {name: folder / f"{name}.xml" for name in names}
    for name, path in exports.items():
        assert wordnet.export(name, path).left_out == []
    for name in reversed(names):
        wordnet.drop_lexicon(name)
    for name, path in exports.items():
        wordnet.import_file(path)
        assert wordnet.read_lexicon(name) == before[name]
        assert wordnet.validate(name).errors == []
    return exports


def test_a_lexicon_and_its_extension(empty, tmp_path):
    assert list(round_trip(empty, [DATA / "zoo.xml"], tmp_path)) == ["zoo", "annex"]
    for data in lmf.read(DATA / "zoo.xml"):
        assert graph(empty.read_lexicon(data.lexicon.id)) == graph(data)
    assert empty.synset("zoo-እንስሳ").lemmas == ["beast", "animal", "creature"]


@pytest.mark.parametrize("files", PUBLISHED, ids=lambda files: files[0])
def test_published_wordnets(empty, tmp_path, peer_home, files):
    for name, path in round_trip(empty, [shared(f"lmf/{f}") for f in files], tmp_path).items():
        assert_valid_lmf(path)
        peer.add(path, progress_handler=None)
        (loaded,) = peer.lexicons(lexicon=name)
        own = [sense for sense in peer.senses(lexicon=name) if sense.lexicon() == loaded]
        assert len(own) == empty.count_records(name)["senses"]


@pytest.mark.parametrize("kind", ["xml.gz", "csv", "xlsx"])
def test_the_starter(wn, tmp_path, kind):
    starter, path = wn.read_lexicon("amwn"), tmp_path / f"amwn.{kind}"
    wn.export("amwn", path)
    if kind == "xml.gz":
        (copy,) = lmf.read(path)
        assert "Model-written" in copy.lexicon.note
    else:
        copy = sheet.read([path], starter.lexicon, wn.find_synsets)
    assert graph(copy) == graph(starter)


def test_the_wn_package_reads_the_starter(wn, tmp_path, peer_home):
    wn.export("amwn", tmp_path / "amwn.xml")
    peer.add(tmp_path / "amwn.xml", progress_handler=None)
    loaded = peer.Wordnet("amwn", expand="")
    assert len(loaded.synsets()) == wn.count_records("amwn")["synsets"]
    senses = loaded.senses("ሐረግ")
    assert len(senses) == 3
    assert all(sense.synset().hypernyms() and sense.synset().definition() for sense in senses)
    assert_valid_lmf(tmp_path / "amwn.xml")


def test_english(wn, tmp_path):
    with bulk():
        english = wn.read_lexicon("pwn")
        lmf_writer.write(english, tmp_path / "pwn.xml")
        (copy,) = lmf.read(tmp_path / "pwn.xml")
        assert copy.findings == []
        before, after = graph(english), graph(copy)
        assert [key for key in before if before[key] != after.get(key)] == []
        assert len(after) == len(before)
