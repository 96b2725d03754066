"""The features of each candidate sense, taken by itself.

Each is named `term: detail`, after the term of the evidence that it goes into.
"""

from collections.abc import Iterable

import numpy as np

from hareg.algorithms.disambiguation.crow import fitted, grammar
from hareg.algorithms.disambiguation.crow.context import (
    Features,
    shared_words,
    topic_fit,
    translated_topic_fit,
)
from hareg.algorithms.disambiguation.crow.layout import Layout
from hareg.algorithms.disambiguation.crow.senses import TRAITS, VIEWS, Facts, Senses
from hareg.algorithms.disambiguation.crow.texts import Spanned, marked_runs, target_spans
from hareg.algorithms.disambiguation.problem import Document, Encoded, Knowledge
from hareg.algorithms.encoder import Vectors, unit
from hareg.algorithms.products import Packed, cosines, packed
from hareg.algorithms.topics import Topics
from hareg.algorithms.vectors import vector_store
from hareg.languages import is_english


def read_targets(document: Document, knowledge: Knowledge, model: str) -> Vectors:
    """Each target's vector in its context."""
    return read_spans(target_spans(document), knowledge, model, document.encoded)


def read_spans(
    sentences: Iterable[Spanned], knowledge: Knowledge, model: str, encoded: Encoded | None = None
) -> Vectors:
    kept = None if encoded is None else encoded.get(model)
    states = vector_store(knowledge, model).encoder.encode(marked_runs(sentences), kept)
    return fitted.space(model).place(states, fitted.USE)


def heed(words: int) -> float:
    """How far context counts: a word alone has only its prior, and one of three little more."""
    return 1 - 1 / words


def sense_features(layout: Layout, knowledge: Knowledge, read: dict[str, Vectors]) -> Features:
    """`read` has each word model's `read_targets`."""
    senses = knowledge.derived(Senses)
    facts, topics = senses.facts(layout.meanings), senses.vectors(layout.meanings)
    features = _cues(layout, facts) | shared_words(layout, knowledge)
    if is_english(layout.document.language):
        texts = [sentence.text for sentence in layout.document.sentences]
        features |= topic_fit(layout, knowledge.derived(Topics).of_sentences(texts), topics)
    else:
        features |= translated_topic_fit(layout, topics)
    for model, placed in read.items():
        features |= _usage(layout, knowledge, model, placed, topics)
    share = heed(sum(len(sentence.words) for sentence in layout.document.sentences))
    return _prior(layout) | {name: share * values for name, values in features.items()}


def _prior(layout: Layout) -> Features:
    counts = np.array([meaning.member.count for meaning in layout.candidates]).clip(0)
    return {"prior: count": np.log(counts + 0.5), "prior: rank": np.log1p(layout.place)}


def _cues(layout: Layout, facts: list[Facts]) -> Features:
    language = layout.document.language
    sentences = [layout.document.sentences[number] for number in layout.sentence.tolist()]
    pairs = list(zip(layout.words, sentences, strict=True))
    flanks = [grammar.flanks(sentence.text, (word.start, word.end)) for word, sentence in pairs]
    case = np.array([grammar.capitalised(*pair) for pair in pairs])[layout.target]
    announced = np.array([grammar.announced(after) for _, after in flanks])[layout.target]
    traits, capital, complements, *known = zip(*facts, strict=True)
    proper = np.array(capital)[layout.sense]
    fitting = announced & np.array(complements)[layout.sense]
    features = {
        **{f"entry: {k}": v for k, v in zip(TRAITS, np.array(traits)[layout.sense].T, strict=True)},
        "grammar: capital missing": proper & (case < 0),
        "grammar: capital": proper & (case > 0),
        **{f"grammar: {name}": fitting >> bit & 1 for bit, name in enumerate(grammar.COMPLEMENTS)},
    }
    rows = list(zip(layout.target.tolist(), layout.sense.tolist(), strict=True))
    for side, name in enumerate(("before", "after")):
        keys, seen = [grammar.keys(pair[side], language) for pair in flanks], known[side]
        features[f"grammar: word {name}"] = ~np.array(
            [keys[t].isdisjoint(seen[s]) for t, s in rows]
        )
    return features


def _usage(
    layout: Layout, knowledge: Knowledge, model: str, placed: Vectors, topics: Packed
) -> Features:
    """How like the word, as it stands in the text, is to each view of the sense."""
    space = fitted.space(model)
    uses, usual = packed(placed), packed(unit(space.usual[None]))
    views = knowledge.derived(Senses).vectors(layout.meanings, model).reshape(-1, uses.shape[1])
    rows = {name: layout.sense * len(VIEWS) + view for view, name in enumerate(VIEWS)}
    fits = {name: cosines(uses, layout.target, views, at) for name, at in rows.items()}
    guesses = packed(unit(placed @ space.to_topic))
    fits["topic"] = cosines(guesses, layout.target, topics, layout.sense)
    # What would make a sense seem apt in any context, for the weights to take away again.
    for name in ("definition", "headword"):
        fits[f"usual {name}"] = cosines(usual, 0 * layout.target, views, rows[name])
    usual_topic = packed(unit(space.usual[None] @ space.to_topic))
    fits["usual topic"] = cosines(usual_topic, 0 * layout.target, topics, layout.sense)
    fits["plain definition"] = cosines(views, rows["headword"], views, rows["definition"])
    elsewhere = layout.elsewhere(fits["definition"] + fits["headword"] + fits["topic"])
    features = {f"usage: {name} ({model})": fit for name, fit in fits.items()}
    return features | {f"other uses: {model}": elsewhere}
