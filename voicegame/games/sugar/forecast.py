"""Lines that may soon be said, the likeliest first, for a voice that needs time to render them.

They are stored, so they come from what the whole table knows, and never from a hand.
"""

from collections.abc import Iterator

from voicegame.games.sugar.wording import LOW_HEALTH, SugarScene, name
from voicegame.language.english import sentence

_USUAL_CHANGES = (-1, -2, 1, 2, -3, 3, -4, 4)


def foresee(scene: SugarScene) -> Iterator[str]:
    view = scene.view
    yield "Right? Say yes or no. Your turn. Cancelled. Say your move. Do you accept?"
    names = {seat: sentence(name(scene, seat)) for seat in view.living}
    yield from (f"{names[seat]}'s turn." for seat in view.living_people)
    for change in _USUAL_CHANGES:
        for seat, called in names.items():
            health = view.health[seat] + change
            if change < 0 < health <= LOW_HEALTH:
                yield f"{called} has only {health}!"
            elif 0 < health <= view.full_health[seat]:
                yield f"{called} has {health}."
    for called in names.values():
        yield f"{called} accepts. {called} declines. {called} is knocked out! {called} is out!"
