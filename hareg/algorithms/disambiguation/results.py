"""Disambiguated text, as callers get it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from hareg.algorithms.disambiguation.problem import Decision, Document, Word
from hareg.model import Synset


@dataclass(slots=True)
class Alternative:
    key: str
    synset: Synset
    score: float
    confidence: float


@dataclass(slots=True)
class Token:
    """A word or multiword term, `text[start:end]` of the input, and the sense chosen for it."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str | None
    # These two are None only where a trained model answers with the user's own label.
    key: str | None
    synset: Synset | None
    confidence: float
    method: str
    score: float | None = None  # On the method's own scale.
    alternatives: list[Alternative] = field(default_factory=list, repr=False)  # The runners-up.
    evidence: dict[str, Any] | None = field(default=None, repr=False)
    id: str | None = None  # A corpus's name for the instance.
    # From a trained model: the sense as its training data spelt it, and the synset's relations.
    label: str | None = None
    relations: dict[str, list[Synset]] | None = field(default=None, repr=False)


@dataclass(slots=True)
class AnnotatedSentence:
    text: str
    start: int  # In the input; 0 in a corpus, whose offsets start anew in each sentence.
    tokens: list[Token]
    # The start, end, lemma and part of speech of each word that got no sense.
    other_words: list[tuple[int, int, str, str | None]]
    id: str | None = None

    def put(self, token: Token) -> None:
        """Add a token in the place of those that it overlaps, keeping their instance's id."""

        def apart(start: int, end: int) -> bool:
            return end <= token.start or token.end <= start

        token.id = next((t.id for t in self.tokens if t.id and not apart(t.start, t.end)), None)
        kept = [other for other in self.tokens if apart(other.start, other.end)]
        self.tokens = sorted([*kept, token], key=lambda other: other.start)
        self.other_words = [word for word in self.other_words if apart(*word[:2])]


def annotated(
    document: Document, decisions: Sequence[Decision], method: str, alternatives: int
) -> list[AnnotatedSentence]:
    sentences = [
        AnnotatedSentence(
            s.text,
            s.start,
            [],
            [
                (s.start + w.start, s.start + w.end, w.lemma, w.pos)
                for w in s.words
                if not w.candidates
            ],
            s.id,
        )
        for s in document.sentences
    ]
    for (number, word), decision in zip(document.targets, decisions, strict=True):
        sentence = sentences[number]
        sentence.tokens.append(_token(word, sentence.start, decision, method, alternatives))
    return sentences


def _token(word: Word, offset: int, decision: Decision, method: str, alternatives: int) -> Token:
    meaning, score, confidence = decision.ranking[0]
    return Token(
        text=word.text,
        start=offset + word.start,
        end=offset + word.end,
        lemma=meaning.lemma,
        pos=meaning.pos,
        key=meaning.member.key,
        synset=meaning.entry.synset(),
        confidence=float(confidence),
        method=method,
        score=float(score),
        alternatives=[
            Alternative(other.member.key, other.entry.synset(), float(points), float(chance))
            for other, points, chance in decision.ranking[1 : 1 + alternatives]
        ],
        evidence=decision.evidence,
        id=word.id,
    )
