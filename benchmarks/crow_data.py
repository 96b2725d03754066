"""The tagged text that `crow` is fitted and measured on."""

import csv
import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from hareg.algorithms.disambiguation.corpus import excerpts
from hareg.algorithms.disambiguation.crow.objective import Problem
from hareg.algorithms.disambiguation.pipeline import Passage, Reader
from hareg.algorithms.disambiguation.problem import Document
from hareg.loader.corpora import corpus
from hareg.loader.source import read_text
from hareg.loader.tagged import keys_beside, read_keys, read_semcor, read_unified, semcor_files
from hareg.model import STARTER_LEXICON, qualify
from hareg.progress import bar

FULLY_TAGGED_FILES = 186
NEWS_LABELS = Path(__file__).with_name("data") / "amharic-news-labels.csv"


class Case(NamedTuple):
    """A document's problem, and for each candidate whether it is a right answer."""

    problem: Problem
    right: np.ndarray

    @property
    def scored(self):
        """For each target, whether it has a right answer."""
        return np.add.reduceat(self.right, self.problem.layout.starts[:-1]) > 0


def data_folder():
    return Path(os.environ["HAREG_EVAL_DATA"])


def unified(wn, name):
    """The documents of one of the unified all-words sets, and each instance's sense keys."""
    reader, path = Reader(wn.inventory(), "en", ["pwn"]), data_folder() / "wsd" / f"{name}.data.xml"
    documents = [reader.tagged(excerpt) for excerpt in excerpts(read_unified(path))]
    return documents, read_keys(keys_beside(path))


def semcor(wn, step, first=0):
    """The same for every `step`th file of SemCor, as if WordNet had not counted that file."""
    reader, documents, gold = Reader(wn.inventory(), "en", ["pwn"]), [], {}
    files = semcor_files(corpus("semcor", wn.settings))[:FULLY_TAGGED_FILES]
    for number in range(first, len(files), step):
        sentences = list(read_semcor(files[number]))
        keys, own = _tags(sentences)
        documents += [_uncounted(reader.tagged(e), own, number) for e in excerpts(sentences)]
        gold |= keys
    return documents, gold


def untagged_semcor(wn):
    """The files that the tagger was not trained on, as Hareg tags them: each document, its
    instances' sense keys, and how often its file has each key."""
    reader = Reader(wn.inventory(), "en", ["pwn"])
    for file in semcor_files(corpus("semcor", wn.settings))[9:FULLY_TAGGED_FILES:10]:
        sentences = list(read_semcor(file))
        keys, own = _tags(sentences)
        yield from ((reader.retagged(excerpt), keys, own) for excerpt in excerpts(sentences))


def _tags(sentences):
    keys = {token.id: token.keys for s in sentences for token in s.tokens if token.id}
    return keys, Counter(key for senses in keys.values() for key in senses)


def discounted(meaning, own):
    count = max(meaning.member.count - own[meaning.member.key], 0)
    return meaning._replace(member=replace(meaning.member, count=count))


def _uncounted(document, own, seed):
    """WordNet's counts, and so its sense order, come from SemCor. Left in, they would make the
    prior look better than it is on any other text."""
    random, orders = np.random.default_rng(seed), {}

    def without(candidates):
        if candidates not in orders:
            ranked = []
            for place, meaning in enumerate(candidates):
                less = discounted(meaning, own)
                if less.member.count != meaning.member.count:
                    place = random.uniform(-1, len(candidates))
                ranked.append((-less.member.count, place, less))
            orders[candidates] = tuple(meaning for *_, meaning in sorted(ranked))
        return orders[candidates]

    sentences = [
        s._replace(words=[w._replace(candidates=without(w.candidates)) for w in s.words])
        for s in document.sentences
    ]
    return Document(sentences, document.language)


def cases(wn, recipe, documents, gold):
    found = []
    for document in bar(documents, "Documents"):
        problem = Problem.of(document, wn.knowledge(), recipe)
        right = [
            meaning.member.key in gold.get(word.id, ())
            for word in problem.layout.words
            for meaning in word.candidates
        ]
        found.append(Case(problem, np.array(right)))
    return found


def amharic_news(wn, split):
    """One document for each model-labelled word: its paragraph, with Hareg's own analysis."""
    lines = read_text(data_folder() / "amharic" / "news-paragraphs.txt.xz").split("\n")
    reader, documents, gold = Reader(wn.inventory(), "am"), [], {}
    with NEWS_LABELS.open(encoding="utf-8") as file:
        labels = [row for row in csv.DictReader(file) if row["split"] == split]
    for number, label in enumerate(labels):
        name, start = f"news.{number}", int(label["start"])
        found = reader.raw(Passage(lines[int(label["line"]) - 1], 0))
        sentences = [
            s._replace(
                words=[
                    w._replace(id=name) if w.start <= start - s.start < w.end else w
                    for w in s.words
                ]
            )
            for s in found.sentences
        ]
        documents.append(Document(sentences, "am"))
        gold[name] = [member.key for member in _synset(wn, label["sense"]).members]
    return documents, gold


def _synset(wn, row):
    return wn.inventory().entries[qualify(STARTER_LEXICON, row)]
