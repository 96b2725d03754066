"""Training and using models through Python, the command line and HTTP, on a real graph."""

import json
import os

import httpx
import pytest

from hareg.algorithms.trained import LINEAR_METHODS, NETWORK_METHODS
from hareg.errors import InputError
from tests import support
from tests.training.samples import BANK, EXAMPLES, MONEY, RIVER, TEXT, trained, write_csv

ROWS = [dict(zip(("word", "sense", "sentence"), row, strict=True)) for row in BANK]


@pytest.fixture
def name(wn):
    name = f"test-{os.getpid()}"
    yield name
    if wn.own_model_folder(name).exists():
        wn.delete_model(name)


def test_each_method_is_trained_saved_and_served_by_a_new_process(wn, tmp_path):
    methods = [*LINEAR_METHODS, *NETWORK_METHODS]
    models = {m: wn.train(BANK, m, out=tmp_path / m, split="100/0") for m in methods}
    folders = [part for method in methods for part in ("--model", tmp_path / method)]
    with (
        support.serving(wn.settings, *folders) as (url, _),
        httpx.Client(timeout=300, headers={"Connection": "close"}) as http,
    ):
        listed = http.get(f"{url}/api/models").json()["models"]
        assert set(methods) <= {model["name"] for model in listed}
        for method, model in models.items():
            body = {"text": TEXT, "model": method, "method": "first-sense"}
            tokens = http.post(f"{url}/api/disambiguate", json=body).json()["tokens"]
            own = [token for token in tokens if token["method"] == method]
            assert [token["synset"]["name"] for token in own] == [MONEY, RIVER]
            expected = [prediction.confidence for prediction in model.predict(TEXT)]
            assert [token["confidence"] for token in own] == pytest.approx(expected, abs=1e-5)
        assert http.get(f"{url}/api/models/cnn/learning-curves.png").content.startswith(b"\x89PNG")
        assert http.delete(f"{url}/api/models/cnn").status_code == 422


def test_a_prediction_has_its_gloss_and_relations_and_other_words_fall_to_crow(wn):
    tokens = wn.disambiguate("The banker sat on the muddy banks.", model=trained())
    by_text = {token.text: token for token in tokens}
    assert by_text["banker"].method == by_text["muddy"].method == "crow"
    banks = by_text["banks"]
    assert (banks.method, banks.label, banks.key) == ("naive-bayes", RIVER, "bank%1:17:01::")
    assert banks.synset.gloss.startswith("sloping land")
    assert [synset.name for synset in banks.relations["hypernym"]] == ["slope.n.01"]
    with pytest.raises(InputError, match="is for en, and cannot read a text in am"):
        wn.disambiguate("ቤት", "am", model=trained())


def test_the_command_line(cli, tmp_path):
    data, out = EXAMPLES / "hindi.csv", tmp_path / "hindi"
    assert "Name their language" in cli("train", data, "--out", out).stderr
    assert "--out DIR" in cli("train", data, "--lang", "hi").stderr
    result = cli("train", data, "--method", "maxent", "--lang", "hin", "--out", out)
    assert "60 for training, 20 for test" in result.stdout
    assert "necklace" in result.stdout
    assert (out / "confusion-matrix.png").read_bytes().startswith(b"\x89PNG")
    result = cli("disambiguate", "सोने का हार", "--model", out, "--method", "first-sense")
    assert "necklace" in result.stdout
    report = json.loads(cli("evaluate", data, "--model", out, "--json").stdout)
    assert (report["instances"], report["f1"]) == (80, 1)
    held_out = cli("evaluate", data, "--method", "maxent", "--lang", "hi").stdout
    assert "on 20 examples" in held_out


def test_the_papers_grid(cli):
    result = cli("train", EXAMPLES / "hindi.csv", "--lang", "hi", "--grid", "--json")
    grid = {
        (row["features"], row["window"]): row["f1"] for row in json.loads(result.stdout)["grid"]
    }
    assert {(f, w) for f in ("c+b*", "l+c+v", "l+c", "b*") for w in (2, 3, 4, 5)} <= set(grid)
    assert grid["c+b*", 5] > grid["v", 5]


def test_evaluation_takes_any_name_of_a_synset_and_counts_the_fallback(wn, tmp_path):
    rows = [
        ("bank", "bank%1:17:01::", "The muddy bank of the river."),
        ("bank", "08420278-n", "The bank lends money."),
        ("dog", "i46360", "The dog barked."),
        ("cat", "my own label", "The cat purred."),
    ]
    path = write_csv(tmp_path / "test.csv", rows)
    report = wn.evaluate_examples(path, trained(), "first-sense")
    assert (report["precision"], report["recall"]) == (3 / 3, 3 / 4)
    assert report["fallback"] == {"method": "first-sense", "instances": 2}
    assert wn.evaluate_examples(path, method="first-sense")["recall"] == 2 / 4
    with pytest.raises(InputError, match="names a synset"):
        wn.evaluate_examples(rows[3:], method="first-sense")


def test_training_on_a_lexicons_own_examples(wn):
    model = wn.train(from_lexicon="amwn", method="naive-bayes", words=["ጦር"])
    tokens = wn.disambiguate("አርበኛው ጦርና ጋሻ ይዞ ወጣ።", method="first-sense", model=model)
    (spear,) = (token for token in tokens if token.label)
    assert (spear.synset.lexicon, spear.synset.ili) == ("amwn", wn.synset("spear.n.01").ili)


