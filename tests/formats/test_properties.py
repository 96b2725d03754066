"""Seeded property tests: whatever can be stored round-trips, and no input crashes a reader."""

import contextlib
import io
import os
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hareg.curation.rules import check
from hareg.errors import InputError
from hareg.languages import clean
from hareg.loader import lmf, lmf_writer, omw, sheet, sheet_writer
from hareg.loader.builder import Builder
from hareg.loader.lmf_schema import plain_id, xml_id
from hareg.model import STATUSES, Lexicon, SynsetRecord
from hareg.relations import BY_TYPE, stored_link
from tests.formats.support import DATA, english, graph, read_sheet, saved
from tests.formats.test_omw import TAB

seeded = settings(
    max_examples=int(os.environ.get("HAREG_TEST_EXAMPLES", "50")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
_PIECES = [*"ab ሀለ,;|\\\"'=+-@#<>&_:\n\t😀é", "_x0041_", " > ", "&amp;"]
texts = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=8).map("".join).map(clean)


@st.composite
def lexicons(draw):
    builder = Builder(Lexicon("t", "am"))
    names = texts.map(lambda text: " ".join(text.split())).filter(bool)
    for local in draw(st.lists(names, min_size=1, max_size=5, unique=True)):
        synset = SynsetRecord(f"t-{local}", draw(st.sampled_from("nv")), gloss=draw(texts))
        synset.examples = draw(st.lists(texts.filter(bool), max_size=2))
        synset.status = draw(st.sampled_from(STATUSES))
        builder.add_synset(synset, "")
        for word in draw(
            st.lists(st.sampled_from(["ሀ", "a b", "=x", "a|b", "c@d", "\\"]), max_size=3)
        ):
            builder.add_sense(synset, word, "")
    data = builder.finish()
    links = {}
    for relation in draw(st.lists(st.sampled_from(list(BY_TYPE.values())), max_size=6)):
        between_words = relation.ends == "sense" or relation.name == "antonym"
        ends = data.senses if between_words or draw(st.booleans()) else data.synsets
        if len(ends) > 1 and (relation.ends != "synset" or ends is data.synsets):
            source, target = draw(st.permutations(ends))[:2]
            link = stored_link(source.id, relation.name, target.id, getattr(source, "pos", ""))
            links[link.identity] = link
    data.links = list(links.values())
    return data


@seeded
@given(st.text())
def test_any_id_becomes_ascii_and_comes_back(name):
    assert xml_id(name).isascii()
    assert plain_id(xml_id(name)) == name


@seeded
@given(st.lists(texts.filter(bool)))
def test_any_values_share_a_cell(values):
    assert sheet.split_cell(sheet.join_cell(values)) == values


@pytest.mark.parametrize("kind", ["xml", "csv", "tsv", "xlsx"])
@seeded
@given(data=lexicons())
def test_any_lexicon_round_trips(tmp_path, kind, data):
    path = tmp_path / f"a.{kind}"
    if kind == "xml":
        lmf_writer.write(data, path)
        copy = lmf.read(path)[0]
    else:
        assert sheet_writer.write(data, path, english) == []
        copy = read_sheet(path)
    assert graph(copy) == graph(data)


_SPLINTERS = [*(bytes([b]) for b in b'\0\n\r\t",;|<>&=- 0\xff'), b"", b'id="w1"', b"<Sense/>"]
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 40), st.sampled_from(_SPLINTERS) | st.floats(0, 1)),
    min_size=1,
    max_size=4,
)


def damaged(content, changes):
    """`content` with some stretches replaced, by a splinter or by another of its own stretches."""
    for where, length, new in changes:
        at = int(where * len(content))
        piece = new if isinstance(new, bytes) else content[int(new * len(content)) :][:length]
        content = content[:at] + piece + content[at + length :]
    return content


def damaged_workbook(folder, changes):
    sheet_writer.write(read_sheet(DATA / "farm.csv"), folder / "whole.xlsx", english)
    packed = io.BytesIO()
    with zipfile.ZipFile(folder / "whole.xlsx") as whole, zipfile.ZipFile(packed, "w") as copy:
        for name in whole.namelist():
            copy.writestr(name, damaged(whole.read(name), changes if "sheet1" in name else []))
    return packed.getvalue()


@pytest.mark.parametrize("name", ["zoo.xml", "farm.csv", "a.tab", "a.xlsx"])
@seeded
@given(changes=edits)
def test_a_damaged_file_is_refused_or_can_be_exported(tmp_path, name, changes):
    if name == "a.xlsx":
        content = damaged_workbook(tmp_path, changes)
    else:
        content = damaged(TAB.encode() if name == "a.tab" else (DATA / name).read_bytes(), changes)
    path, data = saved(tmp_path, name, content), None
    with contextlib.suppress(InputError):
        if name == "a.tab":
            data = omw.read([path], Lexicon("t", "am"), english)
        else:
            data = lmf.read(path)[0] if name == "zoo.xml" else read_sheet(path)
    if data and not any(f.severity == "error" for f in data.findings + check(data)):
        lmf_writer.write(data, tmp_path / "out.xml")
        assert graph(lmf.read(tmp_path / "out.xml")[0]).keys() == graph(data).keys()
