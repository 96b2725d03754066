"""What every request passes through: its guards, and the memory of earlier replies."""

from functools import lru_cache

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hareg import limits
from hareg.service.common import host_name, is_loopback
from hareg.service.problems import problem
from hareg.wordnet import Wordnet

_UPLOADS = ("/api/import", "/api/models")
# Depth, LCS and path are not among these: their routes run Cypher live.
_REMEMBERED = ("/api/lookup", "/api/similarity", "/api/search")
_LARGEST_REMEMBERED = 50_000
_SAFETY_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"referrer-policy", b"same-origin"),
]


class Guard:
    """Refuses foreign host names on loopback, and bodies past the limit."""

    def __init__(self, app: ASGIApp, local: bool, hosts: str) -> None:
        self._app = app
        named = {name.strip().lower() for name in hosts.split(",")} - {""}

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


class Remember:
    """Answers a repeated question from memory, for as long as the graph's revision stands."""

    def __init__(self, app: ASGIApp, wordnet: Wordnet) -> None:
        self._app, self._wordnet = app, wordnet

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = scope.get("method") == "GET" and scope["path"] in _REMEMBERED
        view = self._wordnet.fresh_view() if asked else None
        if view is None:
            return await self._app(scope, receive, send)
        key = scope["path"], scope["query_string"]
        if body := view.replies.get(key):
            length = (b"content-length", b"%d" % len(body))
            headers = [(b"content-type", b"application/json"), length]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            return await send({"type": "http.response.body", "body": body})
        status = 0

        async def keep(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            content = message.get("body")
            if status == 200 and content and len(content) + len(key[1]) < _LARGEST_REMEMBERED:
                view.replies.keep(key, content)
            await send(message)

        return await self._app(scope, receive, keep)
