"""The true optimum of `crow`'s objective, by trying every assignment of a small window."""

import numpy as np


def small_windows(sizes, own, pairs, assignments=100_000):
    """A window cut into the longest runs of words that have at most so many assignments."""
    starts, first = np.r_[0, np.cumsum(sizes)], 0
    while first < len(sizes):
        fitting = np.cumsum(np.log(sizes[first:])) <= np.log(assignments)
        end = first + max(fitting.sum(), 1)
        rows = slice(starts[first], starts[end])
        yield sizes[first:end], own[rows], pairs[rows, rows]
        first = end


def optimum(sizes, own, pairs):
    starts = np.cumsum(sizes) - sizes
    fitness, chosen = np.zeros(1), []
    for start, size in zip(starts, sizes, strict=True):
        senses = np.tile(np.arange(start, start + size), len(fitness))
        chosen = [earlier.repeat(size) for earlier in chosen]
        fitness = fitness.repeat(size) + own[senses] + sum(pairs[c, senses] for c in chosen)
        chosen.append(senses)
    return fitness.max()
