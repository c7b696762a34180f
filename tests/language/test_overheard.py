from collections import Counter

from voicegame import games
from voicegame.engine.rules import SEATS

NAMES = dict(zip(SEATS, ("Zoë", "Ben", "Kate", "Harry"), strict=True))


def test_requests_are_taught_with_the_players_own_names_and_favour_nobody():
    taught = Counter(games.phrasebook("sugar", NAMES).overheard())
    assert len({taught[f"kill {name}"] for name in ("zoe", "ben", "kate", "harry")}) == 1
    assert taught["kill zoe"] and not any("{" in sentence for sentence in taught)


def test_a_game_is_not_taught_the_other_games_moves():
    bakeoff = games.phrasebook("bakeoff").overheard()
    assert "roll the dice" in bakeoff and "kill blue" not in bakeoff
