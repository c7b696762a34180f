import numpy as np
import pytest

from tests.hearing import sounds
from tests.hearing.shouts.stage import BOOK, RATE, START, claims, line, listen, recording
from voicegame.hearing.channels.burst import Burst
from voicegame.hearing.channels.nearness import Nearness, whose_microphone
from voicegame.hearing.listener import Listener
from voicegame.hearing.results import Situation, Unclear

TWO, FOUR = ("red", "blue"), ("red", "blue", "green", "yellow")


@pytest.mark.parametrize(("first", "second"), [TWO, TWO[::-1]])
def test_the_first_wins_though_quieter_and_slower(vosk_recognizer, first, second):
    lines = [line(first, peak=0.16, speed=125), line(second, lag=0.03, peak=0.5, speed=200)]
    heard = listen(vosk_recognizer, recording(lines, TWO), seats=TWO)
    assert claims(heard) == [(first, False), (second, False)]
    assert [shout.onset for shout in heard] == pytest.approx([START, START + 0.03], abs=0.012)
    assert heard[0].decided < START + len(lines[0][1]) / 16000 + 0.5


def test_swapping_channels_swaps_the_winner(vosk_recognizer):
    seats = FOUR[:3]
    track = recording([line("red", peak=0.2), line("green", lag=0.06, peak=0.4)], seats)
    for order in ([0, 1, 2], [2, 0, 1], [1, 2, 0]):
        heard = listen(vosk_recognizer, track[:, order], seats=seats)
        assert claims(heard) == [(seats[order.index(0)], False), (seats[order.index(2)], False)]


@pytest.mark.parametrize("ring", [0.0, 0.015, 0.04])
def test_one_shout_makes_one_claim(vosk_recognizer, ring):
    track = recording([line("green")], FOUR, ring=ring)
    assert claims(listen(vosk_recognizer, track, seats=FOUR)) == [("green", False)]


def test_a_late_reflection_near_a_neighbour_makes_no_claim(vosk_recognizer):
    _, dry, *_ = shout = line("red")
    track = recording([shout, ("blue", dry, 0.1, 0.07)], TWO, ring=0.02)
    assert claims(listen(vosk_recognizer, track, seats=TWO)) == [("red", False)]


def test_shouts_at_the_same_moment_tie(vosk_recognizer):
    track = recording([line("red"), line("blue", lag=0.003)], TWO)
    assert sorted(claims(listen(vosk_recognizer, track, seats=TWO))) == [
        ("blue", True),
        ("red", True),
    ]


@pytest.mark.parametrize("dead", [0.0, np.nan, "hiss"])
def test_a_dead_microphone_stalls_nothing(vosk_recognizer, dead):
    seats = FOUR[:3]
    track = recording([line("green"), line("red", lag=0.05)], seats)
    track[:, 1] = np.random.default_rng(1).normal(0, 0.002, len(track)) if dead == "hiss" else dead
    assert claims(listen(vosk_recognizer, track, seats=seats)) == [("green", False), ("red", False)]


def test_microphones_stay_in_step_when_only_one_hears_the_loudspeaker(vosk_recognizer):
    played = sounds.track("Everyone rolls. With every face, shout.", 2.5, hiss=0)
    sound = recording([line("blue", lag=2.4)], TWO, len(played) / RATE)
    sound[:, 0] += 0.3 * sounds.echo_of(played)
    listener, heard = Listener(vosk_recognizer, BOOK, RATE, 2, seats=TWO), []
    for start in range(0, len(sound), 320):
        if (behind := start - 640) >= 0:
            listener.played(played[behind : behind + 320], RATE, behind / RATE)
        heard += listener.feed(sound[start : start + 320])
    assert claims(heard + listener.finish()) == [("blue", False)]


def test_a_shout_near_no_microphone_is_given_to_nobody(vosk_recognizer):
    track = recording([line("green")], TWO)
    assert claims(listen(vosk_recognizer, track, seats=TWO)) == [(None, True)]


def test_a_microphone_turned_far_down_keeps_its_player(vosk_recognizer):
    track = recording([line("blue")], TWO) * np.float32([1, 0.08])
    assert claims(listen(vosk_recognizer, track, seats=TWO)) == [("blue", False)]
    assert whose_microphone(track) == 1


def test_an_unused_channel_is_not_heard(vosk_recognizer):
    track = recording([line("blue")], ("red", None, "blue"))
    heard = listen(vosk_recognizer, track, seats=("red", None, "blue"))
    assert claims(heard) == [("blue", False)]


def test_a_command_comes_once_with_its_seat(vosk_recognizer):
    heard = listen(
        vosk_recognizer, recording([line("blue", "What do I need?")], FOUR, 2.8), seats=FOUR
    )
    assert [(found.seat, found.text) for found in heard] == [("blue", "what do i need")]


def test_two_players_roll_at_once(vosk_recognizer):
    track = recording([line("red", "Roll again!"), line("blue", "Roll again!", lag=0.1)], TWO)
    heard = listen(vosk_recognizer, track, racing=True, seats=TWO)
    assert [(found.seat, found.text[:4]) for found in heard] == [("red", "roll"), ("blue", "roll")]


