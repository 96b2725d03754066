"""Unit vectors in one byte a number, and the compiled loops over them and over gloss bags."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.ancestors import compiled

Array = NDArray[Any]
Packed = NDArray[np.int8]
# No number in a unit vector of these models comes near 127 / 400.
_SCALE = 400


def packed(vectors: Array) -> Packed:
    small: Packed = np.rint(vectors * _SCALE).clip(-127, 127).astype(np.int8)
    return small


def cosines(left: Packed, rows: Array, right: Packed, columns: Array) -> Array:
    """For each i, the cosine of `left[rows[i]]` and `right[columns[i]]`."""
    found: Array = _products(left, rows, right, columns) / np.float32(_SCALE**2)
    return found


@compiled
def _products(left: Packed, rows: Array, right: Packed, columns: Array) -> Array:
    products = np.empty(len(rows), np.float32)
    for at in range(len(rows)):
        one, other, total = left[rows[at]], right[columns[at]], np.int32(0)
        for i in range(len(one)):
            total = np.int32(total + np.int32(one[i]) * np.int32(other[i]))
        products[at] = total
    return products


def unit_rows(ones: Any) -> Any:
    """A sparse matrix of ones, with each row scaled to length 1 in place."""
    sizes = np.diff(ones.indptr)
    ones.data /= np.sqrt(np.repeat(sizes, sizes))
    return ones


def overlaps(left: Any, rows: Array, right: Any, columns: Array) -> Array:
    """As `cosines`, for the dot products of sparse rows. It is quickest if equal `rows` adjoin."""
    marks = np.zeros(max(left.shape[1], right.shape[1]), np.float32)
    found: Array = _overlaps(*_parts(left), rows, *_parts(right), columns, marks)
    return found


def _parts(matrix: Any) -> tuple[Array, Array, Array]:
    return (
        matrix.indptr.astype(np.uint32),
        matrix.indices.astype(np.uint32),
        matrix.data.astype(np.float32),
    )


@compiled
def _overlaps(
    starts: Array,
    places: Array,
    values: Array,
    rows: Array,
    other_starts: Array,
    other_places: Array,
    other_values: Array,
    columns: Array,
    marks: Array,
) -> Array:
    found = np.empty(len(rows), np.float32)
    for at in range(len(rows)):
        row, column = rows[at], columns[at]
        if at == 0 or row != rows[at - 1]:
            for i in range(starts[row], starts[row + 1]):
                marks[places[i]] = values[i]
        # Lemmas are numbered as they are met; in 64 bits the order of a sum leaves no trace.
        total = 0.0
        for i in range(other_starts[column], other_starts[column + 1]):
            total += marks[other_places[i]] * other_values[i]
        found[at] = total
        if at + 1 == len(rows) or row != rows[at + 1]:
            for i in range(starts[row], starts[row + 1]):
                marks[places[i]] = 0
    return found
