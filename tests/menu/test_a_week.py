"""A week in a family's life, through the menus."""

import re

from tests.menu.evenings import TO_THE_MENU, WITH_HELP, family, latest, play, said


def test_a_week_in_a_familys_life(to_the_end):
    def winner(table):
        return table.events("game_over")[-1]["winner"]

    def until_dad_climbs():
        rungs = family().tally("Dad", "bakeoff").rungs
        for _ in range(10):
            yield from to_the_end()
            if family().tally("Dad", "bakeoff").rungs > rungs:
                return
            yield "play again"

    # Monday: the three of them, with help for Ada.
    monday = play(WITH_HELP, to_the_end)
    mondays = {"red": "Mum", "blue": "Ada", "green": "Sam"}[winner(monday)]
    assert family().tally(mondays, "bakeoff").wins == 1

    # Tuesday: Dad alone climbs a rung, and leaves the next half played.
    tuesday = play(["ladder", "bake off", "someone new", "Dad"], until_dad_climbs, ["1", "roll"])
    assert winner(tuesday) == "red" and "rung 1 of 6" in " ".join(tuesday.printed)
    assert latest().header.names == {"red": "Dad", "blue": "Pickle"}

    # Wednesday: Sugar with a guest, until bedtime.
    play(["sugar", "quick game", "Ada, Mum and a guest", "start"], TO_THE_MENU)
    assert latest().header.setup.rules["extra_health_red"] == 3

    # Thursday: a false start, which is thrown away.
    thursday = play(["bake off", "quick game", "Mum, Ada and Sam", "start"], TO_THE_MENU)
    assert "Extra help for Ada" in " ".join(thursday.printed)
    play(["throw one away", "one", "yes"])

    # Friday: Mum leaves, so it is not one of her games.
    friday = play(["same as last time", "mum is leaving", "yes"], to_the_end)
    assert friday.events("seat")[0]["by"] == "bot" and friday.events("turn")[0]["seconds"] == 40
    assert [family().tally(name, "bakeoff").played for name in ("Mum", "Ada", "Sam")] == [1, 2, 2]

    # Saturday: both unfinished games are still on offer, and the older is finished.
    saturday = play(["unfinished games", "dad"], until_dad_climbs)
    assert saturday.printed[2] == (
        "Unfinished games. One, Game of Sugar for Ada, Mum and Green, from today."
        " Two, Bake-Off for Dad, from today."
    )
    assert winner(saturday) == "red" and "One, next rung, Muffin." in saturday.printed[-1]

    # Sunday: looking back.
    dads = len(tuesday.events("game_over") + saturday.events("game_over"))
    sunday = said(["records", "who won last time", "Dad's records"])
    assert "Six, continue, Game of Sugar for Ada, Mum and Green" in sunday
    assert (
        f"Bake-Off: {2 + dads} games." in sunday
        and re.search("Dad has 2 wins|wins and Dad 2", sunday)
        and "bots" not in sunday
    )
    assert "Dad won the last game, Bake-Off." in sunday and "Fastest bake: " in sunday
    assert "Ladder: beat Pickle. Next is Muffin." in sunday
    assert sorted(family().names) == ["Ada", "Dad", "Mum", "Sam"]
