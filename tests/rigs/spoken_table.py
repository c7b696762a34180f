"""A real game, narrator and recogniser in a simulated room, with people who can only speak."""

import contextlib
from itertools import count

from voicegame import games
from voicegame.cli.demo.players import voice_of
from voicegame.cli.demo.simulated_room import RoomSpeaker, SimulatedRoom
from voicegame.input.items import Leave
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.store.settings import Settings
from voicegame.table import playing
from voicegame.table.header import header_for

MOST_REPEATS = 2
"""In one test, however long. Past that, hearing has been lost."""


class SpokenTable:
    """Drive it with a generator: each `yield` lets 20 ms pass.

    def evening():
        yield from table.say("red", "roll")
        assert table.events("rolled")
    table.run(evening(), lambda: playing.play_out(sitting))
    """

    def __init__(self, recognizer, speech, microphones=(), earpiece=False):
        self.settings = Settings(None, games.all_options(options.GENERAL))
        self.settings.override(options.SEAT_MICROPHONES, ",".join(microphones))
        self.records, self.printed, self.repeated = [], [], []
        parts = {"earpiece": RoomSpeaker() if earpiece else None, "printer": self.printed.extend}
        self.room = SimulatedRoom(recognizer, speech, self.settings, microphones, **parts)
        self.loop, self.speech = self.room.loop, speech
        self.loop.trace.followers.append(self.records.append)

    def begin(self, game, people, bots=(), mode="full", seed=1, **rules):
        table = Lineup(game, mode, list(people), dict.fromkeys(bots, "steady"), people[0])
        self.sitting = playing.begin(self.loop, header_for(table, self.settings, 0, seed, rules))
        return self.sitting

    def run(self, script=None, job=None, seconds=900):
        """Until the script ends; with no script, until the game does."""

        def step(sound):
            assert self.room.now() < seconds, self.said()[-10:]
            if script is not None and next(script, "ended") == "ended":
                self.loop.ask_to_stop()

        self.room.each_step.append(step)
        with contextlib.suppress(Leave):
            return job() if job else playing.play_out(self.sitting)

    def said(self):
        return [record["text"] for record in self.records if record["kind"] == "said"]

    def heard(self):
        return [record["text"] for record in self.records if record["kind"] == "heard"]

    def events(self, name):
        return [record for record in self.records if record.get("name") == name]

    def wait(self, seconds):
        until = self.room.now() + seconds
        while self.room.now() < until:
            yield

    def quiet(self):
        until = self.room.now() + 0.4
        while self.room.now() < until:
            if self.loop.narrator.busy or self.room.is_speaking():
                until = self.room.now() + 0.4
            yield

    def speak(self, seat, words, attempt=0):
        self.room.speak(seat, voice_of(self.speech, seat, words, attempt))

    def say(self, seat, words):
        """Speak in a lull, and again if it goes unheard, as a person would. Repeats are counted."""
        for attempt in count():
            yield from self.quiet()
            before = len(self.heard())
            self.speak(seat, words, attempt)
            while self.room.is_speaking():
                yield
            until = self.room.now() + 1.2
            while len(self.heard()) == before and self.room.now() < until:
                yield
            if len(self.heard()) > before:
                yield from self.wait(0.1)
                return
            self.repeated.append(words)
            assert len(self.repeated) <= MOST_REPEATS, f"These went unheard: {self.repeated}"
