from collections import Counter

import pytest

from tests.games.bakeoff.kitchen import ALL_OF_PANCAKES, BURNT, CAKE, FUDGE, PANCAKES, Kitchen
from voicegame.engine.rules import Command, Source
from voicegame.games.bakeoff.deck import read_deck
from voicegame.games.bakeoff.events import GameOver


def test_the_deck_is_24_solo_bakes_12_races_and_4_overbaked():
    shapes = Counter(
        (card["type"], *sorted(Counter(card["recipe"]).values())) for card in read_deck()
    )
    assert shapes == {
        ("solo", 1, 2): 12,
        ("solo", 1, 1, 2): 12,
        ("bakeoff", 1, 1, 1, 1): 12,
        ("overbaked",): 4,
    }
    assert len({card["dessert"] for card in read_deck()}) == 40


def test_the_chosen_seat_starts_and_play_goes_clockwise():
    game = Kitchen(PANCAKES, seats="red green yellow", first="green")
    game.wait(181)
    assert [turn["seat"] for turn in game.named("turn")] == ["green", "yellow", "red", "green"]


def test_a_turn_lasts_sixty_seconds_with_warnings_at_thirty_and_ten():
    game = Kitchen(PANCAKES)
    game.wait(59.9)
    assert [warning["seconds"] for warning in game.named("warning")] == [30, 10]
    assert game.view.seat == "red"
    game.wait(0.1)
    assert game.view.seat == "blue"


def test_a_short_timer_gives_no_warning_longer_than_itself():
    game = Kitchen(PANCAKES, timer=20)
    game.wait(19)
    assert [warning["seconds"] for warning in game.named("warning")] == [10]


def test_a_player_rolls_four_dice_less_those_kept_as_often_as_they_like():
    game = Kitchen(PANCAKES)
    game.roll("egg milk milk sugar")
    game.do("keep")
    for _ in range(20):
        game.do("roll")
    assert [len(roll["faces"]) for roll in game.named("rolled")] == [4] + [3] * 20
    assert game.named("rolled")[-1]["kept"] == ["egg"]


def test_keep_sets_aside_every_needed_die_and_no_more():
    game = Kitchen(PANCAKES)
    game.roll("egg egg egg sugar")
    game.do("keep")
    assert game.view.dice["red"].kept == ("egg", "egg")


def test_keeping_a_named_face_sets_aside_only_that_face():
    game = Kitchen(PANCAKES)
    game.roll("egg flour milk milk")
    game.do("keep", faces=["flour"])
    assert game.view.dice["red"].kept == ("flour",)


def test_keep_and_roll_does_both_steps_and_with_nothing_to_keep_just_rolls():
    game = Kitchen(PANCAKES)
    game.roll("egg milk milk milk")
    game.do("keep_and_roll")
    game.do("keep_and_roll")
    assert [roll["kept"] for roll in game.named("rolled")] == [[], ["egg"], ["egg"]]


def test_a_die_that_is_not_needed_is_refused_with_the_reason():
    game = Kitchen(PANCAKES)
    assert game.do("keep") == "not_rolled"
    game.roll("flour flour milk milk")
    game.do("keep")
    before = game.view
    assert game.do("keep", faces=["milk"]) == "not_in_recipe"
    assert game.do("keep", faces=["flour"]) == "have_enough"
    assert game.do("keep", faces=["egg"]) == "not_showing"
    assert game.do("keep_and_roll", faces=["milk"]) == "not_in_recipe"
    assert game.do("keep") == "nothing_to_keep"
    assert game.view == before


def test_auto_keep_is_a_setting_for_each_seat():
    game = Kitchen(PANCAKES, auto_keep_blue=True)
    game.roll("egg milk milk milk")
    assert game.view.dice["red"].kept == ()
    game.wait(60)
    game.roll("egg milk milk milk")
    assert game.view.dice["blue"].kept == ("egg",)


def test_with_every_symbol_showing_a_solo_bake_is_taken_for_a_point_and_the_turn_goes_on():
    game = Kitchen(PANCAKES, FUDGE)
    game.roll(ALL_OF_PANCAKES)
    assert game.view.scores == {"red": 1, "blue": 0}
    assert (game.view.seat, game.view.card.name, game.view.ends_at) == ("red", "Fudge", 60)


def test_only_the_player_whose_turn_it_is_rolls_for_a_solo_bake():
    assert Kitchen(PANCAKES).do("roll", "blue") == "not_your_turn"
    assert Kitchen(PANCAKES).do("roll", "green") == "no_such_seat"
    assert Kitchen(PANCAKES, bots="red").do("roll") == "not_your_turn"
    assert Kitchen(PANCAKES, bots="red").do("roll", "red") == "bot_seat"


def test_an_unfinished_card_stays_face_up_but_kept_dice_do_not_pass():
    game = Kitchen(PANCAKES, FUDGE)
    game.roll("egg egg milk milk")
    game.do("keep")
    game.wait(60)
    assert (game.view.card.name, game.view.dice["blue"].kept) == ("Pancakes", ())
    assert len(game.named("card")) == 1


