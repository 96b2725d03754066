"""The one set of rules behind imports, `hareg validate` and edits.

Only what would break the graph is an error. `rules_warnings` finds what is merely unfinished.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from types import MappingProxyType

from hareg import limits
from hareg.curation.rules_context import BAD_IN_NAMES, BAD_IN_PROSE, Context
from hareg.curation.rules_warnings import warnings
from hareg.model import ILI, LEXICON_ID, PARTS_OF_SPEECH, STATUSES, Finding, LexiconData
from hareg.relations import BY_TYPE, IS_A, PART_OF

_OPEN_POS = ("u", "x")  # Unknown and other clash with nothing.
_OTHER_KIND = {"synset": "sense", "sense": "synset", "both": "word"}
_LOOP_SHOWN = 12
_LARGEST_NUMBER = 2**31 - 1


def check(
    data: LexiconData,
    outside: Mapping[str, str] = MappingProxyType({}),
    errors_only: bool = False,
) -> list[Finding]:
    """What is wrong with `data`, errors first, in time linear in its size.

    `outside` gives the parts of speech of the records beyond `data` that it points to. The
    findings of the reader, `data.findings`, are not repeated.
    """
    context = Context(data, outside)
    found = [
        *_lexicon(context),
        *_ids(context),
        *_words(context),
        *_senses(context),
        *_synsets(context),
        *_links(context),
        *_loops(context, "is-a", IS_A),
        *_loops(context, "part-of", PART_OF),
    ]
    return found if errors_only else [*found, *warnings(context)]


def _texts(
    context: Context, subject: str, what: str, *texts: str | None, prose: bool = False
) -> Iterator[Finding]:
    limit = limits.GLOSS_CHARACTERS if prose else limits.NAME_CHARACTERS
    for text in filter(None, texts):
        if len(text) > limit:
            message = f"The {what} {text[:40]!r}… has {len(text):,} characters; the limit is"
            yield context.error("too-long", subject, f"{message} {limit:,}.")
        elif not text.isprintable() and (
            bad := (BAD_IN_PROSE if prose else BAD_IN_NAMES).search(text)
        ):
            around = text[max(0, bad.start() - 30) : bad.end() + 30]
            message = f"The {what} {around!r} holds the control character U+{ord(bad[0]):04X}."
            yield context.error("control-character", subject, f"{message} Remove it.")


def _lexicon(context: Context) -> Iterator[Finding]:
    lexicon = context.data.lexicon
    if not LEXICON_ID.fullmatch(lexicon.id):
        message = (
            f"{lexicon.id[:80]!r} cannot be a lexicon's id. Choose one of up to 64 Latin letters, "
            "digits, '-', '_' and '.', with a letter first."
        )
        yield context.error("bad-id", lexicon.id, message)
    about = (lexicon.label, lexicon.version, lexicon.license, lexicon.email, lexicon.url)
    about_too = (lexicon.citation, lexicon.note)
    yield from _texts(context, lexicon.id, "metadata", *about, *about_too, prose=True)


def _ids(context: Context) -> Iterator[Finding]:
    data = context.data
    ids = Counter(record.id for kind in (data.words, data.senses, data.synsets) for record in kind)
    for record_id, count in ids.items():
        if count > 1:
            message = f"The id {record_id[:80]!r} is used {count} times."
            yield context.error("doubled-id", record_id, message)
        if len(record_id) > limits.NAME_CHARACTERS or not record_id.isprintable():
            yield from _texts(context, record_id, "id", record_id)


def _choice(context: Context, subject: str, what: str, given: str) -> Finding:
    code, choices = ("bad-status", STATUSES) if what == "status" else ("bad-pos", PARTS_OF_SPEECH)
    message = f"{given[:80]!r} is not a {what}. Choose from: {', '.join(choices)}."
    return context.error(code, subject, message)


def _words(context: Context) -> Iterator[Finding]:
    for word in context.data.words:
        if not word.lemma.strip():
            yield context.error("empty-lemma", word.id, "The lemma is empty.")
        if word.pos not in PARTS_OF_SPEECH:
            yield _choice(context, word.id, "part of speech", word.pos)
        yield from _texts(context, word.id, "word", word.lemma, *word.forms)


def _clash(first: str | None, second: str | None) -> bool:
    known = all(pos in PARTS_OF_SPEECH and pos not in _OPEN_POS for pos in (first, second))
    return first != second and known


def _senses(context: Context) -> Iterator[Finding]:
    words, synsets, outside = context.words, context.synsets, context.outside
    for sense in context.data.senses:
        word, synset = words.get(sense.word), synsets.get(sense.synset)
        word_pos = word.pos if word else outside.get(sense.word)
        synset_pos = synset.pos if synset else outside.get(sense.synset)
        if word_pos is None or synset_pos is None:
            kind, absent = ("word", sense.word) if word_pos is None else ("synset", sense.synset)
            message = f"The {kind} {absent[:80]!r} of the sense {sense.id[:80]!r} does not exist."
            yield context.error("missing-target", sense.id, message)
        elif word_pos != synset_pos and _clash(word_pos, synset_pos):
            message = (
                f"The {PARTS_OF_SPEECH[word_pos]} {context.name(sense.word)} cannot be in the "
                f"{PARTS_OF_SPEECH[synset_pos]} synset {context.name(sense.synset)}."
            )
            yield context.error("pos-mismatch", sense.id, message)
        if sense.status not in STATUSES:
            yield _choice(context, sense.id, "status", sense.status)
        if sense.confidence is not None and not 0 <= sense.confidence <= 1:
            message = f"The confidence {sense.confidence} is not between 0 and 1."
            yield context.error("bad-number", sense.id, message)
        if not (0 <= sense.count <= _LARGEST_NUMBER and 0 <= sense.rank <= _LARGEST_NUMBER):
            message = f"A sense's count and number lie between 0 and {_LARGEST_NUMBER:,}."
            yield context.error("bad-number", sense.id, message)
        if sense.key or sense.frames:
            yield from _texts(context, sense.id, "key or frame", sense.key, *sense.frames)
        if sense.examples:
            yield from _texts(context, sense.id, "example", *sense.examples, prose=True)


def _synsets(context: Context) -> Iterator[Finding]:
    for synset in context.data.synsets:
        if synset.pos not in PARTS_OF_SPEECH:
            yield _choice(context, synset.id, "part of speech", synset.pos)
        if synset.status not in STATUSES:
            yield _choice(context, synset.id, "status", synset.status)
        if synset.ili is not None and not ILI.fullmatch(synset.ili):
            message = f"{synset.ili[:80]!r} is not an ILI, which is i and a number, like i46360."
            yield context.error("bad-ili", synset.id, message)
        yield from _texts(context, synset.id, "gloss", synset.gloss, prose=True)
        if synset.examples:
            yield from _texts(context, synset.id, "example", *synset.examples, prose=True)


def _links(context: Context) -> Iterator[Finding]:
    for link in context.data.links:
        relation = BY_TYPE.get(link.type)
        if relation is None:
            message = f"{link.type[:80]!r} is not a type of link."
            yield context.error("bad-relation", link.source, message)
            continue
        if link.label:
            yield from _texts(context, link.source, "link's label", link.label)
        kinds = context.kind(link.source), context.kind(link.target)
        if None in kinds:
            there, absent = (link.source, link.target) if kinds[0] else (link.target, link.source)
            name = relation.name if kinds[0] else relation.inverse
            message = f"The {name} {absent[:80]!r} of {context.name(there)} does not exist."
            yield context.error("missing-target", there, message)
        elif "word" in kinds or _OTHER_KIND[relation.ends] in kinds:
            ends = "synsets or senses" if relation.ends == "both" else f"{relation.ends}s"
            message = f"{context.link(link)} is no valid link: {relation.name} joins {ends}."
            yield context.error("wrong-ends", link.source, message)
        elif relation.hierarchy == "is-a":
            lower, upper = context.pos(link.source), context.pos(link.target)
            if lower != upper and _clash(lower, upper):
                message = f"{context.link(link)} joins different parts of speech."
                yield context.error("pos-mismatch", link.source, message)
            elif link.type == "TROPONYM_OF" and _clash(lower, "v") and _clash(upper, "v"):
                message = f"Only verbs have troponyms: make {context.name(link.source)} a hyponym."
                yield context.error("pos-mismatch", link.target, message)


def _loops(context: Context, hierarchy: str, types: tuple[str, ...]) -> Iterator[Finding]:
    """A depth-first walk upwards; each link back into the current path closes one loop."""
    above: dict[str, list[str]] = defaultdict(list)
    for link in context.data.links:
        if link.type in types:
            above[link.source].append(link.target)
    for start in list(above):
        path, depth, choices = [start], {start: 0}, [iter(above.pop(start, ()))]
        while path:
            parent = next(choices[-1], None)
            if parent is None:
                del depth[path.pop()]
                choices.pop()
            elif parent in depth:
                at = depth[parent]
                names = [context.name(step) for step in path[at : at + _LOOP_SHOWN]]
                if (more := len(path) - at - _LOOP_SHOWN) > 0:
                    names.append(f"{more:,} more")
                loop = " → ".join([*names, names[0]])
                message = f"The {hierarchy} links form a loop: {loop}. Remove one of them."
                yield context.error(f"{hierarchy}-loop", path[-1], message)
            elif parent in above:
                depth[parent] = len(path)
                path.append(parent)
                choices.append(iter(above.pop(parent)))
