import math
from itertools import permutations
from random import Random

import pytest

from tests.games.bakeoff.kitchen import ALL_OF_CAKE, CAKE, FUDGE, PANCAKES, Kitchen
from voicegame.engine.rules import SEATS, Chance, Command, Source
from voicegame.engine.timeline import Timeline
from voicegame.games.bakeoff.bot import bot
from voicegame.games.bakeoff.rules import RULES


def verdict_of(game, *shouts):
    """Shouts are (seconds from now, seat) and perhaps True for a tie."""
    for delay, seat, *tie in shouts:
        game.play(Command("shout", {"tie": bool(tie)}, seat, game.now + delay, Source.VOICE))
    game.wait(3)
    return game.named("verdict")[-1] if game.named("verdict") else None


def racing(*finishers, seats="red blue green", **rules):
    game = Kitchen(CAKE, PANCAKES, seats=seats, **rules)
    game.race(*finishers)
    return game


def test_one_roll_starts_everyone_and_each_seat_rolls_once_a_second_staggered():
    game = Kitchen(CAKE)
    game.wait(3)
    assert not game.named("rolled")
    game.do("roll")
    game.wait(2.2)
    rolls = [(roll["seat"], roll["fell"]) for roll in game.named("rolled")]
    assert rolls == [("red", 3.5), ("blue", 4.0), ("red", 4.5), ("blue", 5.0)]


def test_the_stagger_favours_no_seat():
    firsts = []
    for seed in range(200):
        game = Kitchen(CAKE)
        game.match.chance = Chance(seed)
        game.race()
        firsts.append(game.named("rolled")[0]["seat"])
    assert 80 <= firsts.count("red") <= 120


def test_seats_keep_their_hits_and_rivals_roll_on_until_a_shout_counts():
    game = Kitchen(CAKE, PANCAKES)
    game.load("red", "egg egg milk butter", "sugar flour")
    game.do("roll")
    game.wait(5)
    assert [roll["kept"] for roll in game.named("rolled") if roll["seat"] == "red"] == [
        [],
        ["egg", "milk"],
    ]
    assert game.view.dice["blue"].rolls == 5


def test_the_first_to_shout_takes_two_points_and_the_turn_goes_on_whoever_won():
    game = racing("red", "blue")
    verdict = verdict_of(game, (0, "blue"), (0.1, "red"))
    assert (verdict["winner"], verdict["margin"]) == ("blue", 0.1)
    assert (game.view.scores["blue"], game.view.seat, game.view.card.name) == (2, "red", "Pancakes")


@pytest.mark.parametrize(("after_bell", "counts"), [(0.149, False), (0.151, True)])
def test_a_shout_counts_only_from_015_seconds_after_the_bell(after_bell, counts):
    game = Kitchen(CAKE, PANCAKES)
    game.load("red", ALL_OF_CAKE)
    game.do("roll")
    game.wait(0.5)
    assert bool(verdict_of(game, (after_bell, "red"))) == counts


def test_the_bell_counts_from_when_it_left_the_speaker():
    game = Kitchen(CAKE, PANCAKES)
    game.load("red", ALL_OF_CAKE)
    game.do("roll")
    game.play(Command("fall", seat="red", at=0.5, source=Source.CLOCK, lag=0.2))
    assert verdict_of(game, (0.8, "red")) is None


def test_a_bare_shout_belongs_to_the_only_person_who_qualifies():
    assert verdict_of(racing("blue", "green", bots="green"), (0, None))["winner"] == "blue"


def test_an_early_shout_from_nobody_known_is_refused_and_freezes_nobody():
    game = racing()
    assert game.do("shout") == "too_early"
    assert not game.named("frozen")


def test_an_early_shout_freezes_its_seat_for_two_seconds():
    game = racing()
    game.do("shout", "red")
    rolls = game.view.dice["red"].rolls
    game.wait(1.99)
    assert game.view.dice["red"].rolls == rolls
    game.wait(0.02)
    assert game.view.dice["red"].rolls == rolls + 1


