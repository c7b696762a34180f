"""A small kitchen made of espeak-ng and numpy."""

import io
import subprocess
from functools import cache

import numpy as np
import soundfile
import soxr

from tests.rigs.systems import require_program
from voicegame.games.bakeoff.phrases import PHRASES
from voicegame.hearing.listener import Listener
from voicegame.hearing.results import Heard, Situation
from voicegame.language.phrasebook import Phrasebook
from voicegame.language.table_phrases import IN_A_GAME

RATE = 16000
BOOK = Phrasebook([*PHRASES, *IN_A_GAME])
VOICES = {"red": "en-us+m3", "blue": "en-us+f2", "green": "en-us", "yellow": "en-us+f4"}
START = 0.8


@cache
def spoken(text, seat="red", speed=160, pitch=50):
    """Dry, with a peak of 1, from where it comes within 15 dB of its loudest."""
    require_program("espeak-ng")
    command = ["espeak-ng", "--stdout", "-v", VOICES[seat], f"-s{speed}", f"-p{pitch}", text]
    wave = subprocess.run(command, capture_output=True, check=True).stdout
    samples = soxr.resample(*soundfile.read(io.BytesIO(wave), dtype="float32"), RATE)
    power = np.convolve(samples**2, np.ones(160), "same")
    first = np.argmax(power > power.max() / 10**1.5)
    last = np.flatnonzero(power > power.max() / 10**4)[-1]
    return samples[first:last] / np.abs(samples).max()


def carried(dry, near, seed, ring=0.01):
    rng = np.random.default_rng(seed)
    times = np.arange(round(0.4 * RATE)) / RATE
    response = ring * rng.standard_normal(len(times)) * 1e-3 ** (times / 0.4) * (times > 0.008)
    response[8 if near else 60] = 1.0 if near else 0.25
    length = len(dry) + len(response)
    return np.fft.irfft(np.fft.rfft(dry, 2**17) * np.fft.rfft(response, 2**17))[:length]


def recording(lines, microphones=(None,), seconds=2.4, ring=0.01):
    """A line is (seat, dry sound, lag, peak). A microphone of None is near everybody."""
    rng = np.random.default_rng(0)
    track = 0.0005 * rng.standard_normal((round(seconds * RATE), len(microphones)))
    for seat, dry, lag, peak in lines:
        first = round((START + lag) * RATE)
        for channel, owner in enumerate(microphones):
            path = [*f"{seat} to {owner}".encode()]
            sound = carried(peak * dry, owner in (seat, None), path, ring)[: len(track) - first]
            track[first : first + len(sound), channel] += sound
    return track.astype(np.float32)


def line(seat, text="Bake off!", lag=0.0, peak=0.3, **manner):
    return seat, spoken(text, seat, **manner), lag, peak


def takes_of(seat):
    manners = ({"speed": 145}, {"pitch": 55}, {"speed": 175, "pitch": 45})
    return [recording([line(seat, **m)], seconds=1.7)[round(0.5 * RATE) :] for m in manners]


def listen(recognizer, track, racing=False, playback=None, book=BOOK, racers=(), **options):
    """What is heard, checking on the way every promise that the listener makes about time."""
    listener = Listener(recognizer, book, RATE, track.shape[1], **options)
    listener.attend_to(Situation(racing=racing, question_open=False, racers=racers))
    heard = []
    for start in range(0, len(track), 320):
        promised = listener.heard_until
        if playback is not None:
            listener.played(playback[start : start + 320], RATE, start / RATE)
        for found in listener.feed(track[start : start + 320]):
            if isinstance(found, Heard):
                assert promised <= found.onset <= found.end <= found.decided
                heard.append(found)
        assert promised <= listener.heard_until <= (start + 320) / RATE
    assert listener.heard_until > len(track) / RATE - 0.6, "the listener has stalled"
    return sorted(heard, key=lambda found: found.onset)


def claims(heard):
    return [(found.seat, found.tie) for found in heard if found.text == "bake off"]
