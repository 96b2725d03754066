"""Features of a sense in its context that serve every language."""

from typing import Any

import numpy as np
from scipy import ndimage, sparse

from hareg.algorithms.disambiguation.crow.layout import Layout
from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.encoder import Vectors, unit
from hareg.algorithms.overlap import gloss_bags
from hareg.algorithms.products import Array, Packed, cosines, overlaps, packed, unit_rows

Features = dict[str, Array]


def topic_fit(layout: Layout, sentences: Vectors, topics: Packed) -> Features:
    """The cosine of each sense's topic with its sentence, with five sentences, and with all."""
    contexts = {
        "sentence": sentences,
        "paragraph": ndimage.uniform_filter1d(sentences, 5, axis=0, mode="constant"),
        "document": np.broadcast_to(sentences.sum(axis=0), sentences.shape),
    }
    rows = layout.sentence[layout.target]
    return {
        f"topic: {name}": cosines(packed(unit(vectors)), rows, topics, layout.sense)
        for name, vectors in contexts.items()
    }


def translated_topic_fit(layout: Layout, topics: Packed) -> Features:
    """The same for text that the topic model cannot read: each word around the target stands for
    the English concepts that it may mean, its earlier senses most."""
    shares = layout.shares(-np.log1p(layout.place))
    words = sparse.csr_array((shares, layout.sense, layout.starts)) @ topics
    return {
        f"topic: {name}": cosines(packed(unit(heed @ words)), layout.target, topics, layout.sense)
        for name, heed in (("near", layout.around(4, decay=1)), ("far", layout.around(25)))
    }


def sense_bags(layout: Layout, knowledge: Knowledge) -> Any:
    """A sparse row of length 1 for each sense: the lemmas in its gloss and its neighbours'."""
    return unit_rows(knowledge.derived(gloss_bags).table(layout.entries))


def shared_words(layout: Layout, knowledge: Knowledge) -> Features:
    """How many of the words around a target are in each sense's bag."""
    bags, language = knowledge.derived(gloss_bags), layout.document.language
    lemmas = [[n for n in bags.read(word.lemma, language) if n >= 0] for word in layout.words]
    numbers = np.array([number for own in lemmas for number in own], np.int64)
    written = sparse.csr_array(
        (np.ones(len(numbers)), numbers, np.cumsum([0, *map(len, lemmas)])),
        (len(lemmas), numbers.max(initial=0) + 1),
    )
    whole = sparse.csr_array(np.log1p(written.sum(axis=0))[None])
    senses = sense_bags(layout, knowledge)
    contexts = {
        "adjacent": layout.around(1, one_sentence=True) @ written,
        "near": layout.around(5, decay=0.5) @ written,
        "far": layout.around(20) @ written,
    }
    return {
        "entry: bag": np.log1p(np.diff(senses.indptr))[layout.sense],
        "shared words: document": overlaps(whole, 0 * layout.target, senses, layout.sense),
        **{
            f"shared words: {name}": overlaps(context, layout.target, senses, layout.sense)
            for name, context in contexts.items()
        },
    }
