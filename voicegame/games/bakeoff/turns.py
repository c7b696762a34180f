"""The course of a game: dealing, turning cards, passing the turn and finishing."""

from msgspec import UNSET

from voicegame.engine.rules import Chance, Command, Draft, rule_for
from voicegame.games.bakeoff import events, quick
from voicegame.games.bakeoff.cards import Card, WrittenCard
from voicegame.games.bakeoff.folding import apply
from voicegame.games.bakeoff.state import DICE, FACES, POINTS, State, needed_among

# The last claim may be wrong too, so the game waits this long before it ends.
CLOSING_SECONDS = 8.0
MOST_MISSES = 6
"""With the lucky die."""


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
        if rules.get("quick"):
            cards = quick.stacked(cards, self.chance("lineup"))
        rounds = quick.rounds_for(self.state) if rules.get("quick") else UNSET
        self.add(events.Shuffled(cards, rounds))
        self._begin_turn(self.state.setup.first)

    def roll(self, seat: str, due_at: float | None = None) -> list[str]:
        """Roll the seat's free dice, and return those that it needs."""
        state = self.state
        dice, missing = state.dice_of(seat), state.missing(seat)
        luck = self.chance("roll", len(state.taken), state.turns, seat, dice.rolls)
        faces = luck.choices(FACES, k=DICE - len(dice.kept))
        run, is_person = state.misses.get(seat, 0), seat not in state.setup.bots
        if state.rules.get("lucky") and is_person:
            faces[0] = missing[0]
            if state.rules.get("must_keep") and not (state.race or dice.kept):
                faces = _short_of(missing, faces)
        is_owed = run >= MOST_MISSES and rule_for(state.rules, "lucky_die", seat, False)
        if is_owed and is_person and not needed_among(faces, missing):
            faces[0] = luck.choice(missing)
        kept, racing, at = list(dice.kept), state.race is not None, self.command.at
        misses = min(run, dice.rolls) or UNSET
        self.add(events.Rolled(seat, faces, kept, at, missing, racing, due_at, misses))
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

    def pass_turn(self) -> None:
        self.burn()
        state, seats = self.state, self.state.setup.seats
        if state.rounds and state.turns == (state.rounds_raced + 1) * len(seats):
            self.add(events.RoundEnded())
            self.turn_card("bakeoff")
        else:
            self._begin_turn(seats[(seats.index(state.seat) + 1) % len(seats)])

    def turn_card(self, *types: str) -> None:
        """The top one. A quick game has the next of these types, or else any but a race."""
        state = self.state
        if state.rounds:
            luck = self.chance("again", len(state.taken), state.turns)
            card = quick.next_card(state, types or ("solo", "overbaked"), luck)
        else:
            card = state.deck[0]
        self.add(events.CardTurned(**card.written(), style=self._style, shown=self.now))
        if card.type == "overbaked":
            self.pass_turn()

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
        if state.played_out and (state.before_claim or self.may_be_misjudged):
            self.close()
        elif state.played_out:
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

    def _begin_turn(self, seat: str) -> None:
        timer, carried = self.state.timer(seat), self.state.spare
        seconds = None if timer is None else round(timer + carried, 3)
        ends_at = None if seconds is None else self.now + seconds
        if self.state.together and self.state.ends_at is not None:
            ends_at = self.state.ends_at
            seconds = round(max(0, ends_at - self.now), 3)
        self.add(events.Turn(seat, seconds, self.command.at, ends_at, carried))
        if self.state.card is None:
            self.turn_card("solo")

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
