"""A lexicon's records by id, and the wording that all rules share."""

import re
from collections.abc import Mapping

from hareg.model import Finding, LexiconData, Link
from hareg.relations import BY_TYPE

# XML cannot hold these, or a terminal would act on them. Prose may have tabs and line breaks.
BAD_IN_PROSE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\x9b\ud800-\udfff\ufffe\uffff]")
BAD_IN_NAMES = re.compile(f"[\t\n\r]|{BAD_IN_PROSE.pattern}")


class Context:
    def __init__(self, data: LexiconData, outside: Mapping[str, str]) -> None:
        self.data, self.outside = data, outside
        self.words = {word.id: word for word in data.words}
        self.senses = {sense.id: sense for sense in data.senses}
        self.synsets = {synset.id: synset for synset in data.synsets}

    def kind(self, record_id: str) -> str | None:
        if record_id in self.synsets:
            return "synset"
        if record_id in self.senses:
            return "sense"
        if record_id in self.words:
            return "word"
        return "outside" if record_id in self.outside else None

    def pos(self, synset_id: str) -> str | None:
        synset = self.synsets.get(synset_id)
        return synset.pos if synset else self.outside.get(synset_id)

    def name(self, record_id: str) -> str:
        """What a linguist would call a record."""
        if sense := self.senses.get(record_id):
            return f"{self._plain_name(sense.word)} in {self._plain_name(sense.synset)}"
        return self._plain_name(record_id)

    def _plain_name(self, record_id: str) -> str:
        synset, word = self.synsets.get(record_id), self.words.get(record_id)
        name = ((synset.name if synset else word.lemma if word else "") or record_id)[:80]
        return repr(name) if BAD_IN_NAMES.search(name) else name

    def link(self, link: Link) -> str:
        relation = BY_TYPE[link.type].name
        return f"The {relation} link from {self.name(link.source)} to {self.name(link.target)}"

    def error(self, code: str, subject: str, message: str) -> Finding:
        return Finding("error", code, message, self.data.places.get(subject, ""), subject)

    def warning(self, code: str, subject: str, message: str) -> Finding:
        return Finding("warning", code, message, self.data.places.get(subject, ""), subject)
