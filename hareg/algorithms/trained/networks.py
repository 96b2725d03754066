"""The LSTM, CNN and Bi-LSTM of Merawi, Yalewu and Tamir (2022), in Keras on JAX."""

import os
import threading
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hareg import progress
from hareg.algorithms.trained.embeddings import Embeddings
from hareg.algorithms.trained.features import Context
from hareg.algorithms.trained.linear import Arrays
from hareg.algorithms.trained.recipe import NETWORK_WINDOW, Recipe
from hareg.errors import InputError, UnavailableError

Examples = tuple[Sequence[Context], Sequence[str]]

_PADDING = 0  # Also stands for a word without a vector.
_BARRED = -1e4  # Added to the score of a class that the word cannot have.
_BATCH = 32  # One shape for every call, since JAX compiles each shape anew.
_INPUT_SCALE = 5.0
_USUAL_STEPS = 1_500
_MOST_HASTE = 5
_BUILDING = threading.Lock()  # Keras seeds new layers from one generator for the whole process.


def require_extra() -> None:
    if not all(map(find_spec, ("keras", "jax", "gensim"))):
        raise UnavailableError(
            "The networks need Keras, JAX and gensim. In Hareg's folder: pip install '.[neural]'"
        )


def _keras() -> Any:
    require_extra()
    os.environ["KERAS_BACKEND"] = "jax"
    os.environ.setdefault("JAX_PLATFORMS", "cpu")
    import keras

    return keras


