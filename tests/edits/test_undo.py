"""Any change can be undone, and the projections follow every step."""

import random
from contextlib import suppress

import pytest

from hareg.algorithms.ancestors import DEPTH, MAX_DEPTH
from hareg.curation.workspace import Workspace
from hareg.errors import ConflictError, InputError
from hareg.queries import projection
from tests.support import contents, lexicon_of, link

WORDS = ["dog", "cat", "ox", "yak", "Ox", "sea cow"]


def random_edit(wn, draw):
    synsets = [
        row[0]
        for row in wn.cypher("MATCH (s:Synset {lexicon: 'am'}) RETURN s.id ORDER BY s.name").rows
    ]
    word, text = draw.choice(WORDS), f"text {draw.randrange(4)}"
    english = draw.choice(["", "i1", "i2", "i3", "i4", "i99"])
    new = {"op": "add_synset", "lexicon": "am", "pos": "n", "words": draw.sample(WORDS, 2)}
    if len(synsets) < 4:
        return new
    one, other = draw.sample(synsets, 2)
    own = draw.choice([sense.lemma for sense in wn.detail(one).senses] or WORDS)
    sense = {"synset": one, "word": own}
    entry = {"lexicon": "am", "word": own, "pos": "n"}
    relation = draw.choice(
        ["hypernym", "hyponym", "instance_hypernym", "holonym", "antonym", "homonym"]
    )
    return draw.choice(
        [
            new | {"english": english or None},
            *[link(one, relation, other), link(one, "hypernym", other)] * 2,
            link(one, relation, other, "unlink"),
            {"op": "update_synset", "synset": one, "gloss": text, "english": english},
            {"op": "update_synset", "synset": one, "status": draw.choice(["rejected", "reviewed"])},
            {"op": "delete_synset", "synset": one},
            {"op": "merge_synsets", "source": one, "target": other},
            {"op": "split_synset", "synset": one, draw.choice(["words", "shared"]): [own]},
            {"op": "add_example", "synset": one, "text": text},
            {"op": "comment", "synset": one, "text": text},
            {"op": "add_sense", "synset": one, "word": word},
            {"op": "update_sense", **sense, "lemma": word},
            {"op": "update_sense", **sense, "status": draw.choice(["rejected", "reviewed"])},
            {"op": "delete_sense", **sense},
            {"op": "move_sense", **sense, "target": other},
            {"op": "reorder_senses", "senses": [s.id for s in wn.detail(one).senses[:1]] or ["x"]},
            {"op": "reorder_words", "synset": one, "words": [own]},
            {"op": "update_word", **entry, "lemma": word, "forms": [f"{word}en"]},
            {"op": "delete_word", **entry},
            {"op": "update_lexicon", "lexicon": "am", "label": text},
        ]
    )


def assert_projections_are_live(wn, draw):
    fresh = list(projection.inventory_entries(wn._gateway, wn.view().state, None))
    assert wn.inventory().entries == {entry.id: entry for entry in fresh}
    taxonomy, visible = wn.taxonomy(), sorted(entry.id for entry in fresh)
    assert (
        sorted(name for name, there in zip(taxonomy.ids, taxonomy.present, strict=True) if there)
        == visible
    )
    for _ in range(3):
        a, b = draw.choices(visible, k=2)
        left, right = taxonomy.lines([a]), taxonomy.lines([b])
        assert tuple(taxonomy.table[left[0], [DEPTH, MAX_DEPTH]]) == wn.depths(a)
        lcs, *_, length = taxonomy.meetings(left, right)[0]
        assert (length if lcs >= 0 else None) == wn.path(a, b).length
        concepts = {synset.ili or synset.id for synset in wn.lcs(a, b)}
        projected = wn.synset(taxonomy.ids[lcs]) if lcs >= 0 else None
        assert (projected.ili or projected.id) in concepts if projected else not concepts


@pytest.fixture
def pair_of_lexicons(empty, monkeypatch):
    # Ties are broken by id, so a seeded run needs seeded ids.
    ids = random.Random(0)
    new_id = staticmethod(lambda prefix: f"{prefix}-x{ids.randbytes(7).hex()}")
    monkeypatch.setattr(Workspace, "new_id", new_id)
    tree = {
        "thing": [],
        "animal": ["thing"],
        "dog": ["animal"],
        "cat": ["animal"],
        "ox": ["animal"],
    }
    english = lexicon_of("en", tree, ilis={"animal": "i1", "dog": "i2", "cat": "i3", "thing": "i4"})
    english.lexicon.locked = True
    empty.store_lexicons([english, lexicon_of("am", tree, language="am", ilis={"dog": "i2"})])
    return empty


@pytest.mark.parametrize("seed", range(3))
def test_random_edits_undone_in_reverse_give_the_starting_graph(pair_of_lexicons, seed):
    wn, draw, done = pair_of_lexicons, random.Random(seed), []
    while len(done) < 30:
        before = contents(wn)
        try:
            done.append(
                (wn.change([random_edit(wn, draw) for _ in range(draw.randint(1, 2))]), before)
            )
        except (InputError, ConflictError):
            assert contents(wn) == before
        assert_projections_are_live(wn, draw)
    for change, before in reversed(done):
        wn.undo(change)
        assert contents(wn) == before
        assert_projections_are_live(wn, draw)


