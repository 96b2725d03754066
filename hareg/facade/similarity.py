"""Similarity of synsets and of words: singly, in batches and as a matrix."""

from collections.abc import Callable, Iterable, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hareg import limits
from hareg.errors import InputError, UnavailableError, check_choice, check_limit
from hareg.facade.base import View
from hareg.facade.lookup import Lexicons
from hareg.facade.names import SynsetName, is_synset_name, may_be_id
from hareg.facade.relatedness import Relatedness
from hareg.facade.taxonomy import why_unconnected
from hareg.hurry import about_to_wait
from hareg.model import PARTS_OF_SPEECH, Synset, part_of_speech
from hareg.queries import lexicons

if TYPE_CHECKING:
    from hareg.algorithms.taxonomy import Taxonomy

Scores = NDArray[np.float64]
TAXONOMY_MEASURES = ("path", "wup", "lch", "res", "jcn", "lin")
MEASURES = (*TAXONOMY_MEASURES, "lesk", "blend")
CONTENTS = ("intrinsic", "brown", "semcor")


@dataclass(frozen=True, slots=True)
class Comparison:
    measure: str
    score: float | None
    reason: str | None = None  # Why there is no score.
    a: Synset | None = None  # The senses that gave the score.
    b: Synset | None = None
    virtual_root: bool = False


class _Scorer(NamedTuple):
    taxonomy: "Taxonomy"
    one: Callable[[int, int], float]
    best: Callable[..., tuple[float, int, int, int]]
    many: Callable[..., Scores]


