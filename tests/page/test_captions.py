"""The pages keep up with play, however far behind the narrator's voice is."""

from tests.rigs.pocket_phones import Network, Phone
from tests.rigs.typed_play import TypedTable
from voicegame.contract.cue import Cue, Lasts

SOLO_FIRST = 2


def watch(table, *lines):
    """What the page shows after each line."""
    seen = []

    def typing():
        for line in lines:
            yield from (line, "wait 0")
            seen.append(table.loop.display.snapshot())

    table.play(typing())
    return seen


def lagging(table):
    """Its narrator has a long way to go."""
    table.loop.narrator._voicing._paced = True
    table.loop.narrator.say([Cue("word " * 500, lasts=Lasts.UNTIL_SAID)])
    return table


def test_the_newest_line_does_not_wait_for_the_narrator():
    table = lagging(TypedTable())
    table.begin("bakeoff", ["red", "blue"], seed=SOLO_FIRST)
    refused, answered = watch(table, "xyzzy plugh", "score")
    assert "help" in refused["latest"][-1]
    assert answered["lines"] == answered["latest"] and "help" not in str(answered["lines"])


def test_a_request_for_a_seat_does_not_wait_for_the_narrator():
    table = lagging(TypedTable())
    phone = Phone(Network(table.loop))
    table.begin("bakeoff", ["red", "blue"], seed=SOLO_FIRST)
    phone.ask("red")
    assert "A phone asks" in watch(table, "wait 0")[0]["question"]["text"]


def test_help_stays_until_the_next_move():
    table = TypedTable()
    table.begin("bakeoff", ["red", "blue"], seed=SOLO_FIRST)
    helped, asked, moved = watch(table, "help", "score", "roll")
    assert len(helped["lesson"]) > 1 and asked["lesson"] == helped["lesson"]
    assert moved["lesson"] == []


def test_a_lesson_outlasts_a_question():
    table = TypedTable()
    table.begin("sugar", ["red"], ["blue", "green"], mode="tutorial")
    assert "attack" in str(watch(table, "health")[0]["lesson"])


def test_a_table_that_hears_by_a_screen_reader_is_printed_no_code(monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    for is_running in (False, True):
        table = TypedTable()
        table.loop.narrator._reader_running = is_running
        table.loop.use_phones("127.0.0.1")
        table.loop.phones.close()
        assert ("█" in str(table.printed)) != is_running


def test_a_nudge_names_the_player_and_the_move_until_it_is_answered():
    table = TypedTable(names={"red": "Mum"})
    table.begin("bakeoff", ["red", "blue"], seed=SOLO_FIRST)
    nudged, answered = watch(table, "wait 25", "yes")
    assert nudged["question"]["text"].startswith("Mum, are you there? Say roll")
    assert answered["question"] is None
