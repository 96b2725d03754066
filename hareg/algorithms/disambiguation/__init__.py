"""Word sense disambiguation: one module a method, over the records of `problem`."""

from importlib import import_module
from typing import TYPE_CHECKING

from hareg.errors import check_choice

if TYPE_CHECKING:
    from hareg.algorithms.disambiguation.problem import Method

METHODS = ("crow", "adcsa", "wup-lch", "lesk", "pagerank", "first-sense")
SEARCHING_METHODS = ("crow", "adcsa")
ENCODERS = ("small", "base", "large")
BASELINE = "first-sense"


def method_named(name: str) -> "Method":
    """Methods are imported when asked for, since some bring heavy libraries."""
    module = check_choice("method", name, METHODS).replace("-", "_")
    found: Method = import_module(f"{__name__}.{module}").disambiguate
    return found
