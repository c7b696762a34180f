"""Synthesise every sound in audio/.

Pitches come from one pentatonic scale, so whatever overlaps in a race is in tune. Each sound is
levelled by how loud it is on a small speaker, and starts at its first sample.
"""

import subprocess
import wave
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicegame.narration.voicing import DISK_FULL

Samples = NDArray[np.float64]
Instrument = Callable[[float, float], Samples]
"""From a pitch in hertz and a length in seconds."""

RATE = 24_000
HIGHEST_PEAK = 0.7
FOLDER = Path(__file__).resolve().parent.parent / "audio"


def pitch(note: str) -> float:
    semitones = "C D EF G A B".index(note[0]) + 12 * int(note[1])
    return 440 * 2 ** ((semitones - 57) / 12)


def times(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE)) / RATE


def shaped(sound: Samples, attack: float = 0.001, release: float = 0.02) -> Samples:
    """With both ends rounded off, so that neither clicks."""
    t = np.arange(len(sound)) / RATE
    edges = np.minimum(1, np.minimum(t / attack, t[::-1] / release))
    return np.asarray(sound * np.sin(np.pi / 2 * edges) ** 2)


def mix(*parts: tuple[float, float, Samples]) -> Samples:
    """Each part is its start in seconds, its gain and its sound."""
    total = np.zeros(max(round(start * RATE) + len(sound) for start, _, sound in parts))
    for start, gain, sound in parts:
        first = round(start * RATE)
        total[first : first + len(sound)] += gain * sound / np.abs(sound).max()
    return total


def band(sound: Samples, low: float, high: float) -> Samples:
    hertz = np.fft.rfftfreq(2 * len(sound), 1 / RATE) + 1e-9
    gain = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 6))
    return np.fft.irfft(np.fft.rfft(sound, 2 * len(sound)) * gain)[: len(sound)]


def noise(seconds: float, low: float, high: float, seed: int) -> Samples:
    # RandomState, because its numbers are the same in every release of numpy.
    sound = band(np.random.RandomState(seed).standard_normal(len(times(seconds))), low, high)
    return sound / float(sound.std())


def struck(hertz: float, seconds: float, modes: Sequence[tuple[float, float, float]]) -> Samples:
    """Something that rings. Each mode is its ratio to the pitch, its gain and its decay time."""
    t = times(seconds)
    sound = np.zeros_like(t)
    for ratio, gain, decay in modes:
        if hertz * ratio < 6500:
            sound += gain * np.sin(2 * np.pi * hertz * ratio * t) * np.exp(-t / decay)
    return shaped(sound, release=seconds / 3)


def phase(hertz: Samples) -> Samples:
    return 2 * np.pi * np.cumsum(hertz) / RATE


def xylophone(hertz: float, seconds: float) -> Samples:
    return struck(hertz, seconds, [(1, 1, 0.05), (3, 0.35, 0.016), (0.43, 0.3, 0.008)])


def marimba(hertz: float, seconds: float) -> Samples:
    return struck(hertz, seconds, [(1, 1, 0.11), (4, 0.28, 0.03), (9.2, 0.06, 0.008)])


def guitar(hertz: float, seconds: float) -> Samples:
    modes = [
        (n * (1 + 1e-4 * n * n), np.sin(n * np.pi * 0.14) / n**0.9, 0.2 / (1 + n * hertz / 1100))
        for n in range(1, 19)
    ]
    return struck(hertz, seconds, modes)


def robot(hertz: float, seconds: float) -> Samples:
    t = times(min(seconds, 0.11))
    square = sum(np.sin(2 * np.pi * hertz * n * t) / n**1.15 for n in (1, 3, 5, 7))
    return shaped(np.asarray(square), attack=0.002, release=0.012)


