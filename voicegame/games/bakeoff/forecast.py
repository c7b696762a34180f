"""Lines that may soon be said, the likeliest first, for a voice that needs time to render them."""

from collections.abc import Iterator
from itertools import combinations

from voicegame.games.bakeoff import remarks, wording
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.narration import CHEERS
from voicegame.games.bakeoff.state import needed_among, without
from voicegame.games.bakeoff.wording import BakeOffScene
from voicegame.language.english import counted

_IN_ANY_TURN = (
    "Say keep. Say roll. Roll again. 30 seconds left. 10 seconds left. Time's up. At last!",
    "Overbaked! The turn passes. A race! Say roll to start. Paused. Say continue.",
)


def foresee(scene: BakeOffScene) -> Iterator[str]:
    view = scene.view
    if view.race:
        yield from _in_a_race(scene)
    elif view.card:
        yield from _rolls(list(view.dice[view.seat].missing))
    for seat, score in view.scores.items():
        yield f"{scene.name(seat)}'s turn."
        for points in (counted(score + won, "point") for won in (1, 2)):
            yield f"{scene.name(seat)} has {points}. {points}!"
    yield from (*CHEERS, *remarks.MISSES, *_IN_ANY_TURN)
    if view.card and not view.race:
        yield f"Still to bake, {wording.recipe(view.card)}"
        yield from _rolls(list(view.card.recipe))
    # In the order of the deck's file, which tells nothing of the shuffle.
    cards = map(Card.read, scene.setup.rules["cards"])
    yield from (wording.recipe(card) for card in cards if card.recipe)


def _rolls(missing: list[str]) -> Iterator[str]:
    """What the next roll may bring, and then the rolls after a keep."""
    hits = [list(some) for count in range(len(missing)) for some in combinations(missing, count)]
    rests = [without(missing, some) for some in hits]
    yield from (wording.outcome(needed_among(some, missing), missing) for some in hits)
    for rest in rests:
        yield f"Need {wording.spoken(rest)}. Got {wording.spoken(rest)}!"
        yield f"{wording.outcome((), rest)} {wording.still_lacking(rest)}"


def _in_a_race(scene: BakeOffScene) -> Iterator[str]:
    yield f"Wait for {wording.signal(scene)}. Still {scene.name(scene.view.seat)}'s turn."
    for name in map(scene.name, scene.view.seats):
        yield f"Too soon, {name}. {name} shouts first!"
