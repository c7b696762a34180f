import re
from itertools import islice

import pytest

from tests.rigs.command import run
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games

NAMES = {"red": "Theo+Grandma", "blue": "Mum+Ada", "green": "Sam"}
SINGULAR = re.compile(
    r"(^|[.!?:,] )(Theo and Grandma|Mum and Ada) (?!as )(\w+s\b|[^.!?]*, and [a-z]+s\b)"
)


def shared(game, **more):
    table = TypedTable(names=NAMES)
    table.begin(game, list(NAMES), **more)
    return table


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", games.NAMES)
def test_two_in_a_seat_are_named_together_with_plural_verbs(game, seed):
    table = shared(game, mode="quick", seed=seed)
    assert table.play(islice(sensible_lines(table.sitting), 2000))
    assert "for Theo and Grandma as red, Mum and Ada as blue" in table.printed[0]
    assert re.search(r"(Theo and Grandma|Mum and Ada) (have|hit|win) ", " ".join(table.printed))
    assert not list(filter(SINGULAR.search, table.printed))


@pytest.mark.parametrize("name", ["theo", "grandma", "granny", "theo and grandma"])
def test_either_or_both_stand_for_the_seat(name):
    sugar, bakeoff = shared("sugar").sitting.phrasebook, shared("bakeoff").sitting.phrasebook
    assert sugar.parse(f"attack {name} with purple").all("target") == ["red"]
    assert bakeoff.parse(f"{name} bake off").get("seat") == bakeoff.seat_called(name) == "red"


def test_a_bot_takes_a_shared_seat_only_from_both():
    table = shared("sugar")
    table.play(["grandma is leaving", "yes", "theo and grandma are back", "yes"])
    assert "Shall a bot play for both Theo and Grandma?" in table.printed
    assert [event["by"] for event in table.events("seat")] == ["bot", "person"]


def test_a_shared_seat_is_saved_resumed_and_replayed(home):
    seated = ("--names", "red=theo+Grandma", "--seed", "151")
    run("play", "bakeoff", *seated, "--text", typed="Grandma: roll\n")
    resumed = run("resume", "--text", typed="continue\n").stdout
    assert "Theo and Grandma as red" in resumed and "Theo and Grandma's turn" in resumed
    assert "Theo and Grandma's turn" in run("replay", next(home.glob("saves/*"))).stdout


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        ("red=Al+Bo+Cy", "only two people can share red"),
        ("red=Al+al", "someone else's name too"),
        ("red=Al+", "is not like red=Dad"),
        ("blue=Al+Bo", "is a bot's"),
    ],
)
def test_what_cannot_share_a_seat_is_refused(names, reason):
    done = run("play", "bakeoff", "--names", names, "--text")
    assert done.returncode == 2 and reason in done.stderr
