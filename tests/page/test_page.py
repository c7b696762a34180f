"""The page in a real browser, fed by real games."""

import json
import os
import subprocess
import sys
import time

import pytest
from selenium.webdriver.common.by import By

from tests.page.browser import FAULTS, audit, prefer, resize
from tests.page.games import NAMES, play
from tests.page.states import STATES
from voicegame.page.server import Screen

pytestmark = pytest.mark.xdist_group("browser")


def name(seat):
    return NAMES.get(seat, seat.capitalize())


def test_the_page_follows_a_game_of_bake_off(page):
    seen = set()
    for snapshot in play("bakeoff", seats=("red", "green"), lineup=["solo", "solo", "bakeoff"]):
        page.show(snapshot)
        view = snapshot["view"]
        points, recipe, kept, dice, needed, lanes, timer, [headline] = page.read(
            ".points", ".recipe b", ".recipe .kept b", ".rolled b", ".needed b", ".steps",
            ".timer b", ".headline",
        )  # fmt: skip
        assert points == [str(score) for score in view["scores"].values()]
        if view["winner"]:
            assert headline == f"{name(view['winner'])} wins!"
            continue
        assert recipe == list(view["card"]["recipe"])
        if view["ends_at"]:
            assert 0 <= int(timer[0]) - max(0, view["ends_at"] - snapshot["now"]) < 1
        if not view["race"]:
            held = view["dice"][view["seat"]]
            assert sorted(kept) == sorted(held["kept"])
            assert sorted(dice) == sorted(held["showing"])
            assert sorted(needed) == sorted(held["keepable"])
            advice = f". Say “{'keep' if held['keepable'] else 'roll'}”." * (view["seat"] in NAMES)
            assert headline == f"{name(view['seat'])}'s turn" + advice
            seen.add("solo")
        elif view["race"]["started"]:
            missing = [len(held["missing"]) for held in view["dice"].values()]
            assert [lane.count("no ") for lane in lanes] == missing
            seen.add("race")
    assert seen == {"solo", "race"}


def test_the_page_follows_a_game_of_sugar(page):
    for snapshot in play("sugar", seats=("red", "blue", "green"), starting_health=3):
        page.show(snapshot)
        view = snapshot["view"]
        health, candies, cards, moves, deals, [headline] = page.read(
            ".health .points", ".candies", ".card", ".move li", ".deals li", ".headline"
        )
        assert name(view["turn"] or view["winner"]) in headline
        living = [seat for seat, left in view["health"].items() if left and not view["over"]]
        assert health == [str(view["health"][seat]) for seat in living]
        assert [int(words.split()[0]) for words in candies] == [view["candy"][s] for s in living]
        held = [card for seat in living for card in view["hands"].get(seat, ())]
        assert cards == ["double " * (card["squares"] == 2) + card["colour"] for card in held]
        assert [move.split()[0] for move in moves] == [name(m["seat"]) for m in view["last_move"]]
        if not view["over"]:
            assert sum(deal.startswith("Pact") for deal in deals) == len(view["pacts"])
            offers = sum(deal.startswith(("Offer", "Truce offered")) for deal in deals)
            assert offers == len(view["offers"])
    assert headline.endswith("wins!")


@pytest.mark.parametrize("state", STATES)
def test_every_state_is_readable_in_every_theme_and_size(page, state):
    page.show(STATES[state]())
    for theme in ("dark", "yellow", "light"):
        page.use_theme(theme)
        assert page.run(FAULTS) == [], theme
    assert audit(page.browser) == []
    # Each layout at its tightest. The commoner sizes are in test_small_windows.py.
    for size in ((657, 360), (897, 600), (1264, 700), (1400, 1200)):
        resize(page.browser, *size)
        assert page.run(FAULTS) == [], size


def test_the_readability_check_can_fail(page):
    page.show(STATES["solo"]())
    # In one script, because the page mends itself when it next draws.
    spoil = "document.querySelector('.said').style = 'color: #666; flex: 0 0 2000px';"
    faults = page.run(spoil + FAULTS)
    assert "the page scrolls sideways" in faults
    assert any("contrast" in fault for fault in faults)


def test_a_verdict_gives_its_margin_and_then_makes_way(page):
    snapshot = STATES["verdict"]()
    verdict = snapshot["view"]["verdict"]
    words = f"{name(verdict['winner'])} beat {name(verdict['rival'])} by {verdict['margin']:.2f}"
    page.show(STATES["baked"]())
    page.show(snapshot)
    assert words in page.read(".news")[0]
    page.wait_for(".dice", "")
    assert words in page.read(".verdict")[0]


