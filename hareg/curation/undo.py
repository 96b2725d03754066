"""Reversing one change, whatever has happened since, unless later work is in the way."""

from dataclasses import replace
from typing import Any, NoReturn

import msgspec

from hareg.curation import words
from hareg.curation.workspace import KINDS, Workspace, values_of
from hareg.errors import ConflictError
from hareg.model import Change, Difference, Lexicon, Link, SenseRecord, SynsetRecord, WordRecord
from hareg.queries import history, lexicons, records

# Records come back in this order, and go in the opposite one.
_ORDER = list(KINDS)
_LISTS = {"examples", "forms"}


def describe(changes: list[Change]) -> str:
    return "; ".join(f"change {c.id} by {c.author} ({c.summary[0]})" for c in changes)


class Undo:
    def __init__(self, work: Workspace, change: Change) -> None:
        self._work, self._change = work, change
        # A deleted word, and one made since with its spelling.
        self._same_words: dict[str, str] = {}

    def run(self) -> None:
        removed = {
            d.lexicon for d in self._change.differences if d.kind == "lexicon" and not d.after
        }
        for name in {d.lexicon for d in self._change.differences if d.lexicon}:
            if name not in self._work.lexicons and name not in removed:
                self._refuse(f"The lexicon {name} has been dropped", [name])
            if (
                self._work.revision.state.nodes.get(name, {}).get("loaded", 0)
                > self._change.revision
            ):
                self._refuse(f"The lexicon {name} has been replaced", [])
        differences = sorted(self._change.differences, key=lambda d: _ORDER.index(d.kind))
        for difference in (d for d in differences if d.before):
            self._restore(difference)
        for difference in (d for d in reversed(differences) if not d.before):
            self._take_back(difference)
        for difference in differences:
            if difference.kind == "synset" and difference.before:
                self._keep_name_unique(difference.before["id"])
            elif difference.kind == "sense" and difference.before:
                self._keep_sense_apart(difference.before["id"])

    def _current(self, difference: Difference) -> Any:
        record = msgspec.convert(difference.after or difference.before, KINDS[difference.kind])
        if isinstance(record, Lexicon):
            return self._work.lexicons.get(record.id)
        if isinstance(record, Link):
            found = records.read_link(self._work.revision, record)
            return found and found[0]
        return self._work.get(type(record), record.id)

    def _restore(self, difference: Difference) -> None:
        work, before, after = self._work, dict(difference.before or {}), difference.after
        current, subject = self._current(difference), history.subject(difference)
        if before.get("word") in self._same_words and difference.kind == "sense":
            before["word"] = self._same_words[before["word"]]
        if after is None:
            if current is None:
                self._recreate(difference, msgspec.convert(before, KINDS[difference.kind]))
            elif difference.kind != "link":
                self._refuse(f"The {difference.kind} {_name(before)} exists again", [subject])
            return
        if current is None:
            self._refuse(f"The {difference.kind} {_name(after)} has been deleted", [subject])
        # Only the fields that the change set need still be as it left them.
        fields = {name: value for name, value in before.items() if value != after[name]}
        now = values_of(current) or {}
        moved = [name for name in fields if now[name] != after[name] and name != "name"]
        for name in _LISTS.intersection(moved):
            if (rest := _without_change(now[name], before[name], after[name])) is not None:
                fields[name] = rest
                moved.remove(name)
        if moved:
            self._refuse(f"The {moved[0]} of {_name(now)} has been changed", [subject])
        restored = replace(current, **fields)
        self._check_references(restored)
        if isinstance(current, Lexicon):
            work.write_lexicon(current, restored)
        elif isinstance(current, Link):
            work.remove_link(current, str(difference.lexicon))
            work.add_link(restored, str(difference.lexicon))
        else:
            if isinstance(current, WordRecord) and "lemma" in fields:
                twin = work.find_word(str(difference.lexicon), restored.lemma, restored.pos)
                if twin and not self._made_by_change(twin.id):
                    self._refuse(f"The word {twin.lemma} has been added again", [twin.id])
                senses = work.senses_of(current.id)
                if later := [s.id for s in senses if s.synset not in self._change.synsets]:
                    self._refuse(f"The word {current.lemma} has gained senses", later)
            work.update(current, **fields)

    def _recreate(self, difference: Difference, record: Any) -> None:
        work, lexicon = self._work, difference.lexicon
        if isinstance(record, Lexicon):
            work.write_lexicon(None, record)
        elif isinstance(record, Link):
            if not work.add_link(record, str(lexicon)):
                self._refuse("An end of one of its links is gone", [record.source, record.target])
        else:
            if isinstance(record, WordRecord) and lexicon in work.lexicons:
                twin = work.find_word(lexicon, record.lemma, record.pos)
                if twin and not self._made_by_change(twin.id):
                    self._same_words[record.id] = twin.id
                    words.absorb(work, twin, record)
                    return
            self._check_references(record)
            work.add(record, lexicon)

    def _made_by_change(self, record_id: str) -> bool:
        return any(history.subject(d) == record_id for d in self._change.differences)

    def _check_references(self, record: Any) -> None:
        if (synset := getattr(record, "synset", None)) and not self._work.get(SynsetRecord, synset):
            self._refuse("A synset that it needs has been deleted", [synset])
        if isinstance(record, SenseRecord) and not self._work.get(WordRecord, record.word):
            self._revive_word(record.word)

    def _revive_word(self, word_id: str) -> None:
        """A word goes with its last sense, which a later change may have deleted."""
        work = self._work
        for later in reversed(
            history.later_changes(work.revision, self._change.revision, [word_id])
        ):
            for difference in later.differences:
                if history.subject(difference) == word_id and not difference.after:
                    word = msgspec.convert(difference.before, WordRecord)
                    if not work.find_word(str(difference.lexicon), word.lemma, word.pos):
                        work.add(word, difference.lexicon)
                        return
        self._refuse("A word that it needs has been deleted", [word_id])

    def _take_back(self, difference: Difference) -> None:
        work, current = self._work, self._current(difference)
        if current is None:
            # A merge may have moved it, or an undo of its deletion may bring it back.
            if difference.kind != "word":
                name, subject = _name(difference.after or {}), history.subject(difference)
                self._refuse(f"The {difference.kind} {name} has been moved or deleted", [subject])
            return
        if isinstance(current, WordRecord) and (later := work.senses_of(current.id)):
            # Later senses may keep the word, but not what the change brought it from another.
            if any((difference.after or {}).get(name) for name in ("forms", "extra")):
                self._refuse(f"The word {current.lemma} has gained senses", [s.id for s in later])
            return
        now, made = values_of(current) or {}, difference.after or {}
        derived = ("name", "rank", "position")
        if moved := [name for name in made if now[name] != made[name] and name not in derived]:
            subject = history.subject(difference)
            self._refuse(f"The {moved[0]} of {_name(now)} has been changed", [subject])
        if isinstance(current, Link):
            work.remove_link(current, str(difference.lexicon))
        elif isinstance(current, Lexicon):
            if any(lexicons.count_records(work.revision, current.id).values()):
                self._refuse(f"The lexicon {current.id} is no longer empty", [])
            work.write_lexicon(current, None)
        else:
            self._check_unattached(current)
            work.remove(current)

    def _check_unattached(self, record: Any) -> None:
        work = self._work
        attached = [" ".join(link.identity) for link, _ in work.links_of(record.id)]
        if isinstance(record, SynsetRecord):
            attached += [sense.id for sense, _ in work.members(record)]
            attached += [comment.id for comment in history.comments(work.revision, [record.id])]
        if attached:
            name = _name(values_of(record) or {})
            self._refuse(f"{name} has gained links, words or comments", attached)

    def _keep_name_unique(self, synset_id: str) -> None:
        work = self._work
        synset = work.synset(synset_id)
        if (
            records.names_taken(work.revision, work.owners[synset_id], synset.name).count(
                synset.name
            )
            > 1
        ):
            lemma, pos, _ = [*synset.name.rsplit(".", 2), "", ""][:3]
            work.update(synset, name=work.free_name(work.owners[synset_id], lemma, pos))

    def _keep_sense_apart(self, sense_id: str) -> None:
        """Later senses may have taken this one's place in its synset or its word's order."""
        work = self._work
        (sense,) = work.many(SenseRecord, [sense_id])
        later = {
            other.id: other
            for other in work.senses_of(sense.word)
            if not self._made_by_change(other.id)
            and (other.rank == sense.rank or other.synset == sense.synset)
        }
        if later and history.later_changes(work.revision, self._change.revision, later):
            if any(other.synset == sense.synset for other in later.values()):
                self._refuse("The word has been added to that synset again", list(later))
            for other in work.senses_of(sense.word):
                if other.rank >= sense.rank and other.id != sense.id:
                    work.update(other, rank=other.rank + 1)

    def _refuse(self, cause: str, subjects: list[str]) -> NoReturn:
        later = history.later_changes(self._work.revision, self._change.revision, subjects)
        in_force = [change for change in later if not change.undone_by] or later
        way = f" In the way: {describe(in_force)}. Undo that first." if in_force else ""
        raise ConflictError(f"Change {self._change.id} cannot be undone. {cause} since.{way}")


def _without_change(now: list[str], before: list[str], after: list[str]) -> list[str] | None:
    """A list with one change's additions and removals taken back, if later ones left them be."""
    added, removed = set(after) - set(before), [item for item in before if item not in after]
    if not (added or removed) or added - set(now) or set(removed) & set(now):
        return None
    return [item for item in now if item not in added] + removed


def _name(values: dict[str, Any]) -> str:
    return str(next(filter(None, map(values.get, ("name", "lemma", "id", "type"))), ""))
