"""Getting a seat, keeping it and losing it, against the real game."""

import contextlib
import json
import re
import sys
import time

import pytest
import websocket

from tests.page.evening import CARDS, until
from tests.rigs.command import VOICEGAME
from tests.rigs.systems import needs_linux
from voicegame.page import home_network
from voicegame.page.feed import MOST_MESSAGES_A_SECOND
from voicegame.phones.phone_host import REFUSALS_EACH, REFUSALS_IN_ALL

SUGAR = "play sugar --players red,blue --bots green --seed 3"
PHONES = "--phones 127.0.0.1"
DECK = "[Solo Bake]\nToast: butter\n[Bake-Off]\nMeringue: egg\n"
MOVES = re.compile(r"hit [\w ]+ for \d", re.IGNORECASE)
HASTY = """
from voicegame.cli.commands import main
from voicegame.phones import phone_host
phone_host.ANSWER_SECONDS = phone_host.NOBODY_SECONDS = 0.3
main()
"""


@pytest.fixture
def game(start):
    game = start(f"{SUGAR} {PHONES}")
    game.address()
    return game


def test_a_phone_is_sent_nothing_of_the_game_until_the_table_says_yes(game):
    game.expect("Waiting for Red's phone")
    phone = game.phone("a guess")
    phone.send("press", serial=1, button=0)
    phone.send("query", about="mine")
    phone.send("ask", seat="green")
    phone.send("ask", seat="red")
    assert game.expect("A phone asks") == "A phone asks for red's seat. Yes or no?"
    game.type("no")
    phone.until(lambda shown: shown["status"] == "The table said no.")
    assert {key for shown in phone.received for key in shown} == {"seats", "status"}
    assert phone.shown["seats"] == {"red": "", "blue": ""}
    assert not CARDS.search(str(game.lines))


def test_each_phone_has_its_own_hand_and_only_its_own_moves(game):
    red, blue = game.seat("red"), game.seat("blue")
    red.until(lambda shown: "Skip" in shown["buttons"])
    blue.send("query", about="mine")
    assert CARDS.search(blue.until(lambda shown: shown["answer"])["answer"])
    assert [list(phone.shown["view"]["hands"]) for phone in (red, blue)] == [["red"], ["blue"]]
    assert blue.shown["buttons"] == []
    blue.send("press", serial=red.shown["serial"], button=4)
    stale = red.shown["serial"]
    red.press("Swap")
    red.send("press", serial=stale, button=1)
    red.press("Back")
    red.press("Skip")
    blue.until(lambda shown: "Skip" in shown["buttons"])
    assert [line for line in game.lines if re.search("passes|swaps", line)] == ["Red passes."]
    assert not CARDS.search(str(game.lines)) and "earpiece" not in str(game.lines)


def test_a_refusal_that_names_cards_reaches_only_its_seat(game):
    red, blue = game.seat("red"), game.seat("blue")
    game.type("swap five purple")
    assert red.until(lambda shown: shown["answer"])["answer"].startswith("You have")
    game.type("health")
    blue.until(lambda shown: "Red 10" in str(shown["lines"]))
    assert "You have" not in str([game.lines, blue.received])


def test_play_goes_on_when_a_phone_comes_back_in_the_middle_of_the_question_about_it(game):
    red, blue = game.seat("red"), game.seat("blue")
    blue.hang_up()
    red.press("Skip")
    red.press("Continue")
    red.until(lambda shown: "open hands?" in shown["prompt"] and shown["buttons"] == ["Yes", "No"])
    game.phone(blue.shown["token"]).press("Skip")
    game.expect("Blue passes.")
    assert not CARDS.search(str(game.lines))


