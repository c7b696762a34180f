"""Bake-Off with a stacked deck and loaded dice, so that a test can say what happens."""

from random import Random

from voicegame.engine.events import Written
from voicegame.engine.rules import Chance, Command, Match, Refusal, Setup, Source
from voicegame.engine.timeline import Timeline
from voicegame.games.bakeoff.rules import RULES

PANCAKES = {"type": "solo", "dessert": "Pancakes", "recipe": ["egg", "egg", "flour"]}
FUDGE = {"type": "solo", "dessert": "Fudge", "recipe": ["sugar", "sugar", "milk", "chocolate"]}
CAKE = {"type": "bakeoff", "dessert": "Cake", "recipe": ["egg", "milk", "sugar", "flour"]}
BURNT = {"type": "overbaked", "dessert": "Burnt pie", "recipe": []}
ALL_OF_PANCAKES = "egg egg flour milk"
ALL_OF_CAKE = "egg milk sugar flour"


class LoadedChance:
    """Decks stay in order, and dice show what the test queued, or else butter."""

    def __init__(self):
        self.queued = {}

    def __call__(self, *purpose):
        luck = Chance(0)(*purpose)
        if purpose[0] in ("deck", "stagger"):
            luck = Random()
            luck.shuffle = lambda items: None
        elif purpose[0] == "roll":
            queue = self.queued.get(purpose[3])
            faces = queue.pop(0).split() if queue else ["butter"] * 4
            luck.choices = lambda _, k: faces[:k]
        return luck


class Kitchen:
    def __init__(self, *cards, seats="red blue", bots="", first=None, **rules):
        seats = tuple(seats.split())
        bots = dict.fromkeys(bots.split(), "steady")
        self.match = Match(
            RULES, Setup(seats, bots, first or seats[0], 0, {"cards": cards, **rules})
        )
        self.match.chance = LoadedChance()
        self.now, self.events = 0.0, []
        self.do("start", source=Source.CLOCK)

    @property
    def view(self):
        return self.match.view()

    def load(self, seat, *rolls):
        self.match.chance.queued.setdefault(seat, []).extend(rolls)

    def play(self, command):
        outcome = self.match.play(command)
        if isinstance(outcome, Refusal):
            return outcome.reason
        self.events += outcome
        return None

    def do(self, name, seat=None, source=Source.TYPED, **args):
        """None if it was played, or else the reason for refusing it."""
        return self.play(Command(name, args, seat, self.now, source))

    def roll(self, faces):
        self.load(self.view.seat, faces)
        return self.do("roll")

    def wait(self, seconds):
        until = self.now + seconds
        while alarm := Timeline().next(until, until, RULES.alarms(self.match.state)):
            assert self.play(alarm) is None
        self.now = until

    def race(self, *finishers):
        """Start a race, and run it until these seats' bells have been heard."""
        for seat in finishers:
            self.load(seat, ALL_OF_CAKE)
        self.do("roll")
        self.wait(2)

    def named(self, name):
        return [Written.of(event).data for event in self.events if event.name == name]
