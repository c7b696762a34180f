"""From the menu to a second game with no voice and no keyboard, in a real browser."""

import pytest

from tests.page.browser import audit, resize
from tests.page.evening import until

pytestmark = pytest.mark.xdist_group("browser")

DECK = "[Solo Bake]\nToast: butter\n[Bake-Off]\nMeringue: egg\n"
# As on some iPhones: it neither opens nor fails.
NO_WEBSOCKET = "window.WebSocket = class { close() {} send() {} };"
# The first that is shown is pressed, so that the test outlives changes to the menus.
LIKED = ["Bake-Off", "Whole game", "Full game", "Start", "None", "Yes", "Serve", "Continue"]
LOOK = """
const read = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
return { asked: read("#lead h2").join(" "), buttons: read("#buttons button"), title: document.title,
  typing: !document.querySelector("#words").hidden, playing: Boolean(read(".stage").length) };
"""
ACT = """
const [label, words, done] = arguments;
const main = document.querySelector("main");
const [before, until] = [main.textContent, performance.now() + 500];
main.querySelector("input").value = words;
[...main.querySelectorAll("button")].find((each) => each.textContent === label)?.click();
const look = () =>
  main.textContent !== before || performance.now() > until ? done() : setTimeout(look, 2);
setTimeout(look, 60);
"""


@pytest.fixture(params=["websocket", "plain requests"])
def browser(request, page):
    source = {"source": NO_WEBSOCKET if request.param != "websocket" else ""}
    added = page.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", source)
    resize(page.browser, 390, 720)
    yield page.browser
    page.browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)


def test_a_player_goes_from_the_menu_to_a_second_game_by_phone_alone(browser, start, home):
    home.mkdir()
    (home / "deck.txt").write_text(DECK)
    (home / "settings.toml").write_text('deck = "deck.txt"\nrace_style = "seats"\n')
    game = start("--phones 127.0.0.1")
    browser.get(game.address())

    def act(label, words=""):
        until(lambda: label in browser.execute_script(LOOK)["buttons"] or words)
        browser.execute_async_script(ACT, label, words)

    def go_on_until(is_there):
        def step():
            shown = browser.execute_script(LOOK)
            if is_there(shown):
                return True
            labels = shown["buttons"]
            liked = (label for start in LIKED for label in labels if label.startswith(start))
            if shown["typing"] and "Who's playing" in shown["asked"]:
                act("Send", "Ada and Sam")
            elif labels:
                browser.execute_async_script(ACT, next(liked, labels[0]), "")
            return False

        until(step, lambda: (browser.execute_script(LOOK), game.lines[-12:]))

    act("Red")
    game.expect("red's seat. Yes or no?")
    game.type("yes")  # The first phone is let in by someone at the table.
    until(lambda: browser.execute_script(LOOK)["typing"])
    assert audit(browser) == []
    go_on_until(lambda shown: "Play again" in shown["buttons"])
    assert browser.execute_script(LOOK)["title"] == "Ada's phone"
    game.expect("Ada has a phone.")
    act("Play again")
    game.expect("Ada's phone: Play again.")
    go_on_until(lambda shown: shown["playing"] and shown["buttons"])
    assert sum("Bake-Off, for Ada" in line for line in game.lines) == 2
