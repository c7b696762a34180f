"""Every deal and counter-offer as numbered lists, for keys and phones."""

from collections.abc import Callable, Sequence

from voicegame.contract.game import Choices
from voicegame.games.sugar import sentences
from voicegame.games.sugar.cards import COLOURS, Card, Pick, by_colour
from voicegame.games.sugar.deal_wording import deed_words, rounds
from voicegame.games.sugar.deals import MOST_COUNT
from voicegame.games.sugar.events import Deal, Favour
from voicegame.games.sugar.wording import SugarScene, candies, hand_of, name, pick_words
from voicegame.language.english import counted, sentence
from voicegame.language.phrasebook import Intent

Entry = tuple[str, Intent | Choices]
_PAGE = 9
_UNITS: dict[str, Callable[[int], str]] = {
    "pact": candies,
    "truce": rounds,
    "trade": lambda count: counted(count, "card"),
}


def listing(prompt: str, entries: Sequence[Entry], to: str | None = None) -> Choices:
    """Any that do not fit the digits are under "More"."""
    entries = [(sentence(label), choice) for label, choice in entries]
    if len(entries) > _PAGE:
        entries[_PAGE - 1 :] = [("More", listing(prompt, entries[_PAGE - 1 :], to))]
    return Choices(prompt, entries, to)


def _unless_one(prompt: str, entries: Sequence[Entry]) -> Intent | Choices:
    return entries[0][1] if len(entries) == 1 else listing(prompt, entries)


class DealMenu:
    def __init__(self, seat: str, scene: SugarScene) -> None:
        self.seat, self.scene, self.view = seat, scene, scene.view

    def deals(self) -> Intent | Choices:
        partners = self.view.partners(self.seat)
        if not partners:
            return Intent("deal", "offer a deal")
        kinds: dict[str, Callable[[str], Intent | Choices]] = {
            "Pact": self._pact,
            "Trade": self._trade,
            "Promise": self._promise,
            "Truce": sentences.truce,
            "Bargain": self._bargain,
        }
        entries = [
            (kind, listing("With whom?", [(name(self.scene, p), terms(p)) for p in partners]))
            for kind, terms in kinds.items()
        ]
        return listing("Which deal?", entries)

    def counters(self, offer: Deal) -> Choices:
        """None of them names a card in the hand, since the earpiece is with the mover."""
        entries: list[Entry] = [
            (f"Make it {_UNITS[offer.kind](count)}", sentences.make_it(count))
            for count in range(1, MOST_COUNT + 1)
            if offer.kind in _UNITS and count != offer.count
        ]
        entries += [("A truce", sentences.truce(offer.seat))] * (offer.kind != "truce")
        entries += [("A bargain", self._bargain(offer.seat))]
        entries += [("A pact", self._pact(offer.seat))] if self._thirds(offer.seat) else []
        return listing("What instead?", entries)

    def _thirds(self, partner: str) -> list[str]:
        return [seat for seat in self.view.rivals(self.seat) if seat != partner]

    def _pact(self, partner: str) -> Intent | Choices:
        def shares(victim: str) -> Intent | Choices:
            counts = range(1, min(self.view.candy[victim], MOST_COUNT) + 1)
            entries = [(candies(n), sentences.pact(partner, victim, n)) for n in counts]
            return _unless_one("For how much?", entries)

        victims = [(name(self.scene, victim), shares(victim)) for victim in self._thirds(partner)]
        if not victims:
            return Intent("pact", f"offer {partner} a pact", (("partner", partner),))
        return listing("Against whom?", victims)

    def _trade(self, partner: str) -> Choices:
        def wanted(give: Pick) -> Choices:
            sizes = (None, 2) if (give.count or 1) <= 2 else (None,)
            gets = [Pick(colour, give.count, size) for size in sizes for colour in COLOURS]
            entries = [(pick_words(get), sentences.trade(partner, give, get)) for get in gets]
            return listing("For what?", entries, self.seat)

        gives = []
        for colour, group in by_colour(hand_of(self.scene, self.seat)).items():
            doubles = group.count(Card(colour, 2))
            counts = [n for n in range(1, len(group) + 1) if doubles < len(group)]
            gives += [Pick(colour, count) for count in counts]
            gives += [Pick(colour, count + 1, 2) for count in range(doubles)]
        return listing("Give what?", [(pick_words(g), wanted(g)) for g in gives], self.seat)

    def _favours(self, to: str, thirds: Sequence[str]) -> list[tuple[str, Favour]]:
        favours = [Favour("heal", to)] if self.view.orange_heals else []
        favours += [Favour("attack", third) for third in thirds]
        favours += [*(Favour("heal", third) for third in thirds), Favour("spare", to)]
        return [(deed_words(f.deed, name(self.scene, f.target)), f) for f in favours]

    def _promise(self, partner: str) -> Choices:
        entries = [
            (f"To {words}", sentences.promise(partner, favour.deed, favour.target))
            for words, favour in self._favours(partner, self._thirds(partner))
        ]
        return listing("Promise what?", entries)

    def _bargain(self, partner: str) -> Choices:
        thirds = self._thirds(partner)

        def in_return(own: Favour) -> Choices:
            asked = self._favours(self.seat, thirds)
            entries = [(words, sentences.bargain(partner, own, favour)) for words, favour in asked]
            return listing(f"If {name(self.scene, partner)} will do what?", entries)

        own = self._favours(partner, thirds)
        return listing("What will you do?", [(words, in_return(favour)) for words, favour in own])
