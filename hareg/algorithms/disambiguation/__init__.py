"""Word sense disambiguation: one module a method, over the records of `problem`."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from hareg.errors import check_choice

if TYPE_CHECKING:
    from hareg.algorithms.disambiguation.problem import Adviser, Knowledge, Method, Options

METHODS = ("crow", "adcsa", "wup-lch", "lesk", "pagerank", "first-sense")
SEARCHING_METHODS = ("crow", "adcsa")
ENCODERS = ("small", "base", "large")
BASELINE = "first-sense"


def method_named(name: str) -> "Method":
    found: Method = _module(name).disambiguate
    return found


def adviser_of(
    name: str, knowledge: "Knowledge", lang: str, options: "Options"
) -> "Adviser | None":
    """A method's help with tagging raw text, if it has any."""
    adviser = getattr(_module(name), "adviser", None)
    return adviser(knowledge, lang, options) if adviser else None


def _module(name: str) -> ModuleType:
    """Methods are imported when asked for, since some bring heavy libraries."""
    return import_module(f"{__name__}.{check_choice('method', name, METHODS).replace('-', '_')}")
