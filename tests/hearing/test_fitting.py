from math import tanh

import numpy as np
import pytest

from benchmarks.fitting.regression import Example, fit, yes_or_no
from benchmarks.split import FITTING, SCORING
from voicegame.hearing.fitted import Model


def test_a_model_adds_its_hidden_units_to_its_own_weights():
    model = Model({"bias": [1, 0], "loud": [2, 0.5]}, hidden=[3])
    assert model.log_odds({"loud": 2}) == pytest.approx(1 + 4 + 3 * tanh(1))


@pytest.mark.parametrize("features", [{}, {"loud": 1, "new": 1}])
def test_weights_for_other_features_are_refused(features):
    with pytest.raises(ValueError, match="fitted again"):
        Model({"bias": [1], "loud": [2]}).log_odds(features)


def test_the_fit_finds_the_weights_that_made_the_data():
    rng = np.random.default_rng(0)
    levels = rng.normal(20, 5, 4000)
    truths = rng.logistic(size=4000) < 0.3 * levels - 5
    examples = [yes_or_no({"level": x}, truth) for x, truth in zip(levels, truths, strict=True)]
    weights = fit(examples).weights
    assert (weights["bias"][0], weights["level"][0]) == pytest.approx((-5, 0.3), rel=0.1)
    assert fit(examples, signs={"level": -1}).weights["level"] == [0]


def test_a_search_learns_where_to_stop_without_being_told():
    quiet, loud = [{"loud": 0.0}], [{"loud": 1.0}]
    searches = [Example([quiet] * n + [loud], 0, [1] * (n + 1)) for n in range(3)] * 30
    searches += [Example([quiet, loud, quiet], 0, [0, 1, 1])] * 60
    model = fit(searches)
    assert model.log_odds(quiet[0]) < 0 < model.log_odds(loud[0])


def test_no_voice_or_speaker_is_both_fitted_and_scored():
    ours, theirs = ({*part.natural_voices, *part.espeak_voices} for part in (FITTING, SCORING))
    assert ours.isdisjoint(theirs)
    assert all(FITTING.owns(name) != SCORING.owns(name) for name in map(str, range(20)))
