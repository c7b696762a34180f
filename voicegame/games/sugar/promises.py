"""Whether each player keeps their word."""

from collections.abc import Collection

from voicegame.engine.events import Event
from voicegame.games.sugar import events
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.state import Board


def settle(before: Board, after: Board, mover: str) -> list[Event]:
    """What a move does to the promises, and to the pacts that stood before it."""
    attacked = {play.target for play in after.last_move if play.kind == "attack"}
    verdicts = {promise: _verdict(after, promise, mover, attacked) for promise in after.promises}
    failed = [promise for promise, how in verdicts.items() if how in ("broken", "lapsed")]
    ended: list[Event] = [
        # When one side of a deal fails, the other is free.
        events.PromiseEnded(promise, how or "lapsed")
        for promise, how in verdicts.items()
        if how or any(map(promise.is_one_with, failed))
    ]
    crossed = (pact for pact in _unspoilt_pacts(before, mover) if pact.partner in attacked)
    return [*ended, *map(events.PartnerAttacked, crossed)]


def off_limits(board: Board, seat: str) -> set[str | None]:
    """Those whom that seat could attack only by a betrayal."""
    own = [promise for promise in board.promises if promise.seat == seat]
    spared = {promise.target for promise in own if promise.deed == "spare"}
    return spared | {deal.partner for deal in (*own, *_unspoilt_pacts(board, seat))}


def _unspoilt_pacts(board: Board, seat: str) -> list[Deal]:
    """Once partners have come to blows, another blow is no news."""
    return [
        pact.seen_from(seat)
        for pact in board.pacts
        if pact.other(seat) and not any(map(pact.is_one_with, board.betrayals))
    ]


def _verdict(
    board: Board, promise: Deal, mover: str, attacked: Collection[str | None]
) -> events.Ending | None:
    own_move, spares = promise.seat == mover, promise.deed == "spare"
    if own_move and (promise.partner in attacked or (spares and promise.target in attacked)):
        return "broken"
    if own_move and (promise.deed, promise.target) in {(p.kind, p.target) for p in board.last_move}:
        return "kept"
    if not {promise.seat, promise.partner, promise.target} <= set(board.living):
        return "lapsed"
    if promise.deed == "heal" and not board.orange_heals:
        return "lapsed"
    if not own_move:
        return "lapsed" if mover == promise.partner and promise.seat in attacked else None
    if spares:
        return "kept" if promise.count == 1 else None
    if promise.made == board.turn_number:
        return None
    needless = promise.deed == "heal" and not board.is_hurt(promise.target or promise.partner)
    return "lapsed" if needless else "broken"
