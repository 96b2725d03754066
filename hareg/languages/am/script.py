"""The Ethiopic script: search folding, and syllables as consonants and vowels."""

import re
import unicodedata
from itertools import islice, product

# A row's first letter and its consonant. Capitals stand for ejectives and palatals.
_ROWS = dict(zip("ሀለመረሰሸቀበቨተቸነኘአከወዘዠየደጀገጠጨጰጸፈፐ", "hlmrsSqbvtcnN'kwzZydjgTCPXfp", strict=True))
# The seven orders and the -wa form. `e` is the first order (ä), `E` the fifth; the sixth has none.
_ORDERS = ("e", "u", "i", "a", "E", "", "o", "W")
VOWELS = "euiaEoW"

_SOUNDS = {
    chr(ord(first) + order): consonant + vowel
    for first, consonant in _ROWS.items()
    for order, vowel in enumerate(_ORDERS)
    if vowel != "W" or consonant not in "hq'kwyg"
} | {"ኋ": "hW", "ቋ": "qW", "ኳ": "kW", "ጓ": "gW", "ሀ": "ha", "አ": "'a"}
_LETTERS = {sound: letter for letter, sound in _SOUNDS.items()} | {
    "ha": "ሀ",
    "he": "ሀ",
    "'a": "አ",
    "'e": "አ",
    "wu": "ው",
    "wW": "ዋ",
    "yW": "ያ",
}
_TO_SOUNDS = str.maketrans(_SOUNDS)
_SYLLABLE = re.compile(f"[^{VOWELS}][{VOWELS}]?")


def _homophones() -> dict[int, str | None]:
    same = {
        chr(ord(rare) + order): chr(ord(common) + order)
        for rare, common in ("ሐሀ", "ኀሀ", "ኸሀ", "ሠሰ", "ዐአ", "ፀጸ")
        for order in range(7)
    }
    same |= dict(zip("ሃሓኃኻኣዓኧዉሧሗዃ", "ሀሀሀሀአአአውሷኋኋ", strict=True))
    # Labialised letters that are said, and mostly now written, as plain o and u.
    same |= dict(zip("ቈቍቊኰኵኲጐጕጒኈኍኊዀዅዂ", "ቆቁቁኮኩኩጎጉጉሆሁሁሆሁሁ", strict=True))
    marks = dict.fromkeys("\u135d\u135e\u135f")
    return str.maketrans({**same, **marks, **dict.fromkeys("፡:-‐‑–።፣፤፥፦፧", " ")})


_HOMOPHONES = _homophones()
_SPELT_OUT = {
    _LETTERS[sound[0] + "u"] + second: letter
    for letter, sound in _SOUNDS.items()
    if sound.endswith("W")
    for second in "ዋአ"
}
_SPELT_OUT_PATTERN = re.compile(f"[{''.join(pair[0] for pair in _SPELT_OUT)}][ዋአ]")


def fold_letters(word: str) -> str:
    """One letter for each sound, no gemination marks, and ቷ for ቱዋ."""
    plain = _SPELT_OUT_PATTERN.sub(lambda m: _SPELT_OUT[m[0]], word.translate(_HOMOPHONES))
    return " ".join(plain.split())


def is_ethiopic(key: str) -> bool:
    """Whether a folded word consists of Amharic letters alone."""
    return bool(key) and all(letter in _SOUNDS for letter in key)


def rows(word: str) -> set[int]:
    """The rows of the alphabet that a word uses. Inflection keeps them; a homophone has others."""
    return {ord(letter) // 8 for letter in word}


def sounds(key: str) -> str:
    """A folded word with one character for each consonant and vowel: ሀረግ is `hareg`."""
    return key.translate(_TO_SOUNDS)


def letters(spoken: str) -> str | None:
    """The inverse of `sounds`; None for what cannot be written."""
    try:
        written = [_LETTERS[syllable] for syllable in _SYLLABLE.findall(spoken)]
    except KeyError:
        return None
    return "".join(written) if spoken[:1] not in VOWELS else None


_ROMAN = str.maketrans(
    {"S": "sh", "c": "ch", "C": "ch", "N": "ny", "Z": "zh", "X": "ts", "T": "t", "P": "p"}
    | {"q": "k", "W": "wa", "E": "e", "'": ""}
)
_SCHOLARLY = str.maketrans(
    {"š": "sh", "č": "ch", "ñ": "ny", "ň": "ny", "ž": "zh", "ǧ": "j", "ṣ": "ts", "ḍ": "ts"}
    | {"ä": "a", "ə": "I", "ǝ": "I", "ɨ": "I", "ï": "I", "ʷ": "w", "q": "k", "x": "sh"}
)
_HABITS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<!t)s['’ʼ]|tz", "ts"),
        ("[^a-zI]", ""),
        ("c+(?![ch])", "ch"),
        ("kh", "h"),
        ("dj", "j"),
        ("ou|oo", "u"),
        ("[uo](?=a)", "w"),
        ("(?<=[aeo])i|(?<=.)i(?=[aou])", "y"),
    )
]
_REPEATS = re.compile(r"([sczt]h|ny|ts|.)\1+")
_MOST_READINGS = 32


def _reduced(roman: str) -> str:
    """Only what all romanisations agree on: e is a, and i and doubling are not written."""
    first = "i" if roman[:1] in ("e", "i", "I") else roman[:1]
    rest = re.sub("[iI]", "", roman[1:]).replace("e", "a")
    return _REPEATS.sub(r"\1", (first + rest).replace("wu", "w"))


def _typed(query: str) -> str:
    roman = unicodedata.normalize("NFD", query.translate(_SCHOLARLY))
    for pattern, replacement in _HABITS:
        roman = pattern.sub(replacement, roman)
    return roman


def latin_key(key: str) -> str:
    """The key that a folded Amharic word shares with its romanisations."""
    if not any(letter in _SOUNDS for letter in key):
        return _reduced(_typed(key).replace("gn", "ny"))
    spoken = sounds("".join(letter for letter in key if letter in _SOUNDS))
    return _reduced(re.sub(f"^'(?![{VOWELS}])", "i", spoken).translate(_ROMAN))


def latin_readings(key: str) -> list[str]:
    """Keys for a romanisation whose e or u may be the sixth order, as in `temhert`."""
    parts = re.split("(gn|(?<=.)[eu](?=.))", _typed(key))
    choices = [{"gn": ("ny", "gn"), "e": ("e", ""), "u": ("u", "")}.get(p, (p,)) for p in parts]
    readings = sorted(islice(product(*choices), _MOST_READINGS), key=lambda r: r.count(""))
    return [_reduced("".join(reading)) for reading in readings]
