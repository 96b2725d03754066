"""What is particular to the networks. `test_training_interfaces.py` trains and serves each."""

import pytest

from hareg.algorithms.trained.embeddings import training_text
from hareg.algorithms.trained.recipe import Recipe
from hareg.errors import InputError
from hareg.languages import language
from hareg.loader.examples import read_examples
from tests.training.samples import BANK, EXAMPLES, TEXT, labels, trained


def test_the_defaults_are_the_papers_third_experiment():
    recipe = Recipe("bilstm")
    assert (recipe.optimizer, recipe.activation, recipe.l2) == ("adam", "gelu", 0.001)
    assert (recipe.batch_size, recipe.dropout, recipe.units, recipe.epochs) == (8, 0.39, 40, 10)
    assert recipe.shares() == (0.1, 0.1)


def test_word2vec_never_reads_a_held_out_sentence():
    raw = ["One fish. Two  FISH! Red fish.", "Red fish."]
    assert training_text(raw, ["two fish"], language("en")) == [("one", "fish"), ("red", "fish")]


def test_one_network_predicts_relation_types_also_for_pairs_it_never_saw():
    rows = read_examples(EXAMPLES / "relation-types.csv")
    model = trained(rows, "cnn", "am")
    assert model.report["settings"]["shared_labels"]
    assert not [row for row in rows if (row.word, row.sense) == ("ቀን", "meronym")]
    assert labels(model, "ቀን የሳምንት ክፍል ነው።") == ["meronym"]
    assert labels(model, "ቀይ እና ጥቁር ተቃራኒ ቃላት ናቸው።") == ["antonym"]


def test_a_search_keeps_the_best_trial_and_a_seed_repeats_it():
    rows = [*BANK, ("bass", "1", "A bass swam."), ("bass", "2", "A bass sang.")]
    settings = {"method": "cnn", "text": ["Herons wade."], "split": "60/40/0", "epochs": 2}
    model = trained(rows, search=2, **settings)
    trials = model.report["trials"]
    assert len(trials) == 2
    assert "herons" in model.scorer.embeddings.words
    assert set(model.predict("A bass.")[0].scores) == {"1", "2"}
    best = max(trials, key=lambda trial: trial["accuracy"])
    assert best.pop("accuracy") == model.report["history"]["val_accuracy"][-1]
    assert trained(rows, **settings, **best).predict(TEXT) == model.predict(TEXT)


def test_a_search_needs_validation_examples():
    with pytest.raises(InputError, match="needs validation examples"):
        trained(method="cnn", search=2, split="100/0")
