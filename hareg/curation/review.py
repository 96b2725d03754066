"""The review queue's items, and the edits that label them."""

import hashlib
from dataclasses import replace

from hareg.curation import edits
from hareg.curation.workspace import Workspace
from hareg.errors import InputError
from hareg.languages import language
from hareg.model import ReviewItem


def identified(item: ReviewItem, time: str) -> ReviewItem:
    """One place in one sentence is one item, however often it is sent."""
    place = f"{item.lang} {item.start} {item.sentence}".encode(errors="replace")
    return replace(item, id=f"review-{hashlib.sha256(place).hexdigest()[:20]}", time=time)


def label(work: Workspace, edit: edits.Label) -> str:
    item = work.get(ReviewItem, edit.item)
    if item is None:
        raise InputError(f"The review queue has no item {edit.item!r}.")
    if edit.sense is None:
        work.update(item, status="dismissed", sense=None)
        return f"Dismissed a sentence with {item.word}"
    return _label(work, item, edit.sense)


def add_label(work: Workspace, edit: edits.AddLabel) -> str:
    rules = language(edit.lang)
    if not any(start <= edit.start < end for start, end in rules.tokens(edit.sentence)):
        raise InputError("No word of the sentence stands at `start`.")
    new = ReviewItem(edit.word, edit.lang, edit.sentence, edit.start, "correction")
    new = identified(new, work.time)
    return _label(work, work.get(ReviewItem, new.id) or work.add(new, None), edit.sense)


def _label(work: Workspace, item: ReviewItem, sense: str) -> str:
    synset = work.synset(sense) if sense in work.named or sense in work.refs else None
    if synset:
        work.annotated.add(work.owners[synset.id])
    work.update(item, status="labelled", sense=synset.id if synset else sense)
    return f"Labelled {item.word} as {synset.name if synset else sense}"
