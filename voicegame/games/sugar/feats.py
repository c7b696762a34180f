"""What each player did well, from the events of a whole game."""

from collections.abc import Iterator, Sequence

from voicegame.contract.game import Feat
from voicegame.engine.events import Event, Seat
from voicegame.engine.rules import Setup
from voicegame.games.sugar import events
from voicegame.language.english import counted

_BIG_HIT = 4


def feats(history: Sequence[Event], setup: Setup) -> list[Feat]:
    """Praise for each seat, and for something different where it can be."""
    found: list[Feat] = []
    told: set[str] = set()
    for seat in setup.seats:
        own = sorted(_praises(history, seat), key=lambda praise: praise in told)
        told.add(own[0])
        found += [Feat(seat, praise) for praise in own]
    return found


def _in_their_time(history: Sequence[Event], seat: str) -> list[Event]:
    """What happened while the seat's present player held it: not before them, or for a stand-in."""
    seen: list[Event] = []
    away = False
    for event in history:
        if isinstance(event, Seat) and event.seat == seat:
            away = event.by == "bot"
            seen = seen if event.called is None else []
        elif not away:
            seen.append(event)
    return seen


def _praises(whole: Sequence[Event], seat: str) -> Iterator[str]:
    history = _in_their_time(whole, seat)
    attacks = [e for e in history if isinstance(e, events.Attack)]
    hits = [e.amount for e in attacks if e.seat == seat]
    heals = [e for e in history if isinstance(e, events.Heal) and e.seat == seat]
    ended = [e for e in history if isinstance(e, events.PromiseEnded) and e.deal.seat == seat]
    biggest = max(hits, default=0)
    if knocked := sum(isinstance(e, events.KnockedOut) and e.by == seat for e in history):
        yield f"knocked out {counted(knocked, 'rival')}"
    if biggest and sum(
        isinstance(e, events.Attack) and e.amount >= biggest for e in whole
    ) == hits.count(biggest):
        yield f"landed the biggest hit, for {biggest}"
    if given := sum(e.change for e in heals if e.target != seat):
        yield f"gave {given} health to others"
    if kept := sum(e.how == "kept" for e in ended):
        yield f"kept {counted(kept, 'promise')}"
    if biggest >= _BIG_HIT:
        yield f"hit for {biggest} in one go"
    if any(
        isinstance(e, events.Pact | events.Agreed) and seat in (e.seat, e.partner) for e in history
    ):
        yield "found an ally"
    if regained := sum(e.change for e in heals if e.target == seat):
        yield f"won back {regained} health"
    if hits:
        yield f"landed {counted(len(hits), 'hit')}"
    if withstood := sum(e.target == seat and e.health > 0 for e in attacks):
        yield f"stood up to {counted(withstood, 'attack')}"
    if not hits:
        yield "never hurt anyone"
