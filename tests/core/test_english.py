"""English WordNet 3.0 is whole, and agrees with NLTK."""

import random

import numpy as np
import pytest

from hareg.algorithms.similarity import JCN_CEILING
from hareg.errors import InputError, NotFoundError


def names(synsets):
    return [synset.name for synset in synsets]


@pytest.fixture(scope="module")
def noun_pairs(nltk_wordnet):
    nouns = list(nltk_wordnet.all_synsets("n"))
    draw = random.Random(1).choice
    return [(draw(nouns), draw(nouns)) for _ in range(10_000)]


def test_counts(wn):
    def count(pattern):
        return wn.cypher(f"MATCH {pattern} RETURN count(*)").rows[0][0]

    assert count("(:Synset {lexicon: 'pwn'})") == 117_659
    assert count("(:Sense {lexicon: 'pwn'})") == 206_978
    assert (
        count("(:Synset {lexicon: 'pwn'})-[:HYPERNYM|INSTANCE_HYPERNYM|TROPONYM_OF]->()") == 97_666
    )
    assert count("(:Synset {lexicon: 'pwn'})-[:TROPONYM_OF]->()") == 13_239


def test_synsets_and_senses_equal_nltks(wn, nltk_wordnet):
    theirs = random.Random(2).sample(list(nltk_wordnet.all_synsets()), 150)
    for peer, own in zip(theirs, wn.synsets(peer.name() for peer in theirs), strict=True):
        assert own.id == f"pwn-{peer.offset():08d}-{peer.pos().replace('s', 'a')}"
        assert own.lemmas == [name.replace("_", " ") for name in peer.lemma_names()]
        assert own.gloss[:12] == peer.definition()[:12]
        detail = wn.detail(own)
        assert detail.lexfile == peer.lexname()
        assert [len(s.frames) for s in detail.senses] == [
            len(set(lemma.frame_ids())) for lemma in peer.lemmas()
        ]
        assert {s.key for s in detail.senses} <= {
            lemma.key().replace("(a)", "").replace("(p)", "") for lemma in peer.lemmas()
        }


def test_ilis_equal_the_published_map(wn, eval_data):
    rows = (line.split() for line in (eval_data / "lmf/ili-map-pwn30.tab").read_text().splitlines())
    entries = wn.inventory().entries
    assert all(entries[f"pwn-{name.replace('-s', '-a')}"].ili == ili for ili, name in rows)


@pytest.mark.parametrize("measure", ["path", "lch"])
def test_path_measures_equal_nltks(wn, noun_pairs, measure):
    theirs = [getattr(a, f"{measure}_similarity")(b) for a, b in noun_pairs]
    ours = wn.similarities([(a.name(), b.name()) for a, b in noun_pairs], measure)
    np.testing.assert_allclose(ours, theirs, atol=1e-6)


@pytest.mark.parametrize("measure", ["res", "jcn", "lin"])
@pytest.mark.parametrize("corpus", ["brown", "semcor"])
def test_content_measures_equal_nltks(wn, noun_pairs, measure, corpus):
    from nltk.corpus import wordnet_ic

    counts = wordnet_ic.ic(f"ic-{corpus}.dat")
    theirs = np.array([getattr(a, f"{measure}_similarity")(b, counts) for a, b in noun_pairs])
    infinite = np.array([a.res_similarity(b, counts) for a, b in noun_pairs]) > 1e100
    ours = wn.similarities([(a.name(), b.name()) for a, b in noun_pairs], measure, corpus)
    assert np.isfinite(ours).all()
    finite = ~infinite & (theirs < 1e100)
    assert finite.mean() > 0.98
    np.testing.assert_allclose(ours[finite], theirs[finite], atol=1e-6)


def test_wup_is_symmetric_and_mostly_nltks(wn, noun_pairs):
    ours = wn.similarities([(a.name(), b.name()) for a, b in noun_pairs])
    assert (ours == wn.similarities([(b.name(), a.name()) for a, b in noun_pairs])).all()
    assert np.isclose(ours, [a.wup_similarity(b) for a, b in noun_pairs], atol=1e-6).mean() >= 0.95


