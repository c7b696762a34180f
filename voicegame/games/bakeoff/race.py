"""The rules of a race: rolling together, which shouts count, and who was first."""

from msgspec import UNSET

from voicegame.engine.rules import Command, Refusal, Source, rule_for
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.state import FACES, Claim, Race, State
from voicegame.games.bakeoff.turns import Play

ROLL_EVERY = 1.0
BOT_ROLL_EVERY_AGAINST_REAL_DICE = 3.0
# In the Seats style dice fall this long after they were asked for. Recognising "roll" takes less,
# so a key is no quicker than a voice.
FALL_SECONDS = 0.7
REACTION = 0.15
FREEZE = 2.0
TOO_CLOSE = 0.01
# A head start settles two shouts that the ear could not order only if it parts them by this much.
CLEARLY_APART = 0.15
# Rivals this soon after the first shout are heard out, to give the margin. A spoken shout lasts
# about half a second itself, so the longer wait after one is not felt.
HEAR_OUT = {Source.VOICE: 0.7}
HEAR_OUT_OTHERWISE = 0.35
PATIENCE = 10.0


def alarms(state: State, race: Race) -> list[Command]:
    due = [
        Command("fall", seat=seat, at=dice.due_at, source=Source.CLOCK)
        for seat, dice in state.dice.items()
        if dice.due_at is not None
    ]
    people = any(seat not in state.setup.bots for seat in race.seats)
    if race.judge_at is not None:
        due.append(Command("judge", at=race.judge_at, source=Source.CLOCK, contested=True))
    elif people and race.waiting_since is not None:
        if not race.prompted:
            at = race.waiting_since + PATIENCE
            due.append(Command("prompt", at=at, source=Source.CLOCK, contested=True))
        elif race.started_at is not None:
            at = race.waiting_since + 2 * PATIENCE
            due.append(Command("stall", at=at, source=Source.CLOCK, contested=True))
    return due


def roll(play: Play, race: Race) -> Refusal | None:
    """Someone said "roll": it starts the race, and in the Seats style rolls their dice."""
    state, command = play.state, play.command
    starting = race.started_at is None
    if starting:
        _start(play, race)
    if race.style != "seats" or command.source is Source.BOT:
        return None if starting else Refusal("race_is_on")
    people = people_in(state, race)
    if command.seat and command.seat not in people:
        return None if starting else Refusal("not_racing")
    # A word from nobody known rolls for everyone, so that one microphone is never a dead end.
    seats = [command.seat] if command.seat else people
    unfinished = [seat for seat in seats if play.state.dice_of(seat).complete_at is None]
    for seat in unfinished:
        dice = play.state.dice_of(seat)
        if dice.due_at is None:
            rested = 0 if dice.rolled_at is None else dice.rolled_at + ROLL_EVERY
            due_at = max(command.at + FALL_SECONDS, rested, dice.frozen_until)
            play.add(events.Shaken(seat, due_at))
    return None if play.events else Refusal("still_rolling" if unfinished else "already_complete")


def fall(play: Play, race: Race, seat: str) -> None:
    by_itself = race.style == "table" or seat in play.state.setup.bots
    hits = play.roll(seat, play.command.at + pace(race) if by_itself else None)
    if hits:
        play.keep(seat, hits)
    if not play.state.missing(seat):
        play.add(events.Complete(seat, heard=play.now))


def shout(play: Play, race: Race) -> Refusal | None:
    state, command = play.state, play.command
    if race.started_at is None or command.at < race.started_at:
        return Refusal("not_started")
    people = people_in(state, race)
    seat = command.seat or (people[0] if len(people) == 1 else None)
    if not people and command.source.is_person:
        return Refusal("not_racing")
    if seat is None:
        seats = [one for one in people if _qualifies(state, one, command.at)]
        if not seats:
            return Refusal("too_early")
        if race.style == "real dice":
            # Nobody's dice can be seen, so a roll-off would let in seats that never finished.
            return Refusal("who_shouted")
        _claim(play, race, seats, "seat" if len(seats) > 1 else "")
    elif seat not in race.seats:
        return Refusal("not_racing")
    elif _qualifies(state, seat, command.at):
        _claim(play, race, [seat], "order" if command.args.get("tie") else "")
    elif _has_heard_bell(state, seat, command.at):
        return Refusal("frozen", {"seat": seat})
    else:
        play.add(events.Frozen(seat, until=command.at + FREEZE))
    return None


