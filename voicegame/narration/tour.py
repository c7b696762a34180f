"""The tour of the sounds."""

from collections.abc import Iterator, Mapping

from voicegame.contract.cue import Cue
from voicegame.games import AnyGame

_EVERYWHERE = {
    "hello": "When I start up.",
    "ok": "When I understand you.",
    "unclear": "When I don't.",
    "refused": "When something can't be done.",
    "fault": "When something is wrong.",
    "turn-{seat}": "When it's {name}'s turn.",
    "opening": "When a game begins.",
    "win": "When it is won.",
    "closing": "When it is over.",
}
_APART = 0.15


def tour(games: list[AnyGame], players: Mapping[str, str]) -> Iterator[Cue]:
    """Each meaning, and then its sounds. `players` is what to call each seat."""
    yield Cue("Each meaning, then its sound. Say stop to end.")
    yield from _each_of(_EVERYWHERE, players)
    for game in games:
        if games[1:]:
            yield Cue(f"In {game.title}.")
        yield from _each_of(game.sounds, players)


def _each_of(meanings: Mapping[str, str], players: Mapping[str, str]) -> Iterator[Cue]:
    for sounds, meaning in meanings.items():
        for seat in players if "{seat}" in sounds else [None]:
            yield Cue(meaning.format(name=players.get(seat or "")), seat=seat)
            for sound in sounds.format(seat=seat).split():
                yield Cue(sound=sound, seat=seat, delay=_APART)
