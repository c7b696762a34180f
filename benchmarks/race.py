"""Stages shouting races in simulated kitchens, and prints how they were judged.

python -m benchmarks.race RECORDINGS
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from benchmarks import RATE
from benchmarks import race_scenes as scenes
from benchmarks.hearing_listeners import recognizer_with
from benchmarks.race_judges import Hearing, Ours, WordTimes, winner
from benchmarks.race_scenes import CRY, Scene, Script, Stage
from benchmarks.split import FITTING, SCORING, Recordings
from benchmarks.whole_races import WholeRace, whole_race
from voicegame.base.errors import UserError
from voicegame.engine.rules import SEATS
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.hearing.results import Situation


def by_winner(scene: Scene, hearing: Hearing) -> str:
    seat = winner(hearing.heard)
    if seat is None:
        return "roll-off" if any(heard.text == CRY for heard in hearing.heard) else "unheard"
    return "right" if seat == scene.shouts[0].seat else "wrong"


def by_claims(scene: Scene, hearing: Hearing) -> str:
    """Right only if the one shout made one claim."""
    several = sum(heard.text == CRY for heard in hearing.heard) > 1
    return "wrong" if several else by_winner(scene, hearing)


def by_the_rules(scene: Scene, hearing: Hearing) -> str:
    assert isinstance(scene, WholeRace)
    return scene.outcome(hearing.heard)


@dataclass(frozen=True)
class Row:
    name: str
    script: Script
    score: Callable[[Scene, Hearing], str] = by_winner
    racing: bool = False
    """The listener is told that a race is on, as in play."""
    knows_racers: bool = False
    """It is also told whose dice are complete: the shouters', and nobody else's."""

    def situation(self, scene: Scene) -> Situation:
        if not self.racing:
            return Situation()
        racers = tuple(shout.seat for shout in scene.shouts) if self.knows_racers else SEATS
        return Situation(question_open=False, racing=True, racers=racers)


_CLOSE, _HAIR, _NEAR, _CLEAR = (0.03, 0.1), (0.0, 0.03), (0.05, 0.15), (0.3, 0.6)
_ABOUT_THEN = (-0.25, 0.25)
_CHEERED = scenes.colour_first(_CLEAR, cheer_ends=_ABOUT_THEN)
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
    Row("Name first, lead 300 to 600 ms", scenes.colour_first(_CLEAR, names=True), racing=True),
    Row("A cheer, then colours; any seat may shout", _CHEERED, racing=True),
    Row("A cheer, then colours; the racers are known", _CHEERED, racing=True, knows_racers=True),
    Row("A cheer, then colours; no race is announced", _CHEERED),
    Row("Whole races by the rules, one microphone, by name", whole_race, by_the_rules, racing=True),
)


@dataclass
class Tally:
    ours: Counter[str] = field(default_factory=Counter)
    baseline: Counter[str] = field(default_factory=Counter)
    delays: list[float] = field(default_factory=list)
    four_microphones_cpu: float = 0.0
    four_microphones_seconds: float = 0.0


def measure(
    number: int, races: int, recordings: Recordings, ours: Ours, baseline: WordTimes | None
) -> Tally:
    row, tally = ROWS[number], Tally()
    for race in range(races):
        scene = row.script(Stage(recordings, 10_000 * number + race))
        hearing = ours.hear(scene, row.situation(scene))
        outcome = row.score(scene, hearing)
        tally.ours["asked again" if outcome == "unheard" and hearing.asked_again else outcome] += 1
        if baseline and not scene.enrolment and not scene.names:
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

    outcomes = ("right", "wrong", "roll-off", "asked again", "unheard")
    cells = [percent(tally.ours, outcome) for outcome in outcomes]
    cells += [percent(tally.baseline, outcome) for outcome in ("right", "wrong")]
    cells += [f"{np.median(tally.delays):.2f} s", f"{np.mean(np.array(tally.delays) <= 0.5):.0%}"]
    return f"| {row.name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, help="a folder with a manifest.tsv")
    parser.add_argument("--races", type=int, default=200, help="in each row")
    parser.add_argument(
        "--rows",
        type=int,
        nargs="+",
        choices=range(1, len(ROWS) + 1),
        metavar="ROW",
        help="only these rows, counted from 1",
    )
    parser.add_argument("--fitting", action="store_true", help="use the part set aside for fitting")
    parser.add_argument("--no-stock", action="store_true", help="leave stock Vosk out")
    parser.add_argument("--recognizer", choices=("vosk", "pocketsphinx"), default="vosk")
    parser.add_argument("--passes", choices=("both", "first"), default="both")
    options = parser.parse_args()
    try:
        model = find_model()
    except UserError as error:
        parser.error(str(error))
    if model is None:
        parser.error("Vosk has no model; set VOICEGAME_MODEL.")
    if not (options.recordings / "manifest.tsv").is_file():
        parser.error(f"{options.recordings} holds no manifest.tsv.")
    recordings = Recordings(options.recordings, FITTING if options.fitting else SCORING)
    ours = Ours(recognizer_with(options.passes, options.recognizer))
    baseline = None if options.no_stock else WordTimes(model)
    print(
        "| Set-up | Right | Wrong | Roll-off | Asked again | Unheard | Word times right "
        "| Word times wrong | Median verdict | Within 0.5 s |\n" + "|---" * 10 + "|"
    )
    costs = []
    for number in [row - 1 for row in options.rows or range(1, len(ROWS) + 1)]:
        tally = measure(number, options.races, recordings, ours, baseline)
        print(table_line(ROWS[number], tally), flush=True)
        if tally.four_microphones_seconds:
            cost = tally.four_microphones_cpu / tally.four_microphones_seconds
            costs.append(f"Four microphones cost {cost:.0%} of one core in: {ROWS[number].name}.")
    print("", *costs, sep="\n")


if __name__ == "__main__":
    main()
