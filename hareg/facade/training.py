"""Training disambiguators, and scoring them on labelled sentences."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hareg import progress
from hareg.algorithms.trained import METHODS, NETWORK_METHODS
from hareg.algorithms.trained.examples import Labelled, locate
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.report import Answer, Report, score
from hareg.errors import InputError
from hareg.facade.labelled import LabelledSentences, Source, concept_of
from hareg.facade.lookup import Lexicons
from hareg.languages import Language

if TYPE_CHECKING:
    from hareg.algorithms.trained.model import Model


class Training(LabelledSentences):
    def train(
        self,
        examples: Source = None,
        method: str = "auto",
        lang: str | None = None,
        out: str | Path | None = None,
        *,
        name: str | None = None,
        from_lexicon: str | None = None,
        from_review: bool = False,
        words: Collection[str] = (),
        text: str | Path | Iterable[str] | None = None,
        **settings: Any,
    ) -> "Model":
        """Train a model, and save it in the folder `out` or under a `name`; see its `report`.

        `from_lexicon` adds a lexicon's examples and `from_review` the review queue's labels.
        `text` is a file, or lines, of raw text for word2vec. `settings` are those of `Recipe`.
        """
        from hareg.algorithms.trained.training import train
        from hareg.loader import model_folder
        from hareg.loader.source import read_text

        recipe = Recipe(method, **settings)
        if text and method not in NETWORK_METHODS:
            raise InputError(f"Only {', '.join(NETWORK_METHODS)} use raw text. Leave it out.")
        if out and name:
            raise InputError("Give the model a folder or a name, not both.")
        folder = self.own_model_folder(name) if name is not None else out and Path(out)
        if folder:
            model_folder.check_destination(folder)
        found, rules = self._gather(examples, lang, from_lexicon, from_review, words)
        lines = read_text(Path(text)).split("\n") if isinstance(text, str | Path) else text
        model = train(found, rules, recipe, lines or ())
        model.report["findings"] += map(asdict, self._doubtful_labels(found))
        if folder:
            model_folder.save_model(model, folder)
        return model

    def feature_grid(
        self,
        examples: Source = None,
        method: str = "naive-bayes",
        lang: str | None = None,
        *,
        from_lexicon: str | None = None,
        from_review: bool = False,
        words: Collection[str] = (),
        features: Sequence[str] = (),
        windows: Sequence[int] = (),
        seed: int = Recipe.seed,
    ) -> Report:
        """Table 5 of Ansari and Khan on these examples: feature combinations by window."""
        from hareg.algorithms.trained import selection
        from hareg.algorithms.trained.training import TrainingSet

        recipes = [
            Recipe(method, combination, window, seed=seed)
            for combination in features or selection.PAPER_FEATURES
            for window in windows or selection.PAPER_WINDOWS
        ]
        data = TrainingSet(*self._gather(examples, lang, from_lexicon, from_review, words))
        rows = selection.cross_validate(data.examples, data.language, recipes, seed)
        return {
            "method": method,
            "lang": data.language.tag,
            "examples": len(data.examples),
            "folds": selection.FOLDS,
            "grid": [
                row | {"features": recipe.features, "window": recipe.window}
                for recipe, row in zip(recipes, rows, strict=True)
            ],
            "findings": [asdict(finding) for finding in data.findings],
        }

    def evaluate_examples(
        self,
        examples: Source,
        model: "str | Path | Model | None" = None,
        method: str | None = None,
        lang: str | None = None,
        lexicon: Lexicons = None,
    ) -> Report:
        """Score a model, or any method, on labelled sentences.

        `method` answers for the words that the model does not know. A trainable method without a
        model is trained on a part of the examples, and scored on the rest.
        """
        if model is None and method in METHODS:
            report = self.train(examples, method, lang).report
            if not report["test"]:
                raise InputError("No example can be spared for a test. Add more for each sense.")
            return {key: report[key] for key in ("method", "lang", "findings")} | dict(
                report["test"]
            )
        trained = None if model is None else self.load_model(model)
        method = "crow" if method is None or method in METHODS else method
        given, rules = self._gather(examples, trained.check_language(lang) if trained else lang)
        located, findings = locate(given, rules, trained.forms if trained else {})
        if not located:
            cause = "".join(f" {finding.place}: {finding.message}" for finding in findings[:1])
            raise InputError(f"There is no example to score.{cause}", findings)
        known = [example for example in located if trained and example.use.word in trained.words]
        others = [e for e in located if not trained or e.use.word not in trained.words]
        answers = self._model_answers(trained, known, lexicon) if trained else []
        answers += self._method_answers(others, method, rules, lexicon, trained is None)
        return {
            "method": trained.method if trained else method,
            "lang": rules.tag,
            **score(answers, by_word=not (trained and trained.recipe.shared_labels)),
            "fallback": {"method": method, "instances": len(others)} if trained else None,
            "findings": [asdict(finding) for finding in findings],
        }

    def _model_answers(
        self, model: "Model", examples: Sequence[Labelled], lexicon: Lexicons
    ) -> list[Answer]:
        """The file may name a synset otherwise than the training data did."""
        foreign = {label for use, label in examples if label not in model.words[use.word].labels}
        synsets = self.labelled_synsets(foreign, lexicon)
        if synsets:
            own = {label for use, _ in examples for label in model.words[use.word].labels}
            synsets |= self.labelled_synsets(own, lexicon)
        concepts = {label: concept_of(synset) for label, synset in synsets.items()}
        answers = []
        predictions = model.classify([example.use for example in examples])
        for (_, label), found in zip(examples, predictions, strict=True):
            own_labels = {concepts.get(name, name.casefold()): name for name in found.scores}
            if label not in found.scores:
                label = own_labels.get(concepts.get(label, label.casefold()), label)
            answers.append(Answer(found.lemma, label, found.label))
        return answers

    def _method_answers(
        self,
        examples: Sequence[Labelled],
        method: str,
        rules: Language,
        lexicon: Lexicons,
        alone: bool,
    ) -> list[Answer]:
        synsets = self.labelled_synsets({example.label for example in examples}, lexicon)
        if alone and not synsets:
            raise InputError(
                f"No sense in the examples, such as {examples[0].label!r}, names a synset, so "
                f"{method} cannot be scored on them. Give a model, or a trainable method."
            )
        labels = {concept_of(synset): label for label, synset in sorted(synsets.items())}
        answers = []
        for use, label in progress.bar(examples, method, unit=" examples"):
            guess = None
            if label in synsets:
                label = labels[concept_of(synsets[label])]
                for token in self.disambiguate(use.sentence, rules.tag, method, lexicon=lexicon):
                    if token.synset and token.start < use.end and use.start < token.end:
                        guess = labels.get(concept_of(token.synset), token.synset.name)
            answers.append(Answer(use.word, label, guess))
        return answers
