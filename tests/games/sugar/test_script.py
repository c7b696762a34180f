"""What the game asks, reads back and answers."""

from dataclasses import replace

import pytest

from tests.games.sugar.table import THREE, Table, spoken
from voicegame import games
from voicegame.games.sugar.game import GAME

HAND = "blue blue2 purple purple orange"
SECRET = {"secret_hands": True}


def test_a_move_is_told_with_the_new_health_and_a_bots_with_its_damage_too():
    assert Table(red=HAND).say("attack blue").startswith("Red hits Blue, leaving 7.")
    table = Table(bots={"red": "sharp"}, red="blue blue2 blue2 blue blue").arrange(
        offered=("pact",)
    )
    assert table.let_bot_act().startswith("Red wallops Blue for 7, leaving 3.")


@pytest.mark.parametrize(("health", "warned"), [(6, False), (5, True)])
def test_the_narrator_warns_at_two_or_less(health, warned):
    table = Table(red=HAND).arrange(health={"blue": health})
    assert ("leaving only" in table.say("attack blue")) == warned


def test_a_knock_out_is_told_with_the_candy_and_what_changes():
    table = Table(red=HAND).without_players("green").arrange(health={"blue": 1})
    table.manner = replace(table.manner, full=True)
    assert (
        "Blue is knocked out! Red takes one candy, and has three."
        " Blue cards now attack anyone. Each extra candy is an extra card."
        " With two left, orange no longer heals."
    ) in table.say("attack blue")


def test_named_players_are_called_by_name():
    table = Table(names={"red": "Mia", "blue": "Ben"}, red=HAND)
    assert table.say("attack blue").startswith("Mia hits Ben, leaving 7.")


@pytest.mark.parametrize(
    ("dialog", "hits"),
    [
        (["attack", "Attack blue, green or yellow?", "blue"], {"blue": 3}),
        (["attack with purple", "Attack blue, green or yellow?", "green"], {"green": 2}),
        (["attack with blue"], {"blue": 3}),
        (["attack blue with one card"], {"blue": 1}),
        (["attack green"], {"green": 2}),
        (["hit green for 3", "Your cards can't make 3. Hit Green for 2?", "yes"], {"green": 2}),
        (["attack green and yellow"], {"green": 1, "yellow": 1}),
        (
            [
                "attack",
                "Attack blue, green or yellow?",
                "purple",
                "Attack blue, green or yellow?",
                "blue",
            ],
            {"blue": 3},
        ),
    ],
)
def test_the_game_asks_for_just_the_missing_part(dialog, hits):
    table = Table(red=HAND)
    for line, question in zip(dialog[::2], dialog[1::2], strict=False):
        assert table.say(line) == question
    table.say(dialog[-1])
    assert {hit["target"]: hit["amount"] for hit in table.happened("attack")} == hits


def test_dividing_asks_how_many_and_gives_the_last_target_the_rest():
    table = Table(red="purple purple purple purple red")
    assert (
        table.say("attack blue and green with purple")
        == "For Blue: one purple, two purple or three purple?"
    )
    table.say("three purple")
    assert (table.state.health["blue"], table.state.health["green"]) == (7, 9)


def test_a_question_may_be_asked_in_the_middle_of_a_move():
    table = Table(red=HAND)
    question = table.say("swap two cards")
    assert table.say("my cards").endswith(question)
    table.say("one purple and one orange")
    assert table.happened("swap")[0]["count"] == 2


def test_a_bare_heal_at_full_health_asks_before_wasting_cards():
    table = Table(red="red red blue blue blue")
    assert table.say("heal") == "You're at full health. Heal anyway?"


def test_no_cancels_a_half_made_move():
    table = Table(red=HAND)
    before = table.state
    assert table.say("attack", "no") == "Cancelled. Say your move."
    table.say("yes")
    assert table.state == before


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["offer a pact", "blue", "green"], "Red offers Blue a pact against Green, for one candy."),
        (["a truce", "yellow"], "Red offers Yellow a truce"),
        (["promise to attack green with blue"], "Red promises Blue to hit Green."),
        (["promise to attack green", "yellow"], "Red promises Yellow to hit Green."),
    ],
)
def test_a_deal_asks_only_for_a_missing_name(lines, told):
    assert told in Table(red=HAND).say(*lines)


@pytest.mark.parametrize(
    "line", ["offer a deal", "trade with blue", "make a promise", "make a bargain"]
)
def test_half_a_deal_is_met_with_whole_sentences_that_work(line):
    examples = Table(red=HAND).say(line).partition("such as: ")[2].split(". Or: ")
    for example in examples:
        table = Table(red=HAND, blue="red red red red red")
        table.say(example.replace(":", ""))
        assert table.happened("offer"), example


@pytest.mark.parametrize("words", ["purple", "two cards", "yes", "no", "myself"])
def test_an_answer_to_no_question_is_table_talk(words):
    assert Table().understand(words) is None


@pytest.mark.parametrize(
    "talk", ["let's attack blue next time", "don't attack blue", "will you heal me", "i want candy"]
)
def test_talk_about_a_move_is_not_the_move(talk):
    assert games.phrasebook("sugar").parse(talk) is None


@pytest.mark.parametrize(
    ("line", "read_back"),
    [
        ("attack green with two purple", "Hit Green for 2."),
        ("attack green with one purple", "Hit Green for 1, with one purple."),
        ("heal me with orange", "Heal yourself with one orange: no gain, at full health."),
        ("swap my blue", "Swap one blue and a double blue."),
        ("skip my turn", "Skip your turn."),
        ("offer blue one candy for green", "Red offers Blue a pact against Green, for one candy."),
        ("offer blue two blue for red", "Offer Blue one blue and a double blue for two red."),
    ],
)
def test_a_move_is_read_back_with_its_effect(line, read_back):
    assert Table(red=HAND, blue="red red red red red").read_back(line) == f"{read_back} Right?"


