"""The starter Amharic WordNet: its size, its soundness, and what a new release may do to it."""

import lzma
import re
from dataclasses import replace

import pytest

import hareg
from hareg.loader import reference
from tests.support import lexicon_of

SYNSETS = "MATCH (s:Synset {lexicon: 'amwn'})"
AMBIGUOUS = (
    "MATCH (w:Word {lexicon: 'amwn'})-[:HAS_SENSE]->()-[:IN_SYNSET]->(s) "
    "WITH w.lemma AS lemma, count(s) AS senses, min(size(coalesce(s.examples, []))) AS fewest "
    "WHERE senses > 1"
)


@pytest.mark.parametrize(
    ("query", "least"),
    [
        (f"{SYNSETS} RETURN count(s)", 1_200),
        (f"{SYNSETS} RETURN 1.0 * count(s.ili) / count(s)", 0.9),
        (f"{SYNSETS} RETURN sum(size(s.examples))", 2_100),
        (f"{SYNSETS} RETURN min(toInteger(s.status = 'draft' AND s.gloss =~ '.*[ሀ-ፚ].*'))", 1),
        (f"{AMBIGUOUS} RETURN count(*)", 160),
        (f"{AMBIGUOUS} RETURN min(fewest)", 1),
        (f"{AMBIGUOUS} AND fewest >= 10 RETURN count(*)", 25),
        *(
            (f"MATCH (:Synset|Sense {{lexicon: 'amwn'}})-[r:{kind}]->() RETURN count(r)", least)
            for kind, least in {
                **dict.fromkeys(["ANTONYM", "TROPONYM_OF", "HOLO_PART|HOLO_MEMBER", "HOMONYM"], 60),
                **dict.fromkeys(["HOLO_SUBSTANCE", "ENTAILS"], 10),
            }.items()
        ),
    ],
)
def test_counts(wn, query, least):
    assert wn.cypher(query).rows[0][0] >= least


def test_it_has_no_error_and_says_who_wrote_it(wn):
    assert wn.validate("amwn").errors == []
    assert "Model-written" in wn.lexicon("amwn").note


def test_its_lemmas_are_attested(wn, eval_data):
    texts = [
        (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8").read()
        for path in (eval_data / "amharic").iterdir()
        if path.name != "unimorph.tsv"
    ]
    text = re.sub(r"\W+", " ", " ".join(texts))
    words = set(text.split())
    lemmas = {word.lemma for word in wn.read_lexicon("amwn").words}
    attested = [lemma in words or (" " in lemma and f" {lemma} " in text) for lemma in lemmas]
    assert sum(attested) / len(lemmas) >= 0.98


@pytest.mark.parametrize(
    ("written", "lemma"),
    [
        *[("ጸሀይ", "ፀሐይ"), ("ድህነት", "ድህነት"), ("ድኅነት", "ድኅነት"), ("የሀረጉን", "ሐረግ")],
        *[("ሃረጎችንም", "ሐረግ"), ("ቤቶቻችን", "ቤት"), ("ውሾች", "ውሻ"), ("በሬ", "በሬ")],
        *[("ምጣኔ፡ሀብት", "ምጣኔ ሀብት"), ("hareg", "ሐረግ")],
    ],
)
def test_words_are_found_as_people_write_them(wn, written, lemma):
    assert wn.lookup(written, "am")[0].lemma == lemma


@pytest.mark.parametrize(
    ("users_act", "found"),
    [
        (lambda wn: None, ["ድመት"]),
        (lambda wn: wn.change([{"op": "add_example", "synset": "ውሻ.n.01", "text": "ውሻ"}]), ["ውሻ"]),
        (lambda wn: wn.drop_lexicon("amwn"), []),
        (lambda wn: wn.store_lexicons([lexicon_of("amwn", {"በሬ": []})], replace=True), ["በሬ"]),
    ],
    ids=["untouched", "edited", "dropped", "replaced"],
)
def test_a_new_release_renews_only_an_untouched_starter(
    empty, tmp_path, monkeypatch, users_act, found
):
    def release(word):
        (tmp_path / "starter.csv").write_text(f"word,pos,gloss\n{word},n,እንስሳ\n", encoding="utf-8")
        monkeypatch.setattr(reference, "_STARTER", tmp_path)
        monkeypatch.setattr(reference, "edition", lambda name: word)
        return hareg.open(replace(empty.settings, lexicons="amwn"))

    empty.store_lexicons([lexicon_of("pwn", {"dog": []})])
    with release("ውሻ") as wn:
        users_act(wn)
    with release("ድመት") as wn:
        lemmas = "MATCH (word:Word {lexicon: 'amwn'}) RETURN collect(word.lemma)"
        assert wn.cypher(lemmas).rows == [[found]]
