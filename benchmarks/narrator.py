"""The natural voice beside espeak-ng: clarity, its own echo, barge-in, memory and timing."""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from scipy.signal import fftconvolve

from benchmarks import RATE, Samples, cache_folder, live, narrator_clarity
from benchmarks.kitchen import LOUDSPEAKER, kitchen, loudest
from benchmarks.narrator_clarity import Voices
from benchmarks.voices import PIPER, Voice, say
from scripts.develop import natural_voice
from tests.rigs.sound_server import LiveGame, SoundServer, live_game, sound_server, wait_until
from voicegame import games
from voicegame.cli.demo.simulated_room import PromptNaturalVoice, PromptSpeech, SimulatedRoom
from voicegame.contract.cue import Cue
from voicegame.engine.rules import Data
from voicegame.hearing.recognizers.choice import best_recognizer
from voicegame.input.expecting import Expecting
from voicegame.sound.clips import Clip
from voicegame.speech import voice_files
from voicegame.store import settings as options

_ECHO_LEVEL = 0.1
# `SimulatedRoom` halves a player's level.
_PLAYER_GAIN = 2.0
_KITCHENS = 4
_HELP_MINUTES = 12
_COMMANDS_A_KITCHEN = 15
_WORDS_DELAY = 0.15
_TIMED_SECONDS = 70


class _Kitchen:
    """The real loop, with a loudspeaker that distorts a little, in a room that rings."""

    def __init__(self, voices: Voices, number: int) -> None:
        self.acoustics, self.book = kitchen(number), games.phrasebook(games.NAMES[number % 2])
        self.heard: list[str] = []
        self._ringing = np.zeros(2 * RATE, np.float32)
        sample = narrator_clarity.spoken(voices, (self._help()[0], False)).at_rate(RATE)
        self._gain = _ECHO_LEVEL / loudest(self.acoustics.carry(np.tanh(sample), LOUDSPEAKER))
        settings = options.Settings(None, options.GENERAL)
        settings.override(options.VOLUME, 100)
        self.room = SimulatedRoom(
            best_recognizer("")[0], voices[0], settings, natural_voice=voices[1], echo=self._echo
        )
        self.room.loop.trace.followers.append(self._notice)
        self._lines = iter(self._help() * 20)

    def listen(self, seconds: float) -> None:
        loop, until = self.room.loop, self.room.now() + seconds
        while self.room.now() < until:
            if not loop.narrator.busy:
                loop.narrator.say([Cue(next(self._lines))])
            loop.poll(Expecting(self.book))

    def _help(self) -> list[str]:
        phrases = (phrase for phrase in self.book.phrases if phrase.examples)
        return [f"Say {p.examples[0]}. {p.meaning} {p.examples[-1]}." for p in phrases]

    def _notice(self, record: Data) -> None:
        if record["kind"] == "heard":
            self.heard.append(record["text"])

    def _echo(self, played: Samples) -> Samples:
        response = self.acoustics.responses[LOUDSPEAKER, -1]
        sound = fftconvolve(np.tanh(played), response) * self._gain
        self._ringing[: len(sound)] += sound
        now = self._ringing[: len(played)].copy()
        self._ringing = np.pad(self._ringing[len(played) :], (0, len(played)))
        return now


def own_voice(voices: Voices, show: bool) -> None:
    obeyed = []
    for number in range(_KITCHENS):
        place = _Kitchen(voices, number)
        place.listen(60 * _HELP_MINUTES / _KITCHENS)
        obeyed += place.heard
    print(f"  Commands out of its own voice, in {_HELP_MINUTES} minutes: {len(obeyed)} {obeyed}")


def over_it(voices: Voices, show: bool) -> None:
    right = others = 0
    for number in range(_KITCHENS):
        place, luck = _Kitchen(voices, number), Random(number)
        book = place.book
        # These would change the narrator's speed or level in mid-measure.
        controls = ("faster", "slower", "louder", "quieter", "screen")
        phrases = [p for p in book.phrases if not p.answer and p.intent not in controls]
        examples = [each for p in phrases for each in p.examples if len(each.split()) <= 3]
        place.listen(4)
        for take in range(_COMMANDS_A_KITCHEN):
            text = luck.choice(examples)
            dry = say(Voice(PIPER[1 + take % 2]), f"{text}.")
            sound = place.acoustics.carry(dry, take % 4)[:, 0]
            sound *= _PLAYER_GAIN * _ECHO_LEVEL / loudest(sound)
            place.heard.clear()
            place.room.speak("red", Clip(sound, RATE))
            place.listen(4)
            meant = book.parse(text)
            hits = [
                bool(meant and heard and (heard.name, heard.slots) == (meant.name, meant.slots))
                for heard in map(book.parse, place.heard)
            ]
            right, others = right + any(hits), others + hits.count(False)
            if show and not any(hits):
                print(f"    {text} -> {place.heard}")
    tries = _KITCHENS * _COMMANDS_A_KITCHEN
    print(f"  Commands over it: {right} of {tries} heard, and {others} other commands")


