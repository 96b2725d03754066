"""Reading the sheet format: one row a synset, in CSV, TSV or xlsx."""

import re
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

from hareg.errors import InputError
from hareg.loader.builder import GAP, Builder, English, written_pos
from hareg.loader.sheet_links import NOTHING, Linker, outside_name
from hareg.loader.table import Row, Table, header_key, read_table
from hareg.model import ILI, STATUSES, Lexicon, LexiconData, Synset, SynsetRecord, qualify
from hareg.relations import STEPS

_FIELDS: dict[str, Sequence[str]] = {
    "id": ("synset id", "መለያ"),
    "word": ("lemma", "headword", "synonym", "ቃል", "ቃላት"),
    "pos": ("part of speech", "word class", "የቃል ክፍል"),
    "gloss": ("definition", "meaning", "ፍቺ", "ፍች", "ትርጉም"),
    "example": ("example sentence", "ምሳሌ"),
    "english": ("english synset", "ili", "pwn", "እንግሊዝኛ"),
    "status": (),
}
_RELATION_SPELLINGS = {
    "hypernym": ("hyperonym", "troponym of"),
    "entails": ("entailment",),
    "causes": ("cause",),
    "similar": ("similar to",),
    "also": ("also see", "see also"),
    **{f"holo_{kind}": (f"{kind} holonym",) for kind in ("part", "member", "substance")},
    **{f"mero_{kind}": (f"{kind} meronym",) for kind in ("part", "member", "substance")},
}
_COLUMNS = _FIELDS | {name: _RELATION_SPELLINGS.get(name, ()) for name in STEPS}
_REPEATABLE = {"word", "example", "english", *STEPS}
_VALUE = re.compile(r"(?:\\[\\|]|[^|])+")


def split_cell(cell: str) -> list[str]:
    """The values of a cell. `|` separates them, and `\\|` is a bar within one."""
    values = (re.sub(r"\\([\\|])", r"\1", value).strip() for value in _VALUE.findall(cell))
    return [value for value in values if value]


def split_names(cell: str) -> list[str]:
    """For words and synsets, which may also stand on separate lines of a cell."""
    return split_cell(cell.replace("\n", " | "))


def join_cell(values: Iterable[str]) -> str:
    return "|".join(value.replace("\\", "\\\\").replace("|", "\\|") for value in values)


def _table(path: Path) -> Table:
    return read_table(path, _COLUMNS, ("word", "pos", "gloss"), repeatable=_REPEATABLE)


def words(path: Path) -> list[str]:
    return [row.cells["word"] for row in _table(path).rows]


def read(paths: Sequence[Path], lexicon: Lexicon, english: English) -> LexiconData:
    """The one lexicon that these sheets form. The order of the rows is the order of the senses."""
    builder = Builder(lexicon)
    rows = builder.rows(paths, _table)
    for header in dict.fromkeys(header for row in rows for header in row.others):
        builder.note("warning", "unknown-column", _unknown_column(header), "header")

    added = [(row, synset) for row in rows if (synset := _add_row(builder, row))]
    links = [
        (synset, name, value)
        for row, synset in added
        for name, cell in row.cells.items()
        if name in STEPS
        for value in split_names(cell)
    ]
    names = {name for row, _ in added for name in split_names(row.cells["english"])}
    known = english(names | {value for *_, value in links if outside_name(value)})
    for row, synset in added:
        _link_to_english(builder, row, synset, known)
    Linker(builder, known).add(links)
    return builder.finish()


def _unknown_column(header: str) -> str:
    close = get_close_matches(header_key(header[:80]), _COLUMNS, 1, 0.75)
    hint = f" Did you mean {close[0]!r}?" if close else ""
    return f"The column {header[:80]!r} is unknown, so it is kept only for sheet exports.{hint}"


def _add_row(builder: Builder, row: Row) -> SynsetRecord | None:
    cells, place = row.cells, row.place
    filled = [*filter(None, cells.values()), *row.others.values()]
    if len(filled) == 1 and not cells["word"]:
        message = f"The row holds only {filled[0][:80]!r}, so it is taken as a remark."
        builder.note("left-out", "remark", message, place)
        return None
    try:
        pos = written_pos(cells["pos"])
    except InputError as error:
        builder.note("error", "bad-pos", str(error), place)
        pos = "u"  # The row stays, so that links to it raise no further errors.
    synset_id = _row_id(builder, row, pos)
    if synset_id is None:
        return None
    status = cells["status"].casefold() or "draft"
    if status not in STATUSES:
        message = f"{cells['status'][:80]!r} is not a status. Choose from: {', '.join(STATUSES)}."
        builder.note("error", "bad-status", message, place, synset_id)
        status = "draft"
    synset = SynsetRecord(synset_id, pos, gloss=cells["gloss"], status=status)
    synset.examples = split_cell(cells["example"])
    synset.satellite = cells["pos"].casefold() == "s"
    synset.extra = {"columns": row.others} if row.others else None
    builder.add_synset(synset, place)
    written = split_names(cells["word"])
    if not written:
        message = f"The word is empty. Fill it in, or write {GAP} if the language has none."
        builder.note("error", "empty-lemma", message, place, synset_id)
    for word in written:
        if word != GAP:
            builder.add_typed_word(synset, word, place)
    return synset


def _row_id(builder: Builder, row: Row, pos: str) -> str | None:
    """The id for a row; None if an earlier row has it."""
    cells = row.cells
    if cells["id"]:
        synset_id = qualify(builder.data.lexicon.id, cells["id"])
        if synset_id not in builder.members:
            return synset_id
        message = f"The id {cells['id'][:80]!r} is also that of {builder.data.places[synset_id]}."
        builder.note("error", "doubled-id", message, row.place, synset_id)
        return None
    lemmas = "|".join(map(builder.language.spelling, split_names(cells["word"])))
    synset_id = builder.mint("c", lemmas, pos, cells["gloss"])
    if synset_id in builder.members:
        return builder.mint("c", synset_id, str(len(builder.members)))
    return synset_id


def _link_to_english(
    builder: Builder, row: Row, synset: SynsetRecord, known: Mapping[str, Synset]
) -> None:
    for name in split_names(row.cells["english"]):
        if name.casefold() in NOTHING:
            continue
        match = known.get(name)
        ili = match.ili if match else name
        if not ili or not ILI.fullmatch(ili):
            message = (
                f"{name[:80]!r} names no English synset. Write a name such as dog.n.01, "
                "an offset such as 02084071-n, an ILI or a sense key."
            )
            builder.note("error", "unknown-english", message, row.place, synset.id)
        elif synset.ili not in (None, ili):
            message = f"A row has one English synset, so {name[:80]!r} needs a row of its own."
            builder.note("error", "several-english", message, row.place, synset.id)
        else:
            synset.ili = ili
