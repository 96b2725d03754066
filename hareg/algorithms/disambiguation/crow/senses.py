"""What `crow` works out once about each sense, and keeps until the next edit."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import log1p
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hareg.algorithms.disambiguation.crow import fitted, grammar
from hareg.algorithms.disambiguation.crow.texts import marked_definition, marked_examples
from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.encoder import unit
from hareg.algorithms.inventory import Entry, Meaning
from hareg.algorithms.products import Array, Packed, packed
from hareg.algorithms.topics import Topics
from hareg.algorithms.vectors import vector_store
from hareg.memory import Memo

TRAITS = ("links", "hyponyms", "technical", "satellite", "no examples", "members")
VIEWS = ("definition", "headword", "examples", "class")
_REMEMBERED_SENSES = 60_000


class Facts(NamedTuple):
    traits: tuple[float, ...]
    capital: bool
    complements: int
    before: tuple[str, ...]  # The words that flank it in its examples.
    after: tuple[str, ...]


class Senses:
    """For `Knowledge.derived`."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        self._facts: Memo[str, Facts] = Memo(_REMEMBERED_SENSES)
        self._vectors: dict[str | None, Memo[str, Packed]] = {}

    def facts(self, meanings: Sequence[Meaning]) -> list[Facts]:
        known = self._facts
        return [known.get(m.member.id) or known.keep(m.member.id, _facts(m)) for m in meanings]

    def vectors(self, meanings: Sequence[Meaning], model: str | None = None) -> Packed:
        """Each sense's `VIEWS` in a word model or, without one, its topic."""
        known = self._vectors.setdefault(model, Memo(_REMEMBERED_SENSES))
        found = [known.get(meaning.member.id) for meaning in meanings]
        if missing := [at for at, vectors in enumerate(found) if vectors is None]:
            new = [meanings[at] for at in missing]
            if model:
                made = self._views(new, model)
            else:
                made = self._knowledge.derived(Topics).of_synsets([m.entry for m in new])
            for at, vectors in zip(missing, packed(made), strict=True):
                found[at] = known.keep(meanings[at].member.id, vectors.copy())
        return np.array(found)

    def _views(self, meanings: Sequence[Meaning], model: str) -> Array:
        store, space = vector_store(self._knowledge, model), fitted.space(model)
        examples = [marked_examples(meaning.entry) for meaning in meanings]
        texts = [marked_definition(self._glossed(meaning.entry)) for meaning in meanings]
        found = store.vectors([*texts, *(text for own in examples for text in own)])
        definitions, nothing = found[: len(texts)], space.centres[:0]
        headwords = iter(space.place(np.concatenate([d[1:] for d in definitions]), fitted.HEADWORD))
        uses = iter(space.place(np.concatenate([nothing, *found[len(texts) :]]), fitted.USE))
        views = np.zeros((len(meanings), len(VIEWS), nothing.shape[1]), np.float32)
        views[:, 0] = space.place(np.array([d[0] for d in definitions]), fitted.DEFINITION)
        for view, (entry, member), own in zip(views, meanings, examples, strict=True):
            words = list(islice(headwords, len(entry.members)))
            view[1] = words[[other.id for other in entry.members].index(member.id)]
            view[2] = sum(islice(uses, len(own)))
            view[3] = space.classes.get(entry.lexfile or "", 0)
        return unit(views)

    def _glossed(self, entry: Entry) -> Entry:
        """A synset without a gloss borrows its English counterpart's."""
        twin = None if entry.gloss else self._knowledge.inventory.counterpart(entry)
        return replace(entry, gloss=twin.gloss) if twin else entry


def _facts(meaning: Meaning) -> Facts:
    entry, member = meaning
    links = Counter(name for name, _ in set(entry.links))
    examples = marked_examples(entry)
    flanks = [grammar.flanks(text, span) for text, spans in examples for span in spans if span]
    traits = (
        log1p(len({target for _, target in entry.links})),
        log1p(links["hyponym"] + links["troponym"]),
        float("domain_topic" in links),
        float(".s." in entry.name),
        float(not examples),
        log1p(len(entry.members)),
    )
    before, after = (
        tuple({key for pair in flanks for key in grammar.keys(pair[side], entry.language)})
        for side in (0, 1)
    )
    return Facts(traits, member.lemma[:1].isupper(), grammar.allowed(member.frames), before, after)
