"""From raw text to senses, through Python, the CLI and HTTP."""

import io
import json
import subprocess
import sys
import weakref
from itertools import count, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hareg import limits
from hareg.algorithms.disambiguation import METHODS
from hareg.algorithms.disambiguation.corpus import TaggedSentence, TaggedToken
from hareg.algorithms.disambiguation.pipeline import PASSAGE_CHARACTERS, passages
from hareg.errors import InputError, LimitError
from hareg.languages import language
from hareg.loader.annotated import conllu_lines
from hareg.memory import bulk

TEXT = "The children ate ice cream.\nThen 🦊 they gutted two fishes, by the river's bank!"


@pytest.mark.parametrize("method", METHODS)
def test_every_method_tags_words_and_terms_at_their_offsets(wn, method):
    tokens = wn.disambiguate(TEXT, method=method, alternatives=99, explain=True)
    found = {token.text: (token.lemma, token.pos) for token in tokens}
    assert found["children"] == ("child", "n")
    assert found["ice cream"] == ("ice cream", "n")
    assert found["gutted"] == ("gut", "v")
    assert not {"The", "they", "by", "ice"} & found.keys()
    for token in tokens:
        assert TEXT[token.start : token.end] == token.text
        assert wn.synset(token.key) == token.synset
        assert token.method == method
        others = sum(other.confidence for other in token.alternatives)
        assert token.confidence + others == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_one_word_gets_an_answer_and_no_known_word_none(wn, method):
    assert [token.lemma for token in wn.disambiguate("bank", method=method)] == ["bank"]
    for text in ("", " \n", "...", "xqzzy blorft", "the of", "\0"):
        assert wn.disambiguate(text, method=method) == []


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("lang", "text", "lemma"), [("amh", "ውሾች ወደ ቤት ሄዱ።", "ውሻ"), ("hi", "कुत्ता पानी पीता है।", "पानी")]
)
def test_every_method_takes_other_languages(wn, method, lang, text, lemma):
    tokens = wn.disambiguate(text, lang, method)
    assert lemma in [token.lemma for token in tokens]
    assert {token.synset.language for token in tokens} == {lang[:2]}


def test_a_given_lemma_keeps_to_itself_but_not_to_a_part_of_speech_that_it_lacks(wn):
    tokens = [TaggedToken("tigers", "tiger", "v", "t1"), TaggedToken("saw", "saw", "v", "t2")]
    corpus = [TaggedSentence("s", "d", "en", tokens)]
    tiger, saw = next(wn.disambiguate_corpus(corpus, method="first-sense")).tokens
    assert (tiger.id, tiger.synset.name, len(tiger.alternatives)) == ("t1", "tiger.n.01", 1)
    assert (saw.synset.name, saw.alternatives) == ("saw.v.01", [])


@pytest.mark.parametrize("unit", ["A dog barks.\n\nCats do not. ", "Dogs bark. ", "dog ", "x"])
def test_passages_are_bounded_whole_and_the_same_however_the_text_arrives(unit):
    text = unit * (50_000 // len(unit))
    whole = list(passages([text], language("en")))
    pieces = (text[start : start + 777] for start in range(0, len(text), 777))
    assert list(passages(pieces, language("en"))) == whole
    assert "".join(passage.text for passage in whole) == text
    for part, start in whole:
        assert len(part) <= PASSAGE_CHARACTERS
        assert text.startswith(part, start)
        assert part.startswith((unit, "Cats"))


def test_an_endless_stream_is_read_only_as_far_as_needed(wn):
    lines = count()
    stream = wn.disambiguate_stream((f"Dog {n} barks. " for n in lines), method="first-sense")
    assert [sentence.text for sentence in islice(stream, 2)] == ["Dog 0 barks.", "Dog 1 barks."]
    assert next(lines) < PASSAGE_CHARACTERS / 10


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"\t\n .,|='’-_#ሀ🦊\u2028\u0301", "dog", "ice cream", "can't", " x"]))
)
def test_conllu_rows_spell_out_each_sentence(wn, parts):
    text = "".join(parts)
    sentences = list(wn.disambiguate_stream(text, method="first-sense"))
    rows = [line.split("\t") for line in conllu_lines(sentences) if line[:1].isdigit()]
    assert all(len(row) == 10 and all(row) for row in rows)
    spelt = "".join(row[1] for row in rows).replace(" ", "")
    assert spelt == "".join("".join(sentence.text.split()) for sentence in sentences)


