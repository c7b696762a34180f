"""Fits a `Model` by maximum likelihood, with weight decay."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from voicegame.hearing.fitted import BIAS, Features, Model

Array = NDArray[np.float64]
_MOST_STEPS = 300
_DIGITS = 4


@dataclass(frozen=True)
class Example:
    """Steps that are tried in turn, until one of them gives an option. Most have one step."""

    steps: Sequence[Sequence[Features]]
    truth: int | None
    """The option that should be given, if any."""
    credit: Sequence[float] = (1.0,)
    """For ending so at each step, from 0 to 1. Nobody need say which step is the one."""
    weight: float = 1.0


def yes_or_no(features: Features, truth: bool) -> Example:
    return Example([[features]], 0 if truth else None)


def fit(
    examples: Sequence[Example],
    *,
    hidden: int = 0,
    decay: float = 1.0,
    signs: Mapping[str, int] | None = None,
) -> Model:
    """A softmax over each step's options and "none", whose log odds are zero.

    `signs` keeps a feature's own weight above or below zero, where few examples would show which.
    """
    names = list(examples[0].steps[0][0])
    raw = np.array([[o[name] for name in names] for e in examples for s in e.steps for o in s])
    mean, spread = raw.mean(axis=0), np.where(raw.std(axis=0) > 1e-9, raw.std(axis=0), 1)
    values = np.hstack([np.ones((len(raw), 1)), (raw - mean) / spread])
    likelihood = _Likelihood(examples)
    shape = values.shape[1], 1 + hidden
    decays = np.concatenate([np.zeros(1), np.full(shape[0] * shape[1] - 1 + hidden, decay)])

    def unpacked(flat: Array) -> tuple[Array, Array]:
        return flat[: len(flat) - hidden].reshape(shape), flat[len(flat) - hidden :]

    def loss_and_slope(flat: Array) -> tuple[float, Array]:
        first, second = unpacked(flat)
        sums = values @ first
        units = np.tanh(sums[:, 1:])
        loss, errors = likelihood.loss_and_slope(np.minimum(sums[:, 0] + units @ second, 50))
        at_sums = errors[:, None] * np.hstack([np.ones((len(units), 1)), (1 - units**2) * second])
        slope = np.concatenate([(values.T @ at_sums).ravel(), units.T @ errors])
        return loss + decays @ flat**2 / 2, slope + decays * flat

    limits = np.full((len(decays), 2), [-np.inf, np.inf])
    for name, sign in (signs or {}).items():
        limits[(names.index(name) + 1) * shape[1], int(sign < 0)] = 0
    start = np.random.default_rng(0).normal(0, 0.05, len(decays))
    options = {"maxiter": _MOST_STEPS}
    found = minimize(loss_and_slope, start, jac=True, bounds=limits, options=options)
    first, second = unpacked(found.x)
    # In the features' own units, so that the product need not standardise them.
    own = first[1:] / spread[:, None]
    rows = np.vstack([first[0] - mean @ own, own]).round(_DIGITS).tolist()
    return Model(dict(zip([BIAS, *names], rows, strict=True)), second.round(_DIGITS).tolist())


class _Likelihood:
    """Of the examples' truths, given log odds for all their options in one row."""

    def __init__(self, examples: Sequence[Example]) -> None:
        steps = [(e, options) for e in examples for options in e.steps]
        self._step = np.repeat(np.arange(len(steps)), [len(options) for _, options in steps])
        self._example = np.repeat(np.arange(len(examples)), [len(e.steps) for e in examples])
        self._first_step = np.searchsorted(self._example, self._example)
        self._true = np.array([n == e.truth for e, options in steps for n in range(len(options))])
        self._credit = np.concatenate([e.credit for e in examples])
        self._weights = np.array([e.weight for e in examples])

    def loss_and_slope(self, log_odds: Array) -> tuple[float, Array]:
        odds, step, example = np.exp(log_odds), self._step, self._example
        totals = 1 + np.bincount(step, odds)
        reached = np.log(totals) + self._summed_before(np.log(totals))
        ends = self._credit * np.exp(np.bincount(step, log_odds * self._true) - reached) + 1e-300
        likelihoods = np.bincount(example, ends)
        ends /= likelihoods[example]
        tried = 1 - self._summed_before(ends)
        slope = (tried / totals)[step] * odds - ends[step] * self._true
        return -float(self._weights @ np.log(likelihoods)), self._weights[example][step] * slope

    def _summed_before(self, values: Array) -> Array:
        """Over the earlier steps of the same example."""
        sums = np.cumsum(values) - values
        return np.asarray(sums - sums[self._first_step])
