"""Edits of synsets and lexicons. Each returns its line for the history."""

from dataclasses import replace

from hareg.curation import edits, links, metadata, words
from hareg.curation.workspace import Workspace
from hareg.errors import ConflictError, InputError
from hareg.model import ILI, METADATA, Comment, Lexicon, SynsetRecord
from hareg.queries import history
from hareg.relations import IS_A


def create_lexicon(work: Workspace, edit: edits.CreateLexicon) -> str:
    if edit.lexicon in work.lexicons or any(
        name.lstrip("~") == edit.lexicon for name in work.revision.state.nodes
    ):
        raise ConflictError(f"The lexicon {edit.lexicon} exists.")
    about = edit.model_dump(include=set(METADATA), exclude_none=True)
    about.setdefault("label", edit.lexicon)
    work.write_lexicon(None, Lexicon(edit.lexicon, edit.language, **about), work.revision.number)
    return f"Created the lexicon {edit.lexicon}"


def update_lexicon(work: Workspace, edit: edits.UpdateLexicon) -> str:
    lexicon = work.lexicon(edit.lexicon)
    about = edit.model_dump(include=set(METADATA), exclude_none=True)
    work.write_lexicon(lexicon, replace(lexicon, **about))
    return f"Changed the description of {lexicon.id}"


def add_synset(work: Workspace, edit: edits.AddSynset) -> str:
    lexicon = work.lexicon(edit.lexicon).id
    synset = _create(work, lexicon, edit.pos, edit, edit.status)
    for lemma in dict.fromkeys(words.spelling(work, lexicon, word) for word in edit.words):
        words.join(work, synset, lemma)
    words.rename(work, synset.id)
    return f"Added {work.synset(synset.id).name}"


def update_synset(work: Workspace, edit: edits.UpdateSynset) -> str:
    synset = work.synset(edit.synset)
    changes = edit.model_dump(include={"gloss", "examples", "status"}, exclude_none=True)
    if not changes and edit.english is None and edit.pos is None:
        raise InputError("Give a gloss, examples, english, status or pos to change.")
    if edit.english is not None:
        changes["ili"] = _ili(work, edit.english, edit.pos or synset.pos)
    if edit.pos and edit.pos != synset.pos:
        if any(link.type in IS_A for link, _ in work.links_of(synset.id)):
            raise InputError(f"Unlink the hypernyms and hyponyms of {synset.name} first.")
        if edit.english is None and synset.ili and {synset.pos, edit.pos} & {"n", "v"}:
            raise InputError(
                f"{synset.name} is linked to English. Give `english` too, or empty it."
            )
        changes |= {"pos": edit.pos, "satellite": False}
    spoken_in = work.lexicon(work.owners[synset.id]).language
    extra = metadata.with_gloss(synset, changes.get("gloss", synset.gloss), spoken_in)
    extra = metadata.with_examples(extra, synset.examples, changes.get("examples", synset.examples))
    work.update(synset, **changes, extra=extra)
    for sense, word in work.members(synset) if edit.status or "pos" in changes else ():
        if edit.status == "reviewed" and sense.status == "draft":
            sense = work.update(sense, status="reviewed")
        if edit.pos and "pos" in changes:
            words.respell(work, sense, word.lemma, edit.pos)
    if "pos" in changes:
        words.rename(work, synset.id)
    if set(changes) == {"status"}:
        return f"Marked {synset.name} as {edit.status}"
    spoken = {"ili": "English link", "pos": "part of speech"}
    fields = ", ".join(spoken.get(name, name) for name in changes if name != "satellite")
    return f"Changed the {fields or 'part of speech'} of {synset.name}"


def edit_example(work: Workspace, edit: edits.Example) -> str:
    synset = work.synset(edit.synset)
    adding = edit.op == "add_example"
    if adding == (edit.text in synset.examples):
        raise ConflictError(f"{synset.name} {'already has' if adding else 'lacks'} that example.")
    others = [example for example in synset.examples if example != edit.text]
    work.update(synset, examples=[*others, edit.text] if adding else others)
    return f"{'Added an example to' if adding else 'Removed an example from'} {synset.name}"


def delete_synset(work: Workspace, edit: edits.DeleteSynset) -> str:
    synset = work.synset(edit.synset)
    for sense, _ in work.members(synset):
        words.check_own(work, sense, synset)
        words.leave(work, sense)
    for link, owner in work.links_of(synset.id):
        work.remove_link(link, owner)
    for comment in history.comments(work.revision, [synset.id]):
        work.remove(comment)
    work.remove(synset)
    return f"Deleted {synset.name}"