def test_shouting_without_pause_does_not_pay():
    game = Kitchen(CAKE, PANCAKES)
    game.load("red", ALL_OF_CAKE)
    game.do("roll")
    for _ in range(30):
        game.do("shout", "red")
        game.wait(0.6)
    assert game.view.scores["red"] == 0


def test_a_seat_that_jumped_its_bell_must_wait_out_the_freeze():
    game = Kitchen(CAKE, PANCAKES)
    game.load("red", ALL_OF_CAKE)
    game.do("roll")
    game.wait(0.55)
    game.do("shout", "red")
    game.wait(1)
    assert game.do("shout", "red") == "frozen"
    assert verdict_of(game, (1.01, "red"))["winner"] == "red"


@pytest.mark.parametrize(
    ("shouts", "in_doubt"),
    [
        ([(0, "red"), (0.005, "blue")], ["red", "blue"]),
        ([(0, "red", True), (0.1, "green", True)], ["red", "green"]),
        ([(0, None)], ["red", "blue", "green"]),
        ([(0, "red", True)], ["red", "blue", "green"]),
    ],
)
def test_seats_in_doubt_roll_off_until_exactly_one_shows_a_face_of_the_recipe(shouts, in_doubt):
    game = racing("red", "blue", "green")
    winner = verdict_of(game, *shouts)["winner"]
    [roll_off] = game.named("roll_off")
    assert roll_off["seats"] == in_doubt
    assert [seat for seat, face in roll_off["faces"].items() if face in CAKE["recipe"]] == [winner]


def test_a_clear_first_shout_wins_whatever_the_muddle_behind_it():
    game = racing("red", "blue", "green")
    assert (
        verdict_of(game, (0, "green"), (0.3, "red", True), (0.31, None, True))["winner"] == "green"
    )
    assert not game.named("roll_off")


@pytest.mark.parametrize(("late_by", "winner"), [(0.9, "blue"), (1.1, "red")])
def test_a_head_start_counts_a_shout_as_that_much_earlier(late_by, winner):
    game = racing("red", "blue", head_start_blue=1)
    game.do("shout", "red", Source.KEY)
    game.wait(late_by)
    game.do("shout", "blue")
    assert verdict_of(game)["winner"] == winner


def test_if_the_timer_rings_the_race_is_finished_before_the_next_turn():
    game = Kitchen(CAKE, FUDGE, timer=5)
    game.race("red")
    game.wait(6)
    assert (len(game.named("time_up")), game.view.seat) == (1, "red")
    verdict_of(game, (0, "red"))
    assert (game.view.scores["red"], game.view.seat, game.view.card.name) == (2, "blue", "Fudge")


def test_if_nobody_shouts_for_ten_seconds_the_narrator_prompts_and_then_pauses():
    game = racing("red")
    game.wait(8.4)
    assert not game.named("prompted")
    game.wait(0.2)
    assert game.named("prompted") and not game.named("stalled")
    game.wait(10)
    assert game.named("stalled")


def test_bots_shout_between_06_and_2_seconds_after_completing_by_strength():
    game = racing("green", bots="green")
    bell = game.view.dice["green"].complete_at
    delays = [
        [bot(game.view, "green", strength, Chance(seed)).at - bell for seed in range(30)]
        for strength in ("sharp", "steady", "gentle")
    ]
    bounds = [bound for each in delays for bound in (min(each), max(each))]
    assert bounds == sorted(bounds) and bounds[0] >= 0.6 and bounds[-1] <= 2


def test_in_the_seats_style_a_seat_rolls_only_when_asked_and_a_key_is_no_quicker_than_a_voice():
    game = Kitchen(CAKE, seats="red blue green", race_style="seats")
    game.play(Command("roll", seat="red", source=Source.KEY))
    game.play(Command("roll", seat="blue", source=Source.VOICE, lag=0.6))
    assert game.do("roll", "red") == "still_rolling"
    game.wait(5)
    assert [(r["seat"], r["fell"]) for r in game.named("rolled")] == [("red", 0.7), ("blue", 0.7)]


