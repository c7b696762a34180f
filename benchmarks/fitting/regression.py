"""Fits a `Model` by maximum likelihood, with weight decay."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from voicegame.hearing.fitted import BIAS, Features, Model

Array = NDArray[np.float64]
_MOST_STEPS = 400
_DIGITS = 4
_ROUNDS = 4
_NEGLIGIBLE = 0.01


@dataclass(frozen=True)
class Example:
    """At most one of the options is true. With one option, it is a plain yes or no."""

    options: Sequence[Features]
    truth: int | None
    weight: float = 1.0


def yes_or_no(features: Features, truth: bool, weight: float = 1.0) -> Example:
    return Example([features], 0 if truth else None, weight)


@dataclass(frozen=True)
class Search:
    """Steps that are tried in turn, until one of them gives an option."""

    steps: Sequence[Sequence[Features]]
    truth: int
    """The option that should be given."""
    credit: Sequence[float]
    """For giving it at each step, from 0 to 1."""
    weight: float = 1.0


def fit_searches(searches: Sequence[Search], fit_steps: Callable[[list[Example]], Model]) -> Model:
    """By expectation-maximisation, as nobody can say at which step a search should have ended."""
    model = None
    for _ in range(_ROUNDS):
        model = fit_steps([each for search in searches for each in _steps_of(search, model)])
    assert model
    return model


def _steps_of(search: Search, model: Model | None) -> Iterator[Example]:
    ends = np.array(search.credit, float)
    none_yet = 1.0
    for index, options in enumerate(search.steps):
        odds = np.exp([model.log_odds(each) if model else 0 for each in options])
        ends[index] *= none_yet * odds[search.truth] / (1 + odds.sum())
        none_yet /= 1 + odds.sum()
    ends /= ends.sum()
    for index, options in enumerate(search.steps):
        for truth, weight in ((search.truth, ends[index]), (None, ends[index + 1 :].sum())):
            if weight > _NEGLIGIBLE:
                yield Example(options, truth, weight * search.weight)


def fit(
    examples: Sequence[Example],
    *,
    hidden: int = 0,
    decay: float = 1.0,
    signs: Mapping[str, int] | None = None,
) -> Model:
    """A softmax over each example's options and "none", whose log odds are zero.

    `signs` keeps a feature's own weight above or below zero, where few examples would show which.
    """
    names = list(examples[0].options[0])
    raw = np.array([[option[name] for name in names] for e in examples for option in e.options])
    mean, spread = raw.mean(axis=0), np.where(raw.std(axis=0) > 1e-9, raw.std(axis=0), 1)
    values = np.hstack([np.ones((len(raw), 1)), (raw - mean) / spread])
    owners = np.repeat(np.arange(len(examples)), [len(e.options) for e in examples])
    true = np.array([n == e.truth for e in examples for n in range(len(e.options))], float)
    weights = np.array([e.weight for e in examples])
    shape = values.shape[1], 1 + hidden
    decays = np.concatenate([np.zeros(1), np.full(shape[0] * shape[1] - 1 + hidden, decay)])

    def unpacked(flat: Array) -> tuple[Array, Array]:
        return flat[: len(flat) - hidden].reshape(shape), flat[len(flat) - hidden :]

    def loss_and_slope(flat: Array) -> tuple[float, Array]:
        first, second = unpacked(flat)
        sums = values @ first
        units = np.tanh(sums[:, 1:])
        log_odds = np.minimum(sums[:, 0] + units @ second, 200)
        totals = 1 + np.bincount(owners, np.exp(log_odds))
        loss = weights @ np.log(totals) - weights[owners] @ (true * log_odds)
        errors = weights[owners] * (np.exp(log_odds) / totals[owners] - true)
        at_sums = errors[:, None] * np.hstack([np.ones((len(units), 1)), (1 - units**2) * second])
        slope = np.concatenate([(values.T @ at_sums).ravel(), units.T @ errors])
        return loss + decays @ flat**2 / 2, slope + decays * flat

    limits = np.full((len(decays), 2), [-np.inf, np.inf])
    for name, sign in (signs or {}).items():
        limits[(names.index(name) + 1) * shape[1], int(sign < 0)] = 0
    start = np.random.default_rng(0).normal(0, 0.1, len(decays))
    options = {"maxiter": _MOST_STEPS}
    found = minimize(loss_and_slope, start, jac=True, bounds=limits, options=options)
    first, second = unpacked(found.x)
    # In the features' own units, so that the product need not standardise them.
    own = first[1:] / spread[:, None]
    rows = np.vstack([first[0] - mean @ own, own]).round(_DIGITS).tolist()
    return Model(dict(zip([BIAS, *names], rows, strict=True)), second.round(_DIGITS).tolist())
