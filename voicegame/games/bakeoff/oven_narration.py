"""The words of Hot Oven."""

from collections.abc import Iterator, Sequence

from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import Event, find
from voicegame.games.bakeoff import events, remarks, wording
from voicegame.games.bakeoff.wording import BakeOffScene, news, reading
from voicegame.language.english import counted, duration, number

OvenEvent = events.Baked | events.Choosing | events.Served | events.Burnt
INTRODUCTION = (
    "Hot Oven! What you bake scores only when you serve it, and that ends your turn. "
    "The ring, or an Overbaked card, burns it."
)


def tell(event: OvenEvent, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    view = scene.view
    match event:
        case events.Baked() if view.oven:
            yield news(wording.oven(scene), "take", event.seat)
        case events.Choosing():
            yield from _choice(event, move, scene)
        case events.Served():
            name, total = scene.name(event.seat), counted(view.scores[event.seat], "point")
            remark = remarks.on_scoring(event.seat, event.points, scene)
            served = f"{name} serves {number(event.points)}"
            words = f"{served}. {remark}" if remark else f"{served}, and has {total}."
            yield news(words, "take", event.seat)
        case events.Burnt():
            sound = "" if isinstance(move[0], events.CardTurned) else "overbaked"
            yield news(f"Burnt! {scene.name(event.seat)} loses {number(event.count)}.", sound)


def _choice(event: events.Choosing, move: Sequence[Event], scene: BakeOffScene) -> Iterator[Cue]:
    view = scene.view
    if find(events.Verdict, move):
        held = f"with {number(len(view.oven))} in the oven"
        yield news(f"Still {scene.name(view.seat)}'s turn, {held}.", seat=view.seat)
    if view.seat in view.people and view.ends_at is not None:
        # The choice turns on the clock, which a listener cannot glance at.
        left = duration(max(1, view.ends_at - event.when))
        yield reading(f"{left} left. {wording.CHOICE}", lasts=Lasts.UNTIL_MOVE)
