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

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.ancestors import (
    APART,
    CONCEPT,
    END,
    HEIGHT,
    LANGUAGE,
    START,
    TWIN,
    Meeting,
    Pool,
    Table,
    comparable,
    inlined,
    joined,
    lean,
    meet,
    subsumer,
)

Scores = NDArray[np.float64]
MEASURES = ("path", "wup", "lch", "res", "jcn", "lin")
PATH, WUP, LCH, RES, JCN, LIN = range(6)
# `jcn` at distance 0. The greatest other value on WordNet's corpus counts is below 2 million.
JCN_CEILING = 1e7
NO_CONTENT: Scores = np.empty(0)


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

    def expanded(self, items: Table) -> tuple[Table, Table]:
        """The lines that `items` stand for, and the place in `items` of each."""
        groups = [
            self.members[self.starts[~i] : self.starts[-i]] if i < 0 else [i]
            for i in items.tolist()
        ]
        places = np.repeat(np.arange(len(items), dtype=np.int32), list(map(len, groups)))
        return np.fromiter(chain.from_iterable(groups), np.int32), places


@inlined
def _formula(
    table: Table, content: Scores, measure: int, a: int, b: int, meeting: Meeting
) -> float:
    (lcs, depth, through_lcs), shortest, shared = subsumer(meeting), meeting[1], meeting[2]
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


@lean
def score(
    table: Table, pool: Pool, content: Scores, measure: int, first: int, second: int
) -> float:
    a, b = comparable(table, first, second)
    return float(_formula(table, content, measure, a, b, meet(table, pool, content, a, b)))


@lean
def best_pair(
    table: Table, pool: Pool, content: Scores, measure: int, firsts: Table, seconds: Table
) -> tuple[float, int, int, int]:
    """The best score of any two senses, their places in `firsts` and `seconds`, and their LCS's
    line. Ties go to the earlier senses."""
    if not (len(firsts) and len(seconds)):
        return np.nan, 0, 0, -1
    best, first, second = -np.inf, 0, 0
    for one in range(len(firsts)):
        for other in range(len(seconds)):
            found = score(table, pool, content, measure, firsts[one], seconds[other])
            if found > best:
                best, first, second = found, one, other
    a, b = comparable(table, firsts[first], seconds[second])
    lcs = subsumer(meet(table, pool, content, a, b))[0]
    return best if best > -np.inf else np.nan, first, second, lcs


@lean
def fill_pairs(
    table: Table,
    pool: Pool,
    content: Scores,
    measure: int,
    groups: Groups,
    left: Table,
    right: Table,
    out: Scores,
) -> None:
    starts, members = groups
    for at in range(len(out)):
        if at % 64 == 0:
            # Touch the next rows all at once, so that the waits for memory overlap.
            for ahead in range(at, min(at + 64, len(out))):
                a, b = max(left[ahead], 0), max(right[ahead], 0)
                touched = pool[table[a, START] - 1] + pool[table[a, END] - 1]
                out[ahead] = touched + pool[table[b, START] - 1] + pool[table[b, END] - 1]
        a, b = left[at], right[at]
        if a >= 0 and b >= 0:
            out[at] = score(table, pool, content, measure, a, b)
        else:
            firsts = left[at : at + 1] if a >= 0 else members[starts[~a] : starts[-a]]
            seconds = right[at : at + 1] if b >= 0 else members[starts[~b] : starts[-b]]
            out[at] = best_pair(table, pool, content, measure, firsts, seconds)[0]


def fill_matrix(
    table: Table,
    pool: Pool,
    content: Scores,
    measure: int,
    groups: Groups,
    left: Table,
    right: Table,
    out: Scores,
) -> None:
    out[:] = np.nan
    (rows, row_at), (columns, column_at) = groups.expanded(left), groups.expanded(right)
    for language in np.unique(table[rows, LANGUAGE]):
        own, same = table[rows, LANGUAGE] == language, table[columns, LANGUAGE] == language
        # What `comparable` does for a pair, for two blocks of columns.
        twins = table[rows[own], TWIN], table[columns[~same], TWIN]
        for (a, b), part in (((rows[own], columns[same]), same), (twins, ~same)):
            starts, sizes = table[b, START], table[b, END] - table[b, START]
            owners = np.repeat(np.arange(len(b), dtype=np.int32), sizes)
            entries = pool[np.arange(len(owners)) + (starts - (sizes.cumsum() - sizes))[owners]]
            order = np.argsort(entries)
            axes = a, row_at[own], b, column_at[part]
            scratch = np.empty((2, len(b)), np.int64), np.empty(len(b))
            _fill_block(
                table, pool, content, measure, axes, entries[order], owners[order], scratch, out
            )


@lean
def _fill_block(
    table: Table,
    pool: Pool,
    content: Scores,
    measure: int,
    axes: tuple[Table, Table, Table, Table],
    entries: Pool,
    owners: Table,
    scratch: tuple[Pool, Scores],
    out: Scores,
) -> None:
    """`entries` are those of all columns, in order. So each ancestor of a row finds the columns
    below it side by side, and no time goes on ancestors that a pair does not share."""
    rows, row_at, columns, column_at = axes
    ranks, lengths, contents = scratch[0][0], scratch[0][1], scratch[1]
    for row, a in enumerate(rows):
        for n in range(len(columns)):
            ranks[n], lengths[n], contents[n] = APART
        for entry in pool[table[a, START] : table[a, END]]:
            at = np.searchsorted(entries, entry >> 32 << 32)
            while at < len(entries) and entries[at] >> 32 == entry >> 32:
                n = owners[at]
                meeting = joined((ranks[n], lengths[n], contents[n]), entry, entries[at], content)
                ranks[n], lengths[n], contents[n] = meeting
                at += 1
        for n, b in enumerate(columns):
            found = _formula(table, content, measure, a, b, (ranks[n], lengths[n], contents[n]))
            # A word's senses share a cell, which keeps the best.
            if found == found and not out[row_at[row], column_at[n]] >= found:
                out[row_at[row], column_at[n]] = found
