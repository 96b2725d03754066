"""BERT's, RoBERTa's or MPNet's weights as a small ONNX graph: token ids in, a vector a token out.

The usual dynamic quantisation scales a whole batch at once, so that a text's vectors depend on the
texts beside it, and a few outliers cost all tokens their precision. This graph scales each token
by itself. It takes batches of one length, so it needs no padding and no mask.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

_HEADS, _POSITIONS = 12, 256
_RUNTIME = "com.microsoft"
# Processors without VNNI add two products in 16 bits, which 8-bit weights would overflow.
_LARGEST_WEIGHT = 63
_SPELLINGS = {
    "roberta.": "",
    "bert.": "",
    "gamma": "weight",
    "beta": "bias",
    "attn.q": "self.query",
    "attn.k": "self.key",
    "attn.v": "self.value",
    "attn.o": "output.dense",
    "attention.LayerNorm": "attention.output.LayerNorm",
}
_PLACES = "embeddings.position_embeddings.weight"
_RELATIVE = "encoder.relative_attention_bias.weight"  # Only MPNet has it.


class _Graph:
    def __init__(self, weights: dict[str, NDArray[Any]]) -> None:
        self.weights = weights
        # MPNet too is of RoBERTa's family, which keeps two positions for padding.
        self.roberta = len(weights[_PLACES]) == 514
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        """Append a node, whose inputs are names or arrays, and return its output's name."""
        names = [given if isinstance(given, str) else self._constant(given) for given in inputs]
        output = f"t{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def _constant(self, values: Any) -> str:
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def product(self, states: str, matrix: NDArray[Any]) -> str:
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(matrix / scales[:, None]).astype(np.int8).T
        step, zero = np.float32(1 / 127), np.uint8(128)
        largest = self.add("ReduceMax", self.add("Abs", states), axes=[-1])
        small = self.add("QuantizeLinear", self.add("Div", states, largest), step, zero)
        found = self.add(
            "MatMulIntegerToFloat", small, rounded, step, scales, zero, domain=_RUNTIME
        )
        return self.add("Mul", found, largest)

    def normalised(self, first: str, second: str, name: str) -> str:
        return self.add(
            "LayerNormalization",
            self.add("Add", first, second),
            *(self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias")),
            epsilon=1e-5 if self.roberta else 1e-12,
        )

    def output(self, inner: str, states: str, name: str) -> str:
        dense = self.product(inner, self.weights[f"{name}.dense.weight"])
        biased = self.add("Add", dense, self.weights[f"{name}.dense.bias"])
        return self.normalised(biased, states, name)

    def layer(self, states: str, name: str, distances: str) -> str:
        weights = self.weights
        roles = [f"{name}.attention.self.{role}" for role in ("query", "key", "value")]
        joined = self.product(states, np.vstack([weights[f"{role}.weight"] for role in roles]))
        self.nodes.append(helper.make_node("Split", [joined], roles, axis=-1))
        biases = np.concatenate([weights[f"{role}.bias"] for role in roles])
        attended = self.add(
            "MultiHeadAttention", *roles, biases, "", distances, domain=_RUNTIME, num_heads=_HEADS
        )
        states = self.output(attended, states, f"{name}.attention.output")
        wide = self.product(states, weights[f"{name}.intermediate.dense.weight"])
        bent = self.add(
            "BiasGelu", wide, weights[f"{name}.intermediate.dense.bias"], domain=_RUNTIME
        )
        return self.output(bent, states, f"{name}.output")


def quantised_graph(path: Path, layers: Sequence[int]) -> bytes:
    """The model in a safetensors file, up to the last of `layers`; it gives their mean."""
    weights = {_respelt(name): values for name, values in load_file(path).items()}
    graph = _Graph(weights)
    length, zero = graph.add("Shape", "ids", start=1), np.array([0])
    positions, distances = weights[_PLACES][2 * graph.roberta :], ""
    if _RELATIVE in weights:
        table = weights[_RELATIVE][_distance_buckets()].transpose(2, 0, 1)[None]
        ends = graph.add("Concat", length, length, axis=0)
        distances = graph.add("Slice", table, np.array([0, 0]), ends, np.array([2, 3]))
    else:
        positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
    words = graph.add(
        "Gather", weights["embeddings.word_embeddings.weight"].astype(np.float16), "ids"
    )
    states = graph.normalised(
        graph.add("Cast", words, to=TensorProto.FLOAT),
        graph.add("Slice", positions[:_POSITIONS], zero, length, zero),
        "embeddings",
    )
    kept = []
    for number in range(max(layers)):
        states = graph.layer(states, f"encoder.layer.{number}", distances)
        if number + 1 in layers:
            kept.append(states)
    mean, shape = graph.add("Mean", *kept), ["texts", "tokens"]
    whole = helper.make_graph(
        graph.nodes,
        "encoder",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, shape)],
        [helper.make_tensor_value_info(mean, TensorProto.FLOAT, [*shape, positions.shape[1]])],
        graph.constants,
    )
    operators = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    model: bytes = helper.make_model(
        whole, opset_imports=operators, ir_version=8
    ).SerializeToString()
    return model


def _respelt(name: str) -> str:
    for old, new in _SPELLINGS.items():
        name = name.replace(old, new)
    return name


def _distance_buckets() -> NDArray[np.int64]:
    """MPNet's class for each two positions: exact below 8, then logarithmic up to 128."""
    offsets = np.subtract.outer(np.arange(_POSITIONS), np.arange(_POSITIONS))
    apart = np.abs(offsets)
    far = 8 + (2 * np.log2(np.maximum(apart, 8) / 8)).astype(np.int64)
    buckets: NDArray[np.int64] = 16 * (offsets < 0) + np.where(apart < 8, apart, far.clip(max=15))
    return buckets
