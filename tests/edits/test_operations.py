"""What each edit does, and what it refuses."""

import json

import pytest

from hareg.errors import ConflictError, InputError, NotFoundError
from hareg.model import ReviewItem
from tests.support import cli_for, contents, link


def lemmas(wn, name):
    return wn.synset(name).lemmas


def ids(synsets):
    return [synset.id for synset in synsets]


def add(word, pos="n", **fields):
    return {"op": "add_synset", "lexicon": "zoo", "pos": pos, "words": word.split("|"), **fields}


def test_an_amharic_wordnet_from_nothing(wn, new_id):
    name = new_id()
    rows = [("ሄደ", "v"), ("ሮጠ", "v"), ("ትልቅ", "a"), ("ትንሽ", "a"), ("ዛፍ", "n"), ("ሐረግ", "n")]
    change = wn.change(
        [
            {"op": "create_lexicon", "lexicon": name, "language": "amh"},
            *(add(word, pos, lexicon=name, ref=word) for word, pos in rows),
            add("አንቀጽ|ሐረግ", "noun", lexicon=name, ref="phrase", english="phrase.n.01"),
            link("ሄደ", "troponym", "ሮጠ"),
            link("ትልቅ", "antonym", "ትንሽ"),
            link("ሐረግ", "holonym", "ዛፍ"),
            link("ሐረግ", "homonym", "phrase"),
        ],
        note="A start",
        author="linguist",
    )
    go, run, big, small, tree, vine, phrase = change.created
    assert ids(wn.related(run, "hypernym")) == [go]
    assert ids(wn.related(small, "antonym")) == [big]
    assert ids(wn.related(tree, "meronym")) == [vine]
    assert [(h.source_word, h.target_word) for h in wn.detail(phrase).links] == [("ሐረግ", "ሐረግ")]
    assert ids(s.synset for s in wn.lookup("የሀረጉን", lexicon=name)) == [vine, phrase]
    assert wn.similarity(phrase, "phrase.n.01") == 1
    assert wn.history(synset=vine)[0].author == "linguist"
    assert (wn.synset(vine).status, wn.drafts(name).total) == ("draft", 7)
    assert wn.dashboard(name).links == {"troponym": 1, "antonym": 1, "holo_part": 1, "homonym": 1}
    with pytest.raises(InputError, match="inside one lexicon"):
        wn.change([link(vine, "hypernym", "plant.n.02")])


def test_a_reference_lexicon_is_read_only(wn):
    with pytest.raises(ConflictError, match="unlock pwn"):
        wn.change([link("dog.n.01", "hypernym", "cat.n.01")])


