"""Reading WN-LMF 1.0 to 1.4: lexicons and extensions, with all their metadata."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from hareg.errors import InputError
from hareg.loader.lmf_links import add_links
from hareg.loader.lmf_parser import Parser, filled
from hareg.loader.lmf_records import Records
from hareg.loader.lmf_schema import frame_id, plain_id
from hareg.model import Lexicon, LexiconData, SenseRecord, name_synsets, qualify

# A word added to another lexicon's synset stands after that synset's own words.
_GUEST_POSITION = 1000


def read(
    path: Path,
    loaded: Iterable[Lexicon] = (),
    lexicon_id: str | None = None,
    lang: str | None = None,
) -> list[LexiconData]:
    """The lexicons of a file, each after those that it builds on.

    An extension's base is in the file or among the `loaded`. `lexicon_id` picks one lexicon of
    several, or renames the only one.
    """
    parser = Parser(path)
    parts: list[Records] = []
    for node in parser:
        if node.tag in ("Lexicon", "LexiconExtension"):
            parts.append(Records(node, lexicon_id, lang))
        else:
            parts[-1].add(node)
    written = [part.written_id for part in parts]
    if not parts:
        raise InputError(f"{path.name} holds no <Lexicon>.")
    if len(set(written)) < len(written):
        raise InputError(f"{path.name} has two lexicons of one id. Put each in its own file.")
    if lexicon_id and len(parts) > 1:
        if lexicon_id not in written:
            names = ", ".join(written)[:200]
            raise InputError(f"{path.name} holds {names}: --lexicon must be one of them, or unset.")
        for part in parts:
            part.data.lexicon.id = part.written_id
    bases = {lexicon.id: lexicon for lexicon in loaded}
    chosen = _importable(parts, bases, lexicon_id)
    siblings = {part.data.lexicon.id: part.data.lexicon for part in chosen}
    for part in chosen:
        _finish(part, _References(part, parts, bases | siblings))
    chosen[0].data.findings += parser.findings()
    return [part.data for part in sorted(chosen, key=lambda part: bool(part.data.lexicon.depends))]


def _importable(
    parts: list[Records], loaded: Mapping[str, Lexicon], only: str | None
) -> list[Records]:
    """Leave out, and report, the lexicons not asked for and the extensions without a base."""
    asked = [part for part in parts if only in (None, part.data.lexicon.id)]
    reasons = {part.written_id: "was not asked for." for part in parts if part not in asked}
    for part in sorted(asked, key=lambda part: "extends" in part.extra):
        base = part.extra.get("extends", {}).get("ref")
        at_hand = any(other.written_id == base not in reasons for other in asked)
        if base is not None and base not in loaded and not at_hand:
            reasons[part.written_id] = f"extends {base[:80]!r}. Import that lexicon first."
    chosen = [part for part in parts if part.written_id not in reasons]
    if not chosen:
        raise InputError(f"The lexicon {asked[0].written_id} {reasons[asked[0].written_id]}")
    for part in parts:
        if reason := reasons.get(part.written_id):
            place = part.data.places.get(part.written_id, "")
            message = f"The lexicon {part.written_id[:80]} {reason}"
            chosen[0].note("left-out", "lexicon", message, place)
    return chosen


class _References:
    """Turns the ids that one lexicon mentions into stored ids, and notes whose they are."""

    def __init__(
        self, part: Records, parts: Sequence[Records], known: Mapping[str, Lexicon]
    ) -> None:
        self.part, self.known = part, known
        self.others = [other for other in parts if other is not part]
        self.base: str = part.extra.get("extends", {}).get("ref", "")
        required = [wanted["ref"] for wanted in part.extra.get("requires", [])]
        inherited = known[self.base].depends if self.base in known else []
        self.owners = sorted({self.base, *required, *inherited} & known.keys(), key=len)
        if self.base:
            self._depend(self.base)
            wanted, there = part.extra["extends"]["version"], known[self.base].version
            if wanted != there:
                message = f"It extends {self.base} {wanted[:80]}, but version {there} is loaded."
                part.note("warning", "base-version", message, "")

    def stored(self, written: str) -> str:
        """An unknown id stays as it is, for the rules to report."""
        if own := self.part.ids.get(written):
            return own
        plain = plain_id(written)
        owner = next((other.written_id for other in self.others if written in other.ids), None)
        if owner is None:
            prefixed = [name for name in self.owners if plain.startswith(f"{name}-")]
            declared = self.base if written in self.part.external else None
            owner = prefixed[-1] if prefixed else declared
        if not owner:
            return plain
        self._depend(owner)
        return qualify(owner, plain)

    def _depend(self, owner: str) -> None:
        lexicon = self.part.data.lexicon
        if owner not in (lexicon.id, *lexicon.depends):
            lexicon.depends.append(owner)
            # WN-LMF lets a lexicon point outside its file only as an extension.
            version = self.known[owner].version if owner in self.known else ""
            self.part.extra.setdefault("extends", {"ref": owner, "version": version})


def _finish(part: Records, references: _References) -> None:
    data, stored = part.data, references.stored
    for sense in data.senses:
        sense.word, sense.synset = stored(sense.word), stored(sense.synset)
    _order_members(part)
    _add_frames(part)
    add_links(part, stored)
    for synset in data.synsets:
        if extra := synset.extra:
            others = (child.get("attributes", {}) for child in extra.get("children", ()))
            for attributes in (extra.get("definition", {}), *others):
                if "sourceSense" in attributes:
                    attributes["sourceSense"] = stored(attributes["sourceSense"])
    added = {stored(written): nodes for written, nodes in part.external.items() if nodes}
    if added:
        message = (
            f"The forms, definitions, examples or counts added to {len(added):,} records of "
            f"{references.base} are kept for export, but do not show in lookups."
        )
        part.note("warning", "external-additions", message, "")
    data.lexicon.extra = (part.extra | filled(external=added)) or None
    name_synsets(data)


def _order_members(part: Records) -> None:
    """Number each synset's senses; one without a part of speech takes that of its first word."""
    members: dict[str, list[SenseRecord]] = defaultdict(list)
    for sense in part.data.senses:
        sense.position = _GUEST_POSITION
        members[sense.synset].append(sense)
    pos = {word.id: word.pos for word in part.data.words}
    for synset in part.data.synsets:
        senses = members[synset.id]
        if len(senses) > 1 and synset.id in part.members:
            # Some wordnets list entries here, not senses.
            order = {part.ids.get(name): at for at, name in enumerate(part.members[synset.id])}
            senses.sort(key=lambda sense: order.get(sense.id, order.get(sense.word, 2**31)))
        for position, sense in enumerate(senses, 1):
            sense.position = position
        synset.pos = synset.pos or (pos.get(senses[0].word, "u") if senses else "u")


def _add_frames(part: Records) -> None:
    senses = {sense.id: sense for sense in part.data.senses} if part.frames else {}
    texts = {f["id"]: f.get("subcategorizationFrame", "") for f in part.frames if "id" in f}
    for sense, names in part.subcats:
        sense.frames = list(dict.fromkeys(texts[name] for name in names if name in texts))
        for name in names:
            if name not in texts:
                message = f"The frame {name[:80]!r} is not defined."
                part.note("left-out", "unknown-frame", message, part.data.places[sense.id])
    for frame in part.frames:
        text = frame.get("subcategorizationFrame", "")
        for written in frame.get("senses", "").split():
            owner = senses.get(part.ids.get(written, ""))
            if owner is None:
                message = (
                    f"The frame {text[:80]!r} names {written[:80]!r}, no sense of its lexicon."
                )
                part.note("left-out", "unknown-frame", message, "")
            elif text not in owner.frames[-100:]:
                owner.frames.append(text)
    named = {
        text: plain_id(name)
        for name, text in texts.items()
        if name != frame_id(part.written_id, text)
    }
    part.extra |= filled(frames=named)
