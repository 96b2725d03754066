"""Importing, exporting and validating lexicons."""

import json
import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Form, Query, Response, UploadFile

from hareg.facade.reports import Report
from hareg.loader.formats import EXPORT_FORMATS, IMPORT_FORMATS, export_format
from hareg.service.common import Curator, Wn, reply

router = APIRouter(tags=["exchange"])

_MEDIA_TYPES = {
    "xml": "application/xml",
    "xml.gz": "application/gzip",
    "xml.xz": "application/x-xz",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tab": "text/plain",
    "graphml": "application/graphml+xml",
}
# Each of these requests holds a whole lexicon in memory. The others wait without a thread.
_AT_ONCE = CapacityLimiter(2)


async def _in_turn(work: Callable[[], Response]) -> Response:
    return await to_thread.run_sync(work, limiter=_AT_ONCE)


def _save(upload: UploadFile, folder: Path) -> Path:
    """The upload under its own name, which tells its format and shows in messages."""
    name = re.split(r"[/\\]", upload.filename or "")[-1]
    path = folder / (re.sub(r"[^\w .-]", "_", name)[-60:].strip(". ") or "upload")
    folder.mkdir()
    with path.open("wb") as file:
        shutil.copyfileobj(upload.file, file)
    return path


@router.post("/import", response_model=Report)
async def import_(
    wn: Wn,
    _: Curator,
    file: list[UploadFile],
    lexicon: Annotated[str | None, Form(description="Default: the file's id or name.")] = None,
    lang: Annotated[str | None, Form(description="The language of the words.")] = None,
    format: Annotated[str | None, Form(description=", ".join(IMPORT_FORMATS[:-1]))] = None,
    dry_run: Annotated[bool, Form()] = False,
    replacing: Annotated[bool, Form(alias="replace")] = False,
    force: Annotated[bool, Form()] = False,
) -> Response:
    """Load a file, all or nothing. A refusal lists every error with its row or line."""

    def work() -> Response:
        with tempfile.TemporaryDirectory() as folder:
            paths = [_save(upload, Path(folder, str(at))) for at, upload in enumerate(file)]
            report = wn.import_file(
                paths, lexicon, lang, format, dry_run=dry_run, replace=replacing, force=force
            )
        return reply(replace(report, backup=report.backup and Path(report.backup).name))

    return await _in_turn(work)


@router.get(
    "/lexicons/{name}/export",
    response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)
async def export(
    wn: Wn, name: str, format: Annotated[str, Query(description=", ".join(EXPORT_FORMATS))] = "xml"
) -> Response:
    """A lexicon as a file. The header `Hareg-Left-Out` lists, as JSON, what it could not hold."""

    def work() -> Response:
        kind = export_format(Path(), format or "xml")
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{wn.lexicon(name).id}.{kind}")
            report = wn.export(name, path)
            headers = {
                "Content-Disposition": f'attachment; filename="{path.name}"',
                "Hareg-Left-Out": json.dumps([finding.message for finding in report.left_out]),
            }
            return Response(path.read_bytes(), headers=headers, media_type=_MEDIA_TYPES[kind])

    return await _in_turn(work)


@router.get("/lexicons/{name}/validation", response_model=Report)
async def validation(wn: Wn, name: str) -> Response:
    """A lexicon's errors and warnings. Each finding's `subject` is the id of its record."""
    return await _in_turn(lambda: reply(wn.validate(name)))
