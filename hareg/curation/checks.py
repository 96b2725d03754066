"""Holding a change to the rules that imports obey, by checking only its neighbourhood."""

from dataclasses import replace
from typing import Any

import msgspec

from hareg.curation import rules
from hareg.curation.workspace import KINDS, Workspace
from hareg.model import Finding, Lexicon, LexiconData, Link, SenseRecord, SynsetRecord, WordRecord
from hareg.queries import history, records
from hareg.relations import IS_A, PART_OF


def _written(work: Workspace, kind: str) -> list[Any]:
    differences = (d for d in work.differences if d.kind == kind and d.after)
    return [msgspec.convert(difference.after, KINDS[kind]) for difference in differences]


def _links_to_check(work: Workspace) -> list[Link]:
    new: list[Link] = _written(work, "link")
    links = list(new)
    for types in (IS_A, PART_OF):
        # A new loop runs through a new link, and so lies above that link's target.
        if targets := [link.target for link in new if link.type in types]:
            links += [link for link, _ in records.links_above(work.revision, targets, types)]
    return list({link.identity: link for link in links}.values())


def links_near(work: Workspace) -> list[str]:
    """The links that may close a loop with the change's own, as the history knows them."""
    return [" ".join(link.identity) for link in _links_to_check(work)]


def broken_rules(work: Workspace) -> list[Finding]:
    written = {kind: _written(work, kind) for kind in ("lexicon", "synset", "word", "sense")}
    links = _links_to_check(work)
    for difference in work.differences:
        before, after = difference.before, difference.after
        if difference.kind == "synset" and before and after and before["pos"] != after["pos"]:
            written["sense"] += [sense for sense, _ in work.members(work.synset(after["id"]))]
            links += [link for link, _ in work.links_of(after["id"]) if link not in links]
    ends = {end for link in links for end in (link.source, link.target)}
    senses = work.many(SenseRecord, ends | {sense.id for sense in written["sense"]})
    data = LexiconData(
        Lexicon("change", "en"),
        work.many(WordRecord, [s.word for s in senses] + [word.id for word in written["word"]]),
        senses,
        work.many(
            SynsetRecord, [*ends, *(s.synset for s in senses), *(s.id for s in written["synset"])]
        ),
        links,
    )
    found = rules.check(data, errors_only=True)
    for lexicon in written["lexicon"]:
        found += rules.check(LexiconData(lexicon), errors_only=True)
    return [replace(finding, place=f"edits.{_culprit(work, finding)}") for finding in found]


def _culprit(work: Workspace, finding: Finding) -> int:
    """The last edit that wrote what a finding is about."""
    loop = {"is-a-loop": IS_A, "part-of-loop": PART_OF}.get(finding.code)
    return max(
        (
            work.first_edit[history.subject(difference)]
            for difference in work.differences
            if (values := difference.after)
            and (values.get("type") in loop if loop else finding.subject in values.values())
        ),
        default=work.edit,
    )
