import numpy as np
import pytest

from benchmarks.split import FITTING, SCORING, SHOUTING, WEIGHING
from scripts.training.fitting.regression import Example, fit, yes_or_no
from voicegame.hearing.fitted import Model


@pytest.mark.parametrize("features", [{}, {"loud": 1, "new": 1}])
def test_weights_for_other_features_are_refused(features):
    with pytest.raises(ValueError, match="fitted again"):
        Model({"bias": 1, "loud": 2}).log_odds(features)


def test_the_fit_finds_the_weights_that_made_the_data():
    rng = np.random.default_rng(0)
    levels = rng.normal(20, 5, 4000)
    truths = rng.logistic(size=4000) < 0.3 * levels - 5
    examples = [yes_or_no({"level": x}, truth) for x, truth in zip(levels, truths, strict=True)]
    weights = fit(examples).weights
    assert (weights["bias"], weights["level"]) == pytest.approx((-5, 0.3), rel=0.1)
    assert fit(examples, signs={"level": -1}).weights["level"] == 0


def test_the_fit_learns_which_of_several_options_is_meant():
    quiet, loud = {"loud": 0.0}, {"loud": 1.0}
    model = fit([Example([quiet, loud], 1), Example([loud, quiet], 0), Example([quiet], None)] * 30)
    assert model.log_odds(quiet) < 0 < model.log_odds(loud)


@pytest.mark.parametrize("fitted", [FITTING, WEIGHING, SHOUTING], ids=range(3))
def test_no_voice_or_speaker_is_both_fitted_and_scored(fitted):
    ours, theirs = ({*part.natural_voices, *part.espeak_voices} for part in (fitted, SCORING))
    assert ours.isdisjoint(theirs)
    assert all(fitted.owns(name) != SCORING.owns(name) for name in map(str, range(20)))
