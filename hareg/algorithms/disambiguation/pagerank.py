"""Personalised PageRank with sense priors, after UKB (Agirre, López de Lacalle and Soroa 2014).

Each word of a document restarts one walk at its senses, which local pushes follow only as far as
its rank matters. A sense's fit is the weighted mean of the roots of its ranks in the other words'
walks, so that several witnesses count for more than one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hareg.algorithms.ancestors import compiled
from hareg.algorithms.disambiguation.context import Balance, Context
from hareg.algorithms.disambiguation.first_sense import priors
from hareg.algorithms.disambiguation.problem import Decision, Document, Knowledge, Options
from hareg.algorithms.disambiguation.sense_graph import Graph, graph_of, weighted_rows

DAMPING = 0.85
# Rank is pushed on from a synset while it holds more than this for each unit of link weight.
TOLERANCE = 5e-6
# These are fitted on SemCor.
BALANCE = Balance(prior=0.68, fit=3.0, floor=1e-3, even=0.2)
DEGREE_POWER = -0.9  # A well-linked synset gathers rank from any context.


def ranks(graph: Graph, restarts: Sequence[dict[int, float]], wanted: NDArray[np.int64]) -> Any:
    """The rank of each `wanted` node (columns) under each restart vector (rows)."""
    edges, sources = graph.edges, weighted_rows(restarts, len(graph.nodes))
    return _push(
        (edges.indptr, edges.indices, edges.data),
        graph.degrees,
        (sources.indptr, sources.indices, sources.data),
        wanted,
        TOLERANCE,
    )


@compiled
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


def disambiguate(document: Document, knowledge: Knowledge, options: Options) -> list[Decision]:
    context = Context(document, BALANCE, options.explain)
    if not context.words:
        return []
    graph = graph_of(knowledge, document.language)
    senses = [tuple(graph.nodes[m.entry.id] for m in word.candidates) for word in context.words]
    restarts = {
        nodes: dict(zip(nodes, priors(word.candidates), strict=True))
        for nodes, word in zip(senses, context.words, strict=True)
    }
    row_of = {nodes: row for row, nodes in enumerate(restarts)}
    rows = np.array([row_of[nodes] for nodes in senses])
    wanted, columns = np.unique(np.concatenate(senses), return_inverse=True)
    roots = np.sqrt(ranks(graph, list(restarts.values()), wanted).T, order="C")
    biases = np.maximum(graph.degrees[wanted], 1) ** DEGREE_POWER

    decisions = []
    for target in range(len(context.words)):
        others = context.others(target, len(context.words))
        own = columns[context.senses(range(target, target + 1))]
        decisions.append(context.decide(target, others, roots[own][:, rows[others]], biases[own]))
    return decisions