def test_python_cli_and_http_agree(wn, cli, client, tmp_path):
    options = ["--method", "adcsa", "--flock", 9, "--rounds", 3, "--seed", 5]
    body = {"text": TEXT, "method": "adcsa", "flock": 9, "rounds": 3, "seed": 5}
    served = client.post("/api/disambiguate", json=body).json()
    assert [t["key"] for t in served["tokens"]] == [t.key for t in wn.disambiguate(**body)]
    assert wn.disambiguate(**body) != wn.disambiguate(**body | {"seed": 6})
    assert {"id", "name", "pos", "gloss", "lemmas", "ili"} <= served["tokens"][0]["synset"].keys()
    saved = tmp_path / "text.txt"
    saved.write_text(TEXT, "utf-8-sig", newline="\r\n")
    for source in (["--file", saved], []):
        printed = cli("disambiguate", *source, *options, "--json", input=TEXT).stdout
        assert json.loads(printed) == served
    lines = cli("disambiguate", TEXT, *options, "--format", "jsonl").stdout.splitlines()
    assert list(map(json.loads, lines)) == served["tokens"]
    assert json.loads(cli("disambiguate", "", "--json").stdout) == {"tokens": []}


def test_the_printed_formats(cli):
    def printed(*options):
        return cli("disambiguate", "The dog, a cat.", "--method", "first-sense", *options).stdout

    assert printed("--format", "keys") == "4:7 dog%1:05:00::\n11:14 cat%1:05:00::\n"
    assert printed("--format", "conllu").splitlines()[1:5] == [
        "# text = The dog, a cat.",
        "1\tThe\tthe\t_\t_\t_\t_\t_\t_\tTokenRange=0:3",
        "2\tdog\tdog\tNOUN\t_\t_\t_\t_\t_\tSense=dog%1:05:00::|Synset=dog.n.01|ILI=i46360"
        "|Confidence=0.964|TokenRange=4:7|SpaceAfter=No",
        "3\t,\t,\tPUNCT\t_\t_\t_\t_\t_\tTokenRange=7:8",
    ]
    table = printed("--method", "wup-lch", "--explain")
    assert table.splitlines()[1].split() == ["word", "sense", "confidence", "gloss"]
    assert "cat   cat.n.01  13     carnivore.n.01  11         4       0.885  0.978" in table


@pytest.mark.parametrize(
    ("fields", "status", "says"),
    [
        ({"method": "best"}, 422, "first-sense"),
        ({"method": "maxent"}, 422, "hareg train"),
        ({"lang": "fr"}, 422, "Choose from: "),
        ({"lexicon": "pwn,omw-hi"}, 422, "several languages"),
        ({"flock": 0}, 422, "flock"),
        ({"alternatives": -1}, 422, "alternatives"),
        ({"text": "a \ud800"}, 422, "nicode"),
        ({"jobs": 2}, 422, "jobs"),
        ({"rounds": limits.ROUNDS + 1}, 413, "Rounds"),
        ({"text": "a" * (limits.TEXT_CHARACTERS + 1)}, 413, "--file"),
        ({"text": "a" * 60_000, "explain": True}, 413, "explain"),
        ({"text": "a" * 60_000, "flock": 2_000, "rounds": 1_000}, 413, "Flock × rounds"),
    ],
)
def test_a_bad_request_is_told_its_fault(client, fields, status, says):
    body = json.dumps({"text": "dog", **fields})
    headers = {"content-type": "application/json"}
    answer = client.post("/api/disambiguate", content=body, headers=headers)
    assert answer.status_code == status
    assert says in answer.text


