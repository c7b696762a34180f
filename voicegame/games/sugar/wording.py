"""How seats, cards and deals are put into words."""

from collections.abc import Iterable

from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Scene
from voicegame.games.sugar.cards import Card, Cards, Pick, by_colour
from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.view import View
from voicegame.language.english import listed, number, sentence

SugarScene = Scene[View]

LOW_HEALTH = 3


def name(scene: SugarScene, seat: str | None) -> str:
    return "the dummy" if seat is None or seat == scene.view.dummy else scene.name(seat)


def coloured(scene: SugarScene, seat: str | None) -> str:
    """As `name`, but the dummy comes with its colour, since that is what hurts it."""
    is_dummy = seat is None or seat == scene.view.dummy
    return f"the {scene.view.dummy} dummy" if is_dummy else name(scene, seat)


def called(scene: SugarScene, seat: str) -> str:
    """As a command has it: by name, or else by colour."""
    return scene.manner.names.get(seat, seat)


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


def trade_words(trade: Deal) -> str:
    given, got = side_of(trade, trade.seat), side_of(trade, trade.partner)
    return f"{pick_words(given)} card{'s' * (trade.count > 1)}, in return for {pick_words(got)}"


def pledge_words(scene: SugarScene, promise: Deal) -> str:
    """What follows "promises": "to heal Blue", or "Blue to attack Green"."""
    to_whom = "" if promise.target == promise.partner else f"{name(scene, promise.partner)} "
    return f"{to_whom}to {promise.deed} {coloured(scene, promise.target)}"


def pact_words(scene: SugarScene, pact: Deal) -> str:
    return f"a pact against {name(scene, pact.target)}, for {candies(pact.count)}"


def pact_terms(scene: SugarScene, pact: Deal) -> str:
    victim = coloured(scene, pact.target)
    return f"whichever of you knocks out {victim} gives {candies(pact.count)} to the other"


def deal_words(scene: SugarScene, deal: Deal) -> str:
    """A deal as it is offered."""
    seat, partner = name(scene, deal.seat), name(scene, deal.partner)
    if deal.kind == "promise":
        deed = f"{deal.deed} {coloured(scene, deal.target)}"
        if deal.target == deal.partner:
            return f"{seat} promises to {deed}."
        return f"{seat} makes {partner} a promise: to {deed}."
    if deal.kind == "trade":
        return f"{seat} offers {partner} {trade_words(deal)}."
    return f"{seat} offers {partner} {pact_words(scene, deal)}."


def how_to_answer(scene: SugarScene, offer: Deal) -> str:
    if len(scene.view.people) == 1:
        return "Do you accept?"
    return f"{name(scene, offer.partner)}, do you accept?"


def open_offers(view: View) -> list[Deal]:
    """Those that a person may answer, the latest last."""
    return [offer for offer in view.offers if offer.partner in view.people]


def passes_earpiece(scene: SugarScene, seat: str | None) -> bool:
    """Whether that seat's secrets must wait until it has the earpiece."""
    sharing = set(scene.view.people) - scene.manner.own_ears
    return scene.view.secret_hands and len(sharing) > 1 and seat in sharing


def say(*parts: str, to: str | None = None, lasts: Lasts = Lasts.UNTIL_COMMAND) -> Cue:
    return Cue(_joined(parts), to=to, lasts=lasts)


def news(*parts: str, sound: str = "", seat: str | None = None) -> Cue:
    return Cue(_joined(parts), sound, seat=seat, lasts=Lasts.UNTIL_SAID)


def _joined(parts: Iterable[str]) -> str:
    return " ".join(sentence(part) for part in parts if part)
