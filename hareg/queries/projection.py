"""The rows from which the algorithms' projections are built: all of them, or some synsets'."""

from collections.abc import Collection, Iterator
from typing import Any

from hareg.algorithms.inventory import Entry
from hareg.queries.gateway import Gateway
from hareg.queries.lookup import ANY_LINK, to_entry
from hareg.queries.state import State
from hareg.queries.statements import statement


def _rows(gateway: Gateway, state: State, name: str, ids: Collection[str] | None) -> Iterator[Any]:
    synsets = statement("all_synsets" if ids is None else "named_synsets")
    slots = {"SYNSETS": synsets, "LINK": ANY_LINK}
    for (bundle,) in gateway.stream(name, slots, ids=list(ids or ()), lexicons=state.enabled):
        yield from bundle


def taxonomy_rows(gateway: Gateway, state: State, ids: Collection[str] | None) -> list[Any]:
    """(id, name, part of speech, lexicon, ILI, parents' ids) for each visible synset."""
    return list(_rows(gateway, state, "taxonomy_rows", ids))


def inventory_entries(
    gateway: Gateway, state: State, ids: Collection[str] | None
) -> Iterator[Entry]:
    return map(to_entry, _rows(gateway, state, "inventory_rows", ids))