@pytest.mark.parametrize("text", ["Roll!", "I think the cat wants her dinner now."])
def test_a_neighbour_who_says_something_else_makes_no_claim(vosk_recognizer, text):
    lag = 0.1 if text == "Roll!" else 0.9
    track = recording([line("red", text), line("blue", lag=lag)], TWO, 4)
    assert claims(listen(vosk_recognizer, track, racing=True, seats=TWO)) == [("blue", False)]


def test_races_follow_one_another(vosk_recognizer):
    lines = [line("red"), line("blue", lag=0.05), line("blue", lag=1.8), line("red", lag=1.85)]
    heard = listen(vosk_recognizer, recording(lines, TWO, 4.2), seats=TWO)
    assert [seat for seat, _ in claims(heard)] == ["red", "blue", "blue", "red"]


def test_a_player_finds_their_microphone_by_speaking():
    for channel, seat in enumerate(FOUR):
        assert whose_microphone(recording([line(seat)], FOUR)) == channel


def test_no_microphone_is_named_when_that_is_unclear():
    one = recording([line("red")])
    assert whose_microphone(np.hstack([one, one])) is None
    assert whose_microphone(recording([line("red"), line("blue")], TWO)) is None
    assert whose_microphone(np.zeros((8000, 2), np.float32)) is None
    assert whose_microphone(np.zeros((0, 2), np.float32)) is None


def test_a_command_from_across_the_room_comes_once(vosk_recognizer):
    track = recording([line("green", "What do I need?")], TWO, 2.8, ring=0)
    heard = listen(vosk_recognizer, track, seats=TWO)
    assert [(found.seat, found.text) for found in heard] == [(None, "what do i need")]


@pytest.mark.parametrize("cheer", ["Come on!", "Oh no!"])
def test_a_neighbour_who_exclaims_first_forces_no_roll_off(vosk_recognizer, cheer):
    track = recording([line("red", cheer, peak=0.15), line("blue", lag=0.08, peak=0.4)], TWO)
    assert claims(listen(vosk_recognizer, track, racing=True, seats=TWO)) == [("blue", False)]


@pytest.mark.parametrize(("cheer", "peak"), [("Hooray!", 0.08), ("Yes!", 0.15)])
def test_a_soft_shout_under_a_loud_cheer_keeps_its_seat(vosk_recognizer, cheer, peak):
    lines = [line("red", cheer, -0.1, 0.5), line("blue", peak=peak)]
    heard = listen(vosk_recognizer, recording(lines, TWO, 3.2, ring=0.02), racing=True, seats=TWO)
    assert claims(heard) == [("blue", False)]


@pytest.mark.parametrize(("racers", "answers"), [(("red",), 1), (("blue",), 0)])
def test_a_cry_that_comes_to_no_claim_is_asked_for_again_if_it_would_have_counted(
    vosk_recognizer, monkeypatch, racers, answers
):
    monkeypatch.setattr(Burst, "shouts", lambda *given, **named: [])
    listener = Listener(vosk_recognizer, BOOK, RATE, 2, seats=TWO)
    listener.attend_to(Situation(question_open=False, racing=True, racers=racers))
    assert list(map(type, listener.feed(recording([line("red")], TWO)))) == [Unclear] * answers


def mistime_blue(monkeypatch, seconds):
    onset = Nearness.onset

    def moved(self, channel, *given):
        return onset(self, channel, *given) + seconds * channel

    monkeypatch.setattr(Nearness, "onset", moved)


def test_a_word_read_in_the_noise_before_its_players_voice_does_not_win(
    first_pass_alone, monkeypatch
):
    mistime_blue(monkeypatch, -0.35)
    track = recording([line("red"), line("blue", lag=0.1)], TWO)
    assert claims(listen(first_pass_alone, track, seats=TWO)) == [("blue", True), ("red", True)]


@pytest.mark.parametrize(("order", "error"), [(TWO, -0.35), (TWO[::-1], 0.12)])
def test_the_second_pass_orders_shouts_whose_levels_mislead(
    vosk_recognizer, monkeypatch, order, error
):
    mistime_blue(monkeypatch, error)
    track = recording([line(order[0]), line(order[1], lag=0.06)], TWO)
    assert claims(listen(vosk_recognizer, track, seats=TWO)) == [(seat, False) for seat in order]


def test_a_first_shout_too_drowned_for_a_claim_is_rolled_off(vosk_recognizer, monkeypatch):
    claimed = Burst._claims
    monkeypatch.setattr(Burst, "_claims", lambda self, c, *rest: claimed(self, c, *rest) * c)
    track = recording([line("red", peak=0.15), line("blue", lag=0.07, peak=0.4)], TWO)
    assert claims(listen(vosk_recognizer, track, seats=TWO)) == [("red", True), ("blue", True)]


def test_no_shout_is_claimed_where_no_word_of_the_cry_was_read(vosk_recognizer, monkeypatch):
    monkeypatch.setattr(Burst, "_shouted", lambda *given: 1.5)
    track = recording([line("red", "Hmm."), line("blue", "Hmm.", lag=0.1)], TWO)
    assert claims(listen(vosk_recognizer, track, racing=True, seats=TWO)) == []
