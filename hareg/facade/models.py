"""Finding trained models, joining their answers to the graph, and queueing what is in doubt."""

import re
import threading
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from hareg.algorithms.inventory import Meaning
from hareg.errors import HaregError, InputError, NotFoundError
from hareg.facade.lookup import Lexicons
from hareg.facade.review import Review
from hareg.languages import Language, language
from hareg.memory import Memo
from hareg.model import ILI, ReviewItem, Synset
from hareg.settings import Settings

if TYPE_CHECKING:
    from hareg.algorithms.trained.model import Model

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,63}")
_KEPT_MODELS = 8


@dataclass(frozen=True)
class ModelChoice:
    start: int
    end: int
    text: str
    lemma: str
    label: str  # As the training data spelt it.
    confidence: float
    scores: dict[str, float]
    synset: Synset | None  # None for a user's own label.
    meaning: Meaning | None  # None unless the word is a member of that synset.
    relations: dict[str, list[Synset]]


class Judged(Protocol):
    """A token of a disambiguated text."""

    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def lemma(self) -> str: ...
    @property
    def confidence(self) -> float: ...
    @property
    def synset(self) -> Synset | None: ...
    @property
    def label(self) -> str | None: ...


class Models(Review):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._models: Memo[tuple[int, ...], Model] = Memo(_KEPT_MODELS)
        self._opening = threading.Lock()

    def load_model(self, model: "str | Path | Model") -> "Model":
        """A model, by its folder or its name. It is read again once it has been trained again."""
        from hareg.loader import model_folder

        if not isinstance(model, str | Path):
            return model
        folder = Path(model)
        if not (folder / model_folder.MANIFEST).exists():
            folder = self._model_folders().get(str(model), folder)
        stamp = model_folder.stamp(folder)
        if known := self._models.get(stamp):
            return known
        with self._opening:
            known = self._models.get(stamp)
            return known or self._models.keep(stamp, model_folder.load_model(folder))

    def named_model(self, name: str) -> "Model":
        """Like `load_model`, for a name from someone who may not read the server's folders."""
        return self.load_model(self.model_folder(name))

    def model_folder(self, name: str) -> Path:
        folders = self._model_folders()
        if name not in folders:
            choices = f"Choose from: {', '.join(folders)}." if folders else "None is trained yet."
            raise NotFoundError(f"No model is named {name[:80]!r}. {choices}")
        return folders[name]

    def own_model_folder(self, name: str) -> Path:
        """Where a model of this name is kept, under `HAREG_HOME`."""
        if not _NAME.fullmatch(name):
            raise InputError(
                f"{name[:80]!r} cannot name a model. Use up to 64 Latin letters, digits, dots, "
                "hyphens and underscores, and begin with a letter or digit."
            )
        if any(folder.name == name for folder in self.settings.models):
            raise InputError(f"The model {name} is served from another folder, and stays as it is.")
        return self.settings.home / "models" / name

    def _model_folders(self) -> dict[str, Path]:
        from hareg.loader.model_folder import MANIFEST

        kept = sorted(path.parent for path in self.settings.home.glob(f"models/*/{MANIFEST}"))
        return {folder.name: folder for folder in (*kept, *self.settings.models)}

    def models(self) -> list[dict[str, Any]]:
        """Each named model in brief; one that cannot be read has an `error` instead."""
        found: list[dict[str, Any]] = []
        for name in self._model_folders():
            try:
                report = self.model_report(name)
            except HaregError as error:
                found.append({"name": name, "error": str(error)})
                continue
            brief = {
                key: report.get(key) for key in ("name", "method", "lang", "words", "examples")
            }
            found.append(brief | {"accuracy": (report.get("test") or {}).get("accuracy")})
        return found

    def model_report(self, name: str) -> dict[str, Any]:
        """What training reported of a named model."""
        from hareg.loader.model_folder import read_manifest

        return {"name": name, **read_manifest(self.model_folder(name)).report}

    def model_picture(self, name: str, picture: str) -> bytes:
        from hareg.loader.model_folder import pictures_in

        found = {path.name: path for path in pictures_in(self.model_folder(name))}
        if picture not in found:
            raise NotFoundError(f"The model {name} has the pictures: {', '.join(found) or 'none'}.")
        return found[picture].read_bytes()

    def delete_model(self, name: str) -> None:
        from hareg.loader.model_folder import delete_model

        self.model_folder(name)
        delete_model(self.own_model_folder(name))

    def model_choices(
        self, model: "Model", text: str, lexicon: Lexicons = None
    ) -> list[ModelChoice]:
        """The model's answer for each use of its words, with the gloss and relations."""
        predictions = [
            found
            for found in model.predict(text)
            if not self._is_another_word(text[found.start : found.end], found.lemma, model)
        ]
        synsets = self.labelled_synsets({found.label for found in predictions}, lexicon)
        relations = self.relations_of(synsets.values()) if synsets else {}
        choices = []
        for lemma, start, end, label, confidence, scores in predictions:
            synset = synsets.get(label)
            meanings = self.inventory().meanings(lemma, synset.language) if synset else []
            meaning = next((m for m in meanings if synset and m.entry.id == synset.id), None)
            choices.append(
                ModelChoice(
                    *(start, end, text[start:end], lemma, label, confidence, scores),
                    *(synset, meaning, relations[synset.id] if synset else {}),
                )
            )
        return choices

    def _is_another_word(self, written: str, lemma: str, model: "Model") -> bool:
        """Whether a seeming form is a word of its own, as `banker` is beside `bank`."""
        written, key = written.lower(), language(model.lang).fold(written)
        if written == lemma.lower():
            return False
        lemmas = {meaning.lemma for meaning in self.inventory().under_key(key, model.lang)}
        return written in lemmas and (lemma in lemmas or key not in model.forms)

    def labelled_synsets(
        self, labels: Collection[str], lexicon: Lexicons = None
    ) -> dict[str, Synset]:
        """The labels that name synsets, first in `lexicon`. Plain words need no database."""
        names = [label for label in labels if re.search("[.%:-]", label) or ILI.fullmatch(label)]
        if not names:
            return {}
        chosen = [name for _, of in self.scope(None, lexicon) for name in of] if lexicon else []
        scoped = {f"{own}:{name}": name for own in reversed(chosen) for name in names}
        fits = self.find_synsets(scoped)
        found = {
            name: fits[key]
            for key, name in scoped.items()
            if key in fits and fits[key].name == name
        }
        return found | self.find_synsets([name for name in names if name not in found])

    def queue_doubts(
        self,
        text: str,
        lang: str,
        tokens: Iterable[Judged],
        below: float = 0.6,
        lexicon: Lexicons = None,
    ) -> int:
        """Queue the sentence of each answer less sure than `below`, and one sentence for each word
        that the wordnet lacks. Gives the number of new items."""
        if not 0 <= below <= 1:
            raise InputError("The confidence below which to review must lie between 0 and 1.")
        rules, answered = language(lang), {token.start: token for token in tokens}
        covered = {at for token in answered.values() for at in range(token.start, token.end)}
        chosen = {name for _, of in self.scope(None, lexicon) for name in of}
        inventory, items, seen = self.inventory(), [], set()
        for start, end in rules.sentences(text):
            sentence = text[start:end]
            for at in range(len(sentence)):
                if (token := answered.get(start + at)) and token.confidence < below:
                    guess = token.synset.id if token.synset else token.label
                    place = token.lemma, rules.tag, sentence, at
                    items.append(ReviewItem(*place, "low-confidence", guess, token.confidence))
            for at, word in _content_words(sentence, rules):
                if start + at not in covered and rules.fold(word) not in seen:
                    seen.add(rules.fold(word))
                    meanings = inventory.meanings(word, rules.tag)
                    if not any(meaning.entry.lexicon in chosen for meaning in meanings):
                        items.append(ReviewItem(word, rules.tag, sentence, at, "unknown-word"))
        return self.queue_for_review(items)


def _content_words(sentence: str, rules: Language) -> Iterator[tuple[int, str]]:
    spans = rules.tokens(sentence)
    for (start, end), tag in zip(spans, rules.tags(sentence, spans), strict=True):
        word = sentence[start:end]
        if not (tag.function_word or tag.name or any(map(str.isnumeric, word))):
            yield start, word
