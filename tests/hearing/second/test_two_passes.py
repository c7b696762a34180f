"""What the second pass adds. The voices are espeak-ng variants that it was not trained on."""

from math import log

import numpy as np
import pytest
import soxr

from tests.hearing.sounds import BAKEOFF, SUGAR, heard, reports, say, texts, track
from voicegame.games import phrasebook
from voicegame.hearing.commands import judge
from voicegame.hearing.results import Ignored, Situation, Unclear
from voicegame.hearing.second.tokens import SPACE, prompt
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.tape import RATE

IN_PLAY = Situation(question_open=False, expected=("roll", "keep"))


def by_a_stranger(text):
    return say(text, "en-us+m2")


def meant_by(recognizer, sound):
    found = reports(recognizer, sound, situation=IN_PLAY)[0]
    return found.guess if isinstance(found, Unclear) else found.intent


@pytest.fixture
def asked(vosk_recognizer, monkeypatch):
    """The length of each sound that the second pass reads."""
    read, lengths = vosk_recognizer.second.read, []
    monkeypatch.setattr(
        vosk_recognizer.second,
        "read",
        lambda sound, names: lengths.append(len(sound)) or read(sound, names),
    )
    return lengths


def test_a_plain_expected_command_is_settled_by_the_first_pass(vosk_recognizer, asked):
    assert texts(vosk_recognizer, track(0.5, "roll the dice", 1), situation=IN_PLAY) and not asked
    assert texts(vosk_recognizer, track(0.5, "pause", 1), situation=IN_PLAY) and len(asked) == 1


@pytest.mark.parametrize(
    ("book", "text"), [(BAKEOFF, "pause"), (BAKEOFF, "keep the milk"), (SUGAR, "attack yellow")]
)
def test_the_first_pass_alone_hears_the_manuals_phrases(first_pass_alone, book, text):
    assert texts(first_pass_alone, track(0.5, by_a_stranger(text), 1.3), book) == [text]


def test_a_wording_that_is_not_in_the_manual_is_heard_as_it_was_said(vosk_recognizer):
    text = "can you tell me who is winning"
    assert texts(vosk_recognizer, track(0.5, by_a_stranger(text), 1.3)) == [text]


def test_a_sentence_that_is_no_phrase_takes_the_road_of_a_typed_one(vosk_recognizer):
    sound = track(0.5, by_a_stranger("the phone is ringing so stop the clock for us all"), 1.3)
    meant = meant_by(vosk_recognizer, sound)
    assert meant.text == "pause" and meant.is_a_guess


def test_readings_that_differ_only_by_a_comma_add_up_to_one_guess(vosk_recognizer, monkeypatch):
    text = "the phone is ringing{} so stop the clock for us all"
    read = {text.format(""): log(0.9), text.format(","): log(0.05)}
    monkeypatch.setattr(vosk_recognizer.second, "read", lambda *given: read)
    sound = track(0.5, by_a_stranger(text.format("")), 1.3)
    assert meant_by(vosk_recognizer, sound).text == "pause"


def test_a_half_heard_phrase_is_offered_in_the_manuals_words(vosk_recognizer, monkeypatch):
    garbled = "wait i play the sugar granny who's next me"
    monkeypatch.setattr(vosk_recognizer.second, "read", lambda *given: {garbled: 0.0})
    monkeypatch.setattr(
        judge, "ranked", lambda readings, *given: [(readings.best, -1.0)][: len(readings.second)]
    )
    found = reports(vosk_recognizer, track(0.5, "we'll play it at Granny's next week", 1.5))
    assert [each.guess.text for each in found if isinstance(each, Unclear)] == ["pause"]


def test_most_rhymes_that_the_first_pass_obeys_are_no_command(vosk_recognizer, monkeypatch):
    rhymes = ("sheep", "cheap", "dime", "bowl", "store", "shop", "rope", "sandy")
    sounds = [track(0.5, by_a_stranger(text), 1.3) for text in rhymes]

    def obeyed():
        unasked = Situation(question_open=False)
        return sum(bool(texts(vosk_recognizer, sound, situation=unasked)) for sound in sounds)

    with_both = obeyed()
    monkeypatch.setattr(vosk_recognizer, "second", None)
    assert with_both <= 2 < obeyed()


