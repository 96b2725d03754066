"""Edits of links. Each returns its line for the history."""

from dataclasses import replace

from hareg.curation import edits, words
from hareg.curation.workspace import Workspace
from hareg.errors import ConflictError, InputError
from hareg.languages import language
from hareg.model import Link, SynsetRecord
from hareg.queries import records
from hareg.relations import BY_TYPE, STEPS, stored_link


def edit_link(work: Workspace, edit: edits.LinkEdit) -> str:
    source, target = work.synset(edit.source), work.synset(edit.target)
    statement = f"{target.name} is a {edit.relation} of {source.name}"
    present = _present(work, edit, source, target)
    if edit.op == "unlink":
        if not present:
            raise ConflictError(f"No link says that {statement}.")
        for link, owner in present:
            work.remove_link(link, owner)
        return f"Removed the {edit.relation} {target.name} from {source.name}"
    if present:
        raise ConflictError(f"A link already says that {statement}.")
    if edit.relation == "troponym" and source.pos != "v":
        raise InputError(f"Only verbs have troponyms, and {source.name} is none. Use hyponym.")
    start, end = _ends(work, edit, source, target)
    if start == end:
        raise InputError(f"{source.name} cannot be its own {edit.relation}: that is a loop.")
    link = stored_link(start, edit.relation, end, source.pos, edit.label)
    work.add_link(link, _owner(work, source, target))
    return f"Added the {edit.relation} {target.name} to {source.name}"


def redirect(work: Workspace, old: str, new: str) -> None:
    """Move the links of one synset or sense to another, without doubling any."""
    for link, owner in work.links_of(old):
        work.remove_link(link, owner)
        ends = [new if end == old else end for end in (link.source, link.target)]
        source, target = sorted(ends) if BY_TYPE[link.type].symmetric else ends
        moved = replace(link, source=source, target=target)
        if source != target and not records.read_link(work.revision, moved):
            work.add_link(moved, owner)


def _present(
    work: Workspace, edit: edits.LinkEdit, source: SynsetRecord, target: SynsetRecord
) -> list[tuple[Link, str]]:
    """The stored links that say what the edit says, between the synsets or their senses."""

    def ends(synset: SynsetRecord, lemma: str | None) -> set[str]:
        if lemma:
            return {words.member(work, synset, lemma)[0].id}
        if BY_TYPE[STEPS[edit.relation][0][0]].ends == "synset":
            return {synset.id}
        return {synset.id, *(sense.id for sense, _ in work.members(synset))}

    starts, finishes = ends(source, edit.source_word), ends(target, edit.target_word)
    steps = STEPS[edit.relation]
    return [
        (link, owner)
        for link, owner in work.links_of(*starts)
        if link.label == edit.label
        and (
            ((link.type, True) in steps and link.source in starts and link.target in finishes)
            or ((link.type, False) in steps and link.target in starts and link.source in finishes)
        )
    ]


def _ends(
    work: Workspace, edit: edits.LinkEdit, source: SynsetRecord, target: SynsetRecord
) -> tuple[str, str]:
    kind = BY_TYPE[STEPS[edit.relation][0][0]].ends
    worded = bool(edit.source_word or edit.target_word)
    if kind == "synset" and worded:
        raise InputError(f"{edit.relation} joins whole synsets, so give no words.")
    if kind != "sense" and not worded and edit.relation != "antonym":
        return source.id, target.id
    choices = [
        [words.member(work, synset, lemma)] if lemma else work.members(synset)
        for synset, lemma in ((source, edit.source_word), (target, edit.target_word))
    ]
    pairs = [(one, other) for one in choices[0] for other in choices[1]]
    if not pairs:
        raise InputError(f"{edit.relation} joins words, and one of the synsets has none.")
    if edit.relation == "homonym":
        fold = language(work.lexicon(work.owners[source.id]).language).fold
        # Words that are spelt alike come before those that only sound alike, and those before any.
        pairs.sort(
            key=lambda p: (
                p[0][1].lemma != p[1][1].lemma,
                fold(p[0][1].lemma) != fold(p[1][1].lemma),
            )
        )
    return pairs[0][0][0].id, pairs[0][1][0].id


def _owner(work: Workspace, source: SynsetRecord, target: SynsetRecord) -> str:
    first, second = work.owners[source.id], work.owners[target.id]
    if first == second or second in work.lexicons[first].depends:
        return first
    if first in work.lexicons[second].depends:
        return second
    raise InputError(
        f"{source.name} is in {first} and {target.name} in {second}, but a link stays inside one "
        "lexicon. Name a synset as LEXICON:NAME, or set `english` to tie it to an English one."
    )
