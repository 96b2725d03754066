"""Writing the sheet format."""

import heapq
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from hareg.loader.builder import GAP, English, left_out
from hareg.loader.sheet import join_cell
from hareg.loader.sheet_links import joins_words, plain_pairs
from hareg.loader.table import write_table
from hareg.loader.unwritten import details
from hareg.model import Finding, LexiconData, Link, SenseRecord, SynsetRecord
from hareg.relations import BY_TYPE, STEPS

_FIELDS = ["id", "word", "pos", "gloss", "example", "english", "status"]


def write(data: LexiconData, path: Path, english: English, kind: str = "") -> list[Finding]:
    """Write one row a synset, and return what the format could not hold."""
    sheet = _Sheet(data)
    for link in data.links:
        sheet.add(link)
    known = english({synset.ili for synset in data.synsets if synset.ili})
    used = {"hypernym"} | {name for cells in sheet.relations.values() for name in cells}
    relations = [name for name in STEPS if name in used]
    others = list(dict.fromkeys(name for synset in data.synsets for name in _others(synset)))

    def row(synset: SynsetRecord) -> list[str]:
        match = known.get(synset.ili or "")
        return [
            sheet.local_id(synset.id),
            join_cell(sheet.members[synset.id]) or GAP,
            "s" if synset.satellite else synset.pos,
            synset.gloss,
            join_cell(synset.examples),
            join_cell([match.name if match and match.lexicon == "pwn" else synset.ili or ""]),
            synset.status,
            *(join_cell(sorted(sheet.relations[synset.id].get(name, ()))) for name in relations),
            *(_others(synset).get(name, "") for name in others),
        ]

    write_table(path, [*_FIELDS, *relations, *others], map(row, sheet.in_sense_order()), kind)
    about = (data.lexicon.license, data.lexicon.citation, data.lexicon.note)
    sheet.lost["the lexicon's licence, citation or note"] = sum(map(bool, about))
    return left_out(dict(sheet.lost) | details(data, held={"columns"}), "A sheet")


def _others(synset: SynsetRecord) -> dict[str, str]:
    columns: dict[str, str] = (synset.extra or {}).get("columns", {})
    return columns


class _Sheet:
    def __init__(self, data: LexiconData) -> None:
        self.data = data
        self.lost: Counter[str] = Counter()
        self.relations: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.members: dict[str, dict[str, SenseRecord]] = {s.id: {} for s in data.synsets}
        self.written: dict[str, tuple[str, str]] = {}  # A sense's row and word.
        lemmas = {word.id: word.lemma for word in data.words}
        rejected = {synset.id for synset in data.synsets if synset.status == "rejected"}
        for sense in sorted(data.senses, key=lambda sense: sense.position):
            # A word takes its row's status, so a rejected one would come back to life.
            if sense.status == "rejected" and sense.synset not in rejected:
                self.lost["rejected words of a synset"] += 1
            elif sense.word in lemmas and sense.synset in self.members:
                self.members[sense.synset].setdefault(lemmas[sense.word], sense)
                self.written[sense.id] = sense.synset, lemmas[sense.word]

    def local_id(self, synset_id: str) -> str:
        prefix = f"{self.data.lexicon.id}-"
        local = synset_id.removeprefix(prefix)
        return synset_id if not local or local.startswith(prefix) else local

    def add(self, link: Link) -> None:
        relation = BY_TYPE[link.type]
        name, source, target = relation.name, link.source, link.target
        if link.label:
            self.lost["the labels of links"] += 1
        if source in self.written and target in self.written:
            self._add_between_words(name, source, target)
            return
        if source not in self.members:
            name, source, target = relation.inverse, target, source
        owners = [other for other in self.data.lexicon.depends if target.startswith(f"{other}-")]
        if source in self.members and target in self.members:
            if joins_words(name):
                self.lost["antonymy between whole synsets, so it joins their first words"] += 1
            self.relations[source][name].append(self.local_id(target))
        elif source in self.members and owners and target not in self.written:
            self.relations[source][name].append(f"{max(owners, key=len)}:{target}")
        else:
            self.lost["links from a sense to a synset or to another lexicon"] += 1

    def _add_between_words(self, name: str, source: str, target: str) -> None:
        (row, mine), (other, theirs) = self.written[source], self.written[target]
        value = self.local_id(other)
        plain = plain_pairs(name, self.members[row], self.members[other])
        if not joins_words(name) or plain != [(mine, theirs)]:
            value = f"{mine} > {theirs}@{value}"
        self.relations[row][name].append(value)

    def in_sense_order(self) -> list[SynsetRecord]:
        """The synsets, each after those that hold its words' earlier senses, as far as can be."""
        synsets = self.data.synsets
        index = {synset.id: at for at, synset in enumerate(synsets)}
        senses = sorted(
            (sense.word, sense.rank, index[sense.synset])
            for members in self.members.values()
            for sense in members.values()
        )
        later: dict[int, list[int]] = defaultdict(list)
        waiting = [0] * len(synsets)
        for (word, _, first), (next_word, _, second) in pairwise(senses):
            if word == next_word:
                later[first].append(second)
                waiting[second] += 1
        # Rows that wait for none come first. If all wait, two words disagree on the order.
        queue = [(count, at) for at, count in enumerate(waiting)]
        heapq.heapify(queue)
        order: dict[int, SynsetRecord] = {}
        while queue:
            count, at = heapq.heappop(queue)
            if at not in order:
                order[at] = synsets[at]
                self.lost["sense orders on which a row's words disagree"] += count
                for second in later[at]:
                    waiting[second] -= 1
                    heapq.heappush(queue, (waiting[second], second))
        return list(order.values())
