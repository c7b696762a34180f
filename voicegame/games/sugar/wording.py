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
    """A name with its colour, which is what a command needs: "Blue Ben"."""
    if seat is None or seat == scene.view.dummy:
        return f"the {scene.view.dummy} dummy"
    colour = seat.capitalize()
    return colour if scene.name(seat) == colour else f"{colour} {scene.name(seat)}"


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


def pact_terms(scene: SugarScene, pact: Deal) -> str:
    victim = coloured(scene, pact.target)
    return f"whichever of you knocks out {victim} pays the other {candies(pact.count)}"


def deal_words(scene: SugarScene, deal: Deal) -> str:
    """A deal as it is offered."""
    seat, partner = name(scene, deal.seat), name(scene, deal.partner)
    if deal.kind == "promise":
        return f"{seat} promises {pledge_words(scene, deal)}."
    if deal.kind == "trade":
        return f"{seat} offers {partner} {trade_words(deal)}."
    return f"{seat} offers {partner} a pact: {candies(deal.count)} for {name(scene, deal.target)}."


def how_to_answer(scene: SugarScene, offer: Deal) -> str:
    if len(scene.view.people) == 1:
        return "Do you accept?"
    return f"Say {offer.partner} accepts, or {offer.partner} declines."


def open_offers(view: View) -> list[Deal]:
    """Those that a person may answer, the latest last."""
    return [offer for offer in view.offers if offer.partner in view.people]


def passes_earpiece(view: View) -> bool:
    return view.secret_hands and len(view.people) > 1


def say(*parts: str, to: str | None = None, lasts: Lasts = Lasts.UNTIL_COMMAND) -> Cue:
    return Cue(_joined(parts), to=to, lasts=lasts)


def news(*parts: str, sound: str = "", seat: str | None = None) -> Cue:
    return Cue(_joined(parts), sound, seat=seat, lasts=Lasts.UNTIL_SAID)


def _joined(parts: Iterable[str]) -> str:
    return " ".join(sentence(part) for part in parts if part)
