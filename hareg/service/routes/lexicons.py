"""Lexicons, their progress, and backups."""

import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict

from hareg.facade.review import Dashboard, SynsetPage
from hareg.model import Lexicon
from hareg.service.common import Curator, Wn, reply

router = APIRouter(tags=["lexicons"])


@dataclass
class Lexicons:
    lexicons: list[Lexicon]


@dataclass
class Dropped:
    backup: str | None  # Its name in the server's `backups` folder.


class Switches(BaseModel):
    model_config = ConfigDict(extra="forbid")

    enabled: bool | None = None
    locked: bool | None = None


@router.get("/lexicons", response_model=Lexicons)
def lexicons(wn: Wn) -> Response:
    """All lexicons, disabled ones too."""
    return reply(Lexicons(wn.lexicons()))


@router.patch("/lexicons/{name}", response_model=Lexicon)
def switch(wn: Wn, _: Curator, name: str, body: Switches) -> Response:
    """Enable, disable, lock or unlock a lexicon."""
    return reply(wn.set_lexicon(name, body.enabled, body.locked))


@router.delete("/lexicons/{name}", response_model=Dropped)
def drop(wn: Wn, _: Curator, name: str, force: bool = False) -> Response:
    """Delete a lexicon. One with curators' edits needs `force`, and is backed up first."""
    copy = wn.drop_lexicon(name, force)
    return reply(Dropped(copy.name if copy else None))


@router.get("/lexicons/{name}/dashboard", response_model=Dashboard)
def dashboard(wn: Wn, name: str, limit: int = 50) -> Response:
    """Counts, and the commonest English concepts that have no word yet."""
    return reply(wn.dashboard(name, limit))


@router.get("/lexicons/{name}/synsets", response_model=SynsetPage)
def browse(
    wn: Wn, name: str, status: str | None = None, offset: int = 0, limit: int = 50
) -> Response:
    """A lexicon's synsets in the order of their names, rejected ones too."""
    return reply(wn.browse(name, status, offset, limit))


@router.get("/lexicons/{name}/drafts", response_model=SynsetPage)
def drafts(
    wn: Wn, name: str, proposals: bool = False, offset: int = 0, limit: int = 50
) -> Response:
    """Synsets that await review: plain drafts, or a dictionary import's `proposals`."""
    return reply(wn.drafts(name, proposals, offset, limit))


@router.get(
    "/backup", response_class=Response, responses={200: {"content": {"application/gzip": {}}}}
)
def backup(wn: Wn, _: Curator) -> Response:
    """The file that `hareg backup` writes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{datetime.now(UTC):%Y-%m-%d}.hareg")
        wn.backup(path)
        headers = {"Content-Disposition": f'attachment; filename="{path.name}"'}
        return Response(path.read_bytes(), headers=headers, media_type="application/gzip")
