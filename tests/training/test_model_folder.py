"""Saving and opening models."""

import json
from pathlib import Path

import numpy as np
import pytest

from hareg.algorithms.trained import LINEAR_METHODS, NETWORK_METHODS
from hareg.errors import ConflictError, InputError, NotFoundError
from hareg.loader import model_folder
from hareg.loader.model_folder import load_model, save_model
from tests.training.samples import BANK, TEXT, trained

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "models" / "version-1"


@pytest.fixture
def folder(tmp_path):
    save_model(trained(), tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize("method", [*LINEAR_METHODS, *NETWORK_METHODS])
def test_models_of_format_version_1_still_give_their_answers(method):
    """Never make these folders again: users have ones like them."""
    expected = json.loads((VERSION_1 / "answers.json").read_text())[method]
    found = [prediction.scores for prediction in load_model(VERSION_1 / method).predict(TEXT)]
    assert found == [pytest.approx(scores, rel=1e-3) for scores in expected]


def test_a_folder_holds_no_pickle_and_no_sentence(tmp_path):
    model = trained([*BANK, ("bank", "x", "A private remark.")])
    save_model(model, tmp_path)
    assert load_model(tmp_path).predict(TEXT) == model.predict(TEXT)
    manifest = json.loads((tmp_path / "model.json").read_text())
    assert manifest["format_version"] == 1
    assert manifest["recipe"]["features"] == model.report["settings"]["features"]
    assert "private" not in str(manifest)
    with np.load(tmp_path / manifest["weights"], allow_pickle=False) as arrays:
        assert {array.dtype.kind for array in arrays.values()} == {"i", "u", "f"}


def test_a_model_replaces_a_model_and_nothing_else(folder, tmp_path):
    (folder / "notes.txt").write_text("mine")
    save_model(trained(method="maxent", split="100/0"), folder)
    assert load_model(folder).method == "maxent"
    assert sorted(path.suffix for path in folder.glob("[!.]*")) == [".json", ".npz", ".txt"]
    (tmp_path / "model.json").write_text('{"of": "another program"}')
    for taken in (tmp_path, folder / "notes.txt"):
        with pytest.raises(ConflictError, match="is not a Hareg model"):
            save_model(trained(), taken)
    model_folder.delete_model(folder)
    assert [path.read_text() for path in folder.iterdir()] == ["mine"]


def test_a_failed_save_leaves_the_old_model(folder, monkeypatch):
    replace = Path.replace

    def fill_the_disk(draft, path):
        if path.name == "model.json":
            raise OSError(28, "No space left on device")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        save_model(trained(method="maxent"), folder)
    assert load_model(folder).predict(TEXT) == trained().predict(TEXT)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2, "recipe": "new"}, "format version 2.*Upgrade"),
        ({"weights": "../elsewhere.npz"}, "damaged"),
        ({"weights": "weights-0000000000000000.npz"}, "damaged"),
        ({"words": {}}, "damaged"),
        ({"lang": "!"}, "damaged"),
        ({"recipe": {"method": "svm"}}, "damaged"),
        ({"recipe": {"method": "auto"}}, "damaged"),
    ],
)
def test_a_changed_manifest_is_explained(folder, change, message):
    path = folder / "model.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=message):
        load_model(folder)


@pytest.mark.parametrize("pattern", ["*.npz", "*.json"])
def test_a_file_cut_short_is_explained(folder, pattern):
    path = next(folder.glob(pattern))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(InputError, match="damaged"):
        load_model(folder)


def test_a_folder_without_a_model(tmp_path):
    with pytest.raises(NotFoundError, match="hareg train"):
        load_model(tmp_path)
