"""Edits, drops and exports keep what a linguist has written, or keep a copy of it."""

from pathlib import Path

import pytest

from hareg.errors import ConflictError, InputError
from hareg.model import Lexicon, LexiconData, SenseRecord, WordRecord
from tests.support import lexicon_of, link

RICH = """<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="g" label="G" language="am" email="a@example.org" license="CC0" version="1">
  <LexicalEntry id="g-w1" dc:source="Kane">
    <Lemma writtenForm="መጽሐፍ" partOfSpeech="n"><Pronunciation>mäṣhaf</Pronunciation></Lemma>
    <Form writtenForm="መጻሕፍት"/><Sense id="g-s1" synset="g-1"/>
  </LexicalEntry>
  <LexicalEntry id="g-w2"><Lemma writtenForm="ብራና" partOfSpeech="n"/>
    <Sense id="g-s2" synset="g-2"/></LexicalEntry>
  <Synset id="g-1" ili="" partOfSpeech="n" dc:source="Abba"><Definition>ጥራዝ</Definition></Synset>
  <Synset id="g-2" ili="in" partOfSpeech="n" dc:source="Desta" note="old">
    <Definition language="en" dc:source="Kane">a parchment</Definition>
    <ILIDefinition>a skin that is prepared for writing on</ILIDefinition>
    <Example dc:source="a chronicle">ብራና ፋቀ</Example>
  </Synset>
</Lexicon></LexicalResource>"""


@pytest.fixture
def exported_after(empty, tmp_path):
    (tmp_path / "g.xml").write_text(RICH, encoding="utf-8")
    empty.import_file(tmp_path / "g.xml")

    def run(**edit):
        before = empty.read_lexicon("g")
        change = empty.change([edit])
        empty.export("g", tmp_path / "out.xml")
        empty.undo(change)
        after = empty.read_lexicon("g")
        assert (after.words, after.synsets) == (before.words, before.synsets)
        return (tmp_path / "out.xml").read_text(encoding="utf-8")

    return run


@pytest.mark.parametrize(
    "edit",
    [
        {"op": "update_sense", "sense": "g-s1", "lemma": "መጽሓፍ"},
        {"op": "update_synset", "synset": "g-1", "pos": "a"},
        {"op": "update_word", "lexicon": "g", "word": "መጽሐፍ", "pos": "n", "lemma": "ብራና"},
    ],
)
def test_a_words_forms_and_notes_go_with_its_last_sense(exported_after, edit):
    written = exported_after(**edit)
    for kept in ('writtenForm="መጻሕፍት"', "mäṣhaf", '<LexicalEntry id="g-'):
        assert kept in written
    assert written.count('dc:source="Kane"') == 2


def test_a_merge_keeps_both_synsets_metadata(exported_after):
    written = exported_after(op="merge_synsets", source="g-2", target="g-1")
    for kept in ('"Abba; Desta"', 'note="old"', 'ili="in"', "<ILIDefinition>", '"a chronicle"'):
        assert kept in written
    assert "<Definition>ጥራዝ<" in written
    assert '"Kane">a parchment<' in written


def test_a_corrected_example_keeps_its_source(exported_after):
    written = exported_after(op="update_synset", synset="g-2", examples=["ሌላ", "ብራና ፋቀ።"])
    assert "<Example>ሌላ<" in written
    assert '<Example dc:source="a chronicle">ብራና ፋቀ።<' in written


def test_forms_never_pass_to_an_unrelated_word(empty, exported_after):
    assert "መጻሕፍት" not in exported_after(op="update_sense", sense="g-s1", lemma="ብራና")
    change = empty.change([{"op": "update_sense", "sense": "g-s1", "lemma": "ቆዳ"}])
    empty.change([{"op": "add_synset", "lexicon": "g", "pos": "n", "words": ["ቆዳ"]}])
    with pytest.raises(ConflictError, match="ቆዳ has gained senses"):
        empty.undo(change)


def test_an_edit_of_the_base_does_not_delete_an_extensions_word(zoo):
    more = LexiconData(Lexicon("more", "en", depends=["zoo"]), [WordRecord("more-w", "pup", "n")])
    more.senses = [SenseRecord("more-s", "more-w", "zoo-puppy")]
    zoo.store_lexicons([more])
    with pytest.raises(ConflictError, match="more adds pup to puppy"):
        zoo.change([{"op": "delete_synset", "synset": "zoo-puppy"}])


