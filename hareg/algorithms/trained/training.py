"""From labelled sentences to a model and its report."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import chain
from statistics import median

import numpy as np

from hareg import progress
from hareg.algorithms.trained import NETWORK_METHODS, limits, networks
from hareg.algorithms.trained.embeddings import Embeddings, learn_embeddings, training_text
from hareg.algorithms.trained.examples import Example, Labelled, forms_of, locate
from hareg.algorithms.trained.features import Context
from hareg.algorithms.trained.linear import LinearScorer, WordClassifier
from hareg.algorithms.trained.model import KnownWord, Model, log_probabilities
from hareg.algorithms.trained.recipe import ACTIVATIONS, OPTIMIZERS, Recipe
from hareg.algorithms.trained.report import Answer, Report, score
from hareg.algorithms.trained.selection import CANDIDATES, by_word, cross_validate
from hareg.algorithms.trained.splits import Split, split
from hareg.errors import InputError, check_limit
from hareg.languages import Language
from hareg.model import Finding

_SEARCH_SPACE: dict[str, Sequence[object]] = {
    "optimizer": OPTIMIZERS,
    "activation": ACTIVATIONS,
    "batch_size": (8, 16, 32),
    "dropout": (0.0, 0.2, 0.39, 0.5),
    "units": (40, 60, 100),
    "l2": (0.0, 0.0001, 0.001),
}


class TrainingSet:
    """The examples that can be learnt from, and what was left out."""

    def __init__(
        self, examples: Sequence[Example], language: Language, recipe: Recipe | None = None
    ) -> None:
        check_limit("Examples", len(examples), limits.EXAMPLES, "Train on fewer words at a time.")
        if len(examples) < 2:
            raise InputError(
                f"There is {'only one example' if examples else 'no example'} to train on. "
                "Give a word at least two senses, with a labelled sentence or more for each."
            )
        self.language = language
        self.lemmas = {language.fold(e.word): language.spelling(e.word) for e in examples[::-1]}
        located, self.findings = locate(examples, language)
        if not located:
            first = self.findings[0]
            raise InputError(f"No example is usable. {first.place}: {first.message}", self.findings)
        missed = [finding for finding in self.findings if finding.severity == "left-out"]
        self.shared = False
        if recipe and recipe.method in NETWORK_METHODS:
            wish = recipe.shared_labels
            self.shared = _look_shared(located) if wish is None else wish
        self.examples = located if self.shared else self._of_ambiguous_words(located)
        if len({example.label for example in self.examples}) < 2:
            raise InputError(
                f"Each word has only one sense in the examples ({located[0].use.word!r} has only "
                f"{located[0].label!r}), so there is nothing to tell apart. Add a second sense."
                + "".join(f" {f.place}: {f.message}" for f in missed[:1]),
                self.findings,
            )
        self.forms = forms_of([example.use for example in self.examples], language)

    def _of_ambiguous_words(self, located: list[Labelled]) -> list[Labelled]:
        kept = []
        for word, group in by_word(located).items():
            senses = len({example.label for example in group})
            check_limit(f"Senses of {word!r}", senses, limits.SENSES, "Check the sense column.")
            if senses > 1:
                kept += group
                continue
            message = (
                f"{self.lemmas[word]!r} has only one {'sense' if group[1:] else 'example'} "
                f"({group[0].label!r}), so it is not learnt. Add examples of another sense."
            )
            self.findings.append(Finding("left-out", "one-sense", message, "", self.lemmas[word]))
        return kept

    def known_words(self, training: Sequence[Labelled]) -> dict[str, KnownWord]:
        groups, words = by_word(training), {}
        everywhere = Counter(example.label for example in training)
        for word in by_word(self.examples):
            counts = Counter(example.label for example in groups.get(word, ())) or everywhere
            labels = sorted(everywhere if self.shared else counts)
            words[word] = KnownWord(self.lemmas[word], labels, max(labels, key=counts.__getitem__))
        return words


def _look_shared(examples: Sequence[Labelled]) -> bool:
    """Whether a label means the same for every word, as `hypernym` does and `2` or `b` does not."""
    spread = Counter(label for _, label in {(e.use.word, e.label) for e in examples})
    named = all(len(label) > 1 and not label[-1].isdigit() for label in spread)
    return named and median(spread.values()) >= 3


def train(
    examples: Sequence[Example],
    language: Language,
    recipe: Recipe,
    text: Iterable[str] | Embeddings = (),
) -> Model:
    """Train a model, and test it on a part of the examples that played no role until then.

    A linear model is then trained again on all of them. `text` is raw text for word2vec.
    """
    data = TrainingSet(examples, language, recipe)
    parts = split(data.examples, recipe.shares(), recipe.seed, by_word=not data.shared)
    if recipe.method in NETWORK_METHODS:
        model, details = _train_network(data, parts, recipe, text)
    else:
        parts = Split(parts.training + parts.validation, [], parts.test)
        model, details = _train_linear(data, parts.training, recipe)
    tested = assess(model, parts.test) if parts.test else None
    _calibrate(model, parts.validation + parts.test)
    if parts.test and model.method not in NETWORK_METHODS:
        model = replace(_fit_linear(data, data.examples, model.recipe), sharpness=model.sharpness)
    long = sum(len(language.sentences(e.use.sentence)) > 1 for e in data.examples)
    model.neighbours = int(3 * long > len(data.examples))
    model.report = {
        "method": model.method,
        "lang": language.tag,
        "settings": model.recipe.settings(),
        "examples": len(data.examples),
        "words": [word.lemma for word in model.words.values()],
        "split": {name: len(part) for name, part in parts._asdict().items()},
        "test": tested,
        **details,
        "findings": [asdict(finding) for finding in data.findings],
    }
    return model


def assess(model: Model, examples: Sequence[Labelled]) -> Report:
    """The model's figures on examples of its words, beside those of each word's commonest sense."""
    predictions = model.classify([example.use for example in examples])
    answers = [
        Answer(p.lemma, e.label, p.label) for e, p in zip(examples, predictions, strict=True)
    ]
    commonest = sum(model.words[use.word].commonest == label for use, label in examples)
    report = score(answers, by_word=not model.recipe.shared_labels)
    return {**report, "majority": commonest / len(examples)}


def _calibrate(model: Model, held_out: Sequence[Labelled]) -> None:
    """Soften overconfident scores. No choice of a label changes."""
    scores = model.scores([example.use for example in held_out])
    truths = [model.words[use.word].labels.index(label) for use, label in held_out]
    # As in Platt's scaling, a few right answers are no proof that none will be wrong.
    doubt = 1 / (len(held_out) + 2)

    def likelihood(sharpness: float) -> float:
        logs = (log_probabilities(each, sharpness) for each in scores)
        pairs = zip(logs, truths, strict=True)
        return float(sum((1 - doubt) * each[at] + doubt * each.mean() for each, at in pairs))

    model.sharpness = max((0.8**step for step in range(14)), key=likelihood)


def _train_linear(
    data: TrainingSet, training: Sequence[Labelled], recipe: Recipe
) -> tuple[Model, Report]:
    if recipe.method != "auto":
        return _fit_linear(data, training, recipe), {}
    pairs = dict.fromkeys((method, recipe.features or of) for method, of in CANDIDATES)
    candidates = [replace(recipe, method=method, features=of) for method, of in pairs]
    rows = cross_validate(training, data.language, candidates, recipe.seed)
    chosen = candidates[int(np.argmax([row["accuracy"] for row in rows]))]
    return _fit_linear(data, training, chosen), {"candidates": rows}


def _fit_linear(data: TrainingSet, examples: Sequence[Labelled], recipe: Recipe) -> Model:
    terms, classifiers = recipe.terms(), {}
    for word, group in progress.bar(by_word(examples).items(), "Training", unit=" words"):
        rows = [Context(example.use, data.language).hashes(terms) for example in group]
        classifiers[word] = WordClassifier.fit(rows, [e.label for e in group], recipe)
    words = data.known_words(examples)
    return Model(data.language.tag, recipe, words, data.forms, LinearScorer(recipe, classifiers))


def _train_network(
    data: TrainingSet, parts: Split, recipe: Recipe, text: Iterable[str] | Embeddings
) -> tuple[Model, Report]:
    networks.require_extra()
    if recipe.search and not parts.validation:
        raise InputError(
            "A search needs validation examples. Add examples, or use a split such as 60/20/20."
        )
    language, words = data.language, data.known_words(parts.training)
    labels = {word: known.labels for word, known in words.items()}
    check_limit(
        "Senses for one network",
        len(set().union(*labels.values())) if data.shared else sum(map(len, labels.values())),
        limits.NETWORK_CLASSES,
        "Train on fewer words, or use a linear method.",
    )
    embeddings = text if isinstance(text, Embeddings) else embed(parts, text, language, recipe.seed)
    training, validation = (
        ([Context(e.use, language) for e in part], [e.label for e in part]) for part in parts[:2]
    )
    best, trials = None, []
    for trial in _trials(replace(recipe, shared_labels=data.shared)):
        scorer = networks.NetworkScorer(trial, labels, embeddings)
        history = scorer.fit(training, validation)
        accuracy = history.get("val_accuracy", [0.0])[-1]
        trials.append({name: getattr(trial, name) for name in _SEARCH_SPACE})
        trials[-1]["accuracy"] = accuracy
        if best is None or accuracy > best[0]:
            best = accuracy, scorer, history
    assert best is not None
    _, scorer, history = best
    details: Report = {"history": history, "vocabulary": len(embeddings.words)}
    model = Model(language.tag, scorer.recipe, words, data.forms, scorer)
    return model, details | ({"trials": trials} if recipe.search else {})


def embed(parts: Split, text: Iterable[str], language: Language, seed: int) -> Embeddings:
    """Word vectors from raw text and the training sentences, never from a held-out sentence."""
    own = (example.use.sentence for example in parts.training)
    held_out = (example.use.sentence for example in parts.validation + parts.test)
    sentences = training_text(chain(own, text), held_out, language)
    return learn_embeddings(sentences or [[example.use.word for example in parts.training]], seed)


def _trials(recipe: Recipe) -> list[Recipe]:
    """The settings given, then `search` - 1 drawn at random."""
    chance, trials = random.Random(recipe.seed), {recipe: None}
    while len(trials) < recipe.search:
        drawn: Mapping[str, object] = {n: chance.choice(of) for n, of in _SEARCH_SPACE.items()}
        trials[replace(recipe, **drawn)] = None  # type: ignore[arg-type]
    return list(trials)
