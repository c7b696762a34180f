"""Words and the moment in, what was meant out. Nothing here speaks, or changes anything.

Words are read as they arrive: `of_speech`, `of_line` or `of_key`. Whoever then takes them up reads
them against what it has asked: `in_a_game` or `in_a_menu`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from voicegame.engine.rules import Source
from voicegame.input.bindings import BY_KEY
from voicegame.input.expecting import Expecting
from voicegame.input.items import UNKNOWN, Input, Key, Said
from voicegame.input.keyboard import Pressed
from voicegame.language.guessing import Moment, meaning_of_line
from voicegame.language.phrasebook import Intent, Phrasebook

if TYPE_CHECKING:
    from voicegame.hearing.results import Heard, Unclear

_A_BREATH = 2.0
_OWN_ROLES = ("unsent", "save", *"123456789")


class Doubt(Enum):
    """Words that give no command, and must be said again."""

    UNCLEAR = auto()
    MAYBE_YES = auto()


@dataclass(frozen=True)
class Reading:
    """Of words as they arrive."""

    meant: Said | Doubt | None
    """None if they call for no reaction."""
    recognised: Intent | None = None
    """The phrase itself, for the trace, if it counts as heard."""


@dataclass(frozen=True)
class Offer:
    """A guess that needs a yes."""

    guess: Said


@dataclass(frozen=True)
class Declined:
    """A no to the guess that was offered."""


@dataclass(frozen=True)
class Amendment:
    """The rest of the last move, said a breath later: "keep", and then "egg"."""

    make: Callable[[], None]


@dataclass(frozen=True)
class GameMoment:
    """What bears on the meaning of words in mid-game."""

    phrasebook: Phrasebook
    asked: bool
    paused: bool
    """So that only "continue" starts play again."""
    away: Sequence[str]
    last_move: Said | None
    offered: Said | None
    is_a_move: Callable[[Intent], bool]
    amendment: Callable[[Intent], Amendment | None]
    """This move in place of the last, if the rules would take it."""


def of_speech(heard: Heard | Unclear, expecting: Expecting, narrating: bool) -> Reading:
    from voicegame.hearing.results import Unclear  # Here, as text play loads no hearing.

    if isinstance(heard, Unclear):
        if heard.guess and _is_worth_asking(heard.guess, expecting) and not narrating:
            return Reading(_doubtful(Said(heard.guess, heard.onset, Source.VOICE), expecting))
        return Reading(Doubt.UNCLEAR)
    intent, asked = heard.intent, bool(expecting.question)
    if intent.answer and not asked:
        return Reading(None)
    if asked and intent.meaning("yes") and heard.over_narration:
        return Reading(Doubt.MAYBE_YES, intent)
    meant = intent if asked else _stop_or_pause(intent, expecting.phrasebook, narrating)
    return Reading(Said(meant, heard.onset, Source.VOICE, heard.seat, heard.tie), intent)


def of_line(text: str, at: float, expecting: Expecting, narrating: bool) -> Reading:
    phrasebook, (prefix, colon, rest) = expecting.phrasebook, text.partition(":")
    seat = phrasebook.seat_called(prefix) if colon else None
    read: Callable[[str], Intent | None] = phrasebook.parse_typed
    if not (expecting.dictation or expecting.racing):
        moment = Moment(bool(expecting.question), expecting.likely)
        read = partial(meaning_of_line, phrasebook, moment=moment)
    intent = (seat and read(rest)) or read(text)
    if not intent:
        return Reading(Said(Intent(UNKNOWN, text), at, Source.TYPED))
    said = Said(intent, at, Source.TYPED, seat, line=text)
    if not intent.is_sure:
        return Reading(_doubtful(said, expecting))
    return Reading(replace(said, intent=_stop_or_pause(intent, phrasebook, narrating)), intent)


def of_key(press: Pressed, phrasebook: Phrasebook) -> Said | Key:
    binding = BY_KEY.get(press.key)
    if binding and binding.intent and (intent := phrasebook.intent(binding.intent)):
        return Said(intent, press.at, Source.KEY)
    role = binding.role if binding else press.key if press.key in _OWN_ROLES else ""
    return Key(role or "unused", press.at)


def in_a_game(said: Said, moment: GameMoment) -> Said | Offer | Declined | Amendment:
    whole = moment.last_move and _whole_of(moment.last_move, said, moment.phrasebook)
    if whole and (amendment := moment.amendment(whole)):
        return amendment
    if moment.offered and said.intent.meaning("no", "cancel"):
        return Declined()
    if moment.offered and said.intent.meaning("yes"):
        said = replace(moment.offered.agreed_to, at=said.at)
    said = replace(said, intent=_fitting(said.intent, moment))
    return Offer(said) if _needs_a_yes(said.intent, moment) else said


def in_a_menu(item: Input, is_an_answer: Callable[[Input], bool]) -> Input | Offer:
    """A guess gives way to the words themselves, if those answer the question."""
    if not (isinstance(item, Said) and item.intent.is_a_guess):
        return item
    if is_an_answer(item.as_it_came):
        return item.as_it_came
    if item.intent.is_sure:
        return item.agreed_to
    is_another_menus_choice = item.intent.slots and not is_an_answer(item)
    return item.as_it_came if is_another_menus_choice else Offer(item)


def _is_worth_asking(guess: Intent, expecting: Expecting) -> bool:
    return not (expecting.racing or guess.shout) and (not guess.answer or bool(expecting.question))


def _doubtful(guess: Said, expecting: Expecting) -> Said | Doubt | None:
    """A guess that is not sure, to be asked about. It never displaces a wait for a yes."""
    if "yes" in expecting.likely and guess.intent.name == "yes":
        return Doubt.MAYBE_YES
    if guess.intent.answer or (expecting.question and "yes" in expecting.likely):
        if guess.intent.text in expecting.likely and guess.intent.text.startswith("what "):
            return guess.agreed_to  # A question about the offer, which costs nothing to answer.
        if guess.line:
            return guess.as_it_came
        return Doubt.UNCLEAR if guess.intent.answer else None
    return guess


def _stop_or_pause(intent: Intent, phrasebook: Phrasebook, narrating: bool) -> Intent:
    """With no narration to stop, "stop" can only mean the game."""
    idle = intent.name == "stop" and intent.text.endswith("stop") and not narrating
    return (idle and phrasebook.intent("pause")) or intent


def _whole_of(begun: Said, rest: Said, phrasebook: Phrasebook) -> Intent | None:
    """The one phrase that a bare move and its rest make, if they could be one person's."""
    two_people = begun.seat and rest.seat and begun.seat != rest.seat
    if two_people or rest.at > begun.at + _A_BREATH or rest.intent.is_a_guess:
        return None
    if begun.intent.slots or not rest.intent.slots:
        return None
    whole = phrasebook.parse(f"{begun.intent.text} {rest.intent.text}")
    return whole if whole and whole.name == begun.intent.name else None


def _fitting(intent: Intent, moment: GameMoment) -> Intent:
    """Of the things that the same words can mean, the one that fits this moment."""
    if moment.paused:
        return intent.meaning("continue") or intent
    if intent.name == "continue" and intent.text.endswith("back") and moment.away:
        return Intent("returning", intent.text, (("who", moment.away[0]),))
    if moment.asked and intent.name != "skip":
        return intent.meaning("yes", "no") or intent
    return intent


def _needs_a_yes(intent: Intent, moment: GameMoment) -> bool:
    """A guess is acted on only if it is sure, and changes nothing in the game."""
    if not intent.is_a_guess or intent.answer:
        return False
    return not intent.is_sure or intent.name == "undo" or moment.is_a_move(intent)
