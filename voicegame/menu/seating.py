"""The questions before a new game, any of which "back" returns to."""

import contextlib
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum, auto
from functools import partial

from voicegame import games
from voicegame.contract import opponents
from voicegame.contract.cue import Lasts
from voicegame.contract.game import Mode, Option
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.input.items import Input, Said
from voicegame.language.english import counted, listed, sentence
from voicegame.menu import bots, shouters
from voicegame.menu.names import ask_name
from voicegame.menu.settings_menu import store, value_choices
from voicegame.menu.who import Who, ask_one, ask_who, choose_person, usable
from voicegame.store.family import Family, Lineup

LADDER_CHOICE = "ladder"
_PLAINLY = ("easy", "medium", "hard")
_ORDINALS = ("First", "Second", "Third", "Fourth")

_Step = Callable[[], bool]
"""Returns whether it had anything to ask."""


class _Known(IntEnum):
    """How much the answer to "who's playing?" has settled."""

    NOTHING = auto()
    WHO_STARTS = auto()
    AS_BEFORE = auto()
    """These people have played this game, so only "Ready?" is asked."""
    EVERYTHING = auto()


def ask_lineup(
    dialog: Dialog,
    game: str,
    family: Family,
    mode: str | None = None,
    names: list[str] | None = None,
) -> Lineup:
    """What is given is not asked for. Raises `Back` from the first question."""
    questions = _Questions(dialog, game, family, mode, names)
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
    people = listed(map(lineup.name, lineup.people))
    if lineup.ladder or not lineup.bots:
        return people
    named = [lineup.names[seat] for seat in lineup.bots if seat in lineup.names]
    if len(named) < len(lineup.bots):
        return f"{people}, against {counted(len(lineup.bots), 'bot')}"
    return f"{people}, against the bot{'s' * (len(named) > 1)} {listed(named)}"


