"""CBOW word vectors, the networks' embedding layer."""

from collections.abc import Iterable, Iterator, Sequence
from sys import intern
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg import progress
from hareg.algorithms.trained.features import split_words
from hareg.languages import Language

DIMENSIONS = 100
_VOCABULARY = 100_000
_PASSES = 10
_LARGE_TEXT_WORDS = 200_000


class Embeddings(NamedTuple):
    words: list[str]
    vectors: NDArray[np.float32]
    # Vectors from much text are kept as they are; those from little are only a starting point.
    frozen: bool


def sentence_words(texts: Iterable[str], language: Language) -> Iterator[tuple[str, ...]]:
    for text in texts:
        for start, end in language.sentences(text):
            if words := split_words(text[start:end], language):
                yield tuple(map(intern, words))


def training_text(
    texts: Iterable[str], held_out: Iterable[str], language: Language
) -> list[tuple[str, ...]]:
    """The distinct sentences of `texts`, but for those that validate or test the model."""
    banned = set(sentence_words(held_out, language))
    sentences = sentence_words(progress.bar(texts, "Reading text", unit=" lines"), language)
    return [sentence for sentence in dict.fromkeys(sentences) if sentence not in banned]


def learn_embeddings(sentences: Sequence[Sequence[str]], seed: int) -> Embeddings:
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    large = sum(map(len, sentences)) >= _LARGE_TEXT_WORDS
    with progress.bar(range(_PASSES), "word2vec", unit=" passes") as bar:
        ticker = CallbackAny2Vec()
        ticker.on_epoch_end = lambda _: bar.update()
        found = Word2Vec(
            sentences,
            sg=0,
            vector_size=DIMENSIONS,
            min_count=3 if large else 1,
            max_final_vocab=_VOCABULARY,
            epochs=_PASSES,
            seed=seed,
            workers=1,  # More would make the result depend on the threads' timing.
            callbacks=[ticker],
        ).wv
    # All vectors share a direction that says how rare a word is, not what it means.
    vectors = found.get_normed_vectors()
    vectors = vectors - vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return Embeddings(list(found.index_to_key), vectors.astype(np.float32), large)
