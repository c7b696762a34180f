"""Meets each thing that players say or press during a game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from voicegame import games
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Choices, KeyRole, Move, Reply
from voicegame.dialog.asking import ASK_AGAIN_AFTER, confirm, confirm_quit, read_rules
from voicegame.engine.rules import SEATS, Command, Refusal, Source
from voicegame.menu.settings_menu import change_settings
from voicegame.room import controls
from voicegame.room.inputs import UNKNOWN, Input, Key, Notice, Said
from voicegame.store import settings as options
from voicegame.table.listening import listen_for_game
from voicegame.table.sitting import Sitting

_ANY_TIME = "Any time: repeat, pause, undo, rules, settings, or quit."


class Conversation:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._loop = sitting, sitting.loop
        self._script, self._narrator = sitting.game.script, sitting.loop.narrator
        self._question: Reply | None = None
        self._ask_again_at: float | None = None
        self._lists: list[Choices] = []
        self._as_of_move = sitting.moves

    def prepare_to_listen(self) -> None:
        sitting, now = self._sitting, self._loop.clock.now()
        if self._as_of_move != sitting.moves:
            self._as_of_move, self._question, self._lists = sitting.moves, None, []
        if self._question and self._ask_again_at is not None:
            if self._narrator.busy:
                self._ask_again_at = now + ASK_AGAIN_AFTER
            elif now >= self._ask_again_at and not sitting.paused:
                self._ask_again_at = None
                self._narrator.say(self._question.cues)
        if self._earpiece_missing() and not sitting.paused:
            sitting.pause()
            self._narrator.interrupt(
                "I've lost the earpiece. Plug it in, then say continue.", "fault"
            )
        asking = self._question is not None or self._script.is_asking(sitting.scene())
        self._loop.question_open = asking

    def meet(self, item: Input) -> None:
        match item:
            case Said():
                self._meet_words(item)
            case Key():
                self._meet_key(item)
            case Notice.SLEPT:
                self._sitting.stop_clock(since=self._loop.awake_at)
                self._sitting.pause()
                self._narrator.cut(Lasts.UNTIL_SAID)
                self._narrator.tell("The computer slept, so I've paused. Say continue.", "fault")
            case Notice.RECOVERED:
                self.recap()

    def recap(self, whole: bool = False, lead: str = "") -> None:
        cues = [Cue(lead)] if lead else []
        if self._sitting.paused:
            cues.append(Cue("Paused. Say continue."))
        else:
            cues += self._script.recap(self._sitting.scene(), whole)
        self._narrator.say(cues)

    def _meet_words(self, said: Said) -> None:
        sitting, loop = self._sitting, self._loop
        if not said.intent.shout:
            self._narrator.cut(Lasts.UNTIL_COMMAND)
        match said.intent.name:
            case "help":
                sitting.stop_clock(since=said.at)
                self._help()
            case "pause":
                sitting.stop_clock(since=said.at)
                sitting.pause()
                self.recap()
            case "continue":
                self._continue()
            case "quit":
                sitting.stop_clock()
                self._come_back(confirm_quit(loop, "Quit? I'll keep the game for later.") is False)
            case "undo":
                self._undo(said)
            case "rules":
                sitting.stop_clock()
                self._come_back(read_rules(loop, sitting.game.spoken_rules))
            case "settings":
                self._settings()
            case name if name == UNKNOWN:
                controls.reply(loop, "I don't know those words. Type help.", "unclear")
            case _:
                self._understand(said)

    def _come_back(self, answered: bool) -> None:
        """From a question of our own. If it got no word at all, nobody may be at the table."""
        if not self._loop.input_waiting:
            if not answered:
                self._sitting.pause()
            self.recap()

    def _understand(self, said: Said) -> None:
        sitting, draft = self._sitting, self._question.draft if self._question else None
        self._question, self._lists = None, []
        seat = (
            said.seat
            if said.intent.shout or self._loop.racing or self._seat_is_sure(said)
            else None
        )
        match self._script.understand(said.intent, seat, sitting.scene(), draft):
            case Move() as move:
                self._move(move, said)
            case Reply() as answer:
                self._narrator.say(answer.cues)
                if answer.draft is not None:
                    self._question = answer
                    self._ask_again_at = self._loop.clock.now() + ASK_AGAIN_AFTER
            case None if said.source is not Source.VOICE:
                controls.reply(self._loop, "I asked nothing. Type help for what to say.", "refused")

    def _seat_is_sure(self, said: Said) -> bool:
        """Someone with no microphone of their own is heard on a neighbour's."""
        ears, people = self._loop.ears, self._sitting.header.setup.people
        return said.source is not Source.VOICE or not ears or set(people) <= set(ears.seats)

    def _move(self, move: Move, said: Said) -> None:
        sitting, loop = self._sitting, self._loop
        if sitting.paused and not sitting.paused_by_game:
            controls.reply(loop, "Paused. Say continue first.", "refused")
            return
        spoken = said.source is Source.VOICE
        late = said.source is not Source.TYPED and said.at < sitting.turn_changed_at
        if late and not move.contested:
            self._narrator.chime("refused", "Too late.")
            return
        sitting.paused = False
        if loop.watchdog:
            loop.watchdog.carry_on()
        args: dict[str, Any] = {**move.args, **({"tie": True} if said.tie else {})}
        if move.contested:
            # On a stopped clock, every shout would begin at the same moment.
            sitting.stopwatch.run(True, said.at)
        at = sitting.stopwatch.reading(said.at)
        command = Command(move.name, args, move.seat, at, said.source, move.contested)
        if not (spoken and loop.settings[options.READ_BACK]) or self._confirmed(command):
            sitting.submit(command)

    def _confirmed(self, command: Command) -> bool:
        outcome = self._sitting.match.judge(command)
        if isinstance(outcome, Refusal):
            return True
        cues = self._script.read_back([event.public() for event in outcome], self._sitting.scene())
        if not cues:
            return True
        self._sitting.stop_clock()
        self._narrator.cut(Lasts.UNTIL_MOVE)
        answer = confirm(self._loop, cues)
        if not answer:
            again = "" if self._loop.input_waiting else " Say your move."
            self._narrator.say([Cue(f"Cancelled.{again}", lasts=Lasts.UNTIL_SAID)], remember=False)
        return bool(answer)

    def _help(self) -> None:
        if self._sitting.paused:
            cues: Sequence[Cue] = [Cue(f"Paused. Say continue. {_ANY_TIME}")]
        else:
            keys = " Question mark lists the keys." if self._loop.keyboard.has_keys else ""
            asked = self._question.cues if self._question else ()
            cues = [*self._script.help(self._sitting.scene()), Cue(_ANY_TIME + keys), *asked]
        self._narrator.say(replace(cue, stops_clock=True) for cue in cues)

    def _continue(self) -> None:
        sitting = self._sitting
        if self._earpiece_missing():
            if not confirm(self._loop, [Cue("The earpiece is missing. Play with open hands?")]):
                self.recap()
                return
            sitting.change_rules({"secret_hands": False})
        if self._loop.watchdog:
            self._loop.watchdog.carry_on()
        self._narrator.cut(Lasts.UNTIL_MOVE)
        sitting.paused = False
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
            controls.reply(self._loop, f"{reason} Play on.", "refused")

    def _settings(self) -> None:
        sitting, loop = self._sitting, self._loop
        sitting.stop_clock()
        changes = change_settings(
            loop, sitting.header.setup.people, [sitting.game], sitting.house_rules
        )
        own = {name for option in sitting.game.options for name in options.names_of(option)}
        sitting.change_rules({name: value for name, value in changes.items() if name in own})
        listen_for_game(loop, games.phrasebook(sitting.game.name), sitting)
        self.recap()

    def _earpiece_missing(self) -> bool:
        earpiece = self._narrator.earpiece
        return self._narrator.keeps_secrets and not (earpiece and earpiece.working)

    def _meet_key(self, key: Key) -> None:
        role, seat, watchdog = key.role, None, self._loop.watchdog
        stopped = self._sitting.paused or bool(watchdog and watchdog.stops_clock)
        if role == "pause" or (stopped and role in ("go", "enter")):
            self._act("continue" if stopped else "pause", key)
        elif role == "back":
            self._step_back(key)
        elif role.isdigit() and self._lists:
            self._choose(int(role), key)
        elif role == "enter" and self._question:
            self._act("yes", key)
        elif role.isdigit() and int(role) > len(SEATS):
            controls.handle(self._loop, Key("unused", key.at))
        else:
            if role.isdigit():
                role, seat = "seat", SEATS[int(role) - 1]
            self._lists = []
            then = replace(self._sitting.scene(), now=self._sitting.stopwatch.reading(key.at))
            self._act(self._script.key(cast(KeyRole, role), seat, then), key, seat)

    def _act(self, action: str | Choices, key: Key, seat: str | None = None) -> None:
        if isinstance(action, Choices):
            self._lists.append(action)
            numbered = [f"{n}, {label}." for n, (label, _) in enumerate(action.entries, 1)]
            self._narrator.cut(Lasts.UNTIL_MOVE)
            self._narrator.say([Cue(" ".join([action.prompt, *numbered]), private=action.private)])
        elif said := self._loop.said(action, key.at, seat):
            self._meet_words(said)
        else:
            controls.handle(self._loop, Key("unused", key.at))

    def _choose(self, number: int, key: Key) -> None:
        entries = self._lists[-1].entries
        if number <= len(entries):
            self._act(entries[number - 1][1], key)
        else:
            controls.reply(self._loop, "No such choice. Full stop repeats the list.", "refused")

    def _step_back(self, key: Key) -> None:
        if len(self._lists) > 1:
            self._lists.pop()
            self._act(self._lists.pop(), key)
        elif self._lists:
            self._lists = []
            controls.reply(self._loop, "Closed. Space lists your moves.")
        elif self._loop.question_open:
            self._act("no", key)
        else:
            controls.handle(self._loop, Key("unused", key.at))
