"""Writes the default model's image tower as an ONNX graph, with its real weights."""

from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from onnx import TensorProto
from rclip_weights import HEAD_WIDTH, LAYERS, Graph
from safetensors import safe_open

REPOSITORY = "google/siglip2-base-patch16-224"
REVISION = "75de2d55ec2d0b4efc50b3e9ad70dba96a7b2fa2"
WIDTH, SIDE, PATCH = 768, 224, 16


class ImageTower:
    """Each method returns the name of its result in the graph."""

    def __init__(self) -> None:
        self.graph = Graph()
        weights = hf_hub_download(REPOSITORY, "model.safetensors", revision=REVISION)
        self.checkpoint = safe_open(weights, "numpy")

    def tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self.checkpoint.get_tensor(f"vision_model.{name}"), np.float32)

    def stored(self, name: str) -> str:
        return self.graph.constant(self.tensor(name))

    def affine(self, source: str, weights: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        product = self.graph.node("MatMul", source, self.graph.constant(weights.T))
        return self.graph.node("Add", product, self.graph.constant(bias))

    def linear(self, source: str, name: str) -> str:
        return self.affine(source, self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias"))

    def normalize(self, source: str, name: str) -> str:
        gain, bias = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        return self.graph.node("LayerNormalization", source, gain, bias, epsilon=1e-6)

    def attend(self, queries: str, keys: str, values: str) -> str:
        graph = self.graph

        def heads(source: str, order: list[int]) -> str:
            split = graph.node("Reshape", source, graph.constant([0, 0, -1, HEAD_WIDTH]))
            return graph.node("Transpose", split, perm=order)

        scores = graph.node("MatMul", heads(queries, [0, 2, 1, 3]), heads(keys, [0, 2, 3, 1]))
        scores = graph.node("Mul", scores, graph.constant(np.float32(HEAD_WIDTH**-0.5)))
        mixed = graph.node("MatMul", graph.node("Softmax", scores), heads(values, [0, 2, 1, 3]))
        mixed = graph.node("Transpose", mixed, perm=[0, 2, 1, 3])
        return graph.node("Reshape", mixed, graph.constant([0, 0, WIDTH]))

    def add_hidden(self, states: str, norm: str, name: str) -> str:
        hidden = self.linear(self.normalize(states, norm), f"{name}.fc1")
        hidden = self.graph.node("Gelu", hidden, approximate="tanh")
        return self.graph.node("Add", states, self.linear(hidden, f"{name}.fc2"))

    def patches(self) -> str:
        graph, name = self.graph, "embeddings.patch_embedding"
        kernel, bias = self.stored(f"{name}.weight"), self.stored(f"{name}.bias")
        patches = graph.node("Conv", "input", kernel, bias, strides=[PATCH, PATCH])
        patches = graph.node("Reshape", patches, graph.constant([0, WIDTH, -1]))
        patches = graph.node("Transpose", patches, perm=[0, 2, 1])
        return graph.node("Add", patches, self.stored("embeddings.position_embedding.weight"))

    def layer(self, states: str, name: str) -> str:
        source = self.normalize(states, f"{name}.layer_norm1")
        mixed = self.attend(
            *(self.linear(source, f"{name}.self_attn.{part}_proj") for part in "qkv")
        )
        states = self.graph.node("Add", states, self.linear(mixed, f"{name}.self_attn.out_proj"))
        return self.add_hidden(states, f"{name}.layer_norm2", f"{name}.mlp")

    def pool(self, states: str) -> str:
        sources = (self.stored("head.probe"), states, states)
        weights = np.split(self.tensor("head.attention.in_proj_weight"), 3)
        biases = np.split(self.tensor("head.attention.in_proj_bias"), 3)
        mixed = self.attend(*map(self.affine, sources, weights, biases))
        pooled = self.linear(mixed, "head.attention.out_proj")
        return self.add_hidden(pooled, "head.layernorm", "head.mlp")

    def write(self, path: Path) -> None:
        states = self.patches()
        for layer in range(LAYERS):
            states = self.layer(states, f"encoder.layers.{layer}")
        pooled = self.pool(self.normalize(states, "post_layernorm"))
        result = self.graph.node("Flatten", pooled)
        self.graph.save(path, TensorProto.FLOAT, [3, SIDE, SIDE], result, WIDTH)


def prepare(folder: Path) -> Path:
    path = folder / "siglip.onnx"
    if not path.exists():
        ImageTower().write(folder / "unfinished.onnx")
        (folder / "unfinished.onnx").rename(path)
    return path
