import numpy as np
import pytest

from tests.hearing.shouts.stage import listen
from tests.hearing.sounds import (
    BAKEOFF,
    BLOCK,
    echo_of,
    heard,
    in_a_room,
    mixed,
    reports,
    say,
    texts,
    track,
)
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.commands.reader import Reader, Readings
from voicegame.hearing.echo.canceller import EchoCanceller
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.results import Ignored, Situation
from voicegame.hearing.segments.utterances import Utterance
from voicegame.sound.tape import RATE, Tape

PLAYER = "en-us+f3"
STORY = "Red takes the card and scores one point. The next recipe needs butter, sugar and two eggs."


def help_read_aloud():
    return track("stop", 0.9, "roll", 0.9, "say keep to set them aside", 0.8, "my dice", 1, hiss=0)


def story(times=2):
    return track(*[STORY] * times, hiss=0)


def reduction(sound, played, jitter=0.0):
    """Decibels, over the last two seconds."""
    playback, rng = Playback(), np.random.default_rng(0)
    canceller, cleaned = EchoCanceller(playback), []
    for start in range(0, len(sound), BLOCK):
        playback.add(played[start : start + BLOCK], RATE, start / RATE + rng.uniform(0, jitter))
        cleaned.append(canceller.clean(sound[start : start + BLOCK]))
    last = slice(-2 * RATE, None)
    return 10 * np.log10(sound[last].var() / np.concatenate(cleaned)[last].var())


@pytest.mark.parametrize(
    ("delay", "ppm", "drive", "jitter"),
    [(0.0, 0, 0, 0), (0.4, 200, 0, 0), (0.1, -200, 0, 0.05), (0.2, 50, 10, 0)],
    ids=["at once", "late and drifting", "jittery", "overdriven"],
)
def test_the_echo_is_cancelled(delay, ppm, drive, jitter):
    played = story()
    assert reduction(echo_of(played, delay, ppm, drive), played, jitter) > 20


def test_sound_does_not_wait_for_playback_that_cannot_have_echoed_yet():
    played, playback = story(1)[: 3 * RATE], Playback()
    sound, canceller, passed = echo_of(played, 0.1), EchoCanceller(playback), 0
    for start in range(0, len(sound), BLOCK):
        if (behind := start - 2 * BLOCK) >= 0:
            playback.add(played[behind : behind + BLOCK], RATE, behind / RATE)
        passed += len(canceller.clean(sound[start : start + BLOCK]))
    assert len(sound) - passed < 2 * BLOCK


def test_the_echo_is_found_again_after_samples_are_lost():
    played = story()
    sound = np.delete(echo_of(played), slice(5 * RATE, 5 * RATE + 700))
    assert reduction(sound, played) > 20


@pytest.mark.parametrize(("delay", "drive"), [(0.02, 0), (0.35, 10)])
def test_the_narrator_gives_no_commands_from_the_first_word(vosk_recognizer, delay, drive):
    played = help_read_aloud()
    sound = echo_of(played, delay, 100, drive)
    assert "my dice" in texts(vosk_recognizer, sound)
    assert {type(r) for r in reports(vosk_recognizer, sound, played=played)} <= {Ignored}


@pytest.mark.parametrize(("voice", "drive"), [("en-us", 0), ("en-us", 6), ("en-us+m2", 6)])
def test_nor_in_a_room_that_rings_for_long(vosk_recognizer, voice, drive):
    lines = ("Say roll.", "Say bake off.", "Say keep.", "Say yes.", "Red, bake off.", "Say no.")
    played = track(*[part for line in lines for part in (say(line, voice), 0.7)], 1, hiss=0)
    sound = 0.4 * in_a_room(echo_of(played, 0.2, 100, drive), 1, ring=0.1, decay=11)
    assert listen(vosk_recognizer, sound[:, None], playback=played) == []
    assert {type(r) for r in reports(vosk_recognizer, sound, played=played)} <= {Ignored}


