"""The questions before a new game, any of which "back" returns to."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.contract.game import Mode, Option
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.language.english import listed, sentence
from voicegame.menu import shouters
from voicegame.menu.names import ask_name
from voicegame.menu.settings_menu import store, value_choices
from voicegame.store.family import Lineup

_ORDINALS = ("First", "Second", "Third", "Fourth")


def ask_lineup(dialog: Dialog, game: str, last: Lineup | None) -> Lineup:
    """Raises `Back` from the first question."""
    questions = _Questions(dialog, game, last)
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
    return questions.lineup


def describe(lineup: Lineup) -> str:
    bots = f"{len(lineup.bots)} bots" if len(lineup.bots) > 1 else "a bot"
    return listed([*map(lineup.name, lineup.people), *([bots] if lineup.bots else [])])


class _Questions:
    """Each step returns whether it had anything to ask."""

    def __init__(self, dialog: Dialog, game: str, last: Lineup | None) -> None:
        self.lineup = Lineup(game)
        self._loop = dialog.loop
        self._dialog, self._game, self._last = dialog, games.load(game), last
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
        modes.append(Choice("rules", None, "rules"))
        explanation = f"{self._game.mode_help} New players start with the tutorial.".strip()
        question = f"{self._game.title}."
        while not (mode := self._dialog.choose(question, modes, explanation)):
            self._dialog.read_rules(self._game.spoken_rules)
        self._mode, self.lineup = mode, replace(self.lineup, mode=mode.name)
        return True

    def _people(self) -> bool:
        most = 1 if self._tutorial else self._mode.most
        count = self._dialog.how_many("How many people?", 1, most)
        lineup, last = self.lineup, self._last
        if len(lineup.people) == count and not self._tutorial:
            return most > 1  # They came back to this question, and are the same people.
        lineup.people, lineup.names, lineup.children = list(SEATS[:count]), {}, []
        if last and len(last.people) == count and not self._tutorial:
            lineup.people, lineup.names, lineup.children = (
                last.people[:],
                {**last.names},
                last.children[:],
            )
        return most > 1

    def _bots(self) -> bool:
        people = len(self.lineup.people)
        fewest = max(0, self._mode.fewest - people)
        most = fewest if self._tutorial else self._mode.most - people
        self._seat_bots(self._dialog.how_many("How many bots?", fewest, most), STRENGTHS[0])
        return most > fewest

    def _seat_bots(self, count: int, strength: str) -> None:
        free = [seat for seat in SEATS if seat not in self.lineup.people]
        self.lineup = replace(self.lineup, bots=dict.fromkeys(free[:count], strength))

    def _strength(self) -> bool:
        if not self.lineup.bots or self._tutorial:
            return False
        strength = self._dialog.choose("How strong?", [Choice(s, s, s) for s in STRENGTHS])
        self._seat_bots(len(self.lineup.bots), strength)
        return True

    def _youngest(self) -> bool:
        lineup = self.lineup
        lineup.first = lineup.people[0]
        if len(lineup.people) > 1:
            lineup.first = self._person("Take a colour each, clockwise. Who is youngest?")
        return len(lineup.people) > 1

    def _person(self, question: str) -> str:
        lineup = self.lineup
        if len(lineup.people) == 1:
            return lineup.people[0]
        labels = {seat: lineup.names.get(seat, seat) for seat in lineup.people}
        return self._dialog.choose(question, [Choice(label, s, s) for s, label in labels.items()])

    def _house_rule(self, option: Option) -> bool:
        if option.name in self._mode.rules:
            return False
        value = self._dialog.choose(f"{sentence(option.label)}?", value_choices(option))
        store(self._loop, {option.name: value})
        return True

    def _shouters(self) -> bool:
        races = not any(name in self._mode.rules for name in self._game.setup_questions)
        crowded = len(self.lineup.people) > 1 and self._loop.watchdog.hearing
        if not (races and crowded and shouters.shout_phrase(self.lineup)):
            return False
        shouters.set_up(self._dialog, self.lineup)
        return True

    def _last_touches(self) -> bool:
        touches: list[Choice[Callable[[], None] | None]] = [
            Choice("start the game", None, "start continue yes"),
            Choice("names", self._names),
            Choice("young child", self._child, "child"),
            Choice("other colours", self._colours),
        ]
        explanation = "A young child gets a gentler game."
        while not self._tutorial and (
            touch := self._dialog.choose(f"{describe(self.lineup)}. Ready?", touches, explanation)
        ):
            with contextlib.suppress(Back):
                touch()
        return not self._tutorial

    def _names(self) -> None:
        for seat in self.lineup.people:
            others = [name for each, name in self.lineup.names.items() if each != seat]
            if name := ask_name(self._dialog, seat, others):
                self.lineup.names[seat] = name
            else:
                self.lineup.names.pop(seat, None)

    def _child(self) -> None:
        lineup, seat = self.lineup, self._person("Who?")
        helped = seat not in lineup.children
        lineup.children = [s for s in lineup.people if (s in lineup.children) != (s == seat)]
        gifts = [
            o.label.partition(",")[0]
            for o in self._game.options
            if o.name in self._game.young_child
        ]
        news = f"has help with {listed(gifts)}" if helped else "plays like everyone else"
        self._loop.narrator.tell(f"{lineup.name(seat)} {news}.", lasts=Lasts.UNTIL_MOVE)

    def _colours(self) -> None:
        lineup, moved = self.lineup, dict[str, str]()
        for ordinal, seat in zip(_ORDINALS, lineup.people, strict=False):
            free = [Choice(s, s, s) for s in SEATS if s not in moved.values()]
            who = lineup.names.get(seat) or f"{ordinal} player"
            moved[seat] = (
                self._dialog.choose(f"{who}, which colour?", free) if free[1:] else free[0].value
            )
        lineup.people = [seat for seat in SEATS if seat in moved.values()]
        lineup.first, lineup.children = moved[lineup.first], [moved[s] for s in lineup.children]
        lineup.names = {moved[seat]: name for seat, name in lineup.names.items()}
        self._seat_bots(len(lineup.bots), next(iter(lineup.bots.values()), STRENGTHS[0]))
