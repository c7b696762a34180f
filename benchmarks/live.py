"""Live play through a real PulseAudio server: first sound, reply time, barge-in, cost, a game."""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np

from benchmarks import RATE, Samples
from benchmarks.kitchen import loudest
from benchmarks.voices import PIPER, Voice, say
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import LiveGame, SoundServer, live_game, sound_server, wait_until
from voicegame.base.clock import now
from voicegame.speech.synthesis import Speech

PRACTICE = ("play", "bakeoff", "--practice", "--players", "red", "--seed", "2")
ECHO_DB = -12
# Digital silence, as the game's own sounds are all that reach this sink.
_SOUND = 0.005


def _player(words: str, take: int, narrator_level: float) -> Samples:
    """As loud at the microphone as the narrator."""
    sound = say(Voice(PIPER[take % len(PIPER)]), words, take)
    return np.asarray(sound * narrator_level / loudest(sound), np.float32)


def _narrator_level() -> float:
    with closing(Speech()) as speech:
        clip = speech.render(
            "You can say roll, keep, keep egg, or keep and roll.", 190, ""
        ).result()
    assert clip is not None
    return float(loudest(clip.at_rate(RATE)) * 10 ** (ECHO_DB / 20))


def first_sound(server: SoundServer, home: Path, tries: int) -> None:
    delays = []
    for _ in range(max(3, tries // 6)):
        wait_until(lambda: server.quiet_for(1, under=_SOUND), 10)
        began = now()
        with live_game(server, home):
            wait_until(lambda: not server.quiet_for(0.05, under=_SOUND), 10)
            delays.append(now() - began)
    print(f"First sound: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s")


def time_a_roll(server: SoundServer, game: LiveGame, sound: Samples) -> list[float]:
    """Milliseconds from the end of the word to the dice, if it was heard."""
    wait_until(lambda: server.quiet_for(0.8), 30)
    began, rolls = now(), _count(game, "rolled")
    server.speak(sound)
    time.sleep(2)
    dice = [at for at, peak in server.levels["speaker"][-400:] if at > began and peak > _SOUND]
    if _count(game, "rolled") == rolls or not dice:
        return []
    # The word ends where it last comes within 20 dB of its peak.
    floor, room = float(np.abs(sound).max()) / 10, server.levels["room"][-400:]
    ends = [at for at, peak in room if began < at < dice[0] and peak > floor]
    return [1000 * (dice[0] - max(ends))] if ends else []


def reply(server: SoundServer, home: Path, tries: int) -> None:
    delays, level = [], _narrator_level()
    with live_game(server, home, *PRACTICE) as game:
        game.wait_to_say("Say roll")
        for take in range(tries):
            delays += time_a_roll(server, game, _player("roll", take, level))
    worst = sorted(delays)[int(0.95 * (len(delays) - 1))]
    print(
        f"End of roll to dice: median {statistics.median(delays):.0f} ms, "
        f"95% within {worst:.0f} ms, {len(delays)} of {tries} heard"
    )


def barge_in(server: SoundServer, home: Path, tries: int) -> None:
    with live_game(server, home, *PRACTICE) as game:
        print(f"Spoken over the narrator, {talk_over(server, game, _narrator_level(), tries)}")


def talk_over(server: SoundServer, game: LiveGame, level: float, tries: int) -> str:
    commands, luck = ["roll", "keep", "my dice", "score", "whose turn", "what do i need"], Random(0)
    right = others = 0
    game.wait_to_say("Say roll")
    for take in range(tries):
        words = commands[take // len(PIPER) % len(commands)]
        game.type("help")
        time.sleep(luck.uniform(1.5, 5))
        heard = heard_of(server, game, _player(words, take, level))
        right += words in heard
        others += sum(text != words for text in heard)
    return f"equally loud: {right} of {tries} heard, {others} other commands"


def heard_of(server: SoundServer, game: LiveGame, sound: Samples) -> list[str]:
    game.news()
    server.speak(sound)
    time.sleep(len(sound) / RATE + 1.3)
    return [record["text"] for record in game.news() if record["kind"] == "heard"]


def whole_game(server: SoundServer, home: Path, tries: int) -> None:
    arguments = ("play", "bakeoff", "--players", "red,blue", "--seed", "2")
    with closing(Speech()) as speech, live_game(server, home, *arguments) as game:
        game.wait_to_say("Red's turn")
        began, spent = now(), _processor_seconds(game.process.pid)
        play_live(server, game, speech, ["red", "blue"])
        game.wait_to_say("wins the game")
        cost = (_processor_seconds(game.process.pid) - spent) / (now() - began)
        print("\n".join(game.said()[:20]))
        print(f"A whole game: {game.records[-1]['at'] / 60:.1f} minutes. {game.said()[-1]}")
        print(f"All processes: {cost:.1%} of one core, {megabytes(game.process.pid):.0f} MB")


def _count(game: LiveGame, event: str) -> int:
    game.news()
    return sum(record.get("name") == event for record in game.records)


def _family(pid: int) -> list[Path]:
    children = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
    return [Path("/proc", str(pid)), *(p for each in children.split() for p in _family(int(each)))]


def _processor_seconds(pid: int) -> float:
    stats = [(folder / "stat").read_text().rpartition(")")[2].split() for folder in _family(pid)]
    return sum(int(fields[11]) + int(fields[12]) for fields in stats) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    """Each one's peak, with shared libraries counted in all of them."""
    lines = [
        line for folder in _family(pid) for line in (folder / "status").read_text().splitlines()
    ]
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


ROWS: dict[str, Callable[[SoundServer, Path, int], None]] = {
    row.__name__: row for row in (first_sound, reply, barge_in, whole_game)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--row", choices=ROWS, action="append")
    parser.add_argument("--tries", type=int, default=60)
    given = parser.parse_args()
    for name in given.row or ROWS:
        with sound_server(ECHO_DB) as server, tempfile.TemporaryDirectory() as home:
            time.sleep(2.5)  # A new null sink takes this long to reach its low latency.
            ROWS[name](server, Path(home), given.tries)


if __name__ == "__main__":
    main()
