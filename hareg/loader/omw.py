"""Open Multilingual Wordnet tab files: words, glosses and examples by WordNet 3.0 offset."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

from hareg.errors import InputError
from hareg.files import replacing
from hareg.languages import clean, language_tag
from hareg.loader.builder import GAP, UNLEXICALISED, Builder, English, left_out
from hareg.loader.source import read_text
from hareg.loader.table import tidy_cell
from hareg.loader.unwritten import details
from hareg.model import (
    ENGLISH_LEXICON,
    Finding,
    Lexicon,
    LexiconData,
    SynsetRecord,
    WordRecord,
    qualify,
)

_OFFSET = re.compile(r"([0-9]{1,8})-([nvasr])")
_KIND = re.compile(r"(?:([a-z]{2,3}(?:-[a-z0-9]+)*):)?(lemma|def|exe)(?::(\w+))?", re.IGNORECASE)
_GAPS = (GAP, "PSEUDOGAP!")
_CODES = {"en": "eng", "am": "amh", "hi": "hin", "ml": "mal"}


class _Line(NamedTuple):
    place: str
    offset: str
    code: str  # The language, if the line gives it.
    kind: str
    form: str  # `root` in `arb:lemma:root`.
    text: str


def describe(path: Path) -> dict[str, str]:
    """The label, language, url and license that a file's first line gives."""
    lines = read_text(path).lstrip().split("\n", 100)[:100]
    fields = [clean(field) for field in lines[0].lstrip("# ").split("\t")]
    names = ("label", "language", "url", "license")
    described = dict(zip(names, fields, strict=False)) if lines[0].startswith("#") else {}
    if not described.get("language"):
        kinds = (_KIND.fullmatch(cell) for line in lines for cell in line.split("\t")[1:2])
        described["language"] = next((kind[1] for kind in kinds if kind and kind[1]), "")
    return described


def words(path: Path) -> list[str]:
    return [cell for line in read_text(path).split("\n") for cell in line.split("\t")[2:3]]


def read(paths: Sequence[Path], lexicon: Lexicon, english: English) -> LexiconData:
    """The one lexicon that these files form."""
    builder = Builder(lexicon)
    lines = [
        line
        for path in paths
        for line in _own_language(builder, list(_lines(builder, path, named=len(paths) > 1)))
    ]
    known = english({line.offset for line in lines})
    synsets: dict[str, SynsetRecord] = {}
    latest: dict[str, WordRecord] = {}
    glosses: dict[str, list[str]] = defaultdict(list)
    gaps: set[str] = set()
    for line in lines:
        counterpart = known.get(line.offset)
        if counterpart is None:
            message = f"WordNet 3.0 has no synset {line.offset}, so {line.text[:80]!r} is left out."
            builder.note("left-out", "unknown-offset", message, line.place)
            continue
        if line.offset not in synsets:
            synset = SynsetRecord(qualify(lexicon.id, line.offset), counterpart.pos)
            synset.ili = counterpart.ili
            synsets[line.offset] = builder.add_synset(synset, line.place)
        synset = synsets[line.offset]
        if line.kind == "def":
            glosses[synset.id].append(line.text)
        elif line.kind == "exe":
            synset.examples.append(line.text)
        elif line.form and line.offset in latest:
            _add_form(latest[line.offset], builder.language.spelling(line.text), line.form)
        elif line.form:
            message = f"The {line.form} {line.text[:80]!r} follows no lemma of {line.offset}."
            builder.note("left-out", "form-without-lemma", message, line.place)
        elif line.text in _GAPS:
            gaps.add(synset.id)
        else:
            builder.add_sense(synset, line.text, line.place)
            latest[line.offset] = builder.words[builder.language.spelling(line.text), synset.pos]
    for synset in synsets.values():
        synset.gloss = "; ".join(glosses[synset.id])
        if synset.id in gaps and not builder.members[synset.id]:
            synset.extra = deepcopy(UNLEXICALISED)
    return builder.finish()


def _lines(builder: Builder, path: Path, named: bool) -> Iterator[_Line]:
    for number, text in enumerate(read_text(path).split("\n"), 1):
        cells = [_unquoted(tidy_cell(cell)) for cell in text.split("\t")]
        if not any(cells) or cells[0].startswith("#"):
            continue
        place = f"{path.name}, line {number}" if named else f"line {number}"
        offset = _OFFSET.fullmatch(cells[0].lower())
        if offset is None or len(cells) < 2:
            message = f"{text[:80]!r} is not an offset, a type and a text with tabs between them."
            builder.note("error", "bad-line", message, place)
        elif kind := _KIND.fullmatch(cells[1]):
            lemma = kind[2].lower() == "lemma"
            numbered = not lemma and "".join(cells[2:3]).isdigit()
            value, *rest = cells[3 if numbered else 2 :] or [""]
            if any(rest):
                message = f"The further column {' '.join(rest).strip()[:80]!r} has no meaning."
                builder.note("left-out", "further-column", message, place)
            name = f"{int(offset[1]):08d}-{offset[2].replace('s', 'a')}"
            if value or lemma:
                yield _Line(
                    place, name, (kind[1] or "").lower(), kind[2].lower(), kind[3] or "", value
                )
        else:
            message = f"The type {cells[1][:80]!r} is not lemma, def or exe."
            builder.note("left-out", "unknown-type", message, place)


