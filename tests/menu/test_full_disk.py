"""What a full disk refuses is said to be unsaved, and is written once there is room."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from tests.menu.evenings import TO_THE_MENU, evening, family, latest, play
from tests.rigs.command import run
from tests.rigs.typed_play import TypedTable
from voicegame.base import paths
from voicegame.base.errors import Reported
from voicegame.cli import startup
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.store import savefile

RELEASED = Path(__file__).parents[1] / "released"
CHALLENGE = ["bake off", "challenge", "Ada and Mum", "mum"]
NOT_YET = "That isn't saved yet: no space left on device. I'll keep trying."


@pytest.fixture
def disk(monkeypatch):
    """Its `fill` and `clear` are steps of an evening."""

    def refuse(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    class Disk:
        def fill(self):
            patch.setattr(os, "fsync", refuse)
            patch.setattr(savefile.SaveFile, "_write", refuse)
            return []

        def clear(self):
            patch.undo()
            return []

    with monkeypatch.context() as patch:
        yield Disk()


def test_records_missed_as_a_game_starts_are_written_at_its_next_move(disk, to_the_end):
    def check():
        assert family().last.names == {"red": "Ada", "blue": "Mum"}
        return []

    table = play(disk.fill, CHALLENGE, disk.clear, ["roll"], check, to_the_end)
    assert sum("I can't keep records" in line for line in table.printed) == 1
    assert "The records are saved now, and nothing is lost." in table.printed
    assert "A new family record!" in table.printed and family().records.best


def test_a_result_is_said_to_be_unsaved_and_is_counted_once_when_there_is_room(disk, to_the_end):
    table = play(CHALLENGE, disk.fill, to_the_end, ["records", "main menu"], disk.clear)
    assert f"A new family record! {NOT_YET}" in table.printed and NOT_YET in table.printed
    assert family().records.finished == {"bakeoff": 1} and len(family().records.best) == 1
    assert savefile.latest_unfinished([]) is None, "or it could be finished a second time"


def test_missed_changes_join_those_that_another_copy_has_made(disk):
    evening(CHALLENGE)
    one = family()
    disk.fill()
    one.rename("Ada", "Bea")
    disk.clear()
    family().note_young("Mum", True)
    one.catch_up()
    assert family().names == ["Bea", "Mum"] and family().person("Mum").young


@pytest.mark.parametrize(
    ("change", "claim", "voices"),
    [
        (["forget bea", "yes"], "Bea is forgotten.", {"Ada"}),
        (["rename bea", "Kate"], "Bea is now Kate.", {"Ada", "Kate"}),
    ],
)
def test_a_change_to_a_person_waits_with_their_voice(change, claim, voices, disk, home):
    shutil.copytree(RELEASED / "2-home", home)
    table = play(disk.fill, change, disk.clear)
    assert NOT_YET in next(line for line in table.printed if claim in line)
    assert "Bea" not in family().names
    assert set(Voiceprints.load(paths.voices_file()).seats) == voices


@pytest.mark.parametrize("words", ["main menu", "quit"])
def test_no_promise_is_made_to_keep_a_game_that_cannot_be_kept(words, disk):
    printed = play(disk.fill, CHALLENGE, ["save the game", words, "yes"]).printed
    assert "I'll keep th" not in str(printed) and "is saved after" not in str(printed)
    assert any("? I can't keep this game: no space left on device." in line for line in printed)
    assert "A game is not saved" in printed[-1] and "records are not saved" in printed[-1]


def test_a_game_that_was_left_on_a_full_disk_is_saved_once_there_is_room(disk, sittings):
    table = play(disk.fill, CHALLENGE, ["roll", *TO_THE_MENU], disk.clear, ["continue"])
    assert "The game is saved now, and no move is lost." in table.printed
    assert sittings[1].match.history == sittings[0].match.history


def test_missed_moves_are_never_written_over_later_ones(disk, sittings):
    def another_copy_plays_on():
        evening(["continue", "continue", "skip my turn"])
        return []

    play(CHALLENGE, disk.fill, ["roll", *TO_THE_MENU], disk.clear, another_copy_plays_on)
    assert latest().match.history == sittings[1].match.history


def test_piped_play_claims_no_record_without_saying_that_it_keeps_none():
    typed = "keep and roll\n" * 200
    done = run("play", "bakeoff", "--challenge", "--seed", 1, "--text", typed=typed)
    assert "A new family record! That isn't saved, as piped play keeps no records." in done.stdout


def test_two_who_swap_names_keep_their_own_voices_even_on_a_full_disk(disk, home):
    def takes(name):
        return [take.tolist() for take in Voiceprints.load(paths.voices_file())._prints[name]]

    shutil.copytree(RELEASED / "2-home", home)
    one, other = Voiceprints.load(paths.voices_file()).seats
    before = takes(one), takes(other)
    swap = [f"rename {one}", "Kate", f"rename {other}", one, "rename kate", other]
    play(disk.fill, swap, disk.clear)
    assert (takes(other), takes(one)) == before


@pytest.mark.parametrize("full", [True, False])
def test_the_apology_for_a_fault_says_whether_the_game_is_saved(full, disk, capsys):
    def fault():
        raise ZeroDivisionError

    table = TypedTable()
    with pytest.raises(Reported), startup.running(table.loop):
        play(CHALLENGE, disk.fill if full else [], ["roll"], fault, table=table)
    apology = capsys.readouterr().err
    assert ("are not saved: no space" in apology, "is saved" in apology) == (full, not full)
