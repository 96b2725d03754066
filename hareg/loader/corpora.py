"""NLTK's corpora, from the disk, from NLTK's downloader or from conda-forge."""

import asyncio
import os
import re
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from hareg.downloads import download
from hareg.errors import UnavailableError, check_choice
from hareg.progress import bar, say
from hareg.settings import Settings

# The files of each corpus that Hareg keeps.
_NEEDED = re.compile(
    r"(wordnet|senseval|semcor)/[\w/-]+(\.\w+)?"
    r"|wordnet_ic/ic-(brown|semcor)\.dat"
    r"|extended_omw/(wikt|cldr)/(LICENSE|wn-\w+-(amh|hin|mal)\.tab)"
)
CORPORA = ("wordnet", "wordnet_ic", "extended_omw", "semcor", "senseval")
_CONDA_PACKAGE = "nltk_data ==2022.05.27"
_CONDA_SHA256 = "d29646b53ef23631c7ce77058ef4523531b31b307e960c5225a4af2c0690ef3e"
_CONDA_PREFIX = "lib/nltk_data/corpora/"


def corpus(name: str, settings: Settings) -> Path:
    """The folder of one of `CORPORA`, fetched into the cache if need be."""
    check_choice("corpus", name, CORPORA)
    chosen = check_choice("HAREG_DATA_SOURCE", settings.data_source, ["auto", *_SOURCES])
    folder = settings.cache / "corpora"
    if (folder / name).is_dir():
        return folder / name
    failures = []
    with FileLock(settings.cache / "corpora.lock"):
        folder.mkdir(exist_ok=True)
        for source in _SOURCES if chosen == "auto" else [chosen]:
            if (folder / name).is_dir():
                break
            # A corpus appears in the cache by one rename, so it is either whole or absent.
            draft = settings.cache / "corpora.draft"
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                _SOURCES[source](name, draft)
                for fetched in draft.iterdir():
                    if fetched.is_dir() and not (folder / fetched.name).exists():
                        fetched.rename(folder / fetched.name)
            except UnavailableError as error:
                failures.append(f"{source}: {error}")
            finally:
                shutil.rmtree(draft)
    if not (folder / name).is_dir():
        raise UnavailableError(
            f"Could not get NLTK's {name!r} corpus ({'; '.join(failures)}). "
            f"HAREG_DATA_SOURCE picks one of: {', '.join(_SOURCES)}."
        )
    return folder / name


def _from_disk(name: str, draft: Path) -> None:
    import nltk.data

    for root in (Path(path, "corpora") for path in nltk.data.path):
        if (root / name).is_dir():
            for file in (root / name).rglob("*"):
                if file.is_file() and (target := _target(draft, file.relative_to(root).as_posix())):
                    shutil.copyfile(file, target)
            return
        if (root / f"{name}.zip").is_file():
            _unzip(root / f"{name}.zip", draft)
            return
    raise UnavailableError("not in NLTK's data folders")


def _from_nltk(name: str, draft: Path) -> None:
    import nltk

    say(f"Downloading NLTK's {name} corpus")
    with tempfile.TemporaryDirectory(dir=draft) as scratch:
        try:
            # The downloader checks each file against the checksum in NLTK's index.
            nltk.download(name, scratch, quiet=True, raise_on_error=True)
        except (OSError, ValueError) as error:
            raise UnavailableError(str(error)) from error
        _unzip(Path(scratch, "corpora", f"{name}.zip"), draft)


def _from_conda_forge(name: str, draft: Path) -> None:
    """One package holds every corpus, so all are kept at once."""
    import rattler

    say("Downloading NLTK's corpora from conda-forge (496 MB, once)")
    # It outlives an interruption, so that a whole download is not fetched again.
    downloads = draft.with_name("conda-forge")
    query = rattler.Gateway(cache_dir=downloads / "index").query(
        ["conda-forge"], ["linux-64"], [_CONDA_PACKAGE], recursive=False
    )
    try:
        records = [record for group in asyncio.run(query) for record in group]
    except Exception as error:  # rattler's errors share no base class
        raise UnavailableError(str(error)) from error
    urls = [r.url for r in records if r.sha256 and r.sha256.hex() == _CONDA_SHA256]
    if not urls:
        raise UnavailableError(f"the channel has no {_CONDA_PACKAGE}")
    package = download(urls[0], _CONDA_SHA256, downloads / "nltk_data.tar.bz2", progress=True)
    _untar(package, draft)
    shutil.rmtree(downloads, ignore_errors=True)


def _untar(package: Path, draft: Path) -> None:
    # The standard library's bzip2 would take over a minute.
    import indexed_bzip2

    with (
        indexed_bzip2.open(str(package), parallelization=os.cpu_count()) as unpacked,
        tarfile.open(fileobj=unpacked, mode="r:") as archive,
    ):
        for member in bar(archive, "Unpacking", unit=" files"):
            name = member.name.removeprefix(_CONDA_PREFIX)
            if member.isfile() and (target := _target(draft, name)):
                content = archive.extractfile(member)
                assert content is not None
                target.write_bytes(content.read())


def _unzip(path: Path, draft: Path) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            for member in archive.infolist():
                if not member.is_dir() and (target := _target(draft, member.filename)):
                    target.write_bytes(archive.read(member))
    except zipfile.BadZipFile as error:
        raise UnavailableError(f"{path} is damaged: {error}") from error


def _target(draft: Path, name: str) -> Path | None:
    if not _NEEDED.fullmatch(name):
        return None
    (draft / name).parent.mkdir(parents=True, exist_ok=True)
    return draft / name


_SOURCES: dict[str, Callable[[str, Path], None]] = {
    "disk": _from_disk,
    "nltk": _from_nltk,
    "conda-forge": _from_conda_forge,
}
