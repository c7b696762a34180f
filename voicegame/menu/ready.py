"""The last question before a game. All that was taken as usual can be changed from it."""

import contextlib
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.contract.game import Option, Value
from voicegame.dialog import answers
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, STRENGTHS
from voicegame.input.items import Input, Said
from voicegame.input.menu_phrases import LINKS, US
from voicegame.language.english import listed, sentence
from voicegame.language.names import roll_call, written_as
from voicegame.menu import bots, seats, shouters
from voicegame.menu.names import ask_name
from voicegame.menu.settings_menu import label_of, store, value_choices
from voicegame.menu.who import choose_person, named_in, usable
from voicegame.store import settings as options
from voicegame.store.family import Family, Lineup

_OLDEST_YOUNG_CHILD = 7
_ORDINALS = ("First", "Second", "Third", "Fourth")
_OF_BOTS = re.compile(r"bots?\b|^(none|0)$")

_Change = Callable[[], bool | None]
"""Returns True if the game is to begin."""


def ask_if_ready(dialog: Dialog, family: Family, lineup: Lineup, is_new: bool) -> Lineup:
    """A table that `is_new` is asked who is youngest, and the answer starts the game."""
    return _Ready(dialog, family, lineup, is_new).ask()


def help_topic(game: str) -> str:
    return f"help in {game}"


def explain_help(dialog: Dialog, family: Family, game: str, children: list[str]) -> None:
    """The table is told what a young child gets, so that nobody takes it for luck or cheating."""
    news = f"Extra help for {listed(children)}: {games.load(game).young_child_gets}."
    dialog.tell(f"{news} {family.note_asked(help_topic(game))}".strip(), lasts=Lasts.UNTIL_SAID)


