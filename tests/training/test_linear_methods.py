"""The features, learners, splits and figures, against the papers and scikit-learn."""

from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from scipy import sparse
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from hareg.algorithms.trained import learners
from hareg.algorithms.trained.examples import Example, Labelled, Use
from hareg.algorithms.trained.features import Context
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.report import Answer, count_errors, score
from hareg.algorithms.trained.splits import folds, split
from hareg.algorithms.trained.training import TrainingSet, assess
from hareg.errors import InputError
from hareg.languages import language
from hareg.loader.corpora import corpus
from hareg.loader.examples import read_examples
from hareg.settings import Settings
from tests.training.samples import BANK, EXAMPLES, MONEY, RIVER, labels, trained


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("l", {"-2 हीरे", "-1 का", "0 हार", "1 पहनी", "2 एक"}),
        ("c", {"हीरे का हार", "का हार", "हार पहनी", "हार पहनी एक", "का हार पहनी"}),
        ("b", {"हीरे", "का", "हार", "पहनी", "एक"}),
        ("b*", {"हीरे", "हार", "पहनी"}),
        ("v", {"का"}),
    ],
)
def test_features_are_those_of_the_papers_definitions(kind, expected):
    sentence = "कल हीरे का हार पहनी एक लड़की आई।"
    start = sentence.index("हार")
    context = Context(Use("हार", sentence, start, start + 3), language("hi"))
    assert set(context.features(kind, 2)) == expected


