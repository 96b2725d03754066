"""Which English synset a dictionary row means, judged by how its glosses agree."""

import math
from collections import defaultdict
from typing import NamedTuple

from hareg.algorithms.inventory import Entry, Inventory
from hareg.loader.dictionary_glosses import GlossReader, Reading, split_glosses


class Evidence(NamedTuple):
    """What speaks for one synset. A gloss names it, has one of its words as a head, or describes
    it; the last fields belong to one of these cases each."""

    base: float = 1  # The odds of a synset against none at all.
    definition: float = 0  # Share of the row's other words that the synset's definition has.
    votes: float = 0  # Log of 1 + the number of glosses that are words of the synset.
    share: float = 0  # Those glosses' share of the row.
    usualness: float = 0  # Log of how usual the synset is as their meaning, summed.
    leads: float = 0  # The first gloss is among them.
    neighbours: float = 0  # Log of 1 + the other glosses that are words of a linked synset.
    familiarity: float = 0  # Log of 1 + how often the named synset was met in tagged text.
    breadth: float = 0  # Log of 1 + its hyponyms.
    chief: float = 0  # It is named by its first word.
    tangible: float = 0  # It is an animal, a food or a part of the body.
    topmost: float = 0  # It is one of the most general nouns.
    rivalry: float = 0  # Share of the row's glosses that name some synset.
    named_length: float = 0  # This and the other lengths: log of the words in a gloss.
    head: float = 0
    head_length: float = 0
    described: float = 0
    described_length: float = 0
    likeness: float = 0  # Of the row to the described synset's definition.


# Fitted by `benchmarks/dictionary.py --fit`.
WEIGHTS = Evidence(
    *(-3.51, 2.03, 0.14, 2.87, 0.78, 0.39, 1.49),
    *(0.49, 0.29, 0.77, 2.25, -0.89, -1.34, -0.56),
    *(0.94, -0.59, -2.94, 0.74, 3.24),
)

_NEAR = {"hypernym", "hyponym", "troponym", "similar", "verb_group", "also"}
_BELOW = {"hyponym", "troponym", "similar"}
_TANGIBLE = {"noun.animal", "noun.food", "noun.body"}
_HEAD_VOTE = 0.3


class Proposer:
    def __init__(self, inventory: Inventory) -> None:
        self._reader = GlossReader(inventory)

    def propose(self, cell: str, pos: str) -> list[tuple[Entry, float]]:
        """The candidates, best first, each with the chance that it is the row's meaning."""
        odds = [
            (entry, math.exp(sum(w * x for w, x in zip(WEIGHTS, evidence, strict=True))))
            for entry, evidence in self.evidence(cell, pos)
        ]
        total = 1 + sum(value for _, value in odds)
        return sorted(((entry, value / total) for entry, value in odds), key=lambda p: -p[1])

    def evidence(self, cell: str, pos: str) -> list[tuple[Entry, Evidence]]:
        glosses, stems = split_glosses(cell), self._reader.stems
        if not glosses:
            return []
        hits: dict[str, dict[int, Reading]] = defaultdict(dict)
        for at, gloss in enumerate(glosses):
            for reading in self._reader.readings(gloss, pos):
                hits[reading.meaning.entry.id][at] = reading
        naming = {at for own in hits.values() for at, reading in own.items() if reading.whole}
        length = math.log(sum(len(gloss.split()) for gloss in glosses) / len(glosses))

        def shared(entry: Entry, *used: str) -> float:
            rest = stems(cell).difference(*map(stems, used))
            return len(rest & stems(entry.gloss)) / (len(rest) + 1)

        found = []
        for own in hits.values():
            meanings, wholes, shares = zip(*own.values(), strict=True)
            entry = meanings[0].entry
            linked = (other for name, other in entry.links if name in _NEAR and other in hits)
            votes = sum(1 if whole else _HEAD_VOTE for whole in wholes)
            evidence = Evidence(
                definition=shared(entry, *(meaning.lemma for meaning in meanings)),
                votes=math.log1p(votes),
                share=votes / len(glosses),
                usualness=math.log(sum(shares)),
                leads=0 in own,
                neighbours=math.log1p(len({at for n in linked for at in hits[n]} - own.keys())),
            )
            if any(wholes):
                evidence = evidence._replace(
                    familiarity=math.log1p(sum(member.count for member in entry.members)),
                    breadth=math.log1p(sum(name in _BELOW for name, _ in entry.links)),
                    chief=meanings[wholes.index(True)].member is entry.members[0],
                    tangible=entry.lexfile in _TANGIBLE,
                    topmost=entry.lexfile == "noun.Tops",
                    rivalry=len(naming) / len(glosses),
                    named_length=length,
                )
            else:
                evidence = evidence._replace(head=1, head_length=length)
            found.append((entry, evidence))
        if any(" " in gloss for at, gloss in enumerate(glosses) if at not in naming):
            described = Evidence(described=1, described_length=length)
            found += [
                (entry, described._replace(definition=shared(entry), likeness=likeness))
                for entry, likeness in self._reader.described(cell, pos)
                if entry.id not in hits
            ]
        return found
