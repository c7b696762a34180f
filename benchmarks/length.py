"""How long a game lasts, from its rendered speech, when nothing is misheard."""

import argparse
import statistics
from contextlib import closing

from voicegame import games
from voicegame.base.clock import SimulatedClock
from voicegame.cli.demo.players import voice_of
from voicegame.cli.demo.simulated_room import PromptSpeech, RoomSpeaker
from voicegame.cli.demo.wishes import Wish, wishes
from voicegame.engine.rules import SEATS
from voicegame.equipment.equipment import Equipment
from voicegame.input.keyboard import Typed
from voicegame.loop.loop import Loop
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.sound.clips import Clip
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.table import playing
from voicegame.table.header import header_for

_REACTION = 0.5
_ENDLESS = 7200
_RECOGNITION = 0.3


class _UnheardSpeaker(RoomSpeaker):
    def play(self, clip: Clip, pan: float, delay: float, narration: bool) -> None:
        pass


class _Table:
    """People who hear the narrator out, react, and take as long over a command as saying it."""

    closed = has_keys = False

    def __init__(self, speech: PromptSpeech, table: Lineup, seed: int) -> None:
        self._speech, self._clock = speech, SimulatedClock()
        settings, trace = options.Settings(None, games.all_options(options.GENERAL)), Trace()
        equipment = Equipment(_UnheardSpeaker(), speech=speech)
        self._narrator = Narrator(self._clock, settings, trace, equipment, lambda lines: None)
        loop = Loop(self._clock, settings, trace, equipment, self._narrator, self)
        self._sitting = playing.begin(loop, header_for(table, settings, 1, seed), saved=False)
        self._saying: tuple[float, Typed] | None = None
        self._wishes: tuple[int, list[Wish]] = (0, [])

    def minutes(self) -> float:
        playing.play_out(self._sitting)
        return self._clock.now() / 60

    def poll(self, racing: bool = False, wait: float = 0.0) -> Typed | None:
        sitting, now = self._sitting, self._clock.now()
        if self._saying:
            due, line = self._saying
            self._saying = None if now >= due else self._saying
            return line if now >= due else None
        if now > _ENDLESS:
            raise AssertionError(f"the game is stuck after: {self._narrator.caption}")
        if self._wishes[0] != sitting.moves:
            self._wishes = (sitting.moves, wishes(sitting))
        for wish in self._wishes[1]:
            if not self._narrator.busy and (wish.at is None or wish.at <= sitting.now):
                onset = now + (_REACTION if wish.at is None else 0)
                spoken = voice_of(self._speech, wish.seat, wish.words).seconds
                line = Typed(f"{wish.seat}: {wish.words}", onset)
                self._saying = (onset + spoken + _RECOGNITION, line)
                break
        return None

    def close(self) -> None:
        pass


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    count = parser.parse_args().games
    with closing(PromptSpeech()) as speech:
        for game in map(games.load, games.NAMES):
            for mode in filter(None, map(game.mode, ("full", "quick"))):
                for size in range(mode.fewest, mode.most + 1):
                    table = Lineup(game.name, mode.name, list(SEATS[:size]), {}, SEATS[0])
                    times = [_Table(speech, table, seed).minutes() for seed in range(count)]
                    spread = f"{min(times):.1f} to {max(times):.1f}"
                    mean = f"{statistics.mean(times):.1f} minutes"
                    print(
                        f"{game.title}, {mode.name}, {size} people: {mean} ({spread})", flush=True
                    )


if __name__ == "__main__":
    main()
