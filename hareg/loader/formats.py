"""The formats by name and by extension, and what a file says of the lexicon that it holds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from hareg.errors import InputError, check_choice
from hareg.loader.source import PACKED, plain_suffix
from hareg.model import LEXICON_ID

IMPORT_FORMATS = ("sheet", "lmf", "omw", "dictionary", "wndb")
# Each is also the extension of its files.
EXPORT_FORMATS = ("xml", "xml.gz", "xml.xz", "csv", "tsv", "xlsx", "tab", "graphml")
_IMPORT_SPELLINGS = {
    **dict.fromkeys(("xml", "wn-lmf"), "lmf"),
    **dict.fromkeys(("csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"), "sheet"),
    "tab": "omw",
}
_EXPORT_SPELLINGS = {"lmf": "xml", "wn-lmf": "xml", "sheet": "csv", "omw": "tab"}
_SCRIPT_LANGUAGES = {"ETHIOPIC": "am", "DEVANAGARI": "hi", "MALAYALAM": "ml"}


def import_format(path: Path, asked: str | None) -> str:
    if not path.exists():
        raise InputError(f"There is no file {path}.")
    if asked:
        name = asked.lower()
        return check_choice("format", _IMPORT_SPELLINGS.get(name, name), IMPORT_FORMATS)
    found = "wndb" if path.is_dir() else _IMPORT_SPELLINGS.get(plain_suffix(path)[1:])
    if found is None:
        raise InputError(
            f"The extension of {path.name} names no format. Unpack it if it is an archive, "
            f"or give --format: {', '.join(IMPORT_FORMATS)}."
        )
    return found


def export_format(path: Path, asked: str | None) -> str:
    if asked:
        name = asked.lower().lstrip(".")
        return check_choice("format", _EXPORT_SPELLINGS.get(name, name), EXPORT_FORMATS)
    found = next((name for name in EXPORT_FORMATS if path.name.lower().endswith(f".{name}")), None)
    if found is None:
        endings = ", ".join(f".{name}" for name in EXPORT_FORMATS)
        raise InputError(f"The extension of {path.name} names no format. End it with: {endings}.")
    return found


def lexicon_id_for(path: Path) -> str:
    """`my-words` for `My Words.csv`."""
    stem = Path(path.stem).stem if path.suffix.lower() in PACKED else path.stem
    name = re.sub(r"[^a-z0-9_.]+", "-", stem.lower()).strip("-")
    if not LEXICON_ID.fullmatch(name):
        raise InputError(f"{path.name} gives no id for the lexicon. Give one with --lexicon.")
    return name


def language_of(words: Iterable[str]) -> str:
    """The language of Hareg's that is written in these words' script."""
    letters = (letter for word in words for letter in word[:20] if letter.isalpha())
    scripts = Counter(unicodedata.name(letter, "").partition(" ")[0] for letter in letters)
    for script, _ in scripts.most_common(1):
        if script in _SCRIPT_LANGUAGES:
            return _SCRIPT_LANGUAGES[script]
    raise InputError("Say which language the words are in with --lang, such as am, en or om.")
