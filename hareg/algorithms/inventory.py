"""The sense inventory: every visible synset's words, gloss and links, in memory."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from msgspec import Struct

from hareg.languages import language
from hareg.model import PARTS_OF_SPEECH, Sense, Synset

_POS_ORDER = {pos: order for order, pos in enumerate(PARTS_OF_SPEECH)}


class Member(Struct, array_like=True, gc=False, frozen=True):
    """A sense, seen from its synset."""

    id: str
    key: str
    lemma: str
    rank: int
    count: int
    status: str
    search_keys: tuple[str, ...]  # The folded lemma, then its folded irregular forms.
    frames: tuple[str, ...]


class Entry(Struct, array_like=True, gc=False, frozen=True):
    id: str
    name: str
    pos: str
    lexicon: str
    language: str
    status: str
    ili: str | None
    lexfile: str | None
    gloss: str
    examples: tuple[str, ...]
    members: tuple[Member, ...]
    # (relation name, synset id), in both directions, its senses' links included.
    links: tuple[tuple[str, str], ...]

    def synset(self) -> Synset:
        lemmas = [member.lemma for member in self.members]
        return Synset(
            *(self.id, self.name, self.pos, self.gloss, lemmas, list(self.examples)),
            *(self.ili, self.language, self.lexicon, self.status),
        )


class Meaning(NamedTuple):
    """One sense that a word may have."""

    entry: Entry
    member: Member

    def __hash__(self) -> int:
        return hash(self.member.id)

    @property
    def lemma(self) -> str:
        return self.member.lemma

    @property
    def pos(self) -> str:
        return self.entry.pos

    def sense(self) -> Sense:
        m = self.member
        return Sense(m.id, m.key, m.lemma, m.rank, m.count, m.status, self.entry.synset())


class Inventory:
    """Never changes. An edit gives a new inventory that shares all untouched entries with the
    old one, so whatever is derived from an entry holds for as long as that object does."""

    def __init__(self, entries: Iterable[Entry], lexicons: Sequence[str], pivot: str | None):
        """`lexicons` are in order of preference; `pivot` is the English one that ILIs lead to."""
        self.lexicons = {lexicon: order for order, lexicon in enumerate(lexicons)}
        self.pivot = pivot
        self.entries: dict[str, Entry] = {}
        self._by_key: dict[str, tuple[str, ...]] = {}
        self._by_ili: dict[str, tuple[str, ...]] = {}
        self._add(entries)

    def patched(
        self, ids: Iterable[str], entries: Iterable[Entry], lexicons: Sequence[str]
    ) -> "Inventory":
        """A copy in which the synsets `ids` are gone, except as they stand in `entries`."""
        new = copy(self)
        new.lexicons = {lexicon: order for order, lexicon in enumerate(lexicons)}
        new.entries, new._by_key = self.entries.copy(), self._by_key.copy()
        new._by_ili = self._by_ili.copy()
        for synset_id in ids:
            new.entries.pop(synset_id, None)
        new._add(entries)
        return new

    def _add(self, entries: Iterable[Entry]) -> None:
        # The indexes only grow: readers check each id against the entry as it now is.
        by_key, by_ili = self._by_key, self._by_ili
        for entry in entries:
            self.entries[entry.id] = entry
            own = (entry.id,)
            if entry.ili and entry.id not in (known := by_ili.get(entry.ili, ())):
                by_ili[entry.ili] = known + own
            for member in entry.members:
                for key in member.search_keys:
                    if entry.id not in (known := by_key.get(key, ())):
                        by_key[key] = known + own

    def keys(self) -> Iterable[str]:
        """Every search key, of every language; a few may no longer have a meaning."""
        return self._by_key.keys()

    def under_key(self, key: str, lang: str) -> list[Meaning]:
        """The senses of the words spelt `key` once folded, in sense order, one a synset."""
        if key not in self._by_key:
            return []
        found = []
        for entry in self._present(self._by_key[key]):
            members = [member for member in entry.members if key in member.search_keys]
            if members and entry.language == lang:
                found.append(Meaning(entry, min(members, key=lambda m: m.search_keys[0] != key)))
        return sorted(
            found,
            key=lambda meaning: (
                meaning.member.search_keys[0] != key,
                self.lexicons[meaning.entry.lexicon],
                _POS_ORDER[meaning.pos],
                meaning.member.search_keys[0],
                meaning.member.rank,
                meaning.entry.id,
            ),
        )

    def meanings(self, word: str, lang: str) -> list[Meaning]:
        """The senses of a word as written, inflected or not, exact spelling first."""
        return language(lang).matches(word, lambda key: self.under_key(key, lang))

    def neighbours(self, entry: Entry) -> Iterator[tuple[str, Entry]]:
        """Each (relation name, entry) that `entry` is linked to."""
        entries = self.entries
        return ((name, entries[target]) for name, target in entry.links if target in entries)

    def concept(self, ili: str) -> list[Entry]:
        """The synsets of all lexicons that have this ILI."""
        return [entry for entry in self._present(self._by_ili.get(ili, ())) if entry.ili == ili]

    def counterpart(self, entry: Entry) -> Entry | None:
        """The English synset for the same concept; an English synset is its own."""
        if entry.lexicon == self.pivot:
            return entry
        twins = self.concept(entry.ili) if entry.ili else []
        return min((t for t in twins if t.lexicon == self.pivot), key=lambda t: t.id, default=None)

    def _present(self, ids: Iterable[str]) -> Iterator[Entry]:
        return (self.entries[synset_id] for synset_id in ids if synset_id in self.entries)
