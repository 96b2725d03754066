"""A trained model on disk: JSON and plain arrays, so that opening one runs no code.

`model.json` names its weights file and is replaced last. A reader therefore finds the old model or
the new one, whole, and other files in the folder stay as they are.
"""

import hashlib
import io
import re
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
import numpy as np
from filelock import FileLock

from hareg.algorithms.trained import NETWORK_METHODS, pictures
from hareg.algorithms.trained.linear import LinearScorer
from hareg.algorithms.trained.model import KnownWord, Model
from hareg.algorithms.trained.networks import NetworkScorer
from hareg.algorithms.trained.recipe import Recipe
from hareg.algorithms.trained.report import Report
from hareg.errors import ConflictError, InputError, NotFoundError
from hareg.files import replacing
from hareg.languages import language_tag
from hareg.loader.source import check_unpacked

FORMAT = "hareg-model"
VERSION = 1
MANIFEST = "model.json"
PICTURES = ("confusion-matrix.png", "learning-curves.png")

_LOCK = ".hareg-model.lock"
_WEIGHTS = r"weights-[0-9a-f]{16}\.npz"

T = TypeVar("T")


class _Header(msgspec.Struct):
    format: str
    format_version: int


class Manifest(_Header):
    lang: str
    recipe: Recipe
    weights: Annotated[str, msgspec.Meta(pattern=f"^{_WEIGHTS}$")]
    neighbours: Annotated[int, msgspec.Meta(ge=0)]
    sharpness: Annotated[float, msgspec.Meta(gt=0, le=1)]
    words: dict[str, KnownWord]
    forms: dict[str, str]
    report: Report


def is_model(folder: Path) -> bool:
    try:
        return _decode(folder, _Header).format == FORMAT
    except (InputError, NotFoundError):
        return False


def check_destination(folder: Path) -> None:
    """Only a new or empty folder, a model, or what a failed save left may be written to."""
    if folder.exists() and not is_model(folder):
        names = [path.name for path in folder.iterdir()] if folder.is_dir() else [folder.name]
        if names and _LOCK not in names:
            raise ConflictError(
                f"{folder} exists and is not a Hareg model. Name a new or empty folder."
            )


def save_model(model: Model, folder: Path) -> None:
    check_destination(folder)
    packed = io.BytesIO()
    np.savez(packed, allow_pickle=False, **model.scorer.arrays())
    weights = _weights_name(packed.getvalue())
    # The findings quote sentences, which do not belong in a model that may be passed on.
    report = {name: part for name, part in model.report.items() if name != "findings"}
    manifest = Manifest(
        *(FORMAT, VERSION, model.lang, model.recipe.spelt_out(), weights),
        *(model.neighbours, model.sharpness, model.words, model.forms, report),
    )
    files = {
        weights: packed.getvalue(),
        MANIFEST: msgspec.json.format(msgspec.json.encode(manifest)),
    }
    if model.report.get("test"):
        files[PICTURES[0]] = pictures.confusion_matrix(model.report["test"])
    if model.report.get("history"):
        files[PICTURES[1]] = pictures.learning_curves(model.report["history"])
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / _LOCK):
        for name, content in files.items():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
        for path in folder.iterdir():
            if _is_part(path) and path.name not in files:
                path.unlink()


def delete_model(folder: Path) -> None:
    """Remove the model's own files, and the folder if they were all that it held."""
    for path in folder.iterdir():
        if path.name in (MANIFEST, _LOCK) or _is_part(path):
            path.unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()


def _is_part(path: Path) -> bool:
    return path.name in PICTURES or bool(re.fullmatch(_WEIGHTS, path.name))


def pictures_in(folder: Path) -> list[Path]:
    return [folder / name for name in PICTURES if (folder / name).is_file()]


def stamp(folder: Path) -> tuple[int, ...]:
    """What changes whenever the model is saved."""
    if not (folder / MANIFEST).exists():
        raise _missing(folder)
    facts = (folder / MANIFEST).stat()
    return facts.st_dev, facts.st_ino, facts.st_mtime_ns, facts.st_size


def read_manifest(folder: Path) -> Manifest:
    header = _decode(folder, _Header)
    if header.format != FORMAT:
        raise InputError(f"{folder} is not a Hareg model. Make one with `hareg train`.")
    if header.format_version != VERSION:
        raise InputError(
            f"The model {folder.name} has format version {header.format_version}, and this Hareg "
            f"reads version {VERSION}. Upgrade Hareg, or train the model again."
        )
    return _decode(folder, Manifest)


def load_model(folder: Path) -> Model:
    manifest = read_manifest(folder)
    recipe, words = manifest.recipe, manifest.words
    kind = NetworkScorer if recipe.method in NETWORK_METHODS else LinearScorer
    try:
        packed = (folder / manifest.weights).read_bytes()
        if _weights_name(packed) != manifest.weights:
            raise ValueError("the weights do not match their checksum")
        language_tag(manifest.lang)
        if not words.keys() >= set(manifest.forms.values()):
            raise ValueError("a form has no word")
        with np.load(io.BytesIO(packed), allow_pickle=False) as arrays:
            check_unpacked(manifest.weights, sum(part.file_size for part in arrays.zip.infolist()))
            scorer = kind.restore(recipe, {key: word.labels for key, word in words.items()}, arrays)
    except (OSError, ValueError, LookupError, zipfile.BadZipFile) as error:
        if read_manifest(folder).weights != manifest.weights:  # Trained again meanwhile.
            return load_model(folder)
        raise _damaged(folder, error) from None
    return Model(
        *(manifest.lang, recipe, words, manifest.forms, scorer),
        *(manifest.neighbours, manifest.sharpness, manifest.report),
    )


def _weights_name(packed: bytes) -> str:
    return f"weights-{hashlib.sha256(packed).hexdigest()[:16]}.npz"


def _decode(folder: Path, shape: type[T]) -> T:
    try:
        return msgspec.json.decode((folder / MANIFEST).read_bytes(), type=shape)
    except (FileNotFoundError, NotADirectoryError):
        raise _missing(folder) from None
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise _damaged(folder, error) from None


def _missing(folder: Path) -> NotFoundError:
    return NotFoundError(f"There is no model in {folder}. Make one with `hareg train`.")


def _damaged(folder: Path, error: Exception) -> InputError:
    cause = getattr(error, "strerror", None) or error
    return InputError(f"The model {folder.name} is damaged ({cause}). Copy or train it again.")
