"""The codes of WordNet's database files, from its wndb, wninput and lexnames manual pages."""

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
TYPE_DIGITS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}

POINTERS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "#m": "holo_member",
    "#p": "holo_part",
    "#s": "holo_substance",
    "=": "attribute",
    "+": "derivation",
    ";c": "domain_topic",
    ";r": "domain_region",
    ";u": "exemplifies",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "verb_group",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
MIRRORS = frozenset(["~", "~i", "%m", "%p", "%s", "-c", "-r", "-u"])

_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food
    group location motive object person phenomenon plant possession process quantity relation shape
    state substance time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation
    emotion motion perception possession social stative weather"""
LEXFILES = dict(
    enumerate(
        [
            *("adj.all", "adj.pert", "adv.all"),
            *(f"noun.{name}" for name in _NOUN_FILES.split()),
            *(f"verb.{name}" for name in _VERB_FILES.split()),
            "adj.ppl",
        ]
    )
)

FRAMES = {
    1: "Something ----s",
    2: "Somebody ----s",
    3: "It is ----ing",
    4: "Something is ----ing PP",
    5: "Something ----s something Adjective/Noun",
    6: "Something ----s Adjective/Noun",
    7: "Somebody ----s Adjective",
    8: "Somebody ----s something",
    9: "Somebody ----s somebody",
    10: "Something ----s somebody",
    11: "Something ----s something",
    12: "Something ----s to somebody",
    13: "Somebody ----s on something",
    14: "Somebody ----s somebody something",
    15: "Somebody ----s something to somebody",
    16: "Somebody ----s something from somebody",
    17: "Somebody ----s somebody with something",
    18: "Somebody ----s somebody of something",
    19: "Somebody ----s something on somebody",
    20: "Somebody ----s somebody PP",
    21: "Somebody ----s something PP",
    22: "Somebody ----s PP",
    23: "Somebody's (body part) ----s",
    24: "Somebody ----s somebody to INFINITIVE",
    25: "Somebody ----s somebody INFINITIVE",
    26: "Somebody ----s that CLAUSE",
    27: "Somebody ----s to somebody",
    28: "Somebody ----s to INFINITIVE",
    29: "Somebody ----s whether INFINITIVE",
    30: "Somebody ----s somebody into V-ing something",
    31: "Somebody ----s something with something",
    32: "Somebody ----s INFINITIVE",
    33: "Somebody ----s VERB-ing",
    34: "It ----s that CLAUSE",
    35: "Something ----s INFINITIVE",
    36: "Somebody ----s at something",
    37: "Somebody ----s for something",
    38: "Somebody ----s on somebody",
    39: "Somebody ----s out of somebody",
}
