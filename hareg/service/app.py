"""The FastAPI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI
from pydantic import TypeAdapter

import hareg
from hareg.service import problems, workbench
from hareg.service.middleware import AtOnce, Guard
from hareg.service.routes import (
    curation,
    disambiguation,
    exchange,
    lexicons,
    lookup,
    similarity,
    training,
)
from hareg.wordnet import Wordnet


def create_app(wordnet: Wordnet, local: bool = False) -> FastAPI:
    """`local` says that the app listens on loopback only, where its user needs no token."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with wordnet.serving():
            yield

    app = FastAPI(
        title="Hareg",
        version=hareg.__version__,
        summary="Wordnets in Neo4j: lookup, similarity, disambiguation and curation.",
        lifespan=lifespan,
        responses=problems.DOCUMENTED,
        # FastAPI's own pages load their scripts from another site.
        docs_url=None,
        redoc_url=None,
    )
    app.state.wordnet, app.state.local = wordnet, local
    for routes in (lookup, similarity, disambiguation, training, curation, lexicons, exchange):
        app.include_router(routes.router, prefix="/api")
    workbench.mount(app)
    problems.handle_errors(app)
    app.add_middleware(AtOnce, wordnet=wordnet)
    app.add_middleware(Guard, local=local, hosts=wordnet.settings.hosts)
    generate = app.openapi

    def openapi() -> dict[str, Any]:
        document = generate()
        schema = TypeAdapter(problems.Problem).json_schema(
            ref_template="#/components/schemas/{model}"
        )
        schemas = document["components"]["schemas"]
        schemas |= schema.pop("$defs") | schemas | {"Problem": schema}
        return document

    app.openapi = openapi  # type: ignore[method-assign]
    return app


def local_app() -> FastAPI:
    return create_app(hareg.open(), local=True)


def public_app() -> FastAPI:
    return create_app(hareg.open())
