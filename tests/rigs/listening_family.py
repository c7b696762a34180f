"""Bake-Off players who know only what a listener would: the narrator's words, and the bells."""

import re
import time
from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from tests.rigs.sound_server import LiveGame, Record, SoundServer
from voicegame.base.clock import now
from voicegame.cli.demo.players import voice_of
from voicegame.games.bakeoff.state import FACES, needed_among, without
from voicegame.sound.tape import RATE
from voicegame.speech.synthesis import Speech

_REACTION = 0.35
_UNHEARD_AFTER = 1.6
_SHOUT_AGAIN_AFTER = 4.0
_ROLL_NEXT = re.compile(rf"(say roll|({'|'.join(FACES)})s?)\.$", re.IGNORECASE)


class ListeningFamily:
    def __init__(self, people: Sequence[str], speak: Callable[[str, str, int], None]) -> None:
        """`speak` takes the seat, the words and how often they have gone unheard."""
        self.winner: str | None = None
        self._people, self._speak = people, speak
        self._seat, self._wish = people[0], ""
        self._recipe: list[str] = []
        self._shout_at: dict[str, float] = {}
        self._free_at = 0.0
        self._attempts: Counter[str] = Counter()
        self._luck = Random(0)

    def notice(self, record: Record, at: float) -> None:
        if record["kind"] == "said":
            self._hear(record["text"])
        elif record.get("name") in ("card", "tiebreak"):
            self._recipe = record["recipe"]
        elif record.get("name") == "rolled" and self._wish in ("start", "race"):
            self._wish = "race"
            missing = without(self._recipe, record["kept"])
            bell = len(needed_among(record["faces"], missing)) == len(missing)
            if bell and record["seat"] in self._people:
                self._shout_at[record["seat"]] = at + self._luck.uniform(0.5, 0.9)
        elif record.get("name") == "game_over":
            self.winner = record["winner"]
        elif record.get("name") == "verdict":
            self._wish, self._shout_at = "", {}

    def act(self, at: float, narrator_talking: bool, someone_talking: bool) -> None:
        for seat, due in self._shout_at.items():
            if at >= due:
                self._shout_at[seat] = at + _SHOUT_AGAIN_AFTER + self._luck.random()
                self._say(seat, f"{seat}, bake off" if self._people[1:] else "bake off")
        if someone_talking:
            self._free_at = at + _UNHEARD_AFTER
        elif narrator_talking:
            self._free_at = at + _REACTION
        elif at >= self._free_at and self._wish in ("start", "continue"):
            self._say(self._people[0], "roll" if self._wish == "start" else "carry on")
        elif at >= self._free_at and self._wish not in ("", "race") and self._seat in self._people:
            self._say(self._seat, self._wish)

    def _hear(self, line: str) -> None:
        self._attempts.clear()
        if turn := re.match(r"(?:Still )?(\w+)'s turn", line):
            self._seat = turn[1].lower()
        elif re.search("race!|decides it!|to start", line):
            self._wish = "start"
        elif "Say continue" in line:
            self._wish = "continue"
        elif self._wish == "race" or self._shout_at:
            self._wish = "race"
        elif line.startswith("Got ") and not line.endswith("!"):
            self._wish = self._luck.choice(["keep", "keep and roll", "keep and roll"])
        elif _ROLL_NEXT.search(line):
            self._wish = "roll"

    def _say(self, seat: str, words: str) -> None:
        self._speak(seat, words, self._attempts[words])
        self._attempts[words] += 1


def play_live(
    server: SoundServer,
    game: LiveGame,
    speech: Speech,
    people: Sequence[str],
    enough: Callable[[], bool] = lambda: False,
    seconds: float = 1800,
) -> ListeningFamily:
    """Until someone wins, or `enough`."""

    def speak(seat: str, words: str, attempt: int) -> None:
        server.speak(0.5 * voice_of(speech, seat, words, attempt).at_rate(RATE))

    family, until, seen = ListeningFamily(people, speak), now() + seconds, 0
    while not (family.winner or enough()):
        if now() > until or game.process.poll() is not None:
            raise TimeoutError(f"the game did not finish: {game.said()[-10:]}")
        game.news()
        for record in game.records[seen:]:
            family.notice(record, now())
        fresh, seen = seen < len(game.records), len(game.records)
        family.act(now(), fresh or not server.quiet_for(0.25), server.speaking)
        time.sleep(0.01)
    return family
