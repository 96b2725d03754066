import gzip

import pytest

from hareg.errors import InputError
from hareg.loader import lmf, lmf_writer
from tests.formats.support import (
    DATA,
    assert_valid_lmf,
    graph,
    named_links,
    problems,
    read_sheet,
    saved,
)

ZOO = (DATA / "zoo.xml").read_text(encoding="utf-8")
DECLARATION, DOCTYPE, BODY = ZOO.split("\n", 2)


def changed(folder, old, new):
    assert old in ZOO
    return lmf.read(saved(folder, "zoo.xml", ZOO.replace(old, new, 1)))[0]


def again(folder, data, bases=()):
    lmf_writer.write(data, folder / "out.xml", bases)
    return lmf.read(folder / "out.xml", [base.lexicon for base in bases])[0]


def test_elements_become_records():
    zoo, annex = lmf.read(DATA / "zoo.xml")
    records = graph(zoo)
    assert (zoo.lexicon.label, zoo.lexicon.version, zoo.lexicon.license) == ("Zoo", "2", "CC0")
    assert records["zoo-w1"].forms == ["wolves"]
    sense, wolf = records["zoo-s1"], records["zoo-wolf"]
    assert (sense.key, sense.count, sense.confidence) == ("wolf%1:05:00::", 3, 0.75)
    assert (wolf.name, wolf.gloss) == ("wolf.n.01", "a wild relative of the dog <script>")
    assert records["zoo-እንስሳ"].name == "beast.n.01"
    assert records["zoo-beast-1"].status == records["zoo-howling"].status == "draft"
    assert records["zoo-howl-1"].frames == ["Something ----s"]
    assert named_links(zoo) == {
        ("HYPERNYM", "wolf", "እንስሳ"),
        ("TROPONYM_OF", "howling", "crying"),
        ("VERB_GROUP", "crying", "howling"),
        ("OTHER", "wolf@wolf", "howl@howling"),
        ("DOMAIN_TOPIC", "wolf@wolf", "እንስሳ"),
    }
    assert annex.lexicon.depends == ["zoo"]
    assert graph(annex)["annex-wolf-2"].word == "zoo-w1"
    # Both propose a new ILI, which makes no concept of them.
    assert wolf.ili is graph(annex)["annex-glutton"].ili is None


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("bom.xml", "\ufeff" + ZOO),
        ("lower.xml", ZOO.replace("UTF-8", "utf-8")),
        ("comment.xml", f"{DECLARATION}\n<!-- a note -->\n{DOCTYPE}\n{BODY}"),
        ("bare.xml", BODY),
        ("crlf.xml", ZOO.replace("\n", "\r\n")),
        ("wide.xml", ZOO.replace("UTF-8", "UTF-16").encode("utf-16")),
        ("padded.xml", ZOO.replace('"animal"', '" animal\u200b "')),
        ("packed.xml.gz", gzip.compress(ZOO.encode())),
    ],
    ids=lambda value: value if str(value).endswith(("xml", "gz")) else "",
)
def test_a_file_as_tools_save_it_reads_as_the_clean_one(tmp_path, name, content):
    assert lmf.read(saved(tmp_path, name, content)) == lmf.read(DATA / "zoo.xml")


def test_all_metadata_survives_export(tmp_path):
    zoo, annex = lmf.read(DATA / "zoo.xml")
    for data, bases in ((annex, [zoo]), (zoo, [])):
        copy = again(tmp_path, data, bases)
        assert (copy.lexicon, graph(copy)) == (data.lexicon, graph(data))
    text = (tmp_path / "out.xml").read_text(encoding="utf-8")
    assert '<Example confidenceScore="0.7">wolves hunt at night</Example>' in text
    assert text.count('relType="other"') == 2
    assert '<LexicalEntry id="w1"' in text
    assert '<Synset id="zoo-_x12A5__x1295__x1235__x1233_"' in text


def test_exports_pass_the_dtd(tmp_path):
    zoo, annex = lmf.read(DATA / "zoo.xml")
    for data, bases in ((zoo, []), (annex, [zoo]), (read_sheet(DATA / "farm.csv"), [])):
        lmf_writer.write(data, tmp_path / "out.xml", bases)
        assert_valid_lmf(tmp_path / "out.xml")


def test_troponyms_and_homonyms_have_their_wn_lmf_spellings(tmp_path):
    data = read_sheet(DATA / "farm.csv")
    assert graph(again(tmp_path, data)) == graph(data)
    text = (tmp_path / "out.xml").read_text(encoding="utf-8")
    assert text.count('dc:type="homonym"') == 2
    assert '<SynsetRelation relType="hyponym" target="t-run"/>' in text


