"""A bilingual dictionary (word, part of speech, English glosses) as a draft wordnet."""

import re
from collections.abc import Sequence
from pathlib import Path

from hareg.algorithms.inventory import Entry, Inventory
from hareg.errors import InputError
from hareg.loader.builder import Builder, written_pos
from hareg.loader.dictionary_proposals import Proposer
from hareg.loader.sheet import split_names
from hareg.loader.table import Row, Table, read_table
from hareg.model import Lexicon, LexiconData, SynsetRecord
from hareg.progress import bar

# A row is linked if its best proposal reaches this, and this share of all its proposals together.
LINKED, _LINKED_SHARE = 0.06, 0.37
CONFIDENT = 0.65
_PROPOSALS_KEPT = 5
_NOT_LATIN = re.compile(r"[\W\d]*[^\W\x00-\u024f]")
_COLUMNS = {
    "word": ("lemma", "headword", "entry", "amharic", "ቃል"),
    "pos": ("part of speech", "word class", "category", "የቃል ክፍል"),
    "gloss": ("glosses", "english", "english gloss", "translation", "meaning", "definition"),
    "note": ("remark", "comment", "usage"),
}


def _table(path: Path) -> Table:
    required, repeatable = ("word", "pos", "gloss"), ("gloss", "note")
    return read_table(path, _COLUMNS, required, repeatable=repeatable, headerless=True)


def words(path: Path) -> list[str]:
    return [row.cells["word"] for row in _table(path).rows]


def read_rows(builder: Builder, paths: Sequence[Path]) -> list[tuple[Row, str]]:
    """The usable rows, each with its part of speech. A dictionary's odd rows block nothing."""
    rows = []
    for row in builder.rows(paths, _table):
        try:
            if not split_names(row.cells["word"]) or not row.cells["gloss"]:
                raise InputError("The row lacks a word or an English gloss.")
            rows.append((row, written_pos(row.cells["pos"])))
        except InputError as error:
            builder.note("left-out", "incomplete-row", str(error), row.place)
    return rows


def read(paths: Sequence[Path], lexicon: Lexicon, inventory: Inventory) -> LexiconData:
    """Rows that mean the same English synset share a synset; a doubtful row has its own."""
    builder, proposer = Builder(lexicon), Proposer(inventory)
    rows = read_rows(builder, paths)
    if not rows:
        raise InputError(
            "No row has a word, a part of speech and English glosses. Give the columns in that "
            "order, or under a header that names them."
        )
    synsets: dict[str, SynsetRecord] = {}
    notes: dict[str, dict[str, None]] = {}  # Of all the rows that give one sense.
    for row, pos in bar(rows, "Proposing", unit=" rows"):
        cells = row.cells
        # Beside the English, a row may define the word in its own language.
        glosses = cells["gloss"].split("|")
        own = [gloss for gloss in glosses if _NOT_LATIN.match(gloss)]
        english = "|".join(gloss for gloss in glosses if gloss not in own)
        proposals = proposer.propose(english, pos)
        confidence = round(proposals[0][1], 3) if proposals else 0.0
        needed = max(LINKED, _LINKED_SHARE * sum(chance for _, chance in proposals))
        ili = proposals[0][0].ili if confidence >= needed else None
        synset_id = builder.mint("c", *([ili] if ili else [cells["word"], pos, cells["gloss"]]))
        if synset_id not in synsets:
            gloss = "; ".join(own) or english
            synset = SynsetRecord(synset_id, pos, gloss=gloss, ili=ili, status="draft")
            if not ili:
                synset.extra = {"proposals": [_shown(*p) for p in proposals[:_PROPOSALS_KEPT]]}
            synsets[synset_id] = builder.add_synset(synset, row.place)
        note = "; ".join(filter(None, [cells["gloss"], cells["note"], *row.others.values()]))
        for word in split_names(cells["word"]):
            sense = builder.add_typed_word(synsets[synset_id], word, row.place)
            notes.setdefault(sense.id, {})[note] = None
            sense.confidence = max(confidence, sense.confidence or 0)
            sense.extra = {"attributes": {"note": " / ".join(notes[sense.id])}}
    return builder.finish()


def _shown(entry: Entry, confidence: float) -> dict[str, object]:
    return {"ili": entry.ili, "name": entry.name, "confidence": round(confidence, 3)}


def tally(data: LexiconData) -> dict[str, int]:
    """How many senses are linked to English, how many of those confidently, and the rest."""
    linked = {synset.id for synset in data.synsets if synset.ili}
    confidences = [sense.confidence or 0 for sense in data.senses if sense.synset in linked]
    return {
        "proposed": len(confidences),
        "confident": sum(confidence >= CONFIDENT for confidence in confidences),
        "for_review": len(data.senses) - len(confidences),
    }
