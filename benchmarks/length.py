"""How long, how wordy and how fair games are, at a key's pace and a talker's."""

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby, product
from statistics import mean, median

from voicegame import games
from voicegame.base.clock import SimulatedClock
from voicegame.cli.demo.players import voice_of
from voicegame.cli.demo.simulated_room import PromptSpeech, RoomSpeaker
from voicegame.cli.demo.wishes import Wish, wishes
from voicegame.engine.events import Event, Turn
from voicegame.engine.rules import SEATS, Data, Source
from voicegame.equipment.equipment import Equipment
from voicegame.games.bakeoff.events import Rolled, Taken
from voicegame.input.items import Said
from voicegame.loop.loop import Loop
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.sound.clips import Clip
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.table import playing
from voicegame.table.header import header_for

PACES = {"key": Source.KEY, "talker": Source.VOICE}
_NAMES = dict(zip(SEATS, ("Theo", "Mum", "Maya", "Sam"), strict=True))
_KEY_PRESS, _REACTION, _RECOGNITION = 1.0, 0.5, 0.3
_ENDLESS = 7200
# Seconds in a step of the clock, when minutes are measured and when only moves are counted.
_FINE, _COARSE = 0.1, 0.5


@dataclass(frozen=True)
class Played:
    minutes: float
    words_by_turn: Sequence[int]
    """The first is what was said before any turn."""
    history: Sequence[Event]


class _UnheardSpeaker(RoomSpeaker):
    def play(self, clip: Clip, pan: float, delay: float, narration: bool) -> None:
        pass


class _SteppingClock(SimulatedClock):
    def __init__(self, step: float) -> None:
        super().__init__()
        self._step = step

    def wait(self, seconds: float) -> None:
        super().wait(self._step)


class _Table:
    """People who choose as bots do. With no `speech`, words are timed by their number."""

    closed = has_keys = False

    def __init__(
        self, table: Lineup, seed: int, pace: Source, speech: PromptSpeech | None = None
    ) -> None:
        self._speech, self._pace = speech, pace
        self._clock = clock = _SteppingClock(_FINE if speech else _COARSE)
        settings, trace = options.Settings(None, games.all_options(options.GENERAL)), Trace()
        equipment = Equipment(_UnheardSpeaker(), speech=speech)
        self._words = [0]
        trace.followers.append(self._note)
        narrator = Narrator(clock, settings, trace, equipment, self._count)
        self._loop = Loop(clock, settings, trace, equipment, narrator, self)
        self._sitting = playing.begin(self._loop, header_for(table, settings, 1, seed), saved=False)
        self._saying: tuple[float, Said] | None = None
        self._wishes: tuple[int, list[Wish]] = (0, [])

    def play(self) -> Played:
        playing.play_out(self._sitting)
        while self._loop.narrator.busy:
            self._clock.wait(_FINE)
            self._loop.narrator.update()
        return Played(self._clock.now() / 60, self._words, self._sitting.match.history)

    def poll(self, racing: bool = False, wait: float = 0.0) -> None:
        now = self._clock.now()
        assert now < _ENDLESS, f"the game is stuck after: {self._loop.narrator.caption}"
        if self._saying is None:
            self._saying = next(map(self._utter, self._ready()), None)
        elif now + _FINE >= self._saying[0]:  # The next poll takes it up.
            self._loop.put_back(self._saying[1])
            self._saying = None

    def close(self) -> None:
        pass

    def _ready(self) -> Iterator[Wish]:
        """A talker hears the narrator out. So does a key, except against a running timer."""
        sitting = self._sitting
        hurried = self._by_key and sitting.schedule.alarms
        if self._loop.narrator.busy and not (hurried and sitting.clock.running):
            return
        if self._loop.expecting.likely == ("yes", "no"):
            yield Wish(sitting.awaited_people[0], "yes")
        if self._wishes[0] != sitting.moves:
            # A sharp bot keeps and rolls in one move, as the Space key does.
            self._wishes = (sitting.moves, wishes(sitting, "sharp" if hurried else "steady"))
        yield from (wish for wish in self._wishes[1] if (wish.at or -math.inf) <= sitting.now)

    @property
    def _by_key(self) -> bool:
        return self._pace is Source.KEY

    def _utter(self, wish: Wish) -> tuple[float, Said]:
        """When the game has it, and what."""
        delay = _KEY_PRESS if self._by_key else _REACTION
        ends = onset = self._clock.now() + (delay if wish.at is None else 0)
        if not self._by_key:
            ends += _RECOGNITION + (
                voice_of(self._speech, wish.seat, wish.words).seconds if self._speech else 1
            )
        intent = self._sitting.phrasebook.parse_typed(wish.words)
        assert intent, wish
        return ends, Said(intent, onset, self._pace, wish.seat)

    def _note(self, record: Data) -> None:
        if record.get("name") == "turn":
            self._words.append(0)

    def _count(self, lines: list[str]) -> None:
        self._words[-1] += sum(len(line.split()) for line in lines)