class _Ready:
    def __init__(self, dialog: Dialog, family: Family, lineup: Lineup, is_new: bool) -> None:
        self._dialog, self._family, self._lineup = dialog, family, lineup
        self._game, self._is_new = games.load(lineup.game), is_new
        self._first_is_settled = not is_new or len(lineup.children) == 1
        own = seats.mode_of(lineup).rules
        asked = [o for o in self._game.options if o.name in self._game.setup_questions]
        self._race_options = [option for option in asked if option.name not in own]

    def ask(self) -> Lineup:
        while True:
            lineup = self._lineup
            start = f"start with {lineup.name(lineup.first)}" if self._asks_youngest else "start"
            change: _Change = self._dialog.choose(
                self._question(),
                [
                    Choice(start, lambda: True, "start continue yes enter go"),
                    Choice("young child, for extra help", self._child, "child"),
                    Choice("change something, such as bots", self._something_else),
                ],
                "The youngest starts. A young child gets a gentler game. Two can share a seat.",
                unlisted=[*self._changes(), *self._values()],
                first=self._in_other_words,
                family=list(lineup.everyone),
            )
            with contextlib.suppress(Back):
                if change():
                    self._learn_new_voices()
                    return self._lineup

    @property
    def _asks_youngest(self) -> bool:
        return not self._first_is_settled and bool(self._lineup.named and self._lineup.people[1:])

    def _question(self) -> str:
        lineup, settings = self._lineup, self._dialog.settings
        facts = [seats.describe(lineup)]
        facts += [f"{lineup.name(seat)} share a seat" for seat in lineup.partners]
        if lineup.children:
            facts.append(f"Extra help for {listed(map(lineup.name, lineup.children))}")
        facts += [
            f"{sentence(option.label)}: {label_of(settings[option], value_choices(option))}"
            for option in self._race_options
            if settings[option] != option.default
        ]
        if not (self._first_is_settled or lineup.named) and lineup.people[1:]:
            facts.append(f"Take a colour each, with the youngest as {lineup.first}")
        asked = "Who is youngest, and how old? Or choose:" if self._asks_youngest else "Ready?"
        return f"{'. '.join(facts)}. {asked}"

    def _changes(self) -> list[Choice[_Change]]:
        changes: list[Choice[_Change]] = [
            Choice("bots", self._bots, "bots"),
            Choice("share a seat", self._share),
            Choice("who starts", self._who_starts),
            Choice("names", self._names),
            Choice("other colours", self._colours),
        ]
        return [*changes, Choice("races", self._races)] if self._race_options else changes

    def _values(self) -> list[Choice[_Change]]:
        """The answers to the questions that were not put."""
        strengths = [*bots.STRENGTH_CHOICES, *bots.OTHER_WORDS]
        return [
            *(Choice(c.label, partial(self._seat_bots, *c.value)) for c in strengths),
            *(
                Choice(choice.label, partial(self._set_rule, option, choice.value))
                for option in self._race_options
                for choice in value_choices(option)
            ),
        ]

    def _in_other_words(self, item: Input) -> tuple[_Change] | None:
        if not isinstance(item, Said):
            return None
        lineup, intent = self._lineup, item.intent
        if intent.name == "players":
            names = {seat: listed(lineup.at(seat)) for seat in lineup.names}
            return (partial(self._tell, roll_call(lineup.seats, names, lineup.bots)),)
        if about := intent.meaning("about_someone"):
            ages = dict(zip(about.all("person"), map(int, about.all("age")), strict=False))
            if ages or about.get("deed") in ("young", "manage"):
                return (partial(self._of_ages, ages or {about.get("person") or "": 0}),)
        if (company := answers.company_in(item)) and US in company:
            return (partial(self._seat_afresh, named_in(item, self._family, lineup)),)
        if len(company) == 3 and company[1] in LINKS:
            pair = [written_as(n, lineup.everyone) for n in named_in(item, self._family)[::2]]
            name, partner = sorted(pair or ["", ""], key=lambda n: n not in lineup.everyone)
            if name in lineup.everyone and not games.name_clash(partner, [name]):
                return (partial(self._seat_together, name, partner),)
        if _OF_BOTS.search(intent.text) and (count := answers.bots_in(item)) is not None:
            return (partial(self._count_bots, count),)
        who = written_as(company[0], lineup.everyone) if len(company) == 1 else intent.get("choice")
        # Once it is known who starts, a bare name is only someone being called to the table.
        is_wanted = not self._first_is_settled or " " in intent.text
        if is_wanted and (seat := self._seat_of(who or "")) in lineup.people:
            return (partial(self._start_with, seat),)
        return None

    def _something_else(self) -> None:
        self._dialog.choose("Change what?", self._changes())()

    def _tell(self, news: str, sound: str = "") -> None:
        self._dialog.tell(news, sound, Lasts.UNTIL_MOVE)

    def _seat_afresh(self, names: list[str]) -> None:
        company, most = usable(self._dialog, self._family, names), seats.mode_of(self._lineup).most
        if not company.fits(most):
            return self._tell("There's no room for so many.", "refused")
        empty = Lineup(self._lineup.game, self._lineup.mode)
        self._lineup, self._is_new = seats.for_company(self._family, empty, company)
        return None

    def _person(self, question: str) -> str:
        """Their name, or a guest's colour."""
        lineup = self._lineup
        choices: list[Choice[str | None]] = [
            Choice(who, who, seat) for seat in lineup.people for who in lineup.at(seat) or [seat]
        ]
        if len(choices) == 1:
            return choices[0].label
        return choose_person(self._dialog, self._family, question, choices) or ""

    def _seat_of(self, who: str) -> str:
        return self._lineup.everyone.get(who, who)

    def _who_starts(self) -> None:
        self._start_with(self._seat_of(self._person("Who starts?")))
        self._tell(f"The first turn is {self._lineup.name(self._lineup.first)}'s.")

    def _start_with(self, seat: str) -> bool:
        self._lineup, self._first_is_settled = replace(self._lineup, first=seat), True
        return True

    def _of_ages(self, ages: dict[str, int]) -> bool:
        answers_the_question = self._asks_youngest
        for name, age in ages.items():
            if age <= _OLDEST_YOUNG_CHILD:
                self._help(name, True)
        youngest = min(ages, key=lambda name: ages[name])
        return answers_the_question and self._start_with(self._seat_of(youngest))

    def _child(self) -> None:
        who, children = self._person("Who?"), self._lineup.children
        seat = self._seat_of(who)
        shared = seat in self._lineup.partners
        self._help(who, not (self._family.person(who).young if shared else seat in children))
        if not self._first_is_settled and seat in self._lineup.children:
            self._start_with(seat)

    def _help(self, who: str, helped: bool) -> None:
        lineup, seat = self._lineup, self._seat_of(who)
        complaint = self._family.note_young(who, helped) if who in lineup.everyone else ""
        children = {*lineup.children, seat} if helped else {*lineup.children} - {seat}
        self._lineup = self._family.with_help(replace(lineup, children=list(children)))
        if helped:
            explain_help(self._dialog, self._family, lineup.game, [sentence(who)])
        else:
            self._tell(f"{sentence(who)} plays like everyone else.")
        if complaint:
            self._dialog.tell(complaint, "fault", Lasts.UNTIL_SAID)

    def _bots(self) -> None:
        fewest, most = seats.room_for_bots(self._lineup)
        count = self._dialog.how_many("How many bots?", fewest, most)
        if not count:
            return self._count_bots(0 if most else 1)
        explanation = f"Or name one. {bots.who_is_who(STRENGTHS)}"
        strength, wanted = self._dialog.choose(
            "How strong?", bots.STRENGTH_CHOICES, explanation, unlisted=bots.OTHER_WORDS
        )
        self._lineup = bots.with_bots(self._lineup, count, strength, wanted)
        return None

    def _count_bots(self, count: int) -> None:
        self._lineup = seats.with_bots_that_fit(self._lineup, self._lineup, count)
        if len(self._lineup.bots) < count:
            self._tell("There's no room for more bots.", "refused")
        elif len(self._lineup.bots) > count:
            self._tell(f"This game needs {len(self._lineup.seats)} players.", "refused")

    def _seat_bots(self, strength: str, wanted: list[str]) -> None:
        self._count_bots(max(1, len(self._lineup.bots)))
        self._lineup = bots.with_bots(self._lineup, len(self._lineup.bots), strength, wanted)

    def _share(self) -> None:
        dialog, family = self._dialog, self._family
        if (name := self._person("Who wants to share?")) in SEATS:
            return self._tell(f"Any two of you can play as {name}. Just take turns to speak.")
        everyone = dict.fromkeys([*family.in_order, *self._lineup.everyone])
        choices: list[Choice[str | None]] = [
            Choice("nobody", "", "no"),
            Choice("someone new", None),
        ]
        choices += [Choice(each, each) for each in everyone]
        partner = choose_person(dialog, family, f"Who shares with {name}?", choices)
        if partner is None:
            partner = ask_name(dialog, name, [name], "What's their name?", family=list(everyone))
        return self._seat_together(name, "" if partner == name else partner)

    def _seat_together(self, name: str, partner: str) -> None:
        if lineup := seats.sharing(self._family, self._lineup, name, partner):
            self._lineup = lineup
        else:
            self._tell("That would leave someone with no seat.", "refused")

    def _races(self) -> None:
        for option in self._race_options:
            question = f"{sentence(option.label)}?"
            self._set_rule(option, self._dialog.choose(question, value_choices(option)))
        self._tell_shouters_apart()

    def _set_rule(self, option: Option, value: Value) -> None:
        store(self._dialog, {option.name: value})

    def _learn_new_voices(self) -> None:
        """Or a family that is known by its voices would take a guest for whoever last sat there."""
        if self._is_new and self._race_options and self._dialog.settings[options.KNOW_VOICES]:
            self._tell_shouters_apart()

    def _tell_shouters_apart(self) -> None:
        if self._lineup.people[1:] and self._dialog.hearing:
            shouters.set_up(self._dialog, self._lineup)
            self._is_new = False

    def _names(self) -> None:
        for seat in self._lineup.people:
            lineup, old = self._lineup, self._lineup.named.get(seat)
            others = [n for s, n in lineup.named.items() if SEATS.index(s) < SEATS.index(seat)]
            others += lineup.partners.values()
            name = ask_name(self._dialog, seat, others, family=self._family.names)
            if name == (old or ""):
                continue
            # Whoever had this name in a later seat has moved to this one.
            left = [s for s, each in lineup.named.items() if s == seat or each == name]
            renamed = replace(lineup, children=[s for s in lineup.children if s not in left])
            for each in left:
                renamed = renamed.seating(each, lineup.at(each)[1:])
            renamed = renamed.seating(seat, [name, *renamed.at(seat)] if name else renamed.at(seat))
            self._lineup = bots.with_same_bots(self._family.with_help(renamed), lineup)

    def _colours(self) -> None:
        lineup, moved = self._lineup, dict[str, str]()
        colours = [Choice(seat, seat, seat) for seat in SEATS]
        for ordinal, seat in zip(_ORDINALS, lineup.people, strict=False):
            who = listed(lineup.at(seat)) or f"{ordinal} player"
            free = [each for each in SEATS if each not in moved.values()]
            colour = self._dialog.choose(f"{who}, which colour?", colours) if free[1:] else free[0]
            while colour not in free:
                colour = self._dialog.choose(f"{sentence(colour)} is taken. Which?", colours)
            moved[seat] = colour
        reseated = replace(
            lineup,
            people=[seat for seat in SEATS if seat in moved.values()],
            first=moved[lineup.first],
            names={moved[seat]: name for seat, name in lineup.named.items()},
            partners={moved[seat]: name for seat, name in lineup.partners.items()},
            children=[moved[seat] for seat in lineup.children],
        )
        self._lineup = bots.with_same_bots(reseated, lineup)
