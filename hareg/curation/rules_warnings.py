"""The rules for what is unfinished or doubtful. None of them blocks an import or an edit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain

from hareg.curation.rules_context import Context
from hareg.languages import language
from hareg.model import PARTS_OF_SPEECH, Finding, SynsetRecord, WordRecord
from hareg.relations import BY_TYPE, IS_A

# Bounds the search above each synset, so that the check stays linear. English needs 35.
_ANCESTORS_SEARCHED = 200
_GARBLED = re.compile("[\x80-\x9f\ufffd]")
_USUAL_POS = {"ENTAILS": "v", "HOLO_PART": "n", "HOLO_MEMBER": "n", "HOLO_SUBSTANCE": "n"}


def warnings(context: Context) -> Iterator[Finding]:
    for rule in (_members, _spellings, _garbled, _glosses, _ilis, _links, _parents):
        yield from rule(context)


def english_links(context: Context, english: Mapping[str, str]) -> Iterator[Finding]:
    """`english` has the part of speech of each of the lexicon's ILIs that English has too."""
    for synset in (synset for synset in _standing(context) if synset.ili):
        theirs = english.get(synset.ili or "")
        if theirs is None:
            message = f"{context.name(synset.id)} has {synset.ili}, which no English synset has."
            yield context.warning("unknown-ili", synset.id, message)
        elif theirs != synset.pos and synset.pos in "nvar":
            own, other = PARTS_OF_SPEECH[synset.pos], PARTS_OF_SPEECH[theirs]
            message = f"The {own} {context.name(synset.id)} is linked to an English {other}."
            yield context.warning("english-pos", synset.id, message)


def _standing(context: Context) -> Iterator[SynsetRecord]:
    """What a curator has rejected needs no finishing."""
    return (synset for synset in context.data.synsets if synset.status != "rejected")


def _members(context: Context) -> Iterator[Finding]:
    data = context.data
    used = {sense.word for sense in data.senses}
    for word in data.words:
        if word.id not in used:
            yield context.warning("no-sense", word.id, f"{context.name(word.id)} has no sense.")
    filled = {sense.synset for sense in data.senses}
    for synset in _standing(context):
        attributes = (synset.extra or {}).get("attributes", {})
        if synset.id not in filled and attributes.get("lexicalized") != "false":
            yield context.warning("no-word", synset.id, f"{context.name(synset.id)} has no word.")
    seen: set[tuple[str, str]] = set()
    for sense in data.senses:
        known = context.words.get(sense.word)
        pair = (known.lemma if known else sense.word, sense.synset)
        if pair in seen:
            yield context.warning(
                "doubled-sense", sense.id, f"{context.name(sense.id)} is doubled."
            )
        seen.add(pair)


def _spellings(context: Context) -> Iterator[Finding]:
    fold = language(context.data.lexicon.language).fold
    first: dict[tuple[str, str], WordRecord] = {}
    for word in context.data.words:
        twin = first.setdefault((fold(word.lemma), word.pos), word)
        if twin is not word and twin.lemma.casefold() != word.lemma.casefold():
            message = (
                f"{context.name(word.id)} and {context.name(twin.id)} may be two spellings of "
                "one word. If they are different words, leave them."
            )
            yield context.warning("spelling-variant", word.id, message)


def _garbled(context: Context) -> Iterator[Finding]:
    """Published wordnets have these traces of text that was read in the wrong encoding."""
    data = context.data
    for subject, text in chain(
        ((word.id, word.lemma) for word in data.words),
        ((synset.id, " ".join([synset.gloss, *synset.examples])) for synset in data.synsets),
    ):
        if not text.isascii() and (trace := _GARBLED.search(text)):
            around = text[max(0, trace.start() - 30) : trace.end() + 30]
            yield context.warning("garbled", subject, f"{around!r} seems to have lost a letter.")


def _glosses(context: Context) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for synset in _standing(context):
        if not synset.gloss.strip():
            yield context.warning("no-gloss", synset.id, f"{context.name(synset.id)} has no gloss.")
        elif (twin := first.setdefault(synset.gloss, synset.id)) != synset.id:
            message = f"{context.name(synset.id)} has the same gloss as {context.name(twin)}."
            yield context.warning("repeated-gloss", synset.id, message)
        if not all(map(str.strip, synset.examples)):
            message = f"{context.name(synset.id)} has a blank example."
            yield context.warning("blank-example", synset.id, message)


def _ilis(context: Context) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for synset in _standing(context):
        if synset.ili and (twin := first.setdefault(synset.ili, synset.id)) != synset.id:
            message = f"{context.name(synset.id)} and {context.name(twin)} share {synset.ili!r}."
            yield context.warning("shared-ili", synset.id, message)
        if not synset.extra:
            continue
        defined = any(node["tag"] == "ILIDefinition" for node in synset.extra.get("children", ()))
        name = context.name(synset.id)
        if synset.ili and defined:
            message = f"{name} has an ILI, so it needs no ILI definition."
            yield context.warning("needless-ili-definition", synset.id, message)
        elif not synset.ili and not defined and synset.extra.get("new_ili"):
            message = f"{name} proposes a new ILI, but gives no ILI definition."
            yield context.warning("no-ili-definition", synset.id, message)


def _links(context: Context) -> Iterator[Finding]:
    seen: set[tuple[str, str, str, str]] = set()
    for link in context.data.links:
        if link.type not in BY_TYPE:
            continue
        if (identity := link.identity) in seen:
            yield context.warning("doubled-link", link.source, f"{context.link(link)} is doubled.")
        seen.add(identity)
        if link.source == link.target and not BY_TYPE[link.type].hierarchy:
            message = f"{context.name(link.source)} is its own {BY_TYPE[link.type].name}."
            yield context.warning("self-link", link.source, message)
        usual = _USUAL_POS.get(link.type)
        if usual and {context.pos(link.source), context.pos(link.target)} - {usual, None}:
            message = f"{context.link(link)} is of a kind that joins {PARTS_OF_SPEECH[usual]}s."
            yield context.warning("unusual-pos", link.source, message)


def _parents(context: Context) -> Iterator[Finding]:
    above: dict[str, list[str]] = defaultdict(list)
    rejected = {synset.id for synset in context.data.synsets if synset.status == "rejected"}
    cut_off = set()
    for link in (link for link in context.data.links if link.type in IS_A):
        if link.target in rejected:
            cut_off.add(link.source)
        else:
            above[link.source].append(link.target)
    for synset in _standing(context):
        parents = above.get(synset.id, [])
        if not parents and synset.pos == "n":
            kind = "only a rejected" if synset.id in cut_off else "no"
            message = f"The noun {context.name(synset.id)} has {kind} hypernym."
            yield context.warning("no-parent", synset.id, message)
        if len(parents) < 2:
            continue
        # Each ancestor above the parents, and the parent through which it was reached.
        through: dict[str, str] = {}
        pending = [(parent, parent) for parent in parents]
        while pending and len(through) < _ANCESTORS_SEARCHED:
            step, parent = pending.pop()
            fresh = [up for up in above.get(step, [])[:_ANCESTORS_SEARCHED] if up not in through]
            through |= dict.fromkeys(fresh, parent)
            pending += [(up, parent) for up in fresh]
        for parent in parents:
            if through.get(parent, parent) != parent:
                message = (
                    f"{context.name(synset.id)} needs no link to {context.name(parent)}, "
                    f"which it reaches through {context.name(through[parent])}."
                )
                yield context.warning("redundant-link", synset.id, message)
