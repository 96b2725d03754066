"""How far a lexicon has come: its counts, drafts and gaps."""

from collections import Counter

from hareg.queries.gateway import Reader
from hareg.relations import BY_TYPE

_SYNSETS = {"LABEL": "Synset"}


def drafts(
    reader: Reader, lexicon: str, proposals: bool, offset: int, limit: int
) -> tuple[int, list[str]]:
    """How many synsets await review, and one page of their ids."""
    values = {"lexicon": lexicon, "proposals": proposals, "offset": offset, "limit": limit}
    total, ids = reader.run("drafts", _SYNSETS, **values)[0]
    return total, ids


def listed_synsets(
    reader: Reader, lexicon: str, status: str | None, offset: int, limit: int
) -> tuple[int, list[str]]:
    """How many synsets have the status, and one page of their ids in the order of their names."""
    values = {"lexicon": lexicon, "status": status, "offset": offset, "limit": limit}
    total, ids = reader.run("listed_synsets", _SYNSETS, **values)[0]
    return total, ids


def synset_counts(reader: Reader, lexicon: str) -> tuple[Counter[str], Counter[str], int, int]:
    """Synsets by part of speech and by status, those linked to English, and their examples."""
    by_pos, by_status, linked, examples = Counter[str](), Counter[str](), 0, 0
    for pos, status, count, with_ili, said in reader.run(
        "synset_counts", _SYNSETS, lexicon=lexicon
    ):
        by_pos[pos] += count
        by_status[status] += count
        linked, examples = linked + with_ili, examples + said
    return by_pos, by_status, linked, examples


def link_counts(reader: Reader, lexicon: str) -> Counter[str]:
    counts = Counter[str]()
    for label in ("Synset", "Sense"):
        for kind, count in reader.run("link_counts", {"LABEL": label}, lexicon=lexicon):
            if kind in BY_TYPE:
                counts["troponym" if kind == "TROPONYM_OF" else BY_TYPE[kind].name] += count
    return counts


def core_concepts(reader: Reader, pivot: str, limit: int) -> list[str]:
    return [ili for (ili,) in reader.run("core_concepts", pivot=pivot, limit=limit)]


def worded_concepts(reader: Reader, lexicon: str) -> set[str]:
    return set(reader.run("worded_concepts", _SYNSETS, lexicon=lexicon)[0][0])
