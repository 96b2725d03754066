"""What WN-LMF 1.4 allows, and how Hareg's ids and relations are spelt in it."""

import re
from hashlib import blake2b

_META = frozenset(
    """dc:contributor dc:coverage dc:creator dc:date dc:description dc:format dc:identifier
    dc:publisher dc:relation dc:rights dc:source dc:subject dc:title dc:type
    status note confidenceScore""".split()  # noqa: SIM905
)
LEXICON_FIELDS = ("label", "email", "license", "version", "url", "citation", "note")
_LEXICON = _META | {"id", "language", *LEXICON_FIELDS}
# Versions 1.0 to 1.3 are subsets of this, but for `id` where 1.4 has `ref`.
ATTRIBUTES: dict[str, frozenset[str] | set[str]] = {
    "LexicalResource": set(),
    "Lexicon": _LEXICON | {"logo"},
    "LexiconExtension": _LEXICON,
    "Requires": {"id", "ref", "version", "url"},
    "Extends": {"id", "ref", "version", "url"},
    "LexicalEntry": _META | {"id", "index"},
    "Lemma": {"writtenForm", "script", "partOfSpeech"},
    "Form": {"id", "writtenForm", "script"},
    "Pronunciation": {"xml:space", "variety", "notation", "phonemic", "audio"},
    "Tag": {"xml:space", "category"},
    "Sense": _META | {"id", "synset", "n", "lexicalized", "adjposition", "subcat"},
    "Synset": _META | {"id", "ili", "partOfSpeech", "lexicalized", "members", "lexfile"},
    "Definition": _META | {"xml:space", "language", "sourceSense"},
    "ILIDefinition": _META | {"xml:space"},
    "Example": _META | {"xml:space", "language"},
    "Count": _META | {"xml:space"},
    "SynsetRelation": _META | {"target", "relType"},
    "SenseRelation": _META | {"target", "relType"},
    "SyntacticBehaviour": {"id", "subcategorizationFrame", "senses"},
    "ExternalLexicalEntry": {"id"},
    "ExternalLemma": set(),
    "ExternalForm": {"id"},
    "ExternalSense": {"id"},
    "ExternalSynset": {"id"},
}
CHOICES = {
    "lexicalized": ("true", "false"),
    "phonemic": ("true", "false"),
    "adjposition": ("a", "ip", "p"),
}
_RECORDS = ("Requires", "LexicalEntry", "Synset", "SyntacticBehaviour")
_FORM_PARTS = ("Pronunciation", "Tag")
_SENSE_PARTS = ("SenseRelation", "Example", "Count")
# In the order in which they must be written.
CHILDREN: dict[str, tuple[str, ...]] = {
    "": ("LexicalResource",),
    "LexicalResource": ("Lexicon", "LexiconExtension"),
    "Lexicon": _RECORDS,
    "LexiconExtension": ("Extends", *_RECORDS, "ExternalLexicalEntry", "ExternalSynset"),
    "LexicalEntry": ("Lemma", "Form", "Sense", "SyntacticBehaviour"),
    "Lemma": _FORM_PARTS,
    "Form": _FORM_PARTS,
    "Sense": _SENSE_PARTS,
    "Synset": ("Definition", "ILIDefinition", "SynsetRelation", "Example"),
    "ExternalLexicalEntry": (
        *("ExternalLemma", "Form", "ExternalForm"),
        *("Sense", "ExternalSense", "SyntacticBehaviour"),
    ),
    "ExternalLemma": _FORM_PARTS,
    "ExternalForm": _FORM_PARTS,
    "ExternalSense": _SENSE_PARTS,
    "ExternalSynset": ("Definition", "SynsetRelation", "Example"),
}

# Hareg can follow these relations backwards; WN-LMF has no name for that direction.
_ONE_WAY = "also_from other_from"
_ONE_WAY_BETWEEN_SENSES = """has_pertainym has_participle involved_agent involved_instrument
    involved_location involved_result material_of event_of means_of undergoer_of property_of
    state_for used_by destination_of body_part_of vehicle_of"""
UNNAMED = {
    "SynsetRelation": frozenset(_ONE_WAY.split()),
    "SenseRelation": frozenset(f"{_ONE_WAY} {_ONE_WAY_BETWEEN_SENSES}".split()),
}
SYNSET_NAME = re.compile(r".{1,500}\.[a-z]\.[0-9]{2,9}")
SENSE_KEY = re.compile(r"[^%]+%[1-5]:[0-9]{2}:[0-9]{2}:.*")

_NOT_IN_ID = re.compile(r"[^A-Za-z0-9_.-]|^[0-9.-]|_(?=x[0-9A-F]{4})")
_ESCAPE = re.compile(r"_x([0-9A-F]{4,5}|10[0-9A-F]{4})_")


def xml_id(name: str) -> str:
    """An ASCII xsd:ID: any other character becomes `_x1200_`, as in SQL/XML."""
    return _NOT_IN_ID.sub(lambda match: f"_x{ord(match[0]):04X}_", name)


def plain_id(name: str) -> str:
    """The inverse of `xml_id`."""
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)), name) if "_x" in name else name


def frame_id(lexicon: str, frame: str) -> str:
    return f"{lexicon}-frame-{blake2b(frame.encode(), digest_size=5).hexdigest()}"


def hareg_status(written: str) -> str:
    """WN-LMF leaves `status` free; its own examples are valid, checked and unchecked."""
    status = written.strip().lower()
    if status in ("draft", "unchecked", "unverified", "unreviewed", "proposed"):
        return "draft"
    return "rejected" if status in ("rejected", "invalid") else "reviewed"


def likeness(between_verbs: bool) -> str:
    """What WN-LMF's `similar` stands for."""
    return "verb_group" if between_verbs else "similar"