def test_a_curators_fields_win_over_what_the_file_said(tmp_path):
    zoo = lmf.read(DATA / "zoo.xml")[0]
    records = graph(zoo)
    records["zoo-wolf"].gloss, records["zoo-wolf"].ili = "a grey hunter", "i46360"
    records["zoo-s1"].count, records["zoo-w1"].forms = 9, []
    records["zoo-beast-1"].status = "reviewed"
    copy = graph(again(tmp_path, zoo))
    assert (copy["zoo-wolf"].gloss, copy["zoo-wolf"].ili) == ("a grey hunter", "i46360")
    assert (copy["zoo-s1"].count, copy["zoo-w1"].forms) == (9, [])
    assert copy["zoo-beast-1"].status == "reviewed"


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ('ili="i35563"', 'ili="banana"', ("bad-ili", "line 40")),
        ('"animal" partOfSpeech="n"', '"animal" partOfSpeech="v"', ("pos-mismatch", "line 21")),
        ('writtenForm="animal"', 'writtenForm=" "', ("empty-lemma", "line 19")),
        ('relType="hyponym"', 'relType="hypernym"', ("is-a-loop", "line 40")),
        ('synset="zoo-crying"', 'synset="gone"', ("missing-target", "line 30")),
        ('id="zoo-howl-2"', 'id="zoo-animal-1"', ("doubled-id", "line 30")),
        (">3<", ">many<", ("bad-number", "line 16")),
    ],
)
def test_errors_name_their_line(tmp_path, old, new, found):
    assert problems(changed(tmp_path, old, new)) == [found]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (DOCTYPE, '<!DOCTYPE x [<!ENTITY a "text">]>', "line 2: Hareg expands no XML entity"),
        (DOCTYPE, '<!DOCTYPE x [<!ENTITY a SYSTEM "other.txt">]>', "expands no XML entity"),
        ('"animal"', '"anim&eacute;"', "line 20: .*undefined entity"),
        ("cry loudly", "cry\x01", "line 50: .*control character"),
        ("</LexicalResource>", "", "not well-formed"),
        ("<LexicalResource", "<html><LexicalResource", "starts with <LexicalResource>"),
        ("UTF-8", "klingon", "encoding"),
        ('language="en"', 'language="English!"', "Give --lang"),
    ],
)
def test_an_unreadable_file_names_the_cause(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        changed(tmp_path, old, new)


def test_what_is_not_wn_lmf_is_reported(tmp_path):
    data = changed(tmp_path, "<Definition>cry loudly", '<Icon><a/></Icon><Definition hue="1">cry')
    assert problems(data, "left-out") == [("not-wn-lmf", "line 50")] * 2
    data = changed(tmp_path, 'relType="similar"', 'relType="rhymes"')
    assert ("unknown-relation", "line 47") in problems(data, "warning")
    assert ("zoo-howling", "OTHER", "zoo-crying", "rhymes") in graph(data)


def test_an_extension_without_its_base_is_left_out_or_refused(tmp_path):
    path = saved(tmp_path, "a.xml", ZOO.replace('<Extends id="zoo"', '<Extends id="park"'))
    (zoo,) = lmf.read(path)
    assert problems(zoo, "left-out") == [("lexicon", "line 54")]
    with pytest.raises(InputError, match="extends 'park'"):
        lmf.read(path, lexicon_id="annex")


def test_a_lexicon_can_be_picked_or_renamed(tmp_path):
    (zoo,) = lmf.read(DATA / "zoo.xml", lexicon_id="zoo")
    (annex,) = lmf.read(DATA / "zoo.xml", [zoo.lexicon], lexicon_id="annex")
    assert graph(annex) == graph(lmf.read(DATA / "zoo.xml")[1])
    lmf_writer.write(zoo, tmp_path / "zoo.xml")
    (park,) = lmf.read(tmp_path / "zoo.xml", lexicon_id="park")
    assert graph(park)["park-s1"].synset == "park-wolf"
    assert named_links(park) == named_links(zoo)


def test_a_sense_key_is_read_from_an_open_english_wordnet_id(tmp_path):
    data = changed(tmp_path, "zoo-howl-2", "zoo-howl-apos-s__2.32.01..")
    assert data.senses[-1].key == "howl's%2:32:01::"
