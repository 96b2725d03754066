"""The graph that `pagerank` walks: synsets, joined by their links, ILIs and gloss words."""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hareg import __version__
from hareg.algorithms import snapshot
from hareg.algorithms.disambiguation.first_sense import priors
from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.inventory import Entry, Inventory
from hareg.languages import language

# Both are fitted on SemCor.
LEAST_PRIOR = 0.1  # A gloss word's senses that are rarer get no link.
COMMON_MENTIONS = 10  # Links to a synset that glosses mention much more often than this weaken.
_WORTH_SAVING = 10_000  # Synsets.


class Graph(NamedTuple):
    nodes: dict[str, int]  # By synset id.
    edges: Any  # A symmetric sparse matrix of weights.
    degrees: NDArray[np.float32]


def graph_of(knowledge: Knowledge, lang: str) -> Graph:
    """One language's synsets together with the English ones."""
    graphs = knowledge.derived(_graphs)
    if lang not in graphs:
        graphs[lang] = _build(knowledge, lang)
    return graphs[lang]


def _graphs(knowledge: Knowledge) -> dict[str, Graph]:
    return {}


def _build(knowledge: Knowledge, lang: str) -> Graph:
    inventory = knowledge.inventory
    by_language: dict[str, list[Entry]] = {lang: []}
    # Pushes go in node order, which must not depend on the order of edits.
    for _, entry in sorted(inventory.entries.items()):
        if entry.language == lang or entry.lexicon == inventory.pivot:
            by_language.setdefault(entry.language, []).append(entry)
    entries = [entry for group in by_language.values() for entry in group]
    nodes = {entry.id: node for node, entry in enumerate(entries)}
    rows = []
    for entry in entries:
        row = {nodes[target]: 1.0 for _, target in entry.links if target in nodes}
        if twin := inventory.counterpart(entry):
            row[nodes[twin.id]] = 1.0
        row.pop(nodes[entry.id], None)
        rows.append(row)
    glosses = [_kept_gloss_links(knowledge, group) for group in by_language.values()]
    links = weighted_rows(rows, len(entries)) + sparse.block_diag(glosses, format="csr")
    edges = sparse.csr_array(links.maximum(links.T), dtype=np.float32)
    edges.sort_indices()
    return Graph(nodes, edges, edges.sum(axis=1))


def _kept_gloss_links(knowledge: Knowledge, entries: Sequence[Entry]) -> Any:
    """Reading all English glosses takes seconds, so their links are kept until one changes."""
    if len(entries) < _WORTH_SAVING:
        return _gloss_links(knowledge.inventory, entries)
    path = knowledge.cache / "gloss-links" / f"{entries[0].language}.bin"
    present = {entry.lexicon for entry in entries}
    order = [lexicon for lexicon in knowledge.inventory.lexicons if lexicon in present]
    texts = [(entry.id, entry.gloss, entry.examples, entry.members) for entry in entries]
    source = msgspec.msgpack.encode((__version__, LEAST_PRIOR, COMMON_MENTIONS, order, texts))
    digest = hashlib.sha256(source).hexdigest()
    saved = snapshot.load(path, str)
    if saved and saved[0] == digest:
        return sparse.csr_array(tuple(saved[1].values()), (len(entries), len(entries)))
    links = _gloss_links(knowledge.inventory, entries)
    with suppress(OSError):
        arrays = {name: getattr(links, name) for name in ("data", "indices", "indptr")}
        snapshot.save(path, digest, arrays)
    return links


def _gloss_links(inventory: Inventory, entries: Sequence[Entry]) -> Any:
    """Links to the likely senses of the words of each gloss and its examples."""
    nodes = {entry.id: node for node, entry in enumerate(entries)}
    numbers: dict[tuple[str, str], int] = {}
    rows = []
    for entry in entries:
        text, lang = " ".join((entry.gloss, *entry.examples)), entry.language
        words = sorted({text[start:end] for start, end in language(lang).tokens(text)})
        rows.append({numbers.setdefault((word, lang), len(numbers)): 1.0 for word in words})

    def likely_senses(word: str, lang: str) -> dict[int, float]:
        if language(lang).fold(word) in language(lang).stop_words:
            return {}
        meanings = [m for m in inventory.meanings(word, lang) if m.entry.id in nodes]
        chances = zip(meanings, priors(meanings), strict=True)
        return {nodes[m.entry.id]: prior for m, prior in chances if prior >= LEAST_PRIOR}

    senses = [likely_senses(*word) for word in numbers]
    links = weighted_rows(rows, len(numbers)) @ weighted_rows(senses, len(entries))
    links.data *= ((1 + links.sum(axis=0) / COMMON_MENTIONS) ** -0.5)[links.indices]
    return links


def weighted_rows(rows: Sequence[Mapping[int, float]], width: int) -> Any:
    """A sparse matrix from each row's values by column."""
    columns = np.array([column for row in rows for column in row], np.int32)
    values = np.array([value for row in rows for value in row.values()], np.float32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((values, columns, starts), (len(rows), width))