def test_a_lost_phone_pauses_on_its_turn_and_goes_on_when_it_is_back(game):
    red, blue = game.seat("red"), game.seat("blue")
    blue.hang_up()
    red.press("Skip")
    game.expect("Blue's phone is away")
    game.type("blue: my cards")
    game.type("continue")
    game.expect("Play with open hands?")
    game.type("no")
    game.expect("Blue's phone is away")
    back = game.phone(blue.shown["token"])
    assert CARDS.search(str(back.until(lambda shown: "Skip" in shown["buttons"])["private"]))
    assert not CARDS.search(str(game.lines))


def test_the_table_can_choose_open_hands_and_phones_make_them_secret_again(game):
    game.type("continue")
    game.type("yes")
    game.expect("open hands?")
    game.type("my cards")
    until(lambda: CARDS.search(str(game.lines)))
    game.seat("red"), game.seat("blue")
    game.expect("Hands are secret from now on.")
    before = len(game.lines)
    game.type("my cards")
    game.type("health")
    game.expect("Red 10")
    assert not CARDS.search(str(game.lines[before:]))


def test_a_seat_that_is_taken_back_or_taken_over_is_sent_no_more(game):
    first = game.seat("red")
    token = first.shown["token"]
    second = game.seat("red")
    assert "Another phone asks to take over red's seat. Yes or no?" in game.lines
    first.until(lambda shown: "seats" in shown)
    assert len(token) >= 43 and second.shown["token"] != token
    game.type("take back red's phone")
    second.until(lambda shown: "seats" in shown)
    assert "seats" in game.phone(token).until(bool)


def test_a_resumed_game_knows_its_phones_and_a_new_one_does_not(game, start, home):
    token = game.seat("red").shown["token"]
    game.close()
    assert all(token not in file.read_text() for file in home.rglob("*") if file.is_file())
    deaf = start("resume")
    deaf.type("continue")
    deaf.type("no")
    deaf.expect("Say use our phones")
    deaf.close()
    assert "http" not in str(deaf.lines) and not CARDS.search(str(deaf.lines))
    resumed = start(f"resume {PHONES}")
    resumed.address()
    phone = resumed.phone(token)
    phone.press("Continue")
    shown = phone.until(lambda shown: "Skip" in shown["buttons"])
    assert MOVES.search(str(shown["private"])) and not shown["answer"], "shown, and not spoken"
    assert not MOVES.search(str([resumed.lines, shown["lines"], shown["lesson"]]))
    resumed.type("my cards")
    assert CARDS.search(phone.until(lambda shown: shown["answer"])["answer"])
    resumed.close()
    fresh = start(f"{SUGAR} {PHONES}")
    fresh.address()
    assert "seats" in fresh.phone(token).until(bool)


@needs_linux("other systems have one loopback address")
def test_a_stranger_cannot_keep_the_narrator_asking(game):
    def pester(source, times):
        phone = game.phone(source=source)
        for _ in range(times):
            phone.send("ask", seat="blue")
            game.expect("A phone asks")
            phone.until(lambda shown: "Asking" in shown["status"])
            game.type("no")
            phone.until(lambda shown: "Asking" not in shown["status"])
        again = game.phone(source=source)
        again.send("ask", seat="red")
        again.until(lambda shown: "no more requests" in shown["status"])

    pester("127.0.0.1", REFUSALS_EACH)
    pester("127.0.0.2", REFUSALS_IN_ALL - REFUSALS_EACH)
    pester("127.0.0.3", 0)
    assert sum("A phone asks" in line for line in game.lines) == REFUSALS_IN_ALL
    game.type("use our phones")
    game.expect(game.url)
    game.seat("red")


def test_silence_is_no_and_the_game_says_what_to_check_if_nobody_gets_through(start):
    game = start(f"{SUGAR} {PHONES}", command=[sys.executable, "-c", HASTY])
    game.address()
    assert "same Wi-Fi" in game.expect("No phone has got through")
    phone = game.phone()
    phone.send("ask", seat="red")
    game.expect("No answer, so no seat.")
    game.type("yes")
    game.type("health")
    game.expect("Red 10")
    assert phone.until(lambda shown: "Nobody answered" in shown["status"])


