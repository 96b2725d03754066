"""English."""

import re
import unicodedata
from collections.abc import Sequence

from hareg.languages.base import LETTERS, Advice, Candidate, Find, H, Language, Span, Tag
from hareg.languages.en import morphology
from hareg.languages.en.word_lists import (
    ABBREVIATIONS,
    CONTRACTED,
    NEVER_CONTENT,
    PREFIXES,
    STOP_WORDS,
    TITLES,
)

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ′", "'") | dict.fromkeys("‐‑‒–−", "-") | {"æ": "ae", "œ": "oe", "ø": "o"}
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_END = r"(?![\p{L}\p{N}])"
_CLITIC = rf"(?i:['’](?:s|re|ve|ll|d|m)){_END}"
_SHORTENED = "|".join(map(re.escape, sorted(ABBREVIATIONS | TITLES)))
_EXTENSIONS = "com|org|net|edu|gov|io|csv|docx?|html?|jpe?g|js|json|md|pdf|png|py|txt|xlsx?|xml|zip"
_TOKEN = "|".join(
    [
        rf"(?i:n['’]t){_END}|(?<![(\['‘“\"]){_CLITIC}",
        rf"\p{{L}}{{1,6}}?(?=(?i:n['’]t){_END})|(?i:can(?=not{_END}))",
        r"(?:https?://|www\.)[^\s<>\"]{0,400}[\w/]",
        r"\w[\w.+-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}",
        rf"\w[\w.-]{{0,63}}\.(?:{_EXTENSIONS}){_END}",
        r"(?:\p{L}\.){2,9}",
        rf"(?=\p{{L}}{{1,6}}\.)(?i:{_SHORTENED})\.",
        rf"{LETTERS}(?:(?:[-‐‑&]|(?!{_CLITIC})['’]|(?<=\d)[.,:/](?=\d)){LETTERS}){{0,8}}",
    ]
)
# Not in `told you off the record` or `turned her back on`, but in `picked it up the next day`.
_PARTICLE_APART = re.compile(
    r" (?:it|them|him|her(?! back (?:on|to|straight)\b)|me|us|you) (away|back|(?:up|out|off|down)"
    r"(?! (?:of|the|an?|my|your|his|her|its|our|their)\b(?! (?:next|same|following|other|first"
    r"|last|moment|minute|day|night|week|year|few|bit|little|whole)\b)))\b(?!-)"
)
_ACRONYMS = ("US", "IT", "WHO")
# WordNet's only sense of `go to` is `attend`, which fits under a fifth of SemCor's uses.
_GO_TO = ("go to", "goes to", "going to", "gone to", "went to")
_WORD_BEFORE = re.compile(r"[\w.]*$")
_WORD_AFTER = re.compile(r"\W{0,20}(\w{0,20})(\.?)")


def _is_no_comparative(key: str, found: Sequence[tuple[Candidate, H]]) -> bool:
    kinds = {headword.pos for candidate, headword in found if candidate.key == key}
    return bool(kinds) and not kinds & {"a", "r"} and key not in morphology.ALSO_COMPARATIVE


def _is_acronym(written: Sequence[str], tags: Sequence[Tag], index: int, shouted: bool) -> bool:
    """`IT`, `US` and `WHO` may just be shouted, as in `I HATE IT`."""
    before = written[index - 1] if index else ""
    if not shouted:
        return not (before.isupper() and tags[index - 1].pos == "v")
    opens = not index and written[0] != "IT" and written[1].lower() not in STOP_WORDS
    return opens or before == "THE"