def test_a_roll_begun_before_the_ring_is_played_and_the_next_card_is_the_next_players():
    game = Kitchen(PANCAKES, BURNT, FUDGE)
    game.wait(59.8)
    game.play(Command("ring", at=60, source=Source.CLOCK))
    game.roll(ALL_OF_PANCAKES)
    assert (game.view.scores["red"], game.view.card) == (1, None)
    game.wait(1)
    assert [turn["seat"] for turn in game.named("turn")] == ["red", "blue", "red"]


def test_a_roll_begun_in_the_last_turn_is_not_played_in_this_one():
    game = Kitchen(PANCAKES)
    game.wait(61)
    assert game.play(Command("roll", at=59.9)) == "too_late"


def test_overbaked_ends_the_turn_and_gives_the_time_left_to_the_next_player():
    game = Kitchen(PANCAKES, BURNT, FUDGE)
    game.wait(20)
    game.roll(ALL_OF_PANCAKES)
    assert (game.view.seat, game.named("turn")[-1]["seconds"]) == ("blue", 100)


def test_two_overbaked_cards_running_add_their_time_up():
    game = Kitchen(BURNT, BURNT, FUDGE, seats="red blue green")
    assert [turn["seconds"] for turn in game.named("turn")] == [60, 120, 180]


def test_the_game_ends_with_the_last_recipe_whatever_overbaked_cards_are_left():
    game = Kitchen(PANCAKES, BURNT)
    game.roll(ALL_OF_PANCAKES)
    assert game.match.result == GameOver("red", {"red": 1, "blue": 0})
    assert game.do("roll") == "game_over"


def test_with_the_timer_off_a_turn_is_one_card():
    game = Kitchen(PANCAKES, FUDGE, timer="off")
    game.wait(1000)
    game.roll(ALL_OF_PANCAKES)
    assert [(t["seat"], t["seconds"]) for t in game.named("turn")] == [
        ("red", None),
        ("blue", None),
    ]


def test_each_seat_may_have_its_own_timer():
    game = Kitchen(PANCAKES, timer=30, timer_blue=600)
    game.wait(31)
    assert [turn["seconds"] for turn in game.named("turn")] == [30, 600]


@pytest.mark.parametrize(("timer", "ends_at"), [("off", None), (120, 130), (60, 60)])
def test_a_timer_changed_in_mid_turn_starts_afresh(timer, ends_at):
    game = Kitchen(PANCAKES)
    game.wait(10)
    game.do("house_rules", timer=timer)
    assert game.view.ends_at == ends_at


def test_tied_leaders_race_on_one_bake_off_card_which_scores_nothing():
    game = Kitchen(CAKE, CAKE, seats="red blue green")
    for seat in ("green", "blue"):
        game.race(seat)
        game.do("shout", seat)
        game.wait(3)
    assert game.named("tiebreak")[0]["seats"] == ["blue", "green"]
    game.race("red", "green")
    assert game.do("shout", "red") == "not_racing"
    game.do("shout", "green")
    game.wait(1)
    assert game.match.result == GameOver("green", {"red": 0, "blue": 2, "green": 2})


def test_practice_deals_only_solo_bakes():
    game = Kitchen(CAKE, BURNT, PANCAKES, seats="red", only="solo", fixed_timer="off")
    game.roll(ALL_OF_PANCAKES)
    assert game.match.result.scores == {"red": 1}


def test_the_challenge_is_one_turn():
    game = Kitchen(PANCAKES, FUDGE, seats="red", fixed_timer=180, one_turn=True)
    game.roll(ALL_OF_PANCAKES)
    game.wait(180)
    assert game.match.result.scores == {"red": 1}


def test_undo_takes_back_a_keep_but_never_a_roll():
    game = Kitchen(PANCAKES)
    game.roll("egg milk milk milk")
    assert not game.match.can_undo
    game.do("keep")
    game.match.undo()
    assert game.view.dice["red"].keepable == ("egg",)


def test_with_real_dice_done_takes_a_solo_bake():
    game = Kitchen(PANCAKES, FUDGE, race_style="real dice")
    assert game.do("roll") == "real_dice"
    game.do("done")
    assert game.view.scores["red"] == 1
    assert Kitchen(PANCAKES).do("done") == "not_real_dice"


def test_a_wrong_claim_can_be_taken_back_with_the_time_that_was_left():
    game = Kitchen(PANCAKES, BURNT, FUDGE, race_style="real dice")
    game.wait(20)
    game.do("done")
    game.wait(5)
    game.do("undo")
    view = game.view
    assert (view.seat, view.card.name, view.scores["red"], view.ends_at) == (
        "red",
        "Pancakes",
        0,
        65,
    )
    assert game.do("undo") == "no_claim"


def test_even_the_last_claim_can_be_taken_back():
    game = Kitchen(PANCAKES, race_style="real dice")
    game.do("done")
    game.wait(5)
    assert game.do("undo") is None
    game.do("done")
    game.wait(10)
    assert game.match.result.winner == "red"
