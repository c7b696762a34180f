import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile
import soxr

from tests.hearing.shouts.stage import BOOK, RATE, START, claims, line, recording, takes_of
from tests.rigs.command import run
from tests.rigs.systems import needs_linux
from voicegame.base.errors import UserError
from voicegame.cli import hear as hearing
from voicegame.cli.hear import hear
from voicegame.hearing.channels.separation import Separator, separated
from voicegame.sound.intake import Downmix, Intake

TWO = ("red", "blue")


@pytest.fixture(autouse=True)
def one_model(monkeypatch, vosk_recognizer):
    load = hearing.load_recognizer
    monkeypatch.setattr(
        hearing,
        "load_recognizer",
        lambda name, *models: load(name, *models) if name else vosk_recognizer,
    )


@pytest.fixture
def saved(tmp_path):
    def save(track, name="clip.wav", rate=RATE, subtype=None):
        soundfile.write(tmp_path / name, soxr.resample(track, RATE, rate), rate, subtype)
        return tmp_path / name

    return save


@pytest.mark.parametrize(("rate", "name"), [(8000, "a.wav"), (44100, "a.flac"), (96000, "a.wav")])
def test_onsets_are_the_same_at_any_rate(saved, rate, name):
    track = recording([line("blue"), line("red", lag=0.04)], TWO)
    heard = list(hear(saved(track, name, rate), BOOK, seats=TWO))
    assert claims(heard) == [("blue", False), ("red", False)]
    assert heard[0].onset == pytest.approx(START, abs=0.01)


@pytest.mark.parametrize("seats", [(), TWO])
@pytest.mark.parametrize("text", ["bake off", "what do i need"])
def test_a_file_may_hold_nothing_but_the_words(saved, text, seats):
    said = line("red", text)
    track = recording([said], seats or (None,))[round(START * RATE) - 200 :][: len(said[1]) + 200]
    [heard] = hear(saved(track), BOOK, seats=seats)
    assert heard.text == text
    assert 0 <= heard.onset < heard.end <= heard.decided <= len(track) / RATE


def test_what_comes_later_changes_nothing(saved):
    track = recording([line("red"), line("red", "What do I need?", lag=1.8)], seconds=4.4)
    whole = list(hear(saved(track), BOOK))
    cut = list(hear(saved(track[: round(whole[0].decided * RATE)]), BOOK))
    assert len(whole) == 2
    assert cut == whole[:1]


def test_a_cheer_in_a_race_answers_no_question(saved):
    file = saved(recording([line("red", "Yes!")]))
    assert [heard.text for heard in hear(file, BOOK)] == ["yes"]
    assert not list(hear(file, BOOK, racers=TWO))


def test_samples_that_are_not_numbers_do_no_harm(tmp_path):
    track = recording([line("red", "Red, bake off!")], seconds=2.8)
    track[[100, 5000, 16000], 0] = np.nan, np.inf, -1e30
    soundfile.write(tmp_path / "a.wav", track, RATE, "FLOAT")
    assert claims(hear(tmp_path / "a.wav", BOOK)) == [("red", False)]


def test_voices_are_enrolled_from_files(saved):
    enrol = {seat: saved(np.concatenate(takes_of(seat)), f"{seat}.wav", 22050) for seat in TWO}
    track = recording([line("blue", speed=150), line("red", lag=2, speed=150)], seconds=4.4)
    assert claims(hear(saved(track), BOOK, enrol=enrol)) == [("blue", False), ("red", False)]


def test_an_enrolment_without_a_shout_is_refused(saved):
    file = saved(recording([line("red", "Good morning!")]))
    with pytest.raises(UserError, match='shouting "bake off"'):
        list(hear(file, BOOK, enrol={"red": file}))


@pytest.mark.parametrize(("text", "seats"), [("Bake off!", ["blue", "red"]), ("Roll!", ["blue"])])
def test_the_fallback_recogniser_judges_a_race(saved, text, seats):
    track = recording([line("blue"), line("red", text, lag=0.12)], TWO)
    heard = hear(saved(track), BOOK, seats=TWO, recognizer="pocketsphinx")
    assert claims(heard) == [(seat, False) for seat in seats]


@pytest.mark.parametrize(
    ("name", "keep", "complaint"),
    [
        ("a.wav", 0, "is empty"),
        ("a.wav", 20, "not a WAV or FLAC"),
        ("a.wav", 44, "cut short"),
        ("a.wav", 9000, "cut short"),
        ("a.flac", 9000, "cut short"),
    ],
)
def test_a_cut_file_is_refused(saved, name, keep, complaint):
    file = saved(recording([line("red")]), name)
    file.write_bytes(file.read_bytes()[:keep])
    with pytest.raises(UserError, match=complaint):
        list(hear(file, BOOK))


