"""Long runs: seeded games full of nonsense, and hours of sound. Looks for crashes and growth."""

import argparse
import contextlib
import logging
import resource
import sys
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random

from tests.rigs.listening_family import ListeningFamily
from tests.rigs.typed_play import TypedTable, sensible_lines, with_mischief
from voicegame import games
from voicegame.cli.demo.players import voice_of
from voicegame.cli.demo.simulated_room import PromptSpeech, SimulatedRoom
from voicegame.engine.rules import SEATS, Data
from voicegame.hearing.recognizers.choice import best_recognizer
from voicegame.input.items import Leave
from voicegame.sound.clips import Clip, read_clip
from voicegame.sound.tape import Samples
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.table import playing
from voicegame.table.header import header_for

_MOST_LINES = 20_000
_PEOPLE = ("red", "blue")


class _Fatal(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        raise AssertionError(record.getMessage())


def peak_megabytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024


def typed_game(seed: int) -> int:
    """Returns the lines typed."""
    luck, table = Random(seed), TypedTable()
    game = games.load(games.NAMES[seed % len(games.NAMES)])
    mode = luck.choice(game.modes)
    seats = luck.sample(SEATS, luck.randint(mode.fewest, mode.most))
    people = luck.randint(1, len(seats))
    rules = {
        option.name: luck.choice([value for _, value in option.choices] or [True, False])
        for option in game.options
        if not option.free_text and option.name not in mode.rules and luck.random() < 0.3
    }
    sitting = table.begin(
        game.name, seats[:people], seats[people:], mode.name, seed, False, **rules
    )
    lines = with_mischief(sensible_lines(sitting), games.phrasebook(game.name), luck, 0.25)
    if table.play(islice(lines, _MOST_LINES)) is None:
        raise AssertionError(f"game {seed} never ended: {table.printed[-6:]}")
    return len(table.typed)


def typed_games(count: int) -> None:
    lines = 0
    for seed in range(count):
        lines += typed_game(seed)
        if (seed + 1) % max(1, count // 10) == 0:
            print(f"{seed + 1} games, {lines} lines, peak {peak_megabytes()} MB", flush=True)


def spoken_games(minutes: float, recordings: Path) -> None:
    """Bake-Off after Bake-Off in one room, with real chatter and noises every few seconds."""
    speech, settings = PromptSpeech(), options.Settings(None, options.GENERAL)
    room = SimulatedRoom(best_recognizer("")[0], speech, settings)
    files = sorted([*recordings.glob("chatter/*"), *recordings.glob("noise/*_*")])
    Random(0).shuffle(files)
    bustle: Iterator[Clip] = filter(None, map(read_clip, cycle(files)))

    def speak(seat: str, words: str, attempt: int) -> None:
        room.speak(seat, voice_of(speech, seat, words, attempt))

    family, finished, bustle_at, report_at = ListeningFamily(_PEOPLE, speak), 0, 0.0, 600

    def step(sound: Samples) -> None:
        nonlocal bustle_at, report_at
        family.act(room.now(), room.loop.narrator.busy, any(map(room.is_speaking, _PEOPLE)))
        if room.now() >= bustle_at:
            clip = next(bustle)
            room.speak("green", Clip(clip.samples * 0.3, clip.rate))
            bustle_at = room.now() + clip.seconds + 15
        if room.now() >= report_at:
            print(
                f"{report_at // 60} minutes, {finished} games, peak {peak_megabytes()} MB",
                flush=True,
            )
            report_at += 600
        if room.now() >= minutes * 60:
            room.loop.ask_to_stop()

    def notice(record: Data) -> None:
        family.notice(dict(record), room.now())

    room.each_step.append(step)
    room.loop.trace.followers.append(notice)
    with contextlib.suppress(Leave), contextlib.closing(speech):
        while True:
            header = header_for(
                Lineup("bakeoff", "full", [*_PEOPLE], {}, "red"), settings, 0, finished
            )
            playing.play_out(playing.begin(room.loop, header, saved=False))
            finished += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="holds chatter/ and noise/")
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--minutes", type=float, default=120)
    given = parser.parse_args()
    logging.getLogger("voicegame").addHandler(_Fatal(logging.ERROR))
    typed_games(given.games)
    if given.recordings:
        spoken_games(given.minutes, given.recordings)
    else:
        print("No recordings were given, so no sound was played.", file=sys.stderr)


if __name__ == "__main__":
    main()
