"""A table of pairs to score."""

from pathlib import Path

from hareg.errors import InputError
from hareg.loader.table import header_key, read_table
from hareg.memory import bulk

# No header here is a pair of words that someone might want scored.
_COLUMNS = {
    "a": ["word1", "word a", "synset1", "synset a", "w1"],
    "b": ["word2", "word b", "synset2", "synset b", "w2"],
}


@bulk()
def read_pairs(path: Path) -> list[tuple[str, str]]:
    """The columns `a` and `b` or, without such a header, the first two."""
    rows = read_table(path, _COLUMNS, ("a", "b"), headerless=True).checked()
    headers = {header_key(other) for others in _COLUMNS.values() for other in others}
    if rows and headers.intersection(map(header_key, rows[0].cells.values())):
        raise InputError(f"{path.name} has a header for one column only. It needs word1 and word2.")
    spaced = not any(row.cells["b"] for row in rows)
    pairs = []
    for row in rows:
        pair = row.cells["a"].split() if spaced else [row.cells["a"], row.cells["b"]]
        if len(pair) != 2 or not all(pair):
            raise InputError(
                f"{path.name}, {row.place}: a pair needs two words or synsets, in two cells."
            )
        pairs.append((pair[0], pair[1]))
    return pairs
