"""Evenings typed into the main menu."""

import contextlib

from tests.rigs.typed_play import TypedTable
from voicegame.base import paths
from voicegame.cli import startup
from voicegame.cli.main_menu import MainMenu
from voicegame.dialog.asking import MOST_CHOICES
from voicegame.input.items import Leave
from voicegame.input.keyboard import Pressed
from voicegame.store import savefile
from voicegame.store.family import Family

THE_FAMILY = ["bake off", "quick game", "Mum, Ada and Sam"]
WITH_HELP = [*THE_FAMILY, "Ada is five"]
TO_THE_MENU = ["main menu", "yes"]


def evening(lines, table=None):
    """A line such as <1> or <enter> is a key. No question may offer more than six choices."""
    table = table or TypedTable(startup.read_settings())

    def checked():
        for line in lines:
            question = table.loop.expecting.question
            assert not question or len(question.choices) <= MOST_CHOICES == 6
            if line.startswith("<") and line.endswith(">"):
                key = Pressed(line[1:-1], table.loop.clock.now())
                loop = table.loop
                loop.put_back(*loop._reception.entered(key, loop.expecting))
                line = "wait 0"
            yield line

    table.lines = checked()
    with contextlib.suppress(Leave):
        MainMenu(table.loop, family()).run()
    return table


def play(*steps, table=None):
    """Each step is some lines, or a function that is called for them when its time comes."""
    lines = (line for step in steps for line in (step() if callable(step) else step))
    return evening(lines, table)


def said(lines):
    return " ".join(evening(lines).printed)


def family():
    return Family(paths.family_file())


def latest():
    save, saved = savefile.latest_unfinished([])
    save.close()
    return saved
