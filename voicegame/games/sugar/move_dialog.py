"""From words to an attack, a healing or a swap, asking for whatever was left out."""

from dataclasses import asdict, replace

from voicegame.contract.game import Move, Reply
from voicegame.engine.rules import Refusal
from voicegame.games.sugar.asking import Understood, ask, picks_named, seat_in, seat_meant
from voicegame.games.sugar.cards import (
    ORANGE,
    PURPLE,
    Cards,
    Pick,
    by_colour,
    choose,
    of_colour,
    squares_of,
)
from voicegame.games.sugar.plays import effect, ways
from voicegame.games.sugar.wording import SugarScene, called, hand_of, move_words, name
from voicegame.language.english import listed, number, sentence
from voicegame.language.phrasebook import Intent


def play(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    picks = picks_named(scene, intent.slots) or [Pick("")]
    # "Blue with two purple and green with one" names the colour once for both.
    colour = next((pick.colour for pick in picks if pick.colour), "")
    picks = [replace(pick, colour=pick.colour or colour) for pick in picks]
    deed = intent.name
    if deed == "play":
        heals = colour in (seat, ORANGE) or (not colour and picks[0].target == seat)
        deed = "heal" if heals else "attack"
    # In "hit Sam for three", the number is of health and not of cards.
    if intent.get("amount") and picks == [Pick("", picks[0].count, target=picks[0].target)]:
        return _Play(deed, seat, scene, picks[0].count).complete([replace(picks[0], count=None)])
    return _Play(deed, seat, scene).complete(picks)


def aim(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    """The verb was unknown, and a guess might be the very opposite."""
    whom = name(scene, seat_meant(scene, intent.get("target")))

    def on_answer(answer: Intent) -> Understood | None:
        deed = answer.get("deed")
        return play(replace(intent, name=deed), seat, scene) if deed else None

    return ask(scene, f"Attack {whom}, or heal {whom}?", on_answer)


def swap(intent: Intent, seat: str, scene: SugarScene) -> Understood:
    hand = hand_of(scene, seat)
    picks = picks_named(scene, intent.slots)
    if intent.get("all") or picks == [Pick("", len(hand))]:
        picks = [Pick(colour) for colour in by_colour(hand)]
    if picks and all(pick.colour for pick in picks):
        return _move("swap", seat, picks)
    return ask(
        scene,
        "Swap which cards? Name their colours, or say everything.",
        lambda answer: swap(answer, seat, scene),
    )


def _move(deed: str, seat: str, picks: list[Pick]) -> Move:
    return Move(deed, {"picks": [asdict(pick) for pick in picks]}, seat)


class _Play:
    """Fills in whom, with what and how many. What is plainly wrong goes to the rules to refuse."""

    def __init__(self, deed: str, seat: str, scene: SugarScene, amount: int | None = None) -> None:
        self.deed, self.seat, self.scene, self.amount = deed, seat, scene, amount
        self.view = scene.view_of(seat)
        self.hand = hand_of(scene, seat)

    def complete(self, picks: list[Pick]) -> Understood:
        if picks[0].target is None:
            return self._whom(picks)
        if not picks[0].colour:
            return self._with_what(picks)
        if sum(pick.count is None and pick.squares is None for pick in picks) > 1:
            return self._how_many(picks)
        return self._open_to_correction(picks, picks)

    def _open_to_correction(self, said: list[Pick], picks: list[Pick]) -> Move:
        amend = ask(self.scene, "Say your move.", lambda answer: self._amended(said, answer))
        return replace(_move(self.deed, self.seat, picks), draft=amend.draft)

    def _amended(self, picks: list[Pick], answer: Intent) -> Understood | None:
        """Saying "no, green" changes the target, and "with one purple" the cards."""
        named, first = picks_named(self.scene, answer.slots), picks[0]
        if len({pick.target for pick in picks}) > 1 or not named:
            return None
        is_a_seat = named == [Pick(named[0].colour)] and named[0].colour in self.view.health
        if is_a_seat and {"with", "using"}.isdisjoint(answer.text.split()):
            named = [Pick("", target=named[0].colour)]
        target = named[0].target or first.target
        # A player's own colour is no use against another.
        kept = first if first.colour in self._colours_for(target) else Pick("", first.count)
        if named == [Pick("", target=target)]:
            return self.complete([replace(kept, target=target)])
        return self.complete(
            [replace(p, colour=p.colour or kept.colour, target=target) for p in named]
        )

    def _colours_for(self, target: str | None) -> list[str]:
        if target not in self.view.living or target is None:
            return []
        return self.view.colours_for(self.deed, self.seat, target)

    def _whom(self, picks: list[Pick]) -> Understood:
        def at(target: str | None) -> Understood | None:
            return self.complete([replace(p, target=target) for p in picks]) if target else None

        colour = picks[0].colour
        if self.deed == "heal" and self.amount:
            return self.complete([replace(picks[0], target=self.seat)])
        held = {colour} if colour else set(by_colour(self.hand))
        targets = [seat for seat in self.view.living if held & set(self._colours_for(seat))]
        if len(targets) > 1:
            choices = listed(
                ("yourself" if each == self.seat else called(self.scene, each) for each in targets),
                "or",
            )
            words = f"{self.deed} {choices}?"
            return ask(
                self.scene,
                words,
                lambda answer: at(seat_in(self.scene, answer)),
                private=not colour,
            )
        if targets == [self.seat] and not colour and not self.view.is_hurt(self.seat):
            words = "You're at full health. Heal anyway?"
            return ask(
                self.scene,
                words,
                lambda answer: at(self.seat if answer.name == "yes" else None),
                private=True,
            )
        targets += [self.seat] if self.deed == "heal" else self.view.rivals(self.seat)
        return self.complete([replace(pick, target=targets[0]) for pick in picks])

    def _with_what(self, picks: list[Pick]) -> Understood:
        """The best cards for a plain move, or else the first colour that has enough."""
        target = picks[0].target or self.seat
        if picks == [Pick("", target=target)] and (
            best := ways(self.view, self.seat, self.deed, target)
        ):
            return self._for_the_amount(target, best)
        first, *others = (self._colours_for(pick.target) for pick in picks)
        allowed = [colour for colour in first if all(colour in each for each in others)]
        for colour in allowed:
            least = [replace(pick, colour=colour, count=pick.count or 1) for pick in picks]
            if not isinstance(choose(self.hand, least), Refusal):
                return self.complete([replace(pick, colour=colour) for pick in picks])
        usual = allowed[0] if allowed else ORANGE if self.deed == "heal" else PURPLE
        return _move(self.deed, self.seat, [replace(pick, colour=usual) for pick in picks])

    def _for_the_amount(self, target: str, best: list[Cards]) -> Understood:
        def does(squares: int) -> int:
            return effect(self.view, self.deed, target, squares)

        def move(cards: Cards) -> Move:
            picks = [
                Pick(card.colour, cards.count(card), card.squares, target)
                for card in dict.fromkeys(cards)
            ]
            return self._open_to_correction([Pick("", target=target)], picks)

        wanted = does(self.amount or squares_of(best[0]))
        nearest = min(best, key=lambda cards: abs(does(squares_of(cards)) - wanted))
        if (amount := does(squares_of(nearest))) == wanted:
            return move(nearest)
        instead = move_words(self.scene, self.deed, self.seat, target, amount)
        return ask(
            self.scene,
            f"Your cards can't make {self.amount}. {sentence(instead)}?",
            lambda answer: replace(move(nearest), agreed=True) if answer.name == "yes" else None,
            private=True,
        )

    def _how_many(self, picks: list[Pick]) -> Move | Reply:
        vague = [pick for pick in picks if pick.count is None and pick.squares is None]
        index, colour = picks.index(vague[0]), vague[0].colour
        spare = len(of_colour(self.hand, colour)) - sum(pick.count or 0 for pick in picks)
        sound = all(
            pick.colour == colour and colour in self._colours_for(pick.target) for pick in picks
        )
        if spare <= len(vague) or not sound:
            return _move(self.deed, self.seat, [replace(p, count=p.count or 1) for p in picks])

        def on_answer(answer: Intent) -> Understood | None:
            named = picks_named(self.scene, answer.slots)
            if not named or not named[0].count:
                return None
            share = replace(vague[0], count=named[0].count, squares=named[0].squares)
            return self.complete([*picks[:index], share, *picks[index + 1 :]])

        target = "you" if vague[0].target == self.seat else name(self.scene, vague[0].target)
        counts = (f"{number(n)} {colour}" for n in range(1, spare - len(vague) + 2))
        return ask(self.scene, f"For {target}: {listed(counts, 'or')}?", on_answer, private=True)
