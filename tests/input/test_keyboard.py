import pytest

from voicegame.input.keyboard import KeyDecoder, Pressed, Typed


def decode(*arrivals, racing=False):
    decoder = KeyDecoder(lambda text: None)
    found = [item for at, text in arrivals for item in decoder.feed(text, at, racing)]
    return found + decoder.settle(arrivals[-1][0] + 1)


def test_keys_act_without_enter_and_arrows_have_names():
    assert [press.key for press in decode((0, " "), (1, "\x1b[A\x1bOD?"), (2, "\x1b"))] == [
        *("space", "up", "left", "?", "escape")
    ]


def test_a_letter_begins_a_typed_line_which_can_be_edited_or_cleared():
    assert decode((0, "red: rolx\x7fl 2\r")) == [Typed("red: roll 2", 0)]
    assert decode((0, "oops\x1b"), (1, " ")) == [Pressed("escape", 0), Pressed("space", 1)]


def test_a_half_typed_line_never_swallows_a_shout_and_is_pointed_out():
    assert decode((0, "q"), (1, "2"), racing=True) == [Pressed("2", 1)]
    assert decode((0, "q"), (6, ""))[0].key == "unsent"


@pytest.mark.parametrize(("delay", "gap"), [(0.25, 0.03), (0.5, 0.09), (0.66, 0.04), (1.0, 0.03)])
def test_a_held_key_does_not_repeat(delay, gap):
    held = [(0, "1"), *((delay + count * gap, "1") for count in range(40))]
    assert decode(*held) == [Pressed("1", 0)]


def test_quick_separate_presses_all_count_each_from_its_own_moment():
    presses = [(0, "1"), (0.01, "2"), (0.4, "1"), (0.8, "1")]
    assert decode(*presses) == [Pressed(key, at) for at, key in presses]


@pytest.mark.parametrize("pasted", ["#1 - 3 eggs?", "12345", "\n\n[Solo Bake]"])
def test_pasted_text_is_text_and_never_keys(pasted):
    assert decode((0, pasted), (2, "\r")) == [Typed(pasted.strip(), 2)]


def test_racers_keys_that_arrive_together_are_no_paste():
    assert decode((0, "21"), racing=True) == [Pressed("2", 0), Pressed("1", 0)]
