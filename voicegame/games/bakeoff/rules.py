"""Judges each Bake-Off command. Races are in `race`, the flow of turns in `turns`."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import UNSET

from voicegame.engine.events import Event, vocabulary_of
from voicegame.engine.rules import Chance, Command, Refusal, Rules, Source, rule_for
from voicegame.games.bakeoff import events, handover, wrong_claims
from voicegame.games.bakeoff import race as races
from voicegame.games.bakeoff.cards import Card
from voicegame.games.bakeoff.folding import apply
from voicegame.games.bakeoff.state import Race, State, empty, needed_among, without
from voicegame.games.bakeoff.turns import Play
from voicegame.games.bakeoff.view import view

WARNINGS = (30, 10)
# A shout this soon after a verdict belongs to the race just lost.
_STRAGGLER = 2.5
_MOVES = ("roll", "keep", "keep_and_roll", "shout", "done", "skip", "serve", "another")
_SILENCE = 20.0
# Real dice are rolled without a word.
_SILENCE_WITH_REAL_DICE = 45.0
# The narrator is about to speak anyway, if a warning or the ring is this near.
_TOO_NEAR = 3.0


def decide(state: State, command: Command, chance: Chance) -> Sequence[Event] | Refusal:
    play = Play(state, command, chance)
    return _play(play, state, command) or play.events


def alarms(state: State) -> list[Command]:
    if state.winner:
        return []
    due = races.alarms(state, state.race) if state.race else _nudge(state)
    if state.closing_at is not None:
        due.append(Command("finish", at=state.closing_at, source=Source.CLOCK, contested=True))
    if state.ends_at is None or state.expired:
        return due
    warning = next((seconds for seconds in WARNINGS if seconds < state.warned), None)
    if state.rung:
        # The bell rings on time, but the turn passes only once all earlier speech is heard.
        timer = Command("time_up", at=state.ends_at, source=Source.CLOCK, contested=True)
    elif warning:
        timer = Command("warn", {"seconds": warning}, None, state.ends_at - warning, Source.CLOCK)
    else:
        timer = Command("ring", at=state.ends_at, source=Source.CLOCK)
    return [*due, timer]


def waiting_for(state: State) -> Sequence[str]:
    if state.winner:
        return ()
    if state.closing_at is not None:
        return state.setup.people
    return state.race.seats if state.race else (state.seat,)


def _nudge(state: State) -> list[Command]:
    """Once in a turn, a person who makes no move is asked whether they are there."""
    to_move = state.card or state.choosing_since is not None
    if not to_move or state.nudged_at is not None or state.seat in state.setup.bots:
        return []
    unseen = state.has_real_dice(state.seat) and state.card
    at = state.idle_since + (_SILENCE_WITH_REAL_DICE if unseen else _SILENCE)
    if state.ends_at is not None:
        if at > state.ends_at - WARNINGS[-1] - _TOO_NEAR:
            return []
        if abs(state.ends_at - WARNINGS[0] - at) < _TOO_NEAR:
            at = state.ends_at - WARNINGS[0] + _TOO_NEAR
    return [Command("nudge", at=at, source=Source.CLOCK, contested=True)]


def _play(play: Play, state: State, command: Command) -> Refusal | None:
    if command.name == "start" and not state.turns:
        play.deal()
    elif command.name == "house_rules":
        _change_rules(play, state)
    elif command.name == "seat":
        return handover.change_hands(play)
    elif command.source is Source.CLOCK:
        return _keep_time(play, state, command)
    elif command.seat and command.seat not in state.setup.seats:
        return Refusal("no_such_seat", {"seat": command.seat})
    elif command.source.is_person and command.seat in state.setup.bots:
        return Refusal("bot_seat", {"seat": command.seat})
    elif command.name == "undo":
        return wrong_claims.take_back(play)
    elif command.name == "wrong_claim":
        return wrong_claims.wrong_claim(play)
    elif command.name not in _MOVES:
        return Refusal("unknown")
    elif command.name == "shout" and _just_lost(state, command):
        return Refusal("too_late")
    elif state.choosing_since is not None:
        return _out_of_turn(state, command) or _choose(play, command)
    elif state.card is None:
        return Refusal("closing" if state.closing_at else "too_late")
    elif state.race:
        return _race(play, state.race, command)
    else:
        return _solo(play, state, state.card, command)
    return None


def _keep_time(play: Play, state: State, command: Command) -> Refusal | None:
    if not any((due.name, due.seat) == (command.name, command.seat) for due in alarms(state)):
        return Refusal("unknown")
    match command.name:
        case "warn":
            play.add(events.TimeWarning(command.args["seconds"]))
        case "nudge":
            play.add(events.Nudged(state.seat, command.at))
        case "ring":
            play.add(events.Ring())
        case "time_up":
            play.add(events.TimeUp(state.seat, state.race is not None, _short_of(state) or UNSET))
            play.burn()
            if state.rules.get("one_turn"):
                play.finish()
            elif state.race is None:
                play.pass_turn()
        case "finish":
            play.finish()
        case "prompt":
            play.add(events.Prompted())
        case "stall":
            play.add(events.Stalled(play.now))
        case "fall" if state.race and command.seat:
            races.fall(play, state.race, command.seat)
        case "judge" if state.race and state.card:
            races.judge(play, state.race, state.card)
    return None


def _short_of(state: State) -> list[str]:
    dice = state.dice_of(state.seat)
    return without(state.missing(state.seat), dice.showing) if dice.kept and not state.race else []


def _race(play: Play, race: Race, command: Command) -> Refusal | None:
    if command.name == "shout":
        return races.shout(play, race)
    if command.name in ("roll", "keep_and_roll"):
        return races.roll(play, race)
    return Refusal("not_started" if race.started_at is None else "race_is_on")


def _out_of_turn(state: State, command: Command) -> Refusal | None:
    seat = state.seat
    if command.name == "shout":
        return Refusal("no_race")
    if command.at < state.turn_began or (state.ends_at is not None and command.at >= state.ends_at):
        return Refusal("too_late")
    if command.seat not in (None, seat) or (command.source.is_person and seat in state.setup.bots):
        return Refusal("not_your_turn")
    return None


def _choose(play: Play, command: Command) -> Refusal | None:
    if command.name == "serve":
        play.serve()
        play.pass_turn()
    elif command.name in ("another", "roll"):
        play.turn_card()
    else:
        return Refusal("choosing")
    return None


def _solo(play: Play, state: State, card: Card, command: Command) -> Refusal | None:
    seat = state.seat
    if refusal := _out_of_turn(state, command):
        return refusal
    if command.name in ("serve", "another"):
        return Refusal("finish_first")
    if command.name == "skip":
        if len(state.setup.seats) == 1:
            return Refusal("nobody_next")
        if state.rules.get("must_keep"):
            return Refusal("lesson")
        if state.together and state.rung:
            return Refusal("too_late")
        play.pass_turn()
        return None
    if state.has_real_dice(seat) != (command.name == "done"):
        return Refusal("real_dice" if state.has_real_dice(seat) else "not_real_dice")
    if command.name == "done":
        play.take(seat, card)
        return None
    if command.name != "roll":
        faces = _keepable(state, card, command.args.get("faces", ()))
        if not isinstance(faces, Refusal):
            play.keep(seat, faces)
        elif command.name == "keep" or command.args.get("faces"):
            return faces
    if command.name != "keep":
        hits = play.roll(seat)
        if len(hits) == len(play.state.missing(seat)):
            play.take(seat, card)
        elif hits and seat not in state.setup.bots and _auto_keeps(state, seat):
            play.keep(seat, hits)
    return None


def _auto_keeps(state: State, seat: str) -> bool:
    return bool(rule_for(state.rules, "auto_keep", seat, False))


def _keepable(state: State, card: Card, named: Sequence[str]) -> list[str] | Refusal:
    dice, missing = state.dice_of(state.seat), state.missing(state.seat)
    if not dice.rolls:
        return Refusal("not_rolled")
    hits = needed_among(dice.showing, missing)
    for face in named:
        if face not in card.recipe:
            return Refusal("not_in_recipe", {"face": face})
        if face not in missing:
            return Refusal("have_enough", {"face": face})
        if face not in hits:
            return Refusal("not_showing", {"face": face})
    return [face for face in hits if face in named or not named] or Refusal("nothing_to_keep")


def _just_lost(state: State, command: Command) -> bool:
    restarted = state.race is not None and state.race.started_at is not None
    return not restarted and bool(state.verdict and command.at < state.verdict.when + _STRAGGLER)


def _change_rules(play: Play, state: State) -> None:
    rules = play.command.args
    seconds = replace(state, rules=rules).timer(state.seat)
    playing = state.card or state.choosing_since is not None
    between_turns = state.race and (state.race.tiebreak or state.rounds)
    in_a_turn = playing and not state.rung and not between_turns
    if seconds != state.timer(state.seat) and in_a_turn:
        play.add(events.HouseRules(rules, seconds, None if seconds is None else play.now + seconds))
    else:
        play.add(events.HouseRules(rules))


RULES = Rules(vocabulary_of(events), empty, decide, apply, view, waiting_for, alarms)