def bird(hertz: float, seconds: float) -> Samples:
    t = times(min(seconds, 0.14))
    swoop = 1 - 0.24 * np.exp(-t / 0.014) + 0.012 * np.sin(2 * np.pi * 32 * t)
    return shaped(np.sin(phase(hertz * swoop)), attack=0.006, release=t[-1] / 2)


def bell(hertz: float, seconds: float) -> Samples:
    ring = seconds / 3
    modes = [(1, 1, ring), (1.004, 0.4, ring), (2.76, 0.5, ring / 1.6), (5.4, 0.16, ring / 4)]
    return struck(hertz, seconds, [*modes, (2.01, 0.3, ring / 1.3), (4.07, 0.15, ring / 3)])


def chime(hertz: float, seconds: float) -> Samples:
    return struck(hertz, seconds, [(1, 1, 0.17), (2, 0.22, 0.08), (3, 0.07, 0.04)])


def knock(hertz: float, seconds: float = 0.05) -> Samples:
    modes = [(1, 1, 0.007), (1.58, 0.6, 0.005), (2.43, 0.35, 0.003), (0.47, 0.5, 0.011)]
    return struck(hertz, seconds, modes)


def bubble(start: float, end: float, seconds: float) -> Samples:
    t = times(seconds)
    glide = start * (end / start) ** (t / seconds)
    return shaped(np.sin(phase(glide)) * np.exp(-2.5 * t / seconds), 0.002, seconds / 3)


def swish(seconds: float, low: float, high: float, seed: int) -> Samples:
    t = times(seconds) / seconds
    swell = 0.25 + np.sin(np.pi * t) ** 2
    return shaped(noise(seconds, low, high, seed) * swell, 0.002, seconds / 3)


def tune(instrument: Instrument, notes: str, step: float, seconds: float) -> Samples:
    """Notes `step` apart, `seconds` in all. Those joined by + sound together."""
    parts = []
    beats = notes.split()
    for index, beat in enumerate(beats):
        left = seconds - index * step
        # A beep cannot ring on under the next one.
        held = step * 0.85 if instrument in (robot, bird) and index < len(beats) - 1 else left
        parts += [(index * step, 1.0, instrument(pitch(note), held)) for note in beat.split("+")]
    return mix(*parts)


def dice(seed: int) -> Samples:
    """Four dice on a wooden table, each bouncing sooner and softer than before."""
    chance = np.random.RandomState(seed)
    parts = []
    for die in range(4):
        at, gain, gap = die * chance.uniform(0.016, 0.03), 1 - 0.12 * die, chance.uniform(0.06, 0.1)
        hertz = chance.uniform(1300, 2300)
        while at < 0.26 and gap > 0.012:
            parts.append((at, gain, knock(hertz * chance.uniform(0.9, 1.1), 0.04)))
            parts.append((at, gain * 0.45, knock(chance.uniform(480, 620), 0.04)))
            at, gain, gap = at + gap, gain * chance.uniform(0.55, 0.75), gap * 0.7
    return mix(*parts)


def timer_ring() -> Samples:
    """A wind-up kitchen timer: a clapper rattling between two small bells."""
    strikes = [
        (index * 0.045, 1 - 0.04 * index, bell(pitch("E6" if index % 2 else "C6"), 0.3))
        for index in range(11)
    ]
    return mix(*strikes, (0.45, 0.7, bell(pitch("C6"), 0.35)))


def sizzle(seconds: float) -> Samples:
    t = times(seconds)
    crackle = 0.4 + np.abs(noise(seconds, 8, 70, seed=5))
    return shaped(noise(seconds, 1800, 4800, seed=6) * crackle * np.exp(-t / 0.22), 0.03, 0.2)


SEATS: dict[str, tuple[Instrument, str, str, float]] = {
    # The instrument, its four rising notes, its motif, and the pitch of its bell.
    "red": (xylophone, "A5 C6 E6 G6", "C6 C6 G6", pitch("G6")),
    "blue": (guitar, "G3 C4 E4 G4", "C4 E4 G4", pitch("C5")),
    "green": (bird, "G6 A6 C7 E7", "C7 A6 E7", pitch("E7")),
    "yellow": (robot, "A4 C5 E5 G5", "G5 E5 C6", pitch("G5")),
}


