"""What is said of the players as a game begins and ends."""

from collections.abc import Mapping, Sequence

from voicegame import games
from voicegame.contract import opponents
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Feat
from voicegame.engine.rules import Setup
from voicegame.language.english import listed

# Each is over before the next question or prompt, and any move ends it.
OPENING_MUSIC = Cue(sound="opening", lasts=Lasts.UNTIL_MOVE, stops_clock=True, music=True)
CLOSING_MUSIC = Cue(sound="closing", lasts=Lasts.UNTIL_MOVE, music=True)


def introduction(game: str, setup: Setup, names: Mapping[str, str]) -> Cue:
    def called(seat: str) -> str:
        return f"{names[seat]} as {seat}" if seat in names else seat.capitalize()

    bots = listed(map(called, setup.bots))
    bots = bots and f"the bot{'s' if len(setup.bots) > 1 else ''} {bots}"
    sides = ", against ".join(filter(None, [listed(map(called, setup.people)), bots]))
    lead = ". You're" if len(setup.people) == 1 else ", for"
    return Cue(f"{games.load(game).title}{lead} {sides}.", lasts=Lasts.UNTIL_MOVE, stops_clock=True)


def greeting(setup: Setup, names: Mapping[str, str]) -> list[Cue]:
    """From the first bot only, or the start would drag."""
    cast = list(opponents.seated(setup.bots, names).items())
    if not cast:
        return []
    seat, opponent = cast[0]
    words = f"{opponent.name} says: {opponent.greeting}"
    return [Cue(words, seat=seat, lasts=Lasts.UNTIL_MOVE, stops_clock=True)]


def closing_words(
    setup: Setup, names: Mapping[str, str], winner: str | None, feats: Sequence[Feat]
) -> list[Cue]:
    cast, lines = opponents.seated(setup.bots, names), []
    if winner in cast:
        lines.append((winner, f"{cast[winner].name} says: {cast[winner].on_winning}"))
    elif cast and winner in setup.people:
        seat, beaten = max(cast.items(), key=lambda each: opponents.LADDER.index(each[1]))
        lines.append((seat, f"{beaten.name} says: {beaten.on_losing}"))
    for seat in setup.people:
        if feat := next((feat for feat in feats if feat.seat == seat), None):
            lines.append((seat, f"{names.get(seat) or seat.capitalize()} {feat.praise}."))
    return [Cue(words, seat=seat, lasts=Lasts.UNTIL_SAID) for seat, words in lines]
