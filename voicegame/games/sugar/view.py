"""What one seat, or the whole room, may see."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from voicegame.games.sugar.cards import Cards
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.state import Board, State

_OPEN = tuple(each.name for each in fields(Board))


@dataclass(frozen=True)
class View(Board):
    hands: Mapping[str, Cards] = field(default_factory=dict)
    """A seat sees only its own. The room sees the people's, unless hands are secret."""
    hand_sizes: Mapping[str, int] = field(default_factory=dict)
    full_health: Mapping[str, int] = field(default_factory=dict)
    deck_size: int = 0
    truces: tuple[Deal, ...] = ()
    """Those among `promises`, once each, with the rounds that are left as `count`."""


def view(state: State, seat: str | None) -> View:
    shown = [seat] if seat else [] if state.secret_hands else state.people
    return View(
        **{name: getattr(state, name) for name in _OPEN},
        hands={owner: tuple(sorted(hand)) for owner, hand in state.hands.items() if owner in shown},
        hand_sizes={owner: len(hand) for owner, hand in state.hands.items()},
        full_health={owner: state.most_health(owner) for owner in state.health},
        deck_size=len(state.deck),
        truces=_truces(state),
    )


def _truces(state: State) -> tuple[Deal, ...]:
    sides = sorted((p for p in state.promises if p.kind == "truce"), key=lambda side: side.count)
    return tuple({frozenset((side.seat, side.partner)): side for side in sides}.values())
