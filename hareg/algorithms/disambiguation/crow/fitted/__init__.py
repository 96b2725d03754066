"""What `benchmarks.fit_crow` has fitted: the weights, and each model's space and tagger."""

import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.encoder import Vectors, unit

FOLDER = Path(__file__).parent
# The models that read words in their context, for each recipe. Each recipe has its own weights.
WORD_MODELS = {
    "small": ("minilm-12",),
    "base": ("bert",),
    "large": ("bert", "mpnet"),
    "other-small": (),
    "other": ("xlm-r",),
}
# The kinds of vector, each of which has its own centre.
USE, DEFINITION, HEADWORD = range(3)


class Weights(NamedTuple):
    own: dict[str, list[float]]  # For each feature of a sense, a weight a part of speech.
    pairs: dict[str, float]
    temperature: float


class Space(NamedTuple):
    """A model's vectors share a large common part and a few loud directions, which would drown
    the differences between senses. This takes the first away and damps the others."""

    centres: Vectors
    directions: Vectors
    damping: Vectors
    usual: Vectors  # The mean word of running text, to which some senses are always near.
    to_topic: Vectors  # From a word in its context to the topic of its sense.
    classes: dict[str, Vectors]  # The mean use of each lexicographer file's words in examples.

    def place(self, vectors: NDArray[Any], kind: int) -> Vectors:
        centred = vectors - self.centres[kind]
        return unit(centred - (centred @ self.directions.T * self.damping) @ self.directions)


@cache
def weights(name: str) -> Weights:
    return Weights(**json.loads((FOLDER / f"{name}.json").read_text("utf-8")))


@cache
def space(model: str) -> Space:
    with np.load(FOLDER / f"{model}.npz") as file:
        *arrays, classes = (file[k].astype(np.float32) for k in Space._fields)
        named = dict(zip(file["names"].tolist(), classes, strict=True))
    return Space._make([*arrays, named])


@cache
def tagger(model: str) -> dict[str, Vectors]:
    with np.load(FOLDER / f"{model}-tagger.npz") as file:
        return {name: file[name].astype(np.float32) for name in file}