class NetworkScorer:
    """One network for all words. It reads a window with the target in the middle."""

    def __init__(
        self, recipe: Recipe, labels: Mapping[str, list[str]], embeddings: Embeddings
    ) -> None:
        self.recipe, self.embeddings = recipe, embeddings
        self.reach = recipe.window or NETWORK_WINDOW
        # The targets get rows of their own: raw text may lack them, and they alone say which word.
        self.targets = {word: at for at, word in enumerate(labels)}
        self.rows = {word: row for row, word in enumerate(embeddings.words, 1)}
        numbers: dict[tuple[str, str], int] = {}
        self.classes = {
            word: {
                name: numbers.setdefault(("" if recipe.shared_labels else word, name), len(numbers))
                for name in names
            }
            for word, names in labels.items()
        }
        self.barred = np.full((len(labels), len(numbers)), _BARRED, np.float32)
        for row, classes in zip(self.barred, self.classes.values(), strict=True):
            row[list(classes.values())] = 0
        self.lock = threading.Lock()
        with _BUILDING:
            self.network = self._build()

    def _build(self) -> Any:
        keras, recipe = _keras(), self.recipe
        layers, ops = keras.layers, keras.ops
        seeds = iter(np.random.default_rng(recipe.seed).integers(2**31, size=20).tolist())

        def fresh() -> dict[str, Any]:
            return {"kernel_initializer": keras.initializers.GlorotUniform(next(seeds))}

        def recurrent() -> Any:
            start = keras.initializers.Orthogonal(seed=next(seeds))
            return layers.LSTM(
                recipe.units, return_sequences=True, recurrent_initializer=start, **fresh()
            )

        def dropped(values: Any) -> Any:
            return layers.Dropout(recipe.dropout, seed=next(seeds))(values)

        vectors = self.embeddings.vectors
        words = keras.Input((2 * self.reach + 1,), dtype="int32")
        target = keras.Input((), dtype="int32")
        table = layers.Embedding(len(vectors) + 1, vectors.shape[1], embeddings_initializer="zeros")
        table.trainable = not self.embeddings.frozen
        sequence = dropped(table(words) * _INPUT_SCALE)
        table.set_weights([np.pad(vectors, ((1, 0), (0, 0)))])
        if recipe.method == "cnn":
            reader = layers.Conv1D(
                recipe.units, 3, padding="same", activation=recipe.activation, **fresh()
            )
        elif recipe.method == "lstm":
            reader = recurrent()
        else:
            reader = layers.Bidirectional(recurrent())
        states = reader(sequence)
        which = layers.Embedding(len(self.targets), recipe.units, embeddings_initializer="zeros")
        # Reading forwards only, an LSTM knows what follows the target a little later.
        places = [0, min(2, self.reach)] if recipe.method == "lstm" else [0]
        near = [states[:, self.reach + place] for place in places]
        summary = ops.concatenate([*near, ops.max(states, 1), which(target)], -1)
        penalty = {"kernel_regularizer": keras.regularizers.L2(recipe.l2)}
        hidden = layers.Dense(recipe.units, recipe.activation, **penalty, **fresh())(summary)
        scores = layers.Dense(self.barred.shape[1], **fresh())(dropped(hidden))
        mask = layers.Embedding(*self.barred.shape, embeddings_initializer="zeros", trainable=False)
        network = keras.Model([words, target], scores + mask(target))
        mask.set_weights([self.barred])
        return network

    def _row(self, word: str, context: Context) -> int:
        """A word without a vector borrows that of its lemma."""
        if word in self.rows:
            return self.rows[word]
        keys = (candidate.key for candidate in context.language.candidates(word))
        return next((self.rows[key] for key in keys if key in self.rows), _PADDING)

    def _inputs(self, contexts: Sequence[Context]) -> list[NDArray[np.int32]]:
        windows = np.full((len(contexts), 2 * self.reach + 1), _PADDING, np.int32)
        for window, context in zip(windows, contexts, strict=True):
            rows = [self._row(word, context) for word in context.around(self.reach)]
            first = self.reach - len(context.left[: self.reach])
            window[first : first + len(rows)] = rows
        return [windows, np.array([self.targets[c.use.word] for c in contexts], np.int32)]

    def _pairs(self, examples: Examples) -> tuple[list[NDArray[np.int32]], NDArray[np.int32]]:
        classes = [self.classes[c.use.word][label] for c, label in zip(*examples, strict=True)]
        return self._inputs(examples[0]), np.array(classes, np.int32)

    def fit(self, training: Examples, validation: Examples) -> dict[str, list[float]]:
        """Train, and give each epoch's loss and accuracy."""
        keras, recipe = _keras(), self.recipe
        loss = keras.losses.SparseCategoricalCrossentropy(from_logits=True)
        inputs, classes = self._pairs(training)
        batches = -(-len(classes) // recipe.batch_size)
        optimizer = keras.optimizers.get(recipe.optimizer)
        # Keras's rates suit long runs; a few dozen examples would end the run barely started.
        haste = np.clip(_USUAL_STEPS / (batches * recipe.epochs), 1, _MOST_HASTE)
        optimizer.learning_rate = float(optimizer.learning_rate) * haste
        self.network.compile(optimizer, loss, metrics=["accuracy"])
        held_out = self._pairs(validation) if validation[1] else None
        shuffler = np.random.default_rng(recipe.seed)
        history: dict[str, list[float]] = {}
        for _ in progress.bar(range(recipe.epochs), f"Training {recipe.method}", unit=" epochs"):
            # Whole batches only, for one compilation; the first examples fill up the last batch.
            order = np.resize(shuffler.permutation(len(classes)), batches * recipe.batch_size)
            epoch = self.network.fit(
                [part[order] for part in inputs],
                classes[order],
                batch_size=recipe.batch_size,
                validation_data=held_out,
                validation_batch_size=1024,
                shuffle=False,
                verbose=0,
            )
            for name, values in epoch.history.items():
                history.setdefault(name, []).append(float(values[0]))
        if not np.isfinite(list(history.values())).all():
            raise InputError("Training diverged. Try the default optimizer and activation.")
        return history

    def scores(self, contexts: Sequence[Context]) -> list[NDArray[np.float64]]:
        inputs, rows = self._inputs(contexts), list[NDArray[np.float64]]()
        with self.lock:
            for first in range(0, len(contexts), _BATCH):
                batch = np.arange(first, first + _BATCH) % len(contexts)
                rows.extend(self.network.predict_on_batch([part[batch] for part in inputs]))
        return [
            row[list(self.classes[context.use.word].values())].astype(float)
            for context, row in zip(contexts, rows, strict=False)
        ]

    def arrays(self) -> Arrays:
        words = np.frombuffer("\n".join(self.embeddings.words).encode(), np.uint8)
        weights = {f"weights_{at}": part for at, part in enumerate(self.network.get_weights())}
        return {"words": words, **weights}

    @classmethod
    def restore(
        cls, recipe: Recipe, labels: Mapping[str, list[str]], arrays: Arrays
    ) -> "NetworkScorer":
        words = arrays["words"].tobytes().decode().split("\n")
        weights = [arrays[f"weights_{at}"] for at in range(len(arrays) - 1)]
        scorer = cls(recipe, labels, Embeddings(words, weights[0][1:], frozen=True))
        scorer.network.set_weights(weights)
        return scorer