def _unquoted(cell: str) -> str:
    """A spreadsheet puts quotation marks around a cell that has a comma or such a mark."""
    inner = cell[1:-1]
    if (
        cell[:1] == cell[-1:] == '"'
        and '"' not in inner.replace('""', "")
        and re.search('[",]', inner)
    ):
        return inner.replace('""', '"')
    return cell


def _quoted(cell: str) -> str:
    return cell if _unquoted(cell) == cell else '"{}"'.format(cell.replace('"', '""'))


def _own_language(builder: Builder, lines: list[_Line]) -> list[_Line]:
    """Some files mix in English glosses, or hold two languages."""
    first = {line.code: line.place for line in reversed(lines) if line.code}
    lemmas = Counter(line.code for line in lines if line.kind == "lemma")
    wanted = builder.data.lexicon.language
    asked = (code for code in first if wanted in (code, _tag(code)))
    own = next(asked, None) or max(lemmas or first or [""], key=lambda code: lemmas[code])
    for code, count in Counter(line.code for line in lines).items():
        if code not in ("", own):
            message = (
                f"The lines in another language, {code} ({count:,}), need a lexicon of their own."
            )
            builder.note("left-out", "other-language", message, first[code])
    return [line for line in lines if line.code in ("", own)]


def _tag(code: str) -> str:
    try:
        return language_tag(code)
    except InputError:
        return code


def _add_form(word: WordRecord, form: str, kind: str) -> None:
    if form and not (word.extra and form in word.extra["forms"]):
        word.forms.append(form)
        word.extra = word.extra or {"forms": {}}
        tag = {"tag": "Tag", "attributes": {"category": "form"}, "text": kind}
        word.extra["forms"][form] = {"children": [tag]}


def _form_kind(word: WordRecord, form: str) -> str:
    tags = (word.extra or {}).get("forms", {}).get(form, {}).get("children", [])
    kinds = (tag.get("text", "") for tag in tags if tag.get("attributes") == {"category": "form"})
    return next((kind for kind in kinds if re.fullmatch(r"\w+", kind)), "form")


def write(data: LexiconData, path: Path, english: English) -> list[Finding]:
    """Write the synsets that WordNet 3.0 has too, and return what the format could not hold."""
    lexicon = data.lexicon
    known = english({synset.ili for synset in data.synsets if synset.ili})
    offsets = {
        synset.id: match.id.removeprefix(f"{ENGLISH_LEXICON}-")
        for synset in data.synsets
        if (match := known.get(synset.ili or ""))
        and match.lexicon == ENGLISH_LEXICON
        and synset.status != "rejected"
    }
    code = _CODES.get(lexicon.language, lexicon.language)
    by_id = {word.id: word for word in data.words}
    members: dict[str, list[WordRecord]] = defaultdict(list)
    for sense in sorted(data.senses, key=lambda sense: sense.position):
        if sense.word in by_id and sense.status != "rejected":
            members[sense.synset].append(by_id[sense.word])
    rows = [[f"# {lexicon.label or lexicon.id}", code, lexicon.url, lexicon.license]]
    for synset in sorted(data.synsets, key=lambda synset: offsets.get(synset.id, "")):
        if (offset := offsets.get(synset.id)) is None:
            continue
        for word in members[synset.id]:
            rows.append([offset, f"{code}:lemma", word.lemma])
            rows += [[offset, f"{code}:lemma:{_form_kind(word, f)}", f] for f in word.forms]
        bare = not synset.gloss and not synset.examples
        if not members[synset.id] and (bare or synset.extra == UNLEXICALISED):
            rows.append([offset, f"{code}:lemma", GAP])
        if synset.gloss:
            rows.append([offset, f"{code}:def", "0", synset.gloss])
        rows += [[offset, f"{code}:exe", str(n), text] for n, text in enumerate(synset.examples)]
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for row in rows:
            file.write("\t".join(_quoted(" ".join(cell.split())) for cell in row) + "\n")
    lost = {
        "synsets that are rejected or lack an English link": len(data.synsets) - len(offsets),
        "the difference between synsets of one ILI": len(offsets) - len(set(offsets.values())),
        "links": len(data.links),
        "the status of drafts": sum(synset.status == "draft" for synset in data.synsets),
        "the order of a word's senses": sum(sense.rank == 2 for sense in data.senses),
    }
    return left_out(lost | details(data, held={"forms"}), "OMW tab")
