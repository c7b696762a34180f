"""Plays commands in order, and tells the save, the trace and the narrator of each move."""

import logging
import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from voicegame import games
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Backdrop, Baking, Feat, Manner, Scene
from voicegame.engine.events import Event, Seat, find
from voicegame.engine.rules import Command, Data, Match, Refusal, Source
from voicegame.input.expecting import Speakers
from voicegame.loop.loop import Loop
from voicegame.loop.pacing import Pacing
from voicegame.store import settings as options
from voicegame.store.family import Family
from voicegame.store.roster import Roster
from voicegame.store.savefile import Entry, Header, SaveFile
from voicegame.table import listening
from voicegame.table.game_clock import GameClock
from voicegame.table.pace import Pace

_MOST_NEWS = 12
_TABLES_OWN = ("start", "seat", "house_rules")

log = logging.getLogger(__name__)


class Sitting:
    def __init__(
        self,
        loop: Loop,
        header: Header,
        save: SaveFile | None,
        family: Family,
        match: Match[Any, Any] | None = None,
        game_time: float = 0.0,
    ) -> None:
        self.loop, self.header, self.save, self.family = loop, header, save, family
        self._time, self._settings, self._trace = loop.clock, loop.settings, loop.trace
        self._narrator, self._equipment, self._phones = loop.narrator, loop.equipment, loop.phones
        self._display, self._watchdog, self._controls = loop.display, loop.watchdog, loop.controls
        self.game = games.load(header.game)
        self.match = match or Match(self.game.rules, header.setup)
        self.clock = GameClock(loop.clock, game_time)
        self._occasion = save.path.stem if save else secrets.token_hex(6)
        self._manner = Manner(hints=header.hints)
        self._call_the_roll()
        self.moves = 0
        self._why_paused = ""
        self._news: list[Data] = []
        self.speakers = Speakers()
        self._read_back: Command | None = None
        self.pace = Pace(loop, header, self.match, self.clock)
        self.schedule, self._hurry = self.pace.schedule, self.pace.hurry
        self._saved_at = game_time
        self._ticked, self.backdrop = 0, Backdrop()
        self._refresh()

    @property
    def now(self) -> float:
        return self.clock.now

    @property
    def house_rules(self) -> Data:
        rules: Data = self._view.rules
        return rules

    @property
    def people(self) -> Sequence[str]:
        return self.match.setup.people

    @property
    def awaited_people(self) -> list[str]:
        return self.pace.awaited_people

    @property
    def pacing(self) -> Pacing:
        return self.loop.pacing

    @property
    def is_asking(self) -> bool:
        """Whether players last had any question before them."""
        return self.loop.expecting.question is not None

    @property
    def is_stopped(self) -> bool:
        """Whether play waits, for a pause or for a fault."""
        return self.clock.paused or self._watchdog.stops_clock

    @property
    def why_paused(self) -> str:
        """What to do about it, if that is more than to say continue."""
        return self._why_paused if self.clock.paused else ""

    @property
    def racing(self) -> bool:
        return self.backdrop.racing and self.clock.running

    def scene(self) -> Scene[Any]:
        full = self._settings[options.NARRATION] == "full"
        has_sound, own_ears = self._narrator.has_sound, self._own_ears()
        manner = replace(self._manner, full=full, has_sound=has_sound, own_ears=own_ears)
        return Scene(self._view, self.match.view, self.match.setup, self.now, manner)

    def feats(self) -> Sequence[Feat]:
        return self.game.feats(self._deeds(), self.match.setup)

    def baked(self) -> Sequence[Baking]:
        return self.game.baked(self._deeds(), self.match.setup)

    def submit(self, command: Command) -> None:
        self.pace.submit(command)

    def note_read_back(self, command: Command) -> None:
        self._read_back = command

    def identify_speakers(self) -> None:
        """Work out how to tell players apart, from the settings as they now stand."""
        roster = self.roster
        # A colour's voice is that of the guest who began there.
        keys = {seat: roster.players[seat][0].id for seat in roster.taken_over} | {**roster.names}
        self.speakers, known = listening.speakers_among(
            self._equipment, self._settings, self._narrator, self.people, keys
        )
        self._manner = replace(self._manner, knows_speakers=known)

    def stop_clock(self, since: float | None = None) -> None:
        """Stop the game's time until the next `advance`."""
        self.clock.stop(since)
        self._show()

    def advance(self) -> None:
        """Play all that is due, and keep the clock, the ticking and the save's time up to date."""
        while self.match.result is None and (command := self.pace.next_command()):
            self.play(command)
        backdrop = self.backdrop = self.game.script.backdrop(self.scene())
        if backdrop.ticking and self._ticked != int(self.now) and self.clock.running:
            self._ticked = int(self.now)
            self._narrator.chime("tick")
        if self.schedule.alarms and self.now >= self._saved_at + self.pacing.heartbeat:
            self.record(Entry(self.now))
        self._show()

    def play(self, command: Command) -> None:
        narrator, now = self._narrator, self.now
        speaker = self._equipment.speaker
        latency = speaker.latency if speaker and narrator.has_sound else 0.0
        # No lag among bots, whose game must be the same whether it is heard or skipped.
        lag = max(0.0, now - command.at) + latency if self.awaited_people else 0.0
        was_hurrying = self.pace.hurrying and command.name not in _TABLES_OWN
        mid_answer = not self.schedule.waits_for_talk
        outcome = self.match.play(replace(command, lag=lag))
        if isinstance(outcome, Refusal):
            self._refused(command, outcome)
            return
        self.record(Entry(now, outcome, command.source))
        if find(Seat, outcome):
            self._call_the_roll()
            self._phones.reseat()
            self.identify_speakers()
        self._refresh()
        public = [event.public() for event in outcome]
        self._trace.events(self._time.now(), public, self.game.traced)
        new_turn = any(event.passes_play for event in public)
        if new_turn or command.source is not Source.CLOCK or command.name in _TABLES_OWN:
            own_move = command.source is Source.BOT and not new_turn
            self.schedule.note_move(command.at + lag, own_move)
        if was_hurrying and self.pace.hurrying:
            self._hurry.keep_back(public, self.scene())
            return
        if new_turn and command.name != "start" and len(self.header.setup.seats) > 1:
            self.clock.note_new_turn(by_timer=command.source is Source.CLOCK)
        moved_on = new_turn or self.match.result is not None
        if command.source.is_person or (moved_on and command.name != "start" and not mid_answer):
            narrator.cut(Lasts.UNTIL_MOVE)
            self._display.captions.end_lesson()
        if command.source.is_person:
            self._news = []
        self._narrate(public, command is self._read_back)

    def undo(self) -> bool:
        if not self.match.can_undo:
            return False
        self.match.undo()
        self.record(Entry(self.now, undo=True))
        self._news = []
        self._refresh()
        return True

    def change_rules(self, changes: Data) -> None:
        """None restores a rule to its default."""
        merged = {**self.house_rules, **changes}
        rules = {name: value for name, value in merged.items() if value is not None}
        if rules != self.house_rules:
            self.play(Command("house_rules", rules, at=self.now, source=Source.CLOCK))

    def pause(self, since: float | None = None, by_game: bool = False, why: str = "") -> None:
        self._why_paused = why
        self.clock.pause(since, by_game)
        self._show()

    def record(self, entry: Entry) -> None:
        self._saved_at = entry.at
        self._write(entry)
        if news := self.family.catch_up():
            self._narrator.tell(news, lasts=Lasts.UNTIL_SAID)

    def promise_to_keep(self) -> str:
        """What to tell someone who is about to leave the game."""
        if self.save and self.save.failure:
            self.record(Entry(self.now))
        failure = self.save and self.save.failure
        return f"I can't keep this game: {failure}." if failure else "I'll keep this game."

    def _write(self, entry: Entry) -> None:
        if self.save is None:
            return
        was_failing = self.save.failure
        self.save.add(entry)
        self._controls.note_saving(self.save.failure)
        if self.save.failure and not was_failing:
            news = f"I can't save the game: {self.save.failure}. Play goes on."
            self._narrator.tell(news, "fault", Lasts.UNTIL_SAID)
        elif was_failing and not self.save.failure:
            self._narrator.tell("I can save again, and no move is lost.", lasts=Lasts.UNTIL_SAID)

    def _deeds(self) -> list[Event]:
        """The history, in which a seat that gained a partner has not changed hands."""
        return [e for e in self.match.history if not (isinstance(e, Seat) and e.partner)]

    def _call_the_roll(self) -> None:
        family = self.family
        self.roster = Roster.of(self.header, self.match.history, family.records, self._occasion)
        called, game = self.roster.called, self.header.game
        self.phrasebook = games.phrasebook(game, called, family.names, family.sayings)
        self._narrator.speak_of_pairs(self.roster.pairs)
        self._manner = replace(self._manner, names=self.roster.names)

    def _own_ears(self) -> frozenset[str]:
        """The seats that hear secrets on a phone. With no earpiece, those yet to join count."""
        phones, earpiece = self._phones, self._equipment.earpiece
        everyone = phones.address and not (earpiece and earpiece.working)
        return frozenset(seat for seat in self.people if everyone or seat in phones.seats)

    def _narrate(self, events: Sequence[Event], was_read_back: bool) -> None:
        scene = self.scene()
        scene = replace(scene, manner=replace(scene.manner, was_read_back=was_read_back))
        cues = [*self._hurry.catch_up(), *self.game.script.tell(events, scene)]
        if self.header.mode == "tutorial" and self.awaited_people:
            cues = [replace(cue, teaches=True) for cue in cues]
        self._narrator.say(cues)
        worded = self._narrator.worded
        news = (cue for cue in cues if cue.text and cue.lasts is Lasts.UNTIL_SAID and not cue.to)
        self._news = [*self._news, *({"text": worded(c.text), "sound": c.sound} for c in news)]
        del self._news[:-_MOST_NEWS]
        self._narrator.prepare(lambda: self.game.script.foresee(scene))
        if any(cue.pauses for cue in cues):
            self.pause(by_game=True)

    def _refused(self, command: Command, refusal: Refusal) -> None:
        if not command.source.is_person:
            # Ours is the fault. Dropping the command keeps it from being retried for ever.
            log.error("%s was refused: %s", command, refusal)
            self.schedule.drop(command)
            return
        cues: Sequence[Cue] = self.game.script.refuse(refusal, self.scene())
        if any(cue.text for cue in cues):
            self._narrator.cut(Lasts.UNTIL_COMMAND)
        self._narrator.say(cues, remember=False)

    def _refresh(self) -> None:
        match = self.match
        self.moves += 1
        self._view = match.view()
        self._phones.note_move()
        self._narrator.keep_secrets(bool(self.house_rules.get("secret_hands")))
        self.schedule.refresh(self.now)

    def _show(self) -> None:
        board = {
            "game": self.game.name,
            "title": self.game.title,
            "view": self._view,
            "names": self.roster.names,
            "players": self.roster.called,
            "pairs": self.roster.pairs,
            "bots": list(self.match.setup.bots),
            "running": self.clock.running and self.pacing.continuous,
            # The page cannot foresee time that moves in steps.
            "step": 0 if self.pacing.continuous else int(self.now),
            "paused": self.is_stopped,
            "why": self.why_paused,
            "news": self._news,
        }
        self._display.show_game(board, self.now)
