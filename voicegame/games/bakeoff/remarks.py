"""What a person at the table would notice: a run of misses, a near thing, a change of fortune."""

from collections.abc import Sequence

from voicegame.games.bakeoff import wording
from voicegame.games.bakeoff.wording import BakeOffScene

LONG_RUN = 4
"""Misses running, from which the narrator feels for the player."""
# None is like a command, which would be taken for advice.
MISSES = ("Not yet.", "Missed.", "No luck.", "Oh dear.")
SYMPATHY = ("Stubborn dice!", "Oh, bad luck, {name}.", "Where's that {face}?", "It must come soon.")
_FAR_BEHIND = 3
_CARDS_BETWEEN_LEADERS = 3


def miss(seat: str, run: int, missing: Sequence[str], scene: BakeOffScene) -> str:
    """Of the `run`th miss running on one card. Every third says what is lacking."""
    if run % 3 == 1:
        return wording.outcome((), missing) if run == 1 else wording.still_lacking(missing)
    return sympathy(seat, run, missing, scene) or scene.vary("miss", *MISSES)


def sympathy(seat: str, run: int, missing: Sequence[str], scene: BakeOffScene) -> str:
    if run <= LONG_RUN or run % 3 != 2 or seat not in scene.view.people:
        return ""
    return scene.vary("sympathy", *SYMPATHY).format(name=scene.name(seat), face=missing[0])


def at_the_ring(missing: Sequence[str], scene: BakeOffScene) -> str:
    """Every other time that a recipe was one ingredient short."""
    if len(missing) != 1:
        return ""
    return scene.vary("short", f"One {missing[0]} short!", "", "So close!", "")


def on_scoring(seat: str, points: int, scene: BakeOffScene) -> str:
    """A comeback, once for each seat, or a new leader, if the last was a while ago."""
    view, counts, name = scene.view, scene.manner.counts, scene.name(seat)
    counts["cards since a leader"] += 1
    score, best_rival = view.scores[seat], max(_rivals(seat, scene), default=0)
    if view.winner or view.together or not score - points <= best_rival < score or not best_rival:
        return ""
    if view.furthest_behind.get(seat, 0) >= _FAR_BEHIND and scene.is_first(f"comeback {seat}"):
        words = f"What a comeback! {name} leads, with {score}."
    elif counts["cards since a leader"] > _CARDS_BETWEEN_LEADERS:
        words = f"{name} takes the lead, with {score}!"
    else:
        return ""
    counts["cards since a leader"] = 0
    return words


def _rivals(seat: str, scene: BakeOffScene) -> list[int]:
    return [score for other, score in scene.view.scores.items() if other != seat]
