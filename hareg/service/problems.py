"""Every failure as RFC 9457 problem details."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from hareg.curation.edits import as_finding
from hareg.errors import HaregError
from hareg.model import Finding

MEDIA_TYPE = "application/problem+json"
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "2"}}
_MOST_FIELD_ERRORS = 50


@dataclass(frozen=True)
class Problem:
    type: str
    title: str
    status: int
    detail: str
    findings: list[Finding] = field(default_factory=list)


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    codes: {
        "description": description,
        "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}},
    }
    for codes, description in (("4XX", "The request is at fault"), (503, "Neo4j is down"))
}


def problem(
    status: int,
    detail: str,
    findings: Sequence[Finding] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    text = detail.encode(errors="backslashreplace").decode()
    body = Problem("about:blank", HTTPStatus(status).phrase, status, text, list(findings))
    return Response(msgspec.json.encode(body), status, headers or _HEADERS.get(status), MEDIA_TYPE)


def refusal(error: HaregError) -> Response:
    return problem(error.status, str(error), getattr(error, "findings", ()))


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HaregError)
    async def expected(request: Request, error: HaregError) -> Response:
        return refusal(error)

    @app.exception_handler(HTTPException)
    async def routing(request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, headers=error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        findings = [
            as_finding(
                [ascii(p).strip("'")[:80] for p in e["loc"][1:] or e["loc"]], e["msg"][:2000]
            )
            for e in error.errors()[:_MOST_FIELD_ERRORS]
        ]
        return problem(422, " ".join(f"{f.place}: {f.message}" for f in findings[:3]), findings)

    @app.exception_handler(OSError)
    async def storage(request: Request, error: OSError) -> Response:
        return problem(503, f"The server could not use its disk: {error.strerror}.")
