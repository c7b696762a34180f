"""Every move and deal by digits alone."""

from itertools import combinations, product

import pytest

from tests.games.sugar.table import THREE, Table, cards
from voicegame.contract.game import Choices
from voicegame.engine.rules import Command, Refusal
from voicegame.games.sugar.cards import unpack
from voicegame.games.sugar.game import GAME

HAND = "purple purple purple2 blue orange"


def sentences(choice):
    if not isinstance(choice, Choices):
        return {choice.text}
    assert 1 <= len(choice.entries) <= 9
    return set().union(*(sentences(entry) for _, entry in choice.entries))


def outcomes(table):
    for sentence in sentences(GAME.script.key("go", None, table.scene)):
        move = table.understand(sentence)
        yield sentence, table.match.judge(Command(move.name, move.args, move.seat))


@pytest.mark.parametrize("hand", [HAND, "orange orange2 orange red red2 blue green"])
def test_every_listed_choice_is_a_legal_move(hand):
    table = Table(THREE, {"blue": "sharp", "green": "sharp"}, red=hand)
    judged = dict(outcomes(table))
    assert [words for words, outcome in judged.items() if isinstance(outcome, Refusal)] == []
    offers = [events[0].deal for events in judged.values() if events[0].name == "offer"]
    assert {offer.kind for offer in offers} == {"pact", "trade", "promise", "truce", "bargain"}


def test_every_swap_and_every_division_of_purple_is_listed():
    table = Table(bots=dict.fromkeys(("blue", "green", "yellow"), "sharp"), red=HAND)
    swaps, attacks = set(), set()
    for _, events in outcomes(table):
        if events[0].name == "swap":
            swaps.add(tuple(sorted(unpack(events[0].cards))))
        hits = [event for event in events if getattr(event, "colour", "") == "purple"]
        attacks.add(frozenset((hit.target, hit.amount) for hit in hits))
    hand = sorted(cards(HAND))
    assert swaps == {some for count in range(6) for some in combinations(hand, count)}
    for aims in product(("blue", "green", "yellow", None), repeat=3):
        amounts = {
            aim: sum(n for at, n in zip(aims, (1, 1, 2), strict=True) if at == aim)
            for aim in aims
            if aim
        }
        assert frozenset(amounts.items()) in attacks


def test_an_offer_is_answered_by_enter_or_from_the_list():
    table = Table()
    table.say("offer blue one candy for green")
    assert GAME.script.key("enter", None, table.scene).text == "blue accepts"
    listed = sentences(GAME.script.key("go", None, table.scene))
    assert {"blue accepts", "blue declines", "skip my turn"} <= listed


def test_an_attack_is_listed_by_people_with_the_hardest_first_and_a_betrayal_last():
    table = Table(names={"blue": "Mum", "green": "Ada"}, red="blue blue2 green green purple")
    table.say("a truce with blue", "yes")
    attacks = GAME.script.key("go", None, table.scene).entries[0][1]
    assert [label for label, _ in attacks.entries] == [
        "Hit Ada for 2",
        "Hit Yellow for 1",
        "Hit Mum for 3, a betrayal",
        "Choose the cards",
    ]


@pytest.mark.parametrize(
    "offer",
    [
        "a truce with blue",
        "offer blue one candy for green",
        "i'll heal blue if blue hits green",
        "promise to heal blue",
    ],
)
@pytest.mark.parametrize("phone", [False, True])
def test_every_listed_counter_offer_goes_back_to_the_mover(offer, phone):
    table = Table(THREE, red=HAND)
    table.say(offer)
    script, scene, offered = GAME.script, table.scene, table.state
    answers = script.buttons("blue", scene) if phone else script.key("go", None, scene)
    for words in sentences(dict(answers.entries)["Counter-offer"]):
        table.match.state = offered
        table.say(f"blue:{words}" if phone else words)
        answered = [event.deal.partner for event in table.events]
        is_the_same_offer = table.state.offers == () and answered == ["blue"]
        assert answered == ["red"] or is_the_same_offer, words
