"""Finding words and synsets, and following links."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

import msgspec

from hareg.algorithms.inventory import Entry
from hareg.model import Synset
from hareg.queries.gateway import Reader
from hareg.queries.state import State
from hareg.relations import BY_TYPE, names_of

ANY_LINK = "-[link:!IN_SYNSET&!HAS_SENSE]-"
_OWN_NAMES = {(kind, way): names_of(kind, way)[0] for kind in BY_TYPE for way in (True, False)}


def to_synset(row: list[Any]) -> Synset:
    row[4] = [lemma for _, lemma in sorted(row[4])]
    row[5] = row[5] or []
    return Synset(*row)


def to_entry(row: list[Any]) -> Entry:
    row[-2] = [member[1:] for member in sorted(row[-2])]
    links = {(_OWN_NAMES[kind, way], other) for kind, way, other in row[-1] if kind in BY_TYPE}
    row[-1] = sorted(links)
    return msgspec.convert(row, Entry)


def entries_under_keys(
    reader: Reader, state: State, keys: Collection[str], chosen: list[str]
) -> list[Entry]:
    """The synsets of the words and irregular forms that have these keys, without their links."""
    rows = reader.run("entries_under_keys", keys=list(keys), chosen=chosen, lexicons=state.enabled)
    return [to_entry(row) for (row,) in rows]


def keys_under_latin(reader: Reader, latin: list[str], chosen: list[str]) -> list[str]:
    rows = reader.run("keys_under_latin", latin=latin, chosen=chosen)
    likeliest = min((found for found, _ in rows), key=latin.index, default=None)
    return sorted(key for found, key in rows if found == likeliest)


def find_synsets(
    reader: Reader, state: State, by: str, values: Collection[Any]
) -> dict[str, list[Synset]]:
    """Synsets by `id`, `name`, `ili`, `sense.id`, `sense.key`, or `rank`, whose values are
    (name, word key, part of speech, rank, lemma in lower case)."""
    if by == "rank":
        name, slots = "synsets_by_rank", None
    else:
        name = "synsets_by_sense" if by.startswith("sense.") else "synsets_by_property"
        slots = {"PROPERTY": by.removeprefix("sense.")}
    found = defaultdict(list)
    if values:
        for value, row in reader.run(name, slots, values=list(values), lexicons=state.enabled):
            found[value].append(to_synset(row))
    return found


def names_near(reader: Reader, state: State, prefix: str) -> list[str]:
    return [name for (name,) in reader.run("names_near", prefix=prefix, lexicons=state.enabled)]


def words_by_prefix(
    reader: Reader, state: State, by: str, prefix: str, chosen: list[str], limit: int
) -> list[tuple[str, Synset]]:
    """Lemmas whose `key` or `latin` starts so, each with its first sense."""
    values = {"prefix": prefix, "chosen": chosen, "limit": limit, "lexicons": state.enabled}
    rows = reader.run("words_by_prefix", {"PROPERTY": by}, **values)
    return [(lemma, to_synset(row)) for lemma, row in rows]


def synsets_by_gloss(
    reader: Reader, state: State, spellings: Iterable[str], chosen: list[str], limit: int
) -> list[Synset]:
    """Synsets whose gloss has all the words of one of the spellings, best first."""
    # Within quotes Lucene reads only the quote and the backslash as syntax, and those are dropped.
    terms = (re.sub(r'["\\]', " ", spelling).split()[:32] for spelling in spellings)
    query = " ".join("(" + " ".join(f'+"{t}"' for t in words) + ")" for words in terms if words)
    if not query:
        return []
    values = {"query": query, "chosen": chosen, "limit": limit, "lexicons": state.enabled}
    return [to_synset(row) for (row,) in reader.run("synsets_by_gloss", **values)]


def neighbours(reader: Reader, state: State, ids: list[str]) -> list[tuple[str, str, bool, Synset]]:
    """(id, relationship type, forwards, synset) for each link of these synsets or their senses."""
    rows = reader.run("neighbours", {"LINK": ANY_LINK}, ids=ids, lexicons=state.enabled)
    return [(own, kind, way, to_synset(row)) for own, kind, way, row in rows if kind in BY_TYPE]


def follow(
    reader: Reader, state: State, ids: list[str], steps: list[tuple[str, bool]]
) -> list[Synset]:
    """The synsets that one of a relation's (type, forwards) steps leads to."""
    ways = {forwards for _, forwards in steps}
    link = f"-[link:{'|'.join(dict(steps))}]-"
    slots = {"LINK": link if len(ways) == 2 else f"{link}>" if True in ways else f"<{link}"}
    rows = reader.run("neighbours", slots, ids=ids, lexicons=state.enabled)
    return [to_synset(row) for *_, row in rows]
