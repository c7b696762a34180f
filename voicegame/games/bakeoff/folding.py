"""How each event changes a Bake-Off table."""

from dataclasses import replace

from msgspec import UNSET

from voicegame.engine.events import Event, Seat
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.state import Claim, Dice, Dispute, LastCard, Race, State, without


def apply(state: State, event: Event) -> State:
    match event:
        case events.Shuffled():
            return replace(state, deck=tuple(map(Card.read, event.deck)), rounds=event.rounds or 0)
        case events.Turn():
            return _turn(state, event)
        case events.RoundEnded():
            deck = (state.card, *state.deck) if state.card else state.deck
            return replace(state, deck=deck, card=None, dice={}, ends_at=None)
        case events.CardTurned():
            return _card(state, event)
        case events.Tiebreak():
            race = Race(tuple(event.seats), event.style, True, event.shown)
            return replace(state, card=event.card, race=race, ends_at=None, closing_at=None)
        case events.Rolled():
            return _rolled(state, event)
        case events.Kept():
            return _kept(state, event)
        case events.Nudged():
            return replace(state, nudged_at=event.due)
        case events.Taken(overruled=True):
            return _scored(state, event.seat, event.points, _last_card(event))
        case events.Taken():
            return _scored(_finished(state, event), event.seat, event.points, _last_card(event))
        case events.Baked():
            state = replace(_finished(state, event), oven=(*state.oven, event.card))
            return replace(state, last_card=_last_card(event))
        case events.Choosing():
            return replace(state, choosing_since=event.when, idle_since=event.when)
        case events.Served():
            return _served(state, event)
        case events.Burnt():
            drawn = state.last_card and state.last_card.type == "overbaked"
            cause = "overbaked" if drawn else "ring" if state.rung else "skip"
            last = LastCard("burnt", cause, event.seat, event.when, event.count)
            return replace(state, oven=(), choosing_since=None, last_card=last)
        case events.Returned(overruled=True):
            state = replace(state, dispute=None, tiebreak_winner=None)
            return _scored(state, event.seat, -event.points, state.last_card)
        case events.Returned():
            return _returned(state, event)
        case events.TimeWarning():
            return replace(state, warned=event.seconds)
        case events.Ring():
            return replace(state, rung=True)
        case events.TimeUp():
            return replace(state, expired=True)
        case events.RaceStarted():
            return _race_started(state, event)
        case events.Shaken():
            return _shaken(state, event)
        case events.Complete():
            return _complete(state, event)
        case events.Frozen():
            return _frozen(state, event)
        case events.Shouted():
            return _shouted(state, event)
        case events.Prompted():
            return replace(state, race=replace(_race(state), prompted=True))
        case events.Stalled():
            race = replace(_race(state), prompted=False, waiting_since=event.when)
            return replace(state, race=race)
        case events.RollOff():
            return state
        case events.Verdict():
            return replace(state, verdict=event, dispute=_dispute(state, event))
        case events.Closing():
            return _closing(state, event)
        case Seat():
            return replace(state, setup=state.setup.after(event))
        case events.HandedOver():
            return _handed_over(state, event)
        case events.HouseRules():
            return _house_rules(state, event)
        case events.GameOver():
            return replace(state, winner=event.winner, race=None, ends_at=None, closing_at=None)
    raise ValueError(f"apply has no case for {event.name}")


def _with_dice(state: State, seat: str, dice: Dice) -> State:
    return replace(state, dice={**state.dice, seat: dice})


def _race(state: State) -> Race:
    if state.race is None:
        raise ValueError("no race is on")
    return state.race


def _turn(state: State, event: events.Turn) -> State:
    return replace(
        state,
        seat=event.seat,
        dice={},
        turns=state.turns + 1,
        spare=0,
        turn_began=event.began,
        ends_at=event.ends_at,
        warned=event.seconds or 0,
        rung=False,
        expired=False,
        idle_since=event.began,
        nudged_at=None,
    )


def _card(state: State, event: events.CardTurned) -> State:
    card, deck = event.card, tuple(without(state.deck, [event.card]))
    state = replace(state, deck=deck, choosing_since=None, idle_since=event.shown)
    if card.type == "overbaked":
        last = LastCard(card.type, card.name, state.seat, event.shown)
        spare = 0 if state.ends_at is None else max(0, state.ends_at - event.shown)
        return replace(state, overbaked=state.overbaked + 1, last_card=last, spare=spare)
    race = Race(state.setup.seats, event.style, False, event.shown)
    return replace(state, card=card, race=race if card.type != "solo" else None)


def _rolled(state: State, event: events.Rolled) -> State:
    dice = state.dice_of(event.seat)
    rolled = replace(
        dice,
        showing=tuple(event.faces),
        rolls=dice.rolls + 1,
        rolled_at=event.fell,
        due_at=event.due_at,
    )
    run = 0 if set(event.faces) & set(event.missing) else state.misses.get(event.seat, 0) + 1
    state = replace(state, idle_since=event.fell, misses={**state.misses, event.seat: run})
    state = _rolling_from(state, event.fell)
    return _with_dice(state, event.seat, rolled)


def _kept(state: State, event: events.Kept) -> State:
    dice = state.dice_of(event.seat)
    showing = tuple(without(dice.showing, event.faces))
    kept = (*dice.kept, *event.faces)
    if event.when is not UNSET:
        state = replace(state, idle_since=event.when)
    return _with_dice(state, event.seat, replace(dice, kept=kept, showing=showing))


def _race_started(state: State, event: events.RaceStarted) -> State:
    race = replace(
        _race(state), started_at=event.began, waiting_since=event.waiting, prompted=False
    )
    state = _rolling_from(state, event.began)
    return replace(state, race=race, dice={s: Dice(due_at=at) for s, at in event.due.items()})


