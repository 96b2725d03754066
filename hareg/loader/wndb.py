"""A WordNet database folder (`data.noun`, `index.noun`, ...): 3.0, 3.1 or Open English WordNet."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hareg.errors import InputError
from hareg.loader.wndb_codes import FILES, FRAMES, LEXFILES, MIRRORS, POINTERS, TYPE_DIGITS
from hareg.model import (
    Finding,
    Lexicon,
    LexiconData,
    SenseRecord,
    SynsetRecord,
    WordRecord,
    synset_name,
)
from hareg.relations import stored_link

# Of WordNet 3.0's offsets in ILI order. Only such data may be given ILIs by position.
_DIGEST_OF_3_0 = "b2863e1b60f41c51771c9285d19a892701bc36a32a38cf66b0f243ebeef63c0a"
_MARKER = re.compile(r"\((a|p|ip)\)")
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:,)])\s*(?=")')
_QUOTED = re.compile(r'"([^"]*)(?:"|$)')


class _Line(NamedTuple):
    """One synset of a data file."""

    place: str
    offset: str
    lexfile: int
    kind: str  # The part of speech, or `s` for a satellite.
    words: list[tuple[str, int]]  # Spelling and lexical id.
    pointers: list[list[str]]  # Symbol, offset, part of speech, word numbers.
    frames: list[tuple[int, int]]  # Frame number and word number.
    gloss: str


def is_database_folder(path: Path) -> bool:
    return any((path / f"data.{name}").is_file() for name in FILES.values())


def read(folder: Path, lexicon_id: str) -> LexiconData:
    if not is_database_folder(folder):
        raise InputError(f"{folder} is not a WordNet database folder: it has no data.noun.")
    data = LexiconData(Lexicon(lexicon_id, "en", label=lexicon_id, locked=True))
    counts = _read_counts(folder)
    lines = {pos: _read_synsets(folder / f"data.{name}") for pos, name in FILES.items()}
    for pos, name in FILES.items():
        order = {row[0]: row[-int(row[2]) :] for _, row in _rows(folder / f"index.{name}", 7)}
        words = _add_synsets(data, pos, lines[pos], order, counts)
        _add_forms(data, folder / f"{name}.exc", words)
    _add_links(data, lines)
    if notice := _version_notice(folder):
        data.lexicon.label, data.lexicon.version = notice.group(0, 1)
    _add_ilis(data)
    return data


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    if not path.is_file():
        return
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path.name} is not UTF-8 text: {error}") from None
    for number, line in enumerate(text.split("\n"), 1):
        # The licence's lines are indented.
        if line and line[0] != " ":
            yield f"{path.name} line {number}", line


def _rows(path: Path, least: int) -> Iterator[tuple[str, list[str]]]:
    for place, line in _lines(path):
        row = line.split()
        if len(row) < least or (least > 2 and not row[2].isdecimal()):
            raise InputError(f"{place} is malformed: {line[:80]!r}")
        yield place, row


def _read_counts(folder: Path) -> dict[str, int]:
    name = "index.sense" if (folder / "index.sense").is_file() else "cntlist.rev"
    rows = (row for _, row in _rows(folder / name, 3) if row[-1].isdecimal())
    return {_MARKER.sub("", row[0]): int(row[-1]) for row in rows}


def _read_synsets(path: Path) -> dict[str, _Line]:
    found = {}
    for place, line in _lines(path):
        head, _, gloss = line.partition("|")
        try:
            offset, lexfile, kind, word_count, *rest = head.split()
            words_end = 2 * int(word_count, 16)
            pointers_end = words_end + 1 + 4 * int(rest[words_end])
            if kind not in TYPE_DIGITS or not words_end or len(rest) < pointers_end:
                raise ValueError
            found[offset] = _Line(
                place,
                offset,
                int(lexfile),
                kind,
                [(rest[i], int(rest[i + 1], 16)) for i in range(0, words_end, 2)],
                [rest[i : i + 4] for i in range(words_end + 1, pointers_end, 4)],
                [
                    (int(rest[i + 1]), int(rest[i + 2], 16))
                    for i in range(pointers_end + 1, len(rest), 3)
                ],
                gloss.strip(),
            )
        except (ValueError, IndexError):
            raise InputError(f"{place} is malformed: {line[:80]!r}") from None
    return found


def _add_synsets(
    data: LexiconData,
    pos: str,
    lines: dict[str, _Line],
    order: dict[str, list[str]],
    counts: dict[str, int],
) -> dict[str, WordRecord]:
    """Add one part of speech's synsets, senses and words; return the words by spelling."""
    prefix = data.lexicon.id
    words: dict[str, WordRecord] = {}
    for line in lines.values():
        synset_id = f"{prefix}-{line.offset}-{pos}"
        data.places[synset_id] = line.place
        key_head = _satellite_head(line, lines) if line.kind == "s" else ":"
        keys: dict[str, str] = {}
        for position, (spelling, lexical_id) in enumerate(line.words, 1):
            marker = _MARKER.search(spelling) if pos == "a" else None
            if marker:
                spelling = spelling[: marker.start()]
            lower = spelling.lower()
            if spelling not in words:
                word_id = f"{prefix}-w{len(data.words) + 1}"
                words[spelling] = WordRecord(word_id, spelling.replace("_", " "), pos)
                data.words.append(words[spelling])
            offsets = order.get(lower, [])
            if line.offset not in offsets:
                raise InputError(f"{line.place}: index.{FILES[pos]} lacks {spelling!r}.")
            key = f"{lower}%{TYPE_DIGITS[line.kind]}:{line.lexfile:02d}:{lexical_id:02d}:{key_head}"
            # Senses that differ only in letter case share a key, unless the index lists both.
            first_key = keys.setdefault(lower, key)
            key = key if key in counts else first_key
            sense = SenseRecord(
                f"{synset_id}-{position}",
                words[spelling].id,
                synset_id,
                offsets.index(line.offset) + 1,
                position,
                key,
                counts.get(key, 0),
                adjposition=marker and marker[1],
            )
            if line.frames:
                frames = dict.fromkeys(n for n, word in line.frames if word in (0, position))
                sense.frames = [FRAMES.get(frame, f"Frame {frame}") for frame in frames]
            data.senses.append(sense)
        head = next(iter(keys))
        # NLTK numbers a satellite among its word's satellites only.
        peers = order[head]
        if line.kind == "s":
            peers = [offset for offset in peers if offset in lines and lines[offset].kind == "s"]
        gloss, examples = _split_gloss(line.gloss)
        name = synset_name(head, line.kind, peers.index(line.offset) + 1)
        synset = SynsetRecord(synset_id, pos, name, gloss, examples, satellite=line.kind == "s")
        synset.lexfile = LEXFILES.get(line.lexfile)
        data.synsets.append(synset)
    return words