def test_a_term_takes_its_own_window_or_the_common_one():
    assert Recipe("naive-bayes", "c2 + B*", 7).terms() == [("c", 2), ("b*", 7)]
    assert Recipe("maxent", "l+c+v").terms() == [("l", 5), ("c", 5), ("v", 5)]
    assert {reach for _, reach in Recipe("naive-bayes", window=3).terms()} == {3}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "svm"}, "Choose from: naive-bayes"),
        ({"method": "maxent", "features": "c+x"}, "Unknown feature 'x'"),
        ({"method": "maxent", "features": "c0"}, "between 1 and 100"),
        ({"method": "maxent", "epochs": 3}, "no setting epochs"),
        ({"method": "cnn", "dropout": float("nan")}, "dropout must lie between"),
        ({"split": "0/100"}, "is not valid"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises(InputError, match=message):
        Recipe(**settings)


@pytest.fixture(scope="module")
def overlapping():
    """Noisy classes that no weights separate, with a varying number of features an example."""
    chance = np.random.default_rng(0)
    examples = (chance.random((400, 6)) < 0.4).astype(float)
    noisy = examples @ chance.normal(size=(6, 3)) + chance.gumbel(size=(400, 3))
    return examples, noisy.argmax(axis=1)


def chances(examples, weights):
    return softmax(examples @ weights[:-1] + weights[-1], axis=1)


def test_iterative_scaling_reaches_the_optimum_of_unregularised_logistic_regression(overlapping):
    examples, classes = overlapping
    peer = LogisticRegression(C=np.inf, tol=1e-10, max_iter=10_000).fit(examples, classes)
    assert peer.score(examples, classes) < 0.9
    found = [
        chances(examples, learners.maximum_entropy(sparse.csr_array(examples), classes, rounds))
        for rounds in (1, 2, 10, 50, 1000)
    ]
    likelihoods = [np.log(each[range(len(classes)), classes]).sum() for each in found]
    assert likelihoods == sorted(set(likelihoods))
    np.testing.assert_allclose(found[-1], peer.predict_proba(examples), atol=1e-5)


@pytest.mark.parametrize(
    ("learner", "peer", "tolerance"),
    [
        (learners.naive_bayes, MultinomialNB(alpha=0.1), 1e-9),
        (learners.logistic, LogisticRegression(C=3, tol=1e-8), 0.03),
    ],
)
def test_the_other_learners_agree_with_scikit_learn(overlapping, learner, peer, tolerance):
    examples, classes = overlapping
    found = chances(examples, learner(sparse.csr_array(examples), classes))
    expected = peer.fit(examples, classes).predict_proba(examples)
    np.testing.assert_allclose(found, expected, atol=tolerance)


def test_figures():
    pairs = ["aa", "aa", "ab", "bb", ("b", None)]
    report = score([Answer("w", *pair) for pair in pairs])
    assert (report["precision"], report["recall"], report["f1"]) == (3 / 4, 3 / 5, 6 / 9)
    assert [(s["precision"], s["recall"]) for s in report["senses"]] == [(1, 2 / 3), (1 / 2, 1 / 2)]
    assert report["confusion"] == [[0, 0, 2], [0, 1, 1], [1, 1, 1]]


def test_errors_over_class_counts_are_the_papers():
    actual, predicted = [21, 19, 19, 19, 19, 19, 19, 17, 60], [21, 17, 16, 19, 19, 19, 19, 19, 62]
    assert count_errors(actual, predicted) == pytest.approx(
        {"mae": 9 / 9, "mse": 21 / 9, "rmse": (21 / 9) ** 0.5}
    )


def example(label, sentence):
    return Labelled(Use("w", sentence, 0, 1), label)


def test_a_split_keeps_shares_and_leaves_every_sense_an_example():
    examples = [example(f"rare{n}", f"w rare {n}") for n in range(30)]
    examples += [example(label, f"w {label} {n}") for label in "yz" for n in range(50)]
    parts = split(examples, (0.1, 0.1), 1)
    for part in parts[1:]:
        assert Counter(e.label for e in part) == {"y": 5, "z": 5}
    assert len(parts.training) == 110
    assert parts == split(examples[::-1], (0.1, 0.1), 1) != split(examples, (0.1, 0.1), 2)


def test_copies_of_a_sentence_stay_together():
    examples = [example("ab"[n % 2], f"{w} {n}") for w in ("w", "W ") for n in range(40)]
    training, _, test = (
        {e.use.sentence.split()[1] for e in p} for p in split(examples, (0, 0.25), 1)
    )
    assert len(test) == 10
    assert not training & test
    numbers = folds(examples, 4, 1)
    assert numbers[:40] == numbers[40:]


@pytest.mark.parametrize("method", ["naive-bayes", "maxent", "ensemble", "auto"])
def test_a_seed_gives_one_model_whatever_the_order(method):
    model = trained(BANK, method)
    assert labels(model) == [MONEY, RIVER]
    assert model.predict("A bank.") == trained(BANK[::-1], method).predict("A bank.")


def test_auto_takes_the_best_by_cross_validation_and_never_sees_the_test_part():
    rows = read_examples(EXAMPLES / "malayalam.csv")
    report = trained(rows, "auto", "ml").report
    best = max(report["candidates"], key=lambda row: row["accuracy"])
    assert (report["method"], report["settings"]["features"]) == (best["method"], best["features"])
    assert report["split"] == {"training": 30, "validation": 0, "test": 10}
    assert all(
        row["accuracy"] * 30 == pytest.approx(round(row["accuracy"] * 30))
        for row in report["candidates"]
    )


def test_auto_keeps_to_the_features_given():
    rows = trained(BANK, "auto", features="l+c", window=2).report["candidates"]
    assert [row["features"] for row in rows] == ["l2+c2"] * 3


def test_the_samples_train_whole_and_find_inflected_targets():
    hindi = trained(read_examples(EXAMPLES / "hindi.csv"), "naive-bayes", "hi")
    assert labels(hindi, "उसने सोने का हार पहना। दो हारों के बाद टीम बाहर हो गई।") == [
        "necklace",
        "defeat",
    ]
    malayalam = trained(read_examples(EXAMPLES / "malayalam.csv"), "maxent", "ml")
    assert labels(malayalam, "കഥ കേൾക്കാൻ നല്ല രസമാണ്.") == ["fun"]
    assert hindi.report["findings"] == malayalam.report["findings"] == []


def test_a_model_of_long_contexts_reads_the_neighbouring_sentences():
    rows = [
        (word, sense, f"{sentence.replace('bank', 'place')} A bank.")
        for word, sense, sentence in BANK
    ]
    model = trained(rows)
    assert labels(model, "He lends money. A bank.") == [MONEY]
    assert labels(model, "A muddy river. A bank.") == [RIVER]


@pytest.fixture(scope="module")
def senseval():
    data = TrainingSet(read_examples(corpus("senseval", Settings())), language("en"))
    training, _, test = split(data.examples, Recipe().shares(), Recipe.seed)
    return [Example(u.word, label, u.sentence, u.start, u.end) for u, label in training], test


@pytest.mark.parametrize(
    ("method", "least"), [("naive-bayes", 0.90), ("maxent", 0.90), ("ensemble", 0.93)]
)
def test_accuracy_on_senseval(senseval, method, least):
    training, test = senseval
    words = assess(trained(training, method, split="100/0"), test)["words"]
    assert [word["word"] for word in words] == ["hard", "interest", "line", "serve"]
    assert fmean(word["accuracy"] for word in words) >= least
