"""Malayalam."""

import re

from hareg.languages.base import words
from hareg.languages.indic import Indic

# Before Unicode 5.1 a chillu was a consonant, a virama and a joiner, and much text still has that.
_CHILLUS = dict(zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True))
_JOINED_CHILLU = re.compile("([ണനരലളക])്\u200d")
_VARIANTS = str.maketrans({"\u200c": None, "\u200d": None, "ൌ": "ൗ", "ൎ": "ർ"})
_NTA = re.compile("ൻ്?റ")
_UNVOICED = str.maketrans("gjdb", "kctp")
_HALF_U = re.compile("ു+്")

# What a noun's last letters become before a vowel, and what they were.
_STEMS = {
    "ത്ത": ("ം",),
    "ങ്ങള": ("ം",),
    "ന": ("ൻ",),
    "ര": ("ർ",),
    "റ": ("ർ",),
    "ല": ("ൽ",),
    "ള": ("ൾ",),
    "ണ": ("ൺ",),
    "ട്ട": ("ട്",),
    "റ്റ": ("റ്",),
    "യ": ("",),
    "വ": ("", "ം"),
    "മ": ("ം",),
    "": ("്",),
}
_CASES = """
    ിൽ ിലെ ിലും ിലേക്ക് ിലൂടെ ിന്റെ ിന് ിനെ ിനോട് ിനും െ ോട് ുടെ ാൽ ും ാണ് ായി ോ
    ുണ്ട് ില്ല ുള്ള ായ ല്ല ായിരുന്നു ിനു ിലുള്ള ോടെ ോടു ിലേക്കു
"""


class Malayalam(Indic):
    stop_words = words(
        """
        ഞാൻ എന്റെ എനിക്ക് എന്നെ ഞങ്ങൾ ഞങ്ങളുടെ നാം നമ്മൾ നമ്മുടെ നീ നിന്റെ നിങ്ങൾ നിങ്ങളുടെ താൻ തന്റെ
        അവൻ അവന്റെ അവനെ അവൾ അവളുടെ അവളെ അവർ അവരുടെ അവരെ അവർക്ക് അദ്ദേഹം ഇവർ അത് അതിന്റെ അതിൽ അതിന്
        ഇത് ഇതിന്റെ ഇതിൽ അവ ഇവ ആ ഈ ഒരു ഏത് എന്ത് ആര് എവിടെ എങ്ങനെ എപ്പോൾ അവിടെ ഇവിടെ അങ്ങനെ ഇങ്ങനെ
        ആണ് അല്ല ഉണ്ട് ഇല്ല ആയി ആയ ആയിരുന്നു ഉള്ള എന്ന എന്ന് എന്നും എന്നാൽ എന്നിവ എങ്കിൽ എങ്കിലും
        പക്ഷേ അല്ലെങ്കിൽ അഥവാ കൂടി കൂടെ ഒപ്പം തന്നെ മാത്രം പോലെ വേണ്ടി കൊണ്ട് നിന്ന് നിന്നും മുതൽ വരെ
        കുറിച്ച് ശേഷം എല്ലാ എല്ലാം ചില പല മറ്റ് ഓരോ
        """
    )
    abbreviations = words("ഡോ ശ്രീ പ്രൊഫ അഡ്വ")
    layers = 2
    endings = (
        *(
            ("na", tuple(stem + case for case in _CASES.split()), bases)
            for stem, bases in _STEMS.items()
        ),
        ("n", ("ു",), ("്",)),
        ("n", ("്",), ("ു",)),
        ("n", ("ന്റെ", "ന്"), ("ൻ",)),
        ("n", ("ക്ക്", "യ്ക്ക്", "ക്കും", "കൾ", "ക്കൾ", "മാർ"), ("",)),
        ("n", ("ുകൾ",), ("്",)),
        ("n", ("ങ്ങൾ",), ("ം",)),
        ("n", ("ന്മാർ",), ("ൻ",)),
        ("n", ("ലുകൾ",), ("ൽ",)),
        ("n", ("റുകൾ",), ("ർ",)),
        ("n", ("ളുകൾ",), ("ൾ",)),
        ("v", ("ുന്നു", "ുന്ന", "ുന്നത്", "ും", "ാൻ", "ുവാൻ", "ണം", "ാം", "ില്ല", "ാതെ", "ൂ"), ("ുക",)),
        ("v", ("ി", "ിയ", "ിയത്"), ("ുക",)),
        ("v", ("ച്ചു", "ച്ച", "ച്ച്", "ത്തു", "ത്ത്", "ന്നു", "ന്ന്"), ("ക്കുക",)),
        ("v", ("ഞ്ഞു", "ഞ്ഞ", "ഞ്ഞ്"), ("യുക",)),
        ("v", ("ട്ടു", "ട്ട", "ട്ട്"), ("ടുക",)),
    )
    irregular = (
        ("വരുക", words("വന്നു വന്ന വന്ന്")),
        ("വരിക", words("വന്നു വന്ന വന്ന് വരുന്നു വരും")),
        ("പോകുക", words("പോയി പോയ")),
        ("കാണുക", words("കണ്ടു കണ്ട കണ്ട്")),
        ("ചെയ്യുക", words("ചെയ്തു ചെയ്ത ചെയ്ത്")),
        ("കേൾക്കുക", words("കേട്ടു കേട്ട കേട്ട്")),
    )

    def latin_key(self, word: str) -> str | None:
        # These two clusters of റ are said with a t.
        return super().latin_key(self.fold(word).replace("റ്റ", "ട്ട").replace("ന്റ", "ന്ട"))

    def latin_keys(self, query: str) -> list[str]:
        """People write the final half u as u, and a stop inside a word as it is said, voiced."""
        keys = super().latin_keys(query)
        keys += [key[0] + key[1:].translate(_UNVOICED) for key in keys]
        return list(dict.fromkeys(keys + [key[:-1] for key in keys if key[1:].endswith("u")]))

    def unify(self, key: str) -> str:
        key = _JOINED_CHILLU.sub(lambda match: _CHILLUS[match[1]], key).translate(_VARIANTS)
        return _NTA.sub("ന്റ", _HALF_U.sub("്", key))


LANGUAGE = Malayalam("ml")