def test_in_the_seats_style_a_roll_from_nobody_known_rolls_for_every_person():
    game = Kitchen(CAKE, race_style="seats")
    game.do("roll")
    game.wait(5)
    assert [roll["seat"] for roll in game.named("rolled")] == ["red", "blue"]


def test_with_real_dice_a_wrong_claim_in_a_tie_break_can_be_taken_back():
    game = Kitchen(CAKE, CAKE, race_style="real dice")
    for seat in ("red", "blue", "red"):
        game.wait(10)
        game.race()
        verdict_of(game, (0, seat))
    game.do("undo")
    verdict_of(game, (0, "blue"))
    game.wait(10)
    assert game.match.result.winner == "blue"


def test_with_real_dice_the_game_only_judges_the_shout():
    game = racing(race_style="real dice")
    assert not game.named("rolled")
    assert game.do("shout") == "who_shouted"
    assert verdict_of(game, (0, "green"), (0.2, "red"))["winner"] == "green"
    game.do("undo")
    assert verdict_of(game, (0, "red"))["winner"] == "red"
    assert game.view.scores == {"red": 2, "blue": 0, "green": 0}


def run_through_timeline(game, arrivals, dead_microphone=False):
    """Arrivals are (when recognised, command). Returns the verdict and when it came."""
    timeline, pending = Timeline(), list(arrivals)
    for step in range(1, 300):
        now = game.now + step * 0.02
        for arrival in [arrival for arrival in pending if arrival[0] <= now]:
            pending.remove(arrival)
            timeline.add(arrival[1])
        heard_until = -math.inf if dead_microphone else min([now, *(c.at for _, c in pending)])
        while command := timeline.next(now, heard_until, RULES.alarms(game.match.state)):
            game.play(command)
        if game.named("verdict"):
            return game.named("verdict")[0], now - game.now
    return None, math.inf


def shouts_at(onsets, seats):
    return [
        Command("shout", {}, seat, 2 + onset, Source.VOICE, contested=True)
        for onset, seat in zip(onsets, seats, strict=True)
    ]


@pytest.mark.parametrize("seed", range(12))
def test_the_order_in_which_results_arrive_never_changes_the_winner(seed):
    luck = Random(seed)
    shouts = shouts_at([luck.choice([0.1, luck.uniform(0, 0.5)]) for _ in SEATS], SEATS)
    finishers = luck.sample(SEATS, 3)
    winners = set()
    for delays in permutations((2.6, 3.0, 3.5, 4.2)):
        game = racing(*finishers, seats=" ".join(SEATS))
        winners.add(run_through_timeline(game, zip(delays, shouts, strict=True))[0]["winner"])
    assert len(winners) == 1 and winners <= set(finishers)


@pytest.mark.parametrize("seats", list(permutations(SEATS)))
def test_swapping_seats_swaps_the_winner(seats):
    game = racing(*SEATS, seats=" ".join(SEATS))
    shouts = shouts_at((0, 0.03, 0.06, 0.2), seats)
    assert run_through_timeline(game, [(3, shout) for shout in shouts])[0]["winner"] == seats[0]


def test_a_dead_microphone_cannot_stall_a_race():
    arrivals = [(2.7, shout) for shout in shouts_at([0], ["red"])]
    verdict, delay = run_through_timeline(racing("red"), arrivals, dead_microphone=True)
    assert verdict["winner"] == "red" and delay < 4


def test_a_voices_recognition_time_never_counts_against_it():
    key = Command("shout", {}, "blue", 2.05, Source.KEY, contested=True)
    [voice] = shouts_at([0], ["red"])
    verdict, _ = run_through_timeline(racing("red", "blue"), [(2.05, key), (3.2, voice)])
    assert (verdict["winner"], verdict["margin"]) == ("red", 0.05)
