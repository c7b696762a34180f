import errno
import os
from pathlib import Path

import numpy as np
import pytest

from voicegame.sound.clips import Clip
from voicegame.speech.diction import breaths_of
from voicegame.speech.sentence_cache import SentenceCache
from voicegame.speech.shaping import hurried

NOISE = Clip(np.random.default_rng(0).uniform(-0.5, 0.5, 5000).astype(np.float32), 22050)


def test_it_is_bounded_and_keeps_what_is_still_said(tmp_path):
    cache = SentenceCache(tmp_path, most_bytes=100_000)
    cache.put("often", NOISE, False)
    for number in range(40):
        for file in tmp_path.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 1))
        assert cache.get("often", False)
        cache.put(str(number), NOISE, False)
        assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 100_000
    later = SentenceCache(tmp_path)
    assert later.get("often", False) and later.get("39", False) and not later.get("0", False)


@pytest.mark.parametrize("share_left", [0, 0.5])
def test_a_damaged_file_is_not_played(tmp_path, share_left):
    SentenceCache(tmp_path).put("line", NOISE, False)
    (file,) = tmp_path.iterdir()
    os.truncate(file, round(file.stat().st_size * share_left))
    assert SentenceCache(tmp_path).get("line", False) is None


def test_what_cannot_be_written_is_kept_in_memory(tmp_path, monkeypatch):
    def refuse(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", refuse)
    cache = SentenceCache(tmp_path)
    cache.put("line", NOISE, False)
    assert cache.get("line", False) is NOISE and not list(tmp_path.iterdir())


def test_hurrying_keeps_the_pitch_and_the_level():
    tone = np.sin(2 * np.pi * 200 * np.arange(22050) / 22050).astype(np.float32)
    fast = hurried(Clip(tone, 22050), 2).samples
    assert len(fast) == 11025 and np.abs(np.fft.rfft(fast)).argmax() == 100
    assert fast.std() == pytest.approx(tone.std(), rel=0.03)


def test_a_very_long_sentence_is_cut_at_its_commas_and_loses_no_word():
    text = f"Hello. {', '.join(['two eggs and some milk'] * 20)}. {'word ' * 90}end."
    breaths = breaths_of(text)
    assert " ".join(breaths) == text and breaths[0] == "Hello." and breaths[1].endswith(",")
    assert max(map(len, breaths)) <= 141