@pytest.mark.parametrize(
    ("word", "pos", "lemmas"),
    [
        ("us", None, ["US"]),
        ("boss", "n", ["boss"]),
        ("saw", "v", ["saw", "see"]),
        ("teeth", None, ["teeth", "tooth"]),
        ("dogs", "n", ["dog"]),
    ],
)
def test_exact_form_comes_first(wn, word, pos, lemmas):
    found = list(dict.fromkeys(sense.lemma for sense in wn.lookup(word, pos=pos)))
    assert found[: len(lemmas)] == lemmas


def test_senses_come_in_wordnets_order(wn, nltk_wordnet):
    for word in ("bank", "earth", "run"):
        assert names(s.synset for s in wn.lookup(word, "eng")) == [
            synset.name() for synset in nltk_wordnet.synsets(word)
        ]


@pytest.mark.parametrize("word", ["ice cream", "Ice_Cream", " ICE  CREAM "])
def test_spaces_and_case(wn, word):
    assert wn.lookup(word)[0].synset.name == "ice_cream.n.01"


@pytest.mark.parametrize(
    ("name", "offset"),
    [
        ("first%5:00:00:ordinal:00", "02202047-a"),
        ("drive%1:04:03::", "00572489-n"),
        ("02202047-s", "02202047-a"),
        *((name, "02084071-n") for name in ("dog.n.01", "Dog.n.1", "domestic_dog.n.01", "i46360")),
        *((name, "02084071-n") for name in ("pwn-02084071-n", "pwn:dog.n.01", "pwn:02084071-n")),
    ],
)
def test_names(wn, name, offset):
    assert wn.synset(name) == wn.synset(f"pwn-{offset}")


@pytest.mark.parametrize(
    ("name", "near"),
    [("dog.n.09", "dog.n.01"), ("carnivor.n.01", "carnivore.n.01"), ("dog", "dog.n.01")],
)
def test_unknown_name_gives_near_misses(wn, name, near):
    with pytest.raises(NotFoundError, match=near):
        wn.synset(name)


def test_an_nltk_habit_gets_a_pointer(wn):
    with pytest.raises(InputError, match="lookup"):
        wn.synsets("dogs")
    assert wn.depth(wn.lookup("dog")[0]) == 8


def test_unknown_choices_are_listed(wn):
    with pytest.raises(InputError, match="path, wup, lch"):
        wn.similarity("dog", "cat", "cosine")
    with pytest.raises(InputError, match="en, am, hi, ml"):
        wn.lookup("chien", "fr")
    with pytest.raises(InputError, match="pwn, amwn"):
        wn.lookup("dog", lexicon="nope")


@pytest.mark.parametrize(
    "text", ["and/or", '"', "tb-", "\\", "a AND", "*", "(", "title:x~", "\x00"]
)
def test_search_is_literal(wn, text):
    assert len(wn.search(text, "en")) <= 20


def test_search_finds_prefixes_and_glosses(wn):
    assert "carnivore" in [hit.lemma for hit in wn.search("carniv")]
    assert "dog.n.01" in names(hit.synset for hit in wn.search("genus Canis domesticated"))
    assert all("and/or" in hit.synset.gloss for hit in wn.search("and/or", "en")[:3])
    assert wn.search("dog", "am")[0].lemma == "ውሻ"


def test_dog_and_cat(wn):
    assert names(wn.lcs("dog.n.01", "cat.n.01")) == ["carnivore.n.01"]
    assert wn.path("dog.n.01", "cat.n.01").length == 4
    assert (wn.depth("dog.n.01"), wn.max_depth("dog.n.01")) == (8, 13)
    expected = {"path": 0.2, "wup": 0.857143, "lch": 2.028148}
    expected |= {"res": 7.911667, "lin": 0.876801, "jcn": 0.449776}
    for measure, score in expected.items():
        assert wn.similarity("dog.n.01", "cat.n.01", measure, "brown") == pytest.approx(
            score, abs=1e-6
        )


