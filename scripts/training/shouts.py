"""Dry shouts and cheers to make races of. A shout's text is the name before its cry, if any."""

from functools import cache

import numpy as np

from benchmarks import RATE, Samples
from benchmarks.kitchen import at_level
from benchmarks.race_scenes import CRY, cheers_of
from benchmarks.split import FITTING
from benchmarks.voices import Voice, say
from scripts.training import corpus, texts, wordings
from scripts.training.corpus import Clip, Luck, RealSpeech, any_name, pick, quick_voice
from voicegame.engine.rules import SEATS
from voicegame.menu.names import COMMON_NAMES

_KOKORO = (
    *corpus.KOKORO,
    *("af_river", "af_sarah", "am_liam", "am_puck"),
    # These are voices of other languages, and speak English with an accent.
    *("ef_dora", "em_alex", "ff_siwis", "hf_alpha", "hf_beta", "hm_omega", "hm_psi", "if_sara"),
    *("im_nicola", "jf_alpha", "jf_nezumi", "pf_dora", "pm_alex", "zf_xiaobei", "zm_yunxi"),
)
_QUICK_LINES = {"colour": 500, "name": 1500, "nothing": 120, "cheer": 500}
_KOKORO_NAMES_EACH, _REMARKS = 6, 300
_NOT_THE_CRY = (
    *("take off", "back off", "make up", "take it off", "bake it", "wake up", "cake", "break off"),
    *("roll", "roll", "roll", "keep", "roll again", "pause", "wrong claim", "bacon", "day off"),
)
_URGINGS = ("go {}", "come on {}", "quick {}", "not {} again", "{} has it")
_REAL_NAMES, _KOKORO_SHARE = 0.5, 0.5
_KOKORO_SHARE_OF_NAMES = 0.3
"""Less, as it says each name only a few times, and those would be learnt by heart."""

Line = tuple[Voice, str]


def shout(luck: Luck, called: str, real: RealSpeech, breath: float) -> Clip:
    """`called` is "colour", "name" or "nothing". The cry may wait for a `breath`, in seconds."""
    if called == "name" and luck.random() < _REAL_NAMES:
        return _real_name(luck, real, breath)
    share = _KOKORO_SHARE_OF_NAMES if called == "name" else _KOKORO_SHARE
    lines = kokoro_lines if not breath and luck.random() < share else quick_lines
    voice, text = pick(luck, lines(called))
    name = text.removesuffix(CRY).strip(", ")
    if name and breath:
        sound = _parted(exclaim(voice, name), breath, exclaim(voice, CRY))
    else:
        sound = exclaim(voice, text)
    return Clip(sound, name, (name,) if called == "name" else ())


def cheer(luck: Luck, real: RealSpeech) -> Clip:
    """Any words at all may be a cheer, and real ones stand for those that no list has."""
    if (chance := luck.random()) < 0.35:
        return real.word(luck) if chance < 0.2 else real.scrap(luck)
    voice, text = pick(luck, (kokoro_lines if chance < 0.6 else quick_lines)("cheer"))
    return Clip(exclaim(voice, text), text)


def talk_of_the_cry(luck: Luck) -> Clip:
    """A remark with the cry among its words, which is no shout."""
    luck = np.random.default_rng(luck.integers(_REMARKS))
    words = pick(luck, _short_remarks()).split()
    words[luck.integers(1, len(words))] = f"{pick(luck, ('the', 'the', 'a', 'that'))} {CRY}"
    return Clip(say(quick_voice(luck), " ".join(words)), " ".join(words))


@cache
def _short_remarks() -> list[str]:
    remarks = map(texts.written, wordings.table_talk()[::2])
    return [remark for remark in remarks if 2 <= remark.count(" ") <= 5]


def exclaim(voice: Voice, text: str) -> Samples:
    return say(voice, f"{text.capitalize()}!")


@cache
def kokoro_lines(called: str) -> list[Line]:
    """Kokoro is slow, so each of its voices has only a few."""
    luck = np.random.default_rng(len(called))

    def lines_of_one() -> list[str]:
        if called == "cheer":
            return [
                pick(luck, cheers_of(FITTING)),
                pick(luck, (*cheers_of(FITTING), *_NOT_THE_CRY)),
            ]
        names = [pick(luck, COMMON_NAMES) for _ in range(_KOKORO_NAMES_EACH)]
        words = {"colour": list(SEATS), "name": names, "nothing": [""]}[called]
        return [_with_the_cry(word, luck) for word in words]

    return [(Voice(v, pick(luck, (1.0, 1.2))), text) for v in _KOKORO for text in lines_of_one()]


@cache
def quick_lines(called: str) -> list[Line]:
    luck = np.random.default_rng(len(called))

    def line() -> str:
        if called == "cheer":
            urging = pick(luck, _URGINGS).format(pick(luck, SEATS))
            return pick(luck, (*cheers_of(FITTING), *_NOT_THE_CRY, *[urging] * 4))
        name = pick(luck, (any_name(luck), pick(luck, COMMON_NAMES)))
        word = {"colour": pick(luck, SEATS), "name": name, "nothing": ""}[called]
        return _with_the_cry(word, luck)

    return [(quick_voice(luck), line()) for _ in range(_QUICK_LINES[called])]


def _with_the_cry(word: str, luck: Luck) -> str:
    return f"{word}{pick(luck, (',', ''))} {CRY}" if word else CRY


def _parted(name: Samples, seconds: float, cry: Samples) -> Samples:
    return np.concatenate([np.pad(name, (0, round(seconds * RATE))), cry])


def _real_name(luck: Luck, real: RealSpeech, breath: float) -> Clip:
    """No real person was recorded shouting, but any word of theirs can stand for a name."""
    while True:
        word = real.word(luck) if luck.random() < 0.3 else real.scrap(luck)
        if word.text.isalpha() and len(word.text) > 2 and word.text not in CRY:
            break
    cry = at_level(exclaim(*pick(luck, kokoro_lines("nothing"))), luck.uniform(-24, -17))
    sound = _parted(at_level(word.sound, -20), breath or luck.uniform(0, 0.4) ** 2, cry)
    return Clip(sound, word.text, () if word.text in SEATS else (word.text,))
