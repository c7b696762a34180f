"""Every move and deal as numbered lists, for play by keys."""

from collections.abc import Sequence

from voicegame.contract.game import Choices, KeyRole
from voicegame.games.sugar import sentences
from voicegame.games.sugar.cards import (
    COLOURS,
    Card,
    Cards,
    Pick,
    by_colour,
    of_colour,
    portions,
    squares_of,
    without,
)
from voicegame.games.sugar.deals import MOST_COUNT
from voicegame.games.sugar.reports import STOP_OFFER
from voicegame.games.sugar.wording import (
    SugarScene,
    candies,
    card_words,
    coloured,
    deal_words,
    hand_of,
    open_offers,
    pick_words,
)
from voicegame.language.english import sentence
from voicegame.language.phrasebook import Intent

_Entry = tuple[str, Intent | Choices]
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
_PAGE = 9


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
        partner = offers[-1].partner
        answers: list[_Entry] = [
            ("Accept", sentences.answer(partner, "accept")),
            ("Decline", sentences.answer(partner, "decline")),
        ]
        instead: list[_Entry] = [("Move without an answer", moves)] if moves else []
        return Choices(deal_words(scene, offers[-1]), answers + instead)
    if view.asking_to_stop:
        return _STOPPING
    return moves or _WHOSE_TURN


def buttons(seat: str, scene: SugarScene) -> Choices | None:
    view = scene.view
    if offers := [offer for offer in view.offers if offer.partner == seat]:
        answers = [(sentence(how), sentences.answer(seat, how)) for how in ("accept", "decline")]
        return Choices(deal_words(scene, offers[-1]), answers)
    if seat != view.turn:
        return None
    return _STOPPING if view.asking_to_stop and not view.offers else _Menu(seat, scene).moves()


class _Menu:
    """The first list never changes, so that fingers can learn it."""

    def __init__(self, seat: str, scene: SugarScene) -> None:
        self.seat, self.scene, self.view = seat, scene, scene.view
        self.hand = hand_of(scene, seat)

    def moves(self) -> Choices:
        swaps: list[_Entry] = [
            ("Choose by colour", self._swap((), self.hand)),
            ("Everything", sentences.SWAP_ALL),
        ]
        return Choices(
            "Your move.",
            [
                ("Attack", self._play("attack")),
                ("Heal", self._play("heal")),
                ("Swap", self._list("Swap what?", swaps, private=False)),
                ("Deal", self._deals()),
                ("Skip", sentences.SKIP),
            ],
        )

    def _list(self, prompt: str, entries: Sequence[_Entry], private: bool = True) -> Choices:
        entries = [(sentence(label), choice) for label, choice in entries]
        if len(entries) > _PAGE:
            entries[_PAGE - 1 :] = [("More", self._list(prompt, entries[_PAGE - 1 :], private))]
        return Choices(prompt, entries, self.seat if private else None)

    def _called(self, target: str) -> str:
        return "yourself" if target == self.seat else coloured(self.scene, target)

    def _targets(self, deed: str, colour: str) -> list[str]:
        seats = [self.seat, *self.view.rivals(self.seat)]
        return [seat for seat in seats if colour in self.view.colours_for(deed, self.seat, seat)]

    def _play(self, deed: str) -> Intent | Choices:
        whole: list[_Entry] = []
        parts: list[_Entry] = []
        for colour, group in sorted(by_colour(self.hand).items(), key=lambda g: -squares_of(g[1])):
            targets = self._targets(deed, colour)
            if not targets:
                continue
            worth = f"{card_words(group)}, for {squares_of(group)}"
            at: list[_Entry] = [
                (self._called(target), sentences.play(deed, self.seat, {target: group}))
                for target in targets
            ]
            if len(at) == 1:
                whole.append((f"{at[0][0]} with {worth}", at[0][1]))
            else:
                whole.append((f"Anyone with {worth}", self._list("Whom?", at)))
            if len(group) > 1:
                parts.append((colour, self._divide(deed, group, targets, {})))
        if parts:
            some = parts[0][1] if len(parts) == 1 else self._list("Which colour?", parts)
            whole.append(("Choose the cards", some))
        return self._list(f"{deed.capitalize()}.", whole) if whole else Intent(deed, deed)

    def _divide(
        self, deed: str, left: Cards, targets: Sequence[str], piles: dict[str, Cards]
    ) -> Intent | Choices:
        if not left or not targets:
            return sentences.play(deed, self.seat, piles)
        target, *others = targets
        entries: list[_Entry] = [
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
        entries: list[_Entry] = [("Keep", self._swap(chosen, rest))]
        for some in portions(group):
            label = "Swap" if some == group else f"Swap only {card_words(some)}"
            entries.append((label, self._swap(chosen + some, rest)))
        return self._list(f"{sentence(card_words(group))}.", entries)

    def _deals(self) -> Intent | Choices:
        partners = self.view.partners(self.seat)
        if not partners:
            return Intent("trade", "offer a trade")
        kinds = {"Pact": self._pact, "Trade": self._trade, "Promise": self._promise}
        entries = [
            (kind, self._list("With whom?", [(self._called(p), terms(p)) for p in partners], False))
            for kind, terms in kinds.items()
        ]
        return self._list("Which deal?", entries, private=False)

    def _thirds(self, partner: str) -> list[str]:
        return [seat for seat in self.view.rivals(self.seat) if seat != partner]

    def _pact(self, partner: str) -> Intent | Choices:
        def shares(victim: str) -> Choices:
            counts = range(1, MOST_COUNT + 1)
            entries = [(candies(n), sentences.pact(partner, victim, n)) for n in counts]
            return self._list("For how much?", entries, private=False)

        victims = [(self._called(victim), shares(victim)) for victim in self._thirds(partner)]
        return (
            self._list("Against whom?", victims, False)
            if victims
            else Intent("pact", f"offer {partner} a pact", (("partner", partner),))
        )

    def _trade(self, partner: str) -> Choices:
        def wanted(give: Pick) -> Choices:
            sizes = (None, 2) if (give.count or 1) <= 2 else (None,)
            gets = [Pick(colour, give.count, size) for size in sizes for colour in COLOURS]
            entries = [(pick_words(get), sentences.trade(partner, give, get)) for get in gets]
            return self._list("For what?", entries)

        gives = []
        for colour, group in by_colour(self.hand).items():
            doubles = group.count(Card(colour, 2))
            counts = [n for n in range(1, len(group) + 1) if doubles < len(group)]
            gives += [Pick(colour, count) for count in counts]
            gives += [Pick(colour, count + 1, 2) for count in range(doubles)]
        return self._list("Give what?", [(pick_words(give), wanted(give)) for give in gives])

    def _promise(self, partner: str) -> Choices:
        thirds = self._thirds(partner)
        pledges = [("heal", partner), *(("attack", seat) for seat in thirds)]
        pledges += [("heal", seat) for seat in thirds]
        entries = [
            (f"To {deed} {self._called(target)}", sentences.promise(partner, deed, target))
            for deed, target in pledges
        ]
        return self._list("Promise what?", entries, private=False)
