"""Changes, undo, history and review."""

from dataclasses import dataclass, replace
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from hareg import limits
from hareg.curation.edits import Edit
from hareg.errors import ForbiddenError, UnauthorizedError
from hareg.facade.review import SynsetDetail
from hareg.model import Change, ReviewItem
from hareg.service.common import Curator, Lang, Wn, curator, reply

router = APIRouter(tags=["curation"])
IdempotencyKey = Annotated[
    str | None, Header(description="A request sent again with this key applies once.")
]


class UndoRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    note: Annotated[str, Field(max_length=limits.GLOSS_CHARACTERS)] = ""
    key: str | None = Field(None, description="The same as the header Idempotency-Key.")


class ChangeRequest(UndoRequest):
    edits: Annotated[list[Edit], Field(min_length=1, max_length=limits.EDITS)]
    revision: int | None = Field(
        None, description="The revision that the edits are based on. Later work gives 409."
    )


@dataclass
class Changes:
    changes: list[Change]


@dataclass
class Queue:
    items: list[ReviewItem]


@dataclass
class Identity:
    curator: str | None
    reason: str | None  # Why this caller may not edit.


def _identity(request: Request) -> Identity:
    try:
        return Identity(curator(request), None)
    except (UnauthorizedError, ForbiddenError) as error:
        return Identity(None, str(error))


@router.get("/whoami", response_model=Identity)
def whoami(request: Request) -> Response:
    """The name under which this caller's edits would be recorded."""
    return reply(_identity(request))


@router.post("/changes", status_code=201, response_model=Change)
def change(
    wn: Wn, author: Curator, body: ChangeRequest, idempotency_key: IdempotencyKey = None
) -> Response:
    """Apply a list of edits, all or none."""
    key = idempotency_key or body.key
    return reply(wn.change(body.edits, body.note, author, body.revision, key), 201)


@router.post("/changes/{number}/undo", status_code=201, response_model=Change)
def undo(
    wn: Wn,
    author: Curator,
    number: int,
    body: UndoRequest | None = None,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    """Reverse one change. 409 says what later work is in the way."""
    body = body or UndoRequest(key=None)
    return reply(wn.undo(number, body.note, author, idempotency_key or body.key), 201)


@router.get("/changes", response_model=Changes)
def changes(
    wn: Wn,
    _: Curator,
    synset: str | None = None,
    lexicon: str | None = None,
    before: int | None = None,
    limit: int = 50,
) -> Response:
    """Changes, newest first. `before` is a change's id, for the next page."""
    return reply(Changes(wn.history(synset, lexicon, before, limit)))


@router.get("/changes/{number}", response_model=Change)
def one_change(wn: Wn, _: Curator, number: int) -> Response:
    """One change, with each record before and after it."""
    return reply(wn.get_change(number))


@router.get("/details/{name:path}", response_model=SynsetDetail)
def detail(wn: Wn, request: Request, name: str) -> Response:
    """All that is stored about a synset, as an editor needs it. Only curators see its comments."""
    found = wn.detail(name)
    return reply(found if _identity(request).curator else replace(found, comments=[]))


@router.get("/queue", response_model=Queue)
def queue(
    wn: Wn, _: Curator, lang: Lang = None, status: str = "open", offset: int = 0, limit: int = 50
) -> Response:
    """Sentences that await a label, or with `status` those labelled or dismissed."""
    return reply(Queue(wn.review_queue(lang, status, offset, limit)))
