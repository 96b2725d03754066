"""One module a language. A language without a module gets the plain `Language`."""

import re
from functools import lru_cache
from importlib import import_module

from hareg.errors import InputError
from hareg.languages.base import Candidate, Language, Span, clean

__all__ = ["Candidate", "Language", "Span", "clean", "language", "language_tag"]

_MODULES: dict[str, str] = {}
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
    module = _MODULES.get(tag.partition("-")[0])
    if module is None:
        return Language(tag)
    found: Language = import_module(f"hareg.languages.{module}").LANGUAGE
    return found
