"""Comparing linear methods and features by cross-validation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from hareg import progress
from hareg.algorithms.trained import LINEAR_METHODS
from hareg.algorithms.trained.examples import Labelled
from hareg.algorithms.trained.features import Context
from hareg.algorithms.trained.linear import WordClassifier
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.report import Answer, Report, score
from hareg.algorithms.trained.splits import folds
from hareg.errors import InputError
from hareg.languages import Language

FOLDS = 4  # Each fold is then the 3:1 split of Ansari and Khan.
PAPER_FEATURES = ("c+b*", "l+c+v", "l+c", "b*", "b", "l", "c", "v")
PAPER_WINDOWS = (2, 3, 4, 5)
# The methods and features that `auto` compares. A tie goes to the earlier.
CANDIDATES = (
    ("ensemble", None),
    ("ensemble", "s50+n3"),
    ("naive-bayes", None),
    ("naive-bayes", "s50+n3"),
    ("naive-bayes", "c+b*"),
    ("naive-bayes", "l3+c2+b4+b*50"),
    ("maxent", None),
)


def by_word(examples: Iterable[Labelled]) -> dict[str, list[Labelled]]:
    groups = defaultdict(list)
    for example in examples:
        groups[example.use.word].append(example)
    return dict(sorted(groups.items()))


def cross_validate(
    examples: Sequence[Labelled], language: Language, recipes: Sequence[Recipe], seed: int
) -> list[Report]:
    """Each recipe's settings and figures, all on the same folds."""
    if any(recipe.method not in LINEAR_METHODS for recipe in recipes):
        raise InputError(f"Features can be compared for {', '.join(LINEAR_METHODS)} only.")
    answers: list[list[Answer]] = [[] for _ in recipes]
    groups = by_word(examples)
    with progress.bar(
        examples, "Cross-validating", len(examples) * len(recipes), " examples"
    ) as bar:
        for group in groups.values():
            contexts = [Context(example.use, language) for example in group]
            numbers = folds(group, FOLDS, seed)
            for recipe, given in zip(recipes, answers, strict=True):
                given += _out_of_fold(contexts, [e.label for e in group], numbers, recipe)
                bar.update(len(group))
    return [
        {"method": recipe.method, "features": recipe.settings()["features"], **_figures(given)}
        for recipe, given in zip(recipes, answers, strict=True)
    ]


def _out_of_fold(
    contexts: Sequence[Context], labels: Sequence[str], numbers: Sequence[int], recipe: Recipe
) -> list[Answer]:
    terms, word = recipe.terms(), contexts[0].use.word
    rows = [context.hashes(terms) for context in contexts]
    guesses: dict[int, str] = {}
    for fold in set(numbers):
        if kept := [at for at, number in enumerate(numbers) if number != fold]:
            fitted = WordClassifier.fit([rows[i] for i in kept], [labels[i] for i in kept], recipe)
            guesses |= {at: fitted.best(rows[at]) for at, n in enumerate(numbers) if n == fold}
    return [Answer(word, label, guesses.get(at)) for at, label in enumerate(labels)]


def _figures(answers: Sequence[Answer]) -> Report:
    """Precision, recall and F1 are averaged over the senses, by their sizes; else all three would
    only repeat the accuracy."""
    report = score(answers)
    sizes = [sense["instances"] for sense in report["senses"]]
    return {"accuracy": report["accuracy"]} | {
        name: fmean([sense[name] for sense in report["senses"]], sizes)
        for name in ("precision", "recall", "f1")
    }
