import errno
import json
import os
import zlib
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random

import pytest
from msgspec import to_builtins

from tests.rigs.kills import kill_and_resume
from tests.rigs.typed_play import TypedTable, sensible_lines, without_numbers
from voicegame import games
from voicegame.base.errors import UserError
from voicegame.engine.events import Written
from voicegame.loop.pacing import LIVE
from voicegame.store import savefile
from voicegame.store.savefile import SaveFile
from voicegame.table import playing

RELEASED = Path(__file__).parents[1] / "released"


def saved_game(lines=("roll", "keep", "roll"), seed=2):
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], seed=seed, saved=True)
    table.play(lines)
    return sitting


def live_game():
    """Begun as at a real table, whose saves are flushed."""
    table = TypedTable()
    table.loop.pacing = LIVE
    table.begin("bakeoff", ["red", "blue"], seed=2, saved=True)
    del table.loop.pacing
    return table


def resumed(path):
    table = TypedTable()
    table.sitting = playing.resume(table.loop, *SaveFile.reopen(path))
    return table


def test_a_move_is_on_disk_before_it_is_announced():
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], seed=2, saved=True)
    on_disk = []
    table.loop.narrator._printer = lambda lines: on_disk.append(
        savefile.load(sitting.save.path).match.state == sitting.match.state
    )
    table.play(["roll", "keep", "roll", "wait 60"])
    assert len(on_disk) > 4 and all(on_disk)


def test_an_undo_is_saved_and_can_be_made_after_resuming():
    table = resumed(saved_game(["roll", "keep"]).save.path)
    table.play(["undo"])
    assert "Taken back." in table.printed
    assert savefile.load(table.sitting.save.path).match.view().dice["red"].kept == ()
    assert savefile.load(without_numbers(table.sitting.save.path)).entries[-2].undo


@pytest.mark.parametrize("cut", [1, 2, 30])
def test_a_torn_last_line_loses_that_line_only(cut):
    path = saved_game().save.path
    lines = path.read_bytes().splitlines(keepends=True)[:-1]
    path.write_bytes(b"".join(lines)[:-cut])
    table = resumed(path)
    assert table.sitting.match.view().dice["red"].rolls == (2 if cut == 1 else 1)
    table.play(["continue", "roll"])
    assert savefile.load(path).match.state == table.sitting.match.state


def test_a_save_that_passed_through_windows_still_opens():
    sitting = saved_game()
    path = sitting.save.path
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert savefile.load(path).match.state == sitting.match.state


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: text.replace('"name":"kept"', '"name":"kelp"'), "damaged at line 4"),
        (lambda text: text.replace('"seed":2', '"seed":4'), "damaged at line 1"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer version"),
        (lambda text: "Dear diary", "not a voicegame save"),
        (lambda text: "[" * 100_000, "not a voicegame save"),
        (lambda text: text.splitlines()[0], "before its game began"),
    ],
)
def test_a_bad_save_is_named_left_untouched_and_blocks_nothing(spoil, complaint):
    good = saved_game().save.path
    bad = good.with_name("bad.jsonl")
    bad.write_text(spoil(good.read_text()))
    os.utime(bad, (2**31 - 9, 2**31 - 9))
    before, complaints = bad.read_bytes(), []
    save, saved = savefile.latest_unfinished(complaints)
    save.close()
    assert saved.path != bad and bad.read_bytes() == before
    assert len(complaints) == 1 and "bad.jsonl" in complaints[0] and complaint in complaints[0]


def test_empty_saves_are_passed_over_and_bad_ones_are_summed_up():
    good = saved_game().save.path
    for number in range(600):
        bad = good.with_name(f"{number}.jsonl")
        bad.write_text("{" * (number % 2 == 0))
        os.utime(bad, (2**31 - 999 + number,) * 2)
    complaints = []
    save, saved = savefile.latest_unfinished(complaints)
    save.close()
    assert saved.path == good and len(complaints) == 1
    assert complaints[0].startswith("598.jsonl is not a voicegame save")
    assert complaints[0].endswith(", and 299 other saves cannot be opened either.")


MISHAPS = {
    "missing": lambda lines, n: lines[:n] + lines[n + 1 :],
    "doubled": lambda lines, n: lines[: n + 1] + lines[n:],
    "swapped": lambda lines, n: [*lines[:n], lines[n + 1], lines[n], *lines[n + 2 :]],
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_any_line_out_of_place_is_noticed(mishap):
    path = saved_game(["roll"] * 6).save.path
    lines = path.read_bytes().splitlines(keepends=True)
    for n in range(1, len(lines) - 1):
        path.write_bytes(b"".join(MISHAPS[mishap](lines, n)))
        with pytest.raises(UserError, match=f"damaged at line {n + 1 + (mishap == 'doubled')}"):
            savefile.load(path)


def test_every_line_has_the_number_and_checksum_that_the_manual_gives():
    records = [json.loads(line) for line in saved_game().save.path.read_bytes().splitlines()]
    assert [record.get("number") for record in records] == [None, 1, 2, 3, 4, 5]
    for record in records:
        crc, rest = record.pop("crc"), json.dumps(record, sort_keys=True, separators=(",", ":"))
        assert crc == zlib.crc32(rest.encode("ascii"))


def test_a_changed_die_is_caught_by_the_checksum():
    path = saved_game().save.path
    path.write_bytes(path.read_bytes().replace(b'"faces":["', b'"faces":["x', 1))
    with pytest.raises(UserError, match="damaged at line 3"):
        savefile.load(path)


@pytest.mark.parametrize(
    "event",
    [{"name": "sneezed"}, {"name": "warning"}, {"name": "warning", "data": {"seconds": "9"}}],
)
def test_an_event_that_the_game_has_no_type_for_is_damage(event):
    path = without_numbers(saved_game().save.path)
    with path.open("ab") as file:
        file.write(savefile.signed_line({"at": 9, "by": "clock", "events": [event]}))
    with pytest.raises(UserError, match="damaged at line 7"):
        savefile.load(path)


@pytest.mark.parametrize("new", [True, False])
def test_a_live_games_moves_are_flushed_to_the_disk_itself(monkeypatch, new):
    table, flushed = live_game() if new else resumed(saved_game().save.path), []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(os.fstat(file).st_size))
    table.play(["continue", "roll"])
    assert len(flushed) == 2 and flushed[-1] == table.sitting.save.path.stat().st_size


