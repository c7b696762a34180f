"""How deals are put into words: always with the people and the deeds."""

from voicegame.games.sugar.deals import side_of
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.wording import SugarScene, called, candies, name, pick_words
from voicegame.language.english import number

_DEEDS = {"attack": "hit{s} {whom}", "heal": "heal{s} {whom}", "spare": "leave{s} {whom} alone"}


def rounds(count: int) -> str:
    return f"{number(count)} round{'s' * (count > 1)}"


def deed_words(deed: str | None, whom: str, s: str = "") -> str:
    """With `s`, as it follows a name: "hits Sam"."""
    return _DEEDS[deed or ""].format(whom=whom, s=s)


def pledge(scene: SugarScene, word: Deal, s: str = "", you: str = "") -> str:
    """What its `seat` is to do, as said to the seat `you`."""
    deed = deed_words(word.deed, "you" if word.target == you else name(scene, word.target), s)
    return f"{deed} for {rounds(word.count)}" if word.deed == "spare" else deed


def offered(scene: SugarScene, deal: Deal) -> str:
    seat, partner = name(scene, deal.seat), name(scene, deal.partner)
    lead = f"{'' if deal.seat == scene.view.turn else 'Instead, '}{seat} offers {partner}"
    match deal.kind:
        case "pact":
            return f"{lead} {_pact(scene, deal)}."
        case "trade":
            given, got = (pick_words(side_of(deal, each)) for each in (deal.seat, deal.partner))
            return f"{lead} {given} card{'s' * (deal.count > 1)}, in return for {got}."
        case "truce":
            return f"{lead} a truce: neither attacks the other for {rounds(deal.count)}."
        case "bargain":
            theirs = pledge(scene, deal.seen_from(deal.partner), "s")
            return f"{lead} a bargain: {seat} {pledge(scene, deal, 's')}, if {partner} {theirs}."
    return f"{seat} promises {_promised(scene, deal)}."


def standing(scene: SugarScene) -> list[str]:
    """A sentence for each deal that is in force."""
    view = scene.view

    def pair(deal: Deal) -> str:
        return f"{name(scene, deal.seat)} and {name(scene, deal.partner)}"

    words = (p for p in view.promises if p.kind != "truce" and p not in view.offers)
    return [
        *(f"{pair(truce)} have a truce, with {rounds(truce.count)} left." for truce in view.truces),
        *(f"{pair(pact)} have {_pact(scene, pact)}." for pact in view.pacts),
        *(f"{name(scene, word.seat)} promised {_promised(scene, word)}." for word in words),
    ]


def gains(scene: SugarScene, deal: Deal, you: str) -> str:
    """What one of its two players gets, and gives."""
    theirs = deal.seen_from(deal.other(you) or you) if deal.kind != "promise" else deal
    other = name(scene, deal.other(you))
    if deal.kind == "pact":
        victim, share = name(scene, deal.target), candies(deal.count)
        return f"If {other} knocks out {victim}, you get {share}. If you do, {other} gets the same."
    if deal.kind == "trade":
        got, given = (pick_words(side_of(theirs, each)) for each in (theirs.seat, you))
        return f"You get {got}, and give {other} {given}."
    if deal.kind == "truce":
        return f"{other} won't hit you for {rounds(deal.count)}, and you won't hit {other}."
    if deal.kind == "promise" and deal.seat == you:
        return f"Only {other}'s thanks. You promised to {pledge(scene, deal)}."
    owed = (
        f"In return, you {pledge(scene, deal.seen_from(you))}" if deal.asks else "You owe nothing"
    )
    return f"{other} {pledge(scene, theirs, 's', you)}. {owed}."


def how_to_answer(scene: SugarScene, offer: Deal) -> str:
    if len(scene.view.people) == 1:
        return "Do you accept?"
    return f"{name(scene, offer.partner)}, do you accept?"


def examples(scene: SugarScene, seat: str, partner: str) -> dict[str, str]:
    """A way to offer each kind of deal that fits the table, whatever the cards."""
    whom = called(scene, partner)
    found = {"truce": f"a truce with {whom}"}
    thirds = [rival for rival in scene.view.rivals(seat) if rival != partner]
    for third in (called(scene, each) for each in thirds[:1]):
        found["pact"] = f"team up with {whom} against {third}"
        found["bargain"] = f"I'll heal {whom} if {whom} hits {third}"
        found["promise"] = f"promise to heal {whom}"
    return found | {"trade": f"offer {whom} my {partner} for {seat}"}


def _pact(scene: SugarScene, pact: Deal) -> str:
    return f"a pact against {name(scene, pact.target)}, for {candies(pact.count)}"


def _promised(scene: SugarScene, word: Deal) -> str:
    """What follows "promises": "to heal Mum", or "Mum to hit Sam"."""
    to_whom = "" if word.target == word.partner else f"{name(scene, word.partner)} "
    return f"{to_whom}to {pledge(scene, word)}"
