"""Fits the listener's weights on staged scenes, and writes them to voicegame/hearing/weights/."""

import argparse
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from benchmarks.hearing_listeners import recognizer_with
from benchmarks.hearing_scenes import Scene
from benchmarks.split import FITTING, SHOUTING, WEIGHING, Recordings
from scripts.training.corpus import RealSpeech
from scripts.training.fitting import command_scenes, commands, races, seats
from scripts.training.fitting.regression import fit
from voicegame.hearing import fitted
from voicegame.hearing.fitted import Model

WEIGHTS = Path(fitted.__file__).with_name("weights")
# In this order, as a later one is asked only of what the earlier ones pick out.
MODELS = (
    "first_pass",
    "both_passes",
    "shouting",
    "shouter",
    "spoke",
    "not_a_cheer",
    "not_a_cheer_by_both",
)
_DECAY = 3.0


class Fitting:
    """Has a method for each model. Those that learn from the same scenes stage them once."""

    def __init__(self, recordings: Path, training: Path) -> None:
        self._folder, self._training = recordings, training
        self._weighing = Recordings(recordings, WEIGHING, training)
        self._recognizer = recognizer_with()

    def first_pass(self) -> Model:
        examples = commands.examples(self.moments, first_pass_alone=True)
        return fit(list(examples), decay=_DECAY, signs=commands.SIGNS)

    def both_passes(self) -> Model:
        real = RealSpeech(self._training, self._weighing)
        more = self._moments_in(command_scenes.staged_for_both_passes(self._weighing, real))
        examples = commands.examples([*self.moments, *more], first_pass_alone=False)
        return fit(list(examples), decay=6 * _DECAY, signs=commands.SIGNS)

    def shouting(self) -> Model:
        return fit(list(races.shouting(self.readings)), decay=4 * _DECAY)

    def shouter(self) -> Model:
        return fit(list(races.shouters(self.readings)), decay=4 * _DECAY)

    def spoke(self) -> Model:
        return fit(list(seats.speakers(Recordings(self._folder, FITTING), races=350)))

    def not_a_cheer(self) -> Model:
        examples = seats.shouters(Recordings(self._folder, FITTING), self._recognizer, races=800)
        return fit(list(examples), decay=_DECAY)

    def not_a_cheer_by_both(self) -> Model:
        examples = seats.doubtful(Recordings(self._folder, SHOUTING), self._recognizer, races=320)
        return fit(list(examples), decay=_DECAY)

    @cached_property
    def moments(self) -> list[commands.Moment]:
        return self._moments_in(command_scenes.staged(self._weighing))

    @cached_property
    def readings(self) -> list[races.Reading]:
        return list(races.staged(Recordings(self._folder, SHOUTING), self._recognizer, races=800))

    def _moments_in(self, staged: Iterable[Scene]) -> list[commands.Moment]:
        return [each for scene in staged for each in commands.moments_in(scene, self._recognizer)]


def write(name: str, model: Model) -> None:
    origin = "Written by scripts/training/listener.py. See docs/developers/training.md."
    stored = json.dumps({"origin": origin, "weights": model.weights}, indent=2)
    (WEIGHTS / f"{name}.json").write_text(f"{stored}\n", "utf-8")
    fitted.fitted.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder with a manifest.tsv")
    parser.add_argument("training", type=Path, help="the second pass's, for words that it left")
    parser.add_argument("--model", action="append", choices=MODELS, help="default: all")
    options = parser.parse_args()
    if not (options.recordings / "manifest.tsv").is_file():
        parser.error(f"{options.recordings} holds no manifest.tsv")
    fitting = Fitting(options.recordings, options.training)
    for name in options.model or MODELS:
        write(name, getattr(fitting, name)())
        print(f"Fitted {name}.", flush=True)


if __name__ == "__main__":
    main()
