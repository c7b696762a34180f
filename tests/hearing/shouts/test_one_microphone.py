import numpy as np
import pytest
import soundfile
import soxr

from tests.hearing.shouts.stage import (
    BOOK,
    RATE,
    START,
    VOICES,
    claims,
    line,
    listen,
    recording,
    takes_of,
)
from tests.hearing.sounds import clatter
from voicegame.base.paths import shipped
from voicegame.games import phrasebook
from voicegame.hearing.channels.one_microphone import OneMicrophone
from voicegame.hearing.commands.detector import CommandDetector
from voicegame.hearing.listener import Listener
from voicegame.hearing.results import Heard, Ignored, Situation, Transcript, Unclear
from voicegame.hearing.segments.activity import ActivityDetector
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.voices import Voiceprints


@pytest.fixture(scope="module")
def voices():
    known = Voiceprints()
    for seat in VOICES:
        known.learn(seat, takes_of(seat))
    return known


@pytest.mark.parametrize("seat", VOICES)
def test_a_colour_said_first_names_the_seat(vosk_recognizer, seat):
    [shout] = listen(vosk_recognizer, recording([line(seat, f"{seat}, bake off!")], seconds=2.8))
    assert (shout.text, shout.seat, shout.tie) == ("bake off", seat, False)
    assert shout.onset == pytest.approx(START, abs=0.04)


@pytest.mark.parametrize(("first", "second"), [("red", "yellow"), ("blue", "green")])
def test_the_first_colour_wins_though_a_louder_one_drowns_it(vosk_recognizer, first, second):
    lines = [
        line(first, f"{first} bake off!", peak=0.15),
        line(second, f"{second} bake off!", lag=0.3, peak=0.45),
    ]
    assert claims(listen(vosk_recognizer, recording(lines, seconds=3)))[0] == (first, False)


def test_a_colour_said_softly_before_a_loud_cry_counts(vosk_recognizer):
    lines = [line("green", "Green", peak=0.06), line("green", lag=0.45, peak=0.4)]
    [shout] = listen(vosk_recognizer, recording(lines, seconds=3))
    assert (shout.seat, shout.tie) == ("green", False)
    assert shout.onset == pytest.approx(START, abs=0.04)


def test_a_first_colour_that_is_drowned_at_once_is_never_the_second(vosk_recognizer):
    lines = [line("green", "Green bake off!", peak=0.12), line("red", "Red bake off!", 0.1, 0.36)]
    first, *_ = claims(listen(vosk_recognizer, recording(lines, seconds=3)))
    assert first in [("green", False), (None, True)]


def test_a_remark_before_a_shout_is_not_its_colour(vosk_recognizer):
    lines = [line("red", "Hurry!", lag=-0.3), line("blue", "Blue bake off!", lag=0.7)]
    [shout] = listen(vosk_recognizer, recording(lines, seconds=3.5), racing=True)
    assert shout.seat == "blue"
    assert shout.onset == pytest.approx(START + 0.7, abs=0.04)


def test_a_polite_shout_is_one_claim(vosk_recognizer):
    track = recording([line("red", "Red, bake off, please.")], seconds=3.4)
    assert claims(listen(vosk_recognizer, track)) == [("red", False)]


def test_a_clatter_after_a_shout_does_not_delay_it(vosk_recognizer):
    lines = [line("blue", speed=260), ("sink", clatter(1.5), 0.3, 1.0)]
    [shout] = listen(vosk_recognizer, recording(lines, seconds=3))
    assert shout.decided - shout.end < 0.25


@pytest.mark.parametrize("peak", [0.01, 0.8])
def test_a_bare_shout_has_no_seat_and_the_same_onset_at_any_loudness(vosk_recognizer, peak):
    [shout] = listen(vosk_recognizer, recording([line("green", peak=peak)]))
    assert (shout.seat, shout.tie) == (None, False)
    assert shout.onset == pytest.approx(START, abs=0.012)


def test_a_clatter_just_before_a_shout_is_not_its_onset(vosk_recognizer):
    knock = np.random.default_rng(2).standard_normal(400) * np.exp(-np.arange(400) / 80)
    [shout] = listen(vosk_recognizer, recording([("sink", knock, -0.2, 0.3), line("red")]))
    assert shout.onset == pytest.approx(START, abs=0.015)


