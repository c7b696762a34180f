"""Make a short race on two microphones, for `voicegame hear` to judge. Needs espeak-ng.

Blue shouts first. Red starts a twentieth of a second later, louder and faster, and ends sooner.
"""

import argparse
import io
import shlex
import shutil
import subprocess
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float64]

RATE = 22_050
SECONDS = 3.0
# Seat, espeak-ng voice, words a minute, peak, start in seconds.
SHOUTS = (("red", "en-us+m3", 190, 0.6, 1.05), ("blue", "en-us+f2", 140, 0.3, 1.0))


def shout(voice: str, speed: int) -> Samples:
    """With a peak of 1, from the moment that it is well under way."""
    command = ["espeak-ng", "--stdout", "-v", voice, "-s", str(speed), "Bake off!"]
    spoken = subprocess.run(command, capture_output=True, check=True).stdout
    with wave.open(io.BytesIO(spoken)) as file:
        samples = np.frombuffer(file.readframes(round(SECONDS * RATE)), "<i2").astype(np.float64)
    samples /= np.abs(samples).max()
    return samples[np.argmax(np.abs(samples) > 0.1) :]


def room_response(near: bool, rng: np.random.Generator) -> Samples:
    """The direct sound, later and fainter across the table, and then the kitchen's ring."""
    times = np.arange(round(0.4 * RATE)) / RATE
    response = 0.008 * rng.standard_normal(len(times)) * 1e-3 ** (times / 0.4) * (times > 0.008)
    response[round((0.0006 if near else 0.004) * RATE)] = 1.0 if near else 0.25
    return response


def race() -> Samples:
    """As (frames, channels), with a channel for each of `SHOUTS`."""
    rng = np.random.default_rng(1)
    track = 0.001 * rng.standard_normal((round(SECONDS * RATE), len(SHOUTS)))
    for seat, (_, voice, speed, peak, start) in enumerate(SHOUTS):
        dry, first = peak * shout(voice, speed), round(start * RATE)
        for microphone in range(len(SHOUTS)):
            heard = np.convolve(dry, room_response(microphone == seat, rng))[: len(track) - first]
            track[first : first + len(heard), microphone] += heard
    return track


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=Path("race.wav"))
    path = parser.parse_args().file
    if shutil.which("espeak-ng") is None:
        parser.exit(2, "espeak-ng is not installed, and it speaks the shouts.\n")
    samples = np.clip(race() * 32767, -32767, 32767).astype("<i2")
    try:
        with path.open("wb") as stream, wave.open(stream, "wb") as file:
            file.setparams((len(SHOUTS), 2, RATE, len(samples), "NONE", ""))
            file.writeframes(samples.tobytes())
    except OSError as error:
        parser.exit(2, f"{path} cannot be written: {error.strerror}.\n")
    seats = ",".join(seat for seat, *_ in SHOUTS)
    print(f"Made {path}: blue shouts 0.05 s before red, who is louder. Judge it with:")
    print(f"python scripts/run.py hear {shlex.quote(str(path))} --phrases bakeoff --seats {seats}")


if __name__ == "__main__":
    main()
