"""Every move as numbered lists, for play by keys."""

from collections.abc import Sequence

from voicegame.contract.game import Choices, KeyRole
from voicegame.games.sugar import deal_wording, sentences
from voicegame.games.sugar.cards import Cards, by_colour, of_colour, portions, without
from voicegame.games.sugar.deal_keys import DealMenu, Entry, listing
from voicegame.games.sugar.events import Deal
from voicegame.games.sugar.openings import reach
from voicegame.games.sugar.promises import off_limits
from voicegame.games.sugar.reports import STOP_OFFER
from voicegame.games.sugar.wording import (
    SugarScene,
    card_words,
    hand_of,
    move_words,
    name,
    open_offers,
)
from voicegame.language.english import sentence
from voicegame.language.phrasebook import Intent

_QUESTIONS = {
    "mine": Intent("cards", "my cards"),
    "need": Intent("options", "what can i do"),
    "standing": Intent("health", "health"),
    "time": Intent("deals", "deals"),
}
_WHOSE_TURN = Intent("whose_turn", "whose turn")
_STOPPING = Choices(
    STOP_OFFER.partition(" End")[0],
    [("Play on", Intent("no", "no")), ("End the game", Intent("yes", "yes"))],
)


def key(role: KeyRole, seat: str | None, scene: SugarScene) -> Intent | Choices:
    view = scene.view
    offers = open_offers(view)
    if role in _QUESTIONS:
        return _QUESTIONS[role]
    if role == "seat":
        return (
            Intent("health", f"how is {seat} doing", (("whose", seat),))
            if seat
            else _QUESTIONS["standing"]
        )
    if role == "enter":
        return sentences.answer(offers[-1].partner, "accept") if offers else _WHOSE_TURN
    moves = _Menu(view.turn, scene).moves() if view.turn and view.turn in view.people else None
    if offers:
        return _answers(offers[-1], scene, [("Move without an answer", moves)] if moves else [])
    if view.asking_to_stop:
        return _STOPPING
    return moves or _WHOSE_TURN


def buttons(seat: str, scene: SugarScene) -> Choices | None:
    view = scene.view
    if offer := view.offer_to([seat]):
        return _answers(offer, scene, [])
    if seat != view.turn:
        return None
    return _STOPPING if view.asking_to_stop and not view.offers else _Menu(seat, scene).moves()


def _answers(offer: Deal, scene: SugarScene, more: Sequence[Entry]) -> Choices:
    entries: list[Entry] = [
        ("Accept", sentences.answer(offer.partner, "accept")),
        ("Decline", sentences.answer(offer.partner, "decline")),
        ("What do I get?", Intent("gains", "what do i get")),
    ]
    if offer.seat == scene.view.turn:
        entries.append(("Counter-offer", DealMenu(offer.partner, scene).counters(offer)))
    return Choices(deal_wording.offered(scene, offer), [*entries, *more])


class _Menu:
    """The first list never changes, so that fingers can learn it."""

    def __init__(self, seat: str, scene: SugarScene) -> None:
        self.seat, self.scene, self.view = seat, scene, scene.view
        self.hand = hand_of(scene, seat)

    def moves(self) -> Choices:
        swaps: list[Entry] = [
            ("Choose by colour", self._swap((), self.hand)),
            ("Everything", sentences.SWAP_ALL),
        ]
        return Choices(
            "Your move.",
            [
                ("Attack", self._play("attack")),
                ("Heal", self._play("heal")),
                ("Swap", listing("Swap what?", swaps)),
                ("Deal", DealMenu(self.seat, self.scene).deals()),
                ("Skip", sentences.SKIP),
            ],
        )

    def _list(self, prompt: str, entries: Sequence[Entry]) -> Choices:
        return listing(prompt, entries, self.seat)

    def _called(self, target: str) -> str:
        return "yourself" if target == self.seat else name(self.scene, target)

    def _targets(self, deed: str, colour: str) -> list[str]:
        seats = [self.seat, *self.view.rivals(self.seat)]
        return [seat for seat in seats if colour in self.view.colours_for(deed, self.seat, seat)]

    def _play(self, deed: str) -> Intent | Choices:
        view = self.scene.view_of(self.seat)
        friends = off_limits(view, self.seat) if deed == "attack" else set()
        entries: list[Entry] = [
            (
                move_words(self.scene, deed, self.seat, target, amount)
                + ", a betrayal" * (target in friends),
                sentences.best_play(deed, self.seat, target),
            )
            for target, amount in reach(view, self.seat, deed).items()
        ]
        colours: list[Entry] = [
            (card_words(group), self._divide(deed, group, targets, {}))
            for colour, group in by_colour(self.hand).items()
            if (targets := self._targets(deed, colour))
        ]
        if not colours:
            return Intent(deed, deed)
        some = colours[0][1] if len(colours) == 1 else self._list("Which cards?", colours)
        return self._list(f"{deed.capitalize()}.", [*entries, ("Choose the cards", some)])

    def _divide(
        self, deed: str, left: Cards, targets: Sequence[str], piles: dict[str, Cards]
    ) -> Intent | Choices:
        if not left or not targets:
            return sentences.play(deed, self.seat, piles)
        target, *others = targets
        entries: list[Entry] = [
            (
                card_words(some),
                self._divide(deed, without(left, some), others, piles | {target: some}),
            )
            for some in portions(left)
        ]
        if others or piles:
            entries.append(("None", self._divide(deed, left, others, piles)))
        return self._list(f"How many for {self._called(target)}?", entries)

    def _swap(self, chosen: Cards, undecided: Cards) -> Intent | Choices:
        if not undecided:
            return sentences.swap(chosen, self.hand)
        group = of_colour(undecided, undecided[0].colour)
        rest = without(undecided, group)
        entries: list[Entry] = [("Keep", self._swap(chosen, rest))]
        for some in portions(group):
            label = "Swap" if some == group else f"Swap only {card_words(some)}"
            entries.append((label, self._swap(chosen + some, rest)))
        return self._list(f"{sentence(card_words(group))}.", entries)
