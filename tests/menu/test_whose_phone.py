"""A phone is its person's, through all seat_changes and goings."""

import shutil
from pathlib import Path

import pytest

from tests.menu.evenings import TO_THE_MENU, evening, family, play
from tests.rigs.pocket_phones import Network, Phone
from tests.rigs.typed_play import TypedTable
from voicegame.base import paths
from voicegame.cli import startup
from voicegame.hearing.shouts.voices import Voiceprints

RELEASED = Path(__file__).parents[1] / "released"
NAMED = ["sugar", "quick game", "Ada, Mum and Sam", "ada"]
GUESTS = ["sugar", "quick game", "2", "start"]
GRANDMA_FOR_MUM = ["mum is leaving", "yes", "grandma wants to play", "yes"]
OUR_RECIPES = ("Pancakes", "Grandma's fudge", "Meringue")
A_MOMENT = ["wait 0"] * 3

pytestmark = pytest.mark.usefixtures("sittings")


class Room:
    """One run of the game, with phones on."""

    def __init__(self):
        self.table = TypedTable(startup.read_settings())
        self.network = Network(self.table.loop)

    def run(self, lines):
        evening(lines, self.table)

    @property
    def asked(self):
        return self.table.printed[-1]

    def join(self, seat):
        phone = Phone(self.network)
        phone.ask(seat)
        yield from [*A_MOMENT, "yes", *A_MOMENT]
        assert phone.seat == seat
        return phone


def run(story):
    """Fails unless the story is told to its end."""
    room, ended = Room(), []

    def lines():
        ended.append((yield from story(room)))

    room.run(lines())
    assert ended
    return ended[0]


def sent_only_the_seats(phone, since):
    return {key for shown in phone.received[since:] for key in shown} == {"seats", "status"}


@pytest.mark.parametrize("answer", ["yes", "no"])
@pytest.mark.parametrize("change", [GRANDMA_FOR_MUM, ["grandma takes over from mum", "yes"]])
def test_when_a_seat_changes_hands_its_phone_waits_for_the_table(change, answer):
    def story(room):
        yield from NAMED
        yield from room.join("red")
        mums = yield from room.join("blue")
        yield from change[:-1]
        before = len(mums.received)
        yield from ["yes", *A_MOMENT]
        assert room.asked == "Is the blue phone Grandma's now? Yes or no?"
        assert sent_only_the_seats(mums, before)
        yield from [answer, *A_MOMENT]
        assert mums.hands == ["blue"] * (answer == "yes")

    run(story)


def test_a_latecomer_keeps_her_seat_and_phone_for_the_next_game(to_the_end):
    def story(room):
        yield from NAMED
        yield from room.join("red")
        yield from room.join("green")
        yield from GRANDMA_FOR_MUM
        grandmas = yield from room.join("blue")
        yield from to_the_end()
        yield from ["play again", *A_MOMENT]
        assert grandmas.hands == ["blue"] and grandmas.received[-1]["names"]["blue"] == "Grandma"

    run(story)


@pytest.mark.parametrize(
    ("game", "question"),
    [
        (NAMED, "Is the red phone Ada's now? Yes or no?"),
        (["same as last time"], "Red is a new player. Is the red phone theirs? Yes or no?"),
    ],
)
def test_a_guests_phone_lasts_for_a_rematch_and_no_longer(game, question, to_the_end):
    def story(room):
        yield from GUESTS
        phones = [(yield from room.join("red")), (yield from room.join("blue"))]
        yield from to_the_end()
        yield from ["play again", *A_MOMENT]
        assert [phone.hands for phone in phones] == [["red"], ["blue"]]
        yield from [*TO_THE_MENU, *game, *A_MOMENT]
        assert room.asked == question and [phone.hands for phone in phones] == [[], []]

    run(story)


def test_a_phone_follows_its_person_to_another_seat_and_name():
    def story(room):
        yield from NAMED
        mums = yield from room.join("blue")
        yield from [*TO_THE_MENU, "rename mum", "Kate"]
        yield from ["sugar", "quick game", "Kate and Dad", "start", *A_MOMENT]
        assert mums.hands == ["red"]

    run(story)


def test_a_phone_that_joined_in_the_menu_is_not_taken_for_a_named_players():
    def story(room):
        phone = yield from room.join("blue")
        yield from [*NAMED, *A_MOMENT]
        assert room.asked == "Is the blue phone Mum's now? Yes or no?" and not phone.hands

    run(story)


@pytest.mark.parametrize("restart", [False, True])
def test_a_phone_that_was_taken_back_stays_out_of_every_game(restart):
    def resumed(room, token):
        phone = Phone(room.network, token)
        yield from ["unfinished games", "sugar", *A_MOMENT]
        assert "Game of Sugar, for Ada" in str(room.table.printed[-6:])
        assert sent_only_the_seats(phone, 0)

    def story(room):
        yield from NAMED
        phone = yield from room.join("blue")
        yield from [*TO_THE_MENU, "bake off", "quick game", "yes"]
        yield from ["take back mum's phone", *TO_THE_MENU]
        if not restart:
            yield from resumed(room, phone.token)
        return phone.token

    token = run(story)
    if restart:
        run(lambda room: resumed(room, token))


def test_a_released_game_keeps_its_phones_but_asks_about_a_seat_that_changed_hands(home):
    def story(room):
        phones = [Phone(room.network, f"the {seat} phone") for seat in ("red", "blue", "green")]
        yield from ["unfinished games", "grandma", *A_MOMENT]
        assert room.asked == "Is the blue phone Grandma's now? Yes or no?"
        assert [phone.seat for phone in phones] == ["red", None, "green"]
        assert [phone.hands for phone in phones] == [["red"], [], []]

    shutil.copytree(RELEASED / "2-home", home)
    run(story)


def test_a_released_home_opens_whole_and_its_results_go_to_the_right_people(home, to_the_end):
    shutil.copytree(RELEASED / "2-home", home)
    table = play(["unfinished games", "bake off"], to_the_end)
    assert "Game of Sugar for Dad, Grandma and Zoë" in table.printed[2]
    assert "Bake-Off, for Bea as red, Ada as blue and Green." in table.printed
    assert [family().tally(n, "bakeoff").played for n in ("Bea", "Ada", "Green")] == [1, 1, 1]
    assert set(Voiceprints.load(paths.voices_file()).seats) == {"Bea", "Ada"}
    table = play(["bake off", "practice", "Bea", "none", "start"])
    assert family().last.children == ["red"]
    assert table.events("card") and any(f"{name}:" in str(table.printed) for name in OUR_RECIPES)