def test_a_torn_line_is_cut_off_even_if_less_is_written_over_it():
    path = saved_game().save.path
    path.write_bytes(path.read_bytes() + b'{"at":9,"events":[' + b"x" * 999)
    resumed(path).play([])
    assert b"xx" not in path.read_bytes()


def test_a_write_that_stops_short_is_a_failure_and_is_made_again():
    table = live_game()
    save, file = table.sitting.save, table.sitting.save._file
    file.write = lambda data: os.write(file.fileno(), data[:9])
    table.sitting.record(savefile.Entry(1.0))
    assert save.failure == "the disk is full"
    del file.write
    table.play(["roll"])
    assert savefile.load(save.path).match.state == table.sitting.match.state


def test_a_save_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(savefile.MOST_BYTES + 1)
    with pytest.raises(UserError, match="50 megabytes"):
        savefile.load(tmp_path / "huge")


def test_two_copies_never_write_to_one_file():
    first = TypedTable().begin("bakeoff", ["red", "blue"], saved=True)
    complaints = []
    assert savefile.latest_unfinished(complaints) is None
    assert "another copy" in complaints[0]
    assert saved_game().save.path != first.save.path
    first.save.close()


def test_a_full_disk_is_said_once_and_nothing_is_lost_when_there_is_room_again(monkeypatch):
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], seed=2, saved=True)

    def half_written(save):
        with save.path.open("ab") as file:
            file.write(b'{"at":')
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def lines():
        with monkeypatch.context() as patch:
            patch.setattr(SaveFile, "_write", half_written)
            yield from ("roll", "keep", "roll")
        yield "roll"

    table.play(lines())
    assert table.printed.count("I can't save the game: no space left on device. Play goes on.") == 1
    assert savefile.load(sitting.save.path).match.state == sitting.match.state


@contextmanager
def full_disk(monkeypatch):
    def refuse(file):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield


def test_each_failure_to_save_and_each_recovery_is_announced(monkeypatch):
    table = resumed(saved_game().save.path)

    def lines():
        yield "continue"
        for _ in range(2):
            with full_disk(monkeypatch):
                yield from ("roll", "roll")
            yield from ("roll", "roll")

    table.play(lines())
    news = ["I can't save the game", "I can save again, and no move is lost."]
    assert [line.partition(":")[0] for line in table.printed if " save " in line] == news * 2
    assert savefile.load(table.sitting.save.path).match.state == table.sitting.match.state


def test_saved_is_said_only_if_it_is_true(monkeypatch):
    table = resumed(saved_game().save.path)
    with full_disk(monkeypatch):
        table.play(["continue", "roll"])
    assert table.printed[-1] == "Goodbye."


def test_a_game_begun_on_a_full_disk_has_no_file_until_there_is_room(monkeypatch):
    with full_disk(monkeypatch):
        table = live_game()
    assert list(savefile.saves_folder().iterdir()) == []
    table.play(["roll"])
    sitting = table.sitting
    assert savefile.load(sitting.save.path).match.state == sitting.match.state


def test_a_home_that_cannot_be_written_to_is_said_once_and_play_goes_on(home):
    home.write_text("a file, where the folder should be")
    table = TypedTable()
    table.begin("bakeoff", [], ["red", "blue"], "quick", saved=True)
    assert table.play([])
    assert sum("can't save" in line for line in table.printed) == 1


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_a_game_killed_at_a_random_moment_resumes_with_no_announced_move_lost(game, seed, home):
    assert kill_and_resume(game, Random(seed), home) == ""


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.jsonl")), ids=lambda path: path.name)
def test_every_released_save_opens_whole_and_can_be_finished(path, tmp_path):
    copy = tmp_path / path.name
    copy.write_bytes(path.read_bytes())
    table = resumed(copy)
    view = table.sitting.match.view()
    expected = json.loads(path.with_suffix(".expected.json").read_text())
    assert {name: getattr(view, name) for name in expected} == expected
    assert table.play(islice(sensible_lines(table.sitting), 9000)).winner
    assert savefile.load(copy).match.result == table.sitting.match.result


@pytest.mark.parametrize("path", sorted(RELEASED.rglob("*.jsonl")), ids=lambda path: path.name)
def test_released_events_are_written_again_exactly_as_they_were(path):
    stored = [json.loads(line).get("events", []) for line in path.read_bytes().splitlines()[1:]]
    entries = savefile.load(path).entries
    again = [to_builtins([Written.of(event) for event in entry.events]) for entry in entries]
    assert json.dumps(again, sort_keys=True) == json.dumps(stored, sort_keys=True)


def test_each_game_has_a_released_save():
    assert {savefile.load(path).header.game for path in RELEASED.glob("*.jsonl")} == {*games.NAMES}
