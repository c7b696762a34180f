"""Turns what was heard, typed or pressed into inputs, and notes it for the trace and the page."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from voicegame.base.clock import Clock, RealClock
from voicegame.base.usertext import plain
from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.rules import Source
from voicegame.hearing.results import Heard, Unclear
from voicegame.input.bindings import BY_KEY
from voicegame.input.expecting import Expecting
from voicegame.input.items import UNKNOWN, Key, Said
from voicegame.input.keyboard import LONGEST_LINE, Pressed, Typed
from voicegame.language.guessing import Moment, meaning_of_line
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace, heard_fields

_SAME_ATTEMPT = 15.0
_OWN_ROLES = ("unsent", "save", *"123456789")


class Interpreter:
    def __init__(self, clock: Clock, trace: Trace, narrator: Narrator) -> None:
        self.caption = ""
        """The latest words, if the whole room may see them."""
        self._clock, self._trace, self._narrator = clock, trace, narrator
        self._unclear_at = -math.inf

    def heard(self, heard: Heard | Unclear, expecting: Expecting) -> list[Said]:
        if isinstance(heard, Unclear):
            if heard.guess and _is_worth_asking(heard.guess, expecting) and not self._narrator.busy:
                return self._offered(Said(heard.guess, heard.onset, Source.VOICE), expecting)
            self._unclear(heard, expecting.racing)
            return []
        if heard.intent.answer and not expecting.question:
            return []
        self._unclear_at = -math.inf
        self._note(heard)
        if expecting.question and heard.intent.meaning("yes") and heard.over_narration:
            return self._ask_if_yes()
        intent = (
            heard.intent
            if expecting.question
            else self._as_meant(heard.intent, expecting.phrasebook)
        )
        return [Said(intent, heard.onset, Source.VOICE, heard.seat, heard.tie)]

    def entered(self, entered: Typed | Pressed, expecting: Expecting) -> Sequence[Said | Key]:
        if isinstance(entered, Pressed):
            return [_pressed(entered, expecting.phrasebook)]
        if len(entered.text) > LONGEST_LINE:
            self._narrator.tell(f"That line is over {LONGEST_LINE} letters. Type help.", "refused")
            return []
        return self._typed(plain(entered.text), entered.at, expecting)

    def _typed(self, text: str, at: float, expecting: Expecting) -> list[Said]:
        phrasebook, (prefix, colon, rest) = expecting.phrasebook, text.partition(":")
        seat = phrasebook.seat_called(prefix) if colon else None
        read: Callable[[str], Intent | None] = phrasebook.parse_typed
        if not (expecting.dictation or expecting.racing):
            moment = Moment(bool(expecting.question), expecting.likely)
            read = partial(meaning_of_line, phrasebook, moment=moment)
        intent = (seat and read(rest)) or read(text)
        if not intent:
            return [Said(Intent(UNKNOWN, text), at, Source.TYPED)]
        if not intent.is_sure:
            return self._offered(Said(intent, at, Source.TYPED, seat, line=text), expecting)
        self._note(Heard(intent, at, at, at, seat))
        # In a pipe the narrator is never speaking, and "stop" has never paused.
        meant = self._as_meant(intent, phrasebook) if isinstance(self._clock, RealClock) else intent
        return [Said(meant, at, Source.TYPED, seat, line=text)]

    def _offered(self, guess: Said, expecting: Expecting) -> list[Said]:
        """A doubtful guess, for the game to ask about. It never displaces a wait for a yes."""
        if guess.intent.name == "no":
            return [
                guess.agreed_to
            ]  # A wrong no costs little, and "Did you mean no?" has no answer.
        if "yes" in expecting.likely and guess.intent.name == "yes":
            return self._ask_if_yes()
        if guess.intent.answer or (expecting.question and "yes" in expecting.likely):
            return [guess.as_it_came] if guess.line else []
        return [guess]

    def _ask_if_yes(self) -> list[Said]:
        self._narrator.cut(Lasts.UNTIL_MOVE)
        self._narrator.say([Cue("Was that a yes?")], remember=False)
        return []

    def _as_meant(self, intent: Intent, phrasebook: Phrasebook) -> Intent:
        """With no narration to stop, "stop" can only mean the game."""
        idle = intent.name == "stop" and intent.text.endswith("stop") and not self._narrator.busy
        return (idle and phrasebook.intent("pause")) or intent

    def _unclear(self, unclear: Unclear, racing: bool) -> None:
        again = unclear.onset - self._unclear_at < _SAME_ATTEMPT
        self._unclear_at = -math.inf if again else unclear.onset
        self._narrator.chime("unclear", "I didn't catch that.")
        if again and not racing and not self._narrator.busy:
            self._narrator.say([Cue("Say it again, or say help me.", stops_clock=True)], False)

    def _note(self, heard: Heard) -> None:
        # A move's words can name cards, and the page is for the whole room.
        self.caption = "" if self._narrator.keeps_secrets else heard.text
        self._trace.write(
            self._clock.now(), "heard", **heard_fields(heard, self._trace.origin or 0)
        )


def _is_worth_asking(guess: Intent, expecting: Expecting) -> bool:
    return not (expecting.racing or guess.shout) and (not guess.answer or bool(expecting.question))


def _pressed(press: Pressed, phrasebook: Phrasebook) -> Said | Key:
    binding = BY_KEY.get(press.key)
    if binding and binding.intent and (intent := phrasebook.intent(binding.intent)):
        return Said(intent, press.at, Source.KEY)
    role = binding.role if binding else press.key if press.key in _OWN_ROLES else ""
    return Key(role or "unused", press.at)