@pytest.mark.parametrize(
    "text", ["Take your coat off.", "We could watch the bake off on television after dinner."]
)
def test_talk_is_not_a_shout(vosk_recognizer, text):
    assert listen(vosk_recognizer, recording([line("green", text)], seconds=5)) == []


@pytest.mark.parametrize("text", ["Wake up.", "Big dog."])
def test_a_faint_likeness_to_the_cry_is_not_a_shout(vosk_recognizer, text):
    assert listen(vosk_recognizer, recording([line("yellow", text)], seconds=3)) == []


@pytest.mark.parametrize("seat", VOICES)
def test_an_enrolled_voice_names_the_seat(vosk_recognizer, voices, seat):
    track = recording([line(seat, speed=150, pitch=53, peak=0.1)])
    assert claims(listen(vosk_recognizer, track, voices=voices)) == [(seat, False)]


def test_the_first_voice_wins_though_a_louder_one_follows(vosk_recognizer, voices):
    track = recording([line("blue", peak=0.15), line("red", lag=0.15, peak=0.4)])
    assert claims(listen(vosk_recognizer, track, voices=voices))[0] == ("blue", False)


def test_a_colour_overrules_the_voice(vosk_recognizer, voices):
    track = recording([line("red", "Yellow, bake off!")], seconds=2.8)
    assert claims(listen(vosk_recognizer, track, voices=voices)) == [("yellow", False)]


def test_twins_roll_off(vosk_recognizer):
    twins = Voiceprints()
    twins.learn("red", takes_of("red"))
    twins.learn("blue", takes_of("red"))
    track = recording([line("red")])
    assert claims(listen(vosk_recognizer, track, voices=twins)) == [(None, True)]


@pytest.mark.parametrize("told", [True, False])
def test_a_shout_is_heard_through_the_bell(vosk_recognizer, told):
    bell = soxr.resample(*soundfile.read(shipped("audio") / "bell-red.wav", dtype="float32"), RATE)
    lines = [("speaker", bell, -0.3, 0.3), line("red", "Red, bake off!")]
    playback = np.pad(bell, (round((START - 0.35) * RATE), 3 * RATE)) if told else None
    heard = listen(vosk_recognizer, recording(lines, seconds=2.8), racing=True, playback=playback)
    assert claims(heard) == [("red", False)]
    assert heard[0].onset == pytest.approx(START, abs=0.05)


def test_a_voice_can_be_learnt_from_the_last_sound(vosk_recognizer):
    listener, learnt = Listener(vosk_recognizer, BOOK, RATE), Voiceprints()
    for seat in ("red", "blue"):
        assert listener.feed(recording([line(seat)]))
        learnt.learn(seat, [listener.last_sound])
    listener.know(learnt)
    assert claims(listener.feed(recording([line("blue", speed=180)]))) == [("blue", False)]


@pytest.mark.parametrize("racing", [True, False])
@pytest.mark.parametrize("cheer", ["Yes!", "Oh no!", "Go go go!", "Ha ha ha!"])
def test_a_cheer_neither_claims_nor_hides_a_shout(vosk_recognizer, cheer, racing):
    cheering = line("yellow", cheer, lag=-0.5)
    lag = len(cheering[1]) / RATE - 0.5
    lines = [cheering, line("red", "Red bake off!", lag), line("blue", "Blue bake off!", lag + 0.4)]
    heard = listen(vosk_recognizer, recording(lines, seconds=4.2), racing=racing)
    assert claims(heard)[0] == ("red", False)
    assert heard[0].onset == pytest.approx(START + lag, abs=0.1)


def test_cheers_alone_claim_nothing(vosk_recognizer):
    lines = [line("yellow", "Yes!"), line("red", "Go go go!", 0.3)]
    assert claims(listen(vosk_recognizer, recording(lines, seconds=3), racing=True)) == []


def test_a_name_said_first_names_the_seat(vosk_recognizer):
    book = phrasebook("bakeoff", {"red": "Grandpa", "blue": "Lucy"})
    lines = [line("blue", "Lucy, bake off!"), line("red", "Grandpa, bake off!", 0.6)]
    heard = listen(vosk_recognizer, recording(lines, seconds=3.4), racing=True, book=book)
    assert claims(heard)[0] == ("blue", False)


