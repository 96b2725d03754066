"""Edits of words and senses. Each returns its line for the history."""

from hareg.curation import edits, metadata
from hareg.curation.workspace import Workspace
from hareg.errors import ConflictError, InputError
from hareg.languages import language
from hareg.model import SenseRecord, SynsetRecord, WordRecord
from hareg.queries import records


def spelling(work: Workspace, lexicon: str, lemma: str) -> str:
    spelt = language(work.lexicon(lexicon).language).spelling(lemma)
    if not spelt:
        raise InputError("A word cannot be empty.")
    return spelt


def member(work: Workspace, synset: SynsetRecord, lemma: str) -> tuple[SenseRecord, WordRecord]:
    members = work.members(synset)
    spelt = spelling(work, work.owners[synset.id], lemma)
    for sense, word in members:
        if word.lemma == spelt:
            return sense, word
    known = ", ".join(word.lemma for _, word in members) or "none"
    raise InputError(f"{synset.name} has no word {lemma!r}. Its words: {known}.")


def join(work: Workspace, synset: SynsetRecord, lemma: str) -> SenseRecord:
    """Give a synset a word; the new sense is that word's last."""
    lexicon = work.owners[synset.id]
    word = _word(work, lexicon, lemma, synset.pos)
    position = _next_position(work, synset, word)
    rank = _next_rank(work, word)
    sense = SenseRecord(work.new_id(lexicon), word.id, synset.id, rank, position)
    sense.status = "draft" if synset.status == "draft" else "reviewed"
    return work.add(sense, lexicon)


def check_own(work: Workspace, sense: SenseRecord, synset: SynsetRecord) -> None:
    """An edit of a synset must not do away with what an extension has added to it."""
    if (owner := work.owners[sense.id]) != work.owners[synset.id]:
        (word,) = work.many(WordRecord, [sense.word])
        raise ConflictError(f"{owner} adds {word.lemma} to {synset.name}. Remove that word first.")


def move(work: Workspace, sense: SenseRecord, target: SynsetRecord) -> None:
    if work.owners[sense.id] != work.owners[target.id]:
        raise InputError(f"{target.name} is in another lexicon, so no sense can move there.")
    (word,) = work.many(WordRecord, [sense.word])
    position = _next_position(work, target, word)
    # A sense key spells out the synset's file, so it cannot move with the sense.
    work.update(sense, synset=target.id, position=position, key=None)


def respell(work: Workspace, sense: SenseRecord, lemma: str, pos: str) -> None:
    """Hand a sense over to another word. A word's last sense takes its forms and notes along,
    unless it goes to a different word that was there already."""
    lexicon, (old,) = work.owners[sense.id], work.many(WordRecord, [sense.word])
    lemma, fold = spelling(work, lexicon, lemma), language(work.lexicon(lexicon).language).fold
    if (lemma, pos) == (old.lemma, old.pos):
        return
    same_word = fold(lemma) == fold(old.lemma) or not work.find_word(lexicon, lemma, pos)
    word = _word(work, lexicon, lemma, pos)
    _next_position(work, work.synset(sense.synset), word)
    work.update(sense, word=word.id, rank=_next_rank(work, word), key=None)
    if not work.senses_of(old.id):
        work.remove(old)
        if same_word:
            absorb(work, word, old)


def absorb(work: Workspace, word: WordRecord, gone: WordRecord) -> None:
    forms = [form for form in dict.fromkeys(word.forms + gone.forms) if form != word.lemma]
    work.update(word, forms=forms, extra=metadata.merged(word.extra, gone.extra))


def leave(work: Workspace, sense: SenseRecord) -> None:
    """Delete a sense, its links, and its word if that has no other sense."""
    for link, owner in work.links_of(sense.id):
        work.remove_link(link, owner)
    work.remove(sense)
    _drop_if_unused(work, sense.word)


def rename(work: Workspace, synset_id: str) -> None:
    """Keep a synset's name unless it no longer tells of one of its words."""
    synset = work.synset(synset_id)
    lexicon = work.owners[synset.id]
    members = work.members(synset)
    pos = "s" if synset.satellite else synset.pos
    stems = [f"{word.lemma.lower().replace(' ', '_')}.{pos}." for _, word in members]
    # Programs and corpora cite a reference lexicon's names, so those never change.
    if work.revision.state.nodes.get(lexicon, {}).get("reference") and synset.name:
        return
    if members and not synset.name.startswith(tuple(stems)):
        sense, word = members[0]
        work.update(synset, name=work.free_name(lexicon, word.lemma, pos, sense.rank))


def _word(work: Workspace, lexicon: str, lemma: str, pos: str) -> WordRecord:
    lemma = spelling(work, lexicon, lemma)
    found = work.find_word(lexicon, lemma, pos)
    return found or work.add(WordRecord(work.new_id(lexicon), lemma, pos), lexicon)


def _next_rank(work: Workspace, word: WordRecord) -> int:
    return max((sense.rank for sense in work.senses_of(word.id)), default=0) + 1


def _next_position(work: Workspace, synset: SynsetRecord, word: WordRecord) -> int:
    members = work.members(synset)
    if any((known.lemma, known.pos) == (word.lemma, word.pos) for _, known in members):
        raise ConflictError(f"{synset.name} already has the word {word.lemma}.")
    return max((sense.position for sense, _ in members), default=0) + 1


