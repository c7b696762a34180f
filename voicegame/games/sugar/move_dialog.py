"""From words to an attack, a healing or a swap, asking for whatever was left out."""

from dataclasses import asdict, replace

from voicegame.contract.game import Move, Reply
from voicegame.engine.rules import Refusal
from voicegame.games.sugar.asking import Understood, ask, picks_named, seat_in, seat_meant
from voicegame.games.sugar.cards import ORANGE, PURPLE, Pick, by_colour, choose, of_colour
from voicegame.games.sugar.wording import SugarScene, called, hand_of, name
from voicegame.language.english import listed, number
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

    def __init__(self, deed: str, seat: str, scene: SugarScene) -> None:
        self.deed, self.seat, self.scene = deed, seat, scene
        self.view = scene.view
        self.hand = hand_of(scene, seat)

    def complete(self, picks: list[Pick]) -> Understood:
        if picks[0].target is None:
            return self._whom(picks)
        if not picks[0].colour:
            return self._with_what(picks)
        if sum(pick.count is None and pick.squares is None for pick in picks) > 1:
            return self._how_many(picks)
        amend = ask(self.scene, "Say your move.", lambda answer: self._amended(picks, answer))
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
        def painted(colour: str) -> list[Pick]:
            return [replace(pick, colour=colour) for pick in picks]

        first, *others = (self._colours_for(pick.target) for pick in picks)
        allowed = [colour for colour in first if all(colour in each for each in others)]
        least = [replace(pick, count=pick.count or 1) for pick in picks]
        usable = [
            colour
            for colour in allowed
            if not isinstance(
                choose(self.hand, [replace(p, colour=colour) for p in least]), Refusal
            )
        ]
        usual = allowed[0] if allowed else ORANGE if self.deed == "heal" else PURPLE
        if not usable:
            return _move(self.deed, self.seat, painted(usual))
        plain = picks == [Pick("", target=picks[0].target)]
        if usable == [usual] or (plain and usual in usable):
            return self.complete(painted(usual))

        def on_answer(answer: Intent) -> Understood | None:
            if answer.name == "yes" and len(usable) == 1:
                return self.complete(painted(usable[0]))
            named = picks_named(self.scene, answer.slots)
            if not named or not named[0].colour:
                return None
            if len(picks) == 1 and (named[0].count or len(named) > 1):
                return self.complete([replace(pick, target=picks[0].target) for pick in named])
            return self.complete(painted(named[0].colour))

        lack = "" if of_colour(self.hand, usual) else f"You have no {usual}. "
        return ask(self.scene, f"{lack}With {listed(usable, 'or')}?", on_answer, private=True)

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
