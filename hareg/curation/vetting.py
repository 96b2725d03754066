"""Checking whole lexicons before they are stored: by the rules, and against the graph."""

from collections.abc import Callable, Sequence

from hareg.curation import rules
from hareg.errors import InputError
from hareg.model import Finding, LexiconData, name_synsets
from hareg.queries import records
from hareg.queries.gateway import Reader
from hareg.queries.lexicons import Located, locate
from hareg.queries.state import State
from hareg.relations import IS_A, PART_OF


def vet(
    reader: Reader,
    datas: Sequence[LexiconData],
    state: State,
    errors_only: bool = False,
    blocks: Callable[[Finding], bool] = lambda finding: finding.severity == "error",
) -> tuple[list[Finding], dict[str, Located]]:
    """The rules' findings, and the stored records that `datas` point to. If a finding blocks, an
    `InputError` carries them all, the readers' too."""
    names = [data.lexicon.id for data in datas]
    if doubled := {name for name in names if names.count(name) > 1}:
        raise InputError(f"There are several lexicons named {doubled.pop()}.")
    stored = outside(reader, datas)
    findings = []
    for data in datas:
        name_synsets(data)
        for base in data.lexicon.depends:
            if base not in names and base not in state.lexicons:
                message = f"{data.lexicon.id} needs the lexicon {base}. Import that first."
                findings.append(Finding("error", "missing-lexicon", message))
        beyond = {name: record.pos for name, record in stored.items()}
        for base_data in (d for d in datas if d.lexicon.id in data.lexicon.depends):
            beyond |= _parts_of_speech(base_data)
        findings += rules.check(data, beyond, errors_only)
        findings += _clashing_ids(reader, data, datas, state)
    if any(data.lexicon.depends for data in datas) and not any(map(blocks, findings)):
        findings += _loops_through_bases(reader, datas, list(stored))
    read = [finding for data in datas for finding in data.findings]
    if errors := sum(map(blocks, read + findings)):
        count = f"{errors:,} errors" if errors > 1 else "an error"
        raise InputError(f"Nothing was stored, because of {count}.", read + findings)
    return findings, stored


def outside(reader: Reader, datas: Sequence[LexiconData]) -> dict[str, Located]:
    """The stored records of other lexicons that `datas` point to."""
    bases = {base for data in datas for base in data.lexicon.depends}
    bases -= {data.lexicon.id for data in datas}
    pointed = set()
    for data in (data for data in datas if bases.intersection(data.lexicon.depends)):
        pointed |= {end for sense in data.senses for end in (sense.word, sense.synset)}
        pointed |= {end for link in data.links for end in (link.source, link.target)}
    return {
        name: found for name, found in locate(reader, pointed).items() if found.lexicon in bases
    }


def _loops_through_bases(
    reader: Reader, datas: Sequence[LexiconData], stored: list[str]
) -> list[Finding]:
    """An extension's links may close a loop together with those of its base."""
    replaced = {data.lexicon.id for data in datas}
    links = [link for data in datas for link in data.links if link.type in IS_A + PART_OF]
    for types in (IS_A, PART_OF):
        above = records.links_above(reader, stored, types)
        links += [link for link, owner in above if owner not in replaced]
    together = LexiconData(
        datas[0].lexicon, synsets=[s for d in datas for s in d.synsets], links=links
    )
    together.places = {name: place for data in datas for name, place in data.places.items()}
    return [f for f in rules.check(together, errors_only=True) if f.code.endswith("-loop")]


def _clashing_ids(
    reader: Reader, data: LexiconData, datas: Sequence[LexiconData], state: State
) -> list[Finding]:
    """`a-b-1` could be both `b-1` of the lexicon `a` and `1` of the lexicon `a-b`."""
    own = data.lexicon.id
    coming = {other.lexicon.id: other for other in datas}
    taken: set[str] = set()
    for other in {*state.lexicons, *coming}:
        if own.startswith(f"{other}-") or other.startswith(f"{own}-"):
            ids = [name for name in _parts_of_speech(data) if name.startswith(f"{other}-")]
            if other in coming:
                taken.update(_parts_of_speech(coming[other]).keys() & ids)
            else:
                found = locate(reader, ids)
                taken.update(name for name, record in found.items() if record.lexicon == other)
    message = "Another lexicon has the id {!r}. Choose another id for this lexicon."
    return [Finding("error", "doubled-id", message.format(n), subject=n) for n in sorted(taken)]


def _parts_of_speech(data: LexiconData) -> dict[str, str]:
    found = {word.id: word.pos for word in data.words} | {s.id: s.pos for s in data.synsets}
    return found | {s.id: found.get(s.synset) or found.get(s.word, "u") for s in data.senses}
