"""Turns named features into log odds, with the weights that scripts/training/listener.py wrote."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

Features = Mapping[str, float]
BIAS = "bias"
"""A feature that is always one."""


@dataclass(frozen=True)
class Model:
    """A logistic regression."""

    weights: Mapping[str, float]

    def log_odds(self, features: Features) -> float:
        values = {BIAS: 1.0, **features}
        if stale := values.keys() ^ self.weights.keys():
            raise ValueError(f"The weights must be fitted again, for: {', '.join(sorted(stale))}")
        return float(sum(values[name] * weight for name, weight in self.weights.items()))


@cache
def fitted(name: str) -> Model:
    stored = json.loads(files(__package__).joinpath("weights", f"{name}.json").read_bytes())
    return Model(stored["weights"])
