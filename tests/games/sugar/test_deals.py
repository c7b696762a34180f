"""Pacts bind, trades are card for card, and promises are only remembered."""

import pytest

from tests.games.sugar.table import THREE, Table, cards

PURPLE = "purple purple purple orange green"
PACT = "offer blue one candy for green"


def allied(**more):
    table = Table(red=PURPLE, blue="green green green yellow orange", **more)
    table.say(PACT, "blue accepts")
    return table.arrange(health={"green": 1})


def test_a_pact_is_made_only_once_it_is_accepted():
    table = Table()
    assert table.say(PACT).endswith("Blue, do you accept?")
    assert table.state.pacts == ()
    table.say("blue accepts")
    (pact,) = table.happened("pact")
    assert [pact[key] for key in ("seat", "partner", "victim", "share")] == [
        "red",
        "blue",
        "green",
        1,
    ]
    assert table.state.turn == "red"


def test_only_the_seat_that_was_asked_can_answer():
    table = Table()
    for answer in ("green accepts", "red accepts", "red: yes"):
        table.say(PACT, answer)
        assert table.refusal == "no_offer"
    assert table.state.pacts == ()


@pytest.mark.parametrize(
    ("answer", "pacts"), [("yes", 1), ("deal", 1), ("no way", 0), ("yes red", 1), ("no red", 0)]
)
def test_an_open_offer_takes_a_plain_answer(answer, pacts):
    table = Table()
    table.say(PACT, answer)
    assert (len(table.state.pacts), table.state.offers) == (pacts, ())


def test_nobody_answers_for_a_bot():
    table = Table(bots={"blue": "sharp"})
    table.say(PACT, "blue accepts")
    assert table.refusal == "is_a_bot"


@pytest.mark.parametrize("answer", ["blue declines", "skip my turn"])
def test_an_offer_ends_when_it_is_declined_or_the_mover_plays_on(answer):
    table = Table()
    table.say(PACT, answer, "blue accepts")
    assert table.refusal == "no_offer"


def test_one_pact_one_trade_and_one_promise_may_be_offered_in_a_turn():
    table = Table(red=PURPLE, blue="red red red red red")
    for offer in (PACT, "offer blue my green for red", "promise to heal blue"):
        table.say(offer)
        assert table.refusal is None
        table.say(offer)
        assert table.refusal == "already_offered"
    table.say("blue accepts the pact")
    assert [offer.kind for offer in table.state.offers] == ["trade", "promise"]


@pytest.mark.parametrize(
    ("offer", "reason"),
    [
        ("offer red one candy for green", "deal_with_self"),
        ("offer yellow one candy for green", "deal_with_dummy"),
        ("offer blue one candy for blue", "needs_a_third"),
        ("offer blue one candy for red", "needs_a_third"),
        ("promise blue to attack blue", "needs_a_third"),
        ("promise to heal red", "needs_a_third"),
        ("offer blue two purple for one red", "card_for_card"),
        ("offer blue my yellow for red", "lacks_cards"),
        ("blue: offer green one candy for red", "not_your_turn"),
    ],
)
def test_a_deal_that_cannot_be_is_refused(offer, reason):
    table = Table(THREE, red=PURPLE)
    table.say(offer)
    assert table.refusal == reason


def test_a_pact_binds_the_one_who_offered():
    table = allied()
    assert "By the pact with Red, Blue gets one candy" in table.say("attack green")
    assert table.state.candy == {"red": 1, "blue": 2, "green": 0, "yellow": 1}


def test_a_pact_binds_the_one_who_accepted():
    table = allied()
    table.say("skip my turn", "attack green")
    assert table.state.candy == {"red": 2, "blue": 1, "green": 0, "yellow": 1}


def test_shares_are_capped_at_what_the_victim_held_oldest_pact_first():
    table = Table(red=PURPLE)
    table.say("offer yellow three candies for green", "yellow accepts", "skip my turn")
    table.say("offer red one candy for green", "red accepts")
    table.pass_round_to("red")
    table.arrange(health={"green": 1}).say("attack green")
    assert table.state.candy == {"red": 1, "blue": 1, "green": 0, "yellow": 2}
    assert table.state.pacts == ()


