"""Discrete crow search (Bekhouche et al. 2022, Algorithms 1 and 2), compiled.

A position gives each word one sense. Its fitness is the sum of its senses' own scores and of the
pairwise scores of every two of them.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hareg.algorithms.ancestors import compiled, inlined
from hareg.algorithms.disambiguation.problem import Options

Array = NDArray[Any]


class Flight(NamedTuple):
    """How a flock searches. The defaults are the paper's."""

    flock: int = 250
    rounds: int = 50
    awareness: float = 0.5
    flight_length: float = 0.2
    # If set, the first crow starts on the best single senses, and random positions are drawn
    # from the softmax of the senses' own scores at this temperature instead of uniformly.
    temperature: float | None = None
    # Whether each new position climbs, one word at a time, until no change improves it.
    improve: bool = False

    def with_options(self, options: Options) -> "Flight":
        names = ("flock", "rounds", "awareness", "flight_length")
        given = {name: getattr(options, name) for name in names}
        return self._replace(**{name: v for name, v in given.items() if v is not None})


class Found(NamedTuple):
    choices: NDArray[np.int64]  # For each word, the index among its own senses.
    fitness: float
    support: NDArray[np.float64]  # For each sense: its own score plus its pairs with the choices.


def crow_search(
    sizes: ArrayLike, own: ArrayLike, pairs: ArrayLike, flight: Flight, seed: int = 0
) -> Found:
    """The best position that the flock finds.

    Word `i` has `sizes[i]` senses, and all words' senses are numbered in one run. `own` scores
    each sense, and the symmetric matrix `pairs` each two; pairs within one word are ignored.
    """
    counts = np.asarray(sizes, np.int64)
    starts = np.concatenate(([0], np.cumsum(counts)))
    scores = np.asarray(own, np.float64)
    table = np.array(pairs, np.float32, order="C")
    if scores.shape != (starts[-1],) or table.shape != scores.shape * 2 or (counts < 1).any():
        raise ValueError("`own` and `pairs` must cover every sense, and each word must have one.")
    _clear_own_pairs(table, starts)
    best = _search(
        starts,
        scores,
        table,
        flight.flock,
        flight.rounds,
        float(flight.awareness),
        float(flight.flight_length),
        float(flight.temperature or 0),
        flight.improve,
        np.uint64(seed),
    )
    support = scores + table[best].sum(axis=0, dtype=np.float64)
    return Found(best - starts[:-1], float((scores + support)[best].sum() / 2), support)


@compiled
def _clear_own_pairs(pairs: Array, starts: Array) -> None:
    for word in range(len(starts) - 1):
        for one in range(starts[word], starts[word + 1]):
            for other in range(starts[word], starts[word + 1]):
                pairs[one, other] = 0


@compiled
def uniform(seed: Any, index: int) -> Any:
    """Number `index` of the stream `seed`, in [0, 1): SplitMix64, which needs no state."""
    z = seed + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((z ^ (z >> np.uint64(31))) >> np.uint64(11)) * 2.0**-53


@compiled
def _cumulative_chances(starts: Array, own: Array, temperature: float) -> Array:
    chances = np.empty(len(own))
    for word in range(len(starts) - 1):
        first, end = starts[word], starts[word + 1]
        top, total = own[_best_sense(own, first, end)], 0.0
        for sense in range(first, end):
            total += np.exp((own[sense] - top) / temperature)
            chances[sense] = total
        for sense in range(first, end):
            chances[sense] /= total
    return chances


@compiled
def _best_sense(scores: Array, first: int, end: int) -> int:
    best = first
    for sense in range(first + 1, end):
        if scores[sense] > scores[best]:
            best = sense
    return best


@inlined
def _fitness(position: Array, own: Array, pairs: Array) -> Any:
    odd = len(position) % 2
    total = own[position[0]] if odd else 0.0
    # Two words at a time, since most of the search's time is spent here.
    for i in range(odd, len(position), 2):
        one, other = position[i], position[i + 1]
        together = pairs[one, other]
        for j in range(i):
            together += pairs[one, position[j]] + pairs[other, position[j]]
        total += own[one] + own[other] + together
    return total


