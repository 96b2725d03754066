"""The relation cells of a sheet: which row, and which of its words, a value means."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice

from hareg.errors import InputError
from hareg.loader.builder import Builder
from hareg.model import LEXICON_ID, Link, SenseRecord, Synset, SynsetRecord, qualify
from hareg.relations import BY_TYPE, STEPS, stored_link

Members = Mapping[str, SenseRecord]
# What people write in a cell that they mean to be empty.
NOTHING = ("-", "–", "—", "n/a")


def outside_name(value: str) -> bool:
    """Whether a value may name a synset of another lexicon, as `pwn:dog.n.01` does."""
    lexicon, colon, _ = value.partition(":")
    return bool(colon and LEXICON_ID.fullmatch(lexicon))


def joins_words(name: str) -> bool:
    """Whether a plain value in this relation's column links words, not synsets."""
    return name == "antonym" or BY_TYPE[STEPS[name][0][0]].ends == "sense"


def plain_pairs(name: str, own: Members, other: Members) -> list[tuple[str, str]]:
    """The words that a value links if it names none: the first ones, or a homonym's shared ones."""
    shared = [(lemma, lemma) for lemma in own if lemma in other] if name == "homonym" else []
    return shared or ([(next(iter(own)), next(iter(other)))] if own and other else [])


class _Unresolved(InputError):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Linker:
    """A value is `ID`, `WORD`, `WORD@ID` or `LEXICON:NAME`. `OWN WORD > ` before it picks the
    row's own word for a link between words."""

    def __init__(self, builder: Builder, outside: Mapping[str, Synset]) -> None:
        self.builder, self.outside = builder, outside
        self.synsets = {synset.id: synset for synset in builder.data.synsets}
        self.by_loose_id = {synset_id.casefold(): s for synset_id, s in self.synsets.items()}
        self.by_lemma: dict[str, list[tuple[SynsetRecord, str]]] = defaultdict(list)
        self.by_key: dict[str, list[tuple[SynsetRecord, str]]] = defaultdict(list)
        for synset in builder.data.synsets:
            for lemma in builder.members[synset.id]:
                self.by_lemma[lemma].append((synset, lemma))
                self.by_key[builder.language.fold(lemma)].append((synset, lemma))

    def add(self, cells: Iterable[tuple[SynsetRecord, str, str]]) -> None:
        """Store the link of each (row, relation, value), once."""
        data = self.builder.data
        links: dict[tuple[str, str, str, str], Link] = {}
        for synset, name, value in cells:
            try:
                for source, target in self._ends(synset, name, value):
                    link = stored_link(source, name, target, synset.pos)
                    links.setdefault(link.identity, link)
            except _Unresolved as error:
                message = f"The {name} {value[:80]!r} {error}"
                self.builder.note("error", error.code, message, data.places[synset.id], synset.id)
        data.links += links.values()

    def _ends(self, synset: SynsetRecord, name: str, value: str) -> list[tuple[str, str]]:
        builder = self.builder
        if value in self.outside and outside_name(value) and not self._by_id(value):
            return [(synset.id, self._outside(name, self.outside[value]))]
        if value.casefold() in NOTHING and not self._by_id(value):
            return []
        own = builder.members[synset.id]
        own_word, arrow, rest = ("", "", value) if self._by_id(value) else value.partition(" > ")
        own_word = builder.language.spelling(own_word) if arrow else ""
        target, word = self._target(synset, name, rest.strip() if arrow else value)
        if not joins_words(name) and (not arrow or BY_TYPE[STEPS[name][0][0]].ends == "synset"):
            return [(synset.id, target.id)]
        other = builder.members[target.id]
        if not (own and other) or (own_word and own_word not in own):
            raise _Unresolved("missing-target", "links words, and one of its rows lacks the word.")
        pairs = plain_pairs(name, own, other)
        if name == "homonym" and pairs[0][0] != pairs[0][1]:
            fold = builder.language.fold
            keys = {fold(lemma): lemma for lemma in other}
            pairs = [(lemma, keys[fold(lemma)]) for lemma in own if fold(lemma) in keys] or pairs
        if own_word or word:
            mine = own_word or next((a for a, b in pairs if b == word), pairs[0][0])
            pairs = [(mine, word or dict(pairs).get(mine, pairs[0][1]))]
        return [(own[mine].id, other[theirs].id) for mine, theirs in pairs]

    def _outside(self, name: str, target: Synset) -> str:
        lexicon = self.builder.data.lexicon
        if BY_TYPE[STEPS[name][0][0]].ends == "sense":
            raise _Unresolved("missing-target", "links words, so it must name a row of the sheet.")
        if target.lexicon not in (lexicon.id, *lexicon.depends):
            lexicon.depends.append(target.lexicon)
        return target.id

    def _by_id(self, value: str) -> SynsetRecord | None:
        return self.synsets.get(qualify(self.builder.data.lexicon.id, value))

    def _target(self, synset: SynsetRecord, name: str, value: str) -> tuple[SynsetRecord, str]:
        """The row that a value names and, if it names a word, that word."""
        builder = self.builder
        if target := self._by_id(value):
            return target, ""
        for sign in islice(re.finditer("@", value), 20):
            lemma = builder.language.spelling(value[: sign.start()])
            target = self._by_id(value[sign.end() :].strip())
            if target and lemma in builder.members[target.id]:
                return target, lemma
        for found in (
            self.by_lemma.get(builder.language.spelling(value), []),
            self.by_key.get(builder.language.fold(value), []),
        ):
            others = [match for match in found[:1000] if match[0] is not synset]
            if name != "homonym" and name != "derivation":
                others = [match for match in others if match[0].pos == synset.pos] or others
            rows = list(dict.fromkeys(builder.data.places[row.id] for row, _ in others))
            if len(rows) == 1:
                return others[0]
            if rows:
                advice = "Give the one you mean an id, and write that."
                raise _Unresolved("ambiguous-target", f"fits {' and '.join(rows[:5])}. {advice}")
        if found:
            return found[0]  # Only the row itself has the word: the rules will show the loop.
        if target := self.by_loose_id.get(qualify(builder.data.lexicon.id, value).casefold()):
            return target, ""
        advice = "Add its row, and put | between several values."
        raise _Unresolved("missing-target", f"is neither the id nor a word of any row. {advice}")
