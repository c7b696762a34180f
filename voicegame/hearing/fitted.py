"""Turns named features into log odds, with the weights that benchmarks/fit_hearing.py wrote."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

import numpy as np

Features = Mapping[str, float]
BIAS = "bias"
"""A feature that is always one."""


@dataclass(frozen=True)
class Model:
    """A logistic regression, and beside it any number of hidden tanh units."""

    weights: Mapping[str, Sequence[float]]
    """For each feature: its own weight, then its weight in each hidden unit."""
    hidden: Sequence[float] = ()
    """The weight of each hidden unit."""

    def log_odds(self, features: Features) -> float:
        values = {BIAS: 1.0, **features}
        if stale := values.keys() ^ self.weights.keys():
            raise ValueError(f"The weights must be fitted again, for: {', '.join(sorted(stale))}")
        sums = np.array([values[name] for name in self.weights]) @ self._matrix
        return float(sums[0] + np.tanh(sums[1:]) @ self.hidden)

    @cached_property
    def _matrix(self) -> np.ndarray:
        return np.array(list(self.weights.values()))


@cache
def fitted(name: str) -> Model:
    stored = json.loads(files(__package__).joinpath("weights", f"{name}.json").read_bytes())
    return Model(stored["weights"], stored["hidden"])
