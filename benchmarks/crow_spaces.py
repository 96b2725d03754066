"""Fit the spaces in which `crow` compares vectors. No sense tag is used but WordNet's own."""

from collections import defaultdict

import numpy as np
from scipy.special import softmax

from hareg.algorithms import topics
from hareg.algorithms.disambiguation.crow import fitted
from hareg.algorithms.disambiguation.crow.texts import (
    marked_definition,
    marked_examples,
    marked_runs,
    target_spans,
)
from hareg.algorithms.encoder import Marked, unit
from hareg.algorithms.vectors import definition, vector_store

DIRECTIONS, SOFTENING = 128, 0.5
RIDGE, EPOCHS, BATCH, RIVALS, RATE, SHARPNESS, DROPOUT = 30, 3, 256, 6, 2e-3, 12, 0.15


def fit_centres(knowledge, entries):
    store = vector_store(knowledge, topics.MODEL)
    kinds = (
        [definition(entry)[0] for entry in entries],
        [text for entry in entries[::4] for text in entry.examples],
        [entry.members[0].lemma for entry in entries[::10]],
    )
    vectors = (np.concatenate(store.vectors([Marked(text) for text in texts])) for texts in kinds)
    means = [found.mean(axis=0, dtype="f4") for found in vectors]
    np.save(topics.CENTRES, means)


def fit_space(knowledge, model, common, exemplified, documents):
    """From the definitions of the `common` synsets, the examples of the `exemplified` ones, and
    the plain text of `documents`."""
    store = vector_store(knowledge, model)
    examples = [(entry, text) for entry in exemplified for text in marked_examples(entry)]
    owners = [entry for entry, _ in examples]
    uses = np.concatenate(store.vectors([text for _, text in examples]), dtype="f4")
    definitions = store.vectors([marked_definition(entry) for entry in common])
    kinds = uses, [d[0] for d in definitions], np.concatenate([d[1:] for d in definitions])
    centres = np.array([np.mean(vectors, axis=0, dtype="f4") for vectors in kinds])
    variances, directions = np.linalg.eigh(np.cov(uses.T))
    spread = np.sqrt(variances + SOFTENING * variances.mean())
    damping = 1 - spread[-DIRECTIONS - 1] / spread[-DIRECTIONS:]
    space = fitted.Space(centres, directions.T[-DIRECTIONS:], damping, None, None, None)

    placed, classes = space.place(uses, fitted.USE), defaultdict(list)
    for entry, use in zip(owners, placed, strict=True):
        classes[entry.lexfile or ""].append(use)
    running = store.encoder.encode([run for d in documents for run in marked_runs(target_spans(d))])
    space = space._replace(
        usual=space.place(running, fitted.USE).mean(axis=0),
        to_topic=fit_map(knowledge, placed, owners),
        classes=unit(np.array([sum(own) for own in classes.values()])),
    )
    arrays = {name: values.astype(np.float16) for name, values in space._asdict().items()}
    np.savez_compressed(fitted.FOLDER / f"{model}.npz", names=list(classes), **arrays)
    fitted.space.cache_clear()


def fit_map(knowledge, uses, owners):
    """A linear map from a word's vector in an example to its synset's topic. It starts as a ridge
    regression, then learns to prefer that topic to those of the word's other senses and to those
    of other examples."""
    random, inventory = np.random.default_rng(0), knowledge.inventory
    choices = []
    for entry in owners:
        senses = (inventory.under_key(m.search_keys[0], entry.language) for m in entry.members)
        rivals = {m.entry.id for own in senses for m in own if m.pos == entry.pos} - {entry.id}
        choices.append([entry.id, *random.choice(sorted(rivals) or [entry.id], RIVALS)])
    ids, choices = np.unique(choices, return_inverse=True)
    targets = knowledge.derived(topics.Topics).of_synsets([inventory.entries[id] for id in ids])
    gram = uses.T @ uses + RIDGE * np.eye(uses.shape[1], dtype="f4")
    matrix = np.linalg.solve(gram, uses.T @ targets[choices[:, 0]])

    order = np.concatenate([random.permutation(len(uses)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    momentum, power = np.zeros_like(matrix), np.zeros_like(matrix)
    for step, batch in enumerate(batches, 1):
        inputs = uses[batch] * (random.random(uses[batch].shape, "f4") > DROPOUT) / (1 - DROPOUT)
        guesses, senses = inputs @ matrix, targets[choices[batch]]
        among_senses = softmax(SHARPNESS * np.einsum("bd,bkd->bk", guesses, senses), axis=1)
        among_examples = softmax(SHARPNESS * guesses @ senses[:, 0].T, axis=1)
        error = np.einsum("bk,bkd->bd", among_senses, senses) - senses[:, 0]
        error += 0.5 * (among_examples @ senses[:, 0] - senses[:, 0])
        slope = inputs.T @ error
        momentum, power = 0.9 * momentum + 0.1 * slope, 0.99 * power + 0.01 * slope**2
        rate = RATE * (1 - step / len(batches))
        matrix -= rate * momentum / (np.sqrt(power / (1 - 0.99**step)) + 1e-8)
    return matrix
