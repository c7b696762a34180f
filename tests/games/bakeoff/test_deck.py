import pytest

from voicegame.base.errors import UserError
from voicegame.games.bakeoff.deck import read_deck
from voicegame.games.bakeoff.game import GAME

DECK = "[Solo Bake]\nCrêpes: egg, egg, milk\n[Bake-Off]\nPie: flour, butter\n[Overbaked]\nToast\n"
CARDS = [
    {"type": "solo", "dessert": "Crêpes", "recipe": ["egg", "egg", "milk"]},
    {"type": "bakeoff", "dessert": "Pie", "recipe": ["flour", "butter"]},
    {"type": "overbaked", "dessert": "Toast", "recipe": []},
]


def read(tmp_path, content):
    path = tmp_path / "ours.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_deck(path)


@pytest.mark.parametrize(
    "content",
    [
        DECK.replace("\n", "\r\n").encode("utf-8-sig"),
        DECK.encode("utf-16"),
        DECK.encode("cp1252"),
        DECK.replace("\n", "\r"),
        DECK.replace("\n", "  \n\n \t"),
        "# Ours\nSOLO BAKE:\nCrêpes : Two Eggs and MILK. # thin\n"
        "bakeoff\nPie:flour;butter\noverbaked\nToast",
    ],
)
def test_a_deck_works_as_people_really_save_and_type_it(tmp_path, content):
    assert read(tmp_path, content) == CARDS


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (DECK.replace("milk", "jam"), "Line 2 .* jam is not one of"),
        (DECK.replace("milk", "three milk"), "Line 2 .* one to four"),
        (DECK.replace("Pie:", "Pie"), "Line 4 .* colon"),
        (DECK.replace("Toast", "Toast: egg"), "Line 6 .* only a name"),
        (DECK.replace("Bake-Off", "Races"), "Line 3 .* heading"),
        ("Pie: egg", "Line 1 .* heading"),
        ("[Overbaked]\nToast", "no Solo Bake"),
        ("", "no Solo Bake"),
        ("[Solo Bake]\n" + "Pie: egg\n" * 501, "more than 500"),
        ("#" * 200_000, "larger than"),
    ],
    ids=range(10),
)
def test_a_mistake_is_named_with_its_line(tmp_path, content, complaint):
    with pytest.raises(UserError, match=complaint):
        read(tmp_path, content)


def test_a_desserts_name_cannot_be_a_terminal_escape(tmp_path):
    assert read(tmp_path, "[Solo Bake]\n\x1b[2JPi\x07e: egg")[0]["dessert"] == "Pie"


def test_a_deck_is_found_beside_the_settings_file(home):
    home.mkdir()
    (home / "ours.txt").write_text(DECK, encoding="utf-8")
    assert GAME.prepare({"deck": "ours.txt"})["cards"] == CARDS
