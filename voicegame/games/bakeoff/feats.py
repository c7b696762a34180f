"""What each seat did well, found in a whole game's events."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from msgspec import UNSET

from voicegame.contract.game import Baking, Feat
from voicegame.engine.events import Event, Seat
from voicegame.engine.rules import Setup
from voicegame.games.bakeoff import events, wording
from voicegame.language.english import counted, duration

_CLOSE_RACE = 0.25
_A_RUN = 3


@dataclass(frozen=True)
class _Card:
    seat: str
    name: str
    race: bool
    turn: int
    seconds: float | None = None
    """From first hearing a Solo Bake in that turn."""
    rolls: int = 0
    margin: float | None = None
    burnt: bool = False


@dataclass
class _Deeds:
    cards: list[_Card] = field(default_factory=list)
    most_served: Counter[str] = field(default_factory=Counter)
    bells: Counter[str] = field(default_factory=Counter)
    kept: Counter[str] = field(default_factory=Counter)
    rolls: Counter[str] = field(default_factory=Counter)


def feats(history: Sequence[Event], setup: Setup) -> list[Feat]:
    deeds = _deeds(history, setup)
    found = [feat for seat in setup.seats for feat in _best_first(deeds, seat)]
    # Lucky dice set no records.
    return [Feat(feat.seat, feat.praise) for feat in found] if setup.rules.get("lucky") else found


def baked(history: Sequence[Event], setup: Setup) -> list[Baking]:
    return [Baking(card.seat, card.name) for card in _deeds(history, setup).cards if not card.burnt]


def _deeds(history: Sequence[Event], setup: Setup) -> _Deeds:
    """Neither a bot that stands in for a person, nor whoever had their seat, earns them praise."""
    deeds, cards = _Deeds(), list[_Card]()
    first_changes = {e.seat: e.by for e in reversed(history) if isinstance(e, Seat)}
    last_comers = {e.seat: e for e in history if isinstance(e, Seat) and e.called is not None}
    away = {seat for seat, by in first_changes.items() if by == "person"} | {*last_comers}
    uncounted = set[int]()
    turn, rolls, tiebreak = 0, 0, False
    began: float | None = None
    margin: float | None = None
    for event in history:
        match event:
            case Seat() if last_comers.get(event.seat, event) is not event:
                pass
            case Seat():
                last_comers.pop(event.seat, None)
                away = away | {event.seat} if event.by == "bot" else away - {event.seat}
            case events.HandedOver():
                began = None
            case events.Turn():
                turn, rolls, began = turn + 1, 0, event.began
            case events.CardTurned():
                rolls, began = 0, event.shown
            case events.Verdict():
                margin = event.margin if event.head_start is not True else None
            case events.Taken() | events.Baked():
                card = _Card(event.seat, event.dessert, event.type != "solo", turn)
                if card.race:
                    card = replace(card, margin=margin)
                elif began is not None:
                    card = replace(card, seconds=event.when - began, rolls=rolls)
                uncounted |= {len(cards)} if event.seat in away else set()
                cards.append(card)
            case events.Tiebreak():
                tiebreak = True
            case events.Returned() if event.points or not tiebreak:
                uncounted.add(_latest(cards, event))
                began = None if event.overruled is UNSET else began
            case events.Burnt():
                cards = [
                    replace(c, burnt=True) if c.turn == turn and not c.race else c for c in cards
                ]
            case events.Served() if event.seat not in away:
                deeds.most_served[event.seat] = max(deeds.most_served[event.seat], event.points)
            case events.Rolled() if event.seat not in away:
                rolls += 1
                deeds.rolls[event.seat] += 1
            case events.Kept() if event.seat not in away:
                deeds.kept[event.seat] += len(event.faces)
            case events.Complete() if event.seat not in away:
                deeds.bells[event.seat] += 1
    deeds.cards = [card for place, card in enumerate(cards) if place not in uncounted]
    return deeds


def _latest(cards: list[_Card], event: events.Returned) -> int:
    return max(n for n, card in enumerate(cards) if card.race or event.overruled is UNSET)


def _best_first(deeds: _Deeds, seat: str) -> Iterator[Feat]:
    """What stands out at this table comes before what is merely true."""
    own = [card for card in deeds.cards if card.seat == seat]
    won = [card for card in own if card.race]
    fastest, closest = _fastest(own), _closest(own)
    is_fastest = fastest is not None and fastest == _fastest(deeds.cards)
    is_close = closest is not None and closest.seconds < _CLOSE_RACE
    most_won = max(Counter(card.seat for card in deeds.cards if card.race).values(), default=0)
    run = max(Counter(card.turn for card in own if not card.race).values(), default=0)
    served, bells = deeds.most_served[seat], deeds.bells[seat]
    at_once = next((card for card in own if card.rolls == 1), None)
    races = Feat(seat, f"won {counted(len(won), 'race')}") if won else None
    ranked = (
        served >= _A_RUN and Feat(seat, f"served {served} recipes at once"),
        at_once and Feat(seat, f"baked {at_once.name} in a single roll"),
        is_close and closest,
        is_fastest and fastest,
        len(won) == most_won > 1 and races,
        run >= _A_RUN and not served and Feat(seat, f"baked {run} recipes in one turn"),
        fastest,
        races,
        closest,
        own and Feat(seat, f"baked {counted(len(own), 'recipe')}"),
        bells and Feat(seat, f"found every ingredient in {counted(bells, 'race')}"),
        deeds.kept[seat] and Feat(seat, f"collected {counted(deeds.kept[seat], 'ingredient')}"),
        deeds.rolls[seat] and Feat(seat, "had a go at the dice"),
    )
    true = dict.fromkeys(feat for feat in ranked if isinstance(feat, Feat))
    yield from true or [Feat(seat, "kept the bakers company")]


def _fastest(cards: list[_Card]) -> Feat | None:
    timed = [(card.seconds, card.name, card.seat) for card in cards if card.seconds is not None]
    if not timed:
        return None
    seconds, name, seat = min(timed)
    # A roll can begin as the card is read, with the clock stopped.
    seconds = max(1.0, round(seconds, 1))
    return Feat(seat, f"baked {name} in {duration(seconds)}", "fastest bake", seconds)


def _closest(cards: list[_Card]) -> Feat | None:
    margins = [(card.margin, card.seat) for card in cards if card.margin is not None]
    if not margins:
        return None
    margin, seat = min(margins)
    return Feat(seat, f"won a race by {wording.margin(margin)}", "closest race", margin)