def test_the_attacker_keeps_what_the_pact_does_not_give_away():
    table = allied().arrange(health={"yellow": 0}, candy={"yellow": 0, "green": 2})
    table.say("attack green")
    assert table.state.candy == {"red": 2, "blue": 2, "green": 0, "yellow": 0}


def test_a_pact_lapses_if_someone_else_lands_the_knock_out():
    table = allied(yellow="green red red red red")
    table.pass_round_to("yellow")
    table.say("attack green")
    assert table.state.candy == {"red": 1, "blue": 1, "green": 0, "yellow": 2}
    assert table.state.pacts == ()


def test_a_pact_lapses_when_a_partner_is_out():
    table = allied().arrange(health={"blue": 1})
    table.say("attack blue with one purple and green with one purple")
    assert table.state.candy == {"red": 3, "blue": 0, "green": 0, "yellow": 1}


def test_a_trade_is_card_for_card_singles_first():
    table = Table(red="green2 green red red red", blue="purple2 purple blue blue blue")
    table.say("offer blue my green for purple", "blue accepts")
    assert sorted(table.state.hands["red"]) == sorted(cards("green2 purple red red red"))
    assert sorted(table.state.hands["blue"]) == sorted(cards("purple2 green blue blue blue"))
    assert table.happened("trade")[0]["count"] == 1


def test_several_cards_may_be_traded():
    table = Table(red="green green red red red", blue="purple2 purple blue blue blue")
    table.say("offer blue my two green for purple", "blue accepts")
    assert sorted(table.state.hands["red"]) == sorted(cards("purple2 purple red red red"))


def test_with_open_hands_a_trade_for_a_missing_card_is_refused_at_once():
    table = Table(red=PURPLE, blue="red red red red red")
    assert "Blue has no yellow" in table.say("offer blue my green for yellow")


@pytest.mark.parametrize("more", [{"rules": {"secret_hands": True}}, {"bots": {"blue": "sharp"}}])
def test_an_offer_cannot_be_used_to_look_into_a_hidden_hand(more):
    answers = {
        Table(red=PURPLE, blue=hand, **more).say("offer blue my green for yellow")
        for hand in ("red red red red red", "yellow red red red red")
    }
    assert len(answers) == 1


def test_accepting_a_trade_without_the_cards_moves_none():
    table = Table(rules={"secret_hands": True}, red=PURPLE, blue="red red red red red")
    hands = table.state.hands
    assert "No trade" in table.say("offer blue my green for yellow", "blue accepts")
    assert table.state.hands == hands


def promised(words):
    table = Table(red=PURPLE).arrange(health={"blue": 5})
    table.say(words, "blue accepts")
    return table


@pytest.mark.parametrize(
    ("promise", "move"),
    [("promise to heal blue", "heal blue"), ("promise blue to attack green", "attack green")],
)
@pytest.mark.parametrize("waits", [False, True])
def test_a_promise_is_kept_in_this_turn_or_the_next(promise, move, waits):
    table = promised(promise)
    if waits:
        table.say("skip my turn")
        table.pass_round_to("red")
    assert "A promise kept." in table.say(move)
    assert (table.state.promises, table.state.betrayals) == ((), ())


def test_a_promise_binds_nobody_but_the_table_hears_when_it_is_broken():
    table = promised("promise to heal blue")
    assert "promise" not in table.say("skip my turn")
    table.pass_round_to("red")
    assert "Red breaks a promise to Blue!" in table.say("attack green")
    assert "Red betrayed Blue." in table.say("deals")


def test_attacking_the_one_promised_breaks_the_promise_at_once():
    table = promised("promise blue to attack green")
    assert "Red breaks a promise to Blue!" in table.say("attack blue with purple")


def test_a_promise_stands_unless_it_is_declined():
    unanswered, declined = Table(red=PURPLE), Table(red=PURPLE)
    assert "breaks" in unanswered.say("promise to heal blue", "attack blue with purple")
    assert "breaks" not in declined.say(
        "promise to heal blue", "blue declines", "attack blue with purple"
    )


def test_a_promise_to_heal_someone_who_no_longer_needs_it_is_not_broken():
    table = promised("promise to heal blue").arrange(health={"blue": 10})
    table.say("skip my turn")
    table.pass_round_to("red")
    table.say("skip my turn")
    assert (table.state.promises, table.state.betrayals) == ((), ())