def test_secret_hands_are_shown_only_as_backs(page):
    snapshot = STATES["secret"]()
    assert snapshot["view"]["hands"] == {}
    page.show(snapshot)
    assert [len(found) for found in page.read(".card", ".back")] == [0, 20]


def test_names_and_desserts_stay_text(page):
    markup = "<img src=x onerror=alert(1)><b>&amp;"
    snapshot = json.loads(json.dumps(STATES["solo"]()))
    snapshot["view"]["card"]["name"] = markup
    page.show(
        snapshot | {"names": dict.fromkeys(NAMES, markup), "latest": [markup], "title": markup}
    )
    for shown in page.read(".recipe h3", ".headline", ".name", ".said", "h1"):
        assert markup in shown[0]
    assert page.read("img") == []


def test_the_timer_runs_by_itself_and_a_reload_shows_the_present(page):
    snapshot = STATES["solo"]()
    began = time.monotonic()
    page.show(snapshot | {"now": snapshot["view"]["ends_at"] - 500.3, "running": True})
    while int(page.read(".timer b")[0]) > 500:
        assert time.monotonic() < began + 20
    page.browser.refresh()
    page.wait_for(".recipe", snapshot["view"]["card"]["name"])
    assert 500 - (time.monotonic() - began) <= int(page.read(".timer b")[0]) <= 500
    assert page.read(".listening") == ["Listening"]


def test_the_theme_is_remembered_in_the_next_game_and_a_closed_game_says_so(page):
    page.show(STATES["solo"]())
    page.browser.find_element(By.XPATH, "//button[.='Yellow on black']").send_keys(" ")
    following = Screen()
    following.show(STATES["solo"]())
    page.browser.get(following.address)
    page.wait_for(".listening", "Listening")
    assert page.run("return getComputedStyle(document.body).color") == "rgb(255, 255, 0)"
    following.close()
    page.wait_for(".headline", "The game has closed")
    assert page.read(".listening") == ["Not listening"]


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_nothing_repeats_and_reduced_motion_is_respected(page, motion, moves):
    prefer(page.browser, motion)
    page.show(STATES["solo"]())
    repeats = page.run("""
        const styles = [...document.querySelectorAll("*")].map((each) => getComputedStyle(each));
        return styles.filter((style) => style.animationName !== "none")
            .map((style) => style.animationIterationCount);
    """)
    assert set(repeats) == ({"1"} if moves else set())


def test_the_real_game_serves_the_page(page, tmp_path):
    arguments = "play bakeoff --text --screen --practice --players red --seed 1"
    with subprocess.Popen(
        [sys.executable, "-m", "voicegame", *arguments.split(), "--trace", tmp_path / "trace"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"VOICEGAME_HOME": str(tmp_path)},
    ) as game:
        words = (word for line in game.stdout for word in line.split())
        page.browser.get(next(word for word in words if word.startswith("http://127.0.0.1:")))
        page.wait_for(".headline", "Red's turn")
        print("roll", file=game.stdin, flush=True)
        page.wait_for(".rolled", "")
        dice, [said] = page.read(".rolled b", ".said")
        game.stdin.close()
        narration = game.stdout.read().splitlines()
    page.wait_for(".headline", "The game has closed")
    trace = map(json.loads, (tmp_path / "trace").read_text().splitlines())
    assert [sorted(dice)] == [sorted(line["faces"]) for line in trace if "kept" in line]
    assert said.removeprefix("The game said: ") in " ".join(narration)


def test_truces_shared_seats_the_tally_and_the_books_are_drawn(page):
    page.show(STATES["truce"]())
    assert any(deal.startswith("Truce: ") and "round" in deal for deal in page.read(".deals li"))
    page.show(STATES["what-next"]())
    assert page.read(".result")[0].endswith(" win!")
    assert page.read(".tally li") == ["Ada: 2 wins", "The bots: 1 win"]
    assert page.read(".book h2")[0] == "Ada's recipe book" and "Fudge" in page.read(".book b")


def test_hot_oven_gives_a_verdict_at_once_and_says_why_it_burnt(page):
    page.show(STATES["oven-verdict"]())
    assert page.read(".news") and page.read(".oven")
    page.show(STATES["burnt"]())
    assert page.read(".news")[0].startswith(("Overbaked! ", "Time's up! "))


def test_the_oven_and_a_teams_score_are_shown(page):
    snapshot = STATES["oven"]()
    page.show(snapshot)
    assert page.read(".oven b") == [card["name"] for card in snapshot["view"]["oven"]]
    assert page.read(".headline")[0].endswith("Another card, or serve?") and page.read(".timer b")
    snapshot = STATES["together"]()
    page.show(snapshot)
    total = sum(snapshot["view"]["scores"].values())
    assert page.read(".headline") == [f"{total} recipes together!"]