class Similarity(Relatedness):
    def similarity(
        self,
        a: SynsetName,
        b: SynsetName,
        measure: str = "wup",
        ic: str = "intrinsic",
        lang: str | None = None,
        pos: str | None = None,
        lexicon: Lexicons = None,
    ) -> float | None:
        """The score of two synsets, or of two words' best pair of senses; None if undefined."""
        scorer = self.view().derived.get((measure, ic))
        if scorer and not (lang or pos or lexicon):
            line = scorer.taxonomy.index.get
            first, second = line(a), line(b)
            if first and second and first != second:
                score: float = scorer.one(first, second)
                if score == score:
                    return score
        return self._best(a, b, measure, ic, lang, pos, lexicon)[0]

    def compare(
        self,
        a: SynsetName,
        b: SynsetName,
        measure: str = "wup",
        ic: str = "intrinsic",
        lang: str | None = None,
        pos: str | None = None,
        lexicon: Lexicons = None,
    ) -> Comparison:
        """Like `similarity`, with the senses that gave the score or the reason for none."""
        score, firsts, seconds, lcs = self._best(a, b, measure, ic, lang, pos, lexicon)
        for word, senses in ((a, firsts), (b, seconds)):
            if not senses:
                kind = PARTS_OF_SPEECH[part_of_speech(pos)] if pos else "word"
                return Comparison(measure, None, f"The wordnet has no {kind} {word!r}.")
        first, second = self._synsets_by_id(firsts[0], seconds[0])
        if score is not None:
            return Comparison(measure, score, None, first, second, lcs == 0)
        if measure not in TAXONOMY_MEASURES:
            return Comparison(measure, None, f"They have no glosses that {measure} can compare.")
        if lcs >= 0:
            return Comparison(measure, None, f"The {ic} counts lack them. Try ic=intrinsic.")
        return Comparison(measure, None, why_unconnected(first, second))

    def similarities(
        self,
        pairs: Iterable[Sequence[SynsetName]],
        measure: str = "wup",
        ic: str = "intrinsic",
        lang: str | None = None,
        pos: str | None = None,
        lexicon: Lexicons = None,
    ) -> Scores:
        """One score a pair, NaN where it is undefined."""
        pairs = pairs if isinstance(pairs, list | tuple) else list(pairs)
        if any(isinstance(pair, str) or not isinstance(pair, Sized) for pair in pairs[:1]) or (
            set(map(len, pairs)) - {2}
        ):
            raise InputError("Each pair must be a list of two words or synsets.")
        names = partial(chain.from_iterable, pairs)
        return self._scores(names, 2 * len(pairs), None, measure, ic, (lang, pos, lexicon))

    def similarity_matrix(
        self,
        rows: Iterable[SynsetName],
        columns: Iterable[SynsetName] | None = None,
        measure: str = "wup",
        ic: str = "intrinsic",
        lang: str | None = None,
        pos: str | None = None,
        lexicon: Lexicons = None,
    ) -> Scores:
        """Each of `rows` with each of `columns`, which default to the rows."""
        if isinstance(rows, str) or isinstance(columns, str):
            raise InputError("Rows and columns must be lists of words or synsets.")
        left = list(rows)
        right = left if columns is None else list(columns)
        check_limit("Cells in the matrix", len(left) * len(right), limits.MATRIX_CELLS)
        names, size = partial(chain, left, right), len(left) + len(right)
        scores = self._scores(names, size, len(left), measure, ic, (lang, pos, lexicon))
        return scores.reshape(len(left), len(right))

    def _best(
        self, a: SynsetName, b: SynsetName, measure: str, ic: str, *filters: Any
    ) -> tuple[float | None, Sequence[str], Sequence[str], int]:
        """The score, each side's synset ids from the one that gave it, and their LCS's line."""
        view = self.view()
        scorer = self._scorer(view, measure, ic)
        senses = self._senses_of((a, b), *filters)
        firsts, seconds = senses[a], senses[b]
        if not (firsts and seconds):
            return None, firsts, seconds, -1
        if scorer is None:
            about_to_wait()
            related, best = self._relate_one(measure, firsts, seconds)
            return (
                (None, firsts, seconds, -1) if best is None else (related, best[:1], best[1:], -1)
            )
        lines = (self._lines(view, scorer, ids) for ids in (firsts, seconds))
        score, first, second, lcs = scorer.best(*lines)
        return score if score == score else None, firsts[first:], seconds[second:], lcs

    def _scores(
        self,
        names: Callable[[], Iterable[Any]],
        size: int,
        height: int | None,
        measure: str,
        ic: str,
        filters: tuple[str | None, str | None, Lexicons],
    ) -> Scores:
        """Scores for `names` taken two by two or, with a `height`, as rows and then columns."""
        from hareg.algorithms.similarity import Groups

        view = self.view()
        scorer = self._scorer(view, measure, ic)
        groups: list[Sequence[Any]] = []
        items = _known_lines(scorer.taxonomy, names(), size) if scorer else None
        if items is None:
            senses = self._senses_of(list(dict.fromkeys(names())), *filters)
            groups = list(senses.values())
            codes = {name: ~group for group, name in enumerate(senses)}
            if scorer:
                groups = [self._lines(view, scorer, ids) for ids in senses.values()]
                codes |= {n: g[0] for n, g in zip(senses, groups, strict=True) if len(g) == 1}
            items = np.fromiter(map(codes.__getitem__, names()), np.int32, size)
        halves = (items[::2], items[1::2]) if height is None else (items[:height], items[height:])
        left, right = map(np.ascontiguousarray, halves)
        if scorer:
            return scorer.many(Groups.of(groups), left, right, height is not None)
        if height is not None:
            left, right = np.repeat(left, len(right)), np.tile(right, len(left))
        return self._relate(measure, groups, ~left, ~right)

    def _senses_of(
        self, names: Sequence[SynsetName], lang: str | None, pos: str | None, lexicon: Lexicons
    ) -> dict[Any, tuple[str, ...]]:
        """For each synset name its id, and for each word the ids of its senses' synsets."""
        view = self.view()
        key = self.scope(lang, lexicon), pos and part_of_speech(pos), bool(lang or lexicon)
        found: dict[Any, Any] = {name: view.word_ids.get((name, key)) for name in names}
        missing = {
            name.id if isinstance(name, Synset) else name: name
            for name, ids in found.items()
            if ids is None
        }
        if not missing:
            return found
        if wrong := [name for name in missing if not isinstance(name, str)]:
            raise InputError(f"{wrong[0]!r} is neither a word nor a synset.")
        state = view.state
        named = [name for name in missing if is_synset_name(name, state) or may_be_id(name, state)]
        synsets = self.find_synsets(named) if named else {}
        ids: dict[str, tuple[str, ...]] = {name: (s.id,) for name, s in synsets.items()}
        for word, meanings in self._meanings(missing.keys() - ids.keys(), *key).items():
            ids[word] = tuple(dict.fromkeys(meaning.entry.id for meaning in meanings))
        if unknown := [name for name in named if not ids[name]]:
            raise self._unknown_synset(unknown[0])
        for name, known in found.items():
            if known is None:
                text = name.id if isinstance(name, Synset) else name
                found[name] = view.word_ids.keep((name, key), ids[text])
        return found

    def _lines(self, view: View, scorer: _Scorer, ids: tuple[str, ...]) -> Any:
        try:
            known = view.lines.get(ids)
            return view.lines.keep(ids, scorer.taxonomy.lines(ids)) if known is None else known
        except KeyError as error:
            raise UnavailableError(f"{error} was being added just then. Try again.") from None

    def _scorer(self, view: View, measure: str, ic: str) -> _Scorer | None:
        """None for a measure that does not come from the taxonomy."""
        known: _Scorer | None = view.derived.get((measure, ic))
        if known:
            return known
        check_choice("information content", ic, CONTENTS)
        if check_choice("measure", measure, MEASURES) not in TAXONOMY_MEASURES:
            return None
        about_to_wait()
        from hareg.algorithms import similarity

        taxonomy = self._taxonomy.at(view)
        code = similarity.MEASURES.index(measure)
        content = similarity.NO_CONTENT if code < similarity.RES else self._content(taxonomy, ic)
        fixed = taxonomy.table, taxonomy.pool, content, code
        made = _Scorer(
            taxonomy,
            partial(similarity.score, *fixed),
            partial(similarity.best_pair, *fixed),
            partial(similarity.score_many, *fixed),
        )
        # Whoever finds the scorer later need not wait for its code to load.
        made.best(*[np.zeros(1, np.int32)] * 2)
        view.derived[measure, ic] = made
        return made

    def _content(self, taxonomy: "Taxonomy", ic: str) -> Scores:
        if ic == "intrinsic":
            return taxonomy.intrinsic_content
        if ic not in self._corpus_counts:
            counts = lexicons.frequencies(self._gateway, ic)
            if counts is None:
                raise InputError(f"The {ic} counts come with pwn. Run `hareg lexicon reload pwn`.")
            self._corpus_counts[ic] = np.array(counts[0]), np.array(counts[1])
        return taxonomy.corpus_content(*self._corpus_counts[ic])

    @cached_property
    def _corpus_counts(self) -> dict[str, tuple[NDArray[Any], Scores]]:
        return {}


def _known_lines(taxonomy: "Taxonomy", names: Iterable[str], size: int) -> NDArray[np.int32] | None:
    """The quick way, open when every name is an id or an English synset's name."""
    try:
        lines = np.fromiter(map(taxonomy.index.__getitem__, names), np.int32, size)
    except KeyError:
        return None
    return lines if taxonomy.present[lines].all() else None
