"""Reading examples, finding their targets, and saying what cannot be used."""

import pytest

from hareg.algorithms.trained.examples import Example, locate
from hareg.errors import InputError
from hareg.languages import language
from hareg.loader.examples import is_examples_file, read_examples
from tests.training.samples import BANK, MONEY, RIVER, labels, trained


def target(word, sentence, start=None, lang="en"):
    found, findings = locate([Example(word, "x", sentence, start)], language(lang))
    return (found[0].use.start, found[0].use.text) if found else findings[0].message


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (("bank", "Bankers like banks."), (13, "banks")),
        (("bank", "Banks are a bank."), (12, "bank")),
        (("bank", "A bank on a bank.", 12), (12, "bank")),
        (("bank", "A bank on a bank.", 13), (12, "bank")),
        (("interest", "An interest-free loan."), (3, "interest")),
        (("ice_cream", "Two ice creams."), (4, "ice creams")),
        (("go", "She went home.", 4), (4, "went")),
        (("ሐረግ", "ዛፉ ሃረጎችንም ይዟል።", None, "am"), (3, "ሃረጎችንም")),
        (("हार", "दो हारों के बाद", None, "hi"), (3, "हारों")),
        (("രസം", "രസത്തിന്റെ നിറം", None, "ml"), (0, "രസത്തിന്റെ")),
    ],
)
def test_targets_are_found(arguments, expected):
    assert target(*arguments) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("bank", "An embankment."), "'bank' is not in the sentence"),
        (("bank", "Down by the bank.", 0), "not at offset 0"),
        (("bank", "The shore.", 0), "not at offset 0"),
        (("bank", "A bank.", 99), "not at offset 99"),
        (("bank", "A bank.", -9), "not at offset -9"),
        (("bank", " "), "The sentence is empty"),
        (("bank", "bank " * 5000), "past the limit"),
    ],
)
def test_missing_targets_are_explained(arguments, message):
    assert message in target(*arguments)


def test_an_irregular_form_is_learnt_from_one_offset():
    model = trained(
        [("go", "move", "She went home by bus.", 4), ("go", "become", "The milk went sour.")]
    )
    notes = [(finding["severity"], finding["message"]) for finding in model.report["findings"]]
    assert notes == [("warning", "'went' is taken as a form of 'go'.")]
    assert labels(model, "The cream went sour.") == ["become"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no example to train on"),
        (BANK[:1], "only one example"),
        (BANK[:6], "only one sense"),
        ([("bank", "a", "No."), ("bank", "b", "None.")], "example 1: The target 'bank' is not in"),
        ([BANK[0], ("bank", "b", "None.")], "only one sense.*example 2: The target"),
        ([("bank", "a")], "is no example"),
    ],
)
def test_too_little_data_is_explained(rows, message):
    with pytest.raises(InputError, match=message):
        trained(rows)


def test_what_is_left_out_is_reported_and_the_rest_learnt():
    extra = [
        ("bank", "x", "No such word."),
        ("dog", "pet", "A dog."),
        ("Bank", MONEY.upper(), "Bank fees."),
    ]
    model = trained(BANK + extra)
    assert [(f["place"], f["code"]) for f in model.report["findings"]] == [
        ("example 13", "example"),
        ("", "one-sense"),
    ]
    assert {word: known.labels for word, known in model.words.items()} == {"bank": [RIVER, MONEY]}


def test_a_table_as_people_save_it(tmp_path):
    path = tmp_path / "examples.csv"
    text = "Data\r\nText;Label;Word;Start\r\nA bank, a bank;x;bank;10.0\r\n\r\nA bank;y;bank;\r\n"
    path.write_text(text, encoding="utf-8-sig", newline="")
    assert read_examples(path) == [
        Example("bank", "x", "A bank, a bank", 10, place="row 3"),
        Example("bank", "y", "A bank", place="row 5"),
    ]
    path.write_text("word,sense,sentence,start\nbank,x,A bank,two\n")
    with pytest.raises(InputError, match="row 2: start is 'two'"):
        read_examples(path)


def test_lexical_sample_xml(tmp_path):
    path = tmp_path / "sample.xml"
    path.write_text(
        """<corpus lang="en"><lexelt item="bank.n">
        <instance id="1"><answer senseid="U"/><answer senseid="river"/>
          <context> A bank &amp; <!-- two --> its
          <head>banks</head>, <sat>too</sat>. </context></instance>
        <instance id="2"><answer senseid="money"/>
          <context><wf pos="DT">a</wf><head> <wf pos="NN">bank</wf></head> <wf>.</wf></context>
        </instance></lexelt></corpus>"""
    )
    assert is_examples_file(path)
    assert [(e.word, e.sense, e.sentence, e.start, e.end) for e in read_examples(path)] == [
        ("bank", "river", "A bank & its banks, too.", 13, 18),
        ("bank", "money", "a bank .", 2, 6),
    ]
    path.write_text("<corpus><lexelt item='a'><instance>")
    with pytest.raises(InputError, match="not well-formed"):
        read_examples(path)


def test_semcor(tmp_path):
    (tmp_path / "br-a01.xml").write_text(
        """<contextfile><context><s snum="1"><wf cmd="ignore" pos="DT">The</wf>
        <wf cmd="done" pos="NN" lemma="mouse" wnsn="1" lexsn="1:05:00::">mice</wf><punc>.</punc>
        </s></context></contextfile>"""
    )
    assert not is_examples_file(tmp_path)
    assert [(e.word, e.sense, e.sentence, e.start) for e in read_examples(tmp_path)] == [
        ("mouse", "mouse%1:05:00::", "The mice.", 4)
    ]
