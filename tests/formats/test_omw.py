from hareg.loader import omw
from hareg.model import Lexicon
from tests.formats.support import DATA, english, graph, problems, read_sheet, saved

TAB = """# Small\tamh\thttps://example.org/\tCC0
01382086-s\tamh:lemma\tትልቅ
01382086-a\tamh:lemma\tግዙፍ
99999999-n\tamh:lemma\tየለም
02084071-n\tamh:lemma\tየቤት_ውሻ
02084071-n\tamh:lemma\tየቤት ውሻ
02084071-n\tamh:def\t0\tየሚጮኽ እንስሳ
02084071-n\teng:def\t0\ta barking animal
02084071-n\tamh:exe\t0\tውሻው ጮኸ።
00015388-n\tamh:lemma\tGAP!
01926311-v\tamh:lemma\tሮጠ
01926311-v\tamh:lemma:root\tርውጥ
"""


def read(path):
    return omw.read([path], Lexicon("t", "am"), english)


def test_the_odd_rows_of_tab_files(tmp_path):
    data = read(saved(tmp_path, "a.tab", TAB))
    records = graph(data)
    members = {
        s.id: [records[sense.word].lemma for sense in data.senses if sense.synset == s.id]
        for s in data.synsets
    }
    assert members == {
        "t-01382086-a": ["ትልቅ", "ግዙፍ"],
        "t-02084071-n": ["የቤት ውሻ"],
        "t-00015388-n": [],
        "t-01926311-v": ["ሮጠ"],
    }
    dog = records["t-02084071-n"]
    assert (dog.ili, dog.gloss, dog.examples) == ("i46360", "የሚጮኽ እንስሳ", ["ውሻው ጮኸ።"])
    assert records["t-00015388-n"].extra == {"attributes": {"lexicalized": "false"}}
    assert [word.forms for word in data.words if word.lemma == "ሮጠ"] == [["ርውጥ"]]
    assert problems(data, "left-out") == [
        ("other-language", "line 8"),
        ("unknown-offset", "line 4"),
    ]
    assert problems(data) == []


def test_the_header_describes_the_lexicon(tmp_path):
    described = omw.describe(saved(tmp_path, "a.tab", "\ufeff" + TAB.replace("\n", "\r\n")))
    assert list(described.values()) == ["Small", "amh", "https://example.org/", "CC0"]
    assert omw.describe(saved(tmp_path, "b.tab", TAB.partition("\n")[2])) == {"language": "amh"}


def test_a_malformed_line_and_an_empty_lemma_are_errors(tmp_path):
    data = read(saved(tmp_path, "a.tab", "dog lemma x\n02084071-n\tlemma\t \n"))
    assert problems(data) == [("bad-line", "line 1"), ("empty-lemma", "line 2")]


def test_round_trip(tmp_path):
    data = read(saved(tmp_path, "a.tab", TAB))
    assert omw.write(data, tmp_path / "b.tab", english) == []
    assert graph(read(tmp_path / "b.tab")) == graph(data)


def test_an_export_reports_what_it_cannot_hold(tmp_path):
    findings = omw.write(read_sheet(DATA / "farm.csv"), tmp_path / "a.tab", english)
    assert "lack an English link (5)" in findings[0].message
    assert "links (6)" in findings[1].message
    assert len(read(tmp_path / "a.tab").synsets) == 4


def test_a_spreadsheets_quotation_marks_are_taken_off_but_a_quotation_is_kept(tmp_path):
    cells = ['"a ""b"", c"', '"d"', '"""e, f"""']
    text = "".join(f"02084071-n\tamh:exe\t0\t{cell}\n" for cell in cells)
    data = read(saved(tmp_path, "a.tab", text))
    omw.write(data, tmp_path / "b.tab", english)
    for found in (data, read(tmp_path / "b.tab")):
        assert found.synsets[0].examples == ['a "b", c', '"d"', '"e, f"']