def test_what_is_no_recording_is_refused(tmp_path, saved):
    (tmp_path / "notes.wav").write_text("eggs, milk and flour\n" * 20)
    soundfile.write(tmp_path / "nothing.wav", np.zeros(0), RATE)
    for name, complaint in [
        ("notes.wav", "not a WAV or FLAC"),
        ("nothing.wav", "holds no sound"),
        ("missing.wav", "no file"),
        ("", "folder"),
    ]:
        with pytest.raises(UserError, match=complaint):
            list(hear(tmp_path / name, BOOK))


def test_a_wav_written_to_a_pipe_is_whole(tmp_path):
    command = ["espeak-ng", "--stdout", "-v", "en-us", "help me"]
    (tmp_path / "a.wav").write_bytes(subprocess.run(command, capture_output=True).stdout)
    assert [heard.text for heard in hear(tmp_path / "a.wav", BOOK)] == ["help me"]


@pytest.mark.parametrize(
    ("seats", "complaint"),
    [(["red"], "2 channels but 1 seat"), ([*TWO, "green"], "3 seats"), (["red", "red"], "twice")],
)
def test_seats_must_match_the_channels(saved, seats, complaint):
    with pytest.raises(UserError, match=complaint):
        list(hear(saved(recording([], TWO)), BOOK, seats=seats))


def test_the_quick_start_clip_is_won_by_blue(tmp_path):
    script = Path(__file__).parents[2] / "scripts" / "make_race_clip.py"
    file = tmp_path / "race.wav"
    made = subprocess.run(
        [sys.executable, script, file], capture_output=True, text=True, check=True
    )
    assert "--seats red,blue" in made.stdout
    assert claims(hear(file, BOOK, seats=TWO)) == [("blue", False), ("red", False)]


@pytest.mark.parametrize("rate", [8000, 11025, 48000])
def test_resampling_keeps_time_and_holds_little_back(rate):
    def tone(count, rate):
        return np.sin(2 * np.pi * 440 * np.arange(count) / rate, dtype=np.float32)[:, None]

    intake = Intake(rate, 1)
    blocks = np.split(tone(rate, rate), [0, 1, 3, 500, 501, 4000])
    sound = np.concatenate([intake.convert(block) for block in blocks])
    assert RATE - 48 <= len(sound) <= RATE
    assert sound[100:] == pytest.approx(tone(len(sound), RATE)[100:], abs=0.02)


def test_resampling_does_not_fold_a_whistle_into_speech():
    whistle = np.sin(2 * np.pi * 14000 * np.arange(4800) / 48000, dtype=np.float32)[:, None]
    assert np.abs(Intake(48000, 1).convert(whistle)[100:]).max() < 0.003


def test_a_microphone_wired_backwards_does_not_cancel_the_other():
    sound = recording([line("red")])
    assert Downmix(2).mix(np.hstack([sound, -sound])) == pytest.approx(sound[:, 0])


def test_separation_is_the_same_in_any_blocks_and_leaves_a_lone_channel_alone():
    track, gains = recording([line("red"), line("blue")], TWO), np.ones(2, np.float32)
    separator = Separator(2)
    parts = [separator.separate(block, gains) for block in np.split(track, [0, 7, 327, 20000])]
    joined = np.concatenate([*parts, separator.flush(gains)])
    assert np.allclose(joined, separated(track, gains), atol=1e-5)
    assert np.allclose(separated(track[:, :1], gains[:1]), track[:, :1], atol=1e-5)


def test_the_model_setting_is_used(saved, home, monkeypatch):
    home.mkdir()
    (home / "settings.toml").write_text("model = elsewhere")
    monkeypatch.delenv("VOICEGAME_MODEL")
    done = run("hear", saved(np.zeros(RATE)), "--phrases", "menu")
    assert (done.returncode, done.stderr) == (2, "There is no model folder at elsewhere.\n")


def test_with_no_model_it_names_the_command_that_fetches_one(saved, monkeypatch):
    monkeypatch.delenv("VOICEGAME_MODEL")
    done = run("hear", saved(np.zeros(RATE)), "--phrases", "menu", "--recognizer", "vosk")
    assert done.returncode == 2 and "voicegame model" in done.stderr


@needs_linux("only its file names can be any bytes")
def test_a_file_name_need_not_be_utf_8(saved):
    clip = saved(recording([line("blue")], TWO))
    renamed = clip.rename(clip.with_name(os.fsdecode(b"caf\xe9.wav")))
    assert claims(list(hear(renamed, BOOK, seats=TWO))) == [("blue", False)]
