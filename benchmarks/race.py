"""Stages shouting races in simulated kitchens, and prints how they were judged.

python -m benchmarks.race RECORDINGS
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks import RATE, Samples
from benchmarks import race_scenes as scenes
from benchmarks.race_judges import CRY, Hearing, Ours, WordTimes, winner
from benchmarks.race_scenes import Scene, Script, Stage
from voicegame.base.errors import UserError
from voicegame.hearing.recognizers.vosk_model import find_model

TUNING_SERIES, HELD_OUT_SERIES = 0, 3


def by_winner(scene: Scene, hearing: Hearing) -> str:
    seat = winner(hearing.heard)
    if seat is None:
        return "roll-off" if any(heard.text == CRY for heard in hearing.heard) else "unheard"
    return "right" if seat == next(u.seat for u in scene.said if CRY in u.text) else "wrong"


def by_claims(scene: Scene, hearing: Hearing) -> str:
    """Right only if the one shout made one claim."""
    several = sum(heard.text == CRY for heard in hearing.heard) > 1
    return "wrong" if several else by_winner(scene, hearing)


@dataclass(frozen=True)
class Row:
    name: str
    script: Script
    score: Callable[[Scene, Hearing], str] = by_winner
    racing: bool = False
    """The listener is told that a race is on, as in play. `hear` is not."""


_CLOSE, _HAIR, _NEAR, _CLEAR = (0.03, 0.1), (0.0, 0.03), (0.05, 0.15), (0.3, 0.6)
_MAIN_ROWS = 5
ROWS = (
    Row("Microphone per seat, lead 30 to 100 ms", scenes.own_microphones(_CLOSE)),
    Row("Microphone per seat, one shouter, one claim", scenes.lone_shouter, by_claims),
    Row("Colour first, lead 300 to 600 ms", scenes.colour_first(_CLEAR)),
    Row("Colour first, lead 50 to 150 ms", scenes.colour_first(_NEAR)),
    Row("Enrolled voices, one shouter of four", scenes.enrolled()),
    Row("Enrolled voices, lead 50 to 150 ms", scenes.enrolled(_NEAR)),
    Row("Microphone per seat, lead under 30 ms", scenes.own_microphones(_HAIR)),
    Row("Microphone per seat, one turned down", scenes.one_weak_microphone),
    Row("Microphone per seat, a neighbour says roll", scenes.shout_among_rolls, racing=True),
    Row(
        "Notes and bells, microphone per seat",
        scenes.own_microphones(_CLOSE, notes=True),
        racing=True,
    ),
    Row(
        "Notes and bells, colour first, lead 300 to 600 ms",
        scenes.colour_first(_CLEAR, notes=True),
        racing=True,
    ),
    Row("Notes and bells, enrolled voices, one shouter", scenes.enrolled(notes=True), racing=True),
    Row("Colour first, just after another's remark", scenes.after_a_remark, racing=True),
    Row("Microphone per seat, a neighbour exclaims", scenes.shout_among_remarks, racing=True),
)


@dataclass
class Tally:
    ours: Counter[str] = field(default_factory=Counter)
    baseline: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    four_microphones_cpu: float = 0.0
    four_microphones_seconds: float = 0.0


def measure(
    number: int, races: int, series: int, noise: Samples, ours: Ours, baseline: WordTimes
) -> Tally:
    row, tally = ROWS[number], Tally()
    for race in range(races):
        scene = row.script(Stage(noise, series, 10_000 * number + race))
        hearing = ours.hear(scene, racing=row.racing)
        tally.ours[row.score(scene, hearing)] += 1
        if not scene.enrolment:
            tally.baseline[row.score(scene, baseline.hear(scene))] += 1
        if hearing.verdict_at is not None:
            tally.delays.append(hearing.verdict_at - max(said.end for said in scene.said))
        if len(scene.seats) == 4:
            tally.four_microphones_cpu += hearing.cpu_seconds
            tally.four_microphones_seconds += len(scene.sound) / RATE
    return tally


def table_line(row: Row, tally: Tally) -> str:
    def percent(counts: Counter[str], outcome: str) -> str:
        return f"{counts[outcome] / counts.total():.1%}" if counts else "cannot"

    cells = [percent(tally.ours, outcome) for outcome in ("right", "wrong", "roll-off", "unheard")]
    cells += [percent(tally.baseline, outcome) for outcome in ("right", "wrong")]
    cells += [f"{np.median(tally.delays):.2f} s", f"{np.mean(np.array(tally.delays) <= 0.5):.0%}"]
    return f"| {row.name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder that holds noise/kitchen.flac")
    parser.add_argument(
        "--races", type=int, default=100, help="in each of the first five rows; the rest get half"
    )
    parser.add_argument(
        "--rows",
        type=int,
        nargs="+",
        choices=range(1, len(ROWS) + 1),
        metavar="ROW",
        help="only these rows, counted from 1",
    )
    parser.add_argument("--tuning", action="store_true", help="use the races set aside for tuning")
    parser.add_argument("--recognizer", choices=("vosk", "pocketsphinx"), default="vosk")
    options = parser.parse_args()
    try:
        model = find_model()
    except UserError as error:
        parser.error(str(error))
    if model is None:
        parser.error("Vosk has no model; set VOICEGAME_MODEL.")
    if not (options.recordings / "noise" / "kitchen.flac").is_file():
        parser.error(f"{options.recordings} holds no noise/kitchen.flac.")
    noise = scenes.kitchen_noise(options.recordings)
    ours, baseline = Ours(model, options.recognizer), WordTimes(model)
    series = TUNING_SERIES if options.tuning else HELD_OUT_SERIES
    print(
        "| Set-up | Right | Wrong | Roll-off | Unheard | Word times right | Word times wrong "
        "| Median verdict | Within 0.5 s |\n" + "|---" * 9 + "|"
    )
    costs = []
    for number in [row - 1 for row in options.rows or range(1, len(ROWS) + 1)]:
        races = options.races if number < _MAIN_ROWS else (options.races + 1) // 2
        tally = measure(number, races, series, noise, ours, baseline)
        print(table_line(ROWS[number], tally), flush=True)
        if tally.four_microphones_seconds:
            cost = tally.four_microphones_cpu / tally.four_microphones_seconds
            costs.append(f"Four microphones cost {cost:.0%} of one core in: {ROWS[number].name}.")
    print("", *costs, sep="\n")


if __name__ == "__main__":
    main()
