"""Fits a `Model` by maximum likelihood, with weight decay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from voicegame.hearing.fitted import BIAS, Features, Model

Array = NDArray[np.float64]
_MOST_STEPS = 300
_DIGITS = 4


@dataclass(frozen=True)
class Example:
    options: Sequence[Features]
    truth: int | None
    """The option that should be given, if any."""
    weight: float = 1.0

    def weighted(self, weight: float) -> "Example":
        return replace(self, weight=weight)


def yes_or_no(features: Features, truth: bool) -> Example:
    return Example([features], 0 if truth else None)


def fit(
    examples: Sequence[Example], *, decay: float = 1.0, signs: Mapping[str, int] | None = None
) -> Model:
    """A softmax over each example's options and "none", whose log odds are zero.

    `signs` keeps a feature's weight above or below zero, where few examples would show which.
    """
    names = list(examples[0].options[0])
    raw = np.array([[option[name] for name in names] for e in examples for option in e.options])
    mean, spread = raw.mean(axis=0), np.where(raw.std(axis=0) > 1e-9, raw.std(axis=0), 1)
    values = np.hstack([np.ones((len(raw), 1)), (raw - mean) / spread])
    owner = np.repeat(np.arange(len(examples)), [len(e.options) for e in examples])
    is_true = np.array([n == e.truth for e in examples for n in range(len(e.options))])
    counts = np.array([e.weight for e in examples])
    decays = np.array([0, *[decay] * len(names)])

    def loss_and_slope(weights: Array) -> tuple[float, Array]:
        log_odds = np.minimum(values @ weights, 50)
        totals = 1 + np.bincount(owner, np.exp(log_odds))
        loss = counts @ np.log(totals) - (counts[owner] * is_true) @ log_odds
        errors = counts[owner] * (np.exp(log_odds) / totals[owner] - is_true)
        return loss + decays @ weights**2 / 2, values.T @ errors + decays * weights

    limits = np.full((len(decays), 2), [-np.inf, np.inf])
    for name, sign in (signs or {}).items():
        limits[names.index(name) + 1, int(sign < 0)] = 0
    start, options = np.zeros(len(decays)), {"maxiter": _MOST_STEPS}
    found = minimize(loss_and_slope, start, jac=True, bounds=limits, options=options).x
    # In the features' own units, so that the product need not standardise them.
    own = found[1:] / spread
    rounded = np.round([found[0] - mean @ own, *own], _DIGITS).tolist()
    return Model(dict(zip([BIAS, *names], rounded, strict=True)))
