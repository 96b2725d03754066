"""The taxonomy as arrays: a projection of the graph's is-a links that follows its edits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms import ancestors
from hareg.algorithms.ancestors import CONCEPT, HEIGHT, LANGUAGE, MAX_DEPTH, TWIN, Pool, Table
from hareg.algorithms.name_table import NameTable
from hareg.model import ILI, PARTS_OF_SPEECH

_POS = {pos: code for code, pos in enumerate(PARTS_OF_SPEECH)}
# The columns of `facts`. A lexicon of -1 marks a synset that is gone or hidden.
_LEXICON, _PART, _ILI = range(3)
_ABSENT = (-1, 0, 0)
_MANY_NAMES = 50_000


def _lines(width: int, rows: Any = ()) -> Table:
    return np.array(rows, np.int32).reshape(-1, width)


@dataclass(frozen=True)
class Taxonomy:
    """Never changes: `patched` gives a new one. A synset keeps its line for good."""

    ids: list[str] = field(default_factory=lambda: [""])
    # Those of the English lexicon only, whose names need no `LEXICON:`; others are "".
    names: list[str] = field(default_factory=lambda: [""])
    lexicons: list[str] = field(default_factory=list)
    index: dict[str, int] = field(default_factory=dict)  # The line of each id and name.
    facts: Table = field(default_factory=lambda: _lines(3, _ABSENT))
    edges: Table = field(default_factory=lambda: _lines(2))  # (child, parent), by child.
    table: Table = field(default_factory=lambda: _lines(8))
    pool: Pool = field(default_factory=lambda: np.empty(0, np.int64))

    @classmethod
    def restored(
        cls, ids: list[str], names: list[str], lexicons: list[str], **arrays: Any
    ) -> "Taxonomy":
        index = dict(zip(names, range(len(ids)), strict=True))
        index.update(zip(ids, range(len(ids)), strict=True))
        del index[""]
        return cls(ids, names, lexicons, index, **arrays)

    def patched(
        self,
        touched: Iterable[str],
        rows: Sequence[tuple[Any, ...]],
        languages: Mapping[str, str],
        pivot: str | None,
    ) -> "Taxonomy":
        """A copy in which the `touched` synsets are gone, except as they stand in `rows`.

        A row is (id, name, part of speech, lexicon, ILI, parents' ids). `languages` gives each
        lexicon's. ILIs lead to the lexicon `pivot`.
        """
        ids, names, index = self.ids, self.names, self.index
        mentioned = [row[0] for row in rows] + [parent for row in rows for parent in row[5]]
        if new := [name for name in dict.fromkeys(mentioned) if name not in index]:
            index = index | {name: line for line, name in enumerate(new, len(ids))}
            ids, names = ids + new, names + [""] * len(new)
        named = {row[1]: index[row[0]] for row in rows if row[3] == pivot}
        if any(index.get(name) != line for name, line in named.items()):
            index, names = index | named, names.copy()
            for name, line in named.items():
                names[line] = name
        lexicons = list(dict.fromkeys([*self.lexicons, *languages]))
        codes = {lexicon: code for code, lexicon in enumerate(lexicons)}

        lines = [index[row[0]] for row in rows]
        stale = np.zeros(len(ids), np.bool_)
        stale[[index[name] for name in touched if name in index] + lines] = True
        stale[len(self.table) :] = True
        facts = np.concatenate([self.facts, np.zeros((len(new), 3), np.int32)])
        facts[stale] = _ABSENT
        facts[lines] = _lines(3, [(codes[r[3]], _POS.get(r[2], 0), _number(r[4])) for r in rows])
        added = _lines(2, [(index[row[0]], index[parent]) for row in rows for parent in row[5]])
        edges = np.concatenate([self.edges[~stale[self.edges[:, 0]]], added])
        edges = edges[np.argsort(edges[:, 0], kind="stable")]
        grown = Taxonomy(ids, names, lexicons, index, facts, edges)
        return grown._derived(self, stale, languages, codes.get(pivot or "", -2))

    def _derived(
        self, old: "Taxonomy", stale: NDArray[np.bool_], languages: Mapping[str, str], pivot: int
    ) -> "Taxonomy":
        known = len(old.table)
        table = np.concatenate([old.table, np.zeros((len(self.ids) - known, 8), np.int32)])
        present, lexicon, pos = self.present, self.facts[:, _LEXICON], self.facts[:, _PART]
        if not np.array_equal(self.facts, old.facts) or not known:
            concept, twin = self._concepts(pivot)
            stale |= (table[:, CONCEPT] != concept) | (table[:, TWIN] != twin)
            table[:, CONCEPT], table[:, TWIN] = concept, twin
        tags = [languages.get(name, "") for name in self.lexicons] + [""]
        table[:, LANGUAGE] = np.array([tags.index(tag) for tag in tags])[lexicon]

        child, parent = self.edges.T
        # A row is made from those above it, so staleness runs downwards.
        marked = 0
        while marked < (marked := int(np.count_nonzero(stale))):
            stale[child[stale[parent]]] = True
            stale |= stale[table[:, TWIN]]
        visible = present[parent]
        first_parent = np.zeros(len(table) + 1, np.int32)
        np.cumsum(np.bincount(child[visible], minlength=len(table)), out=first_parent[1:])
        rooted = (pos == _POS["v"]) & np.array([tag == "en" for tag in tags])[lexicon]
        pool = old.pool
        # Rows are only ever appended, so start again once most of the pool is dead.
        if len(pool) > 2 * int((table[:, ancestors.END] - table[:, ancestors.START]).sum()):
            pool, stale[:] = pool[:0], True
        pool = ancestors.fill_rows(table, pool, first_parent, parent[visible], stale, rooted)

        heights = np.ones((len(tags), len(_POS)), np.int32)
        np.maximum.at(heights.reshape(-1), self._groups, table[:, MAX_DEPTH] + rooted)
        if pivot >= 0:
            heights = np.maximum(heights, heights[pivot])
        table[:, HEIGHT] = heights[lexicon, pos]
        return replace(self, table=table, pool=pool)

    def _concepts(self, pivot: int) -> tuple[Table, Table]:
        """For each line, the one that stands for its ILI, and its English counterpart or itself."""
        concept = np.arange(len(self.ids), dtype=np.int32)
        english, ili = self.facts[:, _LEXICON] == pivot, self.facts[:, _ILI]
        linked = np.flatnonzero(ili)
        linked = linked[np.argsort(ili[linked] * 2 + ~english[linked], kind="stable")]
        starts = np.flatnonzero(np.diff(ili[linked], prepend=0))
        # Of several English synsets with one ILI, the first by id stands for it, as in Cypher.
        heads = linked[starts]
        rivals = np.setdiff1d(linked[english[linked]], heads, assume_unique=True)
        for rival, group in zip(rivals, np.searchsorted(ili[heads], ili[rivals]), strict=True):
            heads[group] = min(heads[group], rival, key=self.ids.__getitem__)
        concept[linked] = np.repeat(heads, np.diff(starts, append=len(linked)))
        own = np.arange(len(self.ids), dtype=np.int32)
        return concept, np.where(english[concept] & ~english, concept, own)

    @cached_property
    def present(self) -> NDArray[np.bool_]:
        return self.facts[:, _LEXICON] >= 0

    @property
    def _groups(self) -> Table:
        return self.facts[:, _LEXICON] * len(_POS) + self.facts[:, _PART]

    @cached_property
    def intrinsic_content(self) -> NDArray[np.float64]:
        return np.asarray(ancestors.intrinsic_content(self.table, self.pool, self._groups))

    def corpus_content(
        self, ilis: NDArray[Any], shares: NDArray[np.float64]
    ) -> NDArray[np.float64]:
        """Resnik (1995): -log of a concept's share of a corpus. Infinite where the corpus never
        has the concept, NaN where it could not have been counted. `ilis` are ascending."""
        own = self.facts[:, _ILI]
        at = np.searchsorted(ilis, own).clip(max=len(ilis) - 1)
        with np.errstate(divide="ignore"):
            counted = 0.0 - np.log(shares)
        content: NDArray[np.float64] = np.where(ilis[at] == own, counted[at], np.nan)
        content[ancestors.ROOT] = 0
        return content

    def lines(self, ids: Iterable[str]) -> Table:
        return np.fromiter(map(self.index.__getitem__, ids), np.int32)

    def known_lines(self, names: Sequence[Any]) -> Table | None:
        """The lines of ids or English names, if that is what all of them are."""
        try:
            lines = self.lines(names) if len(names) < _MANY_NAMES else self._by_hash.find(names)
        except (KeyError, TypeError):
            return None
        return lines if self.present[lines].all() else None

    @cached_property
    def _by_hash(self) -> NameTable:
        return NameTable(self.index)

    def meetings(self, left: Table, right: Table) -> Table:
        """For each pair of lines: the LCS's line (-1 if they share no ancestor, 0 for the virtual
        root), its maximum depth (-1 for the virtual root), the length of the path through it, and
        the length of the shortest path."""
        found: Table = ancestors.meetings(self.table, self.pool, left, right)
        return found


def _number(ili: str | None) -> int:
    return int(ili[1:]) if ili and ILI.fullmatch(ili) else 0
