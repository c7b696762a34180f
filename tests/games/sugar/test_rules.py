"""Each rule of Game of Sugar."""

from collections import Counter

import pytest

from tests.games.sugar.table import THREE, Table, cards
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS, Command
from voicegame.games.sugar.cards import COLOURS, DECK, Card, unpack
from voicegame.games.sugar.game import GAME

MIXED = "blue blue2 purple orange red"


def test_the_deck_has_six_colours_each_with_eight_singles_and_two_doubles():
    assert len(COLOURS) == 6
    assert Counter(DECK) == {Card(c, n): (8, 2)[n - 1] for c in COLOURS for n in (1, 2)}


def test_each_starts_with_ten_health_five_cards_and_one_candy():
    state = Table().state
    for seat in SEATS:
        assert (state.health[seat], len(state.hands[seat]), state.candy[seat]) == (10, 5, 1)


def test_with_three_players_the_fourth_seat_has_health_and_candy_but_no_cards_or_turns():
    table = Table(("red", "green", "yellow"))
    assert (table.state.health["blue"], table.state.candy["blue"]) == (10, 1)
    assert "blue" not in table.state.hands
    turns = [table.say("skip my turn") and table.state.turn for _ in range(4)]
    assert turns == ["green", "yellow", "red", "green"]


def test_an_opponents_colour_attacks_that_opponent_one_point_a_square():
    table = Table(red=MIXED)
    table.say("attack blue")
    assert table.state.health["blue"] == 7


def test_an_opponents_colour_attacks_nobody_else():
    table = Table(red=MIXED)
    table.say("attack green with blue")
    assert table.refusal == "wrong_colour"


def test_ones_own_colour_heals_oneself_and_nobody_else():
    table = Table(red=MIXED).arrange(health={"red": 5, "blue": 5})
    table.say("heal blue with red")
    assert table.refusal == "wrong_colour"
    table.say("heal me")
    assert table.state.health["red"] == 6


@pytest.mark.parametrize("target", SEATS[1:])
def test_purple_attacks_anyone(target):
    table = Table(red=MIXED)
    table.say(f"attack {target} with purple")
    assert table.state.health[target] == 9


@pytest.mark.parametrize("target", SEATS)
def test_orange_heals_anyone_even_the_dummy(target):
    table = Table(THREE, red=MIXED).arrange(health={target: 4})
    table.say(f"heal {target} with orange")
    assert table.state.health[target] == 5


@pytest.mark.parametrize("move", ["heal me with purple", "attack blue with orange"])
def test_purple_never_heals_and_orange_never_attacks(move):
    table = Table(red=MIXED)
    table.say(move)
    assert table.refusal == "wrong_colour"


def test_nobody_attacks_themselves():
    table = Table(red=MIXED)
    table.say("attack red with purple")
    assert table.refusal == "attack_self"


def test_a_turn_plays_one_colour():
    table = Table(red=MIXED)
    table.say("attack blue with one blue and one purple")
    assert table.refusal == "one_colour"


def test_a_knocked_out_colour_attacks_anyone_and_never_heals():
    table = Table(red=MIXED).without_players("blue").arrange(health={"red": 5})
    table.say("heal me with blue")
    assert table.refusal == "wrong_colour"
    table.say("attack yellow with blue")
    assert table.state.health["yellow"] == 7


@pytest.mark.parametrize("move", ["attack blue with purple", "heal blue with orange"])
def test_only_the_living_are_attacked_or_healed(move):
    table = Table(red=MIXED).without_players("blue")
    table.say(move)
    assert table.refusal == "is_out"


def test_with_two_left_orange_no_longer_heals_but_ones_own_colour_does():
    table = Table(red=MIXED).without_players("blue", "green").arrange(health={"red": 5})
    table.say("heal me with orange")
    assert table.refusal == "orange_is_spent"
    table.say("heal me")
    assert table.state.health["red"] == 6


def test_a_house_rule_keeps_orange_healing_even_if_chosen_in_mid_game():
    table = Table(red=MIXED).without_players("blue", "green").arrange(health={"red": 5})
    table.play(Command("house_rules", {"orange_always_heals": True}))
    table.say("heal me with orange")
    assert table.state.health["red"] == 6


