"""Depth, lowest common subsumers and shortest paths, live. They take and give synset ids."""

from typing import Any

from hareg import limits
from hareg.errors import LimitError
from hareg.queries.gateway import Reader
from hareg.queries.state import State


def _run(reader: Reader, state: State, name: str, **values: Any) -> list[Any]:
    most = limits.WAYS_TO_ROOT
    ((ways, *found),) = reader.run(
        name, lexicons=state.enabled, pivot=state.pivot, most=most + 1, **values
    )
    if ways > most:
        raise LimitError(
            f"There are more than {most:,} ways from here to a root, which is past the limit of a "
            "live query. Remove redundant hypernyms. Similarity scores have no such limit."
        )
    return found


def depths(reader: Reader, state: State, synset: str) -> tuple[int, int] | None:
    """The shortest and the longest way to a root; None if a loop leaves no way."""
    shortest, longest = _run(reader, state, "depth", id=synset)
    return None if shortest is None else (shortest, longest)


def ways_to_root(reader: Reader, state: State, synset: str, limit: int) -> list[list[str]]:
    return list(_run(reader, state, "ways_to_root", id=synset, limit=limit)[0])


def lowest_common_subsumers(reader: Reader, state: State, a: str, b: str) -> list[str]:
    """The common ancestors of greatest maximum depth, the one on the shortest path first."""
    (found,) = _run(reader, state, "lowest_common_subsumers", ids=[a, b])
    return list(found[0]) if found else []


def shortest_path(
    reader: Reader, state: State, a: str, b: str
) -> tuple[list[str], list[str], bool] | None:
    """The ways up from `a` and from `b`, and whether they meet only at the virtual root."""
    (found,) = _run(reader, state, "shortest_path", ids=[a, b])
    return tuple(found[0]) if found else None
