"""The `blend` similarity."""

import pytest

from tests.support import lexicon_of, link


def blend(wn, a, b, **choices):
    return wn.similarity(a, b, "blend", **choices)


@pytest.mark.parametrize(
    ("word", "near", "far", "opposite"),
    [
        ("winner", "victor", "spoon", "loser"),
        ("buy", "purchase", "sleep", "sell"),
        ("huge", "enormous", "wet", "small"),
        ("quickly", "rapidly", "yearly", "slowly"),
    ],
)
def test_synonyms_score_high_and_opposites_low_in_each_part_of_speech(
    wn, word, near, far, opposite
):
    assert blend(wn, word, word) == 1
    assert 1 > blend(wn, word, near) == blend(wn, near, word) > 0.5
    assert 0 <= blend(wn, word, far) < 0.25
    assert 0 <= blend(wn, word, opposite) == blend(wn, opposite, word) < 0.15


def test_other_languages_go_through_their_english_concepts(wn):
    assert blend(wn, "ውሻ", "ድመት", lang="am") > blend(wn, "ውሻ", "መንገድ", lang="am") + 0.1
    assert blend(wn, wn.lookup("ውሻ")[0].synset, "dog.n.01") == 1


def test_a_wordnet_without_english_links_is_scored_and_follows_an_edit(wn, new_id):
    name = new_id()
    tree = {"ens": [], "animal": ["ens"], "canis": ["animal"], "lupus": ["animal"], "via": ["ens"]}
    wn.store_lexicons([lexicon_of(name, tree, language="la")])
    before = blend(wn, "canis", "lupus", lexicon=name)
    assert 1 > before > blend(wn, "canis", "via", lexicon=name) > 0
    wn.change([link(f"{name}-canis", "antonym", f"{name}-lupus")])
    assert blend(wn, "canis", "lupus", lexicon=name) < before / 2