def test_doubts_are_queued_only_when_asked_and_their_labels_are_learnt(wn):
    sure, doubtful = "The bank lends money on a loan.", f"A bank blorped {os.getpid()} times."
    text, model = f"{sure} {doubtful}", trained(method="maxent")

    def queued():
        items = wn.review_queue("en", limit=1000)
        return {item.word: item for item in items if item.sentence in (sure, doubtful)}

    wn.disambiguate(text, method="first-sense", model=model)
    assert not queued()
    below = model.predict(doubtful)[0].confidence + 1e-6
    assert wn.queue_doubts(text, "en", wn.model_choices(model, text), below) == 2
    items = queued()
    assert {word: (item.reason, item.sentence, item.start) for word, item in items.items()} == {
        "bank": ("low-confidence", doubtful, 2),
        "blorped": ("unknown-word", doubtful, 7),
    }
    change = wn.change([{"op": "label", "item": items["bank"].id, "sense": "bank%1:17:01::"}])
    try:
        again = wn.train(BANK, "maxent", from_review=True, words=["bank"])
        assert again.report["examples"] == len(BANK) + 1
        assert again.words["bank"].labels == [RIVER, MONEY]
        assert again.predict(doubtful)[0].label == RIVER
    finally:
        wn.undo(change.id)
        wn.change([{"op": "label", "item": item.id} for item in items.values()])


def test_training_over_http(client, name):
    body = {"name": name, "method": "naive-bayes", "features": "c+b*", "examples": ROWS}
    made = client.post("/api/models", json=body)
    assert (made.status_code, made.json()["settings"]["features"]) == (201, "c5+b*5")
    assert client.post("/api/models", json=body).status_code == 409
    asked = {"text": TEXT, "model": name, "method": "first-sense"}
    for method in ("naive-bayes", "maxent"):
        client.post("/api/models", json=body | {"replace": True, "method": method})
        tokens = client.post("/api/disambiguate", json=asked).json()["tokens"]
        assert [(t["label"], t["method"]) for t in tokens if t["label"]] == [
            (MONEY, method),
            (RIVER, method),
        ]
    assert client.get(f"/api/models/{name}").json()["test"]["instances"] == 3
    assert client.get(f"/api/models/{name}/model.json").status_code == 404
    grid = {"examples": ROWS, "features": ["l+c"], "windows": [1, 2]}
    assert len(client.post("/api/models/grid", json=grid).json()["grid"]) == 2
    assert client.delete(f"/api/models/{name}").status_code == 204
    assert client.post("/api/disambiguate", json=asked).status_code == 404


def test_http_takes_no_path_and_lets_only_curators_train(wn, client, name, tmp_path):
    wn.train(BANK, "naive-bayes", out=tmp_path)
    asked = {"text": TEXT, "model": str(tmp_path)}
    assert client.post("/api/disambiguate", json=asked).status_code == 404
    body = {"name": name, "examples": ROWS}
    for wrong in (
        {"name": "../out"},
        {"name": ""},
        {"examples": str(write_csv(tmp_path / "examples.csv"))},
        {"method": "cnn", "text": str(tmp_path / "examples.csv")},
        {"examples": ROWS[:1]},
        {"examples": None},
    ):
        assert client.post("/api/models", json=body | wrong).status_code == 422
    public = support.client_for(wn, local=False)
    assert public.post("/api/models", json=body).status_code == 401
    assert public.delete(f"/api/models/{name}").status_code == 401
    assert not wn.own_model_folder(name).exists()


def test_labels_are_held_against_the_wordnet(wn):
    names = ["bank.n.02", "depository_financial_institution.n.01", "bank%1:14:00::"]
    labels = [*names, "bank.n.99", "bank.n.99", "dog.n.01", "dog.n.01", "edge", "edge"]
    rows = [("bank", label, f"The bank has {n} doors.") for n, label in enumerate(labels)]
    rows[1] = ("Bank", *rows[1][1:])
    model = wn.train(rows, "naive-bayes", split="100/0")
    with pytest.raises(InputError, match="not valid Unicode"):
        wn.train([*rows, ("bank", "a\ud800", "A bank.")], "naive-bayes")
    assert sorted(model.words["bank"].labels) == ["bank.n.02", "bank.n.99", "dog.n.01", "edge"]
    assert [f["code"] for f in model.report["findings"]] == ["unknown-sense", "other-sense"]


def test_a_model_is_never_taken_for_another_method(wn, tmp_path):
    model = wn.train(BANK, "naive-bayes", split="100/0")
    with pytest.raises(InputError, match="trained with naive-bayes, not lstm"):
        wn.disambiguate(TEXT, method="lstm", model=model)
    instance = '<instance id="d0.s0.t0" lemma="bank" pos="NOUN">bank</instance>'
    corpus = f'<corpus lang="en"><text id="d0"><sentence id="d0.s0">{instance}</sentence></text>'
    (tmp_path / "t.data.xml").write_text(f"{corpus}</corpus>")
    (tmp_path / "t.gold.key.txt").write_text("d0.s0.t0 bank%1:17:01::")
    report = wn.evaluate(tmp_path / "t.data.xml", method="lesk", model=model)
    assert (report["method"], report["fallback"]) == ("naive-bayes", {"method": "lesk"})
