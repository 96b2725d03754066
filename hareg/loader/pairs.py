"""A table of pairs to score."""

from pathlib import Path

from hareg.errors import InputError
from hareg.loader.table import read_table

_COLUMNS = {
    "a": ["word1", "word a", "synset1", "synset a", "first", "source", "w1", "left"],
    "b": ["word2", "word b", "synset2", "synset b", "second", "target", "w2", "right"],
}


def read_pairs(path: Path) -> list[tuple[str, str]]:
    """The columns `a` and `b` or, without such a header, the first two."""
    rows = read_table(path, _COLUMNS, ("a", "b"), headerless=True).checked()
    for row in rows:
        if not all(row.cells.values()):
            raise InputError(f"{path.name}, {row.place}: a pair needs two words or synsets.")
    return [(row.cells["a"], row.cells["b"]) for row in rows]
