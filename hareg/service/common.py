"""What all routes share: the wordnet, who is asking, and a quick JSON reply."""

from ipaddress import ip_address
from typing import Annotated
from urllib.parse import urlsplit

import msgspec
from fastapi import Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from hareg.errors import ForbiddenError, UnauthorizedError
from hareg.wordnet import Wordnet

LOCAL_AUTHOR = "local"
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via")
_bearer = HTTPBearer(auto_error=False, description="A token from `hareg curator add NAME`.")


async def _wordnet(request: Request) -> Wordnet:
    found: Wordnet = request.app.state.wordnet
    return found


Wn = Annotated[Wordnet, Depends(_wordnet)]
Lang = Annotated[str | None, Query(description="A language tag, such as en, am, hi or ml.")]
Pos = Annotated[str | None, Query(description="A part of speech: n, v, a or r.")]
Lexicons = Annotated[str | None, Query(description="Only these lexicons, separated by commas.")]


def reply(content: object, status: int = 200) -> Response:
    """Records as JSON, without checking again what typed code has made. NaN becomes null."""
    return Response(msgspec.json.encode(content), status, media_type="application/json")


def host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False


def curator(request: Request) -> str:
    """The name of whoever may edit through this request; otherwise an error."""
    wn: Wordnet = request.app.state.wordnet
    headers = request.headers
    scheme, _, token = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        if name := wn.curator_with(token.strip()):
            return name
        raise UnauthorizedError("This token is not known, or has been revoked.")
    host = headers.get("host", "")
    direct = is_loopback(host_name(host)) and not any(name in headers for name in _PROXY_HEADERS)
    if not (request.app.state.local and direct) or wn.curators():
        raise UnauthorizedError(
            "This needs a curator's token, as `Authorization: Bearer TOKEN`. "
            "`hareg curator add NAME` issues one."
        )
    own_page = headers.get("origin", f"http://{host}") == f"http://{host}"
    if not own_page or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
        raise ForbiddenError("Another web page may not do this.")
    return LOCAL_AUTHOR


def _documented_curator(
    request: Request, _: Annotated[HTTPAuthorizationCredentials | None, Depends(_bearer)]
) -> str:
    return curator(request)


Curator = Annotated[str, Depends(_documented_curator)]
