"""The course of a game: dealing, turning cards, passing the turn and finishing."""

from voicegame.engine.rules import Chance, Command, Draft
from voicegame.games.bakeoff import events
from voicegame.games.bakeoff.cards import Card, WrittenCard
from voicegame.games.bakeoff.folding import apply
from voicegame.games.bakeoff.state import DICE, FACES, POINTS, State, needed_among

# The last claim may be wrong too, so the game waits this long before it ends.
CLOSING_SECONDS = 8.0


class Play(Draft[State]):
    """The events of one command, as they are worked out."""

    def __init__(self, state: State, command: Command, chance: Chance) -> None:
        super().__init__(state, apply)
        self.command = command
        self.chance = chance
        self.now = command.lands_at

    def deal(self) -> None:
        cards = list(self.state.setup.rules["cards"])
        self.chance("deck").shuffle(cards)
        rules = self.state.rules
        if "only" in rules:
            cards = [card for card in cards if card["type"] == rules["only"]]
        if "lineup" in rules:
            cards = _one_of_each(cards, rules["lineup"]) or cards
            if not rules.get("stacked"):
                self.chance("lineup").shuffle(cards)
        self.add(events.Shuffled(cards))
        self._begin_turn(self.state.setup.first, carried=0)

    def roll(self, seat: str, due_at: float | None = None) -> list[str]:
        """Roll the seat's free dice, and return those that it needs."""
        state = self.state
        dice, missing = state.dice_of(seat), state.missing(seat)
        luck = self.chance("roll", len(state.taken), state.turns, seat, dice.rolls)
        faces = luck.choices(FACES, k=DICE - len(dice.kept))
        if state.rules.get("lucky") and seat not in state.setup.bots:
            faces[0] = missing[0]
            if state.rules.get("must_keep") and not (state.race or dice.kept):
                faces = _short_of(missing, faces)
        kept, racing = list(dice.kept), state.race is not None
        self.add(events.Rolled(seat, faces, kept, self.command.at, missing, racing, due_at))
        return needed_among(faces, missing)

    def keep(self, seat: str, faces: list[str]) -> None:
        self.add(events.Kept(seat, faces, self.command.at))

    def take(self, seat: str, card: Card) -> None:
        last, written = self.state.recipes_left == 1, card.written()
        to_oven = card.type == "solo" and self.state.rules.get("hot_oven")
        if to_oven:
            self.add(events.Baked(**written, seat=seat, when=self.now))
        if last and self.state.oven:
            self.serve()
        if not to_oven:
            self.add(events.Taken(**written, seat=seat, points=POINTS[card.type], when=self.now))
        self._go_on()

    def serve(self) -> None:
        self.add(events.Served(self.state.seat, len(self.state.oven), self.now))

    def burn(self) -> None:
        if self.state.oven:
            self.add(events.Burnt(self.state.seat, len(self.state.oven), self.now))

    def pass_turn(self, carried: float = 0) -> None:
        self.burn()
        seats = self.state.setup.seats
        self._begin_turn(seats[(seats.index(self.state.seat) + 1) % len(seats)], carried)

    def turn_card(self) -> None:
        card, ends_at = self.state.deck[0], self.state.ends_at
        self.add(events.CardTurned(**card.written(), style=self._style, shown=self.now))
        if card.type == "overbaked":
            self.pass_turn(carried=0 if ends_at is None else max(0, ends_at - self.now))

    @property
    def may_be_misjudged(self) -> bool:
        """Whether the race just judged is worth holding up the end of the game for."""
        state = self.state
        contested = state.dispute and state.dispute.until is None and state.dispute.finishers[1:]
        return bool(contested and state.by_ear and not state.rules.get("stacked"))

    def close(self, tiebreak_winner: str | None = None) -> None:
        self.add(events.Closing(self.now, self.now + CLOSING_SECONDS, tiebreak_winner))

    def finish(self) -> None:
        scores, settled = self.state.scores, self.state.tiebreak_winner
        leaders = [seat for seat in scores if scores[seat] == max(scores.values())]
        leaders = [settled] if settled else leaders
        if len(leaders) == 1 or self.state.together:
            self.end(leaders[0])
            return
        recipes = [card for card in self.state.setup.rules["cards"] if card["recipe"]]
        races = [card for card in recipes if card["type"] == "bakeoff"] or recipes
        card = Card.read(self.chance("tiebreak").choice(races))
        self.add(
            events.Tiebreak("bakeoff", card.name, list(card.recipe), self._style, self.now, leaders)
        )

    def end(self, winner: str) -> None:
        self.add(events.GameOver(winner, dict(self.state.scores)))

    def _go_on(self) -> None:
        state = self.state
        if not state.recipes_left and (state.before_claim or self.may_be_misjudged):
            self.close()
        elif not state.recipes_left:
            self.finish()
        elif state.expired or state.ends_at is None:
            self.pass_turn()
        elif state.rung:
            pass  # The turn ends once all that was said before the ring has been heard.
        elif state.oven:
            self.add(events.Choosing(self.now))
        elif state.together:
            self.pass_turn()
        else:
            self.turn_card()

    def _begin_turn(self, seat: str, carried: float) -> None:
        timer = self.state.timer(seat)
        seconds = None if timer is None else round(timer + carried, 3)
        ends_at = None if seconds is None else self.now + seconds
        if self.state.together and self.state.ends_at is not None:
            ends_at = self.state.ends_at
            seconds = round(max(0, ends_at - self.now), 3)
        self.add(events.Turn(seat, seconds, self.command.at, ends_at, carried))
        if self.state.card is None:
            self.turn_card()

    @property
    def _style(self) -> str:
        return str(self.state.rules.get("race_style", "table"))


def _short_of(missing: list[str], faces: list[str]) -> list[str]:
    """The roll, with its later hits spoilt if it would finish the recipe with nothing to keep."""
    if len(missing) == 1 or len(needed_among(faces, missing)) < len(missing):
        return faces
    spare = next(face for face in FACES if face not in missing)
    return [faces[0], *(spare if face == missing[-1] else face for face in faces[1:])]


def _one_of_each(cards: list[WrittenCard], types: list[str]) -> list[WrittenCard]:
    """A different card for each type listed, as far as the deck has them."""
    rest, chosen = list(cards), []
    for wanted in types:
        if card := next((card for card in rest if card["type"] == wanted), None):
            rest.remove(card)
            chosen.append(card)
    return chosen if any(card["recipe"] for card in chosen) else []