@compiled
def _climb(position: Array, words: Array, starts: Array, own: Array, pairs: Array) -> None:
    support = np.empty(len(own), np.float32)
    for sense in range(len(own)):
        support[sense] = own[sense]
    for chosen in position:
        for sense in range(len(own)):
            support[sense] += pairs[chosen, sense]
    # Rounding could make two equal senses swap for ever, so the sweeps are bounded.
    for _ in range(100):
        settled = True
        for i in range(len(words)):
            old = position[i]
            new = _best_sense(support, starts[words[i]], starts[words[i] + 1])
            if support[new] > support[old]:
                position[i], settled = new, False
                for sense in range(len(own)):
                    support[sense] += pairs[new, sense] - pairs[old, sense]
        if settled:
            break


@compiled
def _search(
    starts: Array,
    scores: Array,
    pairs: Array,
    flock: int,
    rounds: int,
    awareness: float,
    flight_length: float,
    temperature: float,
    improve: bool,
    seed: Any,
) -> Array:
    # A word of one sense never moves, so positions leave it out and its pairs join `own`.
    count = len(starts) - 1
    own, slots, words, size = scores.copy(), np.empty(count, np.int64), np.empty(count, np.int64), 0
    for word in range(count):
        if starts[word + 1] - starts[word] > 1:
            slots[word], words[size] = size, word
            size += 1
        else:
            slots[word] = -1
            for sense in range(len(own)):
                own[sense] += pairs[starts[word], sense]
    words, firsts, sizes = words[:size], np.empty(size, np.int64), np.empty(size, np.int64)
    for i in range(size):
        firsts[i], sizes[i] = starts[words[i]], starts[words[i] + 1] - starts[words[i]]
    chances = _cumulative_chances(starts, own, temperature or 1.0)
    positions, memories = np.empty((flock, size), np.uint32), np.empty((flock, size), np.uint32)
    fitness, remembered = np.empty(flock), np.empty(flock)

    for turn in range(rounds + 1):
        for crow in range(flock):
            position = positions[crow]
            # Each move owns `count + 2` numbers: whom to follow, whether it notices, and where to.
            draws = (turn * flock + crow) * (count + 2)
            follows = turn > 0 and uniform(seed, draws + 1) >= awareness
            moved = not follows
            if follows:
                hidden = memories[int(uniform(seed, draws) * flock)]
                distance = 0
                for i in range(size):
                    distance += position[i] != hidden[i]
                for step in range(int(flight_length * distance)):
                    i = slots[int(uniform(seed, draws + 2 + step) * count)]
                    if i >= 0:
                        moved |= position[i] != hidden[i]
                        position[i] = hidden[i]
            elif not temperature:
                for i in range(size):
                    position[i] = firsts[i] + int(uniform(seed, draws + 2 + words[i]) * sizes[i])
            elif turn == 0 and crow == 0:
                for i in range(size):
                    position[i] = _best_sense(own, firsts[i], firsts[i] + sizes[i])
            else:
                for i in range(size):
                    # A word's last cumulative chance is 1, which no draw reaches.
                    position[i], draw = firsts[i], uniform(seed, draws + 2 + words[i])
                    while chances[position[i]] <= draw:
                        position[i] += 1
            if moved:
                if improve:
                    _climb(position, words, starts, own, pairs)
                fitness[crow] = _fitness(position, own, pairs)
        for crow in range(flock):
            if turn == 0 or fitness[crow] >= remembered[crow]:
                remembered[crow] = fitness[crow]
                for i in range(size):
                    memories[crow, i] = positions[crow, i]

    best, winner = starts[:-1].copy(), _best_sense(remembered, 0, flock)
    for i in range(size):
        best[words[i]] = memories[winner, i]
    return best
