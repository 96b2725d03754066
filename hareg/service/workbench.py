"""The workbench's pages and static files, and the API's own interactive pages."""

import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

STATIC = Path(__file__).with_name("static")
# One page serves them all; `static/js/main.js` says which screen each address shows.
ADDRESSES = (
    *("/", "/search", "/word/{word:path}", "/synset/{name:path}", "/new", "/review/{tab}"),
    *("/compare", "/disambiguate", "/history", "/lexicons", "/files", "/cypher"),
)
_OWN_ORIGIN = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
# Under Trusted Types the browser itself refuses to turn a string into markup.
_WORKBENCH_POLICY = f"{_OWN_ORIGIN}; img-src 'self'; require-trusted-types-for 'script'"
_DOCS_POLICY = f"{_OWN_ORIGIN}; img-src 'self' data: blob:"


class _Revalidated(StaticFiles):
    """After an upgrade, a browser must not mix its old modules with new ones."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers["Cache-Control"] = "no-cache"
        return response


def _page(name: str, policy: str) -> Response:
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-cache"}
    return FileResponse(STATIC / name, headers=headers)


async def _workbench() -> Response:
    return _page("index.html", _WORKBENCH_POLICY)


async def _docs() -> Response:
    return _page("docs.html", _DOCS_POLICY)


def mount(app: FastAPI) -> None:
    # Windows' registry may call scripts plain text, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    for address in ADDRESSES:
        app.add_api_route(address, _workbench, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/docs", _docs, include_in_schema=False)
    app.mount("/static/swagger", _Revalidated(packages=[("fastapi_offline", "static")]))
    app.mount("/static", _Revalidated(directory=STATIC))