def _drop_if_unused(work: Workspace, word_id: str) -> None:
    if not work.senses_of(word_id):
        work.remove(work.many(WordRecord, [word_id])[0])


def _sense(work: Workspace, edit: edits.SenseEdit) -> tuple[SenseRecord, WordRecord, SynsetRecord]:
    if edit.synset and edit.word:
        synset = work.synset(edit.synset)
        return *member(work, synset, edit.word), synset
    if not edit.sense:
        raise InputError("Give either `sense`, or `synset` and `word`.")
    found = work.many(SenseRecord, [edit.sense])
    found = found or work.seen(records.senses_by_key(work.revision, edit.sense))
    if len(found) != 1:
        problem = "Several senses have" if found else "No sense has"
        raise InputError(f"{problem} the id or key {edit.sense!r}. Give `synset` and `word`.")
    return found[0], work.many(WordRecord, [found[0].word])[0], work.synset(found[0].synset)


def _named_word(work: Workspace, edit: edits.WordEdit) -> WordRecord:
    word = work.find_word(edit.lexicon, spelling(work, edit.lexicon, edit.word), edit.pos)
    if word is None:
        raise InputError(f"{edit.lexicon} has no word {edit.word!r} with that part of speech.")
    return word


def add_sense(work: Workspace, edit: edits.AddSense) -> str:
    synset = work.synset(edit.synset)
    join(work, synset, edit.word)
    rename(work, synset.id)
    return f"Added the word {edit.word} to {synset.name}"


def update_sense(work: Workspace, edit: edits.UpdateSense) -> str:
    sense, word, synset = _sense(work, edit)
    changes = edit.model_dump(include={"status", "examples", "count"}, exclude_none=True)
    examples = changes.get("examples", sense.examples)
    extra = metadata.with_examples(sense.extra, sense.examples, examples)
    sense = work.update(sense, **changes, extra=extra)
    if edit.lemma:
        respell(work, sense, edit.lemma, word.pos)
        rename(work, synset.id)
        return f"Changed {word.lemma} to {edit.lemma} in {synset.name}"
    if edit.status:
        return f"Marked {word.lemma} in {synset.name} as {edit.status}"
    return f"Changed {word.lemma} in {synset.name}"


def delete_sense(work: Workspace, edit: edits.DeleteSense) -> str:
    sense, word, synset = _sense(work, edit)
    leave(work, sense)
    rename(work, synset.id)
    return f"Removed the word {word.lemma} from {synset.name}"


def move_sense(work: Workspace, edit: edits.MoveSense) -> str:
    sense, word, synset = _sense(work, edit)
    target = work.synset(edit.target)
    move(work, sense, target)
    rename(work, synset.id)
    rename(work, target.id)
    return f"Moved {word.lemma} from {synset.name} to {target.name}"


def reorder_senses(work: Workspace, edit: edits.ReorderSenses) -> str:
    order = list(dict.fromkeys(edit.senses))
    named = work.many(SenseRecord, order)
    if len(named) != len(order) or len({sense.word for sense in named}) != 1:
        raise InputError("Give the ids of senses of one word.")
    senses = work.senses_of(named[0].word)
    senses.sort(key=lambda sense: order.index(sense.id) if sense.id in order else len(order))
    for rank, sense in enumerate(senses, 1):
        work.update(sense, rank=rank)
    return f"Reordered the senses of {work.many(WordRecord, [named[0].word])[0].lemma}"


def reorder_words(work: Workspace, edit: edits.ReorderWords) -> str:
    synset = work.synset(edit.synset)
    first = [member(work, synset, lemma)[0] for lemma in edit.words]
    senses = {sense.id: sense for sense in first + [sense for sense, _ in work.members(synset)]}
    for position, sense in enumerate(senses.values(), 1):
        work.update(sense, position=position)
    return f"Reordered the words of {synset.name}"


def update_word(work: Workspace, edit: edits.UpdateWord) -> str:
    word = _named_word(work, edit)
    if edit.forms is not None:
        forms = dict.fromkeys(spelling(work, edit.lexicon, form) for form in edit.forms)
        word = work.update(word, forms=list(forms))
    lemma = spelling(work, edit.lexicon, edit.lemma or word.lemma)
    if lemma == word.lemma:
        return f"Changed the forms of {word.lemma}"
    senses = work.senses_of(word.id)
    if twin := work.find_word(edit.lexicon, lemma, word.pos):
        absorb(work, twin, word)
        if not senses:
            work.remove(word)
        for sense in senses:
            respell(work, sense, lemma, word.pos)
    else:
        work.update(word, lemma=lemma)
    for sense in senses:
        rename(work, sense.synset)
    return f"Respelt {word.lemma} as {lemma}"


def delete_word(work: Workspace, edit: edits.DeleteWord) -> str:
    word = _named_word(work, edit)
    senses = work.senses_of(word.id)
    for sense in senses:
        leave(work, sense)
        rename(work, sense.synset)
    if not senses:
        work.remove(word)
    return f"Deleted the word {word.lemma}"
