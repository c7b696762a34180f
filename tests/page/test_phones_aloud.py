"""Phones at a table that speaks and listens, with an earpiece for whoever has none."""

import time

import pytest

from tests.page.evening import CARDS, Phone
from tests.rigs.spoken_table import SpokenTable
from voicegame.page import home_network


@pytest.fixture
def table(vosk_recognizer, speech, monkeypatch):
    monkeypatch.setattr(home_network, "home_addresses", lambda: ["127.0.0.1"])
    table = SpokenTable(vosk_recognizer, speech, earpiece=True)
    yield table
    table.loop.phones.close()


def wait_until(condition):
    while not condition():
        time.sleep(0.002)
        yield


def test_a_phone_and_the_earpiece_share_a_game(table, monkeypatch):
    in_the_ear = []
    earpiece = table.loop.equipment.earpiece
    play = earpiece.play
    monkeypatch.setattr(earpiece, "play", lambda *clip: in_the_ear.append(clip) or play(*clip))
    table.begin("sugar", ["red", "blue"], ["green"], seed=3)

    def evening():
        yield from table.say("red", "use our phones")
        yield from wait_until(lambda: "firewall" in table.loop.narrator.saying)
        assert not table.loop.phones.address, "it listens only once it has warned"
        yield from wait_until(lambda: "One, colon." in table.said())
        phone = Phone(table.loop.phones.address)
        phone.send("ask", seat="red")
        yield from wait_until(lambda: "red's seat" in table.said()[-1])
        yield from table.say("blue", "yes")
        yield from wait_until(lambda: phone.shown.get("buttons"))
        yield from table.quiet()

        in_the_ear.clear()
        yield from table.say("red", "swap everything")
        yield from wait_until(lambda: phone.shown["buttons"] == ["Yes", "No"])
        assert CARDS.search(phone.shown["answer"]) and phone.shown["question"] == {"to": "red"}
        yield from table.wait(table.loop.pacing.settling)
        phone.send("press", serial=phone.shown["serial"], button=0)
        yield from wait_until(lambda: table.events("swap"))
        assert not in_the_ear

        yield from table.say("blue", "my cards")
        yield from table.quiet()
        assert in_the_ear and not phone.shown["private"]
        assert not CARDS.search(str([table.said(), table.printed]))
        phone.hang_up()

    table.run(evening(), seconds=200)
    assert table.events("swap")
