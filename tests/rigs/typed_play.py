"""Piped play within this process, so that thousands of games can be typed in a moment."""

import contextlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from pathlib import Path
from random import Random

from voicegame import games
from voicegame.base.clock import SimulatedClock
from voicegame.cli.demo.wishes import wishes
from voicegame.contract.game import Value
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS, Data
from voicegame.equipment.equipment import Equipment
from voicegame.input.items import Leave
from voicegame.input.keyboard import Typed
from voicegame.language.guessing import Moment, meaning_of_line
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.loop.piped import PipedLoop
from voicegame.narration.narrator import Narrator
from voicegame.narration.trace import Trace
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.store.savefile import signed_line
from voicegame.store.settings import Settings
from voicegame.table import playing, seat_changes
from voicegame.table.header import header_for
from voicegame.table.sitting import Sitting

_JUNK = ("", "?", "\x1b[2J", "<speak>", "[[a]]", "../../x", "\x00", "\u202e", "9" * 50, ":", "{0}")

_WAYS_OUT = ("quit", "main_menu", "screen", "settings", "phones", *seat_changes.INTENTS)


class TypedTable:
    has_keys = False

    def __init__(
        self, settings: Settings | None = None, names: Mapping[str, str] | None = None
    ) -> None:
        self.closed, self.names = False, dict(names or {})
        self.printed: list[str] = []
        self.records: list[Data] = []
        self.typed: list[str] = []
        self.lines: Iterator[str] = iter(())
        self.settings = settings or Settings(None, games.all_options(options.GENERAL))
        clock, trace = SimulatedClock(), Trace()
        equipment = Equipment()
        narrator = Narrator(clock, self.settings, trace, equipment, self.print, paced=False)
        trace.followers.append(self.records.append)
        self.loop = PipedLoop(clock, self.settings, trace, equipment, narrator, self)

    def print(self, lines: list[str]) -> None:
        self.printed += lines

    def poll(self, racing: bool = False, wait: float = 0.0) -> Typed | None:
        line = next(self.lines, None)
        self.closed = line is None
        if line is None:
            return None
        self.typed.append(line)
        return Typed(line, 0.0)

    def close(self) -> None:
        pass

    def begin(
        self,
        game: str,
        people: Sequence[str],
        bots: Sequence[str] = (),
        mode: str = "full",
        seed: int = 1,
        saved: bool = False,
        **rules: Value,
    ) -> Sitting:
        table = Lineup(game, mode, list(people), dict.fromkeys(bots, "steady"))
        table.first = table.seats[0]
        for seat, names in self.names.items():
            table = table.seating(seat, names.split("+"))
        header = header_for(table, self.settings, 0, seed, rules)
        self.sitting = playing.begin(self.loop, header, saved)
        return self.sitting

    def play(self, lines: Iterable[str]) -> GameOver | None:
        """The result, or None if the lines ran out first."""
        self.lines = iter(lines)
        with contextlib.suppress(Leave):
            return playing.play_out(self.sitting)
        return None

    def events(self, name: str) -> list[Data]:
        return [record for record in self.records if record.get("name") == name]


def sensible_lines(sitting: Sitting) -> Iterator[str]:
    """What a good player would type next, for ever."""
    people = cycle(sitting.header.setup.people)
    while True:
        ready = [w for w in wishes(sitting, "sharp") if w.at is None or w.at <= sitting.now]
        if sitting.clock.paused:
            yield "continue"
        elif ready:
            yield f"{ready[0].seat}: {ready[0].words}"
        elif sitting.house_rules.get("race_style") == "table":
            yield "wait 1"
        else:
            # Only people roll or finish in this race, each as their own key would have it.
            seat = next(people)
            pressed = sitting.game.script.key("seat", seat, sitting.scene())
            assert isinstance(pressed, Intent)
            yield f"{seat}: {pressed.text}"


def with_mischief(
    lines: Iterator[str], phrasebook: Phrasebook, luck: Random, share: float
) -> Iterator[str]:
    """Mixes in any phrase from any seat, word salad and junk, but never a way out of the game."""
    words = sorted(phrasebook.vocabulary)
    while True:
        if luck.random() >= share:
            yield next(lines)
            continue
        salad = " ".join(luck.choices(words, k=luck.randint(1, 4)))
        line = luck.choice([random_sentence(phrasebook, luck)] * 4 + [salad, luck.choice(_JUNK)])
        intent = meaning_of_line(phrasebook, line, Moment(asked=False, expected=()))
        if intent is None or intent.name not in _WAYS_OUT:
            yield f"{luck.choice(SEATS)}: {line}" if luck.random() < 0.3 else line


def random_sentence(phrasebook: Phrasebook, luck: Random) -> str:
    node = luck.choice(phrasebook.first_nodes)
    words = [node.word]
    while node.following and not (node.final and luck.random() < 0.4):
        node = luck.choice(node.following)
        words.append(node.word)
    return " ".join(words)


def without_numbers(save: Path) -> Path:
    """A copy of a save as the first release would have written it."""
    records = map(json.loads, save.read_bytes().splitlines())
    kept = ({k: v for k, v in record.items() if k not in ("crc", "number")} for record in records)
    copy = save.with_suffix(".old")
    copy.write_bytes(b"".join(map(signed_line, kept)))
    return copy
