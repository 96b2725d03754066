"""Scoring a method on sense-tagged text, or a measure on rated pairs, beside the baseline."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import numpy as np

from hareg.algorithms.disambiguation import BASELINE, SEARCHING_METHODS
from hareg.algorithms.disambiguation.corpus import TaggedSentence
from hareg.algorithms.disambiguation.problem import Options
from hareg.algorithms.disambiguation.scoring import correlations, figures, is_right
from hareg.algorithms.trained import METHODS as TRAINED_METHODS
from hareg.errors import InputError
from hareg.facade.disambiguation import Choices
from hareg.facade.lookup import Lexicons
from hareg.facade.training import Training
from hareg.model import PARTS_OF_SPEECH
from hareg.progress import bar, say

Report = dict[str, Any]
Outcomes = dict[str, bool]
FLOCKS, ROUNDS = (10, 50, 100, 250, 500), (1, 10, 25, 50, 100)
BASELINE_MEASURE = "path"
# Systems are tuned on this set, and the unified ALL contains it.
_TUNING_SET = "semeval2007"
_SEARCH_SETTINGS = ("flock", "rounds", "awareness", "flight_length", "encoder", "dask")
_SET_IN_ID = re.compile(r"([^.]+)\.(d\d+|br-)")


class _Instance(NamedTuple):
    set: str
    pos: str
    senses: tuple[str, ...]


class _Corpus(NamedTuple):
    sentences: Callable[[], Iterator[TaggedSentence]]
    length: int
    instances: dict[str, _Instance]


class Evaluation(Training):
    def evaluate(
        self,
        data: str | Path,
        gold: str | Path | None = None,
        method: str = "crow",
        *,
        lang: str | None = None,
        measure: str | None = None,
        ic: str = "intrinsic",
        pos: str | None = None,
        raw: bool = False,
        every: int = 1,
        plot: str | Path | None = None,
        plot_flocks: Sequence[int] = FLOCKS,
        plot_rounds: Sequence[int] = ROUNDS,
        **choices: Unpack[Choices],
    ) -> Report:
        """Precision, recall and F1 (0 to 1), or with a `measure` its correlation with ratings.

        `data` is unified XML (its keys are in `gold`, by default beside it), SemCor's folder or
        the word `semcor`, a table of examples, or rated pairs. `raw` has Hareg tag the text
        itself, `every` keeps each nth text, and `plot` draws F1 against flock size and rounds.
        """
        from hareg.loader.examples import is_examples_file

        path, lexicon = self._data_path(data), choices.get("lexicon")
        for_corpora = {"gold": gold, "raw": raw, "every": every != 1, "plot": plot}
        for_corpora |= {name: choices.get(name) is not None for name in _SEARCH_SETTINGS}
        unusable = ", ".join(name for name, given in for_corpora.items() if given)
        if unusable and (measure or is_examples_file(path)):
            raise InputError(f"Only unified XML (.xml) and SemCor take these: {unusable}.")
        if measure:
            return self._evaluate_measure(path, measure, ic, lang, pos, lexicon)
        if is_examples_file(path):
            return self.evaluate_examples(path, choices.get("model"), method, lang, lexicon)
        if plot:
            _check_sweep(Path(plot), method, plot_flocks, plot_rounds)
        corpus = _read_corpus(path, None if gold is None else Path(gold), every)

        def outcomes(name: str, **changes: Any) -> Outcomes:
            settings: Any = {**choices, "alternatives": 0, **changes}
            source: Iterable[TaggedSentence] = bar(corpus.sentences(), name, corpus.length, "sent")
            return {
                token.id: is_right(token, corpus.instances[token.id].senses)
                for sentence in self.disambiguate_corpus(source, lang, name, raw=raw, **settings)
                for token in sentence.tokens
                if token.id and token.id in corpus.instances
            }

        def f1(**changes: int) -> float:
            return float(figures(map(outcomes(method, **changes).get, corpus.instances))["f1"])

        found = outcomes(method)
        baseline = outcomes(BASELINE, model=None, review=False, jobs=1, dask=None)
        report = {"method": method, "raw": raw, **_breakdown(corpus.instances, found, baseline)}
        if choices.get("model") is not None:
            fallback = {"method": "crow" if method in TRAINED_METHODS else method}
            report |= {"method": self.load_model(choices["model"]).method, "fallback": fallback}
        if plot:
            from hareg.loader.curves import write_curves

            report["curves"] = {
                "flock": [{"flock": size, "f1": f1(flock=size)} for size in plot_flocks],
                "rounds": [{"rounds": count, "f1": f1(rounds=count)} for count in plot_rounds],
            }
            write_curves(Path(plot), report)
        return report

    def _data_path(self, data: str | Path) -> Path:
        from hareg.loader.corpora import corpus

        path = Path(data)
        if path.exists():
            return path
        if str(data).lower() == "semcor":
            return corpus("semcor", self.settings)
        raise InputError(f"There is no file {data}.")

    def _evaluate_measure(
        self, path: Path, measure: str, ic: str, lang: str | None, pos: str | None, only: Lexicons
    ) -> Report:
        from hareg.loader.ratings import read_ratings

        ratings = read_ratings(path)
        pairs = [(rating.first, rating.second) for rating in ratings]
        values = np.array([rating.value for rating in ratings])

        def agreement(name: str) -> Report:
            scores = self.similarities(pairs, name, ic, lang, pos, only)
            return {"measure": name, **correlations(scores, values)}

        return {**agreement(measure), "baseline": agreement(BASELINE_MEASURE)}


def _check_sweep(path: Path, method: str, flocks: Sequence[int], rounds: Sequence[int]) -> None:
    """Refuse at once what would otherwise fail after a long run."""
    from hareg.loader.curves import check_picture

    check_picture(path)
    if method not in SEARCHING_METHODS:
        raise InputError(f"Only {' and '.join(SEARCHING_METHODS)} have a flock to plot.")
    for size in flocks:
        Options(flock=size)
    for count in rounds:
        Options(rounds=count)


def _read_corpus(path: Path, gold: Path | None, every: int) -> _Corpus:
    from hareg.loader import tagged

    if every < 1:
        raise InputError(f"`every` must be 1 or more, not {every}.")
    if gold is None and not tagged.is_semcor(path):
        gold = tagged.keys_beside(path)
        if not gold.is_file():
            raise InputError(f"Name the file of right answers: there is no {gold.name} beside it.")
    keys = tagged.read_keys(gold) if gold else {}
    instances, length, seen = {}, 0, set()
    for sentence in tagged.read_corpus(path, every):
        length += 1
        for token in sentence.tokens:
            if not token.id:
                continue
            if token.id in seen:
                raise InputError(f"{path.name} has two instances with the id {token.id!r}.")
            seen.add(token.id)
            if senses := keys.get(token.id) if gold else token.keys:
                named = _SET_IN_ID.match(token.id)
                name = named[1] if named else path.name.partition(".")[0]
                instances[token.id] = _Instance(name, PARTS_OF_SPEECH[token.pos or "u"], senses)
    if not instances:
        raise InputError(f"No instance of {path.name} has an answer in {(gold or path).name}.")
    if ungraded := len(seen) - len(instances):
        say(f"Left out: {ungraded:,} instances that have no right answer.")
    if every == 1 and (absent := len(keys.keys() - seen)):
        say(f"Left out: {absent:,} answers to instances that {path.name} lacks.")
    return _Corpus(lambda: tagged.read_corpus(path, every), length, instances)


def _breakdown(instances: dict[str, _Instance], found: Outcomes, baseline: Outcomes) -> Report:
    def scores(ids: Sequence[str]) -> Report:
        first_sense = {"method": BASELINE, **figures(map(baseline.get, ids))}
        return {**figures(map(found.get, ids)), "baseline": first_sense}

    sets: dict[str, list[str]] = {}
    parts: dict[str, list[str]] = {name: [] for name in PARTS_OF_SPEECH.values()}
    for name, instance in instances.items():
        sets.setdefault(instance.set, []).append(name)
        parts[instance.pos].append(name)
    report = {
        **scores(list(instances)),
        "sets": {name: scores(ids) for name, ids in sets.items()},
        "pos": {name: scores(ids) for name, ids in parts.items() if ids},
    }
    if _TUNING_SET in sets and len(sets) > 1:
        rest = [name for name, instance in instances.items() if instance.set != _TUNING_SET]
        report[f"without_{_TUNING_SET}"] = scores(rest)
    return report
