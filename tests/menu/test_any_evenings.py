"""Random evenings of leaving, joining, renaming, forgetting, phones, resuming and rematches.

The test keeps its own account of who is who, and the game must agree with it.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from tests.menu.evenings import TO_THE_MENU, evening, family
from tests.rigs.pocket_phones import Network, Phone
from tests.rigs.typed_play import TypedTable, sensible_lines
from voicegame.cli import startup
from voicegame.engine.rules import SEATS

NAMES = ("Ada", "Bea", "Mum", "Sam", "Zoë", "Dad")


@dataclass(eq=False)
class Human:
    name: str = ""
    """Empty for a guest, and once forgotten."""
    played: int = 0
    wins: int = 0


class OwnedPhone(Phone):
    def __init__(self, house, owner):
        self.house, self.owner = house, owner
        super().__init__(house.network)

    def publish(self, snapshot):
        super().publish(snapshot)
        if snapshot.get("view"):
            assert self.house.seats[self.seat] is self.owner
            assert set(self.hands) <= {self.seat} or not snapshot["view"]["rules"]["secret_hands"]
            self.house.seen["hands"] += len(self.hands)


class House:
    def __init__(self, luck, sittings):
        self.luck, self.sittings = luck, sittings
        self.known, self.phones, self.seen = [], [], Counter()
        self.seats, self.away = {}, set()
        self.unfinished = []
        """The seats and the absent of each game, the newest last."""

    def spend_an_evening(self):
        self.table = TypedTable(startup.read_settings())
        self.network = Network(self.table.loop)
        for phone in self.phones:
            phone.connect(self.network)
        self.ended = False
        evening(self.with_phones_answered(self.story()), self.table)
        assert self.ended

    def with_phones_answered(self, lines):
        phones = self.table.loop.phones
        for line in lines:
            yield line
            yield "wait 0"
            while asker := phones.asker:
                phone, sitter = asker.link, self.seats[asker.wants]
                phone.owner = sitter if self.luck.random() < 0.3 else phone.owner
                yield from ("yes" if phone.owner is sitter else "no", "wait 0")

    @property
    def question(self):
        question = self.table.loop.expecting.question
        return question.text if question else ""

    def story(self):
        for _ in range(3):
            for _ in range(self.luck.randrange(3) if self.known else 0):
                yield from self.luck.choice([self.rename, self.rename, self.forget])()
            resuming = self.unfinished and self.luck.random() < 0.6
            yield from self.resume() if resuming else self.begin()
            while (yield from self.play()):
                pass
        self.ended = True

    def somebody(self, name):
        found = next((human for human in self.known if human.name == name), None)
        if not found:
            self.known.append(found := Human(name))
        return found

    def rename(self):
        free = [name for name in NAMES if name not in (human.name for human in self.known)]
        if free and self.known:
            human, name = self.luck.choice(self.known), self.luck.choice(free)
            yield from (f"rename {human.name}", name)
            human.name = name

    def forget(self):
        if self.known:
            human = self.known.pop(self.luck.randrange(len(self.known)))
            yield from (f"forget {human.name}", "yes")
            human.name = ""

    def begin(self):
        names = self.luck.sample(NAMES, 2)
        yield from ("sugar", "quick game", f"{names[0]}, {names[1]} and a guest")
        yield from ("other colours", *SEATS[:3])
        # Those who have played together keep their order, which the narrator has just given.
        order = self.question.partition(".")[0].partition(", against")[0].replace(" and", ",")
        people = [self.somebody(n) if n in names else Human() for n in order.split(", ")]
        self.seats, self.away = dict(zip(SEATS, people, strict=False)), set()
        yield "start"

    def resume(self):
        self.seats, self.away = self.unfinished.pop()
        yield "continue"

    def play(self):
        """Returns whether there is a rematch."""
        sitting, luck = self.sittings[-1], self.luck
        assert sitting.people == tuple(s for s in SEATS if s in self.seats and s not in self.away)
        deeds = [self.leave, self.come_back, self.join, self.use_a_phone, self.use_a_phone]
        for deed in luck.choices([*deeds, self.take_back], k=5):
            if sitting.match.result is None:
                yield from deed(luck.choice(sitting.match.setup.seats))
        if sitting.match.result is None and luck.random() < 0.5:
            self.unfinished.append((self.seats, self.away))
            yield from TO_THE_MENU
            return False
        moves = sensible_lines(sitting)
        while sitting.match.result is None:
            yield "yes" if "open hands?" in self.question else next(moves)
        self.check_the_result(sitting.match.result.winner)
        if luck.random() < 0.5:
            yield "main menu"
            return False
        self.seats, self.away = {s: h for s, h in self.seats.items() if s not in self.away}, set()
        self.seen["rematches"] += 1
        yield "play again"
        return True

    def check_the_result(self, winner):
        for seat, human in self.seats.items():
            if seat not in self.away and winner:
                human.played, human.wins = human.played + 1, human.wins + (seat == winner)
        kept = {name: family().tally(name, "sugar") for name in family().names}
        assert {name: (tally.played, tally.wins) for name, tally in kept.items()} == {
            human.name: (human.played, human.wins) for human in self.known
        }
        self.seen["results"] += 1

    def leave(self, seat):
        if seat in self.seats.keys() - self.away and len(self.seats.keys() - self.away) > 1:
            self.away.add(seat)
            yield from (f"{seat} is leaving", "yes")

    def come_back(self, seat):
        if seat in self.away:
            self.away.remove(seat)
            yield from (f"{seat} is back", "yes")

    def join(self, seat):
        name = self.luck.choice(
            [n for n in NAMES if n not in (h.name for h in self.seats.values())]
        )
        yield f"{name.lower()} takes {seat}'s seat"
        self.seats[seat] = self.somebody(name)
        self.away.discard(seat)
        yield "yes"

    def use_a_phone(self, seat):
        if seat in self.seats.keys() - self.away:
            self.phones.append(OwnedPhone(self, self.seats[seat]))
            self.phones[-1].ask(seat)
            yield "wait 0"

    def take_back(self, seat):
        taken = [phone for phone in self.phones if phone.seat == seat]
        yield f"take back {seat}'s phone"
        for phone in taken:
            phone.owner = None


@pytest.mark.parametrize("seed", range(2))
def test_no_hand_reaches_another_persons_phone_and_results_go_to_who_earned_them(seed, sittings):
    house = House(Random(seed), sittings)
    for _ in range(2):
        house.spend_an_evening()
    assert house.seen["hands"] and house.seen["results"]
