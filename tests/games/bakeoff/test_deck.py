import pytest

from tests.rigs.typed_play import TypedTable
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


@pytest.mark.parametrize(
    "written",
    [
        "eggs (2), flour",
        "egg x2, flour",
        "egg \u00d7 2 + flour",
        "2x egg & flour",
        "2eggs, flour",
        "eggs - two; flour",
        "egg 2 flour 1",
        "2 eggs flour",
        "egg egg flour!",
        "\u201cegg\u201d / egg | flour,,",
        "2 eggs 🥚, flour",
    ],
)
def test_a_count_goes_with_its_own_ingredient(tmp_path, written):
    (card,) = read(tmp_path, f"[Solo Bake]\nPie: {written}")
    assert sorted(card["recipe"]) == ["egg", "egg", "flour"]


def test_ingredients_keep_their_order(tmp_path):
    cards = read(tmp_path, "[Solo Bake]\nPie: milk 1 egg 2\nTart: milk 2 eggs")
    assert [card["recipe"] for card in cards] == [["milk", "egg", "egg"]] * 2


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Pie: 🥚, 🥚, flour", "🥚 is not one of"),
        ("Pie: 🥚 flour", "🥚 is not one of"),
        ("Pie: egg 🥚🥚", "🥚 is not one of"),
        ("Pie: egg, milk 100%", "100 is not one of"),
        ("Pie: ½ egg", "is not one of"),
        ("Pie: 1/2 egg", "1 needs an ingredient"),
        ("Pie: 1-2 eggs", "1 needs an ingredient"),
        ("Pie: egg, 2, flour", "2 needs an ingredient"),
        ("Pie: 2 eggs 2", "2 needs an ingredient"),
        ("Pie: egg 2 flour", "either neighbour"),
        ("Pie: egg, milk; Tart: flour", "line of its own"),
        ("Pie: 2eggs Tart: flour", "line of its own"),
        ("Solo: 🥚", "🥚 is not one of"),
        ("Bake Of", "heading"),
    ],
)
def test_nothing_on_a_line_is_thrown_away(tmp_path, line, complaint):
    with pytest.raises(UserError, match=f"Line 2 .*{complaint}"):
        read(tmp_path, f"[Solo Bake]\n{line}\nBun: egg")


@pytest.mark.parametrize(
    "line", ["Solo Bakes:", "Bake of", "Bake-Off cards", "Cake, egg, milk", "Cake - 2 eggs"]
)
def test_a_mistyped_heading_or_a_recipe_is_not_an_overbaked_card(tmp_path, line):
    with pytest.raises(UserError, match=r"Line 7 .* heading"):
        read(tmp_path, DECK + line)


@pytest.mark.parametrize(
    "name", ["Burnt sugar", "Overbaked pie", "Oops, burnt milk", "Baked beans"]
)
def test_an_overbaked_card_may_be_named_like_other_things(tmp_path, name):
    assert read(tmp_path, DECK + name)[-1] == {"type": "overbaked", "dessert": name, "recipe": []}


def test_a_name_may_have_a_colon(tmp_path):
    assert read(tmp_path, "[Solo]\nGran's best: pie: egg")[0]["dessert"] == "Gran's best: pie"


@pytest.mark.parametrize("mode", GAME.modes, ids=lambda mode: mode.name)
@pytest.mark.parametrize("heading", ["Solo Bake", "Bake-Off"])
def test_a_deck_of_one_kind_is_played_or_refused_in_a_sentence(tmp_path, heading, mode):
    (deck := tmp_path / "ours.txt").write_text(f"[{heading}]\nPie: egg")
    table, bots = TypedTable(), ["red", "blue"][: mode.fewest]
    if heading == "Bake-Off" and mode.name not in ("full", "quick"):
        with pytest.raises(UserError, match=r"ours.txt has no Solo Bake card, so add one"):
            table.begin("bakeoff", [], bots, mode.name, deck=str(deck))
    else:
        table.begin("bakeoff", [], bots, mode.name, deck=str(deck))
        assert table.play([]).winner


def test_a_desserts_name_cannot_be_a_terminal_escape(tmp_path):
    assert read(tmp_path, "[Solo Bake]\n\x1b[2JPi\x07e: egg")[0]["dessert"] == "Pie"


def test_a_deck_is_found_beside_the_settings_file(home):
    home.mkdir()
    (home / "ours.txt").write_text(DECK, encoding="utf-8")
    assert GAME.prepare({"deck": "ours.txt"})["cards"] == CARDS