def _satellite_head(line: _Line, lines: dict[str, _Line]) -> str:
    for symbol, offset, *_ in line.pointers:
        if symbol == "&" and offset in lines:
            spelling, lexical_id = lines[offset].words[0]
            return f"{_MARKER.sub('', spelling).lower()}:{lexical_id:02d}"
    return ":"


def _split_gloss(text: str) -> tuple[str, list[str]]:
    """The definition and the quoted examples. A quotation inside the definition stays there."""
    first = _FIRST_EXAMPLE.search(text)
    if not first:
        return text.rstrip("; "), []
    rest = text[first.end() :]
    examples = [example.strip() for example in _QUOTED.findall(rest) if example.strip()]
    parts = [text[: first.end()], *_QUOTED.sub(";", rest).split(";")]
    return "; ".join(filter(None, (part.strip(";:, ") for part in parts))), examples


def _add_forms(data: LexiconData, path: Path, words: dict[str, WordRecord]) -> None:
    by_lower: dict[str, list[WordRecord]] = {}
    for spelling, word in words.items():
        by_lower.setdefault(spelling.lower(), []).append(word)
    for place, (form, *bases) in _rows(path, 2):
        form = form.replace("_", " ")
        for base in bases:
            for word in by_lower.get(base.lower(), ()):
                if form not in word.forms:
                    word.forms.append(form)
            if base.lower() not in by_lower:
                message = f"The form {form!r} belongs to {base!r}, which has no sense."
                data.findings.append(Finding("left-out", "form-without-word", message, place))


def _add_links(data: LexiconData, lines: dict[str, dict[str, _Line]]) -> None:
    prefix = data.lexicon.id
    links = {}
    for pos, synsets in lines.items():
        for line in synsets.values():
            for symbol, offset, kind, numbers in line.pointers:
                # Downward pointers repeat upward ones, and one of WordNet 3.0's closes a loop.
                if symbol in MIRRORS:
                    continue
                if symbol not in POINTERS or not re.fullmatch("[0-9a-fA-F]{4}", numbers):
                    message = f"The pointer {symbol} {offset} {kind} {numbers} is not known."
                    data.findings.append(Finding("left-out", "pointer", message, line.place))
                    continue
                source = f"{prefix}-{line.offset}-{pos}"
                target = f"{prefix}-{offset}-{'a' if kind == 's' else kind}"
                if numbers != "0000":
                    source += f"-{int(numbers[:2], 16)}"
                    target += f"-{int(numbers[2:], 16)}"
                name = "verb_group" if symbol == "&" and pos == "v" else POINTERS[symbol]
                link = stored_link(source, name, target, pos)
                links[link.identity] = link
    data.links = list(links.values())


def _version_notice(folder: Path) -> re.Match[str] | None:
    paths = (folder / f"data.{name}" for name in FILES.values())
    with next(filter(Path.is_file, paths)).open(encoding="utf-8") as file:
        return re.search(r"(?:Open )?(?:English )?Word[Nn]et (\d[\d.]*\d)", file.read(4000))


def _add_ilis(data: LexiconData) -> None:
    ordered = sorted(data.synsets, key=lambda synset: ("arvn".index(synset.pos), synset.id))
    skip = len(data.lexicon.id) + 1
    offsets = " ".join(synset.id[skip:] for synset in ordered)
    if hashlib.sha256(offsets.encode()).hexdigest() == _DIGEST_OF_3_0:
        for number, synset in enumerate(ordered, 1):
            synset.ili = f"i{number}"


def read_frequencies(path: Path, data: LexiconData) -> dict[str, float]:
    """From one of NLTK's `wordnet_ic` files: each ILI's share of its part of speech's count."""
    ilis = {synset.id: synset.ili for synset in data.synsets}
    rows = [line.split() for line in path.read_text().splitlines()[1:]]
    totals = dict.fromkeys("nv", 0.0)
    for name, count, *root in rows:
        totals[name[-1]] += float(count) if root else 0
    # The file leaves out some synsets that the corpus never has.
    shares = {synset.ili: 0.0 for synset in data.synsets if synset.ili and synset.pos in totals}
    for name, count, *_ in rows:
        if ili := ilis[f"{data.lexicon.id}-{name[:-1]:0>8}-{name[-1]}"]:
            shares[ili] = float(count) / totals[name[-1]]
    return shares
