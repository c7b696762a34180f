"""Truces, bargains and counter-offers, as people say them, and the betrayals that follow."""

import pytest

from tests.games.sugar.table import THREE, Table
from voicegame import games
from voicegame.games.sugar import deal_reading
from voicegame.language.words import words_of

NAMES = {"red": "Dad", "blue": "Mum", "green": "Ada", "yellow": "Sam"}
HAND = "purple purple purple orange orange"
TRUCE, BARGAIN = "a truce with mum", "mum i'll heal you if you hit sam"
PACT = "offer mum two candies for sam"


def family(*seats, **more):
    table = Table(*seats, names=NAMES, red=HAND, blue=HAND, **more)
    return table.arrange(health={"red": 7, "blue": 7})


def sounds(table):
    return [cue.sound for cue in table.cues]


def round_to(table, seat):
    table.say("skip my turn")
    table.pass_round_to(seat)


@pytest.mark.parametrize(
    "words",
    [
        TRUCE,
        "mum truce",
        "offer mum a truce",
        "mum let's not attack each other",
        "mum i won't hit you if you don't hit me",
        "leave me alone mum and i'll leave you alone",
    ],
)
def test_a_truce_names_the_people_and_the_deeds_and_needs_a_yes(words):
    table = family()
    assert table.say(words) == (
        "Dad offers Mum a truce: neither attacks the other for two rounds. Mum, do you accept?"
    )
    assert table.scene.view.truces == ()
    assert "It's a truce." in table.say("yes")
    assert table.say("deals") == "Mum and Dad have a truce, with two rounds left."


@pytest.mark.parametrize("traitor", ["red", "blue"])
@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_a_truce_covers_two_turns_of_each(traitor, rounds):
    table = family()
    table.say(TRUCE, "yes")
    table.pass_round_to(traitor)
    for _ in range(rounds):
        round_to(table, traitor)
    told = table.say("attack mum" if traitor == "red" else "attack dad")
    assert ("breaks the truce with" in told) == ("betrayal" in sounds(table)) == (rounds < 2)
    assert table.state.promises == ()


def test_the_end_of_a_truce_is_told_once():
    table = family(THREE)
    table.say(TRUCE, "yes")
    told = [table.say("skip my turn") for _ in range(9)]
    assert [turn for turn, words in enumerate(told) if "Dad and Mum's truce is over" in words] == [
        4
    ]


def test_a_truce_that_stands_is_not_offered_again():
    table = family()
    table.say(TRUCE, "yes", "skip my turn", "a truce with dad")
    assert table.refusal == "truce_stands"


@pytest.mark.parametrize(
    ("words", "deeds"),
    [
        (BARGAIN, "Dad heals Mum, if Mum hits Sam"),
        ("i'll heal mum if she attacks sam", "Dad heals Mum, if Mum hits Sam"),
        ("if mum hits sam i'll patch her up", "Dad heals Mum, if Mum hits Sam"),
        ("mum heal me and i'll get sam", "Dad hits Sam, if Mum heals Dad"),
        ("i'll hit sam if you hit him too mum", "Dad hits Sam, if Mum hits Sam"),
        (
            "mum i won't hit you if you heal me",
            "Dad leaves Mum alone for two rounds, if Mum heals Dad",
        ),
    ],
)
def test_a_bargain_is_one_sentence(words, deeds):
    assert family().say(words) == f"Dad offers Mum a bargain: {deeds}. Mum, do you accept?"


def test_you_is_asked_about_only_if_it_could_be_two_people():
    assert family().say("i'll heal you if you hit sam") == "With Mum or Ada?"
    assert "Dad offers Mum a bargain" in family(THREE).say("i'll heal you if you hit ada")


def test_each_side_of_a_bargain_is_kept_in_its_own_turn():
    table = family()
    assert "A promise kept." in table.say(BARGAIN, "yes", "heal mum")
    assert "A promise kept." in table.say("attack sam")
    assert (table.state.promises, table.state.betrayals) == ((), ())


def test_a_broken_bargain_is_a_betrayal_and_frees_the_other_side():
    table = family()
    told = table.say(BARGAIN, "yes", "skip my turn", "attack ada")
    assert "Betrayal! Mum breaks the bargain with Dad!" in told and table.state.promises == ()


