"""The pretrained encoders: downloaded at a fixed revision, verified, and quantised once."""

import hashlib
import shutil
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from hareg.errors import UnavailableError, check_choice
from hareg.files import replacing
from hareg.progress import say

_WEIGHTS, _VOCABULARY, _GRAPH = "model.safetensors", "tokenizer.json", "graph.onnx"
# Raise it when the graph's output changes, so that no stored vector is mixed with new ones.
_FORMAT = 1


class Model(NamedTuple):
    repository: str
    revision: str
    megabytes: int
    layers: tuple[int, ...]  # A token's vector is the mean of its states in these.
    weights_sha256: str
    vocabulary_sha256: str


MODELS = {
    "minilm": Model(
        "sentence-transformers/all-MiniLM-L6-v2",
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        91,
        (6,),
        "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    ),
    "minilm-12": Model(
        "sentence-transformers/all-MiniLM-L12-v2",
        "a50ef00143b4d5391434df20ae11632588ac25be",
        133,
        (5, 6),
        "d2d541e5f101695ae495eacd867a8d025ecfe8f9674fb23aa6cf93cdb60a5542",
        "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    ),
    "bert": Model(
        "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594",
        440,
        (6, 7, 8, 9, 10),
        "68d45e234eb4a928074dfd868cead0219ab85354cc53d20e772753c6bb9169d3",
        "ce64fce797c24f68df90b40a3f74f579b336a493db14bd583fd520ea0d8c9a98",
    ),
    "mpnet": Model(
        "sentence-transformers/all-mpnet-base-v2",
        "e8c3b32edf5434bc2275fc9bab85f82640a19130",
        438,
        (6, 8, 10, 11),
        "78c0197b6159d92658e319bc1d72e4c73a9a03dd03815e70e555c5ef05615658",
        "b8be2c30ba5dd723a6d5ee26d013da103d5408d92ddcb23747622f9e48f1d842",
    ),
    "xlm-r": Model(
        "FacebookAI/xlm-roberta-base",
        "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
        1125,
        (7, 8, 9, 10),
        "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
        "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
    ),
}


def encoder_folder(cache: Path, name: str) -> Path:
    """The folder with a model's graph and vocabulary, made if need be."""
    model = MODELS[check_choice("model", name, MODELS)]
    folder = cache / "encoders" / f"{name}-{_FORMAT}"
    # The graph is written last, so a folder that has it is whole.
    if not (folder / _GRAPH).is_file():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "build.lock"):
            if not (folder / _GRAPH).is_file():
                _build(model, folder)
    return folder


def _build(model: Model, folder: Path) -> None:
    from hareg.loader.encoder_graph import quantised_graph

    say(f"Getting the encoder {model.repository} ({model.megabytes} MB). This happens once.")
    vocabulary = _fetch(model, _VOCABULARY, model.vocabulary_sha256, folder)
    weights = _fetch(model, _WEIGHTS, model.weights_sha256, folder)
    if vocabulary.parent != folder:
        vocabulary.replace(folder / _VOCABULARY)
    with replacing(folder / _GRAPH) as draft:
        draft.write_bytes(quantised_graph(weights, model.layers))
    shutil.rmtree(folder / "download", ignore_errors=True)


def _fetch(model: Model, file: str, sha256: str, folder: Path) -> Path:
    """The copy of `file` that the user has put in `folder`, or else a downloaded one."""
    from huggingface_hub import hf_hub_download

    remedy = (
        f"Try again, or put that repository's {_WEIGHTS} and {_VOCABULARY} in {folder}. "
        "The methods pagerank and lesk, and every measure but blend, need no encoder."
    )
    path = folder / file
    if not path.is_file():
        place = folder / "download"
        try:
            path = Path(
                hf_hub_download(model.repository, file, revision=model.revision, local_dir=place)
            )
        except Exception as error:  # The hub's client passes on those of three libraries.
            cause = str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".")
            raise UnavailableError(
                f"Could not download the encoder {model.repository}: {cause}. {remedy}"
            ) from error
    with path.open("rb") as content:
        intact = hashlib.file_digest(content, "sha256").hexdigest() == sha256
    if not intact:
        shutil.rmtree(folder / "download", ignore_errors=True)
        raise UnavailableError(
            f"{path} is not the file of the encoder {model.repository} at revision "
            f"{model.revision[:7]}: its checksum differs. {remedy}"
        )
    return path
