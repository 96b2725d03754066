"""Hareg: wordnets in Neo4j, with similarity, disambiguation and curation.

>>> import hareg
>>> with hareg.open() as wn:
...     wn.similarity("dog.n.01", "cat.n.01", measure="path")
0.2
"""

from typing import TYPE_CHECKING

from hareg.errors import HaregError

if TYPE_CHECKING:
    from hareg.settings import Settings
    from hareg.wordnet import Wordnet

__all__ = ["HaregError", "open"]
__version__ = "0.1.0"


def open(settings: "Settings | None" = None) -> "Wordnet":
    """The wordnets of the database that `settings`, by default the environment, names.

    The first call that needs the database starts it and loads whatever is missing.
    """
    from hareg.settings import Settings
    from hareg.wordnet import Wordnet

    return Wordnet(settings or Settings())