def _shaken(state: State, event: events.Shaken) -> State:
    state = replace(state, race=replace(_race(state), waiting_since=event.due_at, prompted=False))
    seat = event.seat
    return _with_dice(state, seat, replace(state.dice_of(seat), due_at=event.due_at))


def _complete(state: State, event: events.Complete) -> State:
    seat, race = event.seat, _race(state)
    if seat not in state.setup.bots and race.waiting_since is None:
        state = replace(state, race=replace(race, waiting_since=event.heard))
    dice = replace(state.dice_of(seat), complete_at=event.heard, due_at=None)
    return _with_dice(state, seat, dice)


def _frozen(state: State, event: events.Frozen) -> State:
    dice = state.dice_of(event.seat)
    due_at = None if dice.due_at is None else max(dice.due_at, event.until)
    return _with_dice(state, event.seat, replace(dice, frozen_until=event.until, due_at=due_at))


def _shouted(state: State, event: events.Shouted) -> State:
    race = _race(state)
    claims = tuple(Claim(seat, event.onset, event.doubt) for seat in event.seats)
    state = replace(state, by_ear=state.by_ear or event.spoken is True)
    return replace(state, race=replace(race, claims=race.claims + claims, judge_at=event.judge_at))


def _dispute(state: State, verdict: events.Verdict) -> Dispute | None:
    race = state.race
    if verdict.overruled is True or not (race and state.card):
        return None
    if state.has_real_dice(verdict.winner):
        return None  # That claim is taken back whole, since no dice were seen.
    unseen = {seat for seat in race.seats if state.has_real_dice(seat)}
    # Of people with real dice, those who were heard to claim it, or failing that all of them.
    unseen = unseen & {claim.seat for claim in race.claims} or unseen
    finishers = (s for s in race.seats if s in unseen or state.dice_of(s).complete_at is not None)
    return Dispute(state.card, verdict.winner, tuple(finishers), race.tiebreak)


def _rolling_from(state: State, at: float) -> State:
    if state.dispute is None or state.dispute.until is not None:
        return state
    return replace(state, dispute=replace(state.dispute, until=at))


def _before_claim(state: State, seat: str, when: float) -> tuple[State, float] | None:
    return (replace(state, before_claim=None), when) if state.has_real_dice(seat) else None


def _finished(state: State, event: events.Taken | events.Baked) -> State:
    before_claim = _before_claim(state, event.seat, event.when)
    return replace(
        state,
        taken=(*state.taken, state.card) if state.card else state.taken,
        card=None,
        race=None,
        dice={},
        before_claim=before_claim,
        dispute=None if before_claim else state.dispute,
    )


def _last_card(event: events.Taken | events.Baked) -> LastCard:
    return LastCard(event.type, event.dessert, event.seat, event.when)


def _scored(state: State, seat: str, points: int, last: LastCard | None) -> State:
    scores = {**state.scores, seat: state.scores[seat] + points}
    lead, before = max(scores.values()), state.furthest_behind
    behind = {one: max(before.get(one, 0), lead - score) for one, score in scores.items()}
    # Points that are given back were never a true lead.
    behind = behind if points >= 0 else {}
    return replace(state, scores=scores, last_card=last, furthest_behind=behind)


def _served(state: State, event: events.Served) -> State:
    if state.before_claim and state.before_claim[0].race:
        # Going back into that race would undo these points too, which nobody disputes.
        state = replace(state, before_claim=None)
    last = LastCard("served", "", event.seat, event.when, event.points)
    return _scored(replace(state, oven=(), choosing_since=None), event.seat, event.points, last)


def _returned(state: State, event: events.Returned) -> State:
    if state.before_claim is None:
        raise ValueError("no claim to take back")
    before, claimed_at = state.before_claim
    since = event.when - claimed_at

    def later(time: float | None) -> float | None:
        return None if time is None else time + since

    dice = {
        seat: replace(held, due_at=later(held.due_at), complete_at=later(held.complete_at))
        for seat, held in before.dice.items()
    }
    race = before.race and replace(before.race, claims=(), judge_at=None)
    ends_at = later(before.ends_at)
    before = replace(before, setup=state.setup, rules=state.rules, dispute=None)
    before = replace(before, idle_since=event.when, nudged_at=later(before.nudged_at))
    return replace(before, dice=dice, race=race, ends_at=ends_at, verdict=None)


def _closing(state: State, event: events.Closing) -> State:
    if event.winner:
        before = _before_claim(state, event.winner, event.when)
        state = replace(state, before_claim=before, card=None, race=None, dice={})
    return replace(state, closing_at=event.until, ends_at=None, tiebreak_winner=event.winner)


def _handed_over(state: State, event: events.HandedOver) -> State:
    seat = event.seat
    if state.race:
        race = replace(state.race, waiting_since=event.waiting, prompted=False)
        state = replace(state, race=race)
    elif event.waiting is not None:
        state = replace(state, idle_since=event.waiting, nudged_at=None)
    # A bot's dice are no use to someone who rolls their own.
    held = Dice() if state.has_real_dice(seat) else state.dice_of(seat)
    dice = replace(held, due_at=event.due_at, complete_at=event.complete_at, frozen_until=0.0)
    return _with_dice(state, seat, dice)


def _house_rules(state: State, event: events.HouseRules) -> State:
    state = replace(state, rules=event.rules)
    if event.ends_at is not UNSET and event.seconds is not UNSET:
        state = replace(state, ends_at=event.ends_at, warned=event.seconds or 0)
    return state
