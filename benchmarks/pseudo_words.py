"""The trained methods on pseudo-words in Amharic news.

Pairs of words of like frequency are merged into one made-up word throughout the text, and a method
must tell which of the two stood there. All methods get the same split.

    HAREG_EVAL_DATA=FOLDER python benchmarks/pseudo_words.py [METHOD...]

FOLDER holds amharic/news-paragraphs.txt.xz, the paragraphs of geezorg/enh-corpus, one a line.
"""

import os
import random
import sys
from collections import Counter
from pathlib import Path

from hareg.algorithms.trained import METHODS, NETWORK_METHODS
from hareg.algorithms.trained.embeddings import sentence_words
from hareg.algorithms.trained.examples import Example
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.splits import split
from hareg.algorithms.trained.training import TrainingSet, embed, train
from hareg.languages import language
from hareg.loader.source import read_text

AMHARIC = language("am")
PAIRS = 20
FREQUENCIES = range(400, 601)  # In sentences.
SPLIT = "80/10/10"


def choose_pairs(sentences):
    """Random neighbours in the frequency list: no stop words, and no two forms of one word."""
    counts = Counter(word for sentence in sentences for word in set(sentence))
    words = sorted(
        (count, word)
        for word, count in counts.items()
        if count in FREQUENCIES and len(word) > 2 and word.isalpha()
        if word not in AMHARIC.stop_words
    )
    pairs = [(a, b) for (_, a), (_, b) in zip(words[::2], words[1::2], strict=False)]
    pairs = [(a, b) for a, b in pairs if not lemmas(a) & lemmas(b)]
    # The first draw served to choose features and layers, so the report takes a second one.
    draw = random.Random(0)
    development = draw.sample(pairs, PAIRS)
    return draw.sample([pair for pair in pairs if pair not in development], PAIRS)


def lemmas(word):
    return {candidate.key for candidate in AMHARIC.candidates(word)}


def pseudo_words():
    """The examples, and the whole text with the pairs merged, so that word2vec sees no answer."""
    path = Path(os.environ["HAREG_EVAL_DATA"], "amharic", "news-paragraphs.txt.xz")
    sentences = list(dict.fromkeys(sentence_words(read_text(path).split("\n"), AMHARIC)))
    merged = {word: "".join(pair) for pair in choose_pairs(sentences) for word in pair}
    examples, text = [], []
    for words in sentences:
        hidden = [merged.get(word, word) for word in words]
        text.append(" ".join(hidden))
        for word in sorted(merged.keys() & words):
            start = sum(len(before) + 1 for before in hidden[: words.index(word)])
            examples.append(Example(merged[word], word, text[-1], start, start + len(merged[word])))
    return examples, text


def main(methods):
    examples, text = pseudo_words()
    recipe = Recipe(split=SPLIT)
    parts = split(TrainingSet(examples, AMHARIC).examples, recipe.shares(), recipe.seed)
    print(f"{PAIRS} pseudo-words; training, validation, test: {[len(part) for part in parts]}")
    vectors = embed(parts, text, AMHARIC, recipe.seed) if {*methods} & {*NETWORK_METHODS} else ()
    for method in methods:
        test = train(examples, AMHARIC, Recipe(method, split=SPLIT), vectors).report["test"]
        print(
            f"{method:12} accuracy {test['accuracy']:.1%}  macro F1 {test['macro']['f1']:.3f}  "
            f"majority {test['majority']:.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or [method for method in METHODS if method != "auto"])
