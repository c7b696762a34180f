from itertools import product

import numpy as np
import pytest
import soxr

from tests.hearing.sounds import (
    BAKEOFF,
    SUGAR,
    clatter,
    heard,
    in_a_room,
    mixed,
    reports,
    running_tap,
    say,
    texts,
    track,
)
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.results import Heard, Ignored, Shouting, Situation, Unclear
from voicegame.input.menu_phrases import MENU
from voicegame.sound.tape import RATE

TALK = (
    "I thought we might roll the pastry out after dinner if there is any time",
    "stop leaning your elbows on the table",
    "grandma wants to keep the window open",
)


def end_of(text, start=0.5):
    return start + len(say(text)) / RATE


@pytest.mark.parametrize(("text", "least", "most"), [("roll", 0, 0.2), ("keep egg", 0.28, 0.42)])
def test_only_a_phrase_that_can_go_on_is_waited_for(vosk_recognizer, text, least, most):
    (found,) = heard(vosk_recognizer, track(0.5, text, 1.0))
    assert found.text == text
    assert found.onset == pytest.approx(0.5, abs=0.08)
    assert least < found.decided - end_of(text) < most


def test_a_ringing_room_does_not_hold_a_command_back(vosk_recognizer):
    (found,) = heard(vosk_recognizer, track(in_a_room(track(0.5, "my dice", 1.0, hiss=0))))
    assert found.decided - end_of("my dice") < 0.3


@pytest.mark.parametrize(
    ("book", "first", "pause", "rest"),
    [
        (BAKEOFF, "keep", 0.3, "milk"),
        (SUGAR, "attack", 0.8, "blue"),
        (BAKEOFF, "read the", 0.8, "card"),
    ],
)
def test_a_pause_does_not_split_a_command(vosk_recognizer, book, first, pause, rest):
    assert texts(vosk_recognizer, track(0.5, first, pause, rest, 1.3), book) == [f"{first} {rest}"]


@pytest.mark.parametrize(
    "parts",
    [
        ("roll roll roll",),
        ("roll", 0.3, "roll", 0.3, "roll"),
        ("um, roll",),
        ("roll please",),
        ("roll", 0.25, "again"),
        ("roll", 0.25, "the dice"),
    ],
)
def test_excited_speech_is_one_roll_and_nothing_else(vosk_recognizer, parts):
    found = reports(vosk_recognizer, track(0.5, *parts, 1.3))
    assert [getattr(r, "text", r) for r in found if not isinstance(r, Ignored)] == ["roll"]


@pytest.mark.parametrize("text", ["pass", "skip my turn", "attack blue"])
def test_a_hum_before_a_command_does_not_spoil_it(vosk_recognizer, text):
    assert texts(vosk_recognizer, track(0.5, "erm", 0.3, text, 1.3), SUGAR) == [text]


@pytest.mark.parametrize("voice", ["en-us", "en-us+f2"])
@pytest.mark.parametrize("rest", [0.3, "roll"])
def test_dont_is_no_roll(vosk_recognizer, voice, rest):
    rest = say(rest, voice) if isinstance(rest, str) else rest
    sound = track(0.5, say("don't", voice), 0.3, rest, 1.3)
    assert texts(vosk_recognizer, sound, situation=Situation(question_open=False)) == []


def test_a_bare_colour_is_answered_promptly(vosk_recognizer):
    (found,) = heard(vosk_recognizer, track(0.5, "blue", 1.3), SUGAR)
    assert found.decided - end_of("blue") < 0.5


def test_a_phrase_that_grows_louder_is_still_one_phrase(vosk_recognizer):
    sound = track(0.5, 0.3 * say("offer blue two candies"), 0.2, "for green", 1.3)
    assert texts(vosk_recognizer, sound, SUGAR) == ["offer blue two candies for green"]


def test_quick_play_is_not_taken_for_chatter(vosk_recognizer):
    sound = track(0.3, "roll", 0.5, "keep", 0.6, "roll", 0.9, "roll", 0.5)
    assert texts(vosk_recognizer, sound) == ["roll", "keep", "roll", "roll"]


@pytest.mark.parametrize("sentence", TALK)
def test_chatter_gets_no_reaction(vosk_recognizer, sentence):
    found = reports(vosk_recognizer, track(0.5, sentence, 1.3))
    assert {type(report) for report in found} == {Ignored}


def test_a_command_soon_after_chatter_counts(vosk_recognizer):
    assert texts(vosk_recognizer, track(0.3, TALK[2], 0.8, "my dice", 1.0)) == ["my dice"]


def test_a_command_over_distant_talk_counts(vosk_recognizer):
    sound = mixed(track(0.2, 0.1 * say(TALK[0], "en-us+f3"), 1.0), say("read the card"), 2.0)
    assert texts(vosk_recognizer, sound) == ["read the card"]


def test_half_a_phrase_is_unclear(vosk_recognizer):
    found = reports(vosk_recognizer, track(0.5, "how much", 1.5))
    assert [type(report) for report in found] == [Unclear, Ignored]


@pytest.mark.parametrize(("asked", "expected"), [(True, ["yes"]), (False, [])])
def test_answers_need_a_question(vosk_recognizer, asked, expected):
    situation = Situation(question_open=asked)
    assert texts(vosk_recognizer, track(0.5, "yes", 0.8), situation=situation) == expected


