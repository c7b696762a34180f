"""Phones' pages in a real browser, against the real game."""

import json
import re
import time
from contextlib import ExitStack

import pytest
from msgspec import to_builtins
from selenium.webdriver import ActionChains, Keys

from tests.page.browser import audit, open_browser, prefer, resize
from tests.page.evening import CARDS, until
from tests.page.states import on_a_phone
from voicegame import games
from voicegame.engine.rules import Match
from voicegame.page.phone_messages import Query
from voicegame.page.phone_server import PhoneServer
from voicegame.store import savefile

pytestmark = pytest.mark.xdist_group("browser")

PHONE, PHONE_AT_400 = (390, 720), (320, 180)
# Keeps all that the page is sent, through reloads, and can cut it off as lost Wi-Fi would.
WIRETAP = """
const note = (kind, value) =>
  sessionStorage.setItem(`${kind} ${sessionStorage.length}`, JSON.stringify(value));
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(window.offline ? address + "-unreachable" : address);
    window.line = this;
    this.addEventListener("message", ({ data }) => note("received", JSON.parse(data).snapshot));
  }
};
window.EventSource = class extends EventSource {
  constructor(address) {
    super(window.offline ? address + "-unreachable" : address);
    window.line = { close: () => this.onerror() };
    this.addEventListener("message", ({ data }) => note("received", JSON.parse(data).snapshot));
  }
};
speechSynthesis.speak = ({ text }) => text && note("voiced", text);
"""


