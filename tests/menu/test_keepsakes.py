"""Recipe books and tonight's tally."""

import time

from tests.menu.evenings import THE_FAMILY, evening, family, play, said
from voicegame.contract.game import Baking
from voicegame.engine.rules import Setup
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.feats import baked

GAME = [*THE_FAMILY, "ada"]
NAMES = {"red": "Mum", "blue": "Ada", "green": "Sam"}


def test_each_book_holds_what_its_person_baked_once_each(to_the_end, sittings):
    play(GAME, to_the_end, ["play again"], to_the_end)
    taken = [e for s in sittings for e in s.match.history if isinstance(e, events.Taken)]
    for seat, name in NAMES.items():
        assert family().recipes(name) == list(
            dict.fromkeys(e.dessert for e in taken if e.seat == seat)
        )
    newest = family().recipes("Ada")[-1]
    for words in (["Ada's recipes"], ["what has ada baked"], ["<5>", "<2>", "<2>"]):
        assert f"recipes: {newest}," in said(words)


def test_what_was_burnt_is_in_no_book():
    setup = Setup(("red",), {}, "red", 0, {})
    served, burnt = (events.Baked("solo", name, ["egg"], "red", 1) for name in ("Flan", "Tart"))
    turn = events.Turn("red", 60, 0, 60, 0)
    history = [turn, served, events.Served("red", 1, 2), turn, burnt, events.Burnt("red", 1, 60)]
    assert baked(history, setup) == [Baking("red", "Flan")]


def test_tonights_tally_is_told_saved_and_shown_and_ends_with_the_evening(to_the_end, monkeypatch):
    table = play(GAME, to_the_end)
    winner = NAMES[table.events("game_over")[0]["winner"]]
    assert table.printed[-2] == f"Wins tonight: {winner} 1."
    shown = table.loop.display.snapshot()
    assert shown["tonight"] == [{"name": winner, "wins": 1}]
    assert {"name": winner, "recipes": family().recipes(winner)} in shown["books"]
    assert "Wins tonight: Kate 1." in evening([f"rename {winner}", "Kate", "tally"]).printed
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert "Nobody has won a game tonight." in said(["tonight's tally"])
    assert family().recipes("Kate")
