"""The ways in which a hand can attack or heal someone."""

from voicegame.games.sugar.cards import Cards, of_colour, portions, squares_of
from voicegame.games.sugar.view import View


def effect(view: View, deed: str, target: str, squares: int) -> int:
    """The health that so many squares would really take or give."""
    health = view.health[target]
    return min(squares, health) if deed == "attack" else view.healed(target, squares) - health


def ways(view: View, seat: str, deed: str, target: str) -> list[Cards]:
    """From that seat's own view. The most effect first, then saving wild cards, then any card."""
    colours = view.colours_for(deed, seat, target) if target in view.living else []
    hand = view.hands.get(seat, ())

    def cost(cards: Cards) -> tuple[int, bool, int, int]:
        squares = squares_of(cards)
        return -effect(view, deed, target, squares), cards[0].colour != target, len(cards), squares

    return sorted((way for each in colours for way in portions(of_colour(hand, each))), key=cost)


def most(view: View, seat: str, deed: str, target: str) -> int:
    """The effect of the hardest hit, or of the best healing."""
    best = ways(view, seat, deed, target)[:1]
    return effect(view, deed, target, squares_of(best[0])) if best else 0
