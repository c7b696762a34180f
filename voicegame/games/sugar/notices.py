"""What an onlooker would remark on after a move: one thing at most, and seldom."""

from collections.abc import Sequence

from voicegame.contract.cue import Cue
from voicegame.engine.events import Event, find
from voicegame.games.sugar import events
from voicegame.games.sugar.wording import SugarScene, name, news

_NEARLY_OUT = 2
_RECOVERY = 3
_TURNS_BETWEEN_LEADERS = 8


def notice(move: Sequence[Event], scene: SugarScene) -> list[Cue]:
    words = _last_health(move, scene) or _comeback(move, scene) or _new_leader(move, scene)
    return [news(words)] if words else []


def _last_health(move: Sequence[Event], scene: SugarScene) -> str:
    for hit in move:
        seat = hit.target if isinstance(hit, events.Attack) and hit.health == 1 else ""
        if seat in scene.view.players and is_the_first(scene, "last_health", seat):
            return f"That's {name(scene, seat)}'s last health!"
    return ""


def _comeback(move: Sequence[Event], scene: SugarScene) -> str:
    """Someone who was nearly out has healed well, and is now no worse off than anyone."""
    view, heal = scene.view, find(events.Heal, move)
    if heal is None or heal.target == view.dummy:
        return ""
    lowest = view.lowest_health[heal.target]
    level = heal.health >= max(view.health[seat] for seat in view.players)
    recovered = lowest <= min(_NEARLY_OUT, heal.health - _RECOVERY)
    if level and recovered and is_the_first(scene, "comeback", heal.target):
        return f"What a comeback for {name(scene, heal.target)}!"
    return ""


def _new_leader(move: Sequence[Event], scene: SugarScene) -> str:
    view, counts = scene.view, scene.manner.counts
    rested = view.turn_number - counts["sugar_leader_told"] >= _TURNS_BETWEEN_LEADERS
    # After a knock-out, the count of candy has said it.
    if view.led_since != view.turn_number or not rested or find(events.KnockedOut, move):
        return ""
    counts["sugar_leader_told"] = view.turn_number
    return f"{name(scene, view.last_leader)} takes the lead."


def is_the_first(scene: SugarScene, topic: str, seat: str) -> bool:
    scene.manner.counts[f"sugar_{topic}_{seat}"] += 1
    return scene.manner.counts[f"sugar_{topic}_{seat}"] == 1
