"""The table says that a card went to the wrong player."""

from msgspec import UNSET

from voicegame.engine.rules import Refusal
from voicegame.games.bakeoff import events, handover
from voicegame.games.bakeoff import race as races
from voicegame.games.bakeoff.state import POINTS, Dispute
from voicegame.games.bakeoff.turns import Play


def wrong_claim(play: Play) -> Refusal | None:
    dispute, verdict = play.state.dispute, play.state.verdict
    if dispute and (dispute.until is None or play.command.at < dispute.until):
        _overrule(play, dispute)
        return None
    if play.state.before_claim:
        return take_back(play)
    return Refusal("race_stands" if verdict else "no_claim")


def take_back(play: Play) -> Refusal | None:
    """With real dice, play goes on from the moment of the claim."""
    state = play.state
    if state.before_claim is None:
        return Refusal("no_claim")
    before = state.before_claim[0]
    seat = before.verdict.winner if before.race and before.verdict else before.seat
    play.add(events.Returned(seat, state.scores[seat] - before.scores[seat], play.now))
    handover.hand_over_dice(play, before.setup)
    return None


def _overrule(play: Play, dispute: Dispute) -> None:
    card, seats = dispute.card, list(dispute.finishers)
    points = 0 if dispute.tiebreak else POINTS[card.type]
    play.add(events.Returned(dispute.winner, points, play.now, overruled=True))
    winner = races.roll_off(play, seats, card, "overruled") if seats[1:] else dispute.winner
    play.add(
        events.Verdict(winner, play.now, roll_off=seats if seats[1:] else UNSET, overruled=True)
    )
    if dispute.tiebreak:
        play.end(winner)
        return
    written = card.written()
    play.add(events.Taken(**written, seat=winner, points=points, when=play.now, overruled=True))
    state = play.state
    if state.closing_at is not None or (state.race and state.race.tiebreak):
        play.finish()  # The last card has moved, so who leads is asked afresh.