@contextmanager
def _live(voices: Voices, *arguments: str) -> Iterator[tuple[SoundServer, LiveGame, Path]]:
    with sound_server(-12) as server, tempfile.TemporaryDirectory() as home:
        if voices[1]:
            with patch.dict("os.environ", VOICEGAME_HOME=home):
                voice_files.install_voice(natural_voice())
        time.sleep(2.5)  # A new null sink takes this long to reach its low latency.
        with live_game(server, Path(home), *arguments) as game:
            game.wait_to_say("Red", seconds=90)
            yield server, game, Path(home)


def memory(voices: Voices, show: bool) -> None:
    """From a cold cache, through the longest passages that the game has."""
    with _live(voices, "play", "bakeoff", "--players", "red,blue", "--seed", "2") as (_, game, _):
        for line in ("roll", "keep and roll", "help", "rules", *["yes"] * 6, "settings"):
            game.type(line)
            time.sleep(5)
        print(f"  The sum of its processes' peak memory: {live.megabytes(game.process.pid):.0f} MB")


def timing(voices: Voices, show: bool) -> None:
    """A spoken "roll" again and again, once the cache is warm."""
    practice = ("play", "bakeoff", "--practice", "--players", "red", "--seed", "2")
    takes = [0.25 * say(Voice(PIPER[1 + take % 2]), "roll", take) for take in range(6)]
    with _live(voices, *practice) as (server, game, home):
        game.wait_to_say("Say roll")
        _wait_until_unchanging(home / "speech-cache")
        to_dice, until = [], time.monotonic() + _TIMED_SECONDS
        for take in range(1000):
            if time.monotonic() > until:
                break
            with suppress(TimeoutError):
                to_dice += live.time_a_roll(server, game, takes[take % len(takes)])
            if game.said()[-1].startswith("Got") and take % 3 == 2:
                game.type("keep")
        to_words = [1000 * max(_WORDS_DELAY, late) for late in _readings_after(game.records)]
    for title, delays in (("End of roll to dice", to_dice), ("Dice to first word", to_words)):
        if not delays:
            print(f"  {title}: nothing was heard in time. Run this on an idle machine.")
            continue
        worst = sorted(delays)[int(0.95 * (len(delays) - 1))]
        middle = statistics.median(delays)
        print(f"  {title}: median {middle:.0f} ms, 95% within {worst:.0f} ms, of {len(delays)}")


def _wait_until_unchanging(folder: Path) -> None:
    def is_still() -> bool:
        return all(time.time() - file.stat().st_mtime > 1.5 for file in [folder] if file.exists())

    wait_until(is_still, 120)


def _readings_after(records: Sequence[Data]) -> Iterator[float]:
    """Seconds from each roll to its words being handed to the speaker."""
    rolled_at = None
    for record in records:
        if record.get("name") == "rolled":
            rolled_at = record["at"]
        elif record["kind"] == "said" and rolled_at is not None:
            yield record["at"] - rolled_at
            rolled_at = None


_CLARITY = (narrator_clarity.words, narrator_clarity.short_lines, narrator_clarity.speeds)
ROWS: dict[str, Callable[[Voices, bool], None]] = {
    row.__name__: row for row in (*_CLARITY, own_voice, over_it, memory, timing)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--row", choices=ROWS, action="append")
    parser.add_argument("--voice", choices=("piper", "espeak-ng"), action="append")
    parser.add_argument("--show", action="store_true", help="print what was misheard")
    given = parser.parse_args()
    with ExitStack() as stack:
        speech = stack.enter_context(closing(PromptSpeech()))
        piper = PromptNaturalVoice(natural_voice(), cache_folder("narrator"))
        natural = {"piper": stack.enter_context(closing(piper)), "espeak-ng": None}
        for row in given.row or ROWS:
            for name in given.voice or natural:
                print(f"{name}, {row}:", flush=True)
                ROWS[row]((speech, natural[name]), given.show)


if __name__ == "__main__":
    main()