@pytest.mark.parametrize("seed", range(2))
def test_undoing_in_any_order_keeps_the_graph_sound(pair_of_lexicons, seed):
    wn, draw, done = pair_of_lexicons, random.Random(seed), []
    for _ in range(90):
        with suppress(InputError, ConflictError):
            undoing = done and draw.random() < 0.45
            done.append(
                wn.undo(draw.choice(done)) if undoing else wn.change([random_edit(wn, draw)])
            )
    assert sum(bool(change.undoes) for change in done) > 5
    assert_projections_are_live(wn, draw)
    data = wn.read_lexicon("am")
    assert not wn.validate("am").errors
    assert len(data.senses) == wn.count_records("am")["senses"]
    assert len({(word.lemma, word.pos) for word in data.words}) == len(data.words)
    assert len({(sense.word, sense.synset) for sense in data.senses}) == len(data.senses)
    assert len({synset.name for synset in data.synsets}) == len(data.synsets)


def test_a_deletion_comes_back_with_all_its_links_after_other_work(zoo):
    zoo.change(
        [link("zoo-dog", "antonym", "zoo-cat"), {"op": "comment", "synset": "zoo-dog", "text": "?"}]
    )
    before = zoo.detail("zoo-dog")
    deletion = zoo.change([{"op": "delete_synset", "synset": "zoo-dog"}])
    (later,) = zoo.change(
        [{"op": "add_synset", "lexicon": "zoo", "pos": "n", "words": ["dog"]}]
    ).created
    zoo.undo(deletion)
    after = zoo.detail("zoo-dog")
    assert (after.links, after.comments) == (before.links, before.comments)
    assert [(s.synset.id, s.rank) for s in zoo.lookup("dog")] == [("zoo-dog", 1), (later, 2)]


def test_only_later_work_on_the_same_field_is_in_the_way(zoo):
    edit = {"op": "update_synset", "synset": "zoo-dog"}
    first = zoo.change([edit | {"gloss": "one"}])
    zoo.change([edit | {"status": "draft"}])
    second = zoo.change([edit | {"gloss": "two"}], author="colleague")
    with pytest.raises(ConflictError, match=r"gloss of dog.n.01 .* change 3 by colleague"):
        zoo.undo(first)
    zoo.undo(second)
    zoo.undo(first)
    assert (zoo.synset("zoo-dog").gloss, zoo.synset("zoo-dog").status) == ("a dog", "draft")


def test_an_undo_closes_no_loop(zoo):
    removal = zoo.change([link("zoo-dog", "hypernym", "zoo-animal", "unlink")])
    zoo.change([link("zoo-animal", "hypernym", "zoo-puppy")], author="colleague")
    with pytest.raises(ConflictError, match=r"loop.*change 2 by colleague"):
        zoo.undo(removal)


def test_undoing_an_undo_is_a_redo(zoo):
    change = zoo.change([link("zoo-tail", "hypernym", "zoo-cat")])
    undo = zoo.undo(change)
    with pytest.raises(ConflictError, match="has been undone"):
        zoo.undo(change)
    zoo.undo(undo)
    assert (zoo.depth("zoo-tail"), zoo.get_change(change.id).undone_by) == (2, None)
    zoo.undo(change)
    assert zoo.depth("zoo-tail") == 0


def test_an_undo_mixes_no_parts_of_speech(zoo):
    change = zoo.change([{"op": "update_synset", "synset": "zoo-tail", "pos": "v"}])
    zoo.change([{"op": "add_sense", "synset": "zoo-tail", "word": "follow"}])
    with pytest.raises(ConflictError, match="verb follow"):
        zoo.undo(change)


def test_changes_to_a_dropped_lexicon_stay_out_of_its_namesake(zoo):
    deletion = zoo.change([{"op": "delete_synset", "synset": "zoo-tail"}])
    zoo.drop_lexicon("zoo", force=True)
    with pytest.raises(ConflictError, match="dropped"):
        zoo.undo(deletion)
    zoo.change([{"op": "create_lexicon", "lexicon": "zoo", "language": "am"}])
    with pytest.raises(ConflictError, match="replaced"):
        zoo.undo(deletion)


def test_undoing_a_respelling_leaves_later_entries_their_word(zoo):
    change = zoo.change(
        [{"op": "update_word", "lexicon": "zoo", "word": "cat", "pos": "n", "lemma": "ox"}]
    )
    later = zoo.change([{"op": "add_synset", "lexicon": "zoo", "pos": "n", "words": ["ox"]}])
    with pytest.raises(ConflictError, match=r"ox has gained senses.*change 2"):
        zoo.undo(change)
    zoo.undo(later), zoo.undo(change)
    assert zoo.synset("zoo-cat").lemmas == ["cat"]


@pytest.mark.parametrize(
    "later",
    [
        {"op": "merge_synsets", "source": "zoo-tail", "target": "zoo-cat"},
        {"op": "delete_synset", "synset": "zoo-tail"},
    ],
)
def test_an_undo_that_would_take_nothing_back_is_refused(zoo, later):
    change = zoo.change([link("zoo-tail", "holonym", "zoo-dog")])
    zoo.change([later])
    with pytest.raises(ConflictError, match=r"moved or deleted.*change 2"):
        zoo.undo(change)


def test_one_of_several_examples_can_be_taken_back(zoo):
    first, _ = (zoo.change([{"op": "add_example", "synset": "zoo-dog", "text": t}]) for t in "ab")
    undo = zoo.undo(first)
    assert zoo.synset("zoo-dog").examples == ["b"]
    zoo.undo(undo)
    assert zoo.synset("zoo-dog").examples == ["a", "b"]