def test_a_drop_leaves_alone_a_lexicon_whose_id_starts_alike(zoo):
    zoo.store_lexicons([lexicon_of("zoo-2", {"ox": []})])
    label = {"op": "add_label", "word": "ox", "lang": "en", "sentence": "An ox.", "start": 3}
    zoo.change([label | {"sense": "zoo-2-ox"}])
    deletion = zoo.change([{"op": "delete_synset", "synset": "zoo-2-ox"}])
    zoo.drop_lexicon("zoo")
    zoo.undo(deletion)
    assert (len(zoo.labelled_examples("en")), len(zoo.history("zoo-2-ox"))) == (1, 2)


def test_a_split_takes_an_examples_source_along(exported_after):
    written = exported_after(op="split_synset", synset="g-2", shared=["ብራና"], examples=["ብራና ፋቀ"])
    assert written.count('<Example dc:source="a chronicle">') == 1


def test_a_new_gloss_cites_no_old_source_but_a_corrected_one_does(exported_after):
    written = exported_after(op="update_synset", synset="g-2", gloss="ከቆዳ የሚሠራ መጻፊያ")
    assert "<Definition>ከቆዳ የሚሠራ መጻፊያ<" in written
    assert '"Kane">a parchment<' in written
    assert '"Kane">parchment<' in exported_after(
        op="update_synset", synset="g-2", gloss="parchment"
    )


def test_a_merge_neither_revives_a_rejected_word_nor_hides_a_good_one(zoo):
    merge = {"op": "merge_synsets", "source": "zoo-tail", "target": "zoo-cat"}
    rejection = zoo.change([{"op": "update_synset", "synset": "zoo-tail", "status": "rejected"}])
    with pytest.raises(InputError, match="is rejected"):
        zoo.change([merge])
    zoo.undo(rejection)
    sense = {"synset": "zoo-cat", "word": "tail"}
    zoo.change(
        [{"op": "add_sense", **sense}, {"op": "update_sense", **sense, "status": "rejected"}]
    )
    zoo.change([merge])
    assert zoo.synset("zoo-cat").lemmas == ["cat", "tail"]


def test_a_rejected_word_does_not_come_back_through_a_sheet(zoo, tmp_path):
    sense = {"synset": "zoo-cat", "word": "rat"}
    zoo.change(
        [{"op": "add_sense", **sense}, {"op": "update_sense", **sense, "status": "rejected"}]
    )
    assert "rejected words" in zoo.export("zoo", tmp_path / "zoo.csv").left_out[0].message
    assert "|rat" not in (tmp_path / "zoo.csv").read_text(encoding="utf-8")


def test_validation_sees_past_a_rejected_hypernym(zoo):
    def warned():
        return [w.code for w in zoo.validate("zoo").warnings if w.subject == "zoo-puppy"]

    zoo.change([{"op": "update_synset", "synset": "zoo-dog", "status": "rejected"}])
    assert warned() == ["no-parent"]
    zoo.change([link("zoo-puppy", "hypernym", "zoo-animal")])
    assert warned() == []


def test_notes_on_a_dropped_lexicon_never_pass_to_its_namesake(zoo):
    label = {"op": "add_label", "word": "cat", "lang": "en", "sentence": "A cat.", "start": 2}
    with pytest.raises(InputError, match="No synset is named"):
        zoo.change([label | {"sense": "cat.n.99"}])
    zoo.change([label | {"sense": "zoo-cat"}, {"op": "comment", "synset": "zoo-cat", "text": "?"}])
    zoo.store_lexicons([lexicon_of("zoo", {"cat": []})], replace=True, force=True)
    assert len(zoo.detail("zoo-cat").comments) == 1
    with pytest.raises(ConflictError, match="--force"):
        zoo.drop_lexicon("zoo")
    copy = zoo.drop_lexicon("zoo", force=True)
    zoo.store_lexicons([lexicon_of("zoo", {"cat": []})])
    assert zoo.detail("zoo-cat").comments == zoo.history("zoo-cat") == []
    assert zoo.labelled_examples("en") == []
    zoo.restore(copy, force=True)
    assert len(zoo.detail("zoo-cat").comments) == len(zoo.labelled_examples("en")) == 1


def test_an_export_keeps_a_copy_of_what_it_overwrites(zoo, tmp_path):
    path = tmp_path / "zoo.csv"
    path.write_text("field notes")
    assert Path(zoo.export("zoo", path).backup).read_text() == "field notes"
    assert zoo.export("zoo", path).backup is None
