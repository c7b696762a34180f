"""Fits the listener's weights on staged scenes, and writes them to voicegame/hearing/weights/.

python -m benchmarks.fit_hearing RECORDINGS
"""

import argparse
import json
from pathlib import Path

from benchmarks.fitting.commands import COMMAND_SIGNS, commands
from benchmarks.fitting.heaps import heaps
from benchmarks.fitting.near_words import write_near_words
from benchmarks.fitting.openings import openings
from benchmarks.fitting.overheard import write_overheard
from benchmarks.fitting.regression import fit
from benchmarks.fitting.seats import criers, speakers
from benchmarks.split import FITTING, Recordings
from voicegame.hearing import fitted
from voicegame.hearing.fitted import Model
from voicegame.hearing.recognizers.choice import load_recognizer
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.recognizers.vosk_model import find_model

WEIGHTS = Path(fitted.__file__).with_name("weights")


def _command(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(commands(recordings, recognizer)), decay=3.0, signs=COMMAND_SIGNS)


def _opening(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(openings(recordings, recognizer, races=2200)), hidden=8, decay=15.0)


def _shouting(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(heaps(recordings, recognizer, races=700)), decay=3.0)


def _spoke(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(speakers(recordings, races=350)))


def _crying(recordings: Recordings, recognizer: Recognizer) -> Model:
    return fit(list(criers(recordings, recognizer, races=800)), decay=3.0)


# In this order, as a later one is asked only of what the earlier ones pick out.
MODELS = {
    "command": _command,
    "opening": _opening,
    "shouting": _shouting,
    "spoke": _spoke,
    "crying": _crying,
}


def write(name: str, model: Model) -> None:
    origin = (
        "Written by benchmarks/fit_hearing.py, from scenes staged in simulated"
        " kitchens with the fitting part of benchmarks/split.py. See docs/hearing-tuning.md."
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
    parser.add_argument("--model", action="append", choices=MODELS, help="default: all")
    options = parser.parse_args()
    model = find_model()
    if model is None:
        parser.error("no Vosk model; set VOICEGAME_MODEL")
    if not (options.recordings / "manifest.tsv").is_file():
        parser.error(f"{options.recordings} holds no manifest.tsv")
    recordings, recognizer = Recordings(options.recordings, FITTING), load_recognizer("vosk", model)
    for name in options.model or MODELS:
        if name == "command":
            write_near_words()
            write_overheard()
        write(name, MODELS[name](recordings, recognizer))


if __name__ == "__main__":
    main()