def test_the_dummy_counts_as_a_player_left():
    table = Table(THREE, red=MIXED).without_players("blue").arrange(health={"red": 5})
    table.say("heal me with orange")
    assert table.state.health["red"] == 6


def test_the_dummy_must_be_knocked_out_too():
    table = (
        Table(THREE, red=MIXED).without_players("green").arrange(health={"blue": 1, "yellow": 1})
    )
    table.say("attack blue")
    assert (table.match.result, table.state.turn) == (None, "red")
    table.say("attack the dummy with purple")
    assert table.match.result == GameOver("red")


@pytest.mark.parametrize(("rules", "health"), [({}, 10), ({"most_health": 12}, 12)])
def test_health_stops_at_ten_or_where_the_house_rule_says(rules, health):
    table = Table(rules=rules, red="red2 red2 red blue blue").arrange(health={"red": 9})
    table.say("heal me with red")
    assert [(heal["amount"], heal["health"]) for heal in table.happened("heal")] == [(5, health)]


def test_a_young_child_starts_with_extra_health_and_may_heal_back_to_it():
    table = Table(rules={"extra_health_red": 3}, red="red2 red2 red blue blue")
    assert (table.state.health["red"], table.state.health["blue"]) == (13, 10)
    table.arrange(health={"red": 10}).say("heal me")
    assert table.state.health["red"] == 13


def test_a_young_child_who_joins_late_gets_the_extra_health_once():
    table = Table(bots={"blue": "gentle"}).arrange(health={"blue": 4})
    table.play(Command("seat", {"seat": "blue", "by": "person", "called": "Priya"}))
    assert "3 extra health, and has 7" in table.play(
        Command("house_rules", {"extra_health_blue": 3})
    )
    for by in ("bot", "person"):
        table.play(Command("seat", {"seat": "blue", "by": by}))
    assert table.state.health["blue"] == 7


@pytest.mark.parametrize(("bots", "health"), [((), 6), (("green",), 8), (("blue", "green"), 9)])
def test_a_quick_game_for_fewer_people_starts_with_more_health(bots, health):
    table = Table(THREE, dict.fromkeys(bots, "gentle"), GAME.mode("quick").rules)
    assert set(table.state.health.values()) == {health}


@pytest.mark.parametrize(
    ("line", "hand", "health", "played"),
    [
        ("attack blue", "blue purple purple2 red red", 10, "purple purple2"),
        ("attack blue", "blue blue purple2 red red", 10, "blue blue"),
        ("attack blue", "blue blue purple2 purple2 red", 2, "blue blue"),
        ("attack blue", "blue blue blue2 red red", 2, "blue2"),
        ("attack blue", "blue blue blue2 red red", 1, "blue"),
        ("attack blue with blue", "blue blue2 purple2 purple2 red", 1, "blue blue2"),
        ("blue for two", "blue purple purple2 red red", 10, "purple2"),
        ("hit blue for two", "blue purple purple2 red red", 10, "purple2"),
        ("heal me", "red orange orange2 blue blue", 5, "orange orange2"),
        ("heal me", "red red red orange2 orange2", 8, "red red"),
        ("heal one", "red red red orange2 orange2", 5, "red"),
    ],
)
def test_a_plain_move_does_the_most_with_the_least(line, hand, health, played):
    table = Table(red=hand).arrange(health={"red": health, "blue": health})
    table.say(line)
    assert sorted(unpack(table.events[0].cards)) == sorted(cards(played))


def test_at_zero_health_a_player_is_out_and_the_last_attacker_takes_every_candy():
    table = Table(red=MIXED).arrange(health={"blue": 2, "green": 0}, candy={"blue": 2, "green": 0})
    held = table.state.hands["blue"]
    table.say("attack blue")
    assert table.state.health["blue"] == 0
    assert table.state.candy == {"red": 3, "blue": 0, "green": 0, "yellow": 1}
    assert table.state.hands["blue"] == ()
    assert not Counter(held) - Counter(table.state.discards)
    assert table.state.turn == "yellow"


