import json

import pytest

from hareg.errors import InputError

# The first senses are right for `dog` and `barked` only, and `blorft` gets no answer.
XML = """<?xml version="1.0" encoding="UTF-8" ?>
<!-- a comment -->
<corpus lang="en">
<text id="semeval2007.d000"><sentence id="semeval2007.d000.s000">
<wf lemma="the" pos="DET">The</wf>
<instance id="semeval2007.d000.s000.t000" lemma="dog" pos="NOUN">dog</instance>
<instance id="semeval2007.d000.s000.t001" lemma="bark" pos="VERB">barked</instance>
<wf lemma="." pos=".">.</wf>
</sentence></text>
<text id="own.d000"><sentence id="own.d000.s000">
<wf lemma="a" pos="DET">A</wf>
<instance id="own.d000.s000.t000" lemma="blorft" pos="NOUN">blorft</instance>
<wf lemma="eat" pos="VERB">ate</wf>
<instance id="own.d000.s000.t001" lemma="ice" pos="NOUN">ice</instance>
<instance id="own.d000.s000.t002" lemma="cream" pos="NOUN">cream</instance>
</sentence></text>
</corpus>
"""
KEYS = """semeval2007.d000.s000.t000 dog%1:18:01:: dog%1:05:00::
semeval2007.d000.s000.t001 bark.v.01

own.d000.s000.t000 blorft%1:05:00::
own.d000.s000.t001 ice%1:13:00::
own.d000.s000.t002 cream%1:13:00::
"""
SEMCOR = """<contextfile concordance="brown"><context filename="br-a01"><p><s snum="1">
<wf cmd="done" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Mr._Lee</wf>
<wf cmd="done" pos="VB" lemma="say" wnsn="1" lexsn="2:32:00::">said</wf>
<wf cmd="ignore" pos="DT">a</wf>
<wf cmd="done" pos="NN" lemma="bank" wnsn="2;3" lexsn="1:14:00::;1:17:00::">bank</wf>
<wf cmd="done" pos="NN" lemma="thing" wnsn="0" lexsn="1:99:00::">thing</wf>
<punc>.</punc></s></p></context></contextfile>"""


@pytest.fixture
def data(tmp_path):
    (tmp_path / "small.gold.key.txt").write_text(KEYS, "utf-8-sig", newline="\r\n")
    (tmp_path / "small.data.xml").write_text(XML, "utf-8-sig", newline="\r\n")
    return tmp_path / "small.data.xml"


def counts(report):
    return report["correct"], report["answered"], report["instances"]


def test_scores_by_set_and_part_of_speech(wn, data):
    report = wn.evaluate(data, method="first-sense")
    assert (report["precision"], report["recall"], report["f1"]) == (2 / 4, 2 / 5, 2 * 2 / (4 + 5))
    assert counts(report["baseline"]) == (2, 4, 5)
    assert counts(report["sets"]["semeval2007"]) == (2, 2, 2)
    assert counts(report["without_semeval2007"]) == (0, 2, 3)
    assert counts(report["pos"]["noun"]) == (1, 3, 4)
    assert counts(wn.evaluate(data, method="first-sense", every=2)) == (2, 2, 2)


def test_raw_mode_finds_its_own_terms_and_gives_each_to_one_instance(wn, data):
    assert counts(wn.evaluate(data, method="first-sense", raw=True)) == (2, 3, 5)


def test_printed_keys_are_the_answers_that_are_scored(cli, data, tmp_path):
    keys = cli("disambiguate", "--file", data, "--format", "keys", "--method", "adcsa").stdout
    assert [line.split()[0][-4:] for line in keys.splitlines()] == ["t000", "t001", "t001", "t002"]
    (tmp_path / "answers").write_text(keys)
    result = cli("evaluate", data, tmp_path / "answers", "--method", "adcsa", "--json")
    assert json.loads(result.stdout)["f1"] == 1
    assert "Left out: 1 instances" in result.stderr


