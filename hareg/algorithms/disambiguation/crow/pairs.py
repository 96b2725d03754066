"""The windows that are searched, and the features of each two senses within one."""

from typing import NamedTuple

import numpy as np

from hareg.algorithms.ancestors import compiled
from hareg.algorithms.disambiguation.crow.context import Features, sense_bags
from hareg.algorithms.disambiguation.crow.layout import Layout
from hareg.algorithms.disambiguation.crow.senses import Senses
from hareg.algorithms.disambiguation.problem import Knowledge
from hareg.algorithms.products import Array, cosines, overlaps

_WINDOW_SENSES = 500
_REACH = 4  # In targets. Senses further apart than this tell nothing about each other.


class Pairs(NamedTuple):
    """Each pair of rows stands once, by `first`, which is the lesser."""

    first: Array
    second: Array
    features: Features


def windows(layout: Layout) -> Array:
    """The targets at which windows start, and the end. Sentences stay whole if they can."""
    bounds, count = [0], len(layout.words)
    openings = np.append(np.flatnonzero(np.diff(layout.sentence, prepend=-1)), count)
    while (start := bounds[-1]) < count:
        end = np.searchsorted(layout.starts, layout.starts[start] + _WINDOW_SENSES, "right") - 1
        whole = openings[np.searchsorted(openings, end, "right") - 1]
        bounds.append(int(whole if whole > start else max(end, start + 1)))
    return np.array(bounds)


def pair_features(layout: Layout, bounds: Array, knowledge: Knowledge) -> Pairs:
    ends = np.repeat(bounds[1:], np.diff(bounds))
    first, second = _pairs(layout.starts, ends, layout.lemma, layout.sense)
    one, other = layout.target[first], layout.target[second]
    left, right = layout.sense[first], layout.sense[second]
    same = layout.lemma[one] == layout.lemma[other]
    near = (~same / np.sqrt(other - one)).astype(np.float32)
    adjacent = ~same & (other - one == 1) & (layout.sentence[one] == layout.sentence[other])

    topics, bags = knowledge.derived(Senses).vectors(layout.meanings), sense_bags(layout, knowledge)
    topic, overlap = cosines(topics, left, topics, right), overlaps(bags, left, bags, right)
    taxonomy = knowledge.taxonomy()
    # The taxonomy may be of a later revision than the inventory, and lack a synset.
    lines = np.array([taxonomy.index.get(entry.id, 0) for entry in layout.entries], np.int32)
    akin = np.flatnonzero((layout.part[first] == layout.part[second]) & (layout.part[first] < 2))
    lcs, depth, through, shortest = taxonomy.meetings(lines[left[akin]], lines[right[akin]]).T
    wup, path = np.zeros((2, len(first)), np.float32)
    wup[akin] = (lcs > 0) * 2 * (depth + 1) / np.maximum(2 * (depth + 1) + through, 1)
    path[akin] = (lcs > 0) / np.maximum(shortest + 1, 1)
    uses = np.bincount(layout.lemma)[layout.lemma]
    features = {
        "topic: adjacent": topic * adjacent,
        "topic: near": topic * near,
        "gloss overlap: adjacent": overlap * adjacent,
        "gloss overlap: near": overlap * near,
        "taxonomy: wup": wup * near,
        "taxonomy: path": path * near,
        "agreement: same word": same / np.sqrt(uses[one], dtype=np.float32),
    }
    return Pairs(first, second, features)


@compiled
def _pairs(starts: Array, ends: Array, lemma: Array, sense: Array) -> Array:
    """All senses of words within reach, and the equal senses of one word's uses in a window."""
    found, size = np.empty((2, starts[-1] * 64), np.int64), 0
    for word in range(len(lemma)):
        for row in range(starts[word], starts[word + 1]):
            if size + _WINDOW_SENSES > found.shape[1]:
                found = np.hstack((found, np.empty((2, size + _WINDOW_SENSES), np.int64)))
            for other in range(word + 1, ends[word]):
                same = lemma[other] == lemma[word]
                if same or other - word <= _REACH:
                    for column in range(starts[other], starts[other + 1]):
                        if not same or sense[column] == sense[row]:
                            found[0, size], found[1, size] = row, column
                            size += 1
    return found[:, :size]
