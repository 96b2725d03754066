"""Bekhouche's crow search in plain NumPy, the whole flock at a time.

The tests hold the compiled search to it, and the speed benchmark times both.
"""

import numpy as np

from hareg.algorithms.disambiguation.search import Found


def plain_crow_search(sizes, own, pairs, flight, seed=0, random=None):
    """As `crow_search`, without a seeded flock or climbing. `random(shape)` gives the draws."""
    random = random or np.random.default_rng(seed).random
    sizes, own = np.asarray(sizes), np.asarray(own, float)
    starts = np.cumsum(sizes) - sizes
    word_of = np.repeat(np.arange(len(sizes)), sizes)
    pairs = np.where(word_of[:, None] == word_of, 0, pairs)
    flock, count = flight.flock, len(sizes)
    first, second = np.triu_indices(count, 1)

    def fitness(positions):
        together = pairs[positions[:, first], positions[:, second]]
        return own[positions].sum(axis=1) + together.sum(axis=1)

    def anywhere(draws):
        return starts + (draws[:, 2:] * sizes).astype(int)

    positions = anywhere(random((flock, count + 2)))
    memories, remembered = positions.copy(), fitness(positions)
    for _ in range(flight.rounds):
        draws = random((flock, count + 2))
        hidden = memories[(draws[:, 0] * flock).astype(int)]
        steps = (flight.flight_length * (positions != hidden).sum(axis=1)).astype(int)
        crows, step = np.nonzero(np.arange(count) < steps[:, None])
        words = (draws[crows, 2 + step] * count).astype(int)
        positions[crows, words] = hidden[crows, words]
        positions = np.where(draws[:, 1:2] >= flight.awareness, positions, anywhere(draws))
        scores = fitness(positions)
        better = scores >= remembered
        memories[better], remembered[better] = positions[better], scores[better]
    best = memories[remembered.argmax()]
    return Found(best - starts, float(remembered.max()), own + pairs[best].sum(axis=0))
