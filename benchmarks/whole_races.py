"""Whole races by the game's own rules: bells when the dice say so, and shouts a reaction later."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf, log

from benchmarks.race_scenes import CRY, Scene, Stage
from voicegame.engine.events import Event, find
from voicegame.engine.rules import SEATS, Command, Match, Refusal, Setup, Source
from voicegame.engine.timeline import Timeline
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.rules import RULES
from voicegame.hearing.results import Heard

_CAKE = {"type": "bakeoff", "dessert": "Cake", "recipe": ["egg", "milk", "sugar", "flour"]}
# How often each of these is so. They are assumed; nobody has counted them in real play.
_CHEERED, _TOO_EARLY, _A_SMALL_CHILD = 1 / 3, 0.1, 0.3
# Seconds.
_USUAL_REACTIONS, _QUICKEST = (0.35, 1.0), 0.2
_GIVES_UP = 1.0
"""Nobody begins to shout so long after the winner did."""
_LEAD_IN, _LONGEST = 4.0, 120.0


@dataclass(kw_only=True)
class WholeRace(Scene):
    setup: Setup
    began: float
    """When the race did, on the scene's clock."""
    winner: str

    def outcome(self, heard: Sequence[Heard]) -> str:
        shouts = [
            Command("shout", {"tie": h.tie}, h.seat, h.onset - self.began, Source.VOICE)
            for h in heard
            if h.text == CRY
        ]
        verdict = find(events.Verdict, [event for _, event in _played(self.setup, shouts)])
        if verdict is None:
            return "unheard"
        return "roll-off" if verdict.roll_off else ("wrong", "right")[verdict.winner == self.winner]


def whole_race(stage: Stage) -> WholeRace:
    """For two to four people on one microphone, who shout their names."""
    rng = stage.rng
    stage.name_the_players()
    seats = tuple(SEATS[: rng.integers(2, 5)])
    if rng.random() < _A_SMALL_CHILD:
        stage.voices[1] = replace(stage.voices[1], pitch=rng.uniform(1.25, 1.45))
    setup = Setup(seats, {}, seats[0], int(rng.integers(2**31)), {"cards": [_CAKE, _CAKE]})
    race = list(_played(setup, []))
    bells = {event.seat: at for at, event in race if isinstance(event, events.Complete)}

    def reaction() -> float:
        return max(rng.lognormal(log(rng.uniform(*_USUAL_REACTIONS)), 0.3), _QUICKEST)

    onsets = {seat: at + reaction() for seat, at in bells.items()}
    winner = min(onsets, key=onsets.__getitem__)
    onsets = {seat: at for seat, at in onsets.items() if at < onsets[winner] + _GIVES_UP}
    mistaken = min(bells.values()) + reaction()
    hasty = [seat for seat in seats if seat not in onsets and bells.get(seat, inf) > mistaken]
    if hasty and rng.random() < _TOO_EARLY:
        onsets[hasty[0]] = mistaken
    first = min(onsets.values())
    lines = [
        (SEATS.index(seat), f"{stage.names[seat]}{rng.choice([',', ''])} {CRY}", at - first)
        for seat, at in sorted(onsets.items(), key=lambda each: each[1])
    ]
    sounds = [(name, at - first) for name, at in _notes(race) if at < onsets[winner] + 2]
    cheer_ends = (-0.5, 0.4) if rng.random() < _CHEERED else None
    scene = stage.scene(lines, sounds=sounds, cheer_ends=cheer_ends, first_onset=_LEAD_IN)
    began = scene.shouts[0].onset - first
    scene.bells = {seat: began + at for seat, at in bells.items()}
    return WholeRace(**vars(scene), setup=setup, began=began, winner=winner)


def _played(setup: Setup, shouts: Sequence[Command]) -> Iterator[tuple[float, Event]]:
    """Each event with its time, until the verdict."""
    match, timeline = Match(RULES, setup), Timeline()
    match.play(Command("start", source=Source.CLOCK))
    for command in (Command("roll", source=Source.VOICE), *shouts):
        timeline.add(command)
    while match.state.race and (due := timeline.next(_LONGEST, inf, RULES.alarms(match.state))):
        outcome = match.play(due)
        yield from ((due.at, event) for event in (() if isinstance(outcome, Refusal) else outcome))


def _notes(race: Sequence[tuple[float, Event]]) -> Iterator[tuple[str, float]]:
    size = len(_CAKE["recipe"])
    for at, event in race:
        if isinstance(event, events.Rolled):
            held = len(event.kept) + len(set(event.missing) & set(event.faces))
            hit = f"note-{event.seat}-{held}" if held < size else f"bell-{event.seat}"
            yield hit if held > len(event.kept) else f"miss-{event.seat}", at
