"""WN-LMF states a relation at one end or at both; Hareg stores one link."""

from collections.abc import Callable

from hareg.loader.lmf_records import Mention, Records
from hareg.loader.lmf_schema import UNNAMED, likeness
from hareg.model import Link
from hareg.relations import BY_TYPE, STEPS, stored_link

_FORWARDS, _BACKWARDS = 1, 2


def add_links(part: Records, stored: Callable[[str], str]) -> None:
    data = part.data
    pos = {synset.id: synset.pos for synset in data.synsets}
    word_pos = {word.id: word.pos for word in data.words}
    sense_pos = {s.id: pos.get(s.synset) or word_pos.get(s.word, "") for s in data.senses}
    links: dict[tuple[str, str, str, str], tuple[Link, int, Mention]] = {}
    for mention in part.mentions:
        source, target = stored(mention.source), stored(mention.target)
        ends = sense_pos if mention.on_sense else pos
        own_pos = ends.get(source) or ends.get(target, "")
        verbs = own_pos == "v" or ends.get(target) == "v"
        name, label = _meaning(part, mention, verbs, to_synset=target in pos)
        # The lower end tells a troponym from a hyponym, whichever end states the link.
        lower = pos.get(target, own_pos) if name == "hyponym" else own_pos
        link = stored_link(source, name, target, lower, label)
        side = _FORWARDS if link.source == source else _BACKWARDS
        link, sides, first = links.get(link.identity) or (link, 0, mention)
        if sides & side and source != target:
            message = f"The {name} link to {mention.target[:80]} is stated twice; it is kept once."
            part.note("warning", "doubled-link", message, f"line {mention.line}")
        links[link.identity] = link, sides | side, first
        if mention.attributes:
            key = "attributes" if side == _FORWARDS else "reverse"
            link.extra = {key: mention.attributes} | (link.extra or {})
        if name in ("holonym", "meronym"):
            link.extra = {"any_part": True} | (link.extra or {})
    data.links = [link for link, _, _ in links.values()]
    one_sided = [
        mention
        for link, sides, mention in links.values()
        if sides != _FORWARDS | _BACKWARDS and _has_reverse(link, mention, link.target in pos)
    ]
    if one_sided:
        message = f"Relations stated at one end only ({len(one_sided):,}) now hold at both."
        part.note("warning", "no-reverse", message, f"line {one_sided[0].line}")


def _has_reverse(link: Link, mention: Mention, to_synset: bool) -> bool:
    unnamed = UNNAMED["SenseRelation" if mention.on_sense else "SynsetRelation"]
    mixed = mention.on_sense and to_synset
    return not mixed and link.source != link.target and BY_TYPE[link.type].inverse not in unnamed


def _meaning(part: Records, mention: Mention, verbs: bool, to_synset: bool) -> tuple[str, str]:
    """Hareg's name for a relation, and its label."""
    name, attributes = mention.name, mention.attributes or {}
    between_senses = mention.on_sense and not to_synset
    if name == "other":
        label = attributes.pop("dc:type", "")
        return ("homonym", "") if label == "homonym" and between_senses else (name, label)
    if name == "similar":
        exact = attributes.get("dc:type") in ("similar", "verb_group")
        return attributes.pop("dc:type") if exact else likeness(verbs), ""
    if name in STEPS:
        ends = BY_TYPE[STEPS[name][0][0]].ends
        if ends == "both" or (between_senses if ends == "sense" else not mention.on_sense):
            return name, ""
    message = f"{name[:80]!r} is no relation between such ends; it is kept as an 'other' link."
    part.note("warning", "unknown-relation", message, f"line {mention.line}")
    attributes.pop("dc:type", None)
    return "other", name
