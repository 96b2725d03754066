"""WordNet database folders, and where their files come from."""

import functools
import hashlib
import http.server
import threading
import zipfile

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hareg.downloads import download
from hareg.errors import InputError, UnavailableError
from hareg.loader import wndb
from hareg.loader.corpora import corpus
from hareg.settings import Settings

FILES = {
    "data.noun": "  1 Toy WordNet 9.1 Copyright\n"
    "00000010 05 n 01 animal 0 001 ~ 00000020 n 0000 | a living thing\n"
    "00000020 05 n 02 goose 0 Goose 1 002 @ 00000010 n 0000 + 00000030 v 0101 | "
    'a bird, as in the phrase "silly goose"; "geese fly"; "a goose"- Anon\n',
    "index.noun": "animal n 1 1 ~ 1 0 00000010\ngoose n 1 2 @ + 1 1 00000020\n",
    "data.verb": "00000030 32 v 02 honk 0 cry_out 0 001 + 00000020 n 0101 "
    "02 + 01 00 + 02 02 | call\n",
    "index.verb": "cry_out v 1 0 1 0 00000030\nhonk v 1 1 + 1 0 00000030\n",
    "data.adj": "00000040 00 a 01 loud(a) 2 001 & 00000050 a 0000 | noisy\n"
    "00000050 00 s 01 ablare(p) 0 001 & 00000040 a 0000 | blaring\n",
    "index.adj": "ablare a 1 1 & 1 0 00000050\nloud a 1 1 & 1 0 00000040\n",
    "noun.exc": "geese goose\nmice mouse\n",
    "cntlist.rev": "goose%1:05:00:: 1 4\nablare%5:00:00:loud(a):02 1 2\n",
}


def folder_of(path, files=FILES, newline="\n"):
    path.mkdir(exist_ok=True)
    for name, text in files.items():
        (path / name).write_text(text, encoding="utf-8", newline=newline)
    return path


def test_reads_every_part(tmp_path):
    data = wndb.read(folder_of(tmp_path), "toy")
    assert data.lexicon.version == "9.1"
    assert [s.name for s in data.synsets] == [
        *("animal.n.01", "goose.n.01", "honk.v.01", "loud.a.01", "ablare.s.01")
    ]
    goose = data.synsets[1]
    assert goose.gloss == 'a bird, as in the phrase "silly goose"; - Anon'
    assert goose.examples == ["geese fly", "a goose"]
    senses = {sense.id: sense for sense in data.senses}
    assert senses["toy-00000020-n-1"].key == senses["toy-00000020-n-2"].key == "goose%1:05:00::"
    assert (senses["toy-00000050-a-1"].count, senses["toy-00000050-a-1"].adjposition) == (2, "p")
    assert senses["toy-00000030-v-2"].frames == ["Something ----s", "Somebody ----s"]
    assert [word.forms for word in data.words if word.lemma == "goose"] == [["geese"]]
    assert sorted(link.type for link in data.links) == ["DERIVATION", "HYPERNYM", "SIMILAR"]
    assert [(f.severity, f.place) for f in data.findings] == [("left-out", "noun.exc line 2")]


def test_only_wordnet_3_0_gets_ilis(tmp_path):
    assert {synset.ili for synset in wndb.read(folder_of(tmp_path), "toy").synsets} == {None}


def test_crlf_gives_the_same_records(tmp_path):
    windows = folder_of(tmp_path / "windows", newline="\r\n")
    assert wndb.read(windows, "toy") == wndb.read(folder_of(tmp_path / "unix"), "toy")


@given(
    name=st.sampled_from(list(FILES)),
    at=st.integers(0, 250),
    cut=st.integers(0, 9),
    text=st.text(max_size=4),
)
def test_damage_is_read_or_placed(tmp_path_factory, name, at, cut, text):
    damaged = FILES[name][:at] + text + FILES[name][at + cut :]
    folder = folder_of(tmp_path_factory.getbasetemp() / "damaged", FILES | {name: damaged})
    try:
        assert wndb.read(folder, "toy").synsets
    except InputError as error:
        assert " line " in str(error)


@pytest.mark.parametrize("zipped", [False, True])
def test_corpora_come_from_nltks_folders(tmp_path, monkeypatch, zipped):
    (tmp_path / "nltk/corpora").mkdir(parents=True)
    if zipped:
        with zipfile.ZipFile(tmp_path / "nltk/corpora/wordnet.zip", "w") as archive:
            archive.writestr("wordnet/data.noun", "nouns")
            archive.writestr("wordnet/../../escaped", "no")
    else:
        folder_of(tmp_path / "nltk/corpora/wordnet", {"data.noun": "nouns"})
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path / "nltk")])
    settings = Settings(cache=tmp_path / "cache", data_source="disk")
    assert [(f.name, f.read_text()) for f in corpus("wordnet", settings).iterdir()] == [
        ("data.noun", "nouns")
    ]
    assert not list(tmp_path.rglob("escaped"))
    with pytest.raises(UnavailableError, match="HAREG_DATA_SOURCE"):
        corpus("semcor", settings)


def test_downloads_are_verified_and_mended(tmp_path):
    served = folder_of(tmp_path / "served", {"file": "content"})
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url, target = f"http://127.0.0.1:{server.server_port}/file", tmp_path / "cache/file"
        with pytest.raises(UnavailableError, match="SHA256"):
            download(url, "0" * 64, target)
        assert not list(target.parent.iterdir())
        target.write_text("half")
        assert (
            download(url, hashlib.sha256(b"content").hexdigest(), target).read_text() == "content"
        )
        server.shutdown()
