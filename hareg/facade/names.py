"""From any of a synset's names to the synset."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any

from hareg import limits
from hareg.errors import InputError, NotFoundError
from hareg.facade.base import Session
from hareg.languages import clean, language
from hareg.model import ENGLISH_LEXICON, ILI, Sense, Synset, qualify, synset_name
from hareg.queries import lookup
from hareg.queries.state import State

_OFFSET = re.compile(r"(\d{8})-([nvasr])")
_NLTK_NAME = re.compile(r"(.+)\.([nvasrtcpxu])\.([0-9]{1,6})", re.I)
_SENSE_KEY = re.compile(r".+%[1-5]:.*")
_WAYS = ("id", "ili", "sense.key", "name", "rank", "sense.id")

SynsetName = str | Synset | Sense


def name_of(synset: SynsetName) -> str:
    if isinstance(synset, str):
        return synset
    if isinstance(synset, Synset | Sense):
        return synset.id if isinstance(synset, Synset) else synset.synset.id
    raise InputError(f"{synset!r} is neither a word nor a synset.")


def is_synset_name(name: str, state: State) -> bool:
    """Whether `name` is shaped like a synset's name, and so is no word."""
    lexicon, colon, rest = name.partition(":")
    if colon and lexicon in state.lexicons:
        return True
    return has_name_shape(rest if colon and "%" not in lexicon else name)


def has_name_shape(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in (_OFFSET, _NLTK_NAME, _SENSE_KEY, ILI))


def may_be_id(name: str, state: State) -> bool:
    return any(name.startswith(f"{lexicon}-") for lexicon in state.lexicons)


def _split(name: str, state: State) -> tuple[str | None, str]:
    lexicon, colon, rest = clean(name).partition(":")
    return (lexicon, rest) if colon and lexicon in state.lexicons else (None, clean(name))


def _readings(name: str, state: State) -> list[tuple[str, Any]]:
    """Each (way, value) by which `name` may find a synset."""
    lexicon, rest = _split(name, state)
    found: list[tuple[str, Any]] = []
    if lexicon or may_be_id(rest, state):
        whole = qualify(lexicon, rest) if lexicon else rest
        found += [("id", whole), ("sense.id", whole)]
    if ILI.fullmatch(rest):
        found.append(("ili", rest))
    elif offset := _OFFSET.fullmatch(rest):
        pos = offset[2].replace("s", "a")
        found.append(("id", qualify(lexicon or ENGLISH_LEXICON, f"{offset[1]}-{pos}")))
    elif parts := _NLTK_NAME.fullmatch(rest):
        lemma, pos, number = parts[1], parts[2].lower(), int(parts[3])
        found.append(("name", synset_name(lemma, pos, number)))
        keys = {language(known.language).fold(lemma) for known in state.lexicons.values()}
        exact = pos.replace("s", "a"), number, lemma.lower().replace("_", " ")
        found += [("rank", (name, key, *exact)) for key in keys]
    elif "%" in rest:
        found += [("sense.key", rest), ("sense.key", rest.lower())]
    return found


class Names(Session):
    def synset(self, name: SynsetName) -> Synset:
        """The synset with this id, NLTK name, WordNet 3.0 offset, ILI or sense key.

        A name that fits several lexicons means `pwn`'s; `LEXICON:NAME` picks another.
        """
        name = name_of(name)
        return self.view().synsets.get(name) or self.synsets([name])[0]

    def synsets(self, names: Iterable[SynsetName]) -> list[Synset]:
        """Several synsets by their names, in one query. For a word's synsets, see `lookup`."""
        if isinstance(names, str):
            raise InputError(f"`synsets` takes a list of names. For a word, use lookup({names!r}).")
        wanted = [name_of(name) for name in names]
        found = self.find_synsets(wanted)
        for name in wanted:
            if name not in found:
                raise self._unknown_synset(name)
        return [found[name] for name in wanted]

    def find_synsets(self, names: Collection[str]) -> dict[str, Synset]:
        """Like `synsets`, but an unknown name is left out."""
        view = self.view()
        state = view.state
        found = {name: known for name in names if (known := view.synsets.get(name))}
        pending = {
            name: _readings(name, state)
            for name in names
            if name not in found and len(name) <= 2 * limits.NAME_CHARACTERS
        }
        for way in _WAYS:
            askers = defaultdict(list)
            for name, readings in pending.items():
                for value in (value for kind, value in readings if kind == way):
                    askers[value].append(name)
            for value, fits in lookup.find_synsets(self._gateway, state, way, askers).items():
                for name in [value] if way == "rank" else askers[value]:
                    if name in pending and (best := _prefer(name, fits, state)):
                        found[name] = view.synsets.keep(name, best)
                        del pending[name]
        # `amwn:dog.n.01` is the synset of that lexicon for the same concept.
        scoped = {name: parts for name in pending if (parts := _split(name, state))[0]}
        if scoped := {name: p for name, p in scoped.items() if not _split(p[1], state)[0]}:
            plain = self.find_synsets([rest for _, rest in scoped.values() if not ILI.match(rest)])
            by_ili = {
                name: f"{lexicon}:{plain[rest].ili}"
                for name, (lexicon, rest) in scoped.items()
                if rest in plain and plain[rest].ili
            }
            twins = self.find_synsets(list(by_ili.values()))
            found |= {name: twins[twin] for name, twin in by_ili.items() if twin in twins}
        return found

    def _unknown_synset(self, name: str) -> NotFoundError:
        import difflib

        state = self.view().state
        lexicon, rest = _split(name[:200], state)
        message = f"No synset is named {name[:200]!r}."
        if lexicon and lexicon not in state.enabled:
            return NotFoundError(f"{message} The lexicon {lexicon} is disabled.")
        rest = rest.lower().replace(" ", "_")
        near = lookup.names_near(self._gateway, state, f"{rest.partition('.')[0]}.")[:6]
        if rest and not near:
            starts = lookup.names_near(self._gateway, state, rest[:2])
            near = difflib.get_close_matches(rest, starts, 5, 0.75)
        if near:
            return NotFoundError(f"{message} Did you mean {', '.join(dict.fromkeys(near))}?")
        return NotFoundError(
            f"{message} Give an id, a name (dog.n.01), an offset (02084071-n), an ILI (i46360) "
            "or a sense key."
        )


def _prefer(name: str, fits: list[Synset], state: State) -> Synset | None:
    lexicon, rest = _split(name, state)
    fits = [synset for synset in fits if lexicon in (None, synset.lexicon)]
    if len(fits) < 2:
        return fits[0] if fits else None
    order = list(state.lexicons)
    best, *others = sorted(fits, key=lambda synset: (order.index(synset.lexicon), synset.id))
    rivals = [s.id for s in others if not state.nodes[s.lexicon]["reference"]]
    if ILI.fullmatch(rest):
        # Across lexicons one ILI is one concept. Within one, an edit must not fall on either.
        rivals = [s.id for s in others if s.id in rivals and s.lexicon == best.lexicon]
    if rivals and best.lexicon != state.pivot:
        choices = ", ".join([best.id, *rivals])
        raise InputError(f"{name!r} fits several synsets. Use LEXICON:NAME or an id: {choices}.")
    return best
