"""The shared page shows what the game is really waiting for, where it can be seen."""

from pathlib import Path

import pytest

from tests.page.browser import resize
from tests.page.evening import until
from tests.page.states import STATES
from tests.rigs.spoken_table import SpokenTable
from voicegame.page.server import Screen

pytestmark = pytest.mark.xdist_group("browser")

RELEASED = Path(__file__).parents[1] / "released"
BIGGEST = """
const sized = [...document.querySelectorAll("body *")]
  .filter((each) => !each.closest(".unseen") && [...each.childNodes].some((n) => n.data?.trim()))
  .map((each) => [parseFloat(getComputedStyle(each).fontSize), each.textContent]);
const most = Math.max(...sized.map(([size]) => size));
return sized.filter(([size]) => size === most).map(([, words]) => words);
"""
HOLDS = {
    "Paused. Say “continue”.": {"paused": True},
    "Quit? Yes or no?": {"takes_moves": False, "question": {"text": "Quit? Yes or no?"}},
    "A private question for Ada": {"takes_moves": False, "question": {"to": "red"}},
}


def lowest(page, selector):
    edges = f"[...document.querySelectorAll('{selector}')].map((e) => e.getBoundingClientRect())"
    return max(edge["bottom"] for edge in page.run(f"return {edges}"))


@pytest.mark.parametrize("state", ["solo", "ready", "race", "real-dice", "deals"])
def test_a_game_that_would_refuse_a_move_asks_for_none(page, state):
    for words, hold in HOLDS.items():
        page.show(STATES[state]() | hold)
        for size in ((1280, 720), (390, 720)):
            resize(page.browser, *size)
            assert page.run(BIGGEST) == [words]
        rest = page.read("main")[0].replace(words, "")
        assert "say" not in rest.lower() and "Shout" not in rest


@pytest.mark.parametrize("size", [(640, 360), (390, 720)], ids=["200%", "phone"])
def test_the_dice_and_the_shout_are_above_the_fold(page, size):
    resize(page.browser, *size)
    page.show(STATES["solo"]())
    assert lowest(page, ".rolled .tile") <= size[1]
    page.show(STATES["race"]())
    assert page.read(".headline") == ["Shout, Ada!"] and lowest(page, ".headline") <= size[1]


def test_zoom_enlarges_the_type_on_a_big_screen_and_buttons_are_easy_to_hit(page):
    page.show(STATES["solo"]())
    sizes = []
    for zoom in (1, 1.25, 1.5):
        resize(page.browser, round(1920 / zoom), round(1080 / zoom))
        size = page.run("return getComputedStyle(document.querySelector('.tile b')).fontSize")
        sizes.append(float(size.removesuffix("px")) * zoom)
    assert sizes == pytest.approx([sizes[0] * zoom for zoom in (1, 1.25, 1.5)])
    buttons = page.browser.find_elements("tag name", "button")
    assert min(button.size["height"] for button in buttons) >= 44


def test_the_pie_shrinks_from_the_start_of_a_long_turn(page):
    snapshot = STATES["solo"]()
    view = snapshot["view"] | {"rules": {"timer_red": 300, "timer": 60}, "ends_at": 300}
    page.show(snapshot | {"view": view | {"seat": "red"}, "now": 75})
    pie = page.browser.find_element("css selector", ".left")
    drawn = [pie.get_dom_attribute(name) for name in ("pathLength", "stroke-dasharray")]
    assert drawn == ["300", "225 300"]


def test_a_trade_keeps_double_and_single(page):
    snapshot = STATES["deals"]()
    trade = {"kind": "trade", "seat": "red", "partner": "blue", "count": 1}
    trade |= {"give": "green", "give_squares": 2, "get": "purple", "get_squares": 1}
    page.show(snapshot | {"view": snapshot["view"] | {"offers": [trade]}})
    assert page.read(".deals li")[0] == "Offer: Ada's double green for Grandpa's single purple"


def test_the_last_claim_is_nobodys_turn(page):
    page.show(STATES["last-claim"]())
    assert "wrong claim" in page.read(".headline")[0] and page.read(".current") == []


def visit(page, start, arguments):
    game = start(f"{arguments} --screen")
    page.browser.get(game.expect("http://"))
    return game


def test_a_menus_question_and_the_records_outlast_other_words(page, start, home):
    home.mkdir()
    (home / "family.json").write_bytes((RELEASED / "1-family.json").read_bytes())
    game = visit(page, start, "")
    page.wait_for(".choices", "records")
    game.type("records")
    game.type("volume up")
    game.type("show the table")
    page.wait_for(".lines", "Mum has 1 win")
    until(lambda: sum("The table is" in line for line in game.lines) == 2)
    page.wait_for(".lines", "The table is")
    assert page.run(BIGGEST) == ["What shall we play?"]
    assert page.read(".choices li")[4].startswith("5 records")
    assert "Mum has 1 win" in page.read(".lines")[0]


def test_the_call_to_start_a_race_goes_when_it_has_started(vosk_recognizer, speech):
    """With sound, a race is played in notes, and no later line takes its place."""
    table = SpokenTable(vosk_recognizer, speech)
    sitting = table.begin("bakeoff", ["red", "blue"], seed=1)

    def lines():
        return str(table.loop.display.snapshot()["lines"]).lower()

    def evening():
        yield from table.quiet()
        assert "roll" in lines()
        yield from table.say("red", "roll")
        yield from table.wait(1)
        assert sitting.racing and "roll" not in lines()

    table.run(evening())


def test_an_offer_leads_and_a_knock_out_is_marked(page, start):
    game = visit(page, start, "play sugar --players red,blue,green --seed 3")
    game.type("offer blue one candy for yellow")
    page.wait_for(".headline", "Red offers Blue a pact")
    game.type("blue accepts")
    page.wait_for(".headline", "Red's turn")
    page.browser.get(page.screen.address)
    page.show(STATES["knock-out"]())
    assert "By their pact, Ada gets one candy" in page.read(".knock-out")[0]


def test_a_killed_game_is_marked_and_the_tab_finds_the_next(page, start):
    game = visit(page, start, "play bakeoff --practice --players red")
    page.wait_for(".headline", "Say “roll”")
    game.process.kill()
    page.wait_for(".headline", "The game has closed")
    assert "Say" not in page.read("body")[0]
    game.close()
    start("play sugar --screen")
    page.wait_for("h1", "Game of Sugar")


def test_a_seventh_tab_works(page):
    screen, browser, first = Screen(), page.browser, page.browser.current_window_handle
    screen.show(STATES["solo"]())
    try:
        for _ in range(7):
            browser.switch_to.new_window("tab")
            browser.get(screen.address)
            page.wait_for(".headline", "Ada's turn")
    finally:
        for tab in set(browser.window_handles) - {first}:
            browser.switch_to.window(tab)
            browser.close()
        browser.switch_to.window(first)
        screen.close()
