"""Looking up words, searching, following links and translating."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from hareg import limits
from hareg.algorithms.inventory import Entry, Inventory, Meaning
from hareg.errors import InputError, check_choice, check_limit
from hareg.facade.names import Names, SynsetName
from hareg.languages import language, language_tag
from hareg.model import Sense, Synset, part_of_speech
from hareg.queries import lookup
from hareg.relations import STEPS, names_of, relation_name

if TYPE_CHECKING:
    from hareg.queries.console import Table

Lexicons = str | Iterable[str] | None
# The chosen lexicons of each language, in order of preference.
Scope = tuple[tuple[str, tuple[str, ...]], ...]
_WORDS_PER_QUERY = 5_000


@dataclass(frozen=True, slots=True)
class Hit:
    lemma: str
    match: str  # `word`, `prefix`, `transliteration`, `translation` or `gloss`
    synset: Synset


class Lookup(Names):
    def scope(self, lang: str | None, lexicon: Lexicons = None) -> Scope:
        """The enabled lexicons that `lang` and `lexicon` (names, or one comma list) leave."""
        view = self.view()
        if lexicon and not isinstance(lexicon, str):
            lexicon = ",".join(lexicon)
        if known := view.derived.get(("scope", lang, lexicon or None)):
            return known  # type: ignore[no-any-return]
        names = view.state.enabled
        if isinstance(lexicon, str) and lexicon:
            asked = {check_choice("lexicon", n.strip(), names) for n in lexicon.split(",")}
            names = [name for name in names if name in asked]
        by_language: dict[str, tuple[str, ...]] = {}
        for name in names:
            tag = view.state.lexicons[name].language
            by_language[tag] = (*by_language.get(tag, ()), name)
        if lang:
            tag = language_tag(lang)
            wider = {t: chosen for t, chosen in by_language.items() if t.startswith(f"{tag}-")}
            if tag in by_language or not wider:
                tag = tag if tag in by_language else tag.partition("-")[0]
                if tag not in by_language and lexicon:
                    spoken = ", ".join(by_language)
                    raise InputError(f"The language of {lexicon} is {spoken}, not {tag!r}.")
                if tag not in by_language:
                    raise InputError(
                        f"No enabled lexicon has the language {tag!r}. Choose from: "
                        f"{', '.join(by_language)}; or import, enable or reload a lexicon."
                    )
                wider[tag] = by_language[tag]
            by_language = wider
        scope = tuple(by_language.items())
        if len(view.derived) < 1_000:
            view.derived["scope", lang, lexicon or None] = scope
        return scope

    def lookup(
        self, word: str, lang: str | None = None, pos: str | None = None, lexicon: Lexicons = None
    ) -> list[Sense]:
        """The senses of a word, inflected or not, exact spelling first.

        Without `lang`, the first language that has the word answers, English first. With it, a
        Latin transliteration works too.
        """
        if not isinstance(word, str):
            raise InputError(f"{word!r} is not a word.")
        key = word, self.scope(lang, lexicon), pos and part_of_speech(pos), bool(lang or lexicon)
        remembered = self.view().senses
        senses = remembered.get(key)
        if senses is None:
            meanings = self._meanings([word], *key[1:])[word]
            senses = remembered.keep(key, [meaning.sense() for meaning in meanings])
        return list(senses)

    def _meanings(
        self, words: Collection[str], scope: Scope, pos: str | None, transliterated: bool
    ) -> dict[str, list[Meaning]]:
        for word in words:
            check_limit("Characters in a word", len(word), limits.NAME_CHARACTERS, "Give one word.")
        found: dict[str, list[Meaning]] = {word: [] for word in words}
        for tag, chosen in scope:
            rules = language(tag)
            missing = [word for word, meanings in found.items() if not meanings]
            for start in range(0, len(missing), _WORDS_PER_QUERY):
                batch = missing[start : start + _WORDS_PER_QUERY]
                keys = {candidate.key for word in batch for candidate in rules.candidates(word)}
                held = self._held(keys, chosen, pos)
                found |= {word: held.meanings(word, tag) for word in batch}
            for word in missing if transliterated else ():
                if not found[word] and (latin := self._latin_keys(word, tag)):
                    spelt = lookup.keys_under_latin(self._gateway, latin, list(chosen))
                    held = self._held(spelt, chosen, pos)
                    found[word] = [meaning for key in spelt for meaning in held.under_key(key, tag)]
        return found

    def _held(self, keys: Collection[str], chosen: Collection[str], pos: str | None) -> Inventory:
        entries = (e for e in self._entries_under(keys, chosen) if not pos or e.pos == pos)
        return Inventory(entries, self.view().state.enabled, None)

    def _entries_under(self, keys: Collection[str], chosen: Collection[str]) -> Iterable[Entry]:
        return lookup.entries_under_keys(self._gateway, self.view().state, keys, list(chosen))

    @staticmethod
    def _latin_keys(text: str, tag: str) -> list[str]:
        # A word in the language's own script must not find others that merely sound like it.
        is_latin = all(ord(c) < 0x370 or 0x1E00 <= ord(c) < 0x2070 for c in text)
        return language(tag).latin_keys(text) if is_latin else []

    def search(
        self, text: str, lang: str | None = None, lexicon: Lexicons = None, limit: int = 20
    ) -> list[Hit]:
        """Words by their beginning, transliteration or English equivalent, then by gloss.

        The text is taken literally. Each word comes once, with its first sense.
        """
        check_limit("Results", limit, limits.SEARCH_RESULTS, "Ask for fewer.")
        if limit < 1:
            raise InputError("Ask for at least one result.")
        scope = self.scope(lang, lexicon)
        hits: dict[tuple[str, str], Hit] = {}
        for hit in self._hits(text, scope, bool(lang or lexicon), limit) if text.strip() else ():
            same = hit.synset.id if hit.match == "gloss" else hit.lemma
            hits.setdefault((same, hit.synset.language), hit)
            if len(hits) == limit:
                break
        return list(hits.values())

    def _hits(self, text: str, scope: Scope, narrowed: bool, limit: int) -> Iterable[Hit]:
        state = self.view().state
        for one in scope:
            for meaning in self._meanings([text], (one,), None, True)[text]:
                yield Hit(meaning.lemma, "word", meaning.entry.synset())
        everything = [name for _, chosen in scope for name in chosen]
        if state.pivot and (not narrowed or state.pivot not in everything):
            ilis = [s.synset.ili for s in self.lookup(text, lexicon=state.pivot) if s.synset.ili]
            twins = lookup.find_synsets(self._gateway, state, "ili", ilis)
            for twin in (twin for ili in ilis for twin in twins[ili] if twin.lemmas):
                wanted = narrowed or not state.nodes[twin.lexicon]["reference"]
                if wanted and twin.lexicon in everything and twin.language != "en":
                    yield Hit(twin.lemmas[0], "translation", twin)
        starts = [("key", language(tag).fold(text), "prefix", chosen) for tag, chosen in scope]
        for tag, chosen in scope:
            starts += [("latin", k, "transliteration", chosen) for k in self._latin_keys(text, tag)]
        for by, prefix, match, chosen in starts:
            if prefix:
                arguments = by, prefix, list(chosen), 3 * limit
                for lemma, synset in lookup.words_by_prefix(self._gateway, state, *arguments):
                    yield Hit(lemma, match, synset)
        spellings = {text, *(language(tag).fold(text) for tag, _ in scope)}
        for synset in lookup.synsets_by_gloss(self._gateway, state, spellings, everything, limit):
            yield Hit(synset.lemmas[0] if synset.lemmas else synset.name, "gloss", synset)

    def relations(self, synset: SynsetName) -> dict[str, list[Synset]]:
        """A synset's neighbours under each relation's name, those of its senses included."""
        origin = self.synset(synset)
        return self.relations_of([origin])[origin.id]

    def relations_of(self, synsets: Iterable[Synset]) -> dict[str, dict[str, list[Synset]]]:
        """`relations` for several synsets at once, by their ids."""
        found: dict[str, dict[str, dict[str, Synset]]] = {synset.id: {} for synset in synsets}
        rows = lookup.neighbours(self._gateway, self.view().state, list(found))
        for origin, link_type, forwards, other in rows:
            for name in names_of(link_type, forwards):
                found[origin].setdefault(name, {})[other.id] = other
        return {
            origin: {name: list(named[name].values()) for name in STEPS if name in named}
            for origin, named in found.items()
        }

    def related(self, synset: SynsetName, relation: str, closure: bool = False) -> list[Synset]:
        """The synsets one link away or, with `closure`, any number: nearest first, each once."""
        steps = STEPS[relation_name(relation)]
        state, origin = self.view().state, self.synset(synset)
        found: dict[str, Synset] = {}
        frontier = [origin.id]
        while frontier:
            reached = {s.id: s for s in lookup.follow(self._gateway, state, frontier, steps)}
            frontier = [name for name in reached if name not in found and closure]
            found |= reached
        return [other for other in found.values() if not closure or other.id != origin.id]

    def translate(
        self, synset: SynsetName, lang: str | None = None, lexicon: Lexicons = None
    ) -> list[Synset]:
        """The other synsets for the same concept, by its ILI."""
        origin = self.synset(synset)
        order = [name for _, chosen in self.scope(lang, lexicon) for name in chosen]
        if not origin.ili:
            return []
        twins = lookup.find_synsets(self._gateway, self.view().state, "ili", [origin.ili])
        others = [s for s in twins[origin.ili] if s.lexicon in order and s.id != origin.id]
        return sorted(others, key=lambda other: (order.index(other.lexicon), other.id))

    def counterparts(self, synsets: Iterable[Synset]) -> dict[str, Synset]:
        """By id, the English synset for each of these that is linked to one."""
        pivot = self.view().state.pivot
        names = {
            s.id: f"{pivot}:{s.ili}" for s in synsets if pivot and s.ili and s.lexicon != pivot
        }
        twins = self.find_synsets(list(names.values()))
        return {own: twins[name] for own, name in names.items() if name in twins}

    def cypher(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        rows: int = limits.CYPHER_ROWS,
        seconds: float = limits.CYPHER_SECONDS,
    ) -> "Table":
        """Run a query that only reads. Rows past `rows` are cut, and the result says so."""
        from hareg.queries.console import run_console

        self.view()
        return run_console(self._gateway, query, parameters or {}, rows, seconds)
