"""Fits the listener's weights on staged scenes, and writes them to voicegame/hearing/weights/.

python -m benchmarks.fit_hearing RECORDINGS TRAINING
"""

import argparse
import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from benchmarks.fitting import commands
from benchmarks.fitting.heaps import heaps
from benchmarks.fitting.openings import openings
from benchmarks.fitting.regression import fit
from benchmarks.fitting.seats import criers, speakers
from benchmarks.hearing_listeners import recognizer_with
from benchmarks.split import FITTING, WEIGHING, Recordings
from voicegame.hearing import fitted
from voicegame.hearing.fitted import Model
from voicegame.hearing.recognizers.interface import Recognizer

WEIGHTS = Path(fitted.__file__).with_name("weights")


@cache
def _moments(recordings: Recordings, recognizer: Recognizer) -> list[commands.Moment]:
    staged = commands.staged(recordings)
    return [moment for scene in staged for moment in commands.moments_in(scene, recognizer)]


def _commands(recordings: Recordings, recognizer: Recognizer, *, first_pass_alone: bool) -> Model:
    examples = commands.examples(
        _moments(recordings, recognizer), first_pass_alone=first_pass_alone
    )
    return fit(list(examples), decay=3.0, signs=commands.SIGNS)


def _opening(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(openings(recordings, recognizer, races=2200)), hidden=8, decay=15.0)


def _shouting(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(heaps(recordings, recognizer, races=700)), decay=3.0)


def _spoke(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(speakers(recordings, races=350)))


def _crying(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(criers(recordings, recognizer, races=800)), decay=3.0)


# In this order, as a later one is asked only of what the earlier ones pick out.
MODELS: dict[str, Callable[[Recordings, Recognizer], Model]] = {
    "first_pass": partial(_commands, first_pass_alone=True),
    "both_passes": partial(_commands, first_pass_alone=False),
    "opening": _opening,
    "shouting": _shouting,
    "spoke": _spoke,
    "crying": _crying,
}


def write(name: str, model: Model) -> None:
    origin = (
        "Written by benchmarks/fit_hearing.py, from scenes staged in simulated"
        " kitchens with the fitting part of benchmarks/split.py. See docs/developers/training.md."
    )
    notes = {"origin": origin, "hidden": model.hidden}
    head = [f"  {json.dumps(key)}: {json.dumps(value)}," for key, value in notes.items()]
    rows = [f"    {json.dumps(key)}: {json.dumps(row)}" for key, row in model.weights.items()]
    lines = ["{", *head, '  "weights": {', ",\n".join(rows), "  }", "}", ""]
    (WEIGHTS / f"{name}.json").write_text("\n".join(lines), "utf-8")
    fitted.fitted.cache_clear()
    print(f"Fitted {name}.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder with a manifest.tsv")
    parser.add_argument("training", type=Path, help="the second pass's, for words that it left")
    parser.add_argument("--model", action="append", choices=MODELS, help="default: all")
    options = parser.parse_args()
    if not (options.recordings / "manifest.tsv").is_file():
        parser.error(f"{options.recordings} holds no manifest.tsv")
    words = Recordings(options.recordings, WEIGHING, options.training)
    races, recognizer = Recordings(options.recordings, FITTING), recognizer_with()
    for name in options.model or MODELS:
        write(name, MODELS[name](words if "pass" in name else races, recognizer))


if __name__ == "__main__":
    main()