def test_bad_input_from_python_and_the_cli(wn, cli, tmp_path):
    with pytest.raises(InputError, match="must be a string"):
        wn.disambiguate(["dog"])
    with pytest.raises(InputError, match="Unknown option 'flocks'"):
        wn.disambiguate("dog", flocks=3)
    with pytest.raises(InputError, match="not valid Unicode at character 4"):
        wn.disambiguate("dog \udc80")
    with pytest.raises(LimitError):
        wn.disambiguate("dog", flock=limits.FLOCK + 1)
    (tmp_path / "wide.txt").write_text("dog", "utf-16")
    result = cli("disambiguate", "--file", tmp_path / "wide.txt", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "wide.txt is not UTF-8" in result.stderr


def test_gloss_measures_and_methods_follow_edits(wn, new_id):
    lexicon = new_id()
    glosses = [("bank", "pecunia"), ("bank", "ripa"), ("fluvius", "pecunia")]
    made = [
        {"op": "add_synset", "lexicon": lexicon, "pos": "n", "words": [word], "gloss": gloss}
        for word, gloss in glosses
    ]
    wn.change([{"op": "create_lexicon", "lexicon": lexicon, "language": "la"}, *made])
    money, shore = (sense.synset for sense in wn.lookup("bank", lexicon=lexicon))
    river = wn.lookup("fluvius", lexicon=lexicon)[0].synset

    def chosen():
        methods = ("adcsa", "lesk", "pagerank")
        return {
            wn.disambiguate("bank fluvius", None, m, lexicon=lexicon)[0].synset for m in methods
        }

    assert (chosen(), wn.similarity(shore, river, "lesk")) == ({money}, 0)
    wn.change(
        [
            {"op": "update_synset", "synset": river.id, "gloss": "ripa"},
            {"op": "link", "source": shore.id, "relation": "holo_part", "target": river.id},
        ]
    )
    assert (chosen(), wn.similarity(shore, river, "lesk")) == ({shore}, 1)


@pytest.mark.parametrize("measure", ["lesk", "blend"])
def test_gloss_measures_agree_singly_in_batches_and_as_a_matrix(wn, measure):
    names = ["dog", "cat.n.01", "quickly", "good.a.01"]
    single = [[wn.similarity(a, b, measure) for b in names] for a in names]
    matrix = wn.similarity_matrix(names, measure=measure)
    batch = wn.similarities([(a, b) for a in names for b in names], measure)
    assert matrix.ravel() == pytest.approx(sum(single, []))  # noqa: RUF017
    assert batch == pytest.approx(matrix.T.ravel())
    assert wn.similarity("dog", "xqzzy", measure) is None
    best = wn.compare("car", "automobile", measure)
    assert (best.a.name, best.b.name) == ("car.n.01", "car.n.01")


def test_opening_hareg_imports_no_heavy_library():
    code = "import sys, hareg.wordnet; print({'numba', 'scipy', 'lxml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_model_answers_for_its_words_even_in_a_language_without_a_lexicon(wn, tmp_path):
    rows = ["kaa,crab,kaa wa bahari", "kaa,ember,kaa la moto"] * 4
    (tmp_path / "sw.csv").write_text("\n".join(["word,sense,sentence", *rows]))
    model = wn.train(tmp_path / "sw.csv", "naive-bayes", "sw")
    tokens = wn.disambiguate("Habari. Kaa la moto.", model=model)
    assert [(t.start, t.label, t.method) for t in tokens] == [(8, "ember", "naive-bayes")]


def test_an_edit_frees_the_old_revision_without_the_cycle_collector(wn, new_id):
    lexicon = new_id()
    word = {"op": "add_synset", "lexicon": lexicon, "pos": "n", "words": ["ripa"]}
    with bulk():
        wn.disambiguate("the river bank")
        old = weakref.ref(wn.knowledge())
        wn.change([{"op": "create_lexicon", "lexicon": lexicon, "language": "la"}, word])
        wn.knowledge()
        assert old() is None


@pytest.mark.parametrize("pieces", [io.BytesIO(b"dog"), b"dog", Path("text.txt"), ["a dog", 1]])
def test_a_stream_of_anything_but_text_is_refused(wn, pieces):
    with pytest.raises(InputError, match="must be a string"):
        list(wn.disambiguate_stream(pieces, method="first-sense"))