def judge(play: Play, race: Race, card: Card) -> None:
    state = play.state

    def counted(claim: Claim) -> float:
        return claim.at - _head_start(state, claim.seat)

    first, *others = sorted(race.claims, key=lambda claim: (counted(claim), claim.seat))
    in_doubt = {first.seat}
    for claim in others:
        gap = counted(claim) - counted(first)
        unordered = bool(first.doubt and claim.doubt) and (
            "seat" in (first.doubt, claim.doubt)
            or gap < max(CLEARLY_APART, abs(claim.at - first.at) + TOO_CLOSE)
        )
        if gap < TOO_CLOSE or unordered:
            in_doubt.add(claim.seat)
    unknown_rival = first.doubt == "order" and not any(claim.doubt for claim in others)
    if unknown_rival and race.style != "real dice":
        # The ear heard someone else too, but not who.
        in_doubt |= {one for one in people_in(state, race) if _qualifies(state, one, first.at)}
    rival = next((claim for claim in others if claim.seat != first.seat), None)
    winner = first.seat
    if len(in_doubt) > 1:
        seats = [seat for seat in race.seats if seat in in_doubt]
        winner = roll_off(play, seats, card, "seat" if first.doubt == "seat" else "order")
        play.add(events.Verdict(winner, play.now, roll_off=seats))
    elif rival:
        margin = round(counted(rival) - counted(first), 3)
        play.add(events.Verdict(winner, play.now, margin, rival.seat, rival.at < first.at))
    else:
        play.add(events.Verdict(winner, play.now))
    if race.tiebreak and (state.has_real_dice(winner) or play.may_be_misjudged):
        play.close(winner)
    elif race.tiebreak:
        play.end(winner)
    else:
        play.take(winner, card)


def _start(play: Play, race: Race) -> None:
    state = play.state
    rollers = [seat for seat in race.seats if race.style == "table" or seat in state.setup.bots]
    play.chance("stagger", len(state.taken)).shuffle(rollers)
    step = ROLL_EVERY / max(1, len(rollers))
    begin = play.now + pace(race) / 2
    due = {seat: begin + place * step for place, seat in enumerate(rollers)}
    waiting = play.now if race.style == "seats" else None
    play.add(events.RaceStarted(play.command.at, due, waiting))


def _claim(play: Play, race: Race, seats: list[str], doubt: str) -> None:
    state, command = play.state, play.command
    longest_start = max(_head_start(state, seat) for seat in race.seats)
    to_catch_up = longest_start - min(_head_start(state, seat) for seat in seats)
    wait = max(HEAR_OUT.get(command.source, HEAR_OUT_OTHERWISE), to_catch_up + TOO_CLOSE)
    judge_at = command.at + wait
    if race.judge_at is not None:
        judge_at = min(judge_at, race.judge_at)
    spoken = command.source is Source.VOICE or UNSET
    play.add(events.Shouted(seats, command.at, doubt, judge_at, spoken))


def roll_off(play: Play, seats: list[str], card: Card, doubt: str) -> str:
    luck = play.chance("overrule" if doubt == "overruled" else "roll off", len(play.state.taken))
    rounds = 0
    while True:
        rounds += 1
        faces = {seat: luck.choice(FACES) for seat in seats}
        hits = [seat for seat in seats if faces[seat] in card.recipe]
        if len(hits) == 1:
            play.add(events.RollOff(seats, hits[0], faces, rounds, doubt))
            return hits[0]


def people_in(state: State, race: Race) -> list[str]:
    return [seat for seat in race.seats if seat not in state.setup.bots]


def _has_heard_bell(state: State, seat: str, at: float) -> bool:
    complete_at = state.dice_of(seat).complete_at
    return state.has_real_dice(seat) or (complete_at is not None and at >= complete_at + REACTION)


def _qualifies(state: State, seat: str, at: float) -> bool:
    return _has_heard_bell(state, seat, at) and at >= state.dice_of(seat).frozen_until


def _head_start(state: State, seat: str) -> float:
    return 0.0 if seat in state.setup.bots else rule_for(state.rules, "head_start", seat, 0.0)


def pace(race: Race) -> float:
    return BOT_ROLL_EVERY_AGAINST_REAL_DICE if race.style == "real dice" else ROLL_EVERY