class Phone:
    def __init__(self, browser, url):
        self.browser = browser
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": WIRETAP})
        prefer(browser)
        resize(browser, *PHONE)
        browser.get(url)

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def read(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def wait_for(self, selector, words):
        until(lambda: words in str(self.read(selector)), lambda: (words, self.read("main")))

    def noted(self, key):
        notes = self.run("return Object.entries(sessionStorage)")
        return [json.loads(value) for name, value in notes if name.startswith(key)]

    def tap(self, label):
        """Waits for the game's answer to it."""
        self.wait_for("main button", label)
        script = """
            const [label, done] = arguments;
            const main = document.querySelector("main");
            const buttons = main.querySelectorAll("button");
            const before = main.textContent;
            [...buttons].find((each) => each.textContent.startsWith(label)).click();
            const look = () => (main.textContent === before ? setTimeout(look, 2) : done());
            look();
        """
        self.browser.execute_async_script(script, label)

    def by_keyboard(self, label, key=Keys.ENTER):
        self.wait_for("button", label)
        browser = self.browser
        for _ in range(30):
            if self.focus() == ["BUTTON", label]:
                return ActionChains(browser, 0).send_keys(key).perform()
            ActionChains(browser, 0).send_keys(Keys.TAB).perform()
        raise AssertionError(f"Tab never reaches {label}")

    def focus(self):
        return self.run(
            "return [document.activeElement.tagName, document.activeElement.textContent]"
        )

    def check(self, state, axe=True):
        for size in (PHONE_AT_400, PHONE):
            resize(self.browser, *size)
            assert audit(self.browser, axe and size == PHONE) == [], (state, size)


@pytest.fixture
def new_phone():
    with ExitStack() as browsers:
        yield lambda url: Phone(browsers.enter_context(open_browser()), url)


def join(new_phone, game, seat):
    phone = new_phone(game.url)
    phone.tap(seat.capitalize())
    game.expect(f"{seat}'s seat. Yes or no?")
    game.type("yes")
    phone.wait_for("h1", seat.capitalize())
    return phone


def hands_ever_held(save):
    """By the save, which the phones' code has no part in."""
    saved = savefile.load(save)
    match = Match(games.load("sugar").rules, saved.header.setup)
    held = {seat: [] for seat in saved.header.setup.seats}
    for entry in saved.entries:
        match.commit(entry.events, entry.source)
        for seat, hand in match.state.hands.items():
            held[seat].append(json.loads(json.dumps(to_builtins(sorted(hand)))))
    return held


def cards_in(value):
    """Every list of cards, wherever it is."""
    if isinstance(value, list) and any(isinstance(v, dict) and "squares" in v for v in value):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from cards_in(part)


def colours_named(words):
    return {colour for _, colour in CARDS.findall(words.lower()) if colour}


def take_a_turn(phone):
    """The biggest attack, or else a new hand."""
    phone.tap("Attack")
    if "Skip" in phone.read("#buttons button"):
        phone.tap("Swap")
        phone.tap("Everything")
    while "Back" in (labels := phone.read("#buttons button")):
        phone.tap(labels[0])


def test_three_phones_and_a_bot_finish_a_game_of_sugar_and_see_no_other_hand(
    new_phone, start, home, tmp_path
):
    trace = tmp_path / "trace"
    game = start(
        f"play sugar --players red,blue,green --bots yellow --seed 3 --screen --trace {trace}"
        " --phones 127.0.0.1"
    )
    shared = game.phone(url=game.expect("http://"))
    game.address()
    phones = {seat: join(new_phone, game, seat) for seat in ("red", "blue", "green")}
    red, blue, green = phones.values()

    wanted = blue.read(".own b")[0].split()[-1]
    for label in ("Deal", "Trade", "Blue", "One", f"One {wanted}"):
        red.tap(label)
    blue.wait_for("#lead", "Red offers Blue one")
    assert green.read("#buttons button") == []
    blue.tap("Accept")
    game.expect("The cards change hands.")

    hand = red.read(".own b")
    red.browser.refresh()
    until(lambda: red.read(".own b") == hand)

    blue.run("window.offline = true; window.line.close()")
    blue.wait_for("#lead", "Out of touch")
    take_a_turn(red)
    green.wait_for("#lead", "Blue's phone is away")
    blue.run("window.offline = false")

    def next_step():
        if game.process.poll() is not None:
            return "over"
        return next((phone for phone in phones.values() if phone.read("#buttons button")), None)

    while (phone := until(next_step, lambda: game.lines[-9:])) != "over":
        labels = phone.read("#buttons button")
        if "Decline" in labels:
            phone.tap("Decline")
        elif "Attack" in labels:
            take_a_turn(phone)
    game.expect("all four candies, and wins!")
    red.wait_for(".finish", "wins!")

    (save,) = savefile.saves_folder().glob("*.jsonl")
    held = hands_ever_held(save)
    for seat, phone in phones.items():
        received = [each for each in phone.noted("received") if each]
        assert len(list(cards_in(received))) > 10
        for snapshot in received:
            assert all(hand in held[seat] for hand in cards_in(snapshot))
            own = {card["colour"] for hand in cards_in(snapshot) for card in hand}
            # A trade's terms are said to the whole table.
            rest = re.sub(r'"[^"]* offers [^"]*"', "", json.dumps(snapshot))
            assert snapshot.get("prompt") == "For what?" or colours_named(rest) <= own
    assert len(shared.received) > 10 and not list(cards_in(shared.received))
    for public in (json.dumps(shared.received), json.dumps(game.lines), trace.read_text()):
        assert not colours_named(re.sub(r'"[^"]* offers [^"]*"', "", public))


def test_a_phone_is_readable_works_by_keyboard_and_speaks_in_one_voice(new_phone, start):
    game = start("play sugar --players red --bots blue,green --seed 3 --phones 127.0.0.1")
    phone = new_phone(game.address())
    phone.wait_for("#buttons", "Red")
    phone.check("choosing")
    phone.by_keyboard("Red")
    phone.wait_for("#spoken", "Asking the table")
    phone.check("asking")
    game.expect("Yes or no?")
    game.type("yes")
    phone.wait_for("#buttons", "Attack")
    assert phone.read("#spoken") == ["You have red's seat."], "the hand waits to be asked for"
    phone.check("turn")

    phone.by_keyboard("Hear my hand", Keys.SPACE)
    hand = until(lambda: next(filter(colours_named, phone.read("#spoken")), None))
    assert phone.noted("voiced") == []
    phone.run("document.querySelector('#voices input').focus()")
    ActionChains(phone.browser, 0).send_keys(Keys.ARROW_DOWN).perform()
    phone.by_keyboard("Hear my hand")
    until(lambda: hand in phone.noted("voiced"))
    assert phone.read("[aria-live]") == [""]

    phone.by_keyboard("Attack")
    until(lambda: phone.focus() == ["H2", "Attack."])
    assert phone.read("#buttons .heart-count")[0] == "10 health"
    phone.check("list")
    phone.by_keyboard("Back")
    until(lambda: phone.focus() == ["H2", "Your move."])
    phone.by_keyboard("Pause")
    phone.wait_for("#lead", "Paused")
    phone.check("paused")
    phone.by_keyboard("Continue")
    phone.by_keyboard("Skip")
    game.expect("Red passes.")
    game.close()
    phone.wait_for("#lead", "The game has closed")
    assert phone.read("#buttons button") == []
    phone.check("closed")


def test_the_bake_off_button_keeps_the_focus_and_the_dice_are_in_sight(new_phone, start):
    game = start("play bakeoff --players red --practice --seed 2 --phones 127.0.0.1")
    game.address()
    phone = join(new_phone, game, "red")
    phone.by_keyboard("Roll")
    phone.wait_for("#buttons", "Keep and roll")
    assert phone.focus() == ["BUTTON", "Keep and roll"]
    phone.check("dice")
    assert (
        phone.run("return document.querySelector('.rolled').getBoundingClientRect().bottom") < 720
    )


def test_the_rest_of_a_double_tap_never_lands_on_another_button(new_phone):
    server = PhoneServer("127.0.0.1", time.monotonic)
    phone = new_phone(server.address)
    ((link, _, _),) = until(lambda: list(server.messages()))
    link.feed.publish(on_a_phone("race") | {"buttons": ["Skip", "Accept"]})
    phone.wait_for("#buttons", "Skip")
    script = """
        const buttons = [...document.querySelectorAll("main button")];
        for (const [label, detail] of arguments[0])
          buttons.find((each) => each.textContent === label)
            .dispatchEvent(new MouseEvent("click", { bubbles: true, detail }));
    """
    phone.run(script, [("Skip", 1), ("Hear my hand", 2), ("Accept", 3), ("Hear the score", 1)])
    sent = []
    until(lambda: sent.extend(message for _, message, _ in server.messages()) or sent[1:])
    assert (sent[0].button, sent[1]) == (0, Query("standing"))
    server.close()
