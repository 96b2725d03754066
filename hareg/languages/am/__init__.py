"""Amharic."""

import unicodedata

from hareg.languages.am import script
from hareg.languages.base import Language


class Amharic(Language):
    def spelling(self, word: str) -> str:
        return super().spelling(word.replace("፡", " "))

    def fold(self, word: str) -> str:
        return unicodedata.normalize("NFC", script.fold_letters(super().fold(word)))

    def latin_key(self, word: str) -> str | None:
        return script.latin_key(self.fold(word)) or None

    def latin_keys(self, query: str) -> list[str]:
        keys = [self.latin_key(query), *script.latin_readings(self.fold(query))]
        return [key for key in dict.fromkeys(keys) if key]


LANGUAGE = Amharic("am")