def test_a_seat_that_may_not_shout_yet_is_still_heard(vosk_recognizer):
    track = recording([line("green", "Green, bake off!")], seconds=2.8)
    assert claims(listen(vosk_recognizer, track, racing=True, racers=("red",))) == [
        ("green", False)
    ]


def test_a_first_name_counts_though_a_breath_parts_it_from_the_cries(vosk_recognizer):
    lines = [
        line("green", "Green!"),
        line("yellow", "Yellow!", 0.45),
        line("green", lag=1.25),
        line("yellow", lag=1.3),
    ]
    heard = listen(vosk_recognizer, recording(lines, seconds=3.6), racing=True)
    assert claims(heard)[0] == ("green", False)


def test_talk_in_a_race_claims_nothing(vosk_recognizer):
    texts = ["We have had enough of that.", "Take the dog for a walk.", "They all ran off again."]
    for seat, text in zip(VOICES, texts, strict=False):
        track = recording([line(seat, text)], seconds=3.4)
        assert claims(listen(vosk_recognizer, track, racing=True)) == [], text


def test_a_name_keeps_its_onset_while_its_cry_is_awaited(vosk_recognizer):
    track = recording([line("green", "Green!"), line("green", lag=0.95)], seconds=3.4)
    [shout] = listen(vosk_recognizer, track, racing=True)
    assert (shout.seat, shout.onset) == ("green", pytest.approx(START, abs=0.05))


def test_a_shout_that_counts_is_heard_after_one_that_came_too_soon(vosk_recognizer):
    lines = [line("green", "Green bake off!"), line("blue", "Blue bake off!", 0.5)]
    early, due = listen(vosk_recognizer, recording(lines, seconds=3.2), True, racers=("blue",))
    assert early.seat != due.seat == "blue"
    assert due.onset == pytest.approx(START + 0.5, abs=0.08)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([("blue", "Blue, bake off!")], ("blue", False)),
        ([("red", "Bake off!")], (None, False)),
        ([("yellow", "Go go go!", -0.5), ("red", "Red bake off!", 0.1)], (None, True)),
    ],
)
def test_with_no_second_pass_only_a_plain_colour_is_named(first_pass_alone, lines, expected):
    track = recording([line(*each) for each in lines], seconds=3)
    assert claims(listen(first_pass_alone, track, racing=True)) == [expected]


def test_with_no_second_pass_a_name_counts_after_a_shout_that_came_too_soon(first_pass_alone):
    lines = [line("red", "Red bake off!"), line("yellow", "Yellow bake off!", 0.4)]
    heard = listen(first_pass_alone, recording(lines, seconds=3.4), True, racers=("yellow",))
    assert claims(heard) == [("red", False), (None, True)]


def after_reds_bell(recognizer, track, narrated_until=0):
    """Each result, with the time at which it came."""
    listener, found = Listener(recognizer, BOOK, RATE), []
    for start in range(0, len(track), 320):
        racers = ("red",) if start > RATE // 5 else ()
        narration = "Say red, bake off." if start < narrated_until * RATE else ""
        listener.attend_to(Situation(False, True, narration, racers=racers))
        found += [(start / RATE, each) for each in listener.feed(track[start : start + 320])]
    return found


def test_speech_after_a_bell_that_gives_no_shout_is_asked_for_again(vosk_recognizer):
    garbled = line("red", "Bread basket!")
    [(at, result)] = after_reds_bell(vosk_recognizer, recording([garbled], seconds=4))
    assert isinstance(result, Unclear)
    assert 0.8 < at - START - len(garbled[1]) / RATE < 1.6


def test_a_cheer_is_not_asked_for_again_over_the_shout_that_follows_it(vosk_recognizer):
    cheer = line("yellow", "Fantastic!")
    lines = [cheer, line("red", "Red, bake off!", len(cheer[1]) / RATE + 0.6)]
    [(_, shout)] = after_reds_bell(vosk_recognizer, recording(lines, seconds=5.5))
    assert shout.seat == "red"


@pytest.fixture
def nothing_is_speech(monkeypatch):
    monkeypatch.setattr(ActivityDetector, "_detect", lambda *given, **named: None)


