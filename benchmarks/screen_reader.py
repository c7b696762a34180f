"""Screen-reader mode, with a real Speech Dispatcher on the loudspeaker of a PulseAudio server."""

import argparse
import itertools
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from benchmarks import RATE, Samples
from benchmarks.hearing_scenes import speech_in
from benchmarks.kitchen import loudest
from benchmarks.live import ECHO_DB, PRACTICE, heard_of, talk_over
from benchmarks.split import SCORING, Recordings
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import LiveGame, SoundServer, live_game, sound_server, wait_until
from voicegame.base.clock import now
from voicegame.speech.synthesis import Speech

_HELP = ("help", "rules", "what can i say", "what do i need")
_HELP_SECONDS = 12 * 60
# The game's own sounds are below this at its softest.
_READER_PEAK = 0.04


@dataclass(frozen=True)
class Table:
    server: SoundServer
    home: Path
    recordings: Recordings
    tries: int

    def game(self, *arguments: str) -> AbstractContextManager[LiveGame]:
        return live_game(self.server, self.home, *arguments, "--screen-reader")

    def reader_level(self) -> float:
        """At the microphone."""
        server, raw = self.server, ("--raw", "--format=float32le", f"--rate={RATE}", "--channels=1")
        record = ["parec", *raw, "--device=room.monitor", "--latency-msec=20"]
        with subprocess.Popen(record, env=server.environment, stdout=subprocess.PIPE) as recorder:
            server.read_aloud("You can say roll, keep, keep egg, or keep and roll.").wait()
            recorder.terminate()
            return loudest(np.frombuffer(recorder.communicate()[0], np.float32))

    def speaking_lag(self) -> float:
        """From asking for a sound to its being in the room."""
        wait_until(lambda: self.server.quiet_for(0.5, "room"), 10)
        asked = now()
        self.server.speak(np.full(RATE // 100, 0.5, np.float32))
        time.sleep(1)
        return next(at for at, peak in self.server.levels["room"][-120:] if peak > 0.2) - asked

    def real_stops(self, level: float) -> list[Samples]:
        rows = [row for row in self.recordings.speech("word") if row["text"] == "stop"]
        clips = [self.recordings.read(row["path"]) for row in rows]
        return [np.asarray(clip * level / loudest(clip), np.float32) for clip in clips]


def own_voice(table: Table) -> None:
    games, strays = (PRACTICE, ("play", "sugar")), []
    for arguments in games:
        with table.game(*arguments) as game:
            wait_until(game.said, 40)
            until = now() + _HELP_SECONDS / len(games)
            requests = itertools.cycle(_HELP)
            while now() < until:
                wait_until(lambda: table.server.quiet_for(1.0), 300)
                game.type(next(requests))
                time.sleep(1.0)
            game.news()
            heard = [record for record in game.records if record["kind"] == "heard"]
            strays += [record["text"] for record in heard if record["end"] > record["onset"]]
    print(f"Commands out of its own voice, in {_HELP_SECONDS // 60} minutes of help: {strays}")


def barge_in(table: Table) -> None:
    level = table.reader_level()
    with table.game(*PRACTICE) as game:
        print(f"Spoken over the reader, {talk_over(table.server, game, level, table.tries)}")


def silence(table: Table) -> None:
    (table.home / "settings.toml").write_text("volume = 10")
    server, luck, delays = table.server, Random(0), []
    stops, lag = table.real_stops(table.reader_level()), table.speaking_lag()
    with table.game(*PRACTICE) as game:
        game.wait_to_say("Say roll")
        for sound in itertools.islice(itertools.cycle(stops), table.tries):
            game.type("rules")
            time.sleep(luck.uniform(1.5, 5))
            begins = now() + lag
            if "stop" in heard_of(server, game, sound):
                loud = (at for at, peak in server.levels["speaker"][-400:] if peak > _READER_PEAK)
                delays.append(1000 * (max(loud) - begins - speech_in(sound)[1]))
    worst = sorted(delays)[int(0.95 * (len(delays) - 1))]
    print(
        f"From the end of a real stop to silence: median {statistics.median(delays):.0f} ms, "
        f"95% within {worst:.0f} ms, {len(delays)} of {table.tries} heard, by {len(stops)} voices"
    )


def whole_game(table: Table) -> None:
    arguments = ("play", "bakeoff", "--quick", "--players", "red,blue", "--seed", "2")
    with closing(Speech()) as speech, table.game(*arguments) as game:
        play_live(table.server, game, speech, ["red", "blue"])
        game.wait_to_say("wins the game")
        print("\n".join(game.said()))
        print(f"A quick game, with no key: {game.records[-1]['at'] / 60:.1f} minutes")


ROWS: dict[str, Callable[[Table], None]] = {
    row.__name__: row for row in (own_voice, barge_in, silence, whole_game)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--row", choices=ROWS, action="append")
    parser.add_argument("--tries", type=int, default=60)
    given = parser.parse_args()
    for name in given.row or ROWS:
        with sound_server(ECHO_DB) as server, tempfile.TemporaryDirectory() as home:
            server.start_screen_reader()
            time.sleep(2.5)  # A new null sink takes this long to reach its low latency.
            recordings = Recordings(given.recordings, SCORING)
            ROWS[name](Table(server, Path(home), recordings, given.tries))


if __name__ == "__main__":
    main()
