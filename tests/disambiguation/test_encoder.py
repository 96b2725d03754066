"""The encoders, their download and the store of vectors."""

import os
import subprocess
import sys

import numpy as np
import pytest

from hareg.algorithms.encoder import MOST_TOKENS, Encoder, Marked, unit
from hareg.algorithms.vectors import VectorStore
from hareg.errors import UnavailableError
from hareg.loader.encoders import encoder_folder
from hareg.settings import Settings


@pytest.fixture(scope="module")
def model():
    return encoder_folder(Settings().cache, "minilm")


@pytest.fixture(scope="module")
def encoder(model):
    return Encoder(model)


@pytest.fixture
def folder(model, tmp_path):
    """The model without any stored vectors."""
    for name in ("graph.onnx", "tokenizer.json"):
        (tmp_path / name).symlink_to(model / name)
    return tmp_path


def test_the_graph_tells_a_paraphrase_from_shared_words(encoder):
    texts = "A man is eating food.", "Someone is having a meal.", "A man is riding a horse."
    first, paraphrase, other = unit(encoder.encode([Marked(text) for text in texts]))
    assert first @ paraphrase > first @ other + 0.2


def test_a_vector_does_not_depend_on_its_batch(encoder):
    text = Marked("He sat on the bank of the river.", [(14, 18), None])
    beside = Marked("She ran to the top of the hill.")
    assert (encoder.encode([beside, text, beside])[1:3] == encoder.encode([text])).all()


def test_a_span_is_the_mean_of_its_tokens_even_across_passes(encoder):
    spans = [(at, at + 3) for at in range(0, 8 * MOST_TOKENS, 4)]
    whole, part, *words = encoder.encode([Marked("cat dog " * MOST_TOKENS, [None, (5, 6), *spans])])
    assert np.linalg.norm(words, axis=1).min() > 0
    assert whole == pytest.approx(np.mean(words, axis=0), abs=1e-4)
    assert (part == words[1]).all()


def test_texts_without_tokens_give_zeros(encoder):
    assert encoder.encode([]).shape == (0, 384)
    assert not encoder.encode([Marked(""), Marked("\x00"), Marked("a  b", [(1, 2)])]).any()


def test_stored_vectors_are_read_again_without_the_model(folder, encoder):
    texts = [Marked("a river bank", (None, (8, 12))), Marked("a river"), Marked("a river")]
    made = VectorStore(folder).vectors(texts)
    assert (np.concatenate(made) == encoder.encode(texts).astype(np.float16)).all()
    (folder / "graph.onnx").unlink()
    (folder / "graph.onnx").write_text("damaged")
    store = VectorStore(folder)
    assert (np.concatenate(store.vectors(texts)) == np.concatenate(made)).all()
    with pytest.raises(UnavailableError, match="Delete that folder"):
        store.vectors([Marked("a river bank", (None, (2, 7)))])


def test_a_damaged_store_is_named_with_the_remedy(folder):
    (folder / "vectors.sqlite").write_bytes(b"not a database" * 100)
    with pytest.raises(UnavailableError, match=r"vectors\.sqlite.*delete it"):
        VectorStore(folder)


def test_a_file_with_another_checksum_is_refused_and_kept(model, tmp_path):
    place = tmp_path / "encoders" / model.name
    place.mkdir(parents=True)
    (place / "tokenizer.json").symlink_to(model / "tokenizer.json")
    (place / "model.safetensors").write_bytes(b"something else")
    with pytest.raises(UnavailableError, match=r"model\.safetensors.*checksum.*pagerank"):
        encoder_folder(tmp_path, "minilm")
    assert (place / "model.safetensors").exists()
    assert not (place / "graph.onnx").exists()


def test_without_the_hub_the_error_names_a_method_that_needs_no_encoder(tmp_path):
    code = (
        "import pathlib, hareg.errors, hareg.loader.encoders as e\n"
        "try: e.encoder_folder(pathlib.Path(), 'bert')\n"
        "except hareg.errors.UnavailableError as error: print(error)"
    )
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path)}
    said = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path, env=offline, text=True
    )
    assert "Could not download the encoder google-bert/bert-base-uncased" in said
    assert "pagerank" in said
