import pytest

from hareg import limits
from hareg.curation.rules import check
from hareg.model import Lexicon, LexiconData, Link, SenseRecord, SynsetRecord, WordRecord


def lexicon(names="abc"):
    """Synsets of one word each; every one is a kind of the one before."""
    data = LexiconData(Lexicon("t", "am"))
    for at, name in enumerate(names):
        data.words.append(WordRecord(f"w{name}", name, "n"))
        data.senses.append(SenseRecord(f"s{name}", f"w{name}", name))
        data.synsets.append(SynsetRecord(name, "n", f"{name}.n.01", f"gloss {name}"))
        if at:
            data.links.append(Link(name, "HYPERNYM", names[at - 1]))
    return data


def setting(kind, **fields):
    def change(data):
        for name, value in fields.items():
            setattr(getattr(data, kind)[-1], name, value)

    return change


def adding(kind, *records):
    return lambda data: getattr(data, kind).extend(records)


def both(*changes):
    return lambda data: [change(data) for change in changes]


def spelt(data):
    data.words[0].lemma, data.words[1].lemma = "ፀሐይ", "ጸሀይ"


def shared_ili(data):
    data.synsets[0].ili = data.synsets[1].ili = "i1"


ERRORS = [
    ("doubled-id", adding("words", WordRecord("wa", "a", "n"))),
    ("empty-lemma", setting("words", lemma=" ")),
    ("too-long", setting("words", lemma="x" * (limits.NAME_CHARACTERS + 1))),
    ("too-long", setting("senses", id="x" * (limits.NAME_CHARACTERS + 1))),
    ("too-long", setting("synsets", gloss="x" * (limits.GLOSS_CHARACTERS + 1))),
    ("control-character", setting("words", lemma="a\tb")),
    ("control-character", setting("synsets", examples=["\x1b[2J"])),
    ("control-character", setting("synsets", gloss="\ud800")),
    ("bad-status", setting("synsets", status="done")),
    ("bad-status", setting("senses", status="")),
    ("bad-pos", setting("words", pos="q")),
    ("bad-ili", setting("synsets", ili="banana")),
    ("bad-ili", setting("synsets", ili="in")),
    ("bad-number", setting("senses", confidence=float("nan"))),
    ("missing-target", setting("senses", word="gone")),
    ("missing-target", setting("links", target="gone")),
    ("pos-mismatch", setting("words", pos="v")),
    ("pos-mismatch", both(setting("words", pos="v"), setting("synsets", pos="v"))),
    ("pos-mismatch", setting("links", type="TROPONYM_OF")),
    ("bad-relation", setting("links", type="LIKES")),
    ("wrong-ends", adding("links", Link("sa", "HYPERNYM", "sb"))),
    ("wrong-ends", adding("links", Link("a", "HOMONYM", "b"))),
    ("is-a-loop", adding("links", Link("a", "INSTANCE_HYPERNYM", "c"))),
    ("is-a-loop", adding("links", Link("a", "HYPERNYM", "a"))),
    ("part-of-loop", adding("links", Link("a", "HOLO_PART", "b"), Link("b", "HOLO_MEMBER", "a"))),
]
WARNINGS = [
    ("no-sense", adding("words", WordRecord("w", "lone", "n"))),
    ("no-word", adding("synsets", SynsetRecord("x", "v", gloss="x"))),
    ("doubled-sense", adding("senses", SenseRecord("s", "wa", "a"))),
    (
        "doubled-sense",
        both(
            adding("words", WordRecord("w", "a", "n")), adding("senses", SenseRecord("s", "w", "a"))
        ),
    ),
    ("spelling-variant", spelt),
    ("garbled", setting("words", lemma="man\x9cuvre")),
    ("no-gloss", setting("synsets", gloss="")),
    ("repeated-gloss", setting("synsets", gloss="gloss a")),
    ("blank-example", setting("synsets", examples=[" "])),
    ("shared-ili", shared_ili),
    ("no-ili-definition", setting("synsets", extra={"new_ili": True})),
    (
        "needless-ili-definition",
        setting("synsets", ili="i1", extra={"children": [{"tag": "ILIDefinition"}]}),
    ),
    ("doubled-link", adding("links", Link("b", "HYPERNYM", "a"))),
    ("self-link", adding("links", Link("sa", "DERIVATION", "sa"))),
    ("unusual-pos", adding("links", Link("a", "ENTAILS", "b"))),
    ("redundant-link", adding("links", Link("c", "HYPERNYM", "a"))),
    ("no-parent", lambda data: data.links.pop()),
]


def test_a_sound_lexicon_has_only_its_root_to_report():
    assert [(finding.code, finding.subject) for finding in check(lexicon())] == [("no-parent", "a")]


@pytest.mark.parametrize(("code", "change"), ERRORS)
def test_errors(code, change):
    data = lexicon()
    change(data)
    findings = check(data, errors_only=True)
    assert [(finding.severity, finding.code) for finding in findings] == [("error", code)]
    assert findings[0].subject
    assert findings[0].message.isprintable()
    assert check(data)[0] == findings[0]


@pytest.mark.parametrize(("code", "change"), WARNINGS)
def test_warnings(code, change):
    data = lexicon()
    change(data)
    found = [(f.severity, f.code) for f in check(data) if (f.code, f.subject) != ("no-parent", "a")]
    assert found == [("warning", code)]
    assert check(data, errors_only=True) == []


def test_a_loop_is_shown_by_name_with_its_place():
    data = lexicon()
    data.links.append(Link("a", "HYPERNYM", "c"))
    data.places = {name: f"row {name}" for name in "abc"}
    (loop,) = check(data, errors_only=True)
    assert "b.n.01 → a.n.01 → c.n.01 → b.n.01" in loop.message
    assert loop.place == "row c"


def test_a_very_long_loop_needs_no_recursion():
    data = lexicon([f"n{number}" for number in range(5_000)])
    data.links.append(Link("n0", "HYPERNYM", "n4999"))
    (loop,) = check(data, errors_only=True)
    assert "4,988 more" in loop.message


def test_records_outside_count_by_their_parts_of_speech():
    data = lexicon()
    data.links.append(Link("a", "HYPERNYM", "far"))
    assert check(data, {"far": "n"}) == []
    assert [finding.code for finding in check(data, {"far": "v"})] == ["pos-mismatch"]
