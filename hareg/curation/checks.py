"""Holding a change to the rules that imports obey, by checking only its neighbourhood."""

from dataclasses import replace

import msgspec

from hareg.curation import rules
from hareg.curation.workspace import KINDS, Workspace
from hareg.model import Finding, Lexicon, LexiconData, Link, SenseRecord, SynsetRecord, WordRecord
from hareg.queries import history, records
from hareg.relations import IS_A, PART_OF


def broken_rules(work: Workspace) -> list[Finding]:
    written: dict[str, list] = {kind: [] for kind in KINDS}  # type: ignore[type-arg]
    for difference in work.differences:
        if difference.after:
            written[difference.kind].append(
                msgspec.convert(difference.after, KINDS[difference.kind])
            )
    links: list[Link] = written["link"]
    new_links = list(links)
    for types in (IS_A, PART_OF):
        # A new loop runs through a new link, and so lies above that link's target.
        if targets := [link.target for link in new_links if link.type in types]:
            links += records.links_above(work.revision, targets, types)
    ends = {end for link in links for end in (link.source, link.target)}
    senses = work.many(SenseRecord, ends | {sense.id for sense in written["sense"]})
    data = LexiconData(
        Lexicon("change", "en"),
        work.many(WordRecord, [s.word for s in senses] + [word.id for word in written["word"]]),
        senses,
        work.many(
            SynsetRecord, [*ends, *(s.synset for s in senses), *(s.id for s in written["synset"])]
        ),
        list({link.identity: link for link in links}.values()),
    )
    found = rules.check(data, errors_only=True)
    for lexicon in written["lexicon"]:
        found += rules.check(LexiconData(lexicon), errors_only=True)
    edit_of = {
        end: work.first_edit[history.subject(difference)]
        for difference in reversed(work.differences)
        for end in map((difference.after or {}).get, ("id", "source", "target"))
    }
    last = max(edit_of.values(), default=0)
    return [replace(f, place=f"edits.{edit_of.get(f.subject, last)}") for f in found]
