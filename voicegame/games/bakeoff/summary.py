"""The bots' turns in a sentence each."""

from collections.abc import Iterator, Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, find
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.wording import BakeOffScene
from voicegame.language.english import counted, listed

_MOST_TURNS, _MOST_DESSERTS = 4, 2


def summary(untold: Sequence[Event], scene: BakeOffScene) -> list[Cue]:
    turns = list(_turns(untold, scene.view.seat))
    # The last turn is not over: what ends it, or the race that breaks into it, is told in full.
    told = (
        (seat, _told(seat, turn, scene, over=count < len(turns)))
        for count, (seat, turn) in enumerate(turns, 1)
    )
    cues = [Cue(words, seat=seat, lasts=Lasts.UNTIL_SAID, stops_clock=True) for seat, words in told]
    return cues if len(cues) <= _MOST_TURNS else cues[-1:]


def _turns(untold: Sequence[Event], now_playing: str) -> Iterator[tuple[str, list[Event]]]:
    turn: list[Event] = []
    for event in untold:
        if isinstance(event, events.Turn):
            if ended := find(events.TimeUp, turn) or find(events.Rolled, turn):
                yield ended.seat, turn
            turn = []
        turn.append(event)
    yield now_playing, turn


def _told(seat: str, turn: Sequence[Event], scene: BakeOffScene, over: bool) -> str:
    name = scene.name(seat)
    baked = [e.dessert for e in turn if isinstance(e, events.Taken) and e.seat == seat]
    burnt = any(isinstance(e, events.CardTurned) and e.type == "overbaked" for e in turn)
    ending = " Then Overbaked!" * (burnt and over)
    if not baked:
        return f"{name} bakes nothing.{ending}" if over else f"{name} rolls on."
    what = listed(baked) if len(baked) <= _MOST_DESSERTS else counted(len(baked), "recipe")
    return f"{name} bakes {what}, and has {counted(scene.view.scores[seat], 'point')}.{ending}"
