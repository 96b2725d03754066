"""The compiled ancestor table, from which depths, subsumers and path lengths are read.

Each synset has a row in one pool: an entry for every concept at or above it, sorted by concept. An
entry packs the concept, its greatest depth (plus one, so that the virtual root has 0) and the
shortest distance up to it.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

Table = NDArray[np.int32]
Pool = NDArray[np.int64]

# The columns of the table, which has one line a synset.
START, END, CONCEPT, TWIN, LANGUAGE, HEIGHT, DEPTH, MAX_DEPTH = range(8)
# Line 0 is the virtual root that English verbs share.
ROOT = 0
_LOW = 0xFFFF


def compiled(function: Any) -> Any:
    return njit(cache=True, nogil=True)(function)


def lean(function: Any) -> Any:
    """For code that makes no array: counting references would take most of its time."""
    return njit(cache=True, nogil=True, error_model="numpy", _nrt=False)(function)


def inlined(function: Any) -> Any:
    return njit(inline="always")(function)


@compiled
def fill_rows(
    table: Table,
    old_pool: Pool,
    first_parent: Table,
    parents: Table,
    stale: NDArray[np.bool_],
    rooted: NDArray[np.bool_],
) -> Pool:
    """Append new rows for the `stale` synsets, and point `table` at these.

    A synset without parents borrows its twin's row. One that is on or below a loop gets an empty
    row. `rooted` synsets hang from the virtual root.
    """
    pool = np.empty(len(old_pool) + 12 * np.count_nonzero(stale) + 64, np.int64)
    pool[: len(old_pool)] = old_pool
    size = len(old_pool)
    # 1 while a synset's parents are being done, and 2 once it is done itself.
    state = np.where(stale, np.int8(0), np.int8(2))
    stack = np.empty(len(parents) + 2 * len(table), np.int32)
    for first in np.flatnonzero(stale):
        stack[0], top = first, 1
        while top:
            node = stack[top - 1]
            sources = parents[first_parent[node] : first_parent[node + 1]]
            step = 1
            if not len(sources) and table[node, TWIN] != node:
                sources, step = table[node, TWIN : TWIN + 1], 0
            if state[node] == 0:
                state[node] = 1
                for source in sources:
                    if state[source] == 0:
                        stack[top] = source
                        top += 1
                continue
            top -= 1
            if state[node] == 2:
                continue
            looped, room = False, 2
            for source in sources:
                length = table[source, END] - table[source, START]
                looped |= state[source] == 1 or length == 0
                room += length
            state[node] = 2
            if size + room > len(pool):
                pool = np.concatenate((pool, np.empty(len(pool) + room, np.int64)))
            table[node, START] = size
            if not looped:
                size = _write_row(table, pool, size, node, sources, step, rooted[node])
            table[node, END] = size
    return pool[:size]


@compiled
def _write_row(
    table: Table, pool: Pool, start: int, node: int, sources: Table, step: int, rooted: bool
) -> int:
    end = start
    depth, max_depth = (_LOW if len(sources) else 0), 0
    for source in sources:
        depth = min(depth, table[source, DEPTH] + step)
        max_depth = max(max_depth, table[source, MAX_DEPTH] + step)
        for entry in pool[table[source, START] : table[source, END]]:
            pool[end] = entry + step
            end += 1
    table[node, DEPTH], table[node, MAX_DEPTH] = depth, max_depth
    pool[end] = np.int64(table[node, CONCEPT]) << 32 | (max_depth + 1) << 16
    end += 1
    if rooted and not len(sources):
        pool[end] = ROOT << 32 | 1
        end += 1
    # Insertion sort that merges equal concepts: rows are short and nearly sorted.
    kept = start
    for entry in pool[start:end]:
        at = kept
        while at > start and pool[at - 1] >> 32 > entry >> 32:
            at -= 1
        if at > start and pool[at - 1] >> 32 == entry >> 32:
            known = pool[at - 1]
            pool[at - 1] = max(known & ~_LOW, entry & ~_LOW) | min(known & _LOW, entry & _LOW)
            continue
        for moved in range(kept, at, -1):
            pool[moved] = pool[moved - 1]
        pool[at] = entry
        kept += 1
    return kept


@inlined
def comparable(table: Table, a: int, b: int) -> tuple[int, int]:
    """Synsets of two languages are compared through their English counterparts."""
    if table[a, LANGUAGE] == table[b, LANGUAGE]:
        return np.int64(a), np.int64(b)  # type: ignore[return-value]
    return np.int64(table[a, TWIN]), np.int64(table[b, TWIN])  # type: ignore[return-value]


# How two synsets meet, gathered over their common ancestors: the best rank of one as their LCS, the
# shortest length through one, and the greatest finite information content of one.
Meeting = tuple[int, int, float]
APART = (-1, _LOW, -1.0)


@inlined
def joined(meeting: Meeting, left: int, right: int, content: NDArray[np.float64]) -> Meeting:
    """`meeting`, with one more ancestor, for which both rows have an entry."""
    rank, shortest, most = meeting
    concept, length = left >> 32, (left & _LOW) + (right & _LOW)
    if len(content) and content[concept] < np.inf:
        most = max(most, content[concept])
    # Deepest first, then nearest.
    own = (max(left, right) >> 16 & _LOW) << 47 | (_LOW - length) << 31 | concept
    return max(rank, own), min(shortest, length), most


@inlined
def subsumer(meeting: Meeting) -> tuple[int, int, int]:
    """The LCS's line (-1 if there is none), its depth (-1 for the virtual root), and the length of
    the path through it."""
    rank = meeting[0]
    return rank & 0x7FFFFFFF if rank >= 0 else -1, (rank >> 47) - 1, _LOW - (rank >> 31 & _LOW)


@inlined
def meet(table: Table, pool: Pool, content: NDArray[np.float64], a: int, b: int) -> Meeting:
    """Merge two rows. An empty `content` is skipped."""
    i, i_end = np.int64(table[a, START]), np.int64(table[a, END])
    j, j_end = np.int64(table[b, START]), np.int64(table[b, END])
    meeting = APART
    while i < i_end and j < j_end:
        concept, other = pool[i] >> 32, pool[j] >> 32
        if concept == other:
            meeting = joined(meeting, pool[i], pool[j], content)
        i += concept <= other
        j += other <= concept
    return meeting


@compiled
def meetings(table: Table, pool: Pool, left: Table, right: Table) -> Table:
    """For each pair, what `subsumer` gives and the shortest length."""
    found = np.empty((len(left), 4), np.int32)
    no_content = np.empty(0)
    for pair in range(len(left)):
        a, b = comparable(table, left[pair], right[pair])
        meeting = meet(table, pool, no_content, a, b)
        found[pair, :3], found[pair, 3] = subsumer(meeting), meeting[1]
    return found


@compiled
def intrinsic_content(table: Table, pool: Pool, groups: Table) -> NDArray[np.float64]:
    """Seco, Veale and Hayes (2004): 1 - log(descendants + 1) / log(synsets).

    Only synsets of one group, a lexicon's part of speech, count towards each other; a group below 0
    is none. No synset has less content than one above it.
    """
    below = np.zeros(len(table))
    sizes = np.zeros(max(groups.max(), 0) + 1)
    for node in np.flatnonzero(groups >= 0):
        sizes[groups[node]] += 1
        for entry in pool[table[node, START] : table[node, END]]:
            below[entry >> 32] += groups[entry >> 32] == groups[node]
    own = np.zeros(len(table))
    for node in np.flatnonzero(below > 0):
        if node != ROOT:
            own[node] = 1 - np.log(below[node]) / np.log(max(sizes[groups[node]], 2))
    content = np.zeros(len(table))
    for node in np.flatnonzero(groups >= 0):
        for entry in pool[table[node, START] : table[node, END]]:
            content[node] = max(content[node], own[entry >> 32])
    return content
