"""Word pairs that people have rated, such as RG-65 and SimLex-999."""

import math
from pathlib import Path

from hareg.algorithms.disambiguation.scoring import Rating
from hareg.errors import InputError
from hareg.loader.table import read_table

_COLUMNS = {
    "word1": ["a", "w1", "first", "word a", "term1"],
    "word2": ["b", "w2", "second", "word b", "term2"],
    "rating": ["score", "similarity", "relatedness", "sim", "simlex999", "human", "mean", "gold"],
}


def read_ratings(path: Path) -> list[Rating]:
    """Rows of two words and a number, with or without a header."""
    rows = read_table(path, _COLUMNS, list(_COLUMNS), headerless=True).checked()
    ratings = []
    for row in rows:
        first, second, written = (row.cells[name] for name in _COLUMNS)
        try:
            value = float(written.replace(",", "."))
        except ValueError:
            value = math.nan
        if not (first and second and math.isfinite(value)):
            raise InputError(
                f"{path.name}, {row.place} reads {[first, second, written]!r:.200}, not two words "
                "and a rating. A header, if there is one, must name word1, word2 and rating."
            )
        ratings.append(Rating(first, second, value))
    if not ratings:
        raise InputError(f"{path.name} has no rows of two words and a rating.")
    return ratings