@needs_linux("other systems have one loopback address")
def test_another_address_is_offered_if_nobody_gets_through(start):
    found = "home_network.home_addresses = lambda: ['127.0.0.1', '127.0.0.2']\nmain()"
    program = HASTY.replace("main()", f"from voicegame.page import home_network\n{found}")
    game = start(f"{SUGAR} --phones", command=[sys.executable, "-c", program])
    first = game.address()
    assert "my other address, 127.0.0.2" in game.expect("No phone has got through")
    game.type("use our phones")
    game.url = game.expect("http://127.0.0.2:")
    game.phone().until(bool)
    with pytest.raises(ConnectionRefusedError):
        game.phone(url=first)


def test_a_seat_given_in_the_menu_leaves_its_question_unanswered(start):
    game = start(PHONES)
    game.address()
    phone = game.seat("yellow")
    game.expect("Yellow has a phone.")
    game.expect("What shall we play?")
    assert phone.until(lambda shown: shown["question"])["question"]["choices"][0] == "Bake-Off"
    assert "not a choice" not in str(game.lines)


@pytest.mark.parametrize("style", ["table", "seats", "real dice"])
def test_a_whole_bake_off_is_played_by_buttons(start, home, tmp_path, style):
    home.mkdir()
    (home / "deck.txt").write_text(DECK)
    (home / "settings.toml").write_text(f'race_style = "{style}"\ndeck = "deck.txt"\n')
    trace = tmp_path / "trace"
    arguments = f"play bakeoff --players red,blue --seed 1 --timer off --trace {trace} {PHONES}"
    game = start(arguments)
    game.address()
    phones = {seat: game.seat(seat) for seat in ("red", "blue")}

    def play():
        for seat, phone in phones.items():
            shown = phone.shown
            label, dice = next(iter(shown["buttons"]), ""), shown["view"]["dice"]
            early = label == "Bake-Off!" and dice[seat]["missing"] and not dice[seat]["real"]
            if label and not early and game.process.poll() is None:
                with contextlib.suppress(OSError, websocket.WebSocketException):
                    phone.send("press", serial=shown["serial"], button=0)
        time.sleep(1.5 / MOST_MESSAGES_A_SECOND)
        return game.process.poll() is not None or "If the claim was wrong" in game.lines[-1]

    until(play, lambda: game.lines[-12:])
    if style == "real dice":
        phones["red"].until(lambda shown: shown["extras"] == ["Pause", "Wrong claim"])
        game.type("wait 60")
    game.close()
    events = [json.loads(line) for line in trace.read_text().splitlines()]
    assert {"verdict", "game_over"} <= {event.get("name") for event in events}
    assert {event["text"] for event in events if event["kind"] == "heard"} == {"yes"}


@needs_linux("it needs a pseudo-terminal")
@pytest.mark.parametrize("reader", [False, True])
def test_the_terminal_shows_the_code_unless_a_screen_reader_would_read_it(reader):
    from tests.rigs.terminal import Terminal

    arguments = f"{SUGAR} --text {PHONES}{' --screen-reader' * reader}"
    with contextlib.closing(Terminal([*VOICEGAME, *arguments.split()])) as terminal:
        address = terminal.expect(r"http://\S+/")
        shown = terminal.shown.replace("\r", "")
        assert (home_network.code_for_terminal(address) in shown) != reader
        terminal.press("\x03")
        terminal.expect("Goodbye")


def test_a_phone_sees_no_hand_while_a_bot_has_its_seat(game):
    blue = game.seat("blue")
    game.seat("red")
    game.type("blue is leaving")
    game.type("yes")
    assert blue.until(lambda shown: "blue" in shown["bots"])["view"]["hands"] == {}
    game.type("blue is back")
    game.type("yes")
    blue.until(lambda shown: list(shown["view"]["hands"]) == ["blue"])
