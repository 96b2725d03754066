"""How often lookup finds the lemma of an inflected Amharic word, and how much news it covers.

    HAREG_EVAL_DATA=FOLDER python benchmarks/amharic_morphology.py [development]

FOLDER/amharic holds `unimorph.tsv` (UniMorph's Amharic table) and `news-paragraphs.txt.xz`.
The lexicon is the starter. A checksum parts the lemmas in two: the rules were written on one half,
and the other is reported.
"""

import csv
import lzma
import os
import sys
from collections import Counter, defaultdict
from importlib.resources import files
from pathlib import Path
from statistics import mean
from typing import NamedTuple
from zlib import crc32

from hareg.languages import language
from hareg.languages.analysis import analyse

AMHARIC = language("am")
KINDS = {"N": ("nouns", "na"), "ADJ": ("adjectives", "na"), "V": ("verbs", "v")}
NEWS_CHARACTERS = 1_000_000


class Headword(NamedTuple):
    lemma: str
    pos: str


def starter():
    """The starter's words, by search key."""
    lexicon = defaultdict(dict)
    for sheet in sorted(Path(str(files("hareg.loader") / "starter")).glob("*.csv")):
        for row in csv.DictReader(sheet.read_text("utf-8").splitlines()):
            for word in row["word"].split("|"):
                lexicon[AMHARIC.fold(word)][Headword(AMHARIC.spelling(word), row["pos"])] = None
    return lambda key: lexicon.get(key, ())


def unimorph(path, find, development=False):
    """For nouns, adjectives and verbs: the count of forms, then means over those forms."""
    forms = set()
    for line in filter(None, path.read_text("utf-8").splitlines()):
        lemma, form, features = line.split("\t")
        kind, pos = KINDS[features.replace(".", ";").split(";")[0]]
        key = AMHARIC.fold(lemma)
        if (crc32(lemma.encode()) % 2 == 0) == development and any(h.pos in pos for h in find(key)):
            forms.add((kind, key, form))
    outcomes = defaultdict(list)
    for kind, key, form in sorted(forms):
        lemmas = list(dict.fromkeys(AMHARIC.fold(h.lemma) for h in AMHARIC.matches(form, find)))
        keys = {candidate.key for candidate in AMHARIC.candidates(form)}
        outcomes[kind].append((key in lemmas, lemmas[:1] == [key], len(lemmas), len(keys)))
    return {
        kind: (len(rows), *map(mean, zip(*rows, strict=True))) for kind, rows in outcomes.items()
    }


def main():
    if "HAREG_EVAL_DATA" not in os.environ:
        sys.exit(__doc__)
    folder, find = Path(os.environ["HAREG_EVAL_DATA"], "amharic"), starter()
    print(f"{'':12}{'forms':>7}{'found':>8}{'first':>8}{'lemmas':>8}{'keys':>8}")
    results = unimorph(folder / "unimorph.tsv", find, "development" in sys.argv)
    for kind, (forms, found, first, lemmas, keys) in results.items():
        print(f"{kind:12}{forms:7}{found:8.1%}{first:8.1%}{lemmas:8.2f}{keys:8.1f}")

    news = lzma.decompress((folder / "news-paragraphs.txt.xz").read_bytes()).decode()
    terms = [
        term
        for sentence in analyse(news[-NEWS_CHARACTERS:], AMHARIC, find)
        for term in sentence.terms
        if term.text[0].isalpha() and AMHARIC.fold(term.text) not in AMHARIC.stop_words
    ]
    found = mean(bool(term.headwords) for term in terms)
    as_written = mean(bool(find(AMHARIC.fold(term.text))) for term in terms)
    print(f"News, {len(terms):,} terms: {found:.1%} found, {as_written:.1%} without morphology")

    keys = {key for term in terms for h in term.headwords if (key := AMHARIC.fold(h.lemma))}
    sharing = Counter(map(AMHARIC.latin_key, keys))
    alone = mean(sharing[AMHARIC.latin_key(key)] == 1 for key in keys)
    print(f"Of their {len(keys):,} lemmas, {alone:.1%} have a Latin key of their own")


if __name__ == "__main__":
    main()
