"""Gathering labelled sentences, and holding their labels against the wordnet."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from hareg import limits
from hareg.algorithms.trained.examples import Example, as_example
from hareg.errors import InputError, NotFoundError
from hareg.facade.disambiguation import Disambiguation
from hareg.facade.names import has_name_shape
from hareg.languages import Language, language
from hareg.model import Finding, Synset

# A file or folder, the name of one of NLTK's corpora, or (word, sense, sentence[, start]) rows.
Source = str | Path | Iterable[object] | None
_CORPORA = ("senseval", "semcor")


class LabelledSentences(Disambiguation):
    def _gather(
        self,
        source: Source,
        lang: str | None,
        from_lexicon: str | None = None,
        from_review: bool = False,
        words: Collection[str] = (),
    ) -> tuple[list[Example], Language]:
        if source is None and not from_lexicon and not from_review:
            raise InputError(
                "Give labelled examples, a lexicon to take them from, or the review's."
            )
        examples = [] if source is None else self._read_examples(source)
        if from_lexicon:
            from hareg.loader.examples_lexicon import lexicon_examples

            own = self.lexicon(from_lexicon).language
            if lang and language(lang) is not language(own):
                raise InputError(f"The lexicon {from_lexicon} is in {own}, not {lang}.")
            lang = own
            examples += lexicon_examples(self.read_lexicon(from_lexicon))
        if not lang and examples and not any(e.word and e.word.isascii() for e in examples):
            raise InputError(
                "The words are not English. Name their language, such as am, hi or ml."
            )
        rules = language(lang or "en")
        if from_review:
            examples += [
                Example(item.word, item.sense, item.sentence, item.start, place=item.id)
                for item in self.labelled_examples(rules.tag)
                if item.sense
            ]
        if words:
            wanted = {rules.fold(word) for word in ([words] if isinstance(words, str) else words)}
            examples = [example for example in examples if rules.fold(example.word) in wanted]
            if missing := wanted - {rules.fold(example.word) for example in examples}:
                raise InputError(f"There is no example of {', '.join(sorted(missing))[:200]}.")
        return self._one_label_a_concept(examples, rules, bool(from_lexicon or from_review)), rules

    def _read_examples(self, source: str | Path | Iterable[object]) -> list[Example]:
        from hareg.loader.corpora import corpus
        from hareg.loader.examples import read_examples

        if not isinstance(source, str | Path):
            return [as_example(row) for row in source]
        if Path(source).exists():
            return read_examples(Path(source))
        if str(source) in _CORPORA:
            return read_examples(corpus(str(source), self.settings))
        raise NotFoundError(f"There is no file {source}. Give one, or {' or '.join(_CORPORA)}.")

    def _one_label_a_concept(
        self, examples: list[Example], rules: Language, stored: bool
    ) -> list[Example]:
        """One synset has several names, and the sources of examples differ in which they use."""
        labels = {example.sense for example in examples}
        # Labels of the user's own need no database.
        synsets = self.labelled_synsets(labels) if stored or any(map(_names, labels)) else {}
        first: dict[tuple[str, str], str] = {}
        for at, example in enumerate(examples):
            if synset := synsets.get(example.sense):
                label = first.setdefault(
                    (rules.fold(example.word), concept_of(synset)), example.sense
                )
                examples[at] = replace(example, sense=label)
        return examples

    def _doubtful_labels(self, examples: Sequence[Example]) -> Iterator[Finding]:
        """Labels that look like synsets' names, but name none, or one that lacks the word."""
        firsts = {(example.word, example.sense): example for example in reversed(examples)}
        synsets = self.labelled_synsets({label for _, label in firsts if _names(label)})
        for (word, label), example in reversed(firsts.items()):
            if synset := synsets.get(label):
                senses = self.lookup(word[: limits.NAME_CHARACTERS])
                if all(concept_of(sense.synset) != concept_of(synset) for sense in senses):
                    message = f"{label[:80]!r} is no sense of {word[:80]!r} in the wordnet."
                    yield Finding("warning", "other-sense", message, example.place, word)
            elif _names(label):
                message = f"No synset is named {label[:80]!r}, so it is taken as your own label."
                yield Finding("warning", "unknown-sense", message, example.place, word)


def _names(label: str) -> bool:
    """Whether a label has the shape of a synset's name, with or without `LEXICON:`."""
    return has_name_shape(label) or has_name_shape(label.partition(":")[2])


def concept_of(synset: Synset) -> str:
    return synset.ili or synset.id
