"""Keeping what a file said about records (their `extra`) true through edits."""

from difflib import SequenceMatcher
from typing import Any

from hareg.model import Extra, SynsetRecord

# These tell of one record, and would be untrue of the record that takes it in.
_OWN = ("id", "dc:identifier", "lexicalized", "proposals", "satellite")
_REWORDED_BELOW = 0.6


def merged(kept: Extra, gone: Extra) -> Extra:
    """Both records' metadata. Differing notes and sources are joined; else `kept` decides."""
    return _merged(kept or {}, gone or {}, prose=False) or None


def _merged(kept: dict[str, Any], gone: dict[str, Any], prose: bool) -> dict[str, Any]:
    whole = dict(kept)
    for name, value in gone.items():
        if name in _OWN and not prose:
            continue
        if isinstance(value, dict):
            if inner := _merged(kept.get(name, {}), value, name == "columns"):
                whole[name] = inner
        elif name == "children" and not prose:
            whole[name] = _children(kept.get(name, []), value)
        elif name not in kept:
            whole[name] = value
        elif value != kept[name] and (prose or name == "note" or name.startswith("dc:")):
            whole[name] = f"{kept[name]}; {value}"
    return whole


def _children(kept: list[Any], gone: list[Any]) -> list[Any]:
    # WN-LMF allows one ILI definition, after the other definitions.
    defined = any(child["tag"] == "ILIDefinition" for child in kept)
    new = [c for c in gone if c not in kept and not (defined and c["tag"] == "ILIDefinition")]
    return sorted(kept + new, key=lambda child: child["tag"] == "ILIDefinition")


def of_examples(extra: Extra, texts: list[str]) -> Extra:
    known = (extra or {}).get("examples", {})
    moving = {text: known[text] for text in texts if text in known}
    return {"examples": moving} if moving else None


def with_gloss(synset: SynsetRecord, gloss: str, lang: str) -> Extra:
    """A corrected gloss keeps its language and source; one that is written anew does not. The old
    one then stays as a further definition, if it was in another language."""
    extra = dict(synset.extra or {})
    about = extra.pop("definition", None)
    likeness = SequenceMatcher(None, synset.gloss[:500], gloss[:500], autojunk=False)
    if not about or likeness.ratio() >= _REWORDED_BELOW:
        return synset.extra
    if about.get("language", lang) != lang and gloss:
        old = {"tag": "Definition", "attributes": about, "text": synset.gloss}
        return merged(extra, {"children": [old]})
    return extra or None
