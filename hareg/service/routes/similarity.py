"""Similarity: of one pair, of many, and as a matrix."""

from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from hareg import limits
from hareg.errors import InputError, check_limit
from hareg.facade.similarity import CONTENTS, MEASURES, Comparison
from hareg.memory import bulk
from hareg.service.common import Lang, Lexicons, Pos, Wn, reply

router = APIRouter(tags=["similarity"])
Measure = Annotated[str, msgspec.Meta(extra_json_schema={"enum": list(MEASURES)})]
Content = Annotated[str, msgspec.Meta(extra_json_schema={"enum": list(CONTENTS)})]


# These bodies may hold a million names, which msgspec reads several times quicker than Pydantic.
class _Settings(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    measure: Measure = "wup"
    ic: Content = "intrinsic"
    lang: str | None = None
    pos: str | None = None
    lexicon: str | list[str] | None = None

    def arguments(self) -> tuple[Any, ...]:
        return self.measure, self.ic, self.lang, self.pos, self.lexicon


class Pairs(_Settings):
    pairs: list[tuple[str, str]]


class _UnreadPairs(_Settings):
    pairs: list[msgspec.Raw]


class Axes(_Settings):
    rows: list[str]
    columns: list[str] | None = None


@dataclass
class Scores:
    scores: list[float | None]


@dataclass
class Matrix:
    scores: list[list[float | None]]


B = TypeVar("B", bound=_Settings)
_PAIRS_AT_ONCE = 50_000
_read_pairs = msgspec.json.Decoder(list[tuple[str, str]]).decode


def _documented(kind: type[B]) -> dict[str, Any]:
    schema = msgspec.json.schema(kind)["$defs"][kind.__name__]
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


def _decoded(content: bytes, kind: type[B]) -> B:
    try:
        return msgspec.json.decode(content, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise InputError(f"The body is not valid: {str(error)[:300]}") from None


@router.get("/similarity", response_model=Comparison)
def similarity(
    wn: Wn,
    a: Annotated[str, Query(description="A word or a synset.", examples=["dog"])],
    b: Annotated[str, Query(description="A word or a synset.", examples=["cat"])],
    measure: Annotated[str, Query(json_schema_extra={"enum": list(MEASURES)})] = "wup",
    ic: Annotated[str, Query(json_schema_extra={"enum": list(CONTENTS)})] = "intrinsic",
    lang: Lang = None,
    pos: Pos = None,
    lexicon: Lexicons = None,
) -> Response:
    """The score of two synsets or two words, with the senses that gave it."""
    return reply(wn.compare(a, b, measure or "wup", ic or "intrinsic", lang, pos, lexicon))


@router.post("/similarity", response_model=Scores, openapi_extra=_documented(Pairs))
async def similarities(wn: Wn, request: Request) -> Response:
    """One score a pair, null where it is undefined."""

    @bulk()
    def answer(content: bytes) -> Response:
        body, scores = _decoded(content, _UnreadPairs), []
        check_limit("Pairs", len(body.pairs), limits.PAIRS)
        # Part by part, so that other requests get their turn.
        for start in range(0, max(len(body.pairs), 1), _PAIRS_AT_ONCE):
            try:
                pairs = _read_pairs(b"[%b]" % b",".join(body.pairs[start : start + _PAIRS_AT_ONCE]))
            except (msgspec.DecodeError, UnicodeDecodeError):
                # This raises, with the mistake's place in the whole body.
                pairs = _decoded(content, Pairs).pairs
            scores.append(msgspec.json.encode(wn.similarities(pairs, *body.arguments()).tolist()))
        return reply({"scores": msgspec.Raw(b"[%b]" % b",".join(part[1:-1] for part in scores))})

    return await run_in_threadpool(answer, await request.body())


@router.post("/similarity/matrix", response_model=Matrix, openapi_extra=_documented(Axes))
async def matrix(wn: Wn, request: Request) -> Response:
    """Each of `rows` with each of `columns`, which default to the rows."""

    def answer(content: bytes) -> Response:
        body = _decoded(content, Axes)
        columns = body.rows if body.columns is None else body.columns
        cells = max(len(body.rows), 1) * max(len(columns), 1)
        check_limit("Cells in the matrix", cells, limits.HTTP_MATRIX_CELLS)
        scores = wn.similarity_matrix(body.rows, columns, *body.arguments())
        # Row by row, so that other requests get their turn.
        return reply({"scores": [msgspec.Raw(msgspec.json.encode(row.tolist())) for row in scores]})

    return await run_in_threadpool(answer, await request.body())