def test_whoever_holds_all_four_candies_wins():
    table = Table(red=MIXED).without_players("green", "yellow").arrange(health={"blue": 3})
    assert table.say("attack blue").endswith("Red has all four candies, and wins!")
    assert table.match.result == GameOver("red")


def test_a_turn_ends_with_five_cards_and_one_more_for_each_extra_candy():
    table = Table(red=MIXED).arrange(health={"green": 1})
    table.say("attack blue")
    assert len(table.state.hands["red"]) == 5
    table.pass_round_to("red")
    table.say("attack green with purple")
    assert len(table.state.hands["red"]) == 6


def test_a_swap_may_mix_colours_draws_as_many_and_takes_the_turn():
    table = Table(red="yellow yellow green green purple")
    top = table.state.deck[:3]
    table.say("swap two yellow and one green")
    assert sorted(table.state.hands["red"]) == sorted(cards("green purple") + top)
    assert (table.happened("swap")[0]["count"], table.state.turn) == (3, "blue")


def test_playing_nothing_is_a_pass():
    table = Table(red=MIXED)
    table.say("skip my turn")
    assert table.happened("swap")[0]["count"] == 0
    assert (table.state.hands["red"], table.state.turn) == (cards(MIXED), "blue")


@pytest.mark.parametrize(
    ("words", "damage"),
    [("purple", 5), ("two purple", 2), ("four purple", 5), ("a double purple", 2)],
)
def test_a_count_takes_singles_first_unless_double_is_said(words, damage):
    table = Table(red="purple2 purple purple purple red")
    table.say(f"attack blue with {words}")
    assert table.state.health["blue"] == 10 - damage


@pytest.mark.parametrize("colour", ["purple", "yellow"])
def test_wild_attacks_may_be_divided(colour):
    table = Table(red=f"{colour} {colour} {colour}2 red red").without_players("yellow")
    table.say(f"attack blue with one {colour} and green with the rest")
    hits = [(hit["target"], hit["amount"], hit["health"]) for hit in table.happened("attack")]
    assert hits == [("blue", 1, 9), ("green", 3, 7)]


def test_orange_may_be_divided():
    table = Table(red="orange orange orange red red").arrange(health={"red": 5, "blue": 5})
    table.say("heal me with two orange and blue with one")
    assert (table.state.health["red"], table.state.health["blue"]) == (7, 6)


def test_cards_that_are_not_held_cannot_be_played():
    table = Table(red=MIXED)
    before = table.state
    table.say("attack blue with two purple")
    assert (table.refusal, table.state) == ("lacks_cards", before)


def test_discards_are_reshuffled_when_the_deck_runs_out():
    table = Table(red=MIXED)
    deck = table.state.deck
    table.arrange(deck=deck[:1], discards=deck[1:]).say("swap everything")
    assert len(table.state.hands["red"]) == 5
    assert (len(table.state.deck), table.state.discards) == (40, ())


def test_nobody_moves_out_of_turn_or_for_a_bot():
    table = Table(bots={"blue": "steady"})
    table.say("green: skip my turn")
    assert table.refusal == "not_your_turn"
    for line in ("attack green", "blue: attack green"):
        table.pass_round_to("blue")
        table.say(line)
        assert table.refusal == "not_your_turn"


def stalled():
    table = Table(THREE)
    for _ in range(14):
        assert "End the game?" not in table.say("skip my turn")
    assert "End the game?" in table.say("skip my turn")
    return table


def test_after_five_rounds_with_no_attack_the_game_offers_to_stop():
    table = stalled()
    table.say("yes")
    assert table.match.result == GameOver(None)


@pytest.mark.parametrize("answer", ["no", "skip my turn"])
def test_the_offer_to_stop_ends_with_a_no_or_a_move(answer):
    table = stalled()
    table.say(answer, "yes")
    assert table.match.result is None


@pytest.mark.parametrize("name", ["attack", "heal", "swap", "pact", "trade", "promise", "undo"])
@pytest.mark.parametrize(
    "args", [{}, {"picks": 3}, {"picks": [{"colour": "pink"}]}, {"partner": "blue", "victim": []}]
)
def test_nonsense_is_refused(name, args):
    table = Table()
    assert table.play(Command(name, args))
    assert table.refusal == "nonsense"
