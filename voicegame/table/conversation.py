"""Answers each thing that players say or press during a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Move, Reply
from voicegame.dialog.asking import ASK_AGAIN_AFTER, Dialog, did_you_mean, question_in
from voicegame.engine.events import Event
from voicegame.engine.rules import Command, Match, Refusal, Source
from voicegame.input.expecting import Question
from voicegame.input.interpretation import Amendment, Declined, GameMoment, Offer, in_a_game
from voicegame.input.items import UNKNOWN, Input, Key, Recovered, Said, Stalled, ToMenu
from voicegame.language.phrasebook import Intent
from voicegame.menu.settings_menu import change_settings
from voicegame.store import settings as options
from voicegame.table import questions, seat_changes
from voicegame.table.conversation_state import (
    Asking,
    Correcting,
    Idle,
    JustMoved,
    Offering,
    OpenQuestion,
    State,
    Trigger,
    after,
    is_due_again,
)
from voicegame.table.key_play import KeyPlay
from voicegame.table.secrecy import Secrecy
from voicegame.table.sitting import Sitting

_ANY_TIME = "Any time: repeat, pause, undo, rules, sounds, settings, main menu, or quit."
_YOUR_MOVE = "Say your move."


class Conversation:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._script = sitting, sitting.game.script
        self._loop = loop = sitting.loop
        self._clock, self._narrator, self._controls = loop.clock, loop.narrator, loop.controls
        self._watchdog, self._dialog = loop.watchdog, Dialog(loop)
        self._secrecy = Secrecy(sitting, self._dialog, loop.phones)
        self._keys = KeyPlay(sitting, loop.clock, loop.narrator, loop.controls)
        self._seat_changes = seat_changes.SeatChanges(sitting, self._dialog)
        self._state: State = Idle()
        self._as_of_move = sitting.moves

    def open_question(self) -> Question | None:
        """What is being asked. Call before each poll: it also asks again after a silence."""
        sitting = self._sitting
        if self._as_of_move != sitting.moves:
            self._as_of_move = sitting.moves
            self._advance(Trigger.GAME_CHANGED)
            self._keys.close_lists()
        self._advance(Trigger.TIME_PASSED)
        if self._narrator.busy:
            self._advance(Trigger.NARRATING)
        elif is_due_again(self._state, self._clock.now()) and not sitting.clock.paused:
            self._advance(Trigger.ASKED_AGAIN)
            self._narrator.say(self._asked)
        self._secrecy.pause_if_cut_off()
        self._keys.follow_the_race()
        asked = self._asked or self._script.asking(sitting.scene())
        return question_in(asked) if asked else None

    def open_list(self) -> Question | None:
        return self._keys.open_list()

    def handle(self, item: Input) -> None:
        match item:
            case Said():
                self._handle_words(item)
            case Key():
                if said := self._keys.handle(item, asked=bool(self._asked)):
                    self._handle_words(said)
            case Stalled(cause=""):
                self._sitting.stop_clock(item.since)
            case Stalled():
                self._sitting.pause(item.since)
                self._narrator.cut(Lasts.UNTIL_SAID)
                self._narrator.tell(f"{item.cause}, so I've paused. Say continue.", "fault")
            case Recovered():
                self.recap()

    def recap(self, whole: bool = False, lead: str = "") -> None:
        cues = [Cue(lead, lasts=Lasts.UNTIL_SAID, stops_clock=True)] if lead else []
        if self._sitting.clock.paused:
            cues.append(Cue(self._sitting.why_paused or "Paused. Say continue."))
        else:
            cues += self._script.recap(self._sitting.scene(), whole)
        self._sitting.schedule.forget_questions()
        self._narrator.say(cues)

    @property
    def _asked(self) -> Sequence[Cue]:
        """The conversation's own open question, if any."""
        return self._state.cues if isinstance(self._state, OpenQuestion) else ()

    def _advance(self, trigger: Trigger) -> None:
        self._state = after(self._state, trigger, self._clock.now())

    def _after_a_silence(self) -> float:
        return self._clock.now() + ASK_AGAIN_AFTER

    def _handle_words(self, said: Said) -> None:
        sitting = self._sitting
        if not said.intent.shout:
            self._narrator.cut(Lasts.UNTIL_COMMAND)
            sitting.schedule.note_question()
        moment = self._moment(said)
        self._advance(Trigger.WORDS)
        if moment.offered:
            self._keys.close_lists()
        match in_a_game(said, moment):
            case Amendment(make):
                make()
            case Declined():
                self.recap()
            case Offer(guess):
                self._offer(guess)
            case Said() as meant if not self._controls.handle(meant):
                self._act_on(meant)

    def _moment(self, said: Said) -> GameMoment:
        sitting, state = self._sitting, self._state
        return GameMoment(
            sitting.phrasebook,
            asked=sitting.is_asking,
            paused=sitting.clock.paused and not sitting.clock.paused_by_game,
            away=sitting.roster.away,
            last_move=state.said if isinstance(state, JustMoved) else None,
            offered=state.guess if isinstance(state, Offering) else None,
            is_a_move=self._is_a_move,
            amendment=partial(self._amendment, said),
        )

    def _act_on(self, said: Said) -> None:
        sitting = self._sitting
        match said.intent.name:
            case "help":
                sitting.stop_clock(since=said.at)
                self._help()
            case "pause":
                sitting.pause(since=said.at)
                self.recap()
            case "continue":
                self._continue()
            case "quit":
                sitting.stop_clock()
                self._come_back(
                    self._dialog.confirm_quit(f"Quit? {sitting.promise_to_keep()}") is False
                )
            case "undo":
                self._undo(said)
            case name if name in questions.INTENTS:
                sitting.stop_clock(since=said.at)
                self._narrator.recite(
                    questions.answer(said.intent, self._speaker_of(said), sitting)
                )
                self._ask_again(after_long=name in ("rules", "sounds"))
            case "skip_ahead":
                self._skip_ahead()
            case "main_menu":
                sitting.stop_clock()
                if self._dialog.confirm([Cue(f"Go to the main menu? {sitting.promise_to_keep()}")]):
                    raise ToMenu
                self._come_back(answered=True)
            case name if name in seat_changes.INTENTS:
                sitting.stop_clock(since=said.at)
                news = self._seat_changes.handle(said.intent, said.seat)
                if news or not self._loop.input_waiting:
                    self.recap(lead=news)
            case "settings":
                self._settings()
            case name if name == UNKNOWN:
                self._narrator.reply("I don't know those words. Type help.", "unclear")
            case _:
                self._understand(said)

    def _ask_again(self, after_long: bool) -> None:
        asked = self._asked or self._script.asking(self._sitting.scene())
        if after_long and not self._asked:
            self.recap()
        elif not self._sitting.clock.paused:
            self._narrator.say(asked, remember=False)

    def _is_a_move(self, intent: Intent) -> bool:
        return isinstance(self._script.understand(intent, None, self._sitting.scene(), None), Move)

    def _amendment(self, said: Said, whole: Intent) -> Amendment | None:
        """The move in place of the last. It is judged on a copy, so a refusal changes nothing."""
        sitting = self._sitting
        if not sitting.match.can_undo:
            return None
        earlier = sitting.match.as_if_undone()
        then = replace(sitting.scene(), view=earlier.view(), view_of=earlier.view)
        move = self._script.understand(whole, self._speaker_of(said), then, None)
        if isinstance(move, Move) and not isinstance(
            earlier.judge(self._command(move, said)), Refusal
        ):
            return Amendment(partial(self._move, move, said, earlier))
        return None

    def _offer(self, guess: Said) -> None:
        cues = [did_you_mean(guess.intent, self._secret_for())]
        self._state = Offering(cues, guess, self._after_a_silence())
        self._narrator.say(cues, remember=False)

    def _secret_for(self) -> str | None:
        """The seat that is to move, since a move's words can name its cards."""
        return next(
            iter(self._sitting.game.rules.waiting_for(self._sitting.match.state)[-1:]), None
        )

    def _come_back(self, answered: bool) -> None:
        """Recap after a question of our own. If it got no word, pause: nobody may be there."""
        if not self._loop.input_waiting:
            if not answered:
                self._sitting.pause()
            self.recap()

    def _understand(self, said: Said) -> None:
        sitting, state = self._sitting, self._state
        draft = state.draft if isinstance(state, Asking | Correcting) else None
        self._advance(Trigger.UNDERSTOOD)
        self._keys.close_lists()
        match self._script.understand(said.intent, self._speaker_of(said), sitting.scene(), draft):
            case Move() as move:
                self._move(move, said, sitting.match)
            case Reply() as answer:
                self._narrator.say(answer.cues)
                if answer.draft is not None:
                    self._state = Asking(answer.cues, answer.draft, self._after_a_silence())
            case None if said.intent.name == "cancel":
                self.recap(lead="Nothing to cancel.")
            case None if said.source is not Source.VOICE:
                self._narrator.reply(
                    "That means nothing just now. Type help for what to say.", "refused"
                )

    def _speaker_of(self, said: Said) -> str | None:
        """Their seat, if it is certain. Someone with no microphone is heard on a neighbour's."""
        sitting, microphone = self._sitting, self._dialog.equipment.microphone
        if said.source is not Source.VOICE or not microphone or said.intent.shout or sitting.racing:
            return said.seat
        heard = microphone.seats(sitting.speakers.channels)
        return said.seat if set(sitting.people) <= set(heard) else None

    def _command(self, move: Move, said: Said) -> Command:
        args = {**move.args, **({"tie": True} if said.tie else {})}
        at = self._sitting.clock.reading(said.at)
        return Command(move.name, args, move.seat, at, said.source, move.contested)

    def _move(self, move: Move, said: Said, match: Match[Any, Any]) -> None:
        """`match` is the game as it stands, or as it stood before a move that this replaces."""
        sitting = self._sitting
        command, clock = self._command(move, said), sitting.clock
        outcome = match.judge(command)
        if clock.paused and (not clock.paused_by_game or isinstance(outcome, Refusal)):
            self._narrator.reply("Paused. Say continue first.", "refused")
            return
        late = said.source is not Source.TYPED and said.at < clock.turn_changed_at
        if late and not move.contested:
            self._narrator.chime("refused", "Too late.")
            return
        clock.resume()
        self._watchdog.carry_on()
        if move.contested:
            # On a stopped clock, every shout would begin at the same moment.
            clock.run_from(said.at)
        if not isinstance(outcome, Refusal):
            if not (move.agreed or said.agreed or self._agreed(command, outcome, move)):
                return
            if match is not sitting.match:
                sitting.undo()
            self._state = Idle() if move.contested else JustMoved(said)
        sitting.submit(command)

    def _agreed(self, command: Command, outcome: Sequence[Event], move: Move) -> bool:
        sitting, loop, source = self._sitting, self._loop, command.source
        events = [event.public() for event in outcome]
        queried = source is Source.TYPED and sitting.pacing.queries_wasted_moves
        wanted = source is Source.VOICE or (queried and self._script.is_wasted(events))
        if not (wanted and loop.settings[options.READ_BACK]):
            return True
        if not (cues := self._script.read_back(events, sitting.scene())):
            return True
        sitting.stop_clock()
        self._narrator.cut(Lasts.UNTIL_MOVE)
        if self._dialog.confirm(cues, of=command.seat or self._secret_for()):
            sitting.note_read_back(command)
            return True
        if move.draft is not None:
            self._state = Correcting([Cue(_YOUR_MOVE)], move.draft, self._after_a_silence())
        if not (move.draft is not None and self._dialog.interrupted_by_an_answer):
            again = "" if loop.input_waiting else f" {_YOUR_MOVE}"
            self._narrator.say([Cue(f"Cancelled.{again}", lasts=Lasts.UNTIL_SAID)], remember=False)
        return False

    def _help(self) -> None:
        if self._sitting.clock.paused:
            cues: Sequence[Cue] = [Cue(f"Paused. Say continue. {_ANY_TIME}")]
        else:
            keys = " Question mark lists the keys." if self._dialog.has_keys else ""
            cues = [*self._script.help(self._sitting.scene()), Cue(_ANY_TIME + keys), *self._asked]
        self._narrator.recite(cues)

    def _continue(self) -> None:
        sitting = self._sitting
        if not self._secrecy.lets_play_go_on():
            self.recap()
            return
        self._watchdog.carry_on()
        self._narrator.cut(Lasts.UNTIL_MOVE)
        sitting.clock.resume()
        self.recap()

    def _skip_ahead(self) -> None:
        if not self._secrecy.lets_play_go_on():
            self.recap()
            return
        self._sitting.clock.resume()
        self._narrator.cut(Lasts.UNTIL_SAID)
        if not self._sitting.pace.skip_ahead():
            self.recap()

    def _undo(self, said: Said) -> None:
        sitting = self._sitting
        own_way = Command("undo", at=sitting.now, source=said.source)
        if sitting.undo():
            self._narrator.cut(Lasts.UNTIL_SAID)
            self.recap(lead="Taken back.")
        elif not isinstance(sitting.match.judge(own_way), Refusal):
            sitting.submit(own_way)
        else:
            reason = "There's nothing to undo: a move stands once new dice or cards are seen."
            self._narrator.reply(f"{reason} Play on.", "refused")

    def _settings(self) -> None:
        sitting, loop = self._sitting, self._loop
        sitting.stop_clock()
        changes = change_settings(
            loop, [sitting.game], sitting.family, sitting.roster.lineup(), sitting.house_rules
        )
        own = {name for option in sitting.game.options for name in options.names_of(option)}
        sitting.change_rules({name: value for name, value in changes.items() if name in own})
        sitting.identify_speakers()
        self.recap()
