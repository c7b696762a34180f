"""The bots' turns in a sentence each."""

from collections.abc import Iterator, Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event, find
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.wording import BakeOffScene, news
from voicegame.language.english import counted, listed, number

_MOST_TURNS, _MOST_DESSERTS = 4, 2
_OF_A_TURN = (events.TimeUp, events.Rolled, events.Served, events.Burnt)


def summary(untold: Sequence[Event], scene: BakeOffScene) -> list[Cue]:
    turns = list(_turns(untold, scene.view.seat))
    # The last turn is not over: what ends it, or the race that breaks into it, is told in full.
    told = (
        (seat, _told(seat, turn, scene, over=count < len(turns)))
        for count, (seat, turn) in enumerate(turns, 1)
    )
    cues = [news(words, seat=seat) for seat, words in told if words]
    return cues if len(cues) <= _MOST_TURNS else cues[-1:]


def _turns(untold: Sequence[Event], now_playing: str) -> Iterator[tuple[str, list[Event]]]:
    turn: list[Event] = []
    for event in untold:
        if isinstance(event, events.Turn):
            if ended := next((each for each in turn if isinstance(each, _OF_A_TURN)), None):
                yield ended.seat, turn
            turn = []
        turn.append(event)
    yield now_playing, turn


def _told(seat: str, turn: Sequence[Event], scene: BakeOffScene, over: bool) -> str:
    name = scene.name(seat)
    baked = [e.dessert for e in turn if isinstance(e, events.Taken) and e.seat == seat]
    burnt = any(isinstance(e, events.CardTurned) and e.type == "overbaked" for e in turn)
    ending = " Then Overbaked!" if burnt and over else ""
    if words := _oven(seat, turn, scene):
        return words
    if scene.view.choosing_since is not None and not over:
        return ""  # What it chooses is told next, with what its oven holds.
    if not baked and over:
        return f"{name} bakes nothing.{ending}"
    if not baked:
        return f"{name}'s turn." if find(events.Turn, turn) else ""
    what = listed(baked) if len(baked) <= _MOST_DESSERTS else counted(len(baked), "recipe")
    return f"{name} bakes {what}, and has {counted(scene.view.scores[seat], 'point')}.{ending}"


def _oven(seat: str, turn: Sequence[Event], scene: BakeOffScene) -> str:
    name, view = scene.name(seat), scene.view
    if served := find(events.Served, turn):
        total = counted(view.scores[seat], "point")
        return f"{name} serves {number(served.points)}, and has {total}."
    if burnt := find(events.Burnt, turn):
        cause = "runs out of time" if find(events.TimeUp, turn) else "is Overbaked"
        return f"{name} {cause}, and burns {number(burnt.count)}."
    return ""
