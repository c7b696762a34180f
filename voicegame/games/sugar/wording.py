"""How seats, cards and moves are put into words."""

from collections.abc import Iterable

from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Scene
from voicegame.games.sugar.cards import Card, Cards, Pick, by_colour
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.view import View
from voicegame.language.english import listed, number, sentence

SugarScene = Scene[View]

LOW_HEALTH = 2


def name(scene: SugarScene, seat: str | None) -> str:
    return "the dummy" if seat is None or seat == scene.view.dummy else scene.name(seat)


def called(scene: SugarScene, seat: str) -> str:
    """As a command has it: by name, or else by colour."""
    return "the dummy" if seat == scene.view.dummy else scene.manner.names.get(seat, seat)


def one_of(scene: SugarScene, seats: Iterable[str]) -> str:
    return listed((called(scene, seat) for seat in seats), "or")


def hand_of(scene: SugarScene, seat: str) -> Cards:
    return scene.view_of(seat).hands.get(seat, ())


def candies(count: int) -> str:
    return f"{number(count)} {'candy' if count == 1 else 'candies'}"


def pick_words(pick: Pick) -> str:
    size = {None: "", 1: "single ", 2: "double "}[pick.squares]
    count = "a" if size and pick.count == 1 else number(pick.count or 1)
    return f"{count} {size}{pick.colour}"


def picks_of(cards: Iterable[Card]) -> list[Pick]:
    return [
        Pick(colour, count, None if squares == 1 else squares)
        for colour, group in by_colour(tuple(cards)).items()
        for squares in (1, 2)
        if (count := group.count(Card(colour, squares)))
    ]


def card_words(cards: Iterable[Card]) -> str:
    """Exactly these cards, as a player may say them: "two red and a double blue"."""
    return listed(map(pick_words, picks_of(cards)))


def move_words(scene: SugarScene, deed: str, seat: str, target: str, amount: int) -> str:
    """A move by its effect, as that seat may say it: "hit Sam for 3", "heal 2"."""
    whom = name(scene, target)
    if deed == "heal":
        return f"heal {amount}" if target == seat else f"heal {whom} for {amount}"
    return f"hit {whom} for {amount}" if amount < scene.view.health[target] else f"knock out {whom}"


def open_offers(view: View) -> list[Deal]:
    """Those that a person may answer, the latest last."""
    return [offer for offer in view.offers if offer.partner in view.people]


def passes_earpiece(scene: SugarScene, seat: str | None) -> bool:
    """Whether that seat's secrets must wait until it has the earpiece."""
    sharing = set(scene.view.people) - scene.manner.own_ears
    return scene.view.secret_hands and len(sharing) > 1 and seat in sharing


def table_heard(scene: SugarScene, from_hand: bool = True) -> bool:
    """Whether the move was just read back to everyone, so that only its result is news."""
    return scene.manner.was_read_back and not (from_hand and scene.view.secret_hands)


def say(*parts: str, to: str | None = None, lasts: Lasts = Lasts.UNTIL_COMMAND) -> Cue:
    return Cue(_joined(parts), to=to, lasts=lasts)


def news(*parts: str, sound: str = "", seat: str | None = None) -> Cue:
    return Cue(_joined(parts), sound, seat=seat, lasts=Lasts.UNTIL_SAID)


def _joined(parts: Iterable[str]) -> str:
    return " ".join(sentence(part) for part in parts if part)
