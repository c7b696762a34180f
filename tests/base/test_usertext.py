from random import Random

import pytest

from voicegame.base.usertext import read_lines

WORDS = ["é", "Zoë", "Crêpes", "Grandma\u2019s \u201cbest\u201d", "Ñandú £5", "Éclair à la crème"]
WIDER = ["प्रिया", "蛋糕", "Пирог", "🥚🥚", "Łódź", "ケーキ"]


def read(tmp_path, raw):
    (tmp_path / "file").write_bytes(raw)
    return "\n".join(read_lines(tmp_path / "file", "deck", 10**5))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_as_it_was_written_however_short_or_long(tmp_path, encoding):
    for word in ["", *WORDS, *(WIDER if encoding != "cp1252" else [])]:
        for text in (word, f'voice = "{word}"', f"{'Pie: egg' * 500}\n{word}: milk"):
            assert read(tmp_path, text.encode(encoding)) == text


def test_a_byte_that_means_nothing_costs_only_its_own_letter(tmp_path):
    assert read(tmp_path, b"# Cr\x90pes\nrate = 200").endswith("pes\nrate = 200")


def test_valid_utf_8_is_never_taken_for_anything_else(tmp_path):
    luck = Random(0)
    for name in ["李", "李明", "王芳", "Ж", "ß", "ñ", "€", *WIDER]:
        for _ in range(10):
            lines = [*luck.choices(['"wins": {},', '"name": "Dad",', "rate = 200"], k=40), name]
            text = "\n".join(luck.sample(lines, len(lines)))
            assert read(tmp_path, text.encode()) == text