@pytest.mark.parametrize(
    ("parts", "meant"),
    [
        (("attack", 0.2, "attack", 0.2, "attack blue"), "attack blue"),
        (("read", 0.7, "my", 0.7, "cards"), "read my cards"),
        (("hit", 0.7, "yellow"), "hit yellow"),
    ],
)
def test_stammered_words_and_slow_speech_are_one_command(vosk_recognizer, parts, meant):
    assert texts(vosk_recognizer, track(0.5, *parts, 1.5), SUGAR) == [meant]


def test_a_stammered_sound_is_passed_over(vosk_recognizer):
    whole = by_a_stranger("keep the eggs")
    start = np.pad(whole[: round(0.15 * RATE)], (0, RATE // 10))
    assert texts(vosk_recognizer, track(0.5, start, start, whole, 1.3)) == ["keep the eggs"]


def test_a_high_young_voice_is_heard(vosk_recognizer):
    high = soxr.resample(say("what do I need", "en-us+f3", 120), 1.35, 1)
    assert texts(vosk_recognizer, track(0.5, high, 1.3)) == ["what do i need"]


def test_a_name_that_the_first_pass_lacks_is_heard_and_never_taken_for_another(vosk_recognizer):
    names = {"red": "Lori", "blue": "Xiomara", "green": "Tavik"}
    book = phrasebook("sugar", names, sayings={"Xiomara": "Zomara"})
    assert not vosk_recognizer.knows("zomara") and not vosk_recognizer.knows("tavik")
    for said, seat in (("Zomara", "blue"), ("Tavik", "green"), ("Corvin", None)):
        found = heard(vosk_recognizer, track(0.5, by_a_stranger(f"attack {said}"), 1.5), book)
        assert [each.intent.get("target") for each in found] == ([seat] if seat else [])


def test_a_word_or_two_half_heard_are_asked_for_again_and_not_offered(vosk_recognizer):
    found = reports(vosk_recognizer, track(0.5, "how much", 1.5))
    assert [each.guess for each in found if isinstance(each, Unclear)] == [None]


def test_names_are_shown_in_the_fewest_pieces_and_without_letters_that_it_lacks():
    vocabulary = {f"{SPACE}ne", f"{SPACE}n", "ev", "e", "v", SPACE}
    assert prompt(["ne\u00e9ev"], vocabulary)[1:3] == [f"{SPACE}ne", "ev"]
    assert prompt([], vocabulary)[0] == "<|startoftranscript|>"


def test_several_slow_words_that_came_to_nothing_are_read_with_the_next(
    vosk_recognizer, monkeypatch
):
    monkeypatch.setattr(Phrasebook, "begins_phrase", lambda *given: False)
    sound = track(0.5, "what", 0.4, "can", 0.4, "I", 0.85, "say", 1.5)
    assert texts(vosk_recognizer, sound, SUGAR) == ["what can i say"]


@pytest.mark.parametrize(
    ("first", "pause", "rest", "meant"),
    [
        ("the phone is ringing", 0.8, "so stop the clock for us all", ["pause"]),
        ("you are ever so quiet today", 0.8, "I can hardly hear a word of it", ["volume up"]),
        ("the dog has been in the garden", 0.8, "and now he is all muddy", []),
    ],
)
def test_a_sentence_with_a_long_breath_in_it_is_offered_whole(
    vosk_recognizer, first, pause, rest, meant
):
    sound = track(0.5, by_a_stranger(first), pause, by_a_stranger(rest), 1.3)
    found = reports(vosk_recognizer, sound, situation=IN_PLAY)
    assert all(isinstance(each, Unclear | Ignored) for each in found)
    assert [each.guess.text for each in found if isinstance(each, Unclear)] == meant


def test_talk_that_goes_on_past_two_breaths_is_not_guessed_at(vosk_recognizer):
    parts = (
        "the dog has been in the garden",
        "the phone is ringing",
        "so stop the clock for us all",
    )
    sound = track(0.5, *(each for part in parts for each in (by_a_stranger(part), 0.8)), 0.5)
    assert all(isinstance(r, Ignored) for r in reports(vosk_recognizer, sound, situation=IN_PLAY))