class English(Language):
    stop_words = STOP_WORDS
    prefixes = PREFIXES
    token_pattern = _TOKEN
    sentence_end_pattern = Language.sentence_end_pattern + r"|\n(?=\p{Lu})"
    longest_term = 5

    def fold(self, word: str) -> str:
        if word.isascii():
            return super().fold(word)
        decomposed = unicodedata.normalize("NFKD", word).casefold()
        return super().fold(_ACCENTS.sub("", decomposed).translate(_TYPOGRAPHY))

    def ends_sentence(self, text: str, start: int, end: int) -> bool:
        marks = text[start:end]
        following, stop = _WORD_AFTER.findall(text[end : end + 42])[0]
        opens = following.istitle() and following.lower() in STOP_WORDS and not stop
        if marks == "\n":
            return self.ends_block(text, start) or (opens and following != "I")
        if marks != ".":
            return marks.isspace() or not following.islower()
        word = _WORD_BEFORE.findall(text[max(start - 20, 0) : start])[0].lower()
        if word in TITLES or (word in ("no", "fig", "p") and following.isdigit()):
            return False
        initials = word.replace(".", "").isalpha() and len(word.rpartition(".")[2]) == 1
        return opens if initials or word in ABBREVIATIONS else True

    def tags(
        self,
        text: str,
        tokens: Sequence[Span],
        known: Sequence[str] = (),
        advice: Advice | None = None,
    ) -> list[Tag]:
        from hareg.languages.en.tagger import tagger

        tags = tagger().tags(text, tokens, known, advice)
        written = [text[start:end] for start, end in tokens]
        shouted = len(written) > 1 and "".join(written).isupper()
        content = [word for word in written[1:] if word.lower() not in STOP_WORDS]
        headline = sum(word[0].isupper() for word in written) > 0.7 * len(written) or (
            len(content) > 3 and not any(word.islower() for word in content)
        )
        for index, (word, tag) in enumerate(zip(written, tags, strict=True)):
            if word in _ACRONYMS and _is_acronym(written, tags, index, shouted):
                tags[index] = Tag("n", name=True, attached=tag.attached)
            elif len(word) > 1 and word.isupper() and not shouted and word not in _ACRONYMS:
                tags[index] = tag._replace(name=True)
            elif word.lower() in NEVER_CONTENT:
                tags[index] = Tag(tag.pos, True, False, tag.attached)
            elif tag.pos == "n" and index and word.istitle() and not headline:
                tags[index] = tag._replace(name=True)
            elif tag.pos == "v" and (apart := _PARTICLE_APART.match(text, tokens[index][1])):
                tags[index] = tag._replace(particle=apart[1])
        return tags

    def headwords(self, word: str, tag: Tag, find: Find[H]) -> list[H]:
        from hareg.languages.en.tagger import tagger

        if tag.particle:
            phrasal = [h for h in self.matches(f"{word} {tag.particle}", find) if h.pos == "v"]
            if phrasal:
                return phrasal
        key = self.fold(word)
        if key in _GO_TO:
            return []
        # A capital that opens a sentence or adorns a title does not make a name.
        written = word if tag.name else key
        found = super().headwords(CONTRACTED.get(key, written), tag, find)
        if found and written != key and found[0].lemma == written:
            # `John` is no `john`, whatever the context suggests.
            return [h for h in found if not h.lemma.islower()]
        usual = tagger().usual_lemmas.get(f"{key} {tag.pos}")
        # In lower case, `queens` are `queen` before they are `Queens`.
        common = {headword.lemma for headword in found}
        return sorted(
            found, key=lambda h: (h.lemma.lower() != usual, h.lemma.lower() not in common)
        )

    def opening_keys(self, key: str) -> tuple[str, ...]:
        return morphology.part_keys(key)

    closing_keys = opening_keys

    def candidates(self, word: str) -> list[Candidate]:
        return list(morphology.candidates(self.fold(word)))

    def ranked(self, word: str, find: Find[H]) -> list[tuple[Candidate, H]]:
        found: list[tuple[Candidate, H]] = []
        key = self.fold(word)
        for candidate in morphology.candidates(key):
            if found and found[0][0].cost < morphology.RESPELT <= candidate.cost:
                break
            if candidate.pos == "a" and _is_no_comparative(key, found):
                continue
            stripped = candidate.pos is not None
            found += [
                (candidate, headword)
                for headword in find(candidate.key)
                # `saws` is no form of `see`, though `saw` is.
                if not stripped
                or (
                    headword.pos in str(candidate.pos)
                    and self.fold(headword.lemma) == candidate.key
                )
            ]
        spelling = self.spelling(word)
        if len(found) < 2:
            return found
        # Capitals are a request for the name; their absence says nothing.
        initials = "" if spelling.islower() else spelling[:2]
        spelling = spelling.lower()
        return sorted(
            found,
            key=lambda match: (
                match[0].cost,
                self.fold(match[1].lemma) != match[0].key,
                not match[1].lemma.startswith(initials),
                match[1].lemma.lower() != spelling,
            ),
        )


LANGUAGE = English("en")
