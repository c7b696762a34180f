from itertools import islice

import pytest

from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games
from voicegame.base.clock import SimulatedClock
from voicegame.engine.events import Written
from voicegame.engine.rules import SEATS, Command, Source
from voicegame.equipment.equipment import Equipment
from voicegame.loop.loop import Loop
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.store.settings import Settings
from voicegame.table import playing
from voicegame.table.header import header_for

BOTS = SEATS[1:]


def bots_turns(game, seed, rate=190, bot_turns="always in full", skipped=False):
    """Red passes. Returns what happened until red is next awaited, and how long that took.

    The narrator takes the time that reading would, as in real play.
    """
    clock, trace, equipment = SimulatedClock(), Trace(), Equipment()
    settings = Settings(None, games.all_options(options.GENERAL))
    settings.change({"rate": rate, "bot_turns": bot_turns})
    narrator = Narrator(clock, settings, trace, equipment, lambda lines: None)
    loop = Loop(clock, settings, trace, equipment, narrator, TypedTable())
    lineup = Lineup(game, "full", ["red"], dict.fromkeys(BOTS, "steady"), "red")
    sitting = playing.begin(loop, header_for(lineup, settings, 0, seed), saved=False)
    sitting.play(Command("skip", seat="red", source=Source.TYPED))
    if skipped:
        sitting.pace.skip_ahead()
    while sitting.advance() or not sitting.awaited_people:
        clock.wait(0.05)
        narrator.update()
    return [Written.of(event) for event in sitting.match.history], clock.now()


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("seed", [2, 6, 7])
def test_the_outcome_is_the_same_heard_slowly_or_quickly_or_skipped(game, seed):
    heard, waited = bots_turns(game, seed)
    assert bots_turns(game, seed, rate=130)[0] == heard
    assert bots_turns(game, seed, skipped=True) == (heard, 0)
    assert waited > 3


def test_someone_alone_waits_for_no_solo_bake():
    heard, _ = bots_turns("bakeoff", 2)
    assert bots_turns("bakeoff", 2, bot_turns="brief when alone") == (heard, 0)


def alone(bot_turns):
    table = TypedTable()
    table.settings.change({"bot_turns": bot_turns})
    table.play(islice(sensible_lines(table.begin("bakeoff", ["red"], BOTS)), 5000))
    return table


def test_brief_turns_change_the_words_and_no_event_or_time():
    brief, full = alone("brief when alone"), alone("always in full")
    events = [[r for r in table.records if "name" in r] for table in (brief, full)]
    assert events[0] == events[1] and brief.events("game_over")
    assert len(brief.printed) < len(full.printed) * 0.7
    assert any(line.startswith("Blue bakes ") for line in brief.printed)


def test_skip_ahead_on_your_own_turn_says_what_is_wanted():
    table = TypedTable()
    table.begin("sugar", ["red"], BOTS)
    table.printed.clear()
    table.play(["skip ahead"])
    assert table.printed[0] == "Red's turn."
