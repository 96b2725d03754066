import itertools

import numpy as np
import pytest

from benchmarks.plain_crow_search import plain_crow_search
from hareg.algorithms.disambiguation.problem import Options
from hareg.algorithms.disambiguation.search import Flight, crow_search, uniform
from hareg.errors import InputError, LimitError


def window(seed, words, most_senses):
    """Whole-number scores, so that no rounding separates two implementations."""
    random = np.random.default_rng(seed)
    sizes = random.integers(1, most_senses + 1, words)
    half = np.triu(random.poisson(1.0, (sizes.sum(), sizes.sum())))
    return sizes, random.integers(0, 6, sizes.sum()), half + half.T


def fitness(choices, sizes, own, pairs):
    senses = np.cumsum(sizes) - sizes + choices
    return own[senses].sum() + sum(pairs[a, b] for a, b in itertools.combinations(senses, 2))


@pytest.mark.parametrize("seed", range(6))
def test_given_the_same_draws_it_flies_exactly_as_the_plain_version(seed):
    problem = window(seed, 25, 7)
    flight = Flight(flock=20, rounds=15, awareness=0.1 * seed, flight_length=0.2 + 0.1 * seed)
    stream = (uniform(np.uint64(seed), index) for index in itertools.count())

    def random(shape):
        return np.fromiter(stream, float, np.prod(shape)).reshape(shape)

    plain = plain_crow_search(*problem, flight, random=random)
    found = crow_search(*problem, flight, seed)
    assert found.choices.tolist() == plain.choices.tolist()
    assert found.fitness == plain.fitness == fitness(found.choices, *problem)
    assert found.support.tolist() == plain.support.tolist()


def test_the_draws_are_uniform():
    draws = [uniform(np.uint64(1), index) for index in range(20_000)]
    assert np.histogram(draws, 10, (0, 1))[0] == pytest.approx([2000] * 10, rel=0.08)


def test_a_seeded_improving_flock_finds_the_optimum_of_small_windows():
    flight = Flight(flock=12, rounds=8, temperature=3, improve=True)
    for seed in range(30):
        problem = window(seed, 6, 4)
        positions = itertools.product(*map(range, problem[0]))
        best = max(fitness(np.array(position), *problem) for position in positions)
        assert crow_search(*problem, flight).fitness == best


def test_the_first_crow_of_a_seeded_flock_starts_on_the_best_single_senses():
    flight = Flight(flock=1, rounds=0, temperature=1)
    found = crow_search([3, 1, 2], [0, 2, 1, 0, 5, 4], np.zeros((6, 6)), flight)
    assert (found.choices.tolist(), found.fitness) == ([1, 0, 0], 7)


def test_the_seed_alone_decides_the_result():
    problem = window(0, 40, 8)
    runs = [crow_search(*problem, Flight(10, 5), seed).choices.tolist() for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


@pytest.mark.parametrize("sizes", [[], [1], [1, 1]])
def test_a_window_with_nothing_to_choose(sizes):
    count = len(sizes)
    found = crow_search(sizes, np.ones(count), np.ones((count, count)), Flight())
    assert found.choices.tolist() == [0] * count
    assert found.fitness == count + count * (count - 1) / 2


def test_options_override_only_what_they_set_and_have_limits():
    assert Flight().with_options(Options(rounds=0)) == Flight(250, 0, 0.5, 0.2)
    with pytest.raises(LimitError, match="Flock size"):
        Options(flock=10**6)
    for bad in ({"flock": 0}, {"rounds": -1}, {"seed": -1}, {"awareness": float("nan")}):
        with pytest.raises(InputError, match=next(iter(bad))):
            Options(**bad)
