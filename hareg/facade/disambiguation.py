"""Word sense disambiguation of a text, a stream or a corpus."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypedDict, Unpack

from hareg import limits
from hareg.algorithms import trained
from hareg.algorithms.disambiguation import METHODS, adviser_of, method_named
from hareg.algorithms.disambiguation.corpus import TaggedSentence, excerpts
from hareg.algorithms.disambiguation.pipeline import Passage, Reader, passages
from hareg.algorithms.disambiguation.problem import Knowledge, Options
from hareg.algorithms.disambiguation.results import AnnotatedSentence, Token, annotated
from hareg.errors import InputError, check_choice, check_limit
from hareg.facade.lookup import Lexicons
from hareg.facade.models import ModelChoice, Models
from hareg.facade.similarity import Similarity
from hareg.languages import language
from hareg.memory import Memo


class Choices(TypedDict, total=False):
    """What every way to disambiguate takes, besides the language and the method."""

    lexicon: Lexicons
    model: Any  # A trained model, its folder or its name. Its words go to it, the rest to `method`.
    flock: int | None
    rounds: int | None
    awareness: float | None
    flight_length: float | None
    seed: int
    encoder: str | None  # The size of `crow`'s encoder; by default HAREG_ENCODER.
    explain: bool  # Fill in each token's `evidence`.
    alternatives: int  # How many runners-up each token lists.
    review: bool  # Queue unknown words, and those of confidence under `review_below`, for review.
    review_below: float
    jobs: int
    dask: str | None  # A Dask scheduler's address.


@dataclass(frozen=True)
class _Request:
    lang: str
    method: str
    options: Options = field(default_factory=Options)
    lexicon: tuple[str, ...] = ()
    model: Any = None
    alternatives: int = 3
    review: bool = False
    review_below: float = 0.6
    jobs: int = 1
    dask: str | None = None
    retag: bool = False


class Disambiguation(Similarity, Models):
    def disambiguate(
        self, text: str, lang: str | None = None, method: str = "crow", **choices: Unpack[Choices]
    ) -> list[Token]:
        """The sense of each word or multiword term of `text` that the wordnet has.

        `lang` defaults to that of the model or the lexicon, else to that of the text's script:
        Amharic, Hindi, Malayalam or English.
        """
        _checked(text)
        remedy = "Send it in parts, or stream it with `hareg disambiguate --file`."
        check_limit("Characters in the text", len(text), limits.TEXT_CHARACTERS, remedy)
        request = self._request(lang or self._by_script(text, choices), method, choices)
        options = request.options
        if options.explain:
            check_limit("Characters to explain", len(text), limits.EXPLAINED_CHARACTERS, remedy)
        work = (options.flock or 250) * (options.rounds or 50) * len(text)
        check_limit("Flock × rounds × characters", work, limits.SEARCH_WORK, remedy)
        sentences = self._annotate(passages([text], language(request.lang)), request)
        return [token for sentence in sentences for token in sentence.tokens]

    def disambiguate_stream(
        self,
        pieces: Iterable[str],
        lang: str | None = None,
        method: str = "crow",
        **choices: Unpack[Choices],
    ) -> Iterator[AnnotatedSentence]:
        """As `disambiguate`, in bounded memory, for a text of any length: an open file, say."""
        rest = map(_checked, [pieces] if isinstance(pieces, str | bytes | Path) else pieces)
        first = next(rest, "")
        request = self._request(lang or self._by_script(first, choices), method, choices)
        return self._annotate(passages(chain([first], rest), language(request.lang)), request)

    def disambiguate_corpus(
        self,
        corpus: str | Path | Iterable[TaggedSentence],
        lang: str | None = None,
        method: str = "crow",
        *,
        raw: bool = False,
        **choices: Unpack[Choices],
    ) -> Iterator[AnnotatedSentence]:
        """The sentences of a unified XML file or of SemCor; an instance's token has its `id`.

        With `raw`, Hareg ignores the corpus's tokens, lemmas and tags, and finds its own.
        """
        from hareg.loader.tagged import read_corpus

        sentences = iter(read_corpus(Path(corpus)) if isinstance(corpus, str | Path) else corpus)
        first = next(sentences, None)
        if first is None:
            return iter(())
        request = self._request(lang or first.language, method, choices, retag=raw)
        return self._annotate(excerpts(chain([first], sentences)), request)

    def _by_script(self, text: str, choices: Choices) -> str | None:
        from hareg.loader.formats import language_of

        words = [word for word in text[:2_000].split() if any(map(str.isalpha, word))]
        latin = [word.isascii() for word in words]
        # English that quotes another script stays English.
        if choices.get("model") or choices.get("lexicon") or 2 * sum(latin) > len(latin):
            return None
        with suppress(InputError):
            return language_of(words)
        return None

    def _request(
        self, lang: str | None, method: str, choices: Choices, retag: bool = False
    ) -> _Request:
        given: dict[str, Any] = {name: v for name, v in choices.items() if v is not None}
        for name in given:
            check_choice("option", name, Choices.__annotations__)
        if "model" in given:
            model = self.load_model(given["model"])
            lang = model.check_language(lang)
            if method in trained.METHODS and method not in (model.method, "auto"):
                raise InputError(f"The model was trained with {model.method}, not {method}.")
            method = "crow" if method in trained.METHODS else method
            shared = given.get("jobs", 1) != 1 or "dask" in given
            if shared and not isinstance(given["model"], str | Path):
                raise InputError("Workers load a model themselves: give its folder or its name.")
        elif method in trained.METHODS:
            raise InputError(f"{method} needs a model: make one with `hareg train`, and name it.")
        check_choice("method", method, METHODS)
        given.setdefault("encoder", self.settings.encoder)
        searching = {name: given.pop(name) for name in Options.__slots__ if name in given}
        tag, lexicons = self._text_scope(lang, given.pop("lexicon", None), "model" in given)
        request = _Request(tag, method, Options(**searching), lexicons, retag=retag, **given)
        if not 1 <= request.jobs <= limits.JOBS:
            raise InputError(f"`jobs` must be from 1 to {limits.JOBS}, not {request.jobs}.")
        if request.alternatives < 0:
            raise InputError(f"`alternatives` must be 0 or more, not {request.alternatives}.")
        if not 0 <= request.review_below <= 1:
            raise InputError(f"`review_below` must be from 0 to 1, not {request.review_below}.")
        return request

    def _text_scope(
        self, lang: str | None, lexicon: Lexicons, has_model: bool
    ) -> tuple[str, tuple[str, ...]]:
        """The text's language and its lexicons. A model can do without any."""
        if has_model and lang and not lexicon:
            spoken = {tag.partition("-")[0] for tag, _ in self.scope(None)}
            if lang.partition("-")[0] not in spoken:
                return lang, ()
        scope = self.scope(lang or (None if lexicon else "en"), lexicon)
        if len(scope) > 1:
            tags = ", ".join(tag for tag, _ in scope)
            raise InputError(f"The lexicons are of several languages. Name the text's: {tags}.")
        return scope[0]

    def _annotate(
        self, parts: Iterable[Passage | list[TaggedSentence]], request: _Request
    ) -> Iterator[AnnotatedSentence]:
        from hareg.facade.workers import shared_out

        work = partial(Disambiguation._annotate_part, request=request)
        return chain.from_iterable(shared_out(self, work, parts, request.jobs, request.dask))

    def _annotate_part(
        self, part: Passage | list[TaggedSentence], request: _Request
    ) -> list[AnnotatedSentence]:
        knowledge = self.knowledge()
        readers, key = knowledge.derived(_readers), (request.lang, request.lexicon)
        reader = readers.get(key) or readers.keep(key, Reader(knowledge.inventory, *key))
        adviser = adviser_of(request.method, knowledge, request.lang, request.options)
        if isinstance(part, Passage):
            document = reader.raw(part, adviser)
        else:
            document = reader.retagged(part, adviser) if request.retag else reader.tagged(part)
        decide = method_named(request.method)
        decisions = decide(document, knowledge, request.options) if document.targets else []
        sentences = annotated(document, decisions, request.method, request.alternatives)
        if isinstance(part, Passage):
            self._revise(part, sentences, request)
        else:
            for sentence in sentences:
                self._revise(Passage(sentence.text, sentence.start), [sentence], request)
        return sentences

    def _revise(
        self, passage: Passage, sentences: list[AnnotatedSentence], request: _Request
    ) -> None:
        """Let a model answer for the words that it was trained on, and queue what is in doubt."""
        text, offset = passage
        if request.model is not None and sentences:
            model = self.load_model(request.model)
            starts = [sentence.start - offset for sentence in sentences]
            for choice in self.model_choices(model, text, request.lexicon):
                sentence = sentences[max(bisect(starts, choice.start) - 1, 0)]
                sentence.put(_model_token(choice, offset, model.method))
        if request.review:
            tokens = [
                replace(token, start=token.start - offset, end=token.end - offset)
                for sentence in sentences
                for token in sentence.tokens
            ]
            self.queue_doubts(text, request.lang, tokens, request.review_below, request.lexicon)


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"The text must be a string, not {type(text).__name__}.")
    return text


def _model_token(choice: ModelChoice, offset: int, method: str) -> Token:
    return Token(
        text=choice.text,
        start=offset + choice.start,
        end=offset + choice.end,
        lemma=choice.lemma,
        pos=choice.synset.pos if choice.synset else None,
        key=choice.meaning.member.key if choice.meaning else None,
        synset=choice.synset,
        confidence=choice.confidence,
        method=method,
        evidence={"probabilities": choice.scores},
        label=choice.label,
        relations=choice.relations,
    )


def _readers(knowledge: Knowledge) -> Memo[tuple[str, tuple[str, ...]], Reader]:
    return Memo(16)
