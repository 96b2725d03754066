"""Personalised PageRank with sense priors, after UKB (Agirre, López de Lacalle and Soroa 2014).

Each word of a document restarts one walk at its senses, which local pushes follow only as far as
its rank matters. A sense's fit is the weighted mean of the roots of its ranks in the other words'
walks, so that several witnesses count for more than one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from hareg.algorithms.disambiguation.context import Balance, Context
from hareg.algorithms.disambiguation.first_sense import priors
from hareg.algorithms.disambiguation.problem import Decision, Document, Knowledge, Options
from hareg.algorithms.inventory import Entry, Inventory
from hareg.languages import language

DAMPING = 0.85
# Rank is pushed on from a synset while it holds more than this for each unit of link weight.
TOLERANCE = 5e-6
# These are fitted on SemCor.
BALANCE = Balance(prior=0.68, fit=3.0, floor=1e-3, even=0.2)
DEGREE_POWER = -0.9  # A well-linked synset gathers rank from any context.
LEAST_PRIOR = 0.1  # A gloss word's senses that are rarer get no link.
COMMON_MENTIONS = 10  # Links to a synset that glosses mention much more often than this weaken.


class Graph:
    """One language's synsets and the English ones, joined by links, ILIs and gloss words."""

    def __init__(self, inventory: Inventory, lang: str) -> None:
        entries = [
            entry
            for entry in inventory.entries.values()
            if entry.language == lang or entry.lexicon == inventory.pivot
        ]
        # Pushes go in node order, which must not depend on the order of edits.
        entries.sort(key=lambda entry: entry.id)
        self.nodes = {entry.id: node for node, entry in enumerate(entries)}
        edges = self._links(entries, inventory) + self._glosses(entries, inventory)
        self.edges = sparse.csr_array(edges.maximum(edges.T), dtype=np.float32)
        self.edges.sort_indices()
        self.degrees = self.edges.sum(axis=1)

    def _links(self, entries: Sequence[Entry], inventory: Inventory) -> Any:
        rows = []
        for entry in entries:
            ids = {target for _, target in entry.links}
            if twin := inventory.counterpart(entry):
                ids.add(twin.id)
            rows.append([self.nodes[i] for i in ids if i in self.nodes and i != entry.id])
        return _matrix(rows, len(entries))

    def _glosses(self, entries: Sequence[Entry], inventory: Inventory) -> Any:
        """Links to the likely senses of the words of each gloss and its examples."""
        numbers: dict[tuple[str, str], int] = {}
        rows = []
        for entry in entries:
            gloss, lang = " ".join((entry.gloss, *entry.examples)), entry.language
            words = {gloss[start:end] for start, end in language(lang).tokens(gloss)}
            rows.append([numbers.setdefault((word, lang), len(numbers)) for word in sorted(words)])
        senses = [self._likely_senses(word, lang, inventory) for word, lang in numbers]
        chances = [prior for likely in senses for prior in likely.values()]
        links = _matrix(rows, len(numbers)) @ _matrix(senses, len(entries), chances)
        return links @ sparse.diags_array((1 + links.sum(axis=0) / COMMON_MENTIONS) ** -0.5)

    def _likely_senses(self, word: str, lang: str, inventory: Inventory) -> dict[int, float]:
        if language(lang).fold(word) in language(lang).stop_words:
            return {}
        meanings = [m for m in inventory.meanings(word, lang) if m.entry.id in self.nodes]
        chances = zip(meanings, priors(meanings), strict=True)
        return {self.nodes[m.entry.id]: prior for m, prior in chances if prior >= LEAST_PRIOR}

    def ranks(self, restarts: Sequence[dict[int, float]], wanted: NDArray[np.int64]) -> Any:
        """The rank of each `wanted` node (columns) under each restart vector (rows)."""
        sources = _matrix(restarts, len(self.nodes), [p for r in restarts for p in r.values()])
        return _push(
            (self.edges.indptr, self.edges.indices, self.edges.data),
            self.degrees,
            (sources.indptr, sources.indices, sources.data),
            wanted,
            TOLERANCE,
        )


def _matrix(rows: Sequence[Any], width: int, values: Sequence[float] | None = None) -> Any:
    columns = np.array([column for row in rows for column in row], np.int32)
    data = np.ones(len(columns), np.float32) if values is None else np.array(values, np.float32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((data, columns, starts), (len(rows), width))


@njit(cache=True, nogil=True)  # type: ignore[untyped-decorator]
def _push(edges: Any, degrees: Any, sources: Any, wanted: Any, tolerance: float) -> Any:
    """Forward push (Andersen, Chung and Lang 2006), once for each row of `sources`."""
    starts, neighbours, weights = edges
    source_starts, source_nodes, source_weights = sources
    count = len(degrees)
    found = np.empty((len(source_starts) - 1, len(wanted)), np.float32)
    rank, waiting = np.empty(count, np.float32), np.empty(count, np.float32)
    most = degrees * np.float32(tolerance)
    # A node joins the ring when it passes its threshold, so it is there at most once.
    ring = np.empty(count + 1, np.int32)
    for row in range(len(found)):
        rank[:], waiting[:], head, tail = 0, 0, 0, 0
        for at in range(source_starts[row], source_starts[row + 1]):
            node = source_nodes[at]
            waiting[node] = source_weights[at]
            if waiting[node] > most[node]:
                ring[tail] = node
                tail += 1
        while head != tail:
            node, head = ring[head], (head + 1) % len(ring)
            mass, waiting[node] = waiting[node], 0
            rank[node] += mass
            for at in range(starts[node], starts[node + 1]):
                other = neighbours[at]
                before = waiting[other]
                waiting[other] += np.float32(DAMPING) * mass / degrees[node] * weights[at]
                if before <= most[other] < waiting[other]:
                    ring[tail], tail = other, (tail + 1) % len(ring)
        for column, node in enumerate(wanted):
            found[row, column] = (1 - DAMPING) * (rank[node] + waiting[node])
    return found


def _graphs(knowledge: Knowledge) -> dict[str, Graph]:
    return {}


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    context = Context(document, BALANCE, options.explain)
    if not context.words:
        return []
    graphs = knowledge.derived(_graphs)
    if document.language not in graphs:
        graphs[document.language] = Graph(knowledge.inventory, document.language)
    graph = graphs[document.language]
    senses = [tuple(graph.nodes[m.entry.id] for m in word.candidates) for word in context.words]
    restarts = {
        nodes: dict(zip(nodes, priors(word.candidates), strict=True))
        for nodes, word in zip(senses, context.words, strict=True)
    }
    row_of = {nodes: row for row, nodes in enumerate(restarts)}
    rows = np.array([row_of[nodes] for nodes in senses])
    wanted, columns = np.unique(np.concatenate(senses), return_inverse=True)
    roots = np.sqrt(graph.ranks(list(restarts.values()), wanted).T, order="C")
    biases = np.maximum(graph.degrees[wanted], 1) ** DEGREE_POWER

    decisions = []
    for target in range(len(context.words)):
        others = context.others(target, len(context.words))
        own = columns[context.senses(range(target, target + 1))]
        decisions.append(context.decide(target, others, roots[own][:, rows[others]], biases[own]))
    return decisions