def test_an_attack_on_a_pacts_partner_is_a_betrayal_and_the_split_still_binds():
    table = family().arrange(health={"yellow": 1})
    told = table.say(PACT, "yes", "attack mum")
    assert "Betrayal! Dad turns on Mum, their own partner!" in told and "betrayal" in sounds(table)
    assert "Betrayal" not in table.say("attack dad with one purple and sam with one purple")
    assert table.state.candy["red"] == 2


def test_one_blow_that_breaks_two_deals_is_one_betrayal():
    table = family()
    assert table.say(PACT, "yes", TRUCE, "yes", "attack mum").count("Betrayal!") == 1


@pytest.mark.parametrize(
    ("offer", "counter", "terms"),
    [
        (PACT, "make it one", "a pact against Sam, for one candy"),
        (PACT, "no three candies", "a pact against Sam, for three candies"),
        (PACT, "make it ada", "a pact against Ada, for two candies"),
        (PACT, "a truce instead", "a truce: neither attacks the other for two rounds"),
        (TRUCE, "make it one", "a truce: neither attacks the other for one round"),
        (BARGAIN, "make it ada", "a bargain: Mum hits Ada, if Dad heals Mum"),
        (BARGAIN, "hit ada instead", "a bargain: Mum hits Sam, if Dad hits Ada"),
        (
            BARGAIN,
            "only if you leave me alone",
            "a bargain: Mum hits Sam, if Dad leaves Mum alone for two rounds",
        ),
        (
            "offer mum my purple for orange",
            "make it two",
            "two orange cards, in return for two purple",
        ),
    ],
)
def test_a_counter_offer_goes_back_to_the_mover(offer, counter, terms):
    table = family()
    assert table.say(offer, counter) == f"Instead, Mum offers Dad {terms}. Dad, do you accept?"
    assert table.say("yes").startswith("Dad accepts.")
    assert (table.state.offers, table.state.turn) == ((), "red")


def test_there_is_only_one_counter_offer():
    table = family()
    assert table.say(PACT, "make it one", "make it three").startswith("Only one counter-offer.")
    table.say("yes")
    assert [pact.count for pact in table.state.pacts] == [1]


def test_to_put_an_offer_back_unchanged_is_to_take_it():
    assert "It's a pact." in family().say(PACT, "make it two")


@pytest.mark.parametrize("line", ["green:make it one", "red:make it one", "green:a truce with dad"])
def test_only_the_one_who_was_asked_can_counter(line):
    table = family()
    table.say(PACT, line)
    assert [offer.partner for offer in table.state.offers] == ["blue"]


def test_an_offer_can_be_corrected_as_it_is_read_back():
    table = family()
    table.draft = table.understand(TRUCE).draft
    assert "Dad offers Mum a truce: neither attacks the other for one round" in table.say(
        "make it one"
    )


@pytest.mark.parametrize(
    ("offer", "gains"),
    [
        (TRUCE, "Dad won't hit you for two rounds, and you won't hit Dad."),
        (BARGAIN, "Dad heals you. In return, you hit Sam."),
        (PACT, "If Dad knocks out Sam, you get two candies. If you do, Dad gets the same."),
        ("offer mum my purple for orange", "You get one purple, and give Dad one orange."),
        ("promise mum to hit sam", "Dad hits Sam. You owe nothing."),
    ],
)
def test_what_do_i_get_is_answered_and_the_offer_stays_open(offer, gains):
    assert family().say(offer, "what do i get") == f"{gains} Mum, do you accept?"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        (
            "ada love, smack sam for us and there'll be a heal for you",
            "i'll heal ada if ada attacks sam",
        ),
        (
            "i'll thump ada, no sam, so long as mum keeps off me",
            "i'll attack sam if mum leaves me alone",
        ),
        (
            "sam's far ahead, mum, so give me some health and i'll bash him",
            "i'll attack sam if mum heals me",
        ),
        ("mum, i'll have a go at ada if you will", "i'll attack ada if mum attacks ada"),
        ("what lovely weather", None),
    ],
)
def test_the_deeds_of_a_bargain_are_read_from_any_words(said, meant):
    book = games.phrasebook("sugar", NAMES)
    assert deal_reading.bargain(words_of(said), book.seats) == meant
    assert meant is None or book.parse(meant).name == "bargain"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("you'll have to do three, not two", "make it three"),
        ("two, no, go on then, one", "make it one"),
        ("i'd far sooner you walloped sam", "only if you attack sam"),
        ("let me think", None),
    ],
)
def test_a_counter_offer_is_read_from_any_words(said, meant):
    assert deal_reading.counter(words_of(said), games.phrasebook("sugar", NAMES).seats) == meant
