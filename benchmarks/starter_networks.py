"""The trained methods on the best-covered words of the starter Amharic WordNet.

Its sentences are model-written, and the test part is small, so each figure is the mean of several
splits. With HAREG_EVAL_DATA set (see pseudo_words.py), word2vec also reads the Amharic news.

    python benchmarks/starter_networks.py
"""

import os
from collections import Counter
from pathlib import Path
from statistics import fmean

import hareg
from hareg.algorithms.trained import METHODS, NETWORK_METHODS
from hareg.algorithms.trained.examples import Labelled, Use
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.splits import Split
from hareg.algorithms.trained.training import embed, train
from hareg.languages import language
from hareg.loader.examples_lexicon import lexicon_examples
from hareg.loader.source import read_text

AMHARIC = language("am")
WELL_COVERED = 8  # Examples of each of two senses or more.
SEEDS = range(5)


def well_covered():
    examples = lexicon_examples(hareg.open().read_lexicon("amwn"))
    counts = Counter((example.word, example.sense) for example in examples)
    senses = Counter(word for (word, _), count in counts.items() if count >= WELL_COVERED)
    return [e for e in examples if counts[e.word, e.sense] >= WELL_COVERED and senses[e.word] > 1]


def news_vectors(examples):
    """From the news alone, less any sentence that is also an example."""
    path = Path(os.environ["HAREG_EVAL_DATA"], "amharic", "news-paragraphs.txt.xz")
    banned = [Labelled(Use(e.word, e.sentence, e.start, e.end), e.sense) for e in examples]
    return embed(Split([], [], banned), read_text(path).split("\n"), AMHARIC, Recipe.seed)


def measure(title, examples, method, text=()):
    recipes = (Recipe(method, split="80/10/10", seed=seed) for seed in SEEDS)
    tests = [train(examples, AMHARIC, recipe, text).report["test"] for recipe in recipes]
    accuracies = [test["accuracy"] for test in tests]
    print(
        f"{title:18} accuracy {fmean(accuracies):.1%} ({min(accuracies):.1%} to "
        f"{max(accuracies):.1%})  majority {fmean(test['majority'] for test in tests):.1%}",
        flush=True,
    )


def main():
    examples = well_covered()
    words, senses = {e.word for e in examples}, {(e.word, e.sense) for e in examples}
    print(f"{len(words)} words, {len(senses)} senses, {len(examples)} examples")
    for method in METHODS[:-1]:
        measure(method, examples, method)
    if "HAREG_EVAL_DATA" in os.environ:
        vectors = news_vectors(examples)
        for method in NETWORK_METHODS:
            measure(f"{method} with news", examples, method, vectors)


if __name__ == "__main__":
    main()
