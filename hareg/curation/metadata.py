"""Keeping what a file said about records (their `extra`) true through edits."""

from difflib import SequenceMatcher
from functools import partial
from typing import Any

from hareg.model import Extra, SynsetRecord

# These tell of one record, and would be untrue of the record that takes it in.
_OWN = ("id", "dc:identifier", "lexicalized", "proposals", "satellite")
_REWORDED_BELOW, _MOST_COMPARED = 0.6, 10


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
        elif prose or name == "note" or name.startswith("dc:"):
            whole[name] = "; ".join(dict.fromkeys(f"{kept[name]}; {value}".split("; ")))
    return whole


def _children(kept: list[Any], gone: list[Any]) -> list[Any]:
    # WN-LMF allows one ILI definition, after the other definitions.
    defined = any(child["tag"] == "ILIDefinition" for child in kept)
    new = [c for c in gone if c not in kept and not (defined and c["tag"] == "ILIDefinition")]
    return sorted(kept + new, key=lambda child: child["tag"] == "ILIDefinition")


def joined(target: SynsetRecord, source: SynsetRecord, lang: str) -> tuple[str, Extra]:
    """The gloss and metadata of two synsets as one. Glosses in two languages stay apart."""
    glossed = [synset for synset in (target, source) if synset.gloss]
    spoken = [_about_gloss(synset).get("language", lang) for synset in glossed]
    if len(set(spoken)) < 2:
        gloss = "; ".join(dict.fromkeys(synset.gloss for synset in glossed))
        return gloss, merged(target.extra, source.extra)
    main, further = (source, target) if spoken[1] == lang else (target, source)
    extra = merged(merged(target.extra, source.extra), _as_further_definition(further)) or {}
    return main.gloss, extra | {"definition": _about_gloss(main)}


def _about_gloss(synset: SynsetRecord) -> dict[str, str]:
    return dict((synset.extra or {}).get("definition", {}))


def _as_further_definition(synset: SynsetRecord) -> Extra:
    definition = {"tag": "Definition", "attributes": _about_gloss(synset), "text": synset.gloss}
    return {"children": [definition]}


def with_examples(extra: Extra, old: list[str], new: list[str]) -> Extra:
    """A corrected example keeps its source and confidence."""
    known = dict((extra or {}).get("examples", {}))
    gone = [text for text in old if text in known and text not in new]
    for text in (text for text in new if text not in old and gone):
        nearest = max(gone[:_MOST_COMPARED], key=partial(_likeness, text))
        if _is_corrected(nearest, text):
            known[text] = known.pop(nearest)
            gone.remove(nearest)
    return {**extra, "examples": known} if extra and known else extra


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one[:200], other[:200], autojunk=False).ratio()


def _is_corrected(old: str, new: str) -> bool:
    return _likeness(old, new) >= _REWORDED_BELOW


def of_examples(extra: Extra, texts: list[str]) -> Extra:
    known = (extra or {}).get("examples", {})
    moving = {text: known[text] for text in texts if text in known}
    return {"examples": moving} if moving else None


def with_gloss(synset: SynsetRecord, gloss: str, lang: str) -> Extra:
    """A corrected gloss keeps its language and source; one that is written anew does not. The old
    one then stays as a further definition, if it was in another language."""
    extra = dict(synset.extra or {})
    about = extra.pop("definition", None)
    if not about or _is_corrected(synset.gloss, gloss):
        return synset.extra
    if about.get("language", lang) != lang and gloss:
        return merged(extra, _as_further_definition(synset))
    return extra or None