def test_a_read_back_warns_of_a_pact_to_pay_and_a_promise_to_break():
    table = Table(red=HAND).arrange(health={"blue": 2})
    table.say("offer green one candy for blue", "green accepts", "promise to heal blue")
    assert table.read_back("attack blue").endswith(
        "Knock out Blue. Your pact gives Green one candy. That betrays Blue. Right?"
    )


def test_accepting_a_trade_is_read_back_since_it_costs_a_card():
    table = Table(red=HAND, blue="red2 green green green green")
    table.say("offer blue my orange for red")
    assert table.read_back("blue accepts") == "Blue gives a double red, and gets one orange. Right?"


def test_a_hand_is_read_by_colour_with_what_each_can_do_now():
    table = Table(red="blue blue2 green orange red").without_players("green")
    assert table.arrange(health={"red": 4}).say("my cards") == (
        "Red's cards. One blue and a double blue: attack Blue for 3."
        " One red: heal yourself for 1. One green: attack anyone for 1."
        " One orange: heal anyone for 1."
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("health", "Red 10. Blue 7. The dummy 10. Green is out."),
        ("how is blue doing", "Blue has 7 health and one candy."),
        ("candy", "Red has two candies. Blue has one candy. The dummy has one candy."),
        ("last move", "Red hit Blue for 3 with blue, leaving 7."),
        ("deals", "Red and Blue have a pact against the dummy, for one candy. Red betrayed Blue."),
        ("whose turn", "Blue's turn."),
        ("how many cards does blue have", "Blue holds five cards."),
        ("how many cards do i have", "Red holds six cards."),
        ("how many cards does green have", "Green is out, and has no cards."),
        (
            "how many cards are left",
            "The deck has 42 cards. When it runs out, the discards are shuffled.",
        ),
    ],
)
def test_questions_are_answered_at_any_moment(question, answer):
    table = Table(THREE, red=HAND).without_players("green")
    table.say("offer blue one candy for yellow", "blue accepts", "attack blue")
    assert table.say(f"red: {question}") == answer


def test_what_can_i_do_lists_only_what_would_change_something():
    assert Table(red=HAND).say("what can I do") == (
        "Hit Blue for 3. Hit Green for 2. Hit Yellow for 2."
        " Or swap cards, skip my turn or offer a deal."
    )


def test_a_refusal_says_what_to_say_instead():
    table = Table(red="blue blue orange orange red")
    assert table.say("attack green") == "You have no card that hits Green. Hit Blue for 2."
    assert table.cues[0].sound == "refused"


@pytest.mark.parametrize(
    ("rules", "words"), [({}, "Cards are read aloud."), (SECRET, "Hands are secret")]
)
def test_the_opening_says_whether_hands_are_secret(rules, words):
    assert spoken(Table(rules=rules).cues).startswith(words)


def test_a_secret_hand_is_not_read_until_its_owner_has_the_earpiece():
    table = Table(rules=SECRET, blue=HAND)
    assert table.say("skip my turn").endswith("Blue's turn. Take the earpiece.")
    assert not any(cue.to for cue in table.cues)
    assert table.say("green: my cards") == "Green, take the earpiece, then say yes."
    table.say("yes")
    assert [cue.to for cue in table.cues] == [None, "green", None]


def test_the_last_person_left_keeps_the_earpiece():
    table = Table(rules=SECRET, bots={"green": "gentle", "yellow": "gentle"}).without_players(
        "blue"
    )
    first, second = (GAME.script.recap(table.scene, False)[-1] for _ in range(2))
    assert (first.text, second.to) == ("Take the earpiece.", "red")


def test_a_promise_that_falls_due_is_recalled_as_the_turn_begins():
    table = Table(THREE)
    table.say("promise blue to attack green", "skip my turn", "skip my turn")
    assert "Red's turn. You promised to hit Green." in table.say("skip my turn")


@pytest.mark.parametrize("question", ["what does blue have", "blue's cards"])
def test_a_bots_hand_is_never_read(question):
    table = Table(bots={"blue": "gentle"})
    assert table.say(question) == "Blue holds five cards, face down."


@pytest.mark.parametrize("seed", range(5))
def test_the_tutorial_opens_with_one_move_to_say_and_that_move_works(seed):
    bots = {"red": "gentle", "blue": "gentle"}
    table = Table(THREE, bots, GAME.mode("tutorial").rules, seed)
    opening = spoken(table.cues)
    assert len(opening.split()) < 60
    table.say(opening.rpartition("Say:")[2])
    assert table.happened("attack")


@pytest.mark.parametrize("seed", range(10))
def test_every_sentence_that_the_tutorial_teaches_works(seed):
    bots = {"blue": "gentle", "green": "gentle"}
    table = Table(THREE, bots, GAME.mode("tutorial").rules, seed)
    taught = 0
    while table.match.result is None and "red" in table.state.living:
        if "Say:" in spoken(table.cues):
            taught += 1
            table.say(spoken(table.cues).rpartition("Say:")[2])
            assert table.refusal is None
        elif (seat := GAME.rules.waiting_for(table.state)[0]) == "red":
            table.say(GAME.script.words_for(table.plan(seat, "steady"), seat, table.scene))
        else:
            table.let_bot_act()
    assert taught >= 3
