"""Depth, lowest common subsumers and shortest paths, live. They take and give synset ids."""

from typing import Any

from hareg.queries.gateway import Reader, Row
from hareg.queries.state import State


def _run(reader: Reader, state: State, name: str, **values: Any) -> list[Row]:
    return reader.run(name, lexicons=state.enabled, pivot=state.pivot, **values)


def depths(reader: Reader, state: State, synset: str) -> tuple[int, int] | None:
    """The shortest and the longest way to a root; None if a loop leaves no way."""
    shortest, longest = _run(reader, state, "depth", id=synset)[0]
    return None if shortest is None else (shortest, longest)


def ways_to_root(reader: Reader, state: State, synset: str, limit: int) -> list[list[str]]:
    return [way for (way,) in _run(reader, state, "ways_to_root", id=synset, limit=limit)]


def lowest_common_subsumers(reader: Reader, state: State, a: str, b: str) -> list[str]:
    """The common ancestors of greatest maximum depth, the one on the shortest path first."""
    rows = _run(reader, state, "lowest_common_subsumers", ids=[a, b])
    return list(rows[0][0]) if rows else []


def shortest_path(
    reader: Reader, state: State, a: str, b: str
) -> tuple[list[str], list[str], bool] | None:
    """The ways up from `a` and from `b`, and whether they meet only at the virtual root."""
    rows = _run(reader, state, "shortest_path", ids=[a, b])
    return (rows[0][0], rows[0][1], rows[0][2]) if rows else None
