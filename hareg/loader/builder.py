"""What the readers of row-shaped formats share: they name words, and ids are made for them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Literal

from hareg.errors import InputError
from hareg.languages import language
from hareg.loader.table import Row, Table
from hareg.model import (
    Finding,
    Lexicon,
    LexiconData,
    SenseRecord,
    Synset,
    SynsetRecord,
    WordRecord,
    name_synsets,
    part_of_speech,
    qualify,
)

# Resolves synset names of any kind in one batch, leaving out the unknown ones.
English = Callable[[Collection[str]], Mapping[str, Synset]]

# Stands in place of a word where the language has none for a concept.
GAP = "GAP!"
UNLEXICALISED = {"attributes": {"lexicalized": "false"}}

_MOST_ERRORS = 100_000
_POS_NAMES = {
    "n": "ስም ስሞች संज्ञा നാമം propn propernoun nn",
    "v": "ግስ ግሥ ግሶች ግሦች क्रिया ക്രിയ vb vt vi vtr vintr transitiveverb intransitiveverb",
    "a": "ቅጽል ቅፅል ቅጽሎች ቅፅሎች विशेषण വിശേഷണം നാമവിശേഷണം j jj satellite adjectivesatellite",
    "r": "ተውሳከግስ ተውሳከግሥ क्रियाविशेषण ക്രിയാവിശേഷണം rb",
    "c": "መስተጻምር መስተፃምር conj",
    "p": "መስተዋድድ prep preposition postposition adp",
    "x": "ተውላጠስም pron pronoun interj interjection particle det determiner num numeral",
}
_POS_BY_NAME = {name: pos for pos, names in _POS_NAMES.items() for name in names.split()}


def written_pos(cell: str) -> str:
    """The letter for a part of speech as dictionaries write it: `Noun`, `n.`, `v+t`, `ስም`."""
    name = re.sub(r"[\s.+_፡()\-]", "", cell).casefold()
    if name in _POS_BY_NAME:
        return _POS_BY_NAME[name]
    try:
        return part_of_speech(name.removesuffix("s") or name)
    except InputError:
        problem = f"{cell[:80]!r} is not a part of speech" if cell else "No part of speech is given"
        raise InputError(f"{problem}. Write n, v, a or r, or a name such as noun or ስም.") from None


def left_out(counts: Mapping[str, int], format_name: str) -> list[Finding]:
    """What an export could not write, from how many of each thing there were."""
    advice = "" if format_name == "WN-LMF" else " WN-LMF (.xml) holds more."
    return [
        Finding("left-out", "not-exported", f"{format_name} cannot hold {what} ({n:,}).{advice}")
        for what, n in counts.items()
        if n
    ]


class Builder:
    def __init__(self, lexicon: Lexicon) -> None:
        self.data = LexiconData(lexicon)
        self.language = language(lexicon.language)
        self.words: dict[tuple[str, str], WordRecord] = {}
        # Each synset's senses by their lemmas, in order.
        self.members: dict[str, dict[str, SenseRecord]] = {}
        self._sense_counts: dict[str, int] = {}
        self._errors = 0

    def mint(self, kind: str, *content: str) -> str:
        """An opaque ASCII id. It depends only on `content`, so a corrected file keeps its ids."""
        digest = blake2b("\0".join(content).encode(errors="replace"), digest_size=7)
        return qualify(self.data.lexicon.id, f"{kind}{digest.hexdigest()}")

    def note(
        self,
        severity: Literal["error", "warning", "left-out"],
        code: str,
        message: str,
        place: str,
        subject: str = "",
    ) -> None:
        findings = self.data.findings
        findings.append(Finding(severity, code, message, place, subject))
        self._errors += severity == "error"
        if self._errors == _MOST_ERRORS:
            raise InputError(
                f"Reading stopped at {_MOST_ERRORS:,} errors; nothing was stored.", findings
            )

    def rows(self, paths: Sequence[Path], read: Callable[[Path], Table]) -> list[Row]:
        """The rows of all the files. If there are several, each place names its file."""
        rows = []
        for path in paths:
            table, prefix = read(path), f"{path.name}, " if len(paths) > 1 else ""
            for found in table.findings:
                self.note(found.severity, found.code, found.message, prefix + found.place)
            rows += [row._replace(place=prefix + row.place) for row in table.rows]
        return rows

    def add_synset(self, synset: SynsetRecord, place: str) -> SynsetRecord:
        self.data.synsets.append(synset)
        self.data.places[synset.id] = place
        self.members[synset.id] = {}
        return synset

    def add_sense(self, synset: SynsetRecord, written: str, place: str) -> SenseRecord:
        """Make `written` a word of `synset`, unless it is one already."""
        lemma = self.language.spelling(written)
        members = self.members[synset.id]
        if lemma in members:
            return members[lemma]
        word = self.words.get((lemma, synset.pos))
        if word is None:
            word = WordRecord(self.mint("w", lemma, synset.pos), lemma, synset.pos)
            self.words[lemma, synset.pos] = word
            self.data.words.append(word)
            self.data.places[word.id] = place
        rank = self._sense_counts[word.id] = self._sense_counts.get(word.id, 0) + 1
        sense_id = self.mint("s", synset.id.removeprefix(self.data.lexicon.id), lemma)
        sense = SenseRecord(sense_id, word.id, synset.id, rank, len(members) + 1)
        sense.status = synset.status
        members[lemma] = sense
        self.data.senses.append(sense)
        self.data.places[sense.id] = place
        return sense

    def add_typed_word(self, synset: SynsetRecord, written: str, place: str) -> SenseRecord:
        """`add_sense`, with an eye for what goes wrong in a spreadsheet."""
        if re.fullmatch(r"\?[? ]+", written):
            message = (
                f"The word reads {written[:80]!r}: its letters were lost. Save as 'CSV UTF-8'."
            )
            self.note("error", "lost-letters", message, place, synset.id)
        elif re.search("[,;፣፤]", written):
            message = f"{written[:80]!r} is taken as one word. Put | between several."
            self.note("warning", "several-words", message, place, synset.id)
        return self.add_sense(synset, written, place)

    def finish(self) -> LexiconData:
        name_synsets(self.data)
        return self.data
