"""The six taxonomy measures, compiled. An undefined score is NaN.

With L the shortest path's length, D the depth of the lowest common subsumer plus one, l the length
through that subsumer, H the taxonomy's height and IC information content:

    path  1 / (L + 1)                       Rada et al. 1989
    wup   2D / (2D + l)                     Wu and Palmer 1994
    lch   -log((L + 1) / 2H)                Leacock and Chodorow 1998
    res   the greatest IC of a subsumer     Resnik 1995
    jcn   1 / (IC(a) + IC(b) - 2 res)       Jiang and Conrath 1997
    lin   2 res / (IC(a) + IC(b))           Lin 1998
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.ancestors import (
    CONCEPT,
    HEIGHT,
    Pool,
    Table,
    comparable,
    compiled,
    inlined,
    meet,
)

Scores = NDArray[np.float64]
MEASURES = ("path", "wup", "lch", "res", "jcn", "lin")
PATH, WUP, LCH, RES, JCN, LIN = range(6)
# `jcn` at distance 0. The greatest other value on WordNet's corpus counts is below 2 million.
JCN_CEILING = 1e7
NO_CONTENT: Scores = np.empty(0)
_PAIRS_PER_THREAD = 50_000


class Groups(NamedTuple):
    """The senses of words: group g has the lines `members[starts[g] : starts[g + 1]]`.

    Wherever a line is expected, `~g` stands for the best of group g.
    """

    starts: Table
    members: Table

    @classmethod
    def of(cls, groups: Sequence[Sequence[int]]) -> "Groups":
        starts = np.cumsum([0, *map(len, groups)], dtype=np.int32)
        return cls(starts, np.fromiter(chain.from_iterable(groups), np.int32))


@inlined
def _score(
    table: Table, pool: Pool, content: Scores, measure: int, first: int, second: int
) -> float:
    a, b = comparable(table, first, second)
    lcs, depth, through_lcs, shortest, shared = meet(table, pool, content, a, b)
    if lcs < 0:
        return np.nan
    if measure == PATH:
        return float(1 / (shortest + 1))
    if measure == WUP:
        twice = 2 * (max(depth, 0) + 1)
        return float(twice / (twice + through_lcs)) if shortest else 1.0
    if measure == LCH:
        return float(np.log(2 * max(table[a, HEIGHT], table[b, HEIGHT]) / (shortest + 1)))
    if measure == RES:
        return float(shared) if shared >= 0 else np.nan
    if not shortest:
        return JCN_CEILING if measure == JCN else 1.0
    left, right = content[table[a, CONCEPT]], content[table[b, CONCEPT]]
    if np.isnan(left + right) or shared < 0:
        return np.nan
    # One lexicon's links may put a concept below another that the counts make more specific.
    shared = min(shared, left, right)
    if left == 0 or right == 0:
        return 0.0
    if measure == LIN:
        return float(2 * shared / (left + right))
    return float(1 / max(left + right - 2 * shared, 1 / JCN_CEILING))


@compiled
def score(table: Table, pool: Pool, content: Scores, measure: int, a: int, b: int) -> float:
    return float(_score(table, pool, content, measure, a, b))


@compiled
def best_pair(
    table: Table, pool: Pool, content: Scores, measure: int, firsts: Table, seconds: Table
) -> tuple[float, int, int, int]:
    """The best score of any two senses, their places in `firsts` and `seconds`, and their LCS's
    line. Ties go to the earlier senses."""
    best, first, second = -np.inf, 0, 0
    for one in range(len(firsts)):
        for other in range(len(seconds)):
            found = _score(table, pool, content, measure, firsts[one], seconds[other])
            if found > best:
                best, first, second = found, one, other
    if not (len(firsts) and len(seconds)):
        return np.nan, 0, 0, -1
    a, b = comparable(table, firsts[first], seconds[second])
    return best if best > -np.inf else np.nan, first, second, meet(table, pool, content, a, b)[0]


@compiled
def _score_block(
    table: Table,
    pool: Pool,
    content: Scores,
    measure: int,
    starts: Table,
    members: Table,
    left: Table,
    right: Table,
    crossed: bool,
    out: Scores,
) -> None:
    """Fill `out` with the scores of `left` and `right` side by side, or each with each."""
    at = 0
    for row in range(len(left)):
        a = left[row]
        for column in range(0 if crossed else row, len(right) if crossed else row + 1):
            b = right[column]
            if a >= 0 and b >= 0:
                best = _score(table, pool, content, measure, a, b)
            else:
                firsts = left[row : row + 1] if a >= 0 else members[starts[~a] : starts[-a]]
                seconds = right[column : column + 1] if b >= 0 else members[starts[~b] : starts[-b]]
                best = best_pair(table, pool, content, measure, firsts, seconds)[0]
            out[at] = best
            at += 1


def score_many(
    table: Table,
    pool: Pool,
    content: Scores,
    measure: int,
    groups: Groups,
    left: Table,
    right: Table,
    crossed: bool,
) -> Scores:
    """Scores of `left` and `right` side by side or, if `crossed`, as a flattened matrix."""
    width = len(right) if crossed else 1
    out = np.empty(len(left) * width)

    def fill(start: int, stop: int) -> None:
        partners = right if crossed else right[start:stop]
        block = out[start * width : stop * width]
        _score_block(
            table, pool, content, measure, *groups, left[start:stop], partners, crossed, block
        )

    _in_threads(fill, len(left), len(out) // _PAIRS_PER_THREAD)
    return out


def _in_threads(work: Callable[[int, int], None], size: int, most: int) -> None:
    threads = min(os.cpu_count() or 1, most)
    if threads < 2:
        work(0, size)
        return
    bounds = [size * part // threads for part in range(threads + 1)]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, bounds, bounds[1:]))
