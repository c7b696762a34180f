"""Asks who is playing: by their names, from a list, or only how many."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.dialog import answers
from voicegame.dialog.answers import Choice, meanings
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, Source
from voicegame.input.items import UNKNOWN, Input, Said
from voicegame.input.menu_phrases import BOT, GUEST, LINKS, ME, SHARING, US, WITH
from voicegame.language.english import listed, number, sentence
from voicegame.language.names import said_as, tidy_name
from voicegame.menu.names import COMMON_NAMES, ask_name, names_in
from voicegame.store.family import Family, Lineup
from voicegame.store.lineup import MOST_IN_A_SEAT

_EXAMPLE = "Such as: Mum, Sam and a guest."
_WHO_IS_ME = 'Who is "me"? Say your name, or no to play as a guest.'
_MARKS = {GUEST: "", ME: ME, US: US, WITH: WITH, SHARING: SHARING, BOT: BOT}


@dataclass(frozen=True)
class Company:
    """Who is playing, as it was said."""

    seats: list[list[str]]
    """One or two names in each, or none for a guest. There may be more than the table has."""
    bots: int | None = None

    @property
    def people(self) -> list[str]:
        return [name for names in self.seats for name in names or [""]]

    def fits(self, seats: int) -> bool:
        return len(self.people) <= seats * MOST_IN_A_SEAT


def ask_who(dialog: Dialog, family: Family, seats: int) -> Company | Lineup:
    """A `Lineup` is a table that is to be seated as before, with no further question."""
    usual, most = usual_table(family), seats * MOST_IN_A_SEAT
    question, keys = "Who's playing? Say your names, or how many.", "Or press the number."
    if usual:
        company = listed(name for s in usual.people for name in usual.at(s) or [usual.name(s)])
        question = f"Who's playing? Say yes for {company}. Or say names, or how many."
        keys = "Enter is yes, a number is how many, and Space lists the people I know."
        if dialog.keys_only:
            question = f"Who's playing? Enter for {company}, Space for a list, or press how many."
    elif dialog.keys_only:
        question = "Who's playing? Press how many, or type your names and press Enter."
    explanation = (
        f"Up to {number(most)} can play, with two to a seat."
        f" To share one, say: Theo sharing with Grandma. {keys} You can also say back."
    )
    book = dialog.with_words((), COMMON_NAMES, family.names)

    def interpret(item: Input) -> tuple[int | list[str] | Lineup | None] | None:
        if names := named_in(item, family):
            return (names,)
        if count := answers.as_count(item, 1, 9):
            return count
        if usual and not {"yes", "enter", "again", "us"}.isdisjoint(meanings(item)):
            return (usual,)
        if family.names and not {"go", "no"}.isdisjoint(meanings(item)):
            return (None,)
        typed = isinstance(item, Said) and item.source is Source.TYPED
        if typed and answers.meaning(item) == UNKNOWN and (lone := _lone_name(item)):
            return ([family.spelt(lone)],)
        return None

    buttons = [*(["yes"] if usual else []), *map(number, range(1, seats + 1))]
    while True:
        who = dialog.ask(question, interpret, _EXAMPLE, explanation, book, buttons=buttons)
        with contextlib.suppress(Back):
            who = _from_a_list(dialog, family, most) if who is None else who
            if isinstance(who, Lineup):
                return who
            if isinstance(who, int):
                like = (t for t in family.tables if len(t.company) == who)
                who = next(map(names_of, like), [""] * who)
            if US in who:
                dialog.tell("I don't know you yet, so name everyone.", "refused")
            elif sum(name not in (*LINKS, BOT) for name in who) > most:
                dialog.tell(f"Only {number(most)} can play.", "refused")
            elif who:
                if who.count("") > seats:
                    dialog.tell("Two of you can share a colour.", lasts=Lasts.UNTIL_MOVE)
                return usable(dialog, family, who)


def named_in(item: Input, family: Family, us: Lineup | None = None) -> list[str]:
    """The names given, with an empty one for each guest. No list at all if nobody was named.

    `ME`, `BOT` and the `LINKS` are left for `usable`. `US` is left only if nobody has played yet.
    """
    said = answers.company_in(item)
    names = [_MARKS[name] if name in _MARKS else family.spelt(tidy_name(name)) for name in said]
    names = ["" if name.casefold() in SEATS else name for name in names]
    if isinstance(item, Said) and item.source is Source.VOICE:
        names = [n for at, n in enumerate(names) if n in _MARKS.values() or n not in names[:at]]
    if US in names and (usual := us or usual_table(family)):
        more = (name for name in names if name not in (US, *LINKS, *usual.everyone))
        return [*names_of(usual), *more]
    return names if set(names) - {"", ME, BOT, *LINKS} else []


def usable(dialog: Dialog, family: Family, said: Sequence[str]) -> Company:
    """It asks who "me" is, and again for a name that commands could not use."""
    given = [name for name in said if name not in (*LINKS, BOT)]
    seats: list[list[str]] = []
    for place, name in enumerate(said):
        if name in (*LINKS, BOT):
            continue
        others = [each for names in seats for each in names]
        if name == ME:
            others += [later for later in said[place:] if later not in _MARKS.values()]
            name = ask_name(dialog, "", others, _WHO_IS_ME, family=family.names)
        elif name and (clash := games.name_clash(name, others)):
            dialog.tell(f"{name} {clash}.", "refused", Lasts.UNTIL_MOVE)
            name = ask_name(dialog, "", others, "What nickname shall I use?", family=family.names)
        link = said[place - 1] if place else ""
        # "Mum with Ada and Sam" only says who is playing.
        shares = link == SHARING or (link == WITH and (place > 2 or len(given) > 3))
        if not (shares and seats and len(seats[-1]) < MOST_IN_A_SEAT):
            seats.append([])
        seats[-1] += [name] if name else []
    return Company(seats, said.count(BOT) or None)


def usual_table(family: Family) -> Lineup | None:
    """The latest group, or else the latest person to play alone."""
    tables = [table for table in family.tables if table.named or table.people[1:]]
    return next((table for table in tables if table.company[1:]), next(iter(tables), None))


def ask_one(dialog: Dialog, family: Family, question: str) -> str:
    """Empty for a guest."""
    choices: list[Choice[str | None]] = [Choice("someone new", None), Choice(GUEST, "", "no")]
    choices += [Choice(name, name) for name in family.in_order]
    name = choose_person(dialog, family, question, choices) if family.names else None
    if name is None:
        return ask_name(dialog, SEATS[0], (), "What's your name?", family=family.names)
    return name


def choose_person(
    dialog: Dialog, family: Family, question: str, choices: Sequence[Choice[str | None]]
) -> str | None:
    """Those whose value is a name answer to "Mummy" for Mum, and to "Zoe" for Zoë."""

    def by_name(item: Input) -> tuple[str | None] | None:
        said = [said_as(name) for name in answers.people_in(item) or names_in(item)]
        return next(((c.value,) for c in choices if c.value and [said_as(c.value)] == said), None)

    known = list(dict.fromkeys([*family.names, *(c.value for c in choices if c.value)]))
    known = [name for name in known if name.casefold() not in SEATS]
    return dialog.choose(question, choices, first=by_name, family=known)


def _lone_name(item: Input) -> str:
    """A sentence is not taken for one."""
    return next((name for name in names_in(item) if len(name.split()) <= 2), "")


def names_of(table: Lineup) -> list[str]:
    """As `named_in` would give them."""
    names: list[str] = []
    for seat in table.people:
        names += [table.names.get(seat, "")]
        names += [SHARING, table.partners[seat]] if seat in table.partners else []
    return names


def _from_a_list(dialog: Dialog, family: Family, most: int) -> list[str]:
    choices: list[Choice[str | None]] = [
        Choice("that's everyone", None, "no 0 enter start continue"),
        Choice(GUEST, ""),
        *(Choice(name, name) for name in family.in_order),
    ]
    chosen: list[str] = []
    while len(chosen) < most:
        so_far = listed(name or GUEST for name in chosen)
        question = f"{sentence(so_far)}. Who else?" if chosen else "Who first?"
        try:
            name = choose_person(dialog, family, question, choices)
        except Back:
            if not chosen:
                raise
            chosen.pop()
            continue
        if name is None:
            break
        chosen += [name] if not name or name not in chosen else []
    return chosen
