"""Merges our adapter into Whisper's weights, and writes them as CTranslate2 wants them."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voicegame.hearing.second.tokens import kept_tokens

Weights = dict[str, NDArray[np.float32]]
LAYERS, HEADS = 6, 8
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
RACES, STEP = "races", ".step"
"""The folder of the model that reads races, and the ending of the key of a weight's step."""
ONSETS = "onsets.npy"
"""A filter over the encoder's states that finds where shouts begin: its key, and its file."""


def convert(makers_files: Path, adapter: Path, target: Path) -> None:
    """Into the folder `target`, at eight bits a weight."""
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file

    changes = unpacked(load_file(adapter))
    target.mkdir(exist_ok=True)
    if ONSETS in changes:
        np.save(target / ONSETS, changes.pop(ONSETS)[0])
    weights = merged(load_file(makers_files / WEIGHTS), changes)
    tokens = kept_tokens(makers_files / TOKENIZER)
    spec = WhisperSpec(LAYERS, HEADS, LAYERS, HEADS)
    _fill_encoder(spec.encoder, weights)
    _fill_decoder(spec.decoder, weights, list(tokens.values()))
    spec.register_vocabulary(list(tokens))
    config = spec.config
    config.suppress_ids = config.suppress_ids_begin = config.lang_ids = config.alignment_heads = []
    spec.validate()
    spec.optimize("int8")
    spec.save(str(target))


def unpacked(adapter: Weights) -> Weights:
    """A weight may be stored in whole numbers of a step."""
    weights = {name: x for name, x in adapter.items() if not name.endswith(STEP)}
    return {name: x.astype(np.float32) * adapter.get(name + STEP, 1) for name, x in weights.items()}


def merged(base: Weights, adapter: Weights) -> Weights:
    """The adapter holds what to add to each weight: for a matrix, as two thin factors."""
    weights = {name.removeprefix("model."): weight for name, weight in base.items()}
    for name, change in adapter.items():
        if name.endswith(".up"):
            matrix = name.removesuffix(".up")
            weights[matrix] += change.astype(np.float32) @ adapter[f"{matrix}.down"]
        elif not name.endswith(".down"):
            weights[name] += change
    return weights


def _fill_encoder(spec: Any, weights: Weights) -> None:
    _fill_linear(spec.conv1, weights, "encoder.conv1")
    _fill_linear(spec.conv2, weights, "encoder.conv2")
    _fill_stack(spec, weights, "encoder")


def _fill_decoder(spec: Any, weights: Weights, tokens: list[int]) -> None:
    _fill_stack(spec, weights, "decoder")
    embeddings, projection = spec.embeddings, spec.projection
    embeddings.weight = projection.weight = weights["decoder.embed_tokens.weight"][tokens]
    for number, layer in enumerate(spec.layer):
        name = f"decoder.layers.{number}.encoder_attn"
        _fill_attention(layer.attention, weights, name, [["q"], ["k", "v"], ["out"]])


def _fill_stack(spec: Any, weights: Weights, stack: str) -> None:
    positions = spec.position_encodings
    positions.encodings = weights[f"{stack}.embed_positions.weight"]
    _fill_norm(spec.layer_norm, weights, f"{stack}.layer_norm")
    for number, layer in enumerate(spec.layer):
        name, groups = f"{stack}.layers.{number}", [["q", "k", "v"], ["out"]]
        _fill_attention(layer.self_attention, weights, f"{name}.self_attn", groups)
        _fill_norm(layer.ffn.layer_norm, weights, f"{name}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{name}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{name}.fc2")


def _fill_attention(spec: Any, weights: Weights, name: str, groups: list[list[str]]) -> None:
    _fill_norm(spec.layer_norm, weights, f"{name}_layer_norm")
    for linear, group in zip(spec.linear, groups, strict=True):
        _fill_linear(linear, weights, *(f"{name}.{part}_proj" for part in group))


def _fill_linear(spec: Any, weights: Weights, *names: str) -> None:
    """Several are stacked into one. Whisper's keys have no bias."""
    matrices = {name: weights[f"{name}.weight"] for name in names}
    spec.weight = np.concatenate(list(matrices.values()))
    spec.bias = np.concatenate(
        [weights.get(f"{n}.bias", np.zeros(len(m), np.float32)) for n, m in matrices.items()]
    )


def _fill_norm(spec: Any, weights: Weights, name: str) -> None:
    spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
