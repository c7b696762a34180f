"""Meets each thing that players say or press during a game."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Move, Reply
from voicegame.dialog.asking import ASK_AGAIN_AFTER, Dialog, did_you_mean, question_in
from voicegame.engine.events import Event
from voicegame.engine.rules import Command, Match, Refusal, Source
from voicegame.input.expecting import Question
from voicegame.input.items import UNKNOWN, Input, Key, Recovered, Said, Stalled, ToMenu
from voicegame.language.phrasebook import Intent
from voicegame.menu.settings_menu import change_settings
from voicegame.store import settings as options
from voicegame.table import comings
from voicegame.table.afterthought import whole_of
from voicegame.table.key_play import KeyPlay
from voicegame.table.secrecy import Secrecy
from voicegame.table.sitting import Sitting

_ANY_TIME = "Any time: repeat, pause, undo, rules, settings, main menu, or quit."
_YOUR_MOVE = "Say your move."


class Conversation:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._loop = sitting, sitting.loop
        self._script, self._narrator = sitting.game.script, sitting.loop.narrator
        self._dialog = Dialog(sitting.loop)
        self._secrecy = Secrecy(sitting, self._dialog)
        self._question: Reply | None = None
        self._ask_again_at: float | None = None
        self._lapses_at = math.inf
        self._last_move: Said | None = None
        self._keys, self._comings = KeyPlay(sitting), comings.Comings(sitting, self._dialog)
        self._as_of_move = sitting.moves

    def open_question(self) -> Question | None:
        """Call before each poll. It asks again after a silence, and notices a lost earpiece."""
        sitting, now = self._sitting, self._loop.clock.now()
        if self._as_of_move != sitting.moves:
            self._as_of_move = sitting.moves
            self._drop_question()
        elif now > self._lapses_at:
            self._question, self._lapses_at = None, math.inf
        if self._question and self._ask_again_at is not None:
            if self._narrator.busy:
                self._ask_again_at = now + ASK_AGAIN_AFTER
            elif now >= self._ask_again_at and not sitting.clock.paused:
                self._ask_again_at = None
                self._narrator.say(self._question.cues)
        self._secrecy.pause_if_cut_off()
        self._keys.follow_the_race()
        asked = self._question.cues if self._question else self._script.asking(sitting.scene())
        return question_in(asked) if asked else None

    def open_list(self) -> Question | None:
        return self._keys.open_list()

    def meet(self, item: Input) -> None:
        match item:
            case Said():
                self._meet_words(item)
            case Key():
                if said := self._keys.meet(item, asked=self._question is not None):
                    self._meet_words(said)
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

    def _meet_words(self, said: Said) -> None:
        sitting = self._sitting
        if not said.intent.shout:
            self._narrator.cut(Lasts.UNTIL_COMMAND)
            sitting.schedule.note_question()
        if self._completes_last_move(said):
            return
        offered = self._question.draft if self._question else None
        if isinstance(offered, Said):
            self._drop_question()
            if said.intent.meaning("no", "cancel"):
                self.recap()
                return
            said = replace(offered.agreed_to, at=said.at) if said.intent.meaning("yes") else said
        said = replace(said, intent=self._meant_now(said.intent))
        if self._needs_a_yes(said):
            self._offer(said)
        elif not self._loop.controls.handle(said):
            self._act_on(said)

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
            case "rules":
                sitting.stop_clock()
                self._come_back(self._dialog.read_rules(sitting.game.spoken_rules))
            case "skip_ahead":
                self._skip_ahead()
            case "main_menu":
                sitting.stop_clock()
                if self._dialog.confirm([Cue(f"Go to the main menu? {sitting.promise_to_keep()}")]):
                    raise ToMenu
                self._come_back(answered=True)
            case name if name in comings.INTENTS:
                sitting.stop_clock(since=said.at)
                news = self._comings.meet(said.intent, said.seat)
                if news or not self._loop.input_waiting:
                    self.recap(lead=news)
            case "settings":
                self._settings()
            case name if name == UNKNOWN:
                self._narrator.reply("I don't know those words. Type help.", "unclear")
            case _:
                self._understand(said)

    def _completes_last_move(self, said: Said) -> bool:
        """After "keep", a breath and "egg", the move is made as it was meant, if it can be."""
        sitting, begun, self._last_move = self._sitting, self._last_move, None
        whole = whole_of(begun, said, sitting.phrasebook) if begun else None
        if whole is None or said.intent.is_a_guess or not sitting.match.can_undo:
            return False
        earlier = sitting.match.as_if_undone()
        then = replace(sitting.scene(), view=earlier.view(), view_of=earlier.view)
        move = self._script.understand(whole, self._speaker_of(said), then, None)
        if not isinstance(move, Move):
            return False
        if isinstance(earlier.judge(self._command(move, said)), Refusal):
            return False
        self._move(move, said, earlier)
        return True

    def _meant_now(self, intent: Intent) -> Intent:
        """Of the things that the same words can mean, the one that fits this moment."""
        if self._sitting.clock.paused and not self._sitting.clock.paused_by_game:
            return intent.meaning("continue") or intent
        if intent.name == "continue" and intent.text.endswith("back") and self._sitting.roster.away:
            return Intent("returning", intent.text, (("who", self._sitting.roster.away[0]),))
        if self._loop.expecting.question and intent.name != "skip":
            return intent.meaning("yes", "no") or intent
        return intent

    def _needs_a_yes(self, said: Said) -> bool:
        """A guess is acted on only if it is sure, and changes nothing in the game."""
        if not said.intent.is_a_guess or said.intent.answer:
            return False
        meant = self._script.understand(said.intent, None, self._sitting.scene(), None)
        return not said.intent.is_sure or isinstance(meant, Move) or said.intent.name == "undo"

    def _offer(self, guess: Said) -> None:
        self._question = Reply([did_you_mean(guess.intent, self._secret_for())], guess)
        self._ask_again_at, self._lapses_at = None, self._loop.clock.now() + ASK_AGAIN_AFTER
        self._narrator.say(self._question.cues, remember=False)

    def _secret_for(self) -> str | None:
        """A move's words can name cards."""
        return next(
            iter(self._sitting.game.rules.waiting_for(self._sitting.match.state)[-1:]), None
        )

    def _drop_question(self) -> None:
        self._question, self._lapses_at = None, math.inf
        self._keys.close_lists()

    def _come_back(self, answered: bool) -> None:
        """From a question of our own. If it got no word at all, nobody may be at the table."""
        if not self._loop.input_waiting:
            if not answered:
                self._sitting.pause()
            self.recap()

    def _understand(self, said: Said) -> None:
        sitting, draft = self._sitting, self._question.draft if self._question else None
        self._drop_question()
        match self._script.understand(said.intent, self._speaker_of(said), sitting.scene(), draft):
            case Move() as move:
                self._move(move, said, sitting.match)
            case Reply() as answer:
                self._narrator.say(answer.cues)
                if answer.draft is not None:
                    self._question = answer
                    self._ask_again_at = self._loop.clock.now() + ASK_AGAIN_AFTER
            case None if said.intent.name == "cancel":
                self.recap(lead="Nothing to cancel.")
            case None if said.source is not Source.VOICE:
                self._narrator.reply(
                    "That means nothing just now. Type help for what to say.", "refused"
                )

    def _speaker_of(self, said: Said) -> str | None:
        """Someone with no microphone of their own is heard on a neighbour's."""
        sitting, microphone = self._sitting, self._loop.equipment.microphone
        if said.source is not Source.VOICE or not microphone or said.intent.shout or sitting.racing:
            return said.seat
        heard = microphone.seats(self._loop.expecting.speakers.channels)
        return said.seat if set(sitting.people) <= set(heard) else None

    def _command(self, move: Move, said: Said) -> Command:
        args = {**move.args, **({"tie": True} if said.tie else {})}
        at = self._sitting.clock.reading(said.at)
        return Command(move.name, args, move.seat, at, said.source, move.contested)

    def _move(self, move: Move, said: Said, match: Match[Any, Any]) -> None:
        """`match` is the game as it stands, or as it stood before a move that this replaces."""
        sitting, loop = self._sitting, self._loop
        if sitting.clock.paused and not sitting.clock.paused_by_game:
            self._narrator.reply("Paused. Say continue first.", "refused")
            return
        late = said.source is not Source.TYPED and said.at < sitting.clock.turn_changed_at
        if late and not move.contested:
            self._narrator.chime("refused", "Too late.")
            return
        # Even a move that is refused shows that someone is at the table.
        sitting.clock.resume()
        loop.watchdog.carry_on()
        if move.contested:
            # On a stopped clock, every shout would begin at the same moment.
            sitting.clock.run_from(said.at)
        command = self._command(move, said)
        outcome = match.judge(command)
        if not isinstance(outcome, Refusal):
            if not (move.agreed or said.agreed or self._agreed(command, outcome, move)):
                return
            if match is not sitting.match:
                sitting.undo()
            self._last_move = None if move.contested else said
        sitting.submit(command)

    def _agreed(self, command: Command, outcome: Sequence[Event], move: Move) -> bool:
        sitting, loop, source = self._sitting, self._loop, command.source
        events = [event.public() for event in outcome]
        at_a_terminal = source is Source.TYPED and not loop.simulated
        wanted = source is Source.VOICE or (at_a_terminal and self._script.is_wasted(events))
        if not (wanted and loop.settings[options.READ_BACK]):
            return True
        if not (cues := self._script.read_back(events, sitting.scene())):
            return True
        sitting.stop_clock()
        self._narrator.cut(Lasts.UNTIL_MOVE)
        if self._dialog.confirm(cues):
            sitting.note_read_back(command)
            return True
        if move.draft is not None:
            # "No", a breath, "green": the correction may still be on its way.
            self._question, self._ask_again_at = Reply([Cue(_YOUR_MOVE)], move.draft), None
            self._lapses_at = loop.clock.now() + ASK_AGAIN_AFTER
        if not (move.draft is not None and self._dialog.interrupted_by_an_answer):
            again = "" if loop.input_waiting else f" {_YOUR_MOVE}"
            self._narrator.say([Cue(f"Cancelled.{again}", lasts=Lasts.UNTIL_SAID)], remember=False)
        return False

    def _help(self) -> None:
        if self._sitting.clock.paused:
            cues: Sequence[Cue] = [Cue(f"Paused. Say continue. {_ANY_TIME}")]
        else:
            keys = " Question mark lists the keys." if self._loop.keyboard.has_keys else ""
            asked = self._question.cues if self._question else ()
            cues = [*self._script.help(self._sitting.scene()), Cue(_ANY_TIME + keys), *asked]
        self._narrator.say(replace(cue, stops_clock=True) for cue in cues)

    def _continue(self) -> None:
        sitting = self._sitting
        if not self._secrecy.lets_play_go_on():
            self.recap()
            return
        self._loop.watchdog.carry_on()
        self._narrator.cut(Lasts.UNTIL_MOVE)
        sitting.clock.resume()
        self.recap()

    def _skip_ahead(self) -> None:
        if not self._secrecy.lets_play_go_on():
            self.recap()
            return
        self._sitting.clock.resume()
        self._narrator.cut(Lasts.UNTIL_SAID)
        if not self._sitting.skip_ahead():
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
