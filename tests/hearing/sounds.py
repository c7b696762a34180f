"""Sound made on the spot, and a detector to play it to."""

import io
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr

from tests.rigs.systems import require_program
from voicegame.games import phrasebook
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.results import Heard, Situation
from voicegame.sound.tape import RATE

BAKEOFF, SUGAR = phrasebook("bakeoff"), phrasebook("sugar")
BLOCK = 320


@cache
def say(text, voice="en-us", speed=160):
    require_program("espeak-ng")
    command = ["espeak-ng", "--stdin", "--stdout", "-v", voice, f"-s{speed}"]
    wave = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    samples, rate = soundfile.read(io.BytesIO(wave), dtype="float32")
    speech = soxr.resample(samples, rate, RATE)
    audible = np.flatnonzero(np.abs(speech) > 0.02 * np.abs(speech).max())
    return speech[audible[0] : audible[-1]] * (0.3 / np.abs(speech).max())


def track(*parts, hiss=3e-4):
    """Strings are spoken, numbers are seconds of silence, and arrays are themselves."""

    def sound_of(part):
        if isinstance(part, str):
            return say(part)
        return part if isinstance(part, np.ndarray) else np.zeros(round(part * RATE))

    sound = np.concatenate([sound_of(part) for part in parts])
    return (sound + np.random.default_rng(0).normal(0, hiss, len(sound))).astype(np.float32)


def mixed(sound, other, at):
    sound, start = sound.copy(), round(at * RATE)
    sound[start : start + len(other)] += other[: len(sound) - start]
    return sound


def clatter(seconds, seed=0):
    """Plates knocking together, several times a second."""
    rng = np.random.default_rng(seed)
    sound, time = np.zeros(round(seconds * RATE), np.float32), np.arange(RATE // 5) / RATE
    for at in np.arange(0, seconds - 0.05, 0.13):
        ring = sum(np.sin(2 * np.pi * pitch * time) for pitch in rng.uniform(1700, 6000, 5))
        knock = (ring + 2 * rng.normal(size=len(time))) * np.exp(-time * 45)
        sound = mixed(sound, rng.uniform(0.01, 0.04) * knock, at)
    return sound


def running_tap(seconds, level, seed=0):
    noise = np.random.default_rng(seed).normal(size=round(seconds * RATE))
    noise = np.convolve(noise, np.exp(-np.arange(12) / 3), "same")
    return (noise * level / noise.std()).astype(np.float32)


def in_a_room(sound, seed=0, ring=0.02, decay=18):
    time = np.arange(RATE * 6 // decay) / RATE
    response = np.random.default_rng(seed).normal(0, ring, len(time)) * np.exp(-time * decay)
    response[0] = 1
    size = len(sound) + len(response)
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size), size)
    return wet[: len(sound)].astype(np.float32)


def echo_of(played, delay=0.12, ppm=0, drive=0.0):
    bent = np.tanh(drive * played) * 0.3 / np.tanh(drive * 0.3) if drive else played
    drifted = soxr.resample(bent.astype(np.float32), RATE, RATE * (1 + ppm / 1e6))
    return in_a_room(track(delay, drifted, 0.1, hiss=0)[: len(played)]) + track(len(played) / RATE)


def reports(recognizer, sound, book=BAKEOFF, played=None, situation=None):
    """`situation` may be a function of the time."""
    playback, found = Playback(), []
    detector = CommandDetector(recognizer, book, playback)
    for start in range(0, len(sound), BLOCK):
        now = situation(start / RATE) if callable(situation) else situation
        detector.attend_to(now or Situation())
        if played is not None:
            playback.add(played[start : start + BLOCK], RATE, start / RATE)
        promised = detector.heard_until
        new = detector.feed(sound[start : start + BLOCK])
        assert all(report.onset >= promised for report in new if isinstance(report, Heard))
        found += new
    return found + detector.finish()


def heard(*arguments, **options):
    return [report for report in reports(*arguments, **options) if isinstance(report, Heard)]


def texts(*arguments, **options):
    return [report.text for report in heard(*arguments, **options)]
