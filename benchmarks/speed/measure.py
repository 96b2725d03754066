"""Timing, the rows of the tables, and the inputs that the parts share."""

import random
import time
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from hareg.loader.corpora import corpus
from hareg.loader.tagged import read_corpus
from hareg.wordnet import Wordnet
from tests import support


def seconds(work, repeats=1):
    """The best of some runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def rounded(number):
    return f"{float(f'{number:.3g}'):,.10g}"


def duration(span):
    scale, unit = (1, "s") if span >= 1 else (1e3, "ms") if span >= 1e-3 else (1e6, "µs")
    return f"{rounded(span * scale)} {unit}"


@dataclass
class Ratio:
    work: str
    ours: str
    peer: str
    ratio: float
    goal: float

    @classmethod
    def of_times(cls, work, ours, peer_name, theirs, goal):
        return cls(work, duration(ours), f"{peer_name}: {duration(theirs)}", theirs / ours, goal)

    def __str__(self):
        verdict = "met" if self.ratio >= self.goal else "**missed**"
        ratio, goal = f"{rounded(self.ratio)}×", f"{rounded(self.goal)}×, {verdict}"
        return f"| {self.work} | {self.ours} | {self.peer} | {ratio} | {goal} |"


@dataclass
class Wait:
    work: str
    span: float

    def __str__(self):
        return f"| {self.work} | {duration(self.span)} |"


@dataclass
class Bench:
    wn: Wordnet
    scratch: Path

    @cached_property
    def nltk(self):
        return support.nltk_wordnet(self.wn.settings)

    @cached_property
    def nouns(self):
        return list(self.nltk.all_synsets("n"))

    def noun_pairs(self, count):
        """Drawn afresh in each run, so that nothing can be tuned to them."""
        return list(zip(*(random.choices(self.nouns, k=count) for _ in "ab"), strict=True))

    @cached_property
    def sentences(self):
        return list(read_corpus(corpus("semcor", self.wn.settings)))

    def text(self, words):
        """Running text from a random place in SemCor."""
        start = random.randrange(len(self.sentences) // 2)
        parts, size = [], 0
        for sentence in self.sentences[start:]:
            parts.append(" ".join(token.text for token in sentence.tokens).replace("_", " "))
            size += len(parts[-1].split())
            if size >= words:
                break
        return " ".join(parts)

    def words_by_frequency(self, count):
        """Content words as SemCor's texts write them."""
        uses = Counter(
            token.text.lower() for s in self.sentences for token in s.tokens if token.keys
        )
        return random.choices(list(uses), list(uses.values()), k=count)

    @cached_property
    def english_lmf(self):
        self.wn.export("pwn", self.scratch / "pwn.xml")
        return self.scratch / "pwn.xml"

    @cached_property
    def wn_package(self):
        """The `wn` package with the same English, and the time that `wn.add` took."""
        import wn

        wn.config.data_directory = self.scratch / "wn"
        source = self.english_lmf
        took = seconds(lambda: wn.add(source, progress_handler=None))
        return wn.Wordnet("pwn"), took
