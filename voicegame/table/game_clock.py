"""The game's time, and the one place that decides whether it runs."""

import math

from voicegame.base.clock import Clock, Stopwatch

# A "roll" this soon after the ring is the last player's, not the next one's.
_OVERRUN = 0.8


class GameClock:
    def __init__(self, clock: Clock, game_time: float) -> None:
        self.paused = False
        self.paused_by_game = False
        """Then any move starts it again."""
        self.turn_changed_at = -math.inf
        """On the loop's clock. A move begun before it was meant for the turn before."""
        self._clock, self._stopwatch = clock, Stopwatch(clock.now(), game_time)

    @property
    def running(self) -> bool:
        return self._stopwatch.running

    @property
    def now(self) -> float:
        return self.reading(self._clock.now())

    def reading(self, at: float) -> float:
        """The game's time at a moment on the loop's clock."""
        return self._stopwatch.reading(at)

    def run_unless(self, held_up: bool) -> None:
        self._stopwatch.run(not (self.paused or held_up), self._clock.now())

    def run_from(self, at: float) -> None:
        self._stopwatch.run(True, at)

    def jump_to(self, game_time: float) -> None:
        self._stopwatch = Stopwatch(self._clock.now(), game_time)
        self.run_unless(held_up=False)

    def stop(self, since: float | None = None) -> None:
        """Stop it until it is next run."""
        self._stopwatch.run(False, self._clock.now() if since is None else since)

    def pause(self, since: float | None = None, by_game: bool = False) -> None:
        self.paused, self.paused_by_game = True, by_game
        self.stop(since)

    def resume(self) -> None:
        self.paused = False

    def note_new_turn(self, by_timer: bool) -> None:
        self.turn_changed_at = self._clock.now() + (_OVERRUN if by_timer else 0.0)
