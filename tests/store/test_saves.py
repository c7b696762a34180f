import errno
import json
import os
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from tests.rigs.kills import kill_and_resume
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame import games
from voicegame.base.errors import UserError
from voicegame.store import savefile
from voicegame.store.savefile import SaveFile
from voicegame.table import playing

RELEASED = Path(__file__).parents[1] / "released"


def saved_game(lines=("roll", "keep", "roll"), seed=2):
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], seed=seed, saved=True)
    table.play(lines)
    return sitting


def resumed(path):
    table = TypedTable()
    table.sitting = playing.resume(table.loop, *SaveFile.reopen(path))
    return table


def test_a_move_is_on_disk_before_it_is_announced():
    table = TypedTable()
    sitting = table.begin("bakeoff", ["red", "blue"], seed=2, saved=True)
    on_disk = []
    table.loop.narrator.printer = lambda lines: on_disk.append(
        savefile.load(sitting.save.path).match.state == sitting.match.state
    )
    table.play(["roll", "keep", "roll", "wait 60"])
    assert len(on_disk) > 4 and all(on_disk)


def test_an_undo_is_saved_and_can_be_made_after_resuming():
    table = resumed(saved_game(["roll", "keep"]).save.path)
    table.play(["undo"])
    assert "Taken back." in table.printed
    assert savefile.load(table.sitting.save.path).match.view().dice["red"].kept == ()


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
        (lambda text: "", "not a voicegame save"),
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


def test_a_home_that_cannot_be_written_to_is_said_once_and_play_goes_on(home):
    home.write_text("a file, where the folder should be")
    table = TypedTable()
    table.begin("bakeoff", [], ["red", "blue"], "quick", saved=True)
    assert table.play([])
    assert sum("can't save" in line for line in table.printed) == 1


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("seed", range(2))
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


def test_each_game_has_a_released_save():
    assert {savefile.load(path).header.game for path in RELEASED.glob("*.jsonl")} == {*games.NAMES}
