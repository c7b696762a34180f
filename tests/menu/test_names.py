from types import SimpleNamespace

import pytest

from tests.rigs.typed_play import TypedTable
from voicegame.dialog.asking import Dialog
from voicegame.menu.names import ask_name


def asked(lines, others=()):
    table = TypedTable()
    table.lines = iter(lines)
    dialog = Dialog(table.loop)
    dialog.can_hear = lambda words: words != "xiomarah"
    return SimpleNamespace(name=ask_name(dialog, "red", others), said=" ".join(table.printed))


@pytest.mark.parametrize(
    ("first", "reason"),
    [("Purple", "word of the game"), ("Ada", "someone else's"), ("Xiomarah", "can't hear")],
)
def test_a_name_that_commands_could_not_use_brings_a_request_for_a_nickname(first, reason):
    result = asked([first, "my name is Mara"], ["Ada"])
    assert result.name == "Mara" and reason in result.said and "nickname" in result.said


def test_a_name_that_cannot_be_heard_may_be_kept_for_the_narrator():
    result = asked(["Xiomarah", "no"])
    assert result.name == "Xiomarah" and "call Xiomarah red" in result.said