def _lineup(game: str, mode: str, size: int, children: Sequence[str] = ()) -> Lineup:
    """So many people, and a bot if the game needs more players."""
    names = {seat: _NAMES[seat] for seat in SEATS[:size]}
    bots = dict.fromkeys(SEATS[size : games.load(game).modes[0].fewest], "steady")
    return Lineup(game, mode, list(names), bots, SEATS[0], names=names, children=list(children))


def _longest_run_of_misses(history: Sequence[Event], seat: str) -> int:
    rolls = (event for event in history if isinstance(event, Rolled) and event.seat == seat)
    missed = (not set(roll.faces) & set(roll.missing) for roll in rolls)
    return max((len(list(run)) for miss, run in groupby(missed) if miss), default=0)


def _fairness(count: int, pace: Source) -> str:
    """Of quick Bake-Offs for two, three and four in turn. Every other one has a young child."""
    unequal = misses = turns = fruitful = 0
    for seed in range(count):
        size, children = 2 + seed % 3, SEATS[: seed % 2]
        history = _Table(_lineup("bakeoff", "quick", size, children), seed, pace).play().history
        had = Counter(event.seat for event in history if isinstance(event, Turn))
        unequal += len({had[seat] for seat in SEATS[:size]}) > 1
        misses = max([misses, *(_longest_run_of_misses(history, seat) for seat in children)])
        steps = (
            e for e in history if isinstance(e, Turn) or (isinstance(e, Taken) and e.type == "solo")
        )
        turns += had.total()
        fruitful += sum(kind is Taken for kind, _ in groupby(steps, type))
    return (
        f"{unequal} of {count} with unequal turns; a recipe finished in {fruitful / turns:.0%} of"
        f" turns; a young child's longest run of misses is {misses}"
    )


def _length(played: Sequence[Played]) -> str:
    times = [game.minutes for game in played]
    words = mean(sum(game.words_by_turn) for game in played)
    in_a_turn = median(count for game in played for count in game.words_by_turn[1:])
    return (
        f"{mean(times):.1f} minutes ({min(times):.1f} to {max(times):.1f}), {words:.0f} words,"
        f" a median of {in_a_turn:.0f} in a turn"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="for each length")
    parser.add_argument("--fairness", type=int, default=200, help="quick Bake-Offs, in all")
    parser.add_argument("--game", choices=games.NAMES, nargs="*", default=games.NAMES)
    parser.add_argument("--mode", choices=("full", "quick"), nargs="*", default=("full", "quick"))
    parser.add_argument("--people", type=int, choices=(2, 3, 4), nargs="*", default=(2, 3, 4))
    given = parser.parse_args()
    for name, pace in PACES.items() if given.fairness else ():
        print(f"Quick Bake-Off, {name}: {_fairness(given.fairness // 2, pace)}", flush=True)
    with closing(PromptSpeech()) as speech:
        for game, mode, size, name in product(given.game, given.mode, given.people, PACES):
            table, seeds = _lineup(game, mode, size), range(given.games)
            played = [_Table(table, seed, PACES[name], speech).play() for seed in seeds]
            print(f"{game}, {mode}, {size} people, {name}: {_length(played)}", flush=True)


if __name__ == "__main__":
    main()
