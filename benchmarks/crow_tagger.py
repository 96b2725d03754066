"""Fit the layer through which a word model advises the English tagger.

It learns SemCor's parts of speech and term boundaries, not its senses, from the tagger's own
training files.
"""

import numpy as np

from benchmarks import english_tagger
from benchmarks.english_tagger import ENGLISH, UNLABELLED, WIDTH
from hareg.algorithms.disambiguation.crow import fitted, tagging
from hareg.algorithms.disambiguation.crow.features import read_spans
from hareg.progress import bar

EPOCHS, SENTENCES_AT_ONCE = 6, 1_000
# A word's vector has length 1, which would make the projection slow to learn.
GAIN = 4


def fit_tagger(knowledge, model):
    analyser = english_tagger.wordnet_analyser()
    samples = [(s, t) for s in english_tagger.semcor(False) if (t := ENGLISH.tokens(s.text))]
    vectors, known, sentences = [], [], []
    for start in bar(range(0, len(samples), SENTENCES_AT_ONCE), "Reading SemCor"):
        part = samples[start : start + SENTENCES_AT_ONCE]
        spans = [(sample.text, tokens) for sample, tokens in part]
        vectors.append(read_spans(spans, knowledge, model).astype("f2"))
        for sample, tokens in part:
            words = [analyser.word(sample.text[a:b]) for a, b in tokens]
            labels = english_tagger.labels(analyser, sample, tokens, words)
            rows = np.c_[len(known) + np.arange(len(tokens)), labels]
            sentences.append(np.vstack([rows, np.full_like(rows[:1], UNLABELLED)]))
            known += [tagging.known_row(word.known) for word in words]
    vectors, known = np.concatenate(vectors), np.array(known, "f4")

    random = np.random.default_rng(0)
    weights = english_tagger.first_layers(random, 1)
    weights["projection"] = random.normal(0, 0.05, (vectors.shape[1], WIDTH))
    weights["known"] = random.normal(0, 0.1, (len(tagging.KNOWN), WIDTH))
    weights = english_tagger.fit(
        weights,
        sentences,
        lambda rows: (vectors[rows[:, 0]].astype("f4") * GAIN, known[rows[:, 0]]),
        tagging.embedded,
        EPOCHS,
        random,
    )
    weights["projection"] = weights["projection"] * GAIN
    arrays = {name: values.astype("f2") for name, values in weights.items()}
    np.savez_compressed(fitted.FOLDER / f"{model}-tagger.npz", **arrays)
    fitted.tagger.cache_clear()
