"""Counting what the row-shaped formats have no column for."""

from collections.abc import Collection

from hareg.loader.builder import UNLEXICALISED
from hareg.model import Extra, LexiconData


def details(data: LexiconData, held: Collection[str]) -> dict[str, int]:
    """How many of each detail `data` has, but for the keys of `extra` that are `held`."""

    def has_more(extra: Extra) -> bool:
        return extra != UNLEXICALISED and any(key not in held for key in extra or ())

    senses = data.senses
    words, synsets = {word.id for word in data.words}, {s.id: s.status for s in data.synsets}
    records = (data.words, senses, data.synsets, data.links)
    return {
        "words without a sense": len(words - {sense.word for sense in senses}),
        "senses that join another lexicon's words or synsets": sum(
            sense.word not in words or sense.synset not in synsets for sense in senses
        ),
        "irregular forms": 0 if "forms" in held else sum(len(word.forms) for word in data.words),
        "sense keys": sum(bool(sense.key) for sense in senses),
        "sense counts": sum(bool(sense.count) for sense in senses),
        "confidences": sum(sense.confidence is not None for sense in senses),
        "a status of a sense's own": sum(
            s.status != synsets.get(s.synset, s.status) for s in senses
        ),
        "examples of single senses": sum(len(sense.examples) for sense in senses),
        "verb frames": sum(len(sense.frames) for sense in senses),
        "adjective positions": sum(bool(sense.adjposition) for sense in senses),
        "lexicographer files": sum(bool(synset.lexfile) for synset in data.synsets),
        "further metadata": sum(has_more(record.extra) for kind in records for record in kind),
    }