def seat_sounds() -> Iterator[tuple[str, float, Samples]]:
    for seat, (instrument, scale, motif, bell_hertz) in SEATS.items():
        notes = scale.split()
        for number, note in enumerate(notes, 1):
            yield f"note-{seat}-{number}", -22.5 + number / 2, instrument(pitch(note), 0.18)
        # The metal says "bell" and the trill says whose; both fade before the shout is due.
        trill = tune(instrument, " ".join([notes[3], notes[2]] * 2 + [notes[3]]), 0.05, 0.36)
        yield f"bell-{seat}", -16, mix((0, 1, bell(bell_hertz, 0.5)), (0, 0.8, trill))
        yield f"miss-{seat}", -39, knock(bell_hertz, 0.04)
        yield f"turn-{seat}", -21, tune(instrument, motif, 0.08, 0.3)


def table_sounds() -> Iterator[tuple[str, float, Samples]]:
    sparkle = tune(chime, "G6 C7", 0.06, 0.28)
    yield "hello", -20, mix((0, 1, tune(marimba, "C5 E5 G5 C6", 0.08, 0.55)), (0.26, 0.2, sparkle))
    yield "ok", -28, bubble(750, 1250, 0.06)
    yield "unclear", -28, mix((0, 0.8, bubble(520, 480, 0.09)), (0.1, 1, bubble(520, 800, 0.14)))
    yield "refused", -26, tune(marimba, "D5 A4", 0.09, 0.26)
    yield "fault", -20, tune(chime, "A5 E5 A5 E5", 0.12, 0.6)
    fanfare = tune(marimba, "G4 C5 E5 G5 G5 E5 C5+G5 C5+E5+C6", 0.11, 1.5)
    strum = tune(guitar, "C4 E4 G4 C5", 0.015, 0.6)
    glitter = tune(chime, "C6 E6 G6 C7 G6 C7 E7", 0.06, 0.9)
    yield "win", -17, mix((0, 1, fanfare), (0.77, 0.5, strum), (0.77, 0.45, glitter))


def music() -> Iterator[tuple[str, float, Samples]]:
    """One tune: it asks as a game opens, and is answered as the game closes."""
    beat = 0.15

    def played(melody: str, chords: Sequence[str], seconds: float) -> Samples:
        notes = [(n * beat, note) for n, note in enumerate(melody.split()) if note != "-"]
        parts = [(at, 1.0, marimba(pitch(note), 0.4)) for at, note in notes]
        parts += [(4 * n * beat, 0.45, tune(guitar, c, 0.012, 0.55)) for n, c in enumerate(chords)]
        at, last = notes[-1]
        return mix(*parts, (at, 0.4, chime(2 * pitch(last), seconds - at)))

    chords = ("C4 E4 G4", "A3 E4 A4", "G3 D4 G4")
    yield "opening", -21, played("C5 E5 G5 E5 A5 - G5 A5 D6", chords, 1.8)
    yield "closing", -22, played("C6 A5 G5 E5 A5 - G5 E5 D5 - E5 D5 C5", [*chords, chords[0]], 2.5)