def test_the_table_and_the_plot(cli, data, tmp_path):
    picture = tmp_path / "f1.svg"
    sweep = ["--plot", picture, "--plot-flocks", "2,20", "--plot-rounds", "0,5"]
    rows = [
        r.split() for r in cli("evaluate", data, "--method", "adcsa", *sweep).stdout.split("\n")
    ]
    assert [(row[1], row[-1]) for row in rows if row[:1] == ["all"]] == [("5", "44.4")]
    assert [row[0] for row in rows[-8:] if row] == ["flock", "2", "20", "rounds", "0", "5"]
    assert "Flock size" in picture.read_text()
    assert "have a flock" in cli("evaluate", data, "--method", "lesk", *sweep).stderr


def test_semcor_leaves_out_names_and_lost_senses(wn, tmp_path):
    (tmp_path / "br-a01.xml").write_text(SEMCOR)
    for path in (tmp_path, tmp_path / "br-a01.xml"):
        assert counts(wn.evaluate(path, method="first-sense")["sets"]["semcor"]) == (1, 2, 2)


@pytest.mark.parametrize(
    ("xml", "keys", "says"),
    [
        (XML[:400], KEYS, "not well-formed XML"),
        ("", KEYS, "not well-formed XML"),
        ("<a/>", KEYS, "no <sentence>"),
        (XML.replace("t002", "t001"), KEYS, "two instances"),
        (XML.replace('id="own.d000.s000.t002"', ""), KEYS, "line 15: an <instance> needs an id"),
        (XML, "a b\nlonely\n", "line 2"),
        (XML, "other.t0 dog.n.01", "No instance"),
    ],
)
def test_a_faulty_corpus_is_told_its_fault(wn, data, xml, keys, says):
    data.write_text(xml)
    data.with_name("small.gold.key.txt").write_text(keys)
    with pytest.raises(InputError, match=says):
        wn.evaluate(data, method="first-sense")


@pytest.mark.parametrize(
    "table",
    [
        "car\tautomobile\t4\ndog\twolf\t1.5\ndog\tidea\t2\ndog\tblorft\t0\n",
        "Rating;Word 1;Word 2\n4;car;automobile\n1,5;dog;wolf\n2;dog;idea\n0;dog;blorft\n",
    ],
)
def test_ratings(cli, tmp_path, table):
    (tmp_path / "pairs.csv").write_text(table)
    report = json.loads(
        cli("evaluate", tmp_path / "pairs.csv", "--measure", "wup", "--json").stdout
    )
    assert (report["pairs"], report["scored"]) == (4, 3)
    # Two neighbours change places, among four pairs and among three.
    assert report["spearman"] == pytest.approx(1 - 6 * 2 / (4 * 15))
    assert report["spearman_of_scored"] == pytest.approx(1 - 6 * 2 / (3 * 8))
    assert report["baseline"]["measure"] == "path"


def test_a_rating_that_is_no_number_names_its_row(wn, tmp_path):
    (tmp_path / "pairs.csv").write_text("car,auto,4\ndog,cat,high\n")
    with pytest.raises(InputError, match="row 2"):
        wn.evaluate(tmp_path / "pairs.csv", measure="wup")


def test_first_sense_scores_the_published_figures(wn, eval_data):
    report = wn.evaluate(eval_data / "wsd" / "ALL.data.xml", method="first-sense")
    assert (round(100 * report["f1"], 1), report["instances"]) == (65.2, 7253)
    sets = {name: round(100 * scores["f1"], 1) for name, scores in report["sets"].items()}
    assert list(sets.values()) == [66.8, 66.2, 55.2, 63.0, 67.8]


def test_pagerank_beats_the_first_sense_on_the_tuning_set(wn, eval_data):
    report = wn.evaluate(eval_data / "wsd" / "semeval2007.data.xml", method="pagerank")
    assert report["f1"] > report["baseline"]["f1"] + 0.015


def test_an_option_that_would_do_nothing_is_refused(wn, tmp_path):
    (tmp_path / "pairs.csv").write_text("car,auto,4\n")
    with pytest.raises(InputError, match="take these: raw, flock"):
        wn.evaluate(tmp_path / "pairs.csv", measure="wup", raw=True, flock=3)
