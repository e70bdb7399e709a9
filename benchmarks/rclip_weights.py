"""Gets rclip's model, or else builds one of the same shape with random weights.

The model is OpenCLIP's ViT-B-32-256. Random weights take the same time and memory as real ones,
but what they find means nothing.
"""

import gzip
import itertools
import os
import string
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

MODEL = "ViT-B-32-256-datacomp_s34b_b86k"
LAYERS = 12
HEAD_WIDTH = 64
VECTOR_LENGTH = 512
VOCABULARY = 49408
MERGES = VOCABULARY - 2 * 256 - 2


class Graph:
    """Collects ONNX nodes. Each method returns the name of its result."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []
        self.random = np.random.default_rng(0)

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def constant(self, values: Any) -> str:
        name = f"tensor{len(self.tensors)}"
        self.tensors.append(numpy_helper.from_array(np.asarray(values), name))
        return name

    def weights(self, *shape: int) -> str:
        return self.constant(self.random.standard_normal(shape, np.float32) * np.float32(0.02))

    def linear(self, source: str, inputs: int, outputs: int) -> str:
        product = self.node("MatMul", source, self.weights(inputs, outputs))
        return self.node("Add", product, self.weights(outputs))

    def normalize(self, source: str, width: int) -> str:
        gain = self.constant(np.ones(width, np.float32))
        return self.node("LayerNormalization", source, gain, self.weights(width))

    def gelu(self, source: str) -> str:
        """Spelt as PyTorch exports it, which ONNX Runtime fuses."""
        erf = self.node("Erf", self.node("Div", source, self.constant(np.float32(2**0.5))))
        doubled = self.node("Mul", source, self.node("Add", erf, self.constant(np.float32(1))))
        return self.node("Mul", doubled, self.constant(np.float32(0.5)))

    def attention(self, source: str, width: int, mask: str | None) -> str:
        def heads(order: list[int]) -> str:
            shape = self.constant([0, 0, width // HEAD_WIDTH, HEAD_WIDTH])
            split = self.node("Reshape", self.linear(source, width, width), shape)
            return self.node("Transpose", split, perm=order)

        scores = self.node("MatMul", heads([0, 2, 1, 3]), heads([0, 2, 3, 1]))
        scores = self.node("Mul", scores, self.constant(np.float32(HEAD_WIDTH**-0.5)))
        if mask:
            scores = self.node("Add", scores, mask)
        mixed = self.node("MatMul", self.node("Softmax", scores), heads([0, 2, 1, 3]))
        mixed = self.node("Transpose", mixed, perm=[0, 2, 1, 3])
        return self.linear(self.node("Reshape", mixed, self.constant([0, 0, width])), width, width)

    def encode(self, states: str, width: int, mask: str | None = None) -> str:
        """Runs the transformer, and projects one token to the shared space."""
        for _ in range(LAYERS):
            attended = self.attention(self.normalize(states, width), width, mask)
            states = self.node("Add", states, attended)
            hidden = self.gelu(self.linear(self.normalize(states, width), width, 4 * width))
            states = self.node("Add", states, self.linear(hidden, 4 * width, width))
        token = self.node("Gather", self.normalize(states, width), self.constant(-1), axis=1)
        return self.node("MatMul", token, self.weights(width, VECTOR_LENGTH))

    def save(
        self,
        path: Path,
        input_type: int,
        input_shape: list[int],
        result: str,
        length: int = VECTOR_LENGTH,
    ) -> None:
        source = helper.make_tensor_value_info("input", input_type, ["batch", *input_shape])
        output = helper.make_tensor_value_info(result, TensorProto.FLOAT, ["batch", length])
        graph = helper.make_graph(self.nodes, path.stem, [source], [output], self.tensors)
        opsets = [helper.make_opsetid("", 20)]
        onnx.save(helper.make_model(graph, opset_imports=opsets, ir_version=9), path)


def write_image_tower(path: Path) -> None:
    width, side, patch = 768, 256, 32
    graph = Graph()
    kernel = graph.weights(width, 3, patch, patch)
    patches = graph.node("Conv", "input", kernel, strides=[patch, patch])
    patches = graph.node("Reshape", patches, graph.constant([0, width, -1]))
    patches = graph.node("Transpose", patches, perm=[0, 2, 1])
    with_class_token = graph.node("Pad", patches, graph.constant([0, 1, 0, 0, 0, 0]))
    states = graph.node("Add", with_class_token, graph.weights((side // patch) ** 2 + 1, width))
    result = graph.encode(graph.normalize(states, width), width)
    graph.save(path, TensorProto.FLOAT, [3, side, side], result)


def write_text_tower(path: Path) -> None:
    width, tokens = 512, 77
    graph = Graph()
    states = graph.node("Gather", graph.weights(VOCABULARY, width), "input")
    states = graph.node("Add", states, graph.weights(tokens, width))
    causal_mask = graph.constant(np.triu(np.full((tokens, tokens), -np.inf, np.float32), 1))
    graph.save(path, TensorProto.INT64, [tokens], graph.encode(states, width, causal_mask))


def write_merges(path: Path) -> None:
    words = itertools.islice(itertools.product(string.ascii_lowercase, repeat=4), MERGES)
    lines = ["#version", *("{}{} {}{}".format(*word) for word in words)]
    path.write_bytes(gzip.compress("\n".join(lines).encode()))


def prepare(folder: Path) -> tuple[Path, bool]:
    """Returns the folder to give rclip, and whether its weights are real. Tries the hub once."""
    real, random = folder / "real", folder / "random"
    if not (real / "ready").exists() and not (random / "ready").exists():
        download = "from rclip import model_download; model_download.ensure_downloaded()"
        environment = {**os.environ, "RCLIP_DATADIR": str(real)}
        attempt = subprocess.run(
            [sys.executable, "-c", download], env=environment, capture_output=True, text=True
        )
        if attempt.returncode == 0:
            (real / "ready").touch()
        else:
            cause = attempt.stderr.strip().rpartition("\n")[2]
            print(f"rclip could not download its weights: {cause}", file=sys.stderr)
            (random / MODEL).mkdir(parents=True, exist_ok=True)
            (random / "tokenizer").mkdir(exist_ok=True)
            write_image_tower(random / MODEL / "visual.onnx")
            write_text_tower(random / MODEL / "textual.onnx")
            write_merges(random / "tokenizer/bpe_simple_vocab_16e6.txt.gz")
            (random / "ready").touch()
    return (real, True) if (real / "ready").exists() else (random, False)
