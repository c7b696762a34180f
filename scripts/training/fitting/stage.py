"""A stage for races whose few voices are made into many."""

import numpy as np
import soxr

from benchmarks import Samples
from benchmarks.race_scenes import Stage
from benchmarks.voices import Voice, say
from scripts.training import manners

_SHOUTED = 0.4


class VariedStage(Stage):
    """Each voice renders a text once, since Kokoro is slow, and is then made somebody else's."""

    def take(self, seat: int, text: str, number: int | None = None) -> Samples:
        voice = self.voices[seat]
        luck = np.random.default_rng(round(voice.pitch * 1e6))
        manner = manners.shouted if luck.random() < _SHOUTED else manners.somebody
        sound = manner(say(Voice(voice.name), f"{text.capitalize()}!"), luck)
        sound = manners.slowed(sound, self.rng.uniform(0.85, 1.2))
        return np.asarray(soxr.resample(sound, self.rng.uniform(0.96, 1.04), 1))
