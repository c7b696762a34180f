"""The quick game: whole rounds of short turns, each round closed by a race."""

from itertools import chain, islice, repeat

import pytest

from tests.games.bakeoff.kitchen import ALL_OF_PANCAKES, BURNT, CAKE, FUDGE, PANCAKES, Kitchen
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame.engine.rules import SEATS


def at_a_pace(sitting, dawdling):
    """Sensible play, with a wait before each move outside a race."""
    for line in sensible_lines(sitting):
        if dawdling and not sitting.match.view().race:
            moves = sitting.moves
            yield dawdling
            if moves != sitting.moves:
                continue
        yield line


@pytest.mark.parametrize("size", [2, 3, 4])
@pytest.mark.parametrize(
    ("dawdling", "timer"), [("", 60), ("wait 3", 60), ("wait 99", 60), ("skip", 60), ("", "off")]
)
def test_at_any_pace_turns_are_equal_and_open_with_a_solo_bake(size, dawdling, timer):
    table = TypedTable()
    sitting = table.begin("bakeoff", SEATS[:size], mode="quick", seed=size, timer=timer)
    opened = []

    def note(record):
        if record.get("name") == "turn":
            opened.append(sitting.match.view().card.type)

    table.loop.trace.followers.append(note)
    assert table.play(islice(at_a_pace(sitting, dawdling), 3000))
    rounds = 3 if size == 2 else 2
    assert [turn["seat"] for turn in table.events("turn")] == [*SEATS[:size]] * rounds
    assert set(opened) == {"solo"}
    assert sum(card["type"] == "bakeoff" for card in table.events("card")) == rounds


def test_a_turn_is_half_the_players_timer_and_longer_turns_make_fewer_rounds():
    game = Kitchen(PANCAKES, CAKE, quick=True, timer_blue=120)
    game.wait(30)
    assert [turn["seconds"] for turn in game.named("turn")] == [30, 60]
    assert game.view.rounds == 2


def test_a_childs_longer_timer_shortens_every_turn_at_a_table_of_three():
    game = Kitchen(PANCAKES, CAKE, seats="red blue green", quick=True, timer_blue=120)
    game.wait(60)
    assert [turn["seconds"] for turn in game.named("turn")] == [20, 40, 20]


def race_for(game, winner):
    game.race(winner)
    game.do("shout", winner)
    game.wait(1)


def test_an_unfinished_recipe_waits_out_the_race_which_has_no_timer():
    game = Kitchen(PANCAKES, FUDGE, CAKE, quick=True)
    game.wait(60)
    assert (game.view.card.name, game.view.ends_at) == ("Cake", None)
    race_for(game, "blue")
    assert (game.view.seat, game.view.card.name, game.view.round) == ("red", "Pancakes", 2)


def test_time_that_an_overbaked_card_leaves_is_carried_past_the_race():
    game = Kitchen(PANCAKES, BURNT, CAKE, quick=True)
    game.wait(40)
    game.roll(ALL_OF_PANCAKES)
    race_for(game, "red")
    assert game.named("turn")[-1]["seconds"] == 30 + 20
    assert game.view.card.name == "Pancakes", "a deck that has run out comes round again"


def test_the_last_turn_has_nobody_next_and_the_score_gives_the_round():
    table = TypedTable()
    table.begin("bakeoff", SEATS, mode="quick")
    race = ["roll", "wait 19", "red, bake off", "wait 1"]
    table.play(chain(repeat("skip", 4), race, repeat("skip", 3), ["who's next", "score"]))
    assert table.printed[-3] == "Nobody plays after Yellow."
    assert table.printed[-2].endswith("Last round.")
