from tests.table.test_everyday_talk import blows, sugar
from voicegame.dialog.asking import ASK_AGAIN_AFTER

SILENCE = f"wait {ASK_AGAIN_AFTER + 1}"


def test_a_question_is_put_once_more_and_no_more():
    table = sugar()
    table.play(["marmalise mum", SILENCE, SILENCE, SILENCE])
    assert table.printed.count("Attack Mum, or heal Mum?") == 2


def test_an_offered_guess_lapses_in_a_silence():
    table = sugar()
    table.play(["atack mum with purpel", SILENCE, "yes"])
    assert "Did you mean: attack mum with purple?" in table.printed and blows(table) == []


def test_other_words_end_an_offer():
    table = sugar()
    table.play(["atack mum with purpel", "help", "yes"])
    assert "Did you mean: attack mum with purple?" in table.printed and blows(table) == []