def test_nor_when_its_delay_jumps(vosk_recognizer):
    played = np.concatenate([story(1), track(1, hiss=0), help_read_aloud()])
    sound = np.delete(echo_of(played, 0.2), slice(len(story(1)) + 9000, len(story(1)) + 10500))
    assert texts(vosk_recognizer, sound, played=played) == []


@pytest.mark.parametrize("echo", [1, 0], ids=["loudspeaker", "earpiece"])
def test_a_player_is_heard_over_the_narrator(vosk_recognizer, echo):
    played = story(1)
    sound = echo * echo_of(played, ppm=80) + track(len(played) / RATE)
    sound = mixed(sound, say("read the card", PLAYER), 3.5)
    (found,) = heard(vosk_recognizer, sound, played=played, situation=Situation(narration=STORY))
    assert (found.text, found.over_narration) == ("read the card", True)


@pytest.mark.parametrize(("is_narrating", "taken"), [(True, []), (False, ["roll"])])
def test_a_faint_word_that_only_the_second_pass_finds_is_echo_while_the_narrator_speaks(
    vosk_recognizer, monkeypatch, is_narrating, taken
):
    monkeypatch.setattr(Utterance, "clarity", 18)
    monkeypatch.setattr(Reader, "first", lambda *given: Readings())
    monkeypatch.setattr(vosk_recognizer.second, "read", lambda *given: {"roll": -0.01})
    played = story(1) * is_narrating
    sound = mixed(echo_of(played) / 4, say("roll", PLAYER), 3)
    assert texts(vosk_recognizer, sound, played=played) == taken


def test_a_prompt_yes_is_not_over_the_narration(vosk_recognizer):
    played, end = track(STORY, 1.5, hiss=0), len(say(STORY)) / RATE
    sound = mixed(echo_of(played), say("yes", PLAYER), end + 0.15)
    (found,) = heard(
        vosk_recognizer,
        sound,
        played=played,
        situation=lambda now: Situation(narration=STORY if now < end + 0.5 else ""),
    )
    assert (found.text, found.over_narration) == ("yes", False)


def test_the_narrators_words_are_a_guard_without_its_sound(vosk_recognizer):
    sound = track(0.5, "my dice", 0.6)
    assert texts(vosk_recognizer, sound, situation=Situation(narration="Say: my dice.")) == []
    assert texts(vosk_recognizer, sound, situation=Situation(narration="Red wins.")) == ["my dice"]


def test_only_a_person_makes_the_narrator_duck(vosk_recognizer):
    played = story(1)
    sound = mixed(echo_of(played), say("read the card", PLAYER), 3.5)
    playback, times = Playback(), []
    detector = CommandDetector(vosk_recognizer, BAKEOFF, playback)
    for start in range(0, len(sound), BLOCK):
        playback.add(played[start : start + BLOCK], RATE, start / RATE)
        detector.feed(sound[start : start + BLOCK])
        times += [start / RATE] * detector.speaking
    assert 3.5 < times[0] < 3.8
    assert times[-1] < 5


def test_playback_is_laid_end_to_end_until_a_real_break():
    playback, block = Playback(), np.ones(BLOCK, np.float32)
    for at in (1.0, 1.06, 1.03, 3.0):
        playback.add(block, RATE, at)
    sounding = np.flatnonzero(playback.tape.read(0, 4 * RATE))
    assert sounding.tolist() == [*range(RATE, RATE + 3 * BLOCK), *range(3 * RATE, 3 * RATE + BLOCK)]


def test_a_tape_keeps_its_latest_samples_where_they_were():
    tape, count = Tape(10), 0
    for length in (3, 0, 9, 9, 45, 1, 7):
        tape.append(np.arange(count, count + length, dtype=np.float32))
        count += length
        start = max(count - 10, 0)
        assert tape.read(start, count + 2).tolist() == [*range(start, count), 0, 0]