def bakeoff_sounds() -> Iterator[tuple[str, float, Samples]]:
    for name, seed in (("dice", 1), ("dice-2", 4), ("dice-3", 9)):
        yield name, -26, dice(seed)
    # Up and bright, or down and dull, and over before the first word of the reading.
    yield "match", -21, tune(chime, "E6 A6", 0.04, 0.13)
    yield "no-match", -25, bubble(620, 380, 0.11)
    plop = bubble(560, 1150, 0.08)
    yield "keep", -25, mix((0, 0.6, knock(1100)), (0, 0.8, plop), (0.06, 1, chime(1319, 0.09)))
    yield "card", -28, mix((0, 0.5, swish(0.17, 1200, 4200, seed=7)), (0.16, 1, knock(850, 0.08)))
    yield "take", -19, tune(chime, "G5 C6 E6 G6+C6", 0.06, 0.5)
    droop = tune(marimba, "E5 D5 C5 G4", 0.11, 0.65)
    yield "overbaked", -21, mix((0, 1, droop), (0.1, 0.4, sizzle(0.65)))
    yield "tick", -40, knock(1700, 0.025)
    yield "ring", -18, timer_ring()
    roll = [(index * 0.04, 0.3 + 0.06 * index, knock(600 + 35 * index)) for index in range(9)]
    yield "race", -20, mix(*roll, (0.38, 1.2, tune(marimba, "C5+G5+C6", 0, 0.25)))


def sugar_sounds() -> Iterator[tuple[str, float, Samples]]:
    thump = mix((0, 1, bubble(700, 260, 0.16)), (0, 0.7, knock(950, 0.08)))
    yield "attack", -23, mix((0, 0.5, swish(0.11, 900, 3500, seed=8)), (0.09, 1, thump))
    rising = [(index * 0.06, 0.7, bubble(hz, hz * 1.5, 0.1)) for index, hz in enumerate((523, 659))]
    yield "heal", -22, mix(*rising, (0.12, 1, tune(chime, "C6 E6", 0.08, 0.35)))
    riffle = [(index * 0.035, 1 - index / 12, swish(0.03, 1100, 4000, index)) for index in range(8)]
    yield "swap", -28, mix(*riffle, (0.3, 0.8, knock(850)))
    tumble = tune(marimba, "E6 C6 A5 E5 C5 A4", 0.06, 0.55)
    yield "knockout", -19, mix((0, 0.8, tumble), (0.4, 1, thump), (0.54, 0.4, knock(600)))
    yield "candy", -21, tune(chime, "E6 G6 C7 G6 C7", 0.045, 0.42)
    yield "deal", -21, mix((0, 0.7, knock(900)), (0.09, 1, tune(marimba, "G5 C5+E5+C6", 0.1, 0.38)))
    # A snap and three falling chords. The last is sour, since F and B lie outside the scale.
    chords = "A4+E5+A5 G4+D5+G5 F4+B4+F5"
    sting = mix((0, 1, tune(guitar, chords, 0.24, 1.4)), (0, 0.6, tune(marimba, chords, 0.24, 1.4)))
    toll = bell(pitch("B4"), 1.0)
    yield "betrayal", -17, mix((0, 0.7, knock(2100, 0.03)), (0, 1, sting), (0.48, 0.6, toll))


def loudness(sound: Samples) -> float:
    """Decibels below full scale in the loudest tenth of a second, on a small speaker."""
    window = RATE // 10
    heard = band(np.pad(sound, window), 450, 7000)
    energy = np.cumsum(heard**2)
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window))


def make_sounds() -> dict[str, NDArray[np.int16]]:
    sounds = {}
    for group in (table_sounds, music, bakeoff_sounds, sugar_sounds, seat_sounds):
        for name, level, sound in group():
            gain = min(10 ** ((level - loudness(sound)) / 20), HIGHEST_PEAK / np.abs(sound).max())
            sounds[name] = np.round(sound * gain * 32767).astype(np.int16)
    return sounds


def main() -> None:
    for name, samples in make_sounds().items():
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples.astype("<i2").tobytes())
    # Stored, as it is needed just when nothing can be rendered.
    (FOLDER / "spoken").mkdir(exist_ok=True)
    speak = ["espeak-ng", "-v", "en-us", "-s", "170", "-w", str(FOLDER / "spoken/disk-full.wav")]
    subprocess.run([*speak, DISK_FULL], check=True)


if __name__ == "__main__":
    main()
