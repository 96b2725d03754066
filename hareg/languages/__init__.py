"""One module a language, named by its tag. A language without one gets the plain `Language`."""

import re
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec

from hareg.errors import InputError
from hareg.languages.base import Candidate, Language, Span, clean

__all__ = ["Candidate", "Language", "Span", "clean", "is_english", "language", "language_tag"]

_THREE_LETTER_TAGS = {"eng": "en", "amh": "am", "hin": "hi", "mal": "ml"}
_TAG = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{1,8}){0,6}")


def language_tag(spelling: str) -> str:
    """The BCP 47 tag for `am`, `AM` or `amh`."""
    primary, hyphen, rest = spelling.strip().replace("_", "-").partition("-")
    tag = _THREE_LETTER_TAGS.get(primary.lower(), primary.lower()) + hyphen + rest
    if not _TAG.fullmatch(tag):
        raise InputError(f"{spelling[:80]!r} is not a language tag such as en, am, hi or ml.")
    return tag


@lru_cache(maxsize=256)
def language(spelling: str) -> Language:
    tag = language_tag(spelling)
    # Shared modules have names of four letters or more, so no tag can name one.
    module = f"{__name__}.{tag.partition('-')[0]}"
    if find_spec(module) is None:
        return Language(tag)
    found: Language = import_module(module).LANGUAGE
    return found


def is_english(tag: str) -> bool:
    return tag.partition("-")[0] == "en"
