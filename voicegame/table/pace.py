"""When the game's time runs, and whose move comes next: a person's, a bot's or a timer's."""

import math
from collections.abc import Iterator
from typing import Any

from voicegame import games
from voicegame.engine.rules import Command, Match
from voicegame.engine.timeline import Timeline
from voicegame.loop.loop import Loop
from voicegame.store import settings as options
from voicegame.store.savefile import Header
from voicegame.table.game_clock import GameClock
from voicegame.table.hurry import Hurry
from voicegame.table.schedule import Schedule


class Pace:
    def __init__(
        self, loop: Loop, header: Header, match: Match[Any, Any], clock: GameClock
    ) -> None:
        game = games.load(header.game)
        self.schedule, self.hurry = Schedule(match, game.bot, clock.now), Hurry(game.script)
        self._loop, self._match, self._clock, self._timeline = loop, match, clock, Timeline()
        self._time, self._settings, self._pacing = loop.clock, loop.settings, loop.pacing
        self._narrator, self._watchdog = loop.narrator, loop.watchdog
        self._may_be_brief = game.long_turns and header.mode not in ("tutorial", "demo")

    @property
    def awaited_people(self) -> list[str]:
        match = self._match
        return [s for s in match.rules.waiting_for(match.state) if s in match.setup.people]

    @property
    def awaiting_person(self) -> bool:
        if not self._clock.running:
            return True
        return not self.schedule.has_a_prompt_bot and bool(self.awaited_people)

    @property
    def hurrying(self) -> bool:
        """Whether the bots' moves are played at once, to be summed up."""
        if self.awaited_people or self._match.result is not None:
            return False
        alone, setting = len(self._match.setup.people) == 1, self._settings[options.BOT_TURNS]
        brief = setting == "always brief" or (alone and setting == options.BOT_TURNS.default)
        return self.hurry.asked or (brief and self._may_be_brief)

    @property
    def next_due(self) -> float | None:
        """When a bot or a timer next acts, on the loop's clock."""
        soonest = min((command.at for command in self._timed()), default=None)
        if soonest is None or not self._clock.running:
            return None
        return self._time.now() + soonest - self._clock.now

    def submit(self, command: Command) -> None:
        self._timeline.add(command)

    def skip_ahead(self) -> bool:
        """False if it is a person that the game is waiting for."""
        if not self.awaited_people:
            self.hurry.ask()
        return self.hurry.asked

    def next_command(self) -> Command | None:
        """The next that is due. It also starts or stops the game's clock."""
        clock, schedule, narrator = self._clock, self.schedule, self._narrator
        if self.hurrying and self._pacing.continuous and not clock.paused:
            soonest = min((command.at for command in self._timed()), default=clock.now)
            clock.jump_to(max(soonest, clock.now))
            return self._timeline.next(clock.now, math.inf, self._timed())
        telling = narrator.busy and schedule.waits_for_talk
        held = telling and self._bots_are_timed and clock.now >= schedule.bot_ready_at
        held |= narrator.stops_clock and bool(telling or self.awaited_people)
        clock.run_unless(held or self._watchdog.stops_clock)
        if telling:
            schedule.note_talk(clock.now)
        heard_until = self._loop.heard_until
        if heard_until != math.inf:
            heard_until = clock.reading(heard_until)
        return self._timeline.next(clock.now, heard_until, self._timed() if clock.running else ())

    @property
    def _bots_are_timed(self) -> bool:
        return bool(self.schedule.alarms) and not self.awaited_people and self._pacing.continuous

    def _timed(self) -> Iterator[Command]:
        return self.schedule.commands(self._bots_are_timed)
