"""Whisper's forward pass over a clip at its own length, with a low-rank adapter beside it."""

from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from voicegame.hearing.second.conversion import HEADS, LAYERS, ONSETS, TOKENIZER, WEIGHTS
from voicegame.hearing.second.features import ONSET_BIAS, STATE_SECONDS
from voicegame.hearing.second.tokens import END, kept_tokens, prompt

Tensor = Any
RANK = 16
_ONSET_FRAMES, _ONSET_SPREAD, _ONSET_WEIGHT = 5, 0.025, 0.7
_FIRST_SHOUTER_WEIGHT = 2.5
"""It settles the race, and the later names are often too covered to learn from."""


class AdaptedWhisper:
    def __init__(self, folder: Path, start: Path | None, *, for_races: bool) -> None:
        """It goes on from the adapter at `start`. One for races learns their onsets too."""
        stored = load_file(folder / WEIGHTS)
        self._base = {name.removeprefix("model."): weight for name, weight in stored.items()}
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        kept = kept_tokens(folder / TOKENIZER)
        self._numbers = {text: number for number, text in enumerate(kept)}
        self._embeddings = self._base["decoder.embed_tokens.weight"][list(kept.values())]
        self.adapter: dict[str, Tensor] = {}
        """For a matrix, two factors, "down" and "up". For anything smaller, what is added to it."""
        for name, weight in self._base.items():
            if weight.ndim == 1 or name == "encoder.conv1.weight":
                self.adapter[name] = torch.zeros_like(weight)
            elif ".layers." in name:
                rows, columns = weight.shape
                self.adapter[f"{name}.down"] = torch.randn(RANK, columns) / columns**0.5
                self.adapter[f"{name}.up"] = torch.zeros(rows, RANK)
        self.adapter[ONSETS] = torch.zeros(1, self._embeddings.shape[1], _ONSET_FRAMES)
        self.adapter |= {name: x.float() for name, x in (load_file(start) if start else {}).items()}
        self._onset_weight = _ONSET_WEIGHT if for_races else 0
        self._first_weight = _FIRST_SHOUTER_WEIGHT if for_races else 1
        for change in self.adapter.values():
            change.requires_grad_()

    def loss(
        self,
        features: Tensor,
        texts: list[str],
        names: list[list[str]],
        onsets: list[tuple[float, ...]],
    ) -> Tensor:
        """The sum of each text's negative log chance given its names, and of its onsets'."""
        lines, weights = [], []
        for text, shown, shouts in zip(texts, names, onsets, strict=True):
            written = self._tokenizer.encode(f" {text}".rstrip(), add_special_tokens=False).tokens
            written = [token for token in written if token in self._numbers]  # Not a lone space.
            given = prompt(shown, self._numbers)
            lines.append(torch.tensor([self._numbers[token] for token in (*given, *written, END)]))
            weights.append((torch.arange(1, len(lines[-1])) >= len(given)).float())
            if len(shouts) > 1:
                cheer = 2 * (written[1] == ",")
                weights[-1][len(given) - 1 :][: cheer + 1] = self._first_weight
        tokens, weight = (pad_sequence(each, batch_first=True) for each in (lines, weights))
        is_scored = weight > 0
        sound = self._encode(features)
        states = self._decode(tokens[:, :-1], sound)
        logits = states[is_scored] @ self._embeddings.T
        words = functional.cross_entropy(logits, tokens[:, 1:][is_scored], reduction="none")
        return words @ weight[is_scored] + self._onset_weight * self._onset_loss(sound, onsets)

    def _onset_loss(self, sound: Tensor, onsets: list[tuple[float, ...]]) -> Tensor:
        odds = functional.conv1d(sound.mT, self.adapter[ONSETS], padding="same")[:, 0] + ONSET_BIAS
        times, wanted = torch.arange(odds.shape[1]) * STATE_SECONDS, torch.zeros_like(odds)
        for row, own in zip(wanted, onsets, strict=True):
            for onset in own:
                row += torch.exp(-(((times - onset) / _ONSET_SPREAD) ** 2) / 2)
        wanted = wanted.clamp(max=1)
        return functional.binary_cross_entropy_with_logits(odds, wanted, reduction="sum")

    def _encode(self, x: Tensor) -> Tensor:
        for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = functional.gelu(functional.conv1d(x, *self._weight_and_bias(name), stride, 1))
        x = x.transpose(1, 2) + self._base["encoder.embed_positions.weight"][: x.shape[2]]
        for layer in (f"encoder.layers.{n}" for n in range(LAYERS)):
            x = x + self._attend(f"{layer}.self_attn", x)
            x = x + self._feed_forward(layer, x)
        return self._norm("encoder.layer_norm", x)

    def _decode(self, tokens: Tensor, sound: Tensor) -> Tensor:
        length = tokens.shape[1]
        x = self._embeddings[tokens] + self._base["decoder.embed_positions.weight"][:length]
        future = torch.full((length, length), -torch.inf).triu(1)
        for layer in (f"decoder.layers.{n}" for n in range(LAYERS)):
            x = x + self._attend(f"{layer}.self_attn", x, mask=future)
            x = x + self._attend(f"{layer}.encoder_attn", x, sound)
            x = x + self._feed_forward(layer, x)
        return self._norm("decoder.layer_norm", x)

    def _attend(self, name: str, x: Tensor, source: Tensor = None, mask: Tensor = 0) -> Tensor:
        """In plain products, since torch's fused attention is slow backwards on a processor."""
        x = self._norm(f"{name}_layer_norm", x)
        source = x if source is None else source
        queries, keys, values = (
            self._linear(f"{name}.{kind}_proj", each).unflatten(2, (HEADS, -1)).transpose(1, 2)
            for kind, each in (("q", x), ("k", source), ("v", source))
        )
        shares = (queries @ keys.mT / queries.shape[-1] ** 0.5 + mask).softmax(-1)
        return self._linear(f"{name}.out_proj", (shares @ values).transpose(1, 2).flatten(2))

    def _feed_forward(self, layer: str, x: Tensor) -> Tensor:
        wide = self._linear(f"{layer}.fc1", self._norm(f"{layer}.final_layer_norm", x))
        return self._linear(f"{layer}.fc2", functional.gelu(wide))

    def _linear(self, name: str, x: Tensor) -> Tensor:
        rows = x.flatten(0, 1)
        plain = functional.linear(rows, *self._weight_and_bias(name))
        down, up = self.adapter[f"{name}.weight.down"], self.adapter[f"{name}.weight.up"]
        return plain.addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _norm(self, name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, x.shape[-1:], *self._weight_and_bias(name))

    def _weight_and_bias(self, name: str) -> list[Tensor]:
        return [
            self._base[key] + self.adapter[key] if key in self.adapter else self._base.get(key)
            for key in (f"{name}.weight", f"{name}.bias")
        ]