def test_results_follow_an_edit_without_a_rebuild(zoo):
    assert zoo.similarity("puppy", "cat", "path") == 1 / 4
    before, pool = zoo.inventory(), zoo.taxonomy().pool
    zoo.change([link("zoo-puppy", "hypernym", "zoo-cat"), add("kitten", gloss="young cat")])
    assert zoo.similarity("puppy", "cat", "path") == 1 / 2
    assert zoo.lookup("kittens")[0].synset.gloss == "young cat"
    assert zoo.inventory().meanings("kitten", "en")
    assert zoo.inventory().entries["zoo-dog"] is before.entries["zoo-dog"]
    assert (zoo.taxonomy().pool[: len(pool)] == pool).all()


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (link("zoo-animal", "hypernym", "zoo-puppy"), "loop: .*puppy.n.01"),
        (link("zoo-dog", "hyponym", "zoo-dog"), "loop"),
        (link("zoo-dog", "troponym", "zoo-cat"), "Only verbs"),
        (link("zoo-dog", "cousin", "zoo-cat"), "hypernym"),
        (link("zoo-dog", "hypernym", "zoo-nothing"), "No synset"),
        (add(" \u200b "), "empty"),
        (add("_"), "empty"),
        (add("a\x07b"), "control character"),
        (add("x" * 600), "500"),
        (add("x", gloss="\ud800"), "gloss"),
        (add("x", english="banana"), "banana"),
        (add("x", "q"), "part of speech"),
        ({"op": "update_synset", "synset": "zoo-dog"}, "to change"),
        (add("x", colour="red"), "colour"),
        ({"op": "create_lexicon", "lexicon": "no good", "language": "am"}, "lexicon's id"),
        ({"op": "update_synset", "synset": "zoo-dog", "pos": "v"}, "Unlink"),
        ({"op": "delete_sense", "synset": "zoo-dog", "word": "cat"}, "Its words: dog"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_edit_is_refused_with_all_its_change(zoo, edit, cause):
    before = contents(zoo)
    with pytest.raises(InputError, match=cause) as refused:
        zoo.change([link("zoo-tail", "holonym", "zoo-dog"), edit])
    assert refused.value.findings[0].place.startswith("edits.1")
    assert (contents(zoo), zoo.history()) == (before, [])


def test_part_of_loops_and_mixed_parts_of_speech_are_refused(zoo):
    with pytest.raises(InputError, match="part-of links form a loop"):
        zoo.change(
            [link("zoo-tail", "holonym", "zoo-dog"), link("zoo-dog", "holo_member", "zoo-tail")]
        )
    with pytest.raises(InputError, match="parts of speech"):
        zoo.change([add("bark", "v", ref="bark"), link("bark", "hypernym", "zoo-dog")])


def test_text_is_trimmed_and_stays_text(zoo):
    gloss = "=1+1 <script>'}) DETACH DELETE (n) //"
    (new,) = zoo.change([add(" \u200bguinea_pig ", gloss=gloss)]).created
    assert (lemmas(zoo, new), zoo.synset(new).gloss) == (["guinea pig"], gloss)


def test_an_id_is_never_used_again(zoo):
    (first,) = zoo.change([add("ox")]).created
    zoo.change([{"op": "delete_synset", "synset": first}])
    assert zoo.change([add("ox")]).created != [first]


def test_senses_are_reordered_moved_and_respelt(zoo):
    zoo.change([{"op": "add_sense", "synset": "zoo-tail", "word": "dog"}])
    first, second = zoo.lookup("dog")
    zoo.change([{"op": "reorder_senses", "senses": [second.id]}])
    assert [sense.id for sense in zoo.lookup("dog")] == [second.id, first.id]
    zoo.change([{"op": "move_sense", "sense": second.id, "target": "zoo-puppy"}])
    zoo.change([{"op": "reorder_words", "synset": "zoo-puppy", "words": ["dog"]}])
    assert (lemmas(zoo, "zoo-tail"), lemmas(zoo, "zoo-puppy")) == (["tail"], ["dog", "puppy"])
    word = {"lexicon": "zoo", "word": "dog", "pos": "n"}
    zoo.change([{"op": "update_word", **word, "lemma": "hound", "forms": ["houndses"]}])
    assert [s.synset.name for s in zoo.lookup("houndses")] == ["puppy.n.01", "hound.n.02"]
    zoo.change([{"op": "delete_word", **word, "word": "hound"}])
    assert (zoo.lookup("hound"), lemmas(zoo, "zoo-dog")) == ([], [])


def test_merge_and_split(zoo):
    zoo.change([link("zoo-cat", "antonym", "zoo-dog"), link("zoo-tail", "holonym", "zoo-cat")])
    zoo.change([{"op": "merge_synsets", "source": "zoo-cat", "target": "zoo-puppy"}])
    merged = zoo.describe("zoo-puppy")
    assert (merged.lemmas, merged.gloss) == (["puppy", "cat"], "a puppy; a cat")
    assert ids(merged.relations["hypernym"]) == ["zoo-animal", "zoo-dog"]
    assert ids(merged.relations["meronym"] + merged.relations["antonym"]) == ["zoo-tail", "zoo-dog"]
    (new,) = zoo.change([{"op": "split_synset", "synset": "zoo-puppy", "words": ["cat"]}]).created
    assert (lemmas(zoo, new), lemmas(zoo, "zoo-puppy")) == (["cat"], ["puppy"])
    assert ids(zoo.related(new, "hypernym")) == ["zoo-animal", "zoo-dog"]
    with pytest.raises(InputError, match="loop"):
        zoo.change([{"op": "merge_synsets", "source": "zoo-puppy", "target": "zoo-animal"}])


def test_a_rejected_synset_is_left_out_but_kept(zoo):
    zoo.change([{"op": "update_synset", "synset": "zoo-dog", "status": "rejected"}])
    assert (zoo.lookup("dog"), zoo.depth("zoo-puppy")) == ([], 0)
    assert zoo.similarity("puppy", "cat") is None
    with pytest.raises(NotFoundError):
        zoo.synset("zoo-dog")
    assert zoo.detail("zoo-dog").synset.status == "rejected"
    zoo.change([{"op": "update_synset", "synset": "zoo-dog", "status": "reviewed"}])
    assert zoo.similarity("puppy", "cat", "path") == 1 / 4


def test_a_stale_edit_never_overwrites(zoo):
    seen = zoo.revision
    gloss = {"op": "update_synset", "synset": "zoo-dog", "gloss": "barks"}
    zoo.change(
        [gloss, {"op": "delete_synset", "synset": "zoo-tail"}], author="first", revision=seen
    )
    for edit in (
        gloss | {"gloss": "wags"},
        {"op": "delete_synset", "synset": "zoo-dog"},
        gloss | {"synset": "zoo-tail"},
    ):
        with pytest.raises(ConflictError, match="change 1 by first"):
            zoo.change([edit], revision=seen)
    zoo.change(
        [gloss | {"synset": "zoo-cat"}, link("zoo-cat", "antonym", "zoo-dog")], revision=seen
    )
    assert zoo.synset("zoo-dog").gloss == "barks"


def test_a_retry_applies_once(zoo):
    first = zoo.change([add("ox")], key="k")
    assert zoo.change([add("ox")], key="k") == first
    assert len(zoo.lookup("ox")) == 1
    with pytest.raises(ConflictError, match="differs"):
        zoo.change([add("yak")], key="k")
    assert zoo.undo(first, key="u").id == zoo.undo(first, key="u").id


def test_a_label_in_the_queue_becomes_an_example(zoo):
    item = ReviewItem("dog", "en", "The dog barks.", 4)
    assert (zoo.queue_for_review([item, item]), zoo.queue_for_review([item])) == (1, 0)
    change = zoo.change([{"op": "label", "item": zoo.review_queue()[0].id, "sense": "dog.n.01"}])
    assert ([i.sense for i in zoo.labelled_examples("en")], zoo.review_queue()) == (["zoo-dog"], [])
    zoo.undo(change)
    assert (zoo.labelled_examples("en"), len(zoo.review_queue("eng"))) == ([], 1)


def test_the_commands(zoo, tmp_path):
    cli = cli_for(zoo)
    assert (
        "Added ox.n.01"
        in cli("edit", "add_synset", "lexicon=zoo", "pos=n", "words=ox|steer").stdout
    )
    (tmp_path / "edits.json").write_text(
        json.dumps([link("ox.n.01", "hypernym", "zoo-animal")]), "utf-8-sig"
    )
    assert cli("edit", "--file", tmp_path / "edits.json", "--note", "why").exit_code == 0
    assert zoo.similarity("steer", "cat", "path") == 1 / 3
    assert "In the way: change 2" in cli("undo", 1).stderr
    assert cli("undo", 2).exit_code == 0
    changes = json.loads(cli("history", "--json").stdout)["changes"]
    assert [(c["id"], c["undone_by"], c["note"]) for c in changes[:2]] == [
        (3, None, ""),
        (2, 3, "why"),
    ]


def test_a_name_never_falls_on_another_synset(zoo):
    words = [add(word, lexicon="am", english="i7") for word in ("ድህነት", "ድኅነት")]
    zoo.change([{"op": "create_lexicon", "lexicon": "am", "language": "am"}, *words])
    with pytest.raises(InputError, match="several"):
        zoo.change([{"op": "delete_synset", "synset": "am:i7"}])
    zoo.change([{"op": "delete_synset", "synset": "am:ድህነት.n.01"}])
    with pytest.raises(InputError, match="No synset"):
        zoo.change([{"op": "delete_synset", "synset": "am:ድህነት.n.01"}])


def test_comments_and_labels_are_work_that_a_merge_keeps_and_a_drop_respects(zoo):
    label = {"op": "add_label", "word": "cat", "lang": "en", "sentence": "A cat.", "start": 2}
    zoo.change([label | {"sense": "zoo-cat"}])
    with pytest.raises(ConflictError, match="--force"):
        zoo.drop_lexicon("zoo")
    zoo.change([{"op": "merge_synsets", "source": "zoo-cat", "target": "zoo-dog"}])
    assert [item.sense for item in zoo.labelled_examples("en")] == ["zoo-dog"]
