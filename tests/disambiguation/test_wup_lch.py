"""Nessah et al.'s method, held to the paper's Tables 2 and 5 to 8."""

import pytest

from hareg.algorithms.disambiguation.corpus import TaggedSentence, TaggedToken
from hareg.algorithms.disambiguation.wup_lch import MOST_TERMS, contexts, cosine, similarities

CONTEXT = "child make homework room computer fall floor use keyboard completion"
# For each sense of "mouse": the subsumers' depths, the paths' lengths and the cosine, as printed.
TABLES = {
    "mouse.n.01": ([5, 0, 0, 3, 3, 0, 3, 0, 3, 0], [7, 21, 22, 13, 14, 18, 13, 18, 13, 21], 0.928),
    "shiner.n.01": (
        [0, 1, 1, 0, 0, 1, 0, 1, 0, 1],
        [15, 17, 18, 17, 18, 14, 17, 14, 17, 17],
        0.916,
    ),
    # Table 7 prints 0.925, from a norm of 2.169; the norm of its column is 2.198.
    "mouse.n.03": ([3, 0, 0, 3, 3, 0, 0, 0, 3, 0], [3, 13, 14, 5, 6, 10, 17, 10, 5, 13], 0.912),
    "mouse.n.04": ([3, 0, 0, 4, 6, 0, 4, 0, 6, 0], [7, 17, 18, 7, 4, 14, 7, 14, 3, 17], 0.948),
}
MOUSE = (
    "The child was doing his homework in his room, suddenly the mouse of his computer felt on the "
    "floor. He had to use the keyboard of the computer to complete his homework."
)
BANK = "river/n bank/n environmentalist/n set_up/v equipment/n monitor/v water/n quality/n"
TEAR = (
    "The housekeeper was wiping the dust from the paintings in the exhibition room, when she saw "
    "a tear on a famous painting"
)


def tagged(wn, words):
    tokens = [TaggedToken(word, word, pos, word) for word, pos in words]
    corpus = [TaggedSentence("s", "d", "en", tokens)]
    return next(wn.disambiguate_corpus(corpus, method="wup-lch", explain=True)).tokens


def explained(wn, text, word):
    return next(t for t in wn.disambiguate(text, method="wup-lch", explain=True) if t.text == word)


@pytest.mark.parametrize(("depths", "lengths", "printed"), TABLES.values())
def test_the_papers_depths_and_lengths_give_its_cosines(depths, lengths, printed):
    assert cosine(*similarities(depths, lengths)) == pytest.approx(printed, abs=1e-3)


def test_the_vectors_are_the_papers_columns():
    wup, lch = similarities(*TABLES["mouse.n.04"][:2])
    assert wup[:5] == pytest.approx([0.538, 0.059, 0.056, 0.600, 0.813], abs=6e-4)
    assert lch[:5] == pytest.approx([0.735, 0.349, 0.325, 0.735, 0.978], abs=6e-4)


def test_a_path_of_no_length_counts_as_one_link():
    assert similarities([4], [0]) == similarities([4], [1])


def test_the_graph_gives_the_papers_tables_for_its_context_words(wn):
    mouse = tagged(wn, [(word, "n") for word in ["mouse", *CONTEXT.split()]])[0]
    tables = {table["synset"]: table for table in mouse.evidence["senses"]}
    assert mouse.synset.name == "mouse.n.04"
    assert [table["depth"] for table in tables.values()] == [12, 10, 4, 8]
    cosines = [table["cosine"] for table in tables.values()]
    assert cosines == pytest.approx([0.916, 0.916, 0.908, 0.946], abs=1e-3)
    differing = {
        (name, row["word"])
        for name, (depths, lengths, _) in TABLES.items()
        for row, depth, length in zip(tables[name]["rows"], depths, lengths, strict=True)
        if (row["lcs_depth"], row["length"]) != (depth, length)
    }
    # The paper's paths here are not those of WordNet's graph.
    assert differing == {
        ("mouse.n.01", "child"),
        ("mouse.n.04", "child"),
        *(("mouse.n.03", word) for word in ("room", "computer", "floor", "keyboard")),
    }


def test_the_mouse_text_is_one_context_and_its_verbs_become_nouns(wn):
    mouse = explained(wn, MOUSE, "mouse")
    nouns = {row["word"]: row["noun"] for row in mouse.evidence["senses"][0]["rows"]}
    assert mouse.synset.name == "mouse.n.04"
    assert (nouns["complete"], nouns["use"]) == ("completion.n.01", "use.n.01")
    assert "suddenly" not in nouns


def test_the_papers_other_sentences_come_out_as_the_docs_say(wn):
    bank = tagged(wn, [word.split("/") for word in BANK.split()])[1]
    assert (bank.synset.name, round(bank.score, 3)) == ("bank.n.04", 0.929)
    assert round(bank.evidence["senses"][0]["cosine"], 3) == 0.921
    assert explained(wn, TEAR, "tear").synset.name == "rip.n.02"


def test_a_word_outside_the_taxonomy_takes_its_first_sense_and_says_so(wn):
    famous = explained(wn, TEAR, "famous")
    assert famous.synset == wn.lookup("famous")[0].synset
    assert "no noun form" in famous.evidence["fallback"]


def test_a_context_ends_where_a_sentence_brings_more_news_than_it_holds():
    sentences = [["dog", "bone"], ["dog", "bone", "yard"], ["tax", "law"], ["tax"], []]
    assert list(contexts(sentences)) == [range(2), range(2, 5)]
    assert list(contexts([])) == []
    unrelated = [[str(number)] for number in range(MOST_TERMS + 1)]
    assert [len(run) for run in contexts(unrelated)] == [MOST_TERMS, 1]
