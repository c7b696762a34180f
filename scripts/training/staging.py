"""Draws training examples: somebody's speech, in a room, with noise, through a microphone."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import soundfile
import soxr
from scipy.signal import butter, sosfilt

from benchmarks import RATE, Samples
from benchmarks.kitchen import add, at_level, loud_part, stretch_of, with_noise
from benchmarks.race_scenes import CRY
from benchmarks.split import Recordings
from scripts.training import corpus, manners, races, shouts, texts
from scripts.training.corpus import Clip, Luck, RealSpeech, pick
from scripts.training.rooms import Rooms, carried
from voicegame.base.paths import shipped

_LEAST_MARGINS, _MOST_MARGINS, _WIDE_MARGINS = 0.25, 0.6, 1.4
_TALK_AMONG_RACES = 0.025


@dataclass(frozen=True)
class Mix:
    """What a stage of training hears most of."""

    races: float
    """A share of all examples."""
    sentences: float = 1
    """Times their usual share."""

    @property
    def is_for_races(self) -> bool:
        return self.races > 0.5


WORDS, SENTENCES, RACES = Mix(races=0.04), Mix(races=0.02, sentences=2.5), Mix(races=0.87)


class Stage:
    def __init__(self, real: RealSpeech, recordings: Recordings, mix: Mix) -> None:
        self._real = real
        self._race_share = mix.races
        self._rooms = Rooms(real)
        self._kitchen_noise = recordings.noise()
        noises = [*map(recordings.noise, recordings.noises()), *map(real.read, real.rows("noise"))]
        self._noises = [noise for noise in noises if np.abs(noise).max() > 0.01]
        self._babble = recordings.noise("noise/babble.flac")
        sounds = map(soundfile.read, sorted(shipped("audio").glob("*.wav")))
        self._game_sounds = [soxr.resample(sound, rate, RATE) for sound, rate in sounds]
        kokoro = not mix.is_for_races  # It is slow, and its time is better spent on shouts.
        self._kinds: list[tuple[float, Callable[[Luck], Clip]]] = [
            (19, real.word),
            (13, real.command),
            (9, real.scrap),
            (7 * mix.sentences, real.sentence),
            (17, lambda luck: corpus.synthetic(luck, texts.lone_commands, 0.45 * kokoro)),
            (11, lambda luck: corpus.synthetic(luck, texts.phrases, 0.3 * kokoro)),
            (11 * mix.sentences, lambda luck: corpus.synthetic(luck, texts.sentences, 0)),
            (9, lambda luck: corpus.synthetic(luck, texts.near_words, 0.22 * kokoro)),
            (4, lambda luck: corpus.synthetic(luck, texts.common_words, 0.12 * kokoro)),
            (5, corpus.about_somebody),
            (2.5, corpus.word_by_word),
        ]

    def speech(self, luck: Luck) -> Clip:
        """Dry. One clip in 40 is nobody's."""
        if (chance := luck.random()) < 0.025:
            return Clip(np.zeros(round(luck.uniform(0.2, 1.2) * RATE), np.float32), "")
        if chance < 0.025 + self._race_share:
            if luck.random() > _TALK_AMONG_RACES:
                return races.race(luck, self._real, self._rooms)
            talk = shouts.talk_of_the_cry(luck)
            return talk._replace(sound=manners.somebody(talk.sound, luck))
        shares = np.array([share for share, _ in self._kinds])
        clip = self._kinds[luck.choice(len(shares), p=shares / shares.sum())][1](luck)
        sound = manners.somebody(clip.sound, luck)
        if luck.random() < 0.07:
            sound = manners.whispered(sound, luck)
        if luck.random() < 0.05:
            sound = manners.stammered(sound, luck)
        is_a_shout = clip.text.endswith(CRY) and clip.text.count(" ") < 3
        return clip._replace(sound=sound, onsets=(loud_part(sound)[0],) if is_a_shout else ())

    def heard(self, clip: Clip, frames: int, luck: Luck) -> Clip:
        """The clip as a microphone gets it, with noise either side to make up the frames."""
        sound = np.zeros(frames, np.float32)
        start = (frames - len(clip.sound)) * luck.uniform(0.3, 0.85) / RATE
        if clip.text:
            speech = clip.sound if clip.is_in_a_room else self._carried(clip.sound, luck)
            add(sound, at_level(speech, -20), start)
            span = start, start + len(clip.sound) / RATE
            if luck.random() < 0.88:
                snr = luck.uniform(1, 14) if luck.random() < 0.45 else luck.uniform(14, 36)
                sound = with_noise(sound, self._noise(frames, luck), snr, span)
            if luck.random() < 0.13:
                television = self._carried(self._real.talk(luck)[RATE // 2 : -RATE // 3], luck)
                sound += at_level(stretch_of(television, frames, luck), luck.uniform(-42, -28))
        else:
            sound = at_level(self._noise(frames, luck), -20)
        hiss = luck.normal(0, 10 ** luck.uniform(-5, -3), frames)
        sound = _through_a_microphone(sound + hiss.astype(np.float32), luck)
        return clip._replace(sound=sound, onsets=tuple(start + onset for onset in clip.onsets))

    def _carried(self, sound: Samples, luck: Luck) -> Samples:
        return carried(sound, self._rooms.any(luck))

    def _noise(self, frames: int, luck: Luck) -> Samples:
        if (chance := luck.random()) < 0.2:
            noise = self._carried(_clatter(frames, luck), luck)[:frames]
        elif chance < 0.25:
            noise = stretch_of(pick(luck, self._game_sounds), frames, luck)
        else:
            others = pick(luck, (pick(luck, self._noises), self._babble, self._noises[-1]))
            source = self._kitchen_noise if chance < 0.65 else others
            noise = soxr.resample(stretch_of(source, 2 * frames, luck), luck.uniform(0.75, 1.3), 1)
        return (noise[:frames] + luck.normal(0, 1e-4, frames)).astype(np.float32)


def frames_for(clips: list[Clip], luck: Luck) -> int:
    """A length that holds any of them, with some room either side."""
    seconds = max(len(clip.sound) for clip in clips) / RATE
    most = _WIDE_MARGINS if luck.random() < 0.2 else _MOST_MARGINS
    return round((seconds + luck.uniform(_LEAST_MARGINS, most)) * 25) * RATE // 25


def _clatter(frames: int, luck: Luck) -> Samples:
    """Crockery that rings, over a running tap."""
    edges = luck.uniform([60, 1600], [1500, 7500])
    band = butter(1, edges, "bandpass", fs=RATE, output="sos")
    sound = sosfilt(band, luck.normal(0, 10 ** luck.uniform(-2, 0), frames))
    times = np.arange(RATE // 2) / RATE
    for _ in range(luck.poisson(4 * frames / RATE)):
        partials = np.sin(2 * np.pi * luck.uniform(300, 7500, (5, 1)) * times)
        ring = (partials * np.exp(-times / luck.uniform(0.005, 0.1, (5, 1)))).sum(axis=0)
        knock = luck.normal(0, 2, len(times)) * np.exp(-times / luck.uniform(0.002, 0.02))
        add(sound, (ring + knock) * luck.uniform(0.05, 0.5), luck.uniform(0, frames / RATE))
    return np.asarray(sound, np.float32)


def _through_a_microphone(sound: Samples, luck: Luck) -> Samples:
    places = np.linspace(0, 1, len(sound) // 2 + 1) ** 0.5
    colour = np.interp(places, np.linspace(0, 1, 7), luck.normal(0, 3.5, 7))
    sound = np.fft.irfft(np.fft.rfft(sound) * 10 ** (colour / 20), len(sound)).astype(np.float32)
    if luck.random() < 0.08:
        limit = np.abs(sound).max() * luck.uniform(0.2, 0.7)
        sound = np.clip(sound, -limit, limit)
    if luck.random() < 0.16:
        band = [luck.uniform(100, 400), luck.uniform(3000, 3900)]
        narrow = sosfilt(butter(4, band, "bandpass", fs=RATE, output="sos"), sound)
        sound = soxr.resample(soxr.resample(narrow, 2, 1), 1, 2)
    return np.asarray(sound, np.float32)
