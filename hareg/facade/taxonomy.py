"""Depth, lowest common subsumers and shortest paths, from live Cypher."""

from dataclasses import dataclass, fields

from hareg.errors import ConflictError
from hareg.facade.lookup import Lookup
from hareg.facade.names import SynsetName
from hareg.model import PARTS_OF_SPEECH, Synset
from hareg.queries import taxonomy


@dataclass(frozen=True)
class Path:
    """The shortest way up from one synset and down to another."""

    length: int | None  # None, with a `reason`, if there is no such way.
    synsets: list[Synset]
    # Where in `synsets` the way turns down; through the virtual root, the last one on the way up.
    turn: int | None = None
    # English verbs share a root that is no synset. It counts in `length` but is not listed.
    virtual_root: bool = False
    reason: str | None = None


@dataclass(frozen=True, slots=True)
class Description(Synset):
    depth: int
    max_depth: int
    relations: dict[str, list[Synset]]
    translations: list[Synset]
    revision: int  # Send it with edits that are based on this view.


class LiveTaxonomy(Lookup):
    def describe(self, synset: SynsetName) -> Description:
        """A synset with its depths, links and translations."""
        revision = self.view().state.revision
        found = self.synset(synset)
        own = (getattr(found, field.name) for field in fields(Synset))
        rest = *self.depths(found), self.relations(found), self.translate(found), revision
        return Description(*own, *rest)  # type: ignore[call-arg]

    def depth(self, synset: SynsetName) -> int:
        """The length of the shortest way up to a root."""
        return self.depths(synset)[0]

    def max_depth(self, synset: SynsetName) -> int:
        """The length of the longest way up to a root."""
        return self.depths(synset)[1]

    def depths(self, synset: SynsetName) -> tuple[int, int]:
        found = self.synset(synset)
        depths = taxonomy.depths(self._gateway, self.view().state, found.id)
        if depths is None:
            raise ConflictError(
                f"{found.name} is in or below an is-a loop: see `hareg validate {found.lexicon}`."
            )
        return depths

    def ways_to_root(self, synset: SynsetName, limit: int = 20) -> list[list[Synset]]:
        """The ways from a synset up to a root, shortest first."""
        ways = taxonomy.ways_to_root(
            self._gateway, self.view().state, self.synset(synset).id, limit
        )
        found = self.find_synsets({name for way in ways for name in way})
        return [[found[name] for name in way if name in found] for way in ways]

    def lcs(self, a: SynsetName, b: SynsetName) -> list[Synset]:
        """The common ancestors of greatest maximum depth, the one on the shorter path first.

        For words, those of their closest two senses.
        """
        ends = self._comparable(*self._closest(a, b))
        return self.synsets(
            taxonomy.lowest_common_subsumers(self._gateway, self.view().state, *ends)
        )

    def path(self, a: SynsetName, b: SynsetName) -> Path:
        """The shortest way between two synsets, or between two words' closest senses."""
        first, last = self._closest(a, b)
        ends = self._comparable(first, last)
        found = taxonomy.shortest_path(self._gateway, self.view().state, *ends)
        if found is None:
            return Path(None, [], reason=why_unconnected(first, last))
        up, down, virtual = found
        names = up + down[::-1][0 if virtual else 1 :]
        length = len(names) - 1 + virtual
        synsets = [first, *self.synsets(names[1:-1]), last] if length else [first]
        return Path(length, synsets, len(up) - 1, virtual)

    def _closest(self, a: SynsetName, b: SynsetName) -> list[Synset]:
        return self.synsets([a, b])

    def _comparable(self, a: Synset, b: Synset) -> tuple[str, str]:
        """Synsets of two languages are compared through their English counterparts."""
        twins = {} if a.language == b.language else self.counterparts([a, b])
        return twins.get(a.id, a).id, twins.get(b.id, b).id


def why_unconnected(a: Synset, b: Synset) -> str:
    if a.pos != b.pos:
        kinds = f"{PARTS_OF_SPEECH[a.pos]}s and {PARTS_OF_SPEECH[b.pos]}s"
        return f"{a.name} and {b.name} share no ancestor: {kinds} have separate taxonomies."
    if a.pos in "ar":
        return f"{PARTS_OF_SPEECH[a.pos].title()}s have no taxonomy. Try the measure blend or lesk."
    return f"{a.name} and {b.name} share no ancestor."
