"""What can be seen of a Bake-Off table: everything but the order of the deck."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicegame.engine.rules import Data
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.events import Verdict
from voicegame.games.bakeoff.state import LastCard, Race, State, needed_among


@dataclass(frozen=True)
class DiceView:
    kept: tuple[str, ...]
    showing: tuple[str, ...]
    """Rolled and not kept."""
    keepable: tuple[str, ...]
    missing: tuple[str, ...]
    rolls: int
    real: bool
    """The player has dice of their own, which the game cannot see."""
    complete_at: float | None
    frozen_until: float


@dataclass(frozen=True)
class RaceView:
    seats: tuple[str, ...]
    style: str
    tiebreak: bool
    started: bool
    claimed: tuple[str, ...]


@dataclass(frozen=True)
class View:
    rules: Data
    seats: tuple[str, ...]
    people: tuple[str, ...]
    seat: str
    """Whose turn it is."""
    turns: int
    card: Card | None
    dice: Mapping[str, DiceView]
    """Of the seats that roll for this card."""
    race: RaceView | None
    ends_at: float | None
    """When the timer rings, on the game clock; None with no timer."""
    oven: tuple[Card, ...]
    choosing_since: float | None
    """In Hot Oven, since when the choice has been to serve or go on."""
    nudged: bool
    """The player has been asked if they are there, and has not moved since."""
    disputable: bool
    """A wrong claim would move the latest race's card."""
    together: bool
    """The seats share one clock and one score."""
    scores: Mapping[str, int]
    furthest_behind: Mapping[str, int]
    recipes_left: int
    round: int
    rounds: int
    """How many a quick game has, and otherwise none."""
    played_out: bool
    verdict: Verdict | None
    """Of the latest race."""
    last_card: LastCard | None
    winner: str | None


def view(state: State, seat: str | None) -> View:
    race, dispute = state.race, state.dispute
    return View(
        rules=state.rules,
        seats=state.setup.seats,
        people=state.setup.people,
        seat=state.seat,
        turns=state.turns,
        card=state.card,
        dice={one: _dice(state, one) for one in (race.seats if race else (state.seat,))},
        race=_race(race) if race else None,
        ends_at=state.ends_at,
        oven=state.oven,
        choosing_since=state.choosing_since,
        nudged=state.nudged_at is not None and state.nudged_at > state.idle_since,
        disputable=bool(dispute and dispute.until is None and dispute.finishers[1:]),
        together=state.together,
        scores=state.scores,
        furthest_behind=state.furthest_behind,
        recipes_left=state.recipes_left,
        round=-(-state.turns // len(state.setup.seats)),
        rounds=state.rounds,
        played_out=state.played_out,
        verdict=state.verdict,
        last_card=state.last_card,
        winner=state.winner,
    )


def _dice(state: State, seat: str) -> DiceView:
    dice, missing = state.dice_of(seat), state.missing(seat)
    return DiceView(
        dice.kept,
        dice.showing,
        tuple(needed_among(dice.showing, missing)),
        tuple(missing),
        dice.rolls,
        state.has_real_dice(seat),
        dice.complete_at,
        dice.frozen_until,
    )


def _race(race: Race) -> RaceView:
    claimed = tuple(claim.seat for claim in race.claims)
    return RaceView(race.seats, race.style, race.tiebreak, race.started_at is not None, claimed)
