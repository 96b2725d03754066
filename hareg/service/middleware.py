"""What every request passes through: its guards, and the quick way to common answers."""

from collections.abc import Callable
from functools import lru_cache
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hareg import limits
from hareg.errors import HaregError
from hareg.hurry import WouldWaitError, hurried
from hareg.service.common import host_name, is_loopback
from hareg.service.problems import problem
from hareg.service.routes import lookup, similarity
from hareg.wordnet import Wordnet

_UPLOADS = ("/api/import", "/api/models")
# All their parameters are plain strings.
_QUICK_ROUTES: dict[str, Callable[..., Response]] = {
    "/api/lookup": lookup.lookup,
    "/api/similarity": similarity.similarity,
}
_LONGEST_QUERY = 1_000
_SAFETY_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Refuses foreign host names on loopback, and bodies past the limit."""

    def __init__(self, app: ASGIApp, local: bool, hosts: str) -> None:
        self._app = app
        named = {host_name(name.strip()) for name in hosts.split(",")} - {""}

        @lru_cache(maxsize=64)
        def allows(host: bytes) -> bool:
            # A page elsewhere can point its own name at 127.0.0.1, and so read what is there.
            name = host_name(host.decode("latin-1"))
            return not local or is_loopback(name) or name in named

        self._allows = allows

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = dict(scope["headers"])
        if not self._allows(headers.get(b"host", b"localhost")):
            detail = "This host name is not served. Behind a proxy, list it in HAREG_HOSTS."
            return await problem(403, detail)(scope, receive, send)
        limit = limits.UPLOAD_BYTES if scope["path"] in _UPLOADS else limits.BODY_BYTES
        if int(headers.get(b"content-length", 0)) > limit:
            return await problem(413, _too_large(limit))(scope, receive, send)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise HTTPException(413, _too_large(limit))
            return message

        async def marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message["headers"], *_SAFETY_HEADERS]}
            await send(message)

        return await self._app(scope, counted, marked)


def _too_large(limit: int) -> str:
    return f"The body is past the limit of {limit // 2**20} MiB. Send it in parts."


class AtOnce:
    """Answers the commonest questions in the event loop, when that needs no waiting.

    A thread and FastAPI's parsing of parameters each cost more than such an answer. Whatever does
    not go smoothly here, a mistake included, goes on to the route itself.
    """

    def __init__(self, app: ASGIApp, wordnet: Wordnet) -> None:
        self._app, self._wordnet = app, wordnet

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        route = _QUICK_ROUTES.get(scope.get("path", "")) if scope.get("method") == "GET" else None
        body = route and self._answer(route, scope["query_string"])
        if not body:
            return await self._app(scope, receive, send)
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        return await send({"type": "http.response.body", "body": body})

    def _answer(self, route: Callable[..., Response], query: bytes) -> bytes | None:
        view = self._wordnet.fresh_view()
        if view is None or len(query) > _LONGEST_QUERY:
            return None
        # Words recur, so their replies are kept; pairs of words hardly do.
        recurs = route is lookup.lookup
        if recurs and (known := view.replies.pop(query, None)):
            # Put back as the newest, so that common words are the last to be forgotten.
            return view.replies.keep(query, known)
        token = hurried.set(True)
        try:
            parameters = dict(parse_qsl(query.decode("latin-1"), keep_blank_values=True))
            body = bytes(route(self._wordnet, **parameters).body)
        except (WouldWaitError, HaregError, TypeError):
            return None
        finally:
            hurried.reset(token)
        return view.replies.keep(query, body) if recurs else body