def merge_synsets(work: Workspace, edit: edits.MergeSynsets) -> str:
    source, target = work.synset(edit.source), work.synset(edit.target)
    same_kind = (work.owners[source.id], source.pos) == (work.owners[target.id], target.pos)
    if source.id == target.id or not same_kind:
        raise InputError("Only two synsets of one lexicon and part of speech can be merged.")
    if target.status == "rejected":
        raise InputError(f"{target.name} is rejected, so all that it gained would be hidden.")
    if source.status == "rejected":
        raise InputError(f"{source.name} is rejected, and its words would come back. Restore it.")
    kept = {word.lemma: sense for sense, word in work.members(target)}
    for sense, word in work.members(source):
        words.check_own(work, sense, source)
        if twin := kept.get(word.lemma):
            links.redirect(work, sense.id, twin.id)
            kept[word.lemma] = work.update(
                twin,
                examples=list(dict.fromkeys(twin.examples + sense.examples)),
                frames=list(dict.fromkeys(twin.frames + sense.frames)),
                rank=min(twin.rank, sense.rank),
                count=twin.count + sense.count,
                status=sense.status if twin.status == "rejected" else twin.status,
                extra=metadata.merged(twin.extra, sense.extra),
            )
            words.leave(work, sense)
        else:
            words.move(work, sense, target)
    links.redirect(work, source.id, target.id)
    for comment in history.comments(work.revision, [source.id]):
        work.update(comment, synset=target.id)
    for item in history.labelled_with(work.revision, source.id):
        work.update(item, sense=target.id)
    work.remove(source)
    gloss, extra = metadata.joined(target, source, work.lexicon(work.owners[target.id]).language)
    work.update(
        target,
        gloss=gloss,
        examples=list(dict.fromkeys(target.examples + source.examples)),
        ili=target.ili or source.ili,
        lexfile=target.lexfile or source.lexfile,
        extra=extra,
    )
    lost = source.ili and target.ili and source.ili != target.ili
    remark = f", which keeps its own English link and not {source.ili}" if lost else ""
    return f"Merged {source.name} into {target.name}{remark}"


def split_synset(work: Workspace, edit: edits.SplitSynset) -> str:
    old = work.synset(edit.synset)
    moving = {s.id: s for s, _ in (words.member(work, old, lemma) for lemma in edit.words)}
    if not (moving or edit.shared) or len(moving) == len(work.members(old)):
        raise InputError("Each of the two synsets needs a word. A `shared` word stays in both.")
    for sense in moving.values():
        words.check_own(work, sense, old)
    new = _create(work, work.owners[old.id], old.pos, edit, "draft")
    new = work.update(new, extra=metadata.of_examples(old.extra, edit.examples))
    for sense in moving.values():
        words.move(work, sense, new)
    for lemma in dict.fromkeys(edit.shared):
        words.join(work, new, words.member(work, old, lemma)[1].lemma)
    for link, owner in work.links_of(old.id):
        if link.type in IS_A and link.source == old.id:
            work.add_link(replace(link, source=new.id), owner)
    work.update(old, examples=[text for text in old.examples if text not in edit.examples])
    words.rename(work, old.id)
    words.rename(work, new.id)
    return f"Split {work.synset(new.id).name} from {old.name}"


def comment(work: Workspace, edit: edits.AddComment) -> str:
    synset = work.synset(edit.synset)
    work.add(Comment(work.new_id("comment"), synset.id, edit.text, work.author, work.time), None)
    work.annotated.add(work.owners[synset.id])
    return f"Commented on {synset.name}"


def _create(
    work: Workspace, lexicon: str, pos: str, edit: edits.AddSynset | edits.SplitSynset, status: str
) -> SynsetRecord:
    ili = _ili(work, edit.english or "", pos)
    synset = SynsetRecord(work.new_id(lexicon), pos, "", edit.gloss, edit.examples, ili, status)
    if edit.ref:
        if edit.ref in work.refs:
            raise InputError(f"The ref {edit.ref!r} is used twice.")
        work.refs[edit.ref] = synset.id
    return work.add(synset, lexicon)


def _ili(work: Workspace, english: str, pos: str) -> str | None:
    if not english:
        return None
    if ILI.fullmatch(english) and english not in work.named:
        return english
    synset = work.synset(english)
    if not synset.ili:
        raise InputError(f"{synset.name} has no ILI, so nothing can be linked to it.")
    # Languages often differ on adjectives and adverbs, but the two taxonomies must not mix.
    if {synset.pos, pos} == {"n", "v"}:
        raise InputError(f"{synset.name} has another part of speech: a noun cannot equal a verb.")
    return synset.ili