def test_a_synset_with_itself(wn):
    assert wn.path("dog.n.01", "dog.n.01").length == 0
    assert wn.similarity("dog.n.01", "dog.n.01") == 1
    assert wn.similarity("dog.n.01", "dog.n.01", "jcn", "brown") == JCN_CEILING
    assert wn.similarity("entity.n.01", "entity.n.01", "lin", "brown") == 1
    assert wn.similarity("entity.n.01", "entity.n.01", "lin") == 1


def test_the_deepest_subsumer_wins(wn):
    assert names(wn.lcs("policeman.n.01", "chef.n.01")) == ["person.n.01"]


@pytest.mark.parametrize("pair", [("good.a.01", "wet.a.01"), ("dog.n.01", "run.v.01")])
def test_no_taxonomy_gives_no_score_and_a_reason(wn, pair):
    for measure in ("path", "wup", "lch", "res", "jcn", "lin"):
        result = wn.compare(*pair, measure)
        assert result.score is None
        assert "taxonom" in result.reason
    assert wn.path(*pair).length is None
    assert wn.lcs(*pair) == []


def test_verbs_meet_at_the_virtual_root(wn):
    result, path = wn.compare("run.v.01", "eat.v.01", "path"), wn.path("run.v.01", "eat.v.01")
    assert (result.score, result.virtual_root) == (1 / 6, True)
    assert (path.length, path.virtual_root, len(path.synsets)) == (5, True, 5)
    assert wn.lcs("run.v.01", "eat.v.01") == []


def test_closures_end_and_list_each_synset_once(wn):
    below = names(wn.related("restrain.v.01", "hyponym", closure=True))
    assert len(below) == len(set(below)) > 20
    assert "restrain.v.01" not in below
    assert names(wn.related("dog.n.01", "hypernyms", closure=True))[-1] == "entity.n.01"


def test_relations_read_both_ways(wn):
    assert "run.v.01" in names(wn.relations("travel_rapidly.v.01")["troponym"])
    assert names(wn.relations("run.v.01")["hypernym"]) == ["travel_rapidly.v.01"]
    assert names(wn.relations("good.a.01")["antonym"]) == ["bad.a.01"]
    assert names(wn.relations("bad.a.01")["antonym"]) == ["good.a.01"]
    assert names(wn.related("dog.n.01", "holonym")) == ["canis.n.01", "pack.n.06"]
    assert names(wn.related("dog.n.01", "meronym")) == ["flag.n.07"]


def test_words_score_by_their_best_senses(wn):
    result = wn.compare("cars", "automobile")
    assert (result.score, result.a.name, result.b.name) == (1, "car.n.01", "car.n.01")
    assert "xyzzy" in wn.compare("xyzzy", "car").reason


@pytest.mark.parametrize("measure", ["path", "wup", "lch", "res", "jcn", "lin", "lesk"])
def test_single_batch_and_matrix_agree(wn, measure):
    items = ["dog", "cat.n.01", "i46360", "run", "xyzzy", "good.a.01", "ውሻ", wn.synset("eat.v.01")]
    pairs = [(a, b) for a in items for b in items]
    singly = np.array([wn.similarity(a, b, measure) for a, b in pairs], float)
    np.testing.assert_allclose(wn.similarities(iter(pairs), measure), singly)
    np.testing.assert_allclose(wn.similarity_matrix(items, items, measure).ravel(), singly)


@pytest.mark.parametrize(
    "last", ["cat.n.01", "pwn-02121620-n", "cat", "i46593", "dog.n.01\nx", "ው"]
)
def test_a_large_batch_equals_a_small_one(wn, noun_pairs, last):
    pairs = [(a.name(), b.name()) for a, b in noun_pairs[:999]] + [("dog.n.01", last)]
    np.testing.assert_array_equal(wn.similarities(pairs * 60), np.tile(wn.similarities(pairs), 60))


def test_empty_and_malformed_batches(wn):
    assert wn.similarities([]).shape == (0,)
    assert wn.similarity_matrix([], ["dog"]).shape == (0, 1)
    for pairs in ([("dog",)], ["ox", "by"], [("dog", None)], [3]):
        with pytest.raises(InputError):
            wn.similarities(pairs)
