"""A lexicon small enough to read: `lemma/pos`, with irregular forms after further slashes."""

from typing import NamedTuple

from hareg.languages import language
from hareg.languages.analysis import analyse


class Headword(NamedTuple):
    lemma: str
    pos: str


class Lexicon:
    def __init__(self, tag, entries):
        self.language = language(tag)
        self.by_key = {}
        for lemma, pos, *forms in (entry.split("/") for entry in entries.split()):
            for spelling in (lemma, *forms):
                headword = Headword(self.language.spelling(lemma), pos)
                self.by_key.setdefault(self.language.fold(spelling), []).append(headword)

    def find(self, key):
        return self.by_key.get(key, [])

    def lemmas(self, word, pos=None):
        """What lookup gives: it fetches the candidates' keys and no others."""
        fetched = {c.key: self.find(c.key) for c in self.language.candidates(word)}
        found = self.language.matches(word, fetched.__getitem__)
        return list(dict.fromkeys(h.lemma for h in found if pos in (None, h.pos)))

    def read(self, text):
        """Each term that has a sense, as `text:lemma/pos`."""
        terms = [t for s in analyse(text, self.language, self.find) for t in s.terms]
        return [f"{t.text}:{t.lemma}/{t.pos}" for t in terms if t.headwords]


def pieces(text, spans):
    return [text[start:end] for start, end in spans]
