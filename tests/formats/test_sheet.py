import csv
import gzip
import io
import zipfile

import openpyxl
import pytest

from hareg import limits
from hareg.errors import InputError, LimitError
from hareg.loader import lmf, sheet, sheet_writer
from hareg.model import Lexicon
from tests.formats.support import DATA, english, graph, named_links, problems, read_sheet, saved

FARM = (DATA / "farm.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(FARM)))


def joined(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(path)
    return path


def test_rows_become_synsets_words_and_links():
    data = read_sheet(DATA / "farm.csv")
    dog = graph(data)["t-dog"]
    assert (dog.name, dog.ili, dog.status) == ("ውሻ.n.01", "i46360", "draft")
    assert dog.examples == ["ውሻው ጮኸ።", "ውሻ አለኝ።"]
    assert graph(data)["t-equines"].name == "ጋማ.n.02"
    assert named_links(data) == {
        ("HYPERNYM", "dog", "animal"),
        ("HOLO_PART", "tail", "dog"),
        ("HOLO_PART", "mane", "animal"),
        ("TROPONYM_OF", "run", "go"),
        ("HOMONYM", "ጋማ@equines", "ጋማ@mane"),
        ("ANTONYM", "ትንሽ@small", "ግዙፍ@big"),
    }
    assert len(data.links) == 6
    assert problems(data) == []


SAVED_AS = {
    "semicolons": joined(ROWS, ";"),
    "tabs": joined(ROWS, "\t"),
    "bom and crlf": "\ufeff" + FARM.replace("\n", "\r\n"),
    "old mac lines": FARM.replace("\n", "\r"),
    "title": f"My wordnet, by word,,\n,,,\n{FARM}",
    "excel's sep line": "sep=;\n" + joined(ROWS, ";"),
    "blank rows": FARM.replace("\n", "\n\n,,,\n"),
    "repeated header": joined([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "reversed columns": joined(row[::-1] for row in ROWS),
    "blank first column": joined(["", *row] for row in ROWS),
    "loose header": FARM.replace("word,pos,gloss,example", " Words,Part of Speech,GLOSS:,Examples"),
    "amharic header": FARM.replace("word,pos,gloss,example", "ቃል,የቃል ክፍል,ፍቺ,ምሳሌ"),
    "pos names": FARM.replace(",n,", ",Noun,").replace(",v,", ",ግስ,").replace(",a,", ",adj.,"),
    "amharic pos": FARM.replace(",n,", ",ስም,").replace(",a,", ",ቅጽል,"),
    "padding": FARM.replace("ውሻ|ከልብ", " \u200bውሻ | ከልብ\u00a0|"),
    "short rows": "\n".join(line.rstrip(",") for line in FARM.split("\n")),
    "dashes for nothing": FARM.replace("አካል,,,,", "አካል,,-,—,"),
    "no-break spaces": FARM.replace(" ", "\u00a0"),
    "capitalised reference": FARM.replace(",animal,,", ",Animal,,"),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_sheet_as_people_save_it_reads_as_the_clean_one(tmp_path, name):
    data = read_sheet(saved(tmp_path, "farm.csv", SAVED_AS[name]))
    assert graph(data) == graph(read_sheet(DATA / "farm.csv"))
    assert data.findings == []


def test_a_workbook_may_spread_rows_over_worksheets(tmp_path):
    parts = {"notes": [["read me"]], "nouns": [["Nouns"], *ROWS[:6]], "rest": [ROWS[0], *ROWS[6:]]}
    data = read_sheet(workbook(tmp_path / "farm.xlsx", **parts))
    assert graph(data) == graph(read_sheet(DATA / "farm.csv"))
    assert problems(data, "left-out") == [("worksheet", "notes")]
    assert data.places["t-go"] == "rest, row 2"


def test_a_workbooks_numbers_and_typed_formulas_are_text(tmp_path):
    rows = [
        ["id", "word", "pos", "gloss", "hypernym"],
        [1, "ሀ", "n", "=1+1"],
        [2, "ለ", "n", 3, 1.0],
    ]
    data = read_sheet(workbook(tmp_path / "a.xlsx", words=rows))
    assert [synset.gloss for synset in data.synsets] == ["=1+1", "3"]
    assert named_links(data) == {("HYPERNYM", "2", "1")}


def test_every_error_is_listed_with_its_row(tmp_path):
    text = """id,word,pos,gloss,english,hypernym,status
a,ሀ,n,x,banana,,
a,ለ,n,x,,,
b,,n,x,,,
c,ሐ,nown,x,,,
d,መ,n,x,,nowhere,
e,ሀ,n,x\x07,,,
f,ረ,n,x,,ሀ,
g,ሰ,v,x,,a,
h,ሸ,n,one, two,,,three
i,???,n,x,,,
j,ቀ,n,x,,,done
"""
    assert sorted(
        problems(read_sheet(saved(tmp_path, "a.csv", text))), key=lambda p: int(p[1][4:])
    ) == [
        ("unknown-english", "row 2"),
        ("doubled-id", "row 3"),
        ("empty-lemma", "row 4"),
        ("bad-pos", "row 5"),
        ("missing-target", "row 6"),
        ("control-character", "row 7"),
        ("ambiguous-target", "row 8"),
        ("pos-mismatch", "row 9"),
        ("too-many-cells", "row 10"),
        ("lost-letters", "row 11"),
        ("bad-status", "row 12"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "", "is empty"),
        ("a.csv", "word,gloss\nሀ,x\n", "has no column pos"),
        ("a.csv", 'word,pos,gloss\nሀ,n,x\nለ,n,"open\nሐ,n,y\n', "row 3 cannot be read"),
        ("a.csv", "word,pos,gloss\né,n,x".encode("cp1252"), "line 2 is not UTF-8"),
        ("a.xlsx", FARM, "not an xlsx workbook"),
        ("a.xls", b"\xd0\xcf", "Save it as xlsx"),
        ("a.csv.gz", gzip.compress(FARM.encode())[:-20], "damaged or cut short"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read_sheet(saved(tmp_path, name, content))


def test_packed_files_stop_at_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 200_000)
    packed = gzip.compress(b"\n" * 200_000)
    for path in (tmp_path / "a.xlsx", saved(tmp_path, "a.csv.gz", packed)):
        with pytest.raises(LimitError, match="Unpacked bytes"):
            read_sheet(path)
    with pytest.raises(LimitError, match="Unpacked bytes"):
        lmf.read(saved(tmp_path, "a.xml.gz", packed))


def test_rows_without_an_id_get_ascii_ids_that_survive_reordering(tmp_path):
    rows = ["ሀ,n,one,", "ለ,n,two,ሀ"]
    first, second = (
        read_sheet(saved(tmp_path, "a.csv", "\n".join(["word,pos,gloss,hypernym", *order])))
        for order in (rows, rows[::-1])
    )
    assert graph(first) == graph(second)
    assert len(first.links) == 1
    assert all(record.id.isascii() for record in (*first.synsets, *first.words, *first.senses))


def test_a_value_may_pick_the_words_of_a_link_or_another_lexicon(tmp_path):
    text = """id,word,pos,gloss,antonym,Part Meronyms,hypernym
a,ሀ|ለ,n,x,ለ > መ,,pwn:pwn-00015388-n
b,ሐ|መ,n,y,,a,
"""
    data = read_sheet(saved(tmp_path, "a.csv", text))
    assert named_links(data) == {
        ("ANTONYM", "ለ@a", "መ@b"),
        ("HOLO_PART", "a", "b"),
        ("HYPERNYM", "a", "pwn-00015388-n"),
    }
    assert data.lexicon.depends == ["pwn"]
    assert sheet_writer.write(data, tmp_path / "b.csv", english) == []
    assert graph(read_sheet(tmp_path / "b.csv")) == graph(data)


def test_an_unknown_column_is_reported_and_survives_export(tmp_path):
    data = read_sheet(saved(tmp_path, "a.csv", "word,pos,gloss,hypernim\nሀ,n,x,ለ\n"))
    assert "Did you mean 'hypernym'?" in data.findings[0].message
    sheet_writer.write(data, tmp_path / "b.csv", english)
    assert read_sheet(tmp_path / "b.csv").synsets[0].extra == {"columns": {"hypernim": "ለ"}}


def test_words_with_a_comma_between_them_are_queried(tmp_path):
    data = read_sheet(saved(tmp_path, "a.csv", "word,pos,gloss\nሄደ፣ ተጓዘ,v,x\n"))
    assert problems(data, "warning") == [("several-words", "row 2")]


def test_several_sheets_form_one_lexicon(tmp_path):
    paths = [
        saved(tmp_path, "a.csv", joined(ROWS[:2])),
        saved(tmp_path, "b.tsv", joined([ROWS[0], *ROWS[2:]], "\t")),
    ]
    data = sheet.read(paths, Lexicon("t", "am"), english)
    assert graph(data) == graph(read_sheet(DATA / "farm.csv"))
    assert data.places["t-dog"] == "b.tsv, row 2"


@pytest.mark.parametrize("kind", ["csv", "tsv", "xlsx"])
def test_formulas_and_markup_stay_text_and_round_trip(tmp_path, kind):
    data = read_sheet(DATA / "farm.csv")
    glosses = ["=SUM(A1:A9)", "<script>x</script>", "-ish", "@home", "'=quoted", "#N/A", "a\nb"]
    for synset, gloss in zip(data.synsets, glosses, strict=False):
        synset.gloss = gloss
    path = tmp_path / f"out.{kind}"
    assert sheet_writer.write(data, path, english) == []
    assert graph(read_sheet(path)) == graph(data)
    if kind == "xlsx":
        assert openpyxl.load_workbook(path).active["D2"].data_type == "s"
    else:
        assert "'=SUM(A1:A9)" in path.read_text(encoding="utf-8")


def test_an_export_keeps_the_order_of_senses_whatever_the_order_of_synsets(tmp_path):
    data = read_sheet(DATA / "farm.csv")
    data.synsets.reverse()
    sheet_writer.write(data, tmp_path / "a.csv", english)
    assert graph(read_sheet(tmp_path / "a.csv")) == graph(data)


def test_an_export_reports_what_a_sheet_cannot_hold(tmp_path):
    findings = sheet_writer.write(lmf.read(DATA / "zoo.xml")[0], tmp_path / "a.csv", english)
    report = " ".join(finding.message for finding in findings)
    for lost in ("irregular forms (1)", "verb frames (1)", "sense keys (1)", "labels of links (2)"):
        assert lost in report
    assert problems(read_sheet(tmp_path / "a.csv")) == []


def test_ditto_marks_swallow_no_rows(tmp_path):
    rows = ["word,pos,gloss,example", "ሀ,n,a,x", 'ለ,n,b,"', "ሐ,n,c,y", 'መ,n,d,"', "ሠ,n,e,"]
    text = "\n".join(rows)
    assert len(read_sheet(saved(tmp_path, "a.tsv", text.replace(",", "\t"))).synsets) == 5
    with pytest.raises(InputError, match=r"row 3 .*quotation mark"):
        read_sheet(saved(tmp_path, "a.csv", text))


def test_a_parallel_column_is_not_mixed_with_the_plain_one(tmp_path):
    text = "word,word (Latin),pos (n or v),gloss,example,example (2)\nበሬ,bere,n,ከብት,አረሰ,ጮኸ"
    data = read_sheet(saved(tmp_path, "a.csv", text))
    assert ([w.lemma for w in data.words], data.synsets[0].examples) == (["በሬ"], ["አረሰ", "ጮኸ"])
    assert problems(data, "warning")[0] == ("unknown-column", "header")
    both = read_sheet(saved(tmp_path, "a.csv", text.replace("word,", "word (Ethiopic),", 1)))
    assert problems(both) == [("doubled-column", "header")]


def test_a_workbook_with_merged_cells_stacked_words_and_a_hidden_copy(tmp_path):
    rows = [
        ["word", "pos", "gloss"],
        ["ገና", "n", "በዓል"],
        [None, None, "ጨዋታ"],
        ["ጤፍ\nጣፊ", "n", "እህል"],
    ]
    book = openpyxl.load_workbook(path := workbook(tmp_path / "a.xlsx", words=rows, old=rows))
    book["words"].merge_cells("A2:A3"), book["words"].merge_cells("B2:B3")
    book["old"].sheet_state = "hidden"
    book.save(path)
    data = read_sheet(path)
    assert [synset.name for synset in data.synsets] == ["ገና.n.01", "ገና.n.02", "ጤፍ.n.01"]
    assert [word.lemma for word in data.words] == ["ገና", "ጤፍ", "ጣፊ"]
    assert problems(data, "left-out") == [("worksheet", "old")]


def test_a_failed_formula_is_no_word(tmp_path):
    rows = [["word", "pos", "gloss"], ["#REF!", "n", "x"], ["ሀ", "n", "#N/A"]]
    data = read_sheet(workbook(tmp_path / "a.xlsx", words=rows))
    assert problems(data) == [("failed-formula", "row 2"), ("failed-formula", "row 3")]


def test_a_relations_kind_may_stand_in_parentheses(tmp_path):
    text = "id,word,pos,gloss,holonym,Holonyms (member),hypernym (instance)\n"
    data = read_sheet(saved(tmp_path, "a.csv", text + "a,ሀ,n,x,b,c,c\nb,ለ,n,y\nc,መ,n,z"))
    kinds = {("HOLO_PART", "a", "b"), ("HOLO_MEMBER", "a", "c"), ("INSTANCE_HYPERNYM", "a", "c")}
    assert named_links(data) == kinds
