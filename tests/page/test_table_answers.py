"""What a phone may say to the table, against the real game."""

import pytest

PHONES = "--phones 127.0.0.1"
SUGAR = f"play sugar --players red,blue --bots green --names red=Ada,blue=Sam --seed 3 {PHONES}"


def join(game, seat):
    phone = game.phone()
    phone.send("ask", seat=seat)
    game.expect("seat. Yes or no?")
    game.type("yes")
    phone.until(lambda shown: shown.get("me") == seat)
    return phone


def type_in(phone, text):
    shown = phone.until(lambda shown: shown.get("takes_words"))
    phone.send("words", serial=shown["serial"], text=text)
    phone.until(lambda now: now["serial"] > shown["serial"])


@pytest.fixture
def game(start):
    game = start(SUGAR)
    game.address()
    return game


def test_quitting_shows_who_asked(game):
    ada, sam = join(game, "red"), join(game, "blue")
    sam.press("Pause")
    sam.press("Quit")
    shown = ada.until(lambda shown: shown["buttons"] == ["Yes", "No"])
    assert shown["question"]["text"].startswith("Quit?") and "Sam's phone: Quit." in shown["lines"]
    ada.send("press", serial=shown["serial"], button=0)
    game.expect("Ada's phone: Yes.")
    game.expect("Goodbye")


def test_forgetting_shows_who_asked(game):
    ada = join(game, "red")
    ada.press("Pause")
    ada.press("Main menu")
    ada.press("Yes")
    type_in(ada, "forget Sam")
    ada.press("Yes")
    for words in ("Ada's phone: forget Sam.", "Ada's phone: Yes.", "Sam is forgotten."):
        game.expect(words)


def test_a_phone_admits_another_but_not_to_a_seat_whose_phone_is_there(game):
    ada, sam, third = join(game, "red"), game.phone(), game.phone()
    assert sam.until(bool)["seats"] == {"red": "Ada", "blue": "Sam"}
    sam.send("ask", seat="blue")
    ada.until(lambda shown: shown["buttons"] == ["Yes", "No"])
    assert "buttons" not in sam.shown
    ada.press("Yes")
    game.expect("Ada's phone: Yes.")
    game.expect("Sam has a phone.")
    third.send("ask", seat="blue")
    shown = ada.until(lambda shown: "take over" in str(shown["question"]))
    assert shown["buttons"] == []
    sam.press("No")
    third.until(lambda shown: shown["status"] == "The table said no.")


def test_a_phone_cannot_type_a_move_or_answer_a_question_that_has_gone(game):
    ada, sam = join(game, "red"), join(game, "blue")
    sam.send("words", serial=sam.shown["serial"], text="red: skip")
    game.type("quit")
    asked = sam.until(lambda shown: shown["buttons"] == ["Yes", "No"])
    sam.send("words", serial=asked["serial"], text="red: skip")
    game.type("main menu")
    sam.until(lambda shown: "main menu?" in shown["prompt"])
    sam.send("press", serial=asked["serial"], button=0)
    sam.press("No")
    ada.until(lambda shown: "Skip" in shown["buttons"])
    assert [line for line in game.lines if "phone:" in line] == ["Sam's phone: No."]
    assert "passes" not in str(game.lines)


def test_a_seat_can_be_given_up(game):
    ada = join(game, "red")
    token = ada.shown["token"]
    ada.send("unseat")
    game.expect("Ada's phone has given up its seat.")
    assert "seats" in game.phone(token).until(bool)


def test_a_phone_that_did_not_set_the_game_up_cannot_seat_itself(start):
    game = start(PHONES)
    game.address()
    phone = join(game, "red")
    type_in(phone, "sugar")
    while question := phone.shown.get("question"):
        game.type("Ada, Sam and Mum" if "playing" in question["text"] else "1")
        phone.until(lambda shown, question=question: shown.get("question") != question)
    game.expect("Is the red phone Ada's now?")
    assert set(phone.until(lambda shown: shown.get("status"))) == {"seats", "status"}
