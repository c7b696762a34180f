"""The quick game: whole rounds of short turns, each round closed by a race."""

from random import Random

from voicegame.games.bakeoff.cards import Card, WrittenCard
from voicegame.games.bakeoff.state import USUAL_TIMER, State

FEWEST_ROUNDS, MOST_ROUNDS = 2, 3
# Seconds on the timers in all. Reading the cards and racing bring it to five to eight minutes.
_TIME_TO_BAKE = 180


def rounds_for(state: State) -> int:
    """Fewer for more players, and for longer timers."""
    untimed = state.shortened(USUAL_TIMER)
    a_round = sum(state.timer(seat) or untimed for seat in state.setup.seats)
    return min(max(round(_TIME_TO_BAKE / a_round), FEWEST_ROUNDS), MOST_ROUNDS)


def stacked(shuffled: list[WrittenCard], luck: Random) -> list[WrittenCard]:
    """Short recipes first, which a talker can finish in a short turn, and one Overbaked card."""
    cards = sorted((card for card in shuffled if card["recipe"]), key=lambda c: len(c["recipe"]))
    place = luck.randint(2, 10)
    return [*cards[:place], *[card for card in shuffled if not card["recipe"]][:1], *cards[place:]]


def next_card(state: State, types: tuple[str, ...], luck: Random) -> Card:
    """The deck's first of these types. Once it has none, a recipe comes round again."""
    if card := next((card for card in state.deck if card.type in types), None):
        return card
    recipes = [Card.read(card) for card in state.setup.rules["cards"] if card["recipe"]]
    fitting = [card for card in recipes if card.type == types[0]] or recipes
    card = luck.choice([card for card in fitting if card not in state.taken[-8:]] or fitting)
    return Card(types[0], card.name, card.recipe)
