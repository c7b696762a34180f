"""How much everyday English is understood: `python -m benchmarks.wordings SET [RECORDINGS]`.

A wording is right if the game then says and does just what it would for the manual's own words.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import RATE, wording_files
from benchmarks.hearing_listeners import recognizer_with, results_of
from benchmarks.hearing_scenes import Scene
from benchmarks.kitchen import SINK, add, at_level, stretch_of, with_noise
from benchmarks.split import SCORING, Recordings
from benchmarks.voices import say
from benchmarks.wording_moments import Outcome, Speaker, outcome, plain_words
from scripts.training.wordings import NAMES
from voicegame.equipment.microphone import situation_of
from voicegame.hearing.results import Heard, Unclear
from voicegame.input.expecting import Expecting

_QUIET = 1.2
_NOT_A_COMMAND = (
    "I don't know those",
    "That means nothing",
    "That's not a choice",
    "I didn't catch",
)
_OFFERS = ("Did you mean", "Was that a yes")

Saying = Callable[[str, int], Speaker]
"""From a wording and its number, a speaker of it."""


def typed(text: str, number: int = 0) -> Speaker:
    return lambda expecting: [text]


def across_a_kitchen(recordings: Recordings, passes: str, log: list[str]) -> Saying:
    """A synthetic voice at one of four seats, with the sink 20 to 30 dB below it."""
    hear, noise = results_of(recognizer_with(passes)), recordings.noise()

    def speak(text: str, number: int, expecting: Expecting) -> Sequence[Heard | Unclear]:
        rng = np.random.default_rng([15, number])
        room, seat = recordings.part.kitchen(int(rng.integers(4))), int(rng.integers(4))
        speech = say(recordings.part.cast(rng, 1)[0], text)
        span = (_QUIET, _QUIET + len(speech) / RATE)
        sound = np.zeros(round((span[1] + _QUIET) * RATE), np.float32)
        add(sound, at_level(room.carry(speech, seat)[:, 0], rng.uniform(-40, -15)), _QUIET)
        sink = room.carry(stretch_of(noise, len(sound), rng), SINK)[: len(sound), 0]
        sound = with_noise(sound, sink, rng.uniform(20, 30), span)
        heard = hear(Scene(text, expecting.phrasebook, sound, situation=situation_of(expecting)))
        log[:] = [h.text if isinstance(h, Heard) else f"{h.guess and h.guess.text}?" for h in heard]
        return heard

    def speaker(text: str, number: int) -> Speaker:
        heard: list[Sequence[Heard | Unclear]] = []

        def once(expecting: Expecting) -> Sequence[Heard | Unclear]:
            heard[:] = heard or [speak(text, number, expecting)]
            return heard[0]

        return once

    return speaker


@cache
def _plainly(moment: str, meant: str) -> Outcome:
    plain = outcome(moment, typed(plain_words(meant)))
    assert _is_a_command(plain) or meant == "be quiet", f"{meant}: {plain}"
    return plain


def _is_a_command(got: Outcome) -> bool:
    return got.result is not None or any(not s.startswith(_NOT_A_COMMAND) for s in got.said[:1])


def _verdicts(rows: Sequence[dict[str, str]], saying: Saying) -> Iterator[tuple[str, str]]:
    for number, row in enumerate(rows):
        speaker, plain = saying(row["said"], number), _plainly(row["situation"], row["meant"])
        got = outcome(row["situation"], speaker)
        if got == plain:
            verdict = "right"
        elif got.said[:1] and got.said[0].startswith(_OFFERS):
            agreed = outcome(row["situation"], speaker, then="yes")
            verdict = "right after a yes" if agreed == plain else "asked wrongly"
        else:
            verdict = "something else" if _is_a_command(got) else "missed"
        yield verdict, f"{row['said']} ({row['meant']}): {' '.join(got.said)[:90]}"


def _remarks(remarks: Sequence[str], saying: Saying) -> Iterator[tuple[str, str]]:
    for number, remark in enumerate(remarks):
        got = outcome(("bake", "sugar")[number % 2], saying(remark, 1000 + number))
        yield (
            "a command or a question" if _is_a_command(got) else "no command",
            f"{remark}: {got.said[:1]}",
        )


def _blows(saying: Saying) -> Iterator[tuple[str, str]]:
    targets = [*list(NAMES)[1:], *list(NAMES.values())[1:]] * 2
    for number, (verb, target) in enumerate(product(("Hit", "Kill", "Get"), targets)):
        said = "".join(outcome("sugar", saying(f"{verb} {target}.", 2000 + number)).said[:1])
        kind = "healing" if "heal" in said.lower() else "right" if "leaving" in said else "other"
        yield kind, f"{verb} {target}: {said[:60]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", help="the number of a set in benchmarks/wording_sets")
    parser.add_argument("recordings", type=Path, nargs="?", help="without them, nothing is spoken")
    parser.add_argument("--failures", action="store_true", help="this makes the set training data")
    parser.add_argument("--passes", choices=("both", "first"), default="both")
    args = parser.parse_args()
    rows, remarks = wording_files.wordings(args.set), wording_files.remarks(args.set)
    heard: list[str] = []
    measures = {"Typed": _verdicts(rows, typed), "Typed remarks": _remarks(remarks, typed)}
    if args.recordings:
        spoken = across_a_kitchen(Recordings(args.recordings, SCORING), args.passes, heard)
        measures["Spoken"] = _verdicts(rows, spoken)
        measures["Spoken remarks"] = _remarks(remarks, spoken)
        measures["Hit, kill or get"] = _blows(spoken)
    for label, verdicts in measures.items():
        tally: Counter[str] = Counter()
        for verdict, detail in verdicts:
            tally[verdict] += 1
            if args.failures and verdict not in ("right", "right after a yes", "no command"):
                print(f"  {verdict}: {detail}", *heard, sep=" <- ")
        if tally:
            print(f"{label}, of {tally.total()}:", ", ".join(f"{n} {v}" for v, n in tally.items()))


if __name__ == "__main__":
    main()
