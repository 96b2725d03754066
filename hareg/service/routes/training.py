"""Training models, and listing them. A request names a model; it never gives a path."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from hareg.algorithms.trained import limits
from hareg.algorithms.trained.recipe import Recipe
from hareg.errors import ConflictError
from hareg.service.common import Curator, Wn, reply

router = APIRouter(tags=["training"])
_busy = threading.Lock()


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class LabelledSentence(_Strict):
    word: str
    sense: str = Field(description="A synset's name, or any label.")
    sentence: str
    start: int | None = Field(None, description="The target's offset, in characters from 0.")


class _Sources(_Strict):
    lang: str | None = None
    examples: list[LabelledSentence] | None = Field(None, max_length=limits.HTTP_EXAMPLES)
    from_lexicon: str | None = Field(None, description="Add this lexicon's example sentences.")
    from_review: bool = Field(False, description="Add the review queue's labelled sentences.")
    words: list[str] = Field([], description="Only these words.")
    method: str
    seed: int = Recipe.seed

    def arguments(self) -> dict[str, Any]:
        rows = [(e.word, e.sense, e.sentence, e.start) for e in self.examples or ()]
        return dict(self) | {"examples": None if self.examples is None else rows}


class TrainingRequest(_Sources):
    name: str
    replace: bool = Field(False, description="Whether a model of this name may be replaced.")
    method: str = Recipe.method
    text: list[str] | None = Field(None, description="Networks: raw text for word2vec.")
    features: str | None = None
    window: int | None = None
    split: str | None = None
    rounds: int = Recipe.rounds
    epochs: int = Recipe.epochs
    batch_size: int = Recipe.batch_size
    units: int = Recipe.units
    dropout: float = Recipe.dropout
    l2: float = Recipe.l2
    optimizer: str = Recipe.optimizer
    activation: str = Recipe.activation
    search: int = Recipe.search
    shared_labels: bool | None = None


class GridRequest(_Sources):
    method: str = "naive-bayes"
    features: list[str] = Field([], max_length=limits.GRID_SIDE)
    windows: list[int] = Field([], max_length=limits.GRID_SIDE)


@dataclass
class ModelList:
    models: list[dict[str, Any]]


@contextmanager
def _alone() -> Iterator[None]:
    """Training is long, and several at once would leave no thread for other requests."""
    if not _busy.acquire(blocking=False):
        raise ConflictError("Another model is being trained. Try again when that is done.")
    try:
        yield
    finally:
        _busy.release()


@router.get("/models", response_model=ModelList)
def models(wn: Wn) -> Response:
    """The models that `POST /api/disambiguate` takes as `model`."""
    return reply(ModelList(wn.models()))


@router.post("/models", status_code=201, response_model=dict[str, Any])
def train(wn: Wn, _: Curator, body: TrainingRequest) -> Response:
    """Train a model. The reply, its report, comes when training is done."""
    arguments = body.arguments()
    with _alone():
        if not arguments.pop("replace") and wn.own_model_folder(body.name).exists():
            raise ConflictError(f"There is a model {body.name}. Send `replace`, or another name.")
        return reply({"name": body.name, **wn.train(**arguments).report}, 201)


@router.post("/models/grid", response_model=dict[str, Any])
def grid(wn: Wn, _: Curator, body: GridRequest) -> Response:
    """Compare feature combinations by window, by cross-validation. Nothing is saved."""
    with _alone():
        return reply(wn.feature_grid(**body.arguments()))


@router.get("/models/{name}", response_model=dict[str, Any])
def report(wn: Wn, name: str) -> Response:
    """A model's settings and figures."""
    return reply(wn.model_report(name))


@router.get(
    "/models/{name}/{picture}",
    response_class=Response,
    responses={200: {"content": {"image/png": {}}}},
)
def picture(wn: Wn, name: str, picture: str) -> Response:
    """`confusion-matrix.png` or, of a network, `learning-curves.png`."""
    return Response(wn.model_picture(name, picture), media_type="image/png")


@router.delete("/models/{name}", status_code=204)
def delete(wn: Wn, _: Curator, name: str) -> None:
    """Delete a model that is kept under `HAREG_HOME`."""
    wn.delete_model(name)
