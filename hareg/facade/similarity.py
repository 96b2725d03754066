"""Similarity of synsets and of words: singly, in batches and as a matrix."""

import os
from collections.abc import Callable, Iterable, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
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
from hareg.facade.names import SynsetName, is_synset_name, may_be_id, name_of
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
_PAIRS_AT_ONCE = 25_000
_ROWS_AT_ONCE = 250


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
    pairs: Callable[..., None]
    matrix: Callable[..., None]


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
                where = f" in {lang}" if lang else " in the chosen lexicons" if lexicon else ""
                return Comparison(measure, None, f"The wordnet has no {kind} {word!r}{where}.")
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
        view, out = self.view(), np.empty(len(pairs))
        scorer = self._scorer(view, measure, ic)

        def fill(part: slice) -> None:
            batch = pairs[part]
            sized = isinstance(batch[0], Sized) and not isinstance(batch[0], str)
            if not sized or set(map(len, batch)) != {2}:
                raise InputError("Each pair must be a list of two words or synsets.")
            names = list(chain.from_iterable(batch))
            groups, items = self._items(view, scorer, names, lang, pos, lexicon)
            left, right = items[::2].copy(), items[1::2].copy()
            if scorer:
                scorer.pairs(groups, left, right, out[part])
            else:
                out[part] = self._relate(measure, groups, ~left, ~right)

        _in_parts(fill, len(pairs), _PAIRS_AT_ONCE if scorer else len(pairs))
        return out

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
        view, out = self.view(), np.empty((len(left), len(right)))
        scorer = self._scorer(view, measure, ic)
        groups, items = self._items(view, scorer, left + right, lang, pos, lexicon)
        down, across = items[: len(left)], items[len(left) :]

        def fill(part: slice) -> None:
            if scorer:
                scorer.matrix(groups, down[part], across, out[part])
            else:
                cells = np.repeat(~down[part], len(across)), np.tile(~across, len(down[part]))
                out[part] = self._relate(measure, groups, *cells).reshape(out[part].shape)

        _in_parts(fill, len(left), max(_ROWS_AT_ONCE, len(left) // 8) if scorer else len(left))
        return out

    def _closest(self, a: SynsetName, b: SynsetName) -> list[Synset]:
        # Two synsets need no projection.
        names = {name_of(a), name_of(b)}
        if self.find_synsets(names).keys() == names:
            return self.synsets([a, b])
        _, firsts, seconds, _ = self._best(a, b, "path", "intrinsic", None, None, None)
        return self.synsets([firsts[0] if firsts else a, seconds[0] if seconds else b])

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

    def _items(
        self, view: View, scorer: _Scorer | None, names: list[SynsetName], *filters: Any
    ) -> tuple[Any, NDArray[np.int32]]:
        """The groups of senses of the words, and for each name its line or `~` its group."""
        from hareg.algorithms.similarity import Groups

        if scorer and (known := scorer.taxonomy.known_lines(names)) is not None:
            return Groups.of([]), known
        senses = self._senses_of(list(dict.fromkeys(names)), *filters)
        codes = {name: ~group for group, name in enumerate(senses)}
        groups: Any = list(senses.values())
        if scorer:
            lines = [self._lines(view, scorer, ids).tolist() for ids in groups]
            codes |= {
                name: own[0] for name, own in zip(senses, lines, strict=True) if len(own) == 1
            }
            groups = Groups.of(lines)
        return groups, np.fromiter(map(codes.__getitem__, names), np.int32, len(names))

    def _senses_of(
        self, names: Sequence[SynsetName], lang: str | None, pos: str | None, lexicon: Lexicons
    ) -> dict[Any, tuple[str, ...]]:
        """For each synset name its id, and for each word the ids of its senses' synsets."""
        view = self.view()
        key = self.scope(lang, lexicon), pos and part_of_speech(pos), bool(lang or lexicon)
        found: dict[Any, Any] = {name: view.word_ids.get((name, key)) for name in names}
        missing = {name_of(name): name for name, ids in found.items() if ids is None}
        if not missing:
            return found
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
                found[name] = view.word_ids.keep((name, key), ids[name_of(name)])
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
            partial(similarity.fill_pairs, *fixed),
            partial(similarity.fill_matrix, *fixed),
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


def _in_parts(work: Callable[[slice], None], size: int, step: int) -> None:
    """Compiled code lets go of the GIL, so one part is scored while another's names are read."""
    parts = [slice(start, start + step) for start in range(0, size, max(step, 1))]
    if len(parts) < 2:
        list(map(work, parts))
        return
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(work, parts))
