import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from voicegame.base import paths
from voicegame.cli import startup
from voicegame.contract.game import Feat
from voicegame.contract.opponents import LADDER
from voicegame.engine.events import GameOver
from voicegame.engine.rules import Setup
from voicegame.games.bakeoff import events
from voicegame.menu import bots, records
from voicegame.store.family import Family, Lineup
from voicegame.store.roster import Roster
from voicegame.store.savefile import Header

RELEASED = Path(__file__).parents[1] / "released"
PAIR = Lineup("bakeoff", "full", ["red", "blue"], {}, "red", {"red": "Mum", "blue": "Ada"})


@pytest.fixture
def a_game_a_night(monkeypatch):
    monkeypatch.setattr("voicegame.store.family_format._BETWEEN_EVENINGS", 0)


def opened(text):
    paths.family_file().parent.mkdir(exist_ok=True)
    paths.family_file().write_text(text)
    return Family(paths.family_file())


def finish(family, lineup, result, feats=()):
    setup = Setup(lineup.seats, lineup.bots, lineup.first, 0, {})
    header = Header(lineup.game, lineup.mode, setup, lineup.names)
    return family.note_result(Roster(header, [], family.records), result, feats)


def test_version_1_is_carried_over_with_nothing_lost():
    old = json.loads((RELEASED / "1-family.json").read_text())
    old["wins"]["sugar"] = {"The bots": 3, "Sam": 2}
    old["last"]["children"].append("red")
    assert opened(json.dumps(old)).note_asked("welcome") == ""
    new = json.loads(paths.family_file().read_text())
    assert not new["tables"][0].pop("ladder", False)
    assert new == {
        "version": 2,
        "people": {
            "Mum": {"young": True, "games": {"bakeoff": {"played": 1, "wins": 1}}},
            "Sam": {"games": {"sugar": {"played": 2, "wins": 2}}},
            "Red": {},
        },
        "tables": [old["last"]],
        "finished": old["finished"],
        "bot_wins": {"sugar": 3},
        "best": [{"game": "bakeoff", "names": ["Red"], "score": 7}],
        "last_result": None,
        "asked": old["asked"],
        "voices_by_seat": {"red": "Mum"},
    }


def test_released_records_and_settings_open_whole():
    released = (RELEASED / "2-family.json").read_text()
    family = opened(released)
    assert not family.complaint and family.note_asked("welcome") == ""
    assert json.loads(paths.family_file().read_text()) == json.loads(released)
    shutil.copy(RELEASED / "1-settings.toml", paths.settings_file())
    assert startup.read_settings().mistakes == []


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"version": 2', '"version": 3'),
        ('"timer": 90', '"timer": "soon"'),
        ('"rungs": 1', '"rungs": -1'),
        ('"first": "blue"', '"first": "pink"'),
    ],
)
def test_a_newer_or_damaged_file_is_never_written_over(good, bad):
    text = (RELEASED / "2-family.json").read_text().replace(good, bad)
    family = opened(text)
    family.note_lineup(PAIR)
    assert ("newer" if "version" in bad else "damaged") in family.complaint
    assert paths.family_file().read_text() == text


def test_a_streak_ends_with_a_loss_and_its_best_is_kept(a_game_a_night):
    family = Family(paths.family_file())
    news = [finish(family, PAIR, GameOver(seat)) for seat in ["red"] * 3 + ["blue", "red"]]
    assert news[2:] == ["That's 3 wins in a row for Mum.", "", "That's 4 wins for Mum."]
    assert records.of_one(family, "Mum")[1:] == ["4 wins.", "Best streak: 3 in a row."]


def test_only_a_beaten_figure_is_news():
    family = Family(paths.family_file())
    feats = [[Feat("blue", "", "fastest bake", seconds)] for seconds in (20, 25, 12.34)]
    news = [finish(family, PAIR, GameOver(None), each) for each in feats]
    assert news == ["", "", "That's Ada's fastest bake yet!"]
    assert "Fastest bake: 12.3 seconds." in records.of_one(family, "Ada")


def test_a_joint_score_is_the_teams_and_nobodys_win():
    family = Family(paths.family_file())

    def challenge(people, each):
        lineup = Lineup("bakeoff", "challenge", people, {}, "red", PAIR.names)
        return finish(family, lineup, events.GameOver("red", dict.fromkeys(people, each)))

    assert challenge(["red", "blue"], 4) == "A new family record!"
    assert challenge(["red"], 3) == "The record is 8."
    assert challenge(["red"], 5) == "A new best for Mum! The family record is 8."
    assert records.of_everyone(family)[1] == "Challenge: Mum and Ada 8. Mum 5."


@pytest.mark.parametrize("game", ["bakeoff", "sugar"])
def test_the_ladder_is_climbed_by_wins_alone_and_is_each_persons_own(game):
    family, dad = Family(paths.family_file()), Lineup(game, people=["red"], names={"red": "Dad"})
    for opponent in LADDER:
        for winner in ("blue", "red"):
            rung = bots.on_the_ladder(family, dad)
            assert (rung.names["blue"], rung.bots["blue"]) == (opponent.name, opponent.strength)
            news = finish(family, rung, GameOver(winner))
    assert "You are the champion!" in news
    assert bots.on_the_ladder(family, dad).names["blue"] == "Marzipan"
    assert bots.on_the_ladder(family, Lineup(game, people=["red"])).names["blue"] == "Biscuit"


def test_hints_fade_as_games_are_finished():
    family, hints = Family(paths.family_file()), []
    for _ in range(5):
        hints.append(family.hints(Lineup("bakeoff", people=["red"])))
        finish(family, Lineup("bakeoff", "full", ["red", "blue"]), GameOver("red"))
    assert hints == [2, 2, 1, 1, 0]


def test_two_copies_keep_each_others_records(a_game_a_night):
    table = Lineup("bakeoff", "full", ["red", "blue"], first="red")
    one, other = Family(paths.family_file()), Family(paths.family_file())
    one.note_lineup(table)
    one.note_asked("welcome")
    other.note_asked("model")

    def win_often(family, winner):
        return [finish(family, table, GameOver(winner)) for _ in range(20)][-1]

    with ThreadPoolExecutor() as copies:
        news = list(copies.map(win_often, (one, other), ("red", "blue")))
    assert [re.sub(r" in a row|, \d+|\.", "", line) for line in news] == [
        "That's 20 wins for Red",
        "That's 20 wins for Blue",
    ]
    kept = Family(paths.family_file())
    assert kept.records.finished == {"bakeoff": 40}
    assert [kept.tally(name, "bakeoff").wins for name in ("Red", "Blue")] == [20, 20]
    assert (kept.records.asked, kept.last.people) == (["welcome", "model"], ["red", "blue"])


def test_records_damaged_during_an_evening_are_not_written_over():
    family = Family(paths.family_file())
    family.note_asked("welcome")
    paths.family_file().write_text("{")
    assert "family.json is damaged" in family.note_asked("model")
    assert paths.family_file().read_text() == "{"


def test_records_that_cannot_be_kept_are_said_once_and_last_the_evening(home):
    home.write_text("a file, where the folder should be")
    family = Family(paths.family_file())
    assert family.note_asked("welcome").startswith("I can't keep records")
    assert family.note_asked("model") == "" and family.was_asked("welcome")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_records_saved_again_by_notepad_still_open(home, encoding):
    home.mkdir()
    released = (RELEASED / "1-family.json").read_text()
    paths.family_file().write_text(released.replace("Mum", "Zoë"), encoding, newline="\r\n")
    assert "Zoë has 1 win." in records.of_everyone(Family(paths.family_file()))
