"""The rows from which the algorithms' projections are built: all of them, or some synsets'."""

from collections.abc import Collection

from hareg.algorithms.inventory import Entry
from hareg.queries.gateway import Reader, Row
from hareg.queries.lookup import ANY_LINK, to_entry
from hareg.queries.state import State
from hareg.queries.statements import statement


def _rows(reader: Reader, state: State, name: str, ids: Collection[str] | None) -> list[Row]:
    synsets = statement("all_synsets" if ids is None else "named_synsets")
    slots = {"SYNSETS": synsets, "LINK": ANY_LINK}
    return reader.run(name, slots, ids=list(ids or ()), lexicons=state.enabled)


def taxonomy_rows(reader: Reader, state: State, ids: Collection[str] | None) -> list[Row]:
    """(id, name, part of speech, lexicon, ILI, parents' ids) for each visible synset."""
    return _rows(reader, state, "taxonomy_rows", ids)


def inventory_entries(reader: Reader, state: State, ids: Collection[str] | None) -> list[Entry]:
    return [to_entry(row) for (row,) in _rows(reader, state, "inventory_rows", ids)]
