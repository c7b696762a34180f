"""Synthetic players and the real recogniser, from the deal to the win."""

from tests.games.sugar.table import THREE, dealt_again
from tests.rigs.spoken_table import SpokenTable


def seated(recognizer, speech, **more):
    table = SpokenTable(recognizer, speech, **more)
    match = table.begin("sugar", THREE, starting_health=1).match
    match.state = dealt_again(
        match.state, red="green orange orange orange orange", blue="purple purple purple red red"
    )
    return table


def move(table, seat, words, read_back=None):
    """A careful player says no to a wrong read-back, and then the move again."""
    before = table.sitting.moves
    for _ in range(3):
        yield from table.say(seat, words)
        if table.sitting.moves == before and table.loop.expecting.question:
            yield from table.quiet()
            yield from table.say(seat, "yes" if read_back in table.said()[-1] else "no")
        if table.sitting.moves > before:
            return
    raise AssertionError(f"{words!r} was never played: {table.said()[-6:]}")


def test_players_finish_a_game_aloud_with_a_pact_a_trade_and_a_refused_move(
    vosk_recognizer, speech
):
    table = seated(vosk_recognizer, speech)

    def evening():
        yield from table.say("red", "attack red")
        yield from move(table, "red", "offer blue one candy for green", "against Green, for one")
        yield from move(table, "blue", "blue accepts", "Blue")
        yield from move(table, "red", "offer blue my orange for purple", "orange for one purple")
        yield from move(table, "blue", "blue accepts", "Blue gives one purple")
        yield from move(table, "red", "attack green", "Knock out Green")
        yield from move(table, "blue", "attack red and yellow with purple", "out the dummy")

    table.run(evening())
    assert "You are red. Attack blue, green or the dummy." in table.said()
    assert [pact["victim"] for pact in table.events("pact")] == ["green"]
    assert [trade["count"] for trade in table.events("trade")] == [1]
    assert table.events("knocked_out")[0]["candy"] == {"red": 1, "blue": 2, "green": 0, "yellow": 1}
    assert table.events("game_over")[0]["winner"] == "blue"


def test_a_secret_hand_goes_to_the_earpiece_and_is_neither_printed_nor_traced(
    vosk_recognizer, speech
):
    table = seated(vosk_recognizer, speech, earpiece=True)
    whispers = []
    table.loop.equipment.earpiece.play = lambda clip, *how, **more: whispers.append(clip)

    def evening():
        yield from table.say("red", "my cards")
        yield from table.quiet()

    table.run(evening())
    assert "Red's cards." in table.said()
    assert whispers
    assert "orange" not in str(table.records + table.printed).lower()
