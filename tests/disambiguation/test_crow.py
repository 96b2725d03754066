"""`crow` on the real wordnets, with its real encoders."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from benchmarks.crow_optimum import optimum, small_windows
from hareg.algorithms.disambiguation import adviser_of
from hareg.algorithms.disambiguation.corpus import TaggedSentence, TaggedToken
from hareg.algorithms.disambiguation.crow import fitted, grammar
from hareg.algorithms.disambiguation.crow.features import read_targets
from hareg.algorithms.disambiguation.crow.objective import FLIGHT, Objective, Problem
from hareg.algorithms.disambiguation.crow.texts import marked_examples
from hareg.algorithms.disambiguation.pipeline import Passage, Reader
from hareg.algorithms.disambiguation.problem import ENCODERS, Document, Options
from hareg.algorithms.disambiguation.search import crow_search
from hareg.loader.encoders import MODELS

STORY = (
    "The judge gave him a long sentence. The prisoner sat in his cell and wrote to the bank, "
    "which had raised the interest on his loan. Outside, a crane lifted steel beams for the plant."
)


def token(wn, text, word, **choices):
    return next(found for found in wn.disambiguate(text, **choices) if found.text == word)


def objective_of(wn, text):
    document = Reader(wn.inventory(), "en").raw(Passage(text, 0))
    return Objective(Problem.of(document, wn.knowledge(), "base"), fitted.weights("base"))


@pytest.mark.parametrize(
    ("text", "word", "synset"),
    [
        ("We fished from the bank.", "bank", "bank.n.01"),
        ("I deposited money in the bank.", "bank", "depository_financial_institution.n.01"),
        ("mouse", "mouse", "mouse.n.01"),
        ("The mouse ate cheese.", "mouse", "mouse.n.01"),
        ("Click the left button of the mouse.", "mouse", "mouse.n.04"),
        ("The seal swam to the shore.", "seal", "seal.n.09"),
        (STORY, "sentence", "prison_term.n.01"),
        (STORY, "cell", "cell.n.07"),
    ],
)
def test_context_decides_the_sense(wn, text, word, synset):
    assert token(wn, text, word).synset.name == synset


@pytest.mark.parametrize("encoder", ["small", "base"])
def test_amharic_context_decides_the_sense(wn, encoder):
    def concept(text, word):
        return token(wn, text, word, lang="am", encoder=encoder).synset.ili

    assert concept("ግጭቱ በሰላማዊ መንገድ መፈታት አለበት።", "መንገድ") == wn.synset("means.n.01").ili
    assert concept("አውቶቡሱ በአዲሱ መንገድ ላይ ወደ ከተማ ሄደ።", "መንገድ") == wn.synset("road.n.01").ili


@pytest.mark.parametrize("lang", ["hi", "ml"])
def test_bare_words_are_told_apart_through_their_english_concepts(wn, new_id, lang):
    word, water, money = {"hi": ("तट", "नदी", "पैसा"), "ml": ("കര", "നദി", "പണം")}[lang]
    name, bank = new_id(), "depository_financial_institution.n.01"
    links = [(word, "bank.n.01"), (word, bank), (water, "river.n.01"), (money, "money.n.01")]
    add = {"op": "add_synset", "lexicon": name, "pos": "n"}
    wn.change(
        [
            {"op": "create_lexicon", "lexicon": name, "language": lang},
            *(add | {"words": [lemma], "english": english} for lemma, english in links),
        ]
    )
    for other, english in ((water, "bank.n.01"), (money, bank)):
        found = token(wn, f"{other} {word}", word, lexicon=name)
        assert found.synset.ili == wn.synset(english).ili


@pytest.mark.parametrize(
    ("lang", "word", "near", "gloss", "text"),
    [
        ("en", "blick", "the {} flew to its nest", "a small bird", "A blick sang in the tree."),
        ("am", "ቡልቅ", "ትንሿ {} በረረች", "ክንፍ ያላት ትንሽ ወፍ", "ትንሿ ቡልቅ ዛፍ ላይ በረረች።"),
    ],
)
def test_the_answer_follows_an_edit_and_its_undoing(wn, new_id, lang, word, near, gloss, text):
    name = new_id()
    add = {"op": "add_synset", "lexicon": name, "pos": "n", "words": [word]}
    glosses = {"en": ("a tax on land", "a steel bolt"), "am": ("የመሬት ግብር", "የብረት ብሎን")}[lang]
    wn.change(
        [
            {"op": "create_lexicon", "lexicon": name, "language": lang},
            *(add | {"gloss": unlike} for unlike in glosses),
        ]
    )
    before = token(wn, text, word, lexicon=name)
    second = before.alternatives[0].synset.id
    edit = {"synset": second, "gloss": gloss, "examples": [near.format(word)]}
    change = wn.change([{"op": "update_synset", **edit}])
    assert token(wn, text, word, lexicon=name).synset.id == second
    wn.undo(change.id)
    assert token(wn, text, word, lexicon=name).confidence == before.confidence


def test_a_wrong_part_of_speech_is_mended_unless_a_corpus_gave_it(wn):
    text = "Dogs bark and birds fly."
    assert token(wn, text, "fly", method="first-sense").pos == "n"
    assert token(wn, text, "fly").pos == "v"
    tokens = [TaggedToken(word, word, "n", word) for word in text[:-1].split()]
    (sentence,) = wn.disambiguate_corpus([TaggedSentence("s1", "d1", "en", tokens)])
    assert (sentence.tokens[-1].text, sentence.tokens[-1].pos) == ("fly", "n")


def test_raw_text_keeps_auxiliaries_out_and_finds_comparatives(wn):
    found = wn.disambiguate("The firm has been offering some customers lower prices.")
    assert [(t.lemma, t.pos) for t in found] == [
        *[("firm", "n"), ("offer", "v"), ("some", "a")],
        *[("customer", "n"), ("low", "a"), ("price", "n")],
    ]


def test_names_and_literal_phrases_are_left_as_they_are(wn):
    assert token(wn, "Yesterday John went to the store.", "John").lemma == "John"
    assert token(wn, "John is my friend.", "John").lemma == "John"
    assert token(wn, "He went to the store.", "went").lemma == "go"
    assert token(wn, "She picked the book up.", "book").pos == "n"


def test_the_model_reads_a_text_once_and_gives_the_same_vectors(wn):
    knowledge, reader = wn.knowledge(), Reader(wn.inventory(), "en")
    document = reader.raw(Passage(STORY, 0), adviser_of("crow", knowledge, "en", Options()))
    afresh = read_targets(Document(document.sentences, "en"), knowledge, "bert")
    assert np.array_equal(read_targets(document, knowledge, "bert"), afresh)
    assert len(document.encoded["bert"]) == 1


def test_confidences_are_a_distribution_and_the_evidence_adds_up(wn):
    tokens = wn.disambiguate(STORY, explain=True, alternatives=100)
    for found in tokens:
        others = [other.confidence for other in found.alternatives]
        assert found.confidence + sum(others) == pytest.approx(1, abs=0.01)
        assert [found.confidence, *others] == sorted([found.confidence, *others], reverse=True)
        evidence = found.evidence
        assert sum(evidence["terms"].values()) == pytest.approx(evidence["margin"], abs=0.01)
        assert evidence["runner_up"] == (found.alternatives[0].synset.name if others else None)
    cell = next(found for found in tokens if found.text == "cell")
    assert cell.evidence["supported_by"][0]["text"] == "prisoner"
    assert "prisoner" in cell.evidence["supported_by"][0]["shared"]


def test_the_flock_finds_the_optimum_of_small_windows(wn):
    (whole,) = objective_of(wn, STORY).windows()
    windows = list(small_windows(*whole))
    assert len(windows) > 2
    best = [optimum(*window) for window in windows]
    assert [crow_search(*w, FLIGHT).fitness for w in windows] == pytest.approx(best, abs=1e-4)


def test_windows_cover_a_long_sentence_and_pairs_stay_inside_them(wn):
    objective = objective_of(wn, "cell bank " * 120)
    layout, _, bounds, pairs = objective.problem
    assert (bounds[0], bounds[-1]) == (0, len(layout.words))
    assert 0 < np.diff(layout.starts[bounds]).min() <= np.diff(layout.starts[bounds]).max() <= 500
    ends = [np.searchsorted(bounds, layout.target[rows], "right") for rows in pairs[:2]]
    assert (ends[0] == ends[1]).all()


def test_the_result_does_not_depend_on_other_work(wn):
    texts = [STORY, "We fished from the bank.", STORY, "The seal swam to the shore."]
    alone = [wn.disambiguate(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(wn.disambiguate, texts)) == alone


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("", []),
        ("of the", []),
        ("river", ["river"]),
        ("[CLS] river [SEP] \x00 " + "ሀ" * 3000, ["river"]),
        ("x" * 5000 + " river", ["river"]),
    ],
    ids=["empty", "no content", "one word", "marks", "long word"],
)
def test_odd_text_gets_an_answer(wn, text, lemmas):
    found = [t for t in wn.disambiguate(text, explain=True) if t.lemma == "river"]
    assert [(t.lemma, t.confidence) for t in found] == [(lemma, 1) for lemma in lemmas]


def test_a_word_is_found_in_its_examples_however_it_is_inflected(wn):
    def marked(name):
        entry = wn.inventory().entries[wn.synset(name).id]
        return [text[start:end] for text, ((start, end),) in marked_examples(entry)]

    assert marked("mouse.n.04") == ["mouse"]
    assert marked("take_off.v.03") == ["took off"]
    assert marked("eat.v.01") == ["eating", "eat"]


def test_frames_allow_their_own_complements_only():
    def fits(frame, text):
        return bool(grammar.allowed((frame,)) & grammar.announced(grammar.flanks(text, (0, 4))[1]))

    assert fits("Somebody ----s that CLAUSE", "said that it")
    assert fits("Somebody ----s VERB-ing", "kept running")
    assert fits("Something ----s", "fell.")
    assert not fits("Something ----s", "fell the tree")
    assert grammar.flanks("ሰላማዊ፡መንገድ፡ፈለጉ", (5, 9)) == ("ሰላማዊ", "ፈለጉ")


@pytest.mark.parametrize("recipe", fitted.WORD_MODELS)
def test_every_recipe_has_weights_for_its_own_models(recipe):
    assert set(ENCODERS) < set(fitted.WORD_MODELS)
    named = {name[:-1].partition("(")[2] for name in fitted.weights(recipe).own if "(" in name}
    assert named == set(fitted.WORD_MODELS[recipe]) <= set(MODELS)
    assert all(fitted.space(model).to_topic.shape[1] == 384 for model in named)