class _Questions:
    def __init__(
        self, dialog: Dialog, game: str, family: Family, mode: str | None, names: list[str] | None
    ) -> None:
        self.lineup = Lineup(game)
        self._dialog, self._game, self._family = dialog, games.load(game), family
        self._given_mode, self._given_names = mode, names
        self._mode: Mode = self._game.modes[0]
        self._known = _Known.NOTHING

    def steps(self) -> list[_Step]:
        details = [self._bots, self._strength, self._youngest, *self._race_steps()]
        return [
            *(self._which_mode, self._people),
            *(partial(self._if_new, step) for step in details),
            self._last_touches,
        ]

    def _race_steps(self) -> list[_Step]:
        asked = [o for o in self._game.options if o.name in self._game.setup_questions]
        return [*(partial(self._house_rule, option) for option in asked), self._shouters]

    def _if_new(self, step: _Step) -> bool:
        return self._known < _Known.AS_BEFORE and step()

    def _which_mode(self) -> bool:
        game, name = self._game, self._given_mode
        modes = [Choice(m.label, m.name, m.name) for m in game.modes if m.name != "demo"]
        modes.append(Choice("ladder, to beat six bots in turn", LADDER_CHOICE, LADDER_CHOICE))
        modes.append(Choice("rules", "rules", "rules"))
        explanation = f"{game.mode_help} New players start with the tutorial.".strip()
        while name in (None, "rules"):
            if (name := self._dialog.choose(f"{game.title}.", modes, explanation)) == "rules":
                self._dialog.read_rules(game.spoken_rules)
        self._mode = game.mode(name or "") or game.modes[0]
        self.lineup = replace(self.lineup, mode=self._mode.name, ladder=name == LADDER_CHOICE)
        return self._given_mode is None

    def _people(self) -> bool:
        fixed = self.lineup.ladder or self._mode.name == "tutorial"
        self._known = _Known.EVERYTHING if fixed else _Known.NOTHING
        given, self._given_names = self._given_names, None
        if self._mode.name == "tutorial":
            free = SEATS[1 : self._mode.fewest]
            self.lineup = Lineup(
                self._game.name, "tutorial", [SEATS[0]], dict.fromkeys(free, STRENGTHS[0]), SEATS[0]
            )
            return False
        most = 1 if self.lineup.ladder else self._mode.most
        if given and len(given) <= most:
            self._seat(usable(self._dialog, self._family, given))
        elif self.lineup.ladder:
            self._seat([ask_one(self._dialog, self._family, "Who's climbing?")])
        else:
            self._seat(ask_who(self._dialog, self._family, most) if most > 1 else 1)
        return most > 1

    def _seat(self, who: Who) -> None:
        family, lineup = self._family, self.lineup
        tables = [table for table in family.tables if isinstance(who, int) or not table.ladder]
        if isinstance(who, int):
            if len(lineup.people) != who:  # Or else they came back, and are the same people.
                like = next((table for table in tables if len(table.people) == who), None)
                self._sit_as(like or Lineup(people=list(SEATS[:who])))
        else:
            if isinstance(who, Lineup):
                self._known = _Known.EVERYTHING
            else:
                named = {seat: name for seat, name in zip(SEATS, who, strict=False) if name}
                who = family.with_help(Lineup(people=list(SEATS[: len(who)]), names=named))
            theirs = [table for table in tables if table.company == who.company]
            same_game = [table for table in theirs if table.game == lineup.game]
            self._sit_as(next(iter([*same_game, *theirs]), who))
            if theirs or len(self.lineup.children) == 1:
                self._known = max(self._known, _Known.AS_BEFORE if same_game else _Known.WHO_STARTS)
            like = same_game[0] if same_game else Lineup()
            fewest, most = self._room_for_bots()
            count = min(max(len(like.bots), fewest), most)
            self.lineup = bots.with_same_bots(self.lineup, like, count)

    def _sit_as(self, table: Lineup) -> None:
        self.lineup = replace(
            self.lineup,
            people=table.people[:],
            bots={},
            first=table.first
            if table.first in table.people
            else (table.children or table.people)[0],
            names=table.named,
            children=table.children[:],
        )

    def _room_for_bots(self) -> tuple[int, int]:
        """A joint score is the people's own."""
        people, mode = len(self.lineup.people), self._mode
        return (0, 0) if mode.score else (max(0, mode.fewest - people), mode.most - people)

    def _bots(self) -> bool:
        fewest, most = self._room_for_bots()
        count = self._dialog.how_many("How many bots?", fewest, most)
        self.lineup = bots.with_bots(self.lineup, count, STRENGTHS[0])
        return most > fewest

    def _strength(self) -> bool:
        if not self.lineup.bots:
            return False
        strength, wanted = self._dialog.choose(
            "How strong?",
            [Choice(s, (s, list[str]()), s) for s in STRENGTHS],
            f"Or name one. {bots.who_is_who(STRENGTHS)}",
            unlisted=[
                *(Choice(o.name, (o.strength, [o.name])) for o in opponents.LADDER),
                *(Choice(word, (s, [])) for word, s in zip(_PLAINLY, STRENGTHS, strict=True)),
            ],
        )
        self.lineup = bots.with_bots(self.lineup, len(self.lineup.bots), strength, wanted)
        return True

    def _youngest(self) -> bool:
        return self._known is _Known.NOTHING and self._ask_youngest()

    def _ask_youngest(self) -> bool:
        lineup = self.lineup
        colours = "" if lineup.named else "Take a colour each, clockwise. "
        lineup.first = self._person(f"{colours}Who is youngest?")
        return len(lineup.people) > 1

    def _person(self, question: str) -> str:
        lineup = self.lineup
        if len(lineup.people) == 1:
            return lineup.people[0]
        seats = {lineup.named.get(seat, seat): seat for seat in lineup.people}
        if len(seats) < len(lineup.people):  # An older table may have two of one name.
            seats = {seat: seat for seat in lineup.people}
        choices: list[Choice[str | None]] = [Choice(n, n, seat) for n, seat in seats.items()]
        return seats[choose_person(self._dialog, self._family, question, choices) or ""]

    def _house_rule(self, option: Option) -> bool:
        if option.name in self._mode.rules:
            return False
        value = self._dialog.choose(f"{sentence(option.label)}?", value_choices(option))
        store(self._dialog, {option.name: value})
        return True

    @property
    def _has_races(self) -> bool:
        asked = self._game.setup_questions
        return bool(asked) and not any(name in self._mode.rules for name in asked)

    def _shouters(self) -> bool:
        crowded = len(self.lineup.people) > 1 and self._dialog.hearing
        if not (self._has_races and crowded and shouters.shout_phrase(self.lineup)):
            return False
        shouters.set_up(self._dialog, self.lineup)
        return True

    def _last_touches(self) -> bool:
        if self._known is _Known.EVERYTHING:
            return False
        touches: list[Choice[Callable[[], None] | None]] = [
            Choice("start the game", None, "start continue yes enter go"),
            Choice("names", self._names),
            Choice("other colours", self._colours),
        ]
        if self._game.young_child:
            touches.insert(2, Choice("young child", self._child, "child"))
        if self._known is _Known.AS_BEFORE:
            touches.append(Choice("change the rest, such as bots", self._ask_the_rest, "bots"))
        explanation = "A young child gets a gentler game." if self._game.young_child else ""
        while touch := self._dialog.choose(
            self._ready(),
            touches,
            explanation,
            first=self._who_needs_help,
            family=list(self.lineup.named.values()),
        ):
            with contextlib.suppress(Back):
                touch()
        return True

    def _who_needs_help(self, item: Input) -> tuple[Callable[[], None]] | None:
        about = item.intent.meaning("about_someone") if isinstance(item, Said) else None
        if not (about and self._game.young_child and about.get("deed") in ("young", "manage")):
            return None
        seats = {name: seat for seat, name in self.lineup.named.items()}
        return (partial(self._help, seats[about.get("person") or ""], True),)

    def _ready(self) -> str:
        children = list(map(self.lineup.name, self.lineup.children))
        helped = (
            f" Extra help for {listed(children)}." if children and self._game.young_child else ""
        )
        return f"{describe(self.lineup)}.{helped} Ready?"

    def _ask_the_rest(self) -> None:
        """Ask what was taken to be as before."""
        before = self.lineup
        try:
            self._bots()
            self._strength()
        except Back:
            self.lineup = before
            raise
        for step in (self._ask_youngest, *self._race_steps()):
            step()

    def _names(self) -> None:
        for seat in self.lineup.people:
            lineup, old = self.lineup, self.lineup.named.get(seat)
            others = [n for s, n in lineup.named.items() if SEATS.index(s) < SEATS.index(seat)]
            name = ask_name(self._dialog, seat, others, family=self._family.names)
            if name == (old or ""):
                continue
            # Whoever had this name in a later seat has moved to this one.
            left = [s for s, each in lineup.named.items() if s == seat or each == name]
            names = {s: each for s, each in lineup.named.items() if s not in left}
            young = self._family.person(name).young or (not old and seat in lineup.children)
            children = [s for s in lineup.people if s in lineup.children and s not in left]
            self.lineup = bots.with_same_bots(
                replace(
                    lineup,
                    names=names | ({seat: name} if name else {}),
                    children=sorted({*children, *([seat] if young else [])}, key=SEATS.index),
                ),
                lineup,
            )

    def _child(self) -> None:
        seat = self._person("Who?")
        self._help(seat, seat not in self.lineup.children)

    def _help(self, seat: str, helped: bool) -> None:
        lineup = self.lineup
        others = [s for s in lineup.children if s != seat]
        lineup.children = [s for s in lineup.people if s in others or (s == seat and helped)]
        gifts = [
            o.label.partition(",")[0]
            for o in self._game.options
            if o.name in self._game.young_child
        ]
        news = f"has help with {listed(gifts)}" if helped else "plays like everyone else"
        self._dialog.tell(f"{lineup.name(seat)} {news}.", lasts=Lasts.UNTIL_MOVE)

    def _colours(self) -> None:
        lineup, moved = self.lineup, dict[str, str]()
        for ordinal, seat in zip(_ORDINALS, lineup.people, strict=False):
            free = [Choice(s, s, s) for s in SEATS if s not in moved.values()]
            who = lineup.names.get(seat) or f"{ordinal} player"
            moved[seat] = (
                self._dialog.choose(f"{who}, which colour?", free) if free[1:] else free[0].value
            )
        reseated = replace(
            lineup,
            people=[seat for seat in SEATS if seat in moved.values()],
            first=moved[lineup.first],
            names={moved[seat]: name for seat, name in lineup.named.items()},
            children=[moved[seat] for seat in lineup.children],
        )
        self.lineup = bots.with_same_bots(reseated, lineup)
