"""Seats that pass between people and bots."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tests.games.bakeoff.kitchen import CAKE, FUDGE, PANCAKES, Kitchen
from tests.rigs.typed_play import TypedTable
from voicegame.engine.rules import SEATS, Command, Source
from voicegame.games.bakeoff.bot import bot

STYLES = ("table", "seats", "real dice")


def handing(seat, by, at):
    args = {"seat": seat, "by": by, "strength": "steady" if by == "bot" else ""}
    return Command("seat", args, at=at, source=Source.CLOCK)


def hand(game, seat, by):
    return game.play(handing(seat, by, game.now))


def test_a_bot_takes_over_a_turn_with_its_dice_and_gives_it_back():
    game = Kitchen(PANCAKES, FUDGE)
    game.roll("egg milk milk milk")
    game.do("keep")
    hand(game, "red", "bot")
    assert game.view.people == ("blue",) and game.do("roll") == "not_your_turn"
    hand(game, "red", "person")
    assert game.view.dice["red"].kept == ("egg",) and game.do("roll") is None
    assert hand(game, "green", "bot") == "no_such_seat"


def test_a_bot_cannot_have_shouted_before_it_sat_down():
    game = Kitchen(CAKE, FUDGE)
    game.race("red", "blue")
    game.wait(5)
    hand(game, "red", "bot")
    assert bot(game.view, "red", "sharp", game.match.chance).at > game.now


def test_a_race_waits_afresh_for_whoever_comes_back():
    game = Kitchen(CAKE, FUDGE, race_style="seats")
    game.do("roll")
    hand(game, "red", "bot")
    hand(game, "blue", "bot")
    game.wait(25)
    hand(game, "red", "person")
    game.wait(9)
    assert not game.named("prompted")
    game.wait(2)
    assert game.named("prompted")


def test_someone_with_real_dice_does_not_inherit_a_bots():
    game = Kitchen(CAKE, FUDGE, bots="blue", race_style="real dice")
    game.load("blue", "egg butter butter butter")
    game.do("roll")
    game.wait(2)
    hand(game, "blue", "person")
    game.wait(9)
    assert len(game.named("rolled")) == 1 and not game.view.dice["blue"].kept


def test_a_wrong_claim_does_not_bring_a_leaver_back():
    game = Kitchen(CAKE, FUDGE, race_style="real dice")
    game.race()
    game.do("shout", "red")
    game.wait(1)
    hand(game, "blue", "bot")
    game.do("undo")
    game.wait(4)
    assert game.view.people == ("red",) and game.named("rolled")[0]["seat"] == "blue"


def test_bots_settle_a_tie_break_that_people_began():
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], race_style="real dice", only="solo")
    sitting.match.state = replace(sitting.match.state, deck=(), scores={"red": 0, "blue": 1})
    table.play(["done", "wait 9", "roll"])
    assert sitting.match.view().race.tiebreak and sitting.match.view().race.started
    for seat in ("red", "blue"):
        sitting.play(handing(seat, "bot", sitting.now))
    assert table.play([]).winner


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(6))
def test_seats_change_hands_at_any_moment_and_bots_finish_the_game(style, seed, caplog):
    luck, table, seats = Random(seed), TypedTable(), SEATS[:3]
    sitting = table.begin("bakeoff", seats, (), "full", seed, race_style=style)

    def lines():
        while True:
            seat = luck.choice(seats)
            if luck.random() < 0.3 and tuple(sitting.people) != (seat,):
                by = "bot" if seat in sitting.people else "person"
                sitting.play(handing(seat, by, sitting.now))
            key = sitting.game.script.key("seat", seat, sitting.scene()).text
            yield luck.choice([f"{seat}: {key}"] * 5 + ["wait 3", "wrong claim", "continue"])

    table.play(islice(lines(), 15 + 9 * seed))
    sitting.clock.resume()
    for seat in sitting.people:
        sitting.play(handing(seat, "bot", sitting.now))
    assert sum(table.play(["wait 9"]).scores.values()) == 48
    assert {event["by"] for event in table.events("seat")} >= {"bot"}
    assert not caplog.records, "a bot or an alarm was refused"
