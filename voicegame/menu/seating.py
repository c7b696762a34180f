"""The questions before a new game, any of which "back" returns to."""

import contextlib
from collections.abc import Callable
from functools import partial

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.contract.game import Mode, Option
from voicegame.dialog.asking import Back, Choice, choose, how_many, read_rules
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.language.english import listed, sentence
from voicegame.menu import shouters
from voicegame.menu.names import ask_name
from voicegame.menu.settings_menu import store, value_choices
from voicegame.room.loop import Loop
from voicegame.store.family import Table

_ORDINALS = ("First", "Second", "Third", "Fourth")


def set_table(loop: Loop, game: str, last: Table | None) -> Table:
    """Raises `Back` from the first question."""
    questions = _Questions(loop, game, last)
    steps, asked, position = questions.steps(), [], 0
    while position < len(steps):
        try:
            if steps[position]():
                asked.append(position)
            position += 1
        except Back:
            if not asked:
                raise
            position = asked.pop()
    return questions.table


def describe(table: Table) -> str:
    bots = f"{len(table.bots)} bots" if len(table.bots) > 1 else "a bot"
    return listed([*map(table.name, table.people), *([bots] if table.bots else [])])


class _Questions:
    """Each step returns whether it had anything to ask."""

    def __init__(self, loop: Loop, game: str, last: Table | None) -> None:
        self.table = Table(game)
        self._loop, self._game, self._last = loop, games.load(game), last
        self._mode: Mode = self._game.modes[0]

    def steps(self) -> list[Callable[[], bool]]:
        asked = [o for o in self._game.options if o.name in self._game.setup_questions]
        return [
            *(self._which_mode, self._people, self._bots, self._strength, self._youngest),
            *(partial(self._house_rule, option) for option in asked),
            *(self._shouters, self._last_touches),
        ]

    @property
    def _tutorial(self) -> bool:
        return self._mode.name == "tutorial"

    def _which_mode(self) -> bool:
        modes: list[Choice[Mode | None]] = [
            Choice(mode.label, mode, mode.name) for mode in self._game.modes if mode.name != "demo"
        ]
        modes.append(Choice("rules", None))
        explanation = f"{self._game.mode_help} New players start with the tutorial.".strip()
        question = f"{self._game.title}."
        while not (mode := choose(self._loop, question, modes, explanation)):
            read_rules(self._loop, self._game.spoken_rules)
        self._mode, self.table.mode = mode, mode.name
        return True

    def _people(self) -> bool:
        most = 1 if self._tutorial else self._mode.most
        count = how_many(self._loop, "How many people?", 1, most)
        table, last = self.table, self._last
        if len(table.people) == count and not self._tutorial:
            return most > 1  # They came back to this question, and are the same people.
        table.people, table.names, table.children = list(SEATS[:count]), {}, []
        if last and len(last.people) == count and not self._tutorial:
            table.people, table.names, table.children = (
                last.people[:],
                {**last.names},
                last.children[:],
            )
        return most > 1

    def _bots(self) -> bool:
        people = len(self.table.people)
        fewest = max(0, self._mode.fewest - people)
        most = fewest if self._tutorial else self._mode.most - people
        self._seat_bots(how_many(self._loop, "How many bots?", fewest, most), STRENGTHS[0])
        return most > fewest

    def _seat_bots(self, count: int, strength: str) -> None:
        free = [seat for seat in SEATS if seat not in self.table.people]
        self.table.bots = dict.fromkeys(free[:count], strength)

    def _strength(self) -> bool:
        if not self.table.bots or self._tutorial:
            return False
        strength = choose(self._loop, "How strong?", [Choice(s, s, s) for s in STRENGTHS])
        self._seat_bots(len(self.table.bots), strength)
        return True

    def _youngest(self) -> bool:
        table = self.table
        table.first = table.people[0]
        if len(table.people) > 1:
            table.first = self._person("Take a colour each, clockwise. Who is youngest?")
        return len(table.people) > 1

    def _person(self, question: str) -> str:
        table = self.table
        if len(table.people) == 1:
            return table.people[0]
        labels = {s: f"{table.names[s]}, {s}" if s in table.names else s for s in table.people}
        return choose(self._loop, question, [Choice(label, s, s) for s, label in labels.items()])

    def _house_rule(self, option: Option) -> bool:
        if option.name in self._mode.rules:
            return False
        value = choose(self._loop, f"{sentence(option.label)}?", value_choices(option))
        store(self._loop, {option.name: value})
        return True

    def _shouters(self) -> bool:
        races = not any(name in self._mode.rules for name in self._game.setup_questions)
        crowded = len(self.table.people) > 1 and self._loop.hearing
        if not (races and crowded and shouters.shout_phrase(self.table)):
            return False
        shouters.set_up(self._loop, self.table)
        return True

    def _last_touches(self) -> bool:
        touches: list[Choice[Callable[[], None] | None]] = [
            Choice("start the game", None, "start"),
            Choice("names", self._names, "names"),
            Choice("young child", self._child, "child"),
            Choice("other colours", self._colours),
        ]
        explanation = "A young child gets a gentler game."
        while not self._tutorial and (
            touch := choose(self._loop, f"{describe(self.table)}. Ready?", touches, explanation)
        ):
            with contextlib.suppress(Back):
                touch()
        return not self._tutorial

    def _names(self) -> None:
        for seat in self.table.people:
            if name := ask_name(self._loop, seat):
                self.table.names[seat] = name
            else:
                self.table.names.pop(seat, None)

    def _child(self) -> None:
        table, seat = self.table, self._person("Who?")
        helped = seat not in table.children
        table.children = [s for s in table.people if (s in table.children) != (s == seat)]
        gifts = [
            o.label.partition(",")[0]
            for o in self._game.options
            if o.name in self._game.young_child
        ]
        news = f"has help with {listed(gifts)}" if helped else "plays like everyone else"
        self._loop.narrator.tell(f"{table.name(seat)} {news}.", lasts=Lasts.UNTIL_MOVE)

    def _colours(self) -> None:
        table, moved = self.table, dict[str, str]()
        for ordinal, seat in zip(_ORDINALS, table.people, strict=False):
            free = [Choice(s, s, s) for s in SEATS if s not in moved.values()]
            who = table.names.get(seat) or f"{ordinal} player"
            moved[seat] = (
                choose(self._loop, f"{who}, which colour?", free) if free[1:] else free[0].value
            )
        table.people = [seat for seat in SEATS if seat in moved.values()]
        table.first, table.children = moved[table.first], [moved[s] for s in table.children]
        table.names = {moved[seat]: name for seat, name in table.names.items()}
        self._seat_bots(len(table.bots), next(iter(table.bots.values()), STRENGTHS[0]))