def test_clatter_is_not_speech_and_holds_nothing_back(vosk_recognizer):
    sound = track(0.5, clatter(2), 0.3, "my dice", clatter(2, seed=1))
    found = [r for r in reports(vosk_recognizer, sound) if not isinstance(r, Ignored)]
    assert [report.text for report in found] == ["my dice"]
    assert found[0].decided - end_of("my dice", 2.8) < 0.7


def test_long_noise_does_not_deafen_the_ear(vosk_recognizer):
    noise = running_tap(22, 0.012) + 0.5 * clatter(22)
    assert texts(vosk_recognizer, mixed(noise, say("my dice"), 20)) == ["my dice"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sound: sound * 0.005,
        lambda sound: np.clip(sound * 15, -1, 1),
        lambda sound: sound + 0.3,
        lambda sound: soxr.resample(soxr.resample(sound, RATE, 8000), 8000, RATE),
        lambda sound: np.where(np.arange(len(sound)) == 99, np.float32("nan"), sound),
    ],
    ids=["quiet", "clipped", "offset", "narrow", "not a number"],
)
def test_a_poor_microphone(vosk_recognizer, spoil):
    assert texts(vosk_recognizer, spoil(track(0.5, "roll again", 0.6))) == ["roll again"]


def test_a_recording_may_be_nothing_but_the_word(vosk_recognizer):
    assert texts(vosk_recognizer, say("repeat"), MENU) == ["repeat"]


def test_digital_silence(vosk_recognizer):
    assert reports(vosk_recognizer, np.zeros(2 * RATE, np.float32)) == []


def test_the_size_of_the_blocks_does_not_matter(vosk_recognizer):
    sound = track(0.5, "my dice", 0.6)
    detector = CommandDetector(vosk_recognizer, BAKEOFF)
    found = [r for part in np.split(sound, [0, 1, 700, 700]) for r in detector.feed(part)]
    assert [report.text for report in found] == ["my dice"]


def test_time_is_given_up_during_endless_talk(vosk_recognizer):
    detector, sound = CommandDetector(vosk_recognizer, BAKEOFF), track(*TALK)
    for second in range(1, len(sound) // RATE):
        detector.feed(sound[(second - 1) * RATE : second * RATE])
        assert detector.speaking
        assert second - 3.1 < detector.heard_until <= second


def test_the_phrases_can_change_in_mid_word(vosk_recognizer):
    detector, sound = CommandDetector(vosk_recognizer, MENU), track(0.5, "my dice", 0.6)
    detector.feed(sound[:12000])
    detector.use(BAKEOFF)
    assert [r.text for r in detector.feed(sound[12000:]) if isinstance(r, Heard)] == ["my dice"]


def test_a_shout_is_reported_word_by_word(vosk_recognizer):
    (found,) = reports(vosk_recognizer, track(0.5, "green bake off", 0.6))
    assert isinstance(found, Shouting)
    assert [word.text for word in found.words] == ["green", "bake", "off"]
    assert not found.doubtful


def test_for_is_not_spelt_as_a_number(vosk_recognizer):
    text = "offer blue one candy for green"
    assert texts(vosk_recognizer, track(0.5, text, 0.8), SUGAR) == [text]


def test_a_name_is_dictated_only_when_one_is_asked_for(vosk_recognizer):
    sound = track(0.5, "Elizabeth", 1.5, "go back", 1.5, TALK[0], 1.0)
    name, back = heard(vosk_recognizer, sound, MENU, situation=Situation(dictation=True))
    assert (name.intent.name, back.intent.name) == ("dictation", "back")
    assert "elizabeth" in name.intent.all("words")
    assert texts(vosk_recognizer, sound, MENU) == ["go back"]


@pytest.mark.parametrize("text", ["quick", "deep", "lime", "hole", "don't keep"])
def test_a_near_word_is_no_command(vosk_recognizer, text):
    situation = Situation(question_open=False)
    assert texts(vosk_recognizer, track(0.5, text, 1.3), situation=situation) == []


@pytest.mark.parametrize("text", ["pause", "health", "repeat"])
def test_the_words_for_trouble_cross_a_room(vosk_recognizer, text):
    sound = track(in_a_room(track(0.5, say(text, "en-us+f4"), 1.3, hiss=0)), hiss=0.002)
    assert texts(vosk_recognizer, sound, SUGAR) == [text]


def test_unbroken_talk_is_not_read_over_and_over(vosk_recognizer, monkeypatch):
    sound, read, samples = track(*TALK, *TALK), vosk_recognizer.read, []
    monkeypatch.setattr(
        vosk_recognizer, "read", lambda clip, *rest: samples.append(len(clip)) or read(clip, *rest)
    )
    assert texts(vosk_recognizer, sound) == []
    assert sum(samples) < len(sound) / 2


def test_a_face_named_after_a_breath_is_handed_over_for_the_game_to_join(vosk_recognizer):
    assert texts(vosk_recognizer, track(0.5, "keep", 0.8, "milk", 1.3)) == ["keep", "milk"]


def test_a_blow_is_mostly_heard_and_never_as_healing(vosk_recognizer):
    blows = product(["hit red", "kill yellow", "get green"], ["en-us", "en-us+f4", "en-gb"])
    sounds = (track(0.5, say(*blow), 1.3) for blow in blows)
    meant = [each.intent.name for sound in sounds for each in heard(vosk_recognizer, sound, SUGAR)]
    assert set(meant) == {"attack"} and len(meant) >= 7


def test_an_okay_that_opens_a_request_is_no_yes(vosk_recognizer):
    assert texts(vosk_recognizer, track(0.5, "okay", 0.35, "whose turn", 1.3)) == ["whose turn"]
