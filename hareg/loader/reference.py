"""The lexicons that Hareg provides by default."""

import hashlib
from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path

from hareg.errors import UnavailableError
from hareg.model import ENGLISH_LEXICON, STARTER_LEXICON, Lexicon, LexiconData, Synset, qualify
from hareg.settings import Settings

_STARTER = Path(__file__).with_name("starter")
_OMW = {
    "omw-am": ("am", "amh", "Amharic"),
    "omw-hi": ("hi", "hin", "Hindi"),
    "omw-ml": ("ml", "mal", "Malayalam"),
}
PROVIDED = (ENGLISH_LEXICON, STARTER_LEXICON, *_OMW)
CORPUS_COUNTS = ("brown", "semcor")


@cache
def edition(lexicon: str) -> str:
    """Changes when a release has a new version of a default lexicon."""
    if lexicon != STARTER_LEXICON:
        return "1"
    sheets = b"".join(path.read_bytes() for path in sorted(_STARTER.glob("*.csv")))
    return hashlib.sha256(sheets).hexdigest()[:12]


def read_provided(
    lexicon: str, settings: Settings, english: Callable[[Collection[str]], dict[str, Synset]]
) -> LexiconData:
    from hareg.loader import omw, sheet
    from hareg.loader.corpora import corpus

    if lexicon == ENGLISH_LEXICON:
        return _read_english(corpus("wordnet", settings))
    if lexicon == STARTER_LEXICON:
        about = Lexicon(
            lexicon,
            "am",
            label="Hareg starter Amharic WordNet",
            license="https://creativecommons.org/licenses/by/4.0/",
            note="Model-written, and not yet reviewed by a native speaker.",
        )
        return sheet.read(sorted(_STARTER.glob("*.csv")), about, english)
    tag, code, name = _OMW[lexicon]
    about = Lexicon(
        lexicon,
        tag,
        label=f"Extended Open Multilingual Wordnet: {name}",
        license="CC BY-SA (Wiktionary) and the Unicode licence (CLDR)",
        url="https://omwn.org/",
        citation="Francis Bond and Ryan Foster. 2013. Linking and Extending an Open Multilingual "
        "Wordnet. ACL.",
        locked=True,
    )
    folder = corpus("extended_omw", settings)
    files = [folder / source / f"wn-{source}-{code}.tab" for source in ("wikt", "cldr")]
    return omw.read(files, about, english)


def by_offset(english: LexiconData) -> Callable[[Collection[str]], dict[str, Synset]]:
    """Finds English synsets by offset, for lexicons that are loaded together with English."""
    records = {synset.id: synset for synset in english.synsets}

    def find(offsets: Collection[str]) -> dict[str, Synset]:
        found = {o: records.get(qualify(ENGLISH_LEXICON, o.replace("-s", "-a"))) for o in offsets}
        return {
            offset: Synset(
                s.id, s.name, s.pos, s.gloss, [], [], s.ili, "en", ENGLISH_LEXICON, s.status
            )
            for offset, s in found.items()
            if s
        }

    return find


def _read_english(folder: Path) -> LexiconData:
    from hareg.loader import wndb

    data = wndb.read(folder, ENGLISH_LEXICON)
    if not data.synsets[0].ili:
        raise UnavailableError(
            f"{folder} is not WordNet 3.0. Delete it, and set HAREG_DATA_SOURCE to nltk or "
            "conda-forge."
        )
    data.lexicon.label = "Princeton WordNet"
    data.lexicon.license = "https://wordnet.princeton.edu/license-and-commercial-use"
    data.lexicon.url = "https://wordnet.princeton.edu/"
    data.lexicon.citation = (
        "Christiane Fellbaum, ed. 1998. WordNet: An Electronic Lexical Database. MIT Press."
    )
    return data


def read_corpus_counts(name: str, settings: Settings, english: LexiconData) -> dict[str, float]:
    from hareg.loader import wndb
    from hareg.loader.corpora import corpus

    return wndb.read_frequencies(corpus("wordnet_ic", settings) / f"ic-{name}.dat", english)
