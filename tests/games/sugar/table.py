"""A game of Sugar with hands of our choosing, played in words."""

from dataclasses import replace
from random import Random

from voicegame import games
from voicegame.contract.game import Manner, Move, Scene
from voicegame.engine.events import Written
from voicegame.engine.rules import SEATS, Command, Match, Refusal, Setup, Source
from voicegame.games.sugar.cards import DECK, Card, without
from voicegame.games.sugar.game import GAME

THREE = SEATS[:3]


def cards(words):
    """A 2 marks a double: "blue blue2"."""
    return tuple(Card(word.rstrip("2"), 1 + word.endswith("2")) for word in words.split())


def dealt_again(state, **hands):
    """Every living player who is not named gets five cards from the deck."""
    hands = {seat: cards(words) for seat, words in hands.items()}
    deck = list(without(DECK, sum(hands.values(), ())))
    Random(0).shuffle(deck)
    for seat in state.players:
        if seat not in hands:
            count = 5 * (seat in state.living)
            hands[seat], deck = tuple(deck[:count]), deck[count:]
    return replace(state, hands=hands, deck=tuple(deck), discards=())


def spoken(cues):
    return " ".join(cue.text for cue in cues if cue.text)


class Table:
    def __init__(self, seats=SEATS, bots=None, rules=None, seed=1, names=None, **hands):
        self.match = Match(GAME.rules, Setup(seats, bots or {}, seats[0], seed, rules or {}))
        self.manner = Manner(names or {}, hints=0)
        self.draft = self.refusal = None
        self.events, self.cues = [], []
        self.play(Command("start"))
        if hands:
            self.deal(**hands)

    @property
    def state(self):
        return self.match.state

    @property
    def scene(self):
        return Scene(self.match.view(), self.match.view, self.match.setup, 0.0, self.manner)

    def arrange(self, **changes):
        for field in {"health", "candy"} & set(changes):
            changes[field] = {**getattr(self.state, field), **changes[field]}
        self.match.state = replace(self.state, **changes)
        return self

    def deal(self, **hands):
        self.match.state = dealt_again(self.state, **hands)

    def without_players(self, *seats):
        """As if red had knocked them out."""
        gone = dict.fromkeys(seats, 0)
        return self.arrange(health=gone, candy={**gone, "red": 1 + len(seats)})

    def play(self, command):
        outcome = self.match.play(command)
        if isinstance(outcome, Refusal):
            self.refusal, self.events = outcome.reason, []
            self.cues = GAME.script.refuse(outcome, self.scene)
        else:
            self.refusal, self.events = None, list(outcome)
            self.cues = GAME.script.tell([event.public() for event in outcome], self.scene)
        return spoken(self.cues)

    def understand(self, line):
        seat, _, words = line.rpartition(":")
        intent = games.phrasebook("sugar", self.manner.names).parse(words)
        assert intent, f"not a phrase: {words}"
        draft, self.draft = self.draft, None
        return GAME.script.understand(intent, seat or None, self.scene, draft)

    def say(self, *lines):
        """Returns the answer to the last line. Like typed lines, they may begin "blue:"."""
        for line in lines:
            meant = self.understand(line)
            if isinstance(meant, Move):
                self.play(Command(meant.name, meant.args, meant.seat))
            else:
                self.refusal, self.events = None, []
                self.cues, self.draft = (meant.cues, meant.draft) if meant else ([], None)
        return spoken(self.cues)

    def read_back(self, line):
        move = self.understand(line)
        events = self.match.judge(Command(move.name, move.args, move.seat))
        self.cues = GAME.script.read_back([event.public() for event in events], self.scene)
        return spoken(self.cues)

    def pass_round_to(self, seat):
        while self.state.turn != seat:
            self.say("skip my turn")
            assert self.refusal is None

    def plan(self, seat, strength=None):
        strength = strength or self.match.setup.bots[seat]
        return GAME.bot(self.match.view(seat), seat, strength, self.match.chance)

    def let_bot_act(self):
        seat = GAME.rules.waiting_for(self.state)[0]
        plan = self.plan(seat)
        return self.play(Command(plan.name, plan.args, seat, source=Source.BOT))

    def happened(self, name):
        return [Written.of(event).data for event in self.events if event.name == name]
