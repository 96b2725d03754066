"""Lexicons as a NetworkX graph, and as GraphML."""

from collections.abc import Collection, Sequence
from pathlib import Path

import networkx as nx

from hareg.files import replacing
from hareg.loader.builder import left_out
from hareg.loader.unwritten import details
from hareg.model import Finding, LexiconData
from hareg.relations import BY_TYPE, STEPS


def to_networkx(
    lexicons: Sequence[LexiconData],
    relations: Collection[str] | None = None,
    pos: str | None = None,
) -> nx.MultiDiGraph:
    """One node a synset, under its id, and one edge a link; nothing that is rejected.

    An edge runs as the link is stored (a hypernym's upwards), or as `relations` names it. A link
    between senses joins their synsets, and names the two words.
    """
    graph = nx.MultiDiGraph()
    for data in lexicons:
        for synset in data.synsets:
            if synset.status != "rejected" and pos in (None, synset.pos):
                graph.add_node(
                    synset.id,
                    name=synset.name,
                    pos=synset.pos,
                    lemmas=[],
                    gloss=synset.gloss,
                    examples=synset.examples,
                    ili=synset.ili,
                    language=data.lexicon.language,
                    lexicon=data.lexicon.id,
                    status=synset.status,
                )
    lemmas = {word.id: word.lemma for data in lexicons for word in data.words}
    senses: dict[str, tuple[str, str]] = {}
    for sense in sorted((s for data in lexicons for s in data.senses), key=lambda s: s.position):
        if sense.status != "rejected" and sense.synset in graph and sense.word in lemmas:
            graph.nodes[sense.synset]["lemmas"].append(lemmas[sense.word])
            senses[sense.id] = sense.synset, lemmas[sense.word]
    steps = {kind: {True: relation.name} for kind, relation in BY_TYPE.items()}
    if relations is not None:
        steps = {kind: {} for kind in BY_TYPE}
        for name in relations:
            for kind, forwards in STEPS[name]:
                steps[kind].setdefault(forwards, name)
    for link in (link for data in lexicons for link in data.links):
        ends = [senses.get(end, (end, "")) for end in (link.source, link.target)]
        for forwards, name in steps[link.type].items():
            (source, own), (target, other) = ends if forwards else reversed(ends)
            if source in graph and target in graph:
                more = {"label": link.label, "source_word": own, "target_word": other}
                graph.add_edge(
                    source, target, relation=name, **{k: v for k, v in more.items() if v}
                )
    return graph


def write(data: LexiconData, path: Path) -> list[Finding]:
    """Write GraphML, and return what it could not hold."""
    graph = to_networkx([data])
    for _, node in graph.nodes(data=True):
        # GraphML has neither lists nor null. Gephi and Cytoscape show a node's `label`.
        node.update(lemmas="|".join(node["lemmas"]), examples="|".join(node["examples"]))
        node.update(ili=node["ili"] or "", label=node["name"])
    for number, (*_, edge) in enumerate(graph.edges(data=True)):
        edge["id"] = f"e{number}"
    with replacing(path) as draft:
        nx.write_graphml(graph, draft, named_key_ids=False, edge_id_from_attribute="id")
    lost = {
        "rejected synsets": len(data.synsets) - len(graph),
        "links to what is rejected or in another lexicon": len(data.links) - len(graph.edges),
    }
    return left_out(lost | details(data, held=()), "GraphML")
