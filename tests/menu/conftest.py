from itertools import count, takewhile

import pytest

from tests.rigs.typed_play import sensible_lines
from voicegame.table import playing


@pytest.fixture(autouse=True)
def seeds_in_order(monkeypatch):
    """Each game gets the next seed, so that no test depends on luck."""
    seeds = count(1)
    monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))


@pytest.fixture
def sittings(monkeypatch):
    """Every game so far."""
    found, play_out = [], playing.play_out
    monkeypatch.setattr(playing, "play_out", lambda s: found.append(s) or play_out(s))
    return found


@pytest.fixture
def to_the_end(sittings):
    """Lines that finish whichever game is on."""

    def lines():
        moves = sensible_lines(sitting := sittings[-1])
        for _ in takewhile(lambda _: sitting.match.result is None, range(3000)):
            yield next(moves)

    return lines