def test_a_shout_that_was_taken_for_noise_is_found_after_a_bell(vosk_recognizer, nothing_is_speech):
    track = recording([line("red", "Red, bake off!")], seconds=7)
    [(at, shout)] = after_reds_bell(vosk_recognizer, track)
    assert (shout.seat, shout.tie) == ("red", False)
    assert at < 2.5


@pytest.mark.parametrize("words", ["Come on!", "Bread basket!"])
def test_no_other_sound_that_was_taken_for_noise_is(vosk_recognizer, nothing_is_speech, words):
    assert after_reds_bell(vosk_recognizer, recording([line("red", words)], seconds=5)) == []


def test_nor_is_the_narrators_own_cry(vosk_recognizer, nothing_is_speech):
    track = recording([line("red", "Red, bake off!")], seconds=7)
    assert after_reds_bell(vosk_recognizer, track, narrated_until=2) == []


def test_nor_when_other_speech_ends_just_after_it(vosk_recognizer, nothing_is_speech, monkeypatch):
    cry, feed = line("red", "Red, bake off!"), CommandDetector.feed
    ended = START + len(cry[1]) / RATE
    due = [Unclear(ended)]

    def with_a_mumble(detector, samples):
        reports = feed(detector, samples)
        return [due.pop()] if due and not detector.situation.narration else reports

    monkeypatch.setattr(CommandDetector, "feed", with_a_mumble)
    found = after_reds_bell(vosk_recognizer, recording([cry], seconds=7), narrated_until=ended)
    assert [type(each) for _, each in found] == [Unclear]


@pytest.mark.parametrize("racers", [(), ("red", "blue")])
def test_talk_in_a_race_gets_no_answer_when_no_bell_has_rung(vosk_recognizer, racers):
    listener = Listener(vosk_recognizer, BOOK, RATE)
    listener.attend_to(Situation(question_open=False, racing=True, racers=racers))
    assert listener.feed(recording([line("red", "Bread basket!")], seconds=4)) == []


@pytest.mark.parametrize(("talk_ends", "claimed"), [(-9, True), (0.5, False)])
def test_shouts_taken_for_talk_are_read_again_unless_a_conversation_is_going_on(
    vosk_recognizer, monkeypatch, talk_ends, claimed
):
    detector = CommandDetector(vosk_recognizer, BOOK)
    detector.feed(recording([line("red", "Red, bake off!")], seconds=2.8)[:, 0])
    reports = [Ignored(talk_ends - 4, talk_ends, 1), Ignored(START + 0.2, START + 1.2, 2.8)]
    monkeypatch.setattr(detector, "finish", lambda: reports)
    microphone = OneMicrophone(detector)
    microphone.use(ShoutReader(vosk_recognizer, BOOK))
    assert claims(microphone.finish()) == [("red", False)] * claimed


def test_after_a_bell_a_shout_is_heard_though_both_passes_took_it_for_talk(
    vosk_recognizer, monkeypatch
):
    monkeypatch.setattr(vosk_recognizer, "read", lambda *given: Transcript((), 0.0))
    monkeypatch.setattr(vosk_recognizer.second, "read", lambda *given: {"bread basket": 0.0})
    track, bell = recording([line("red", "Red, bake off!")], seconds=3), RATE // 5
    listener = Listener(vosk_recognizer, BOOK, RATE)
    listener.attend_to(Situation(racing=True))
    listener.feed(track[:bell])
    listener.attend_to(Situation(racing=True, racers=("red",)))
    heard = [found for found in listener.feed(track[bell:]) if isinstance(found, Heard)]
    assert claims(heard) == [("red", False)]


@pytest.mark.parametrize(("racers", "readings"), [((), 0), (("red",), 1)])
def test_a_click_is_read_as_a_race_only_once_somebody_may_shout(
    vosk_recognizer, monkeypatch, racers, readings
):
    detector, read = CommandDetector(vosk_recognizer, BOOK), []
    detector.attend_to(Situation(racing=True, racers=racers))
    microphone = OneMicrophone(detector)
    microphone.use(reader := ShoutReader(vosk_recognizer, BOOK))
    microphone.feed(recording([], seconds=2))
    monkeypatch.setattr(detector, "finish", lambda: [Ignored(1.0, 1.05, 1.5)])
    monkeypatch.setattr(reader, "read_race", read.append)
    microphone.finish()
    assert len(read) == readings
