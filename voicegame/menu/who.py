"""Asks who is playing: by their names, from a list, or only how many."""

from collections.abc import Sequence
from dataclasses import dataclass

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.dialog import answers
from voicegame.dialog.answers import Choice, meanings
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, Source
from voicegame.input.items import UNKNOWN, Input, Said
from voicegame.input.menu_phrases import GUEST, ME, US
from voicegame.language.english import listed, number
from voicegame.language.names import said_as, tidy_name
from voicegame.menu.names import COMMON_NAMES, ask_name, names_in
from voicegame.store.family import Family, Lineup

Who = int | list[str] | Lineup
"""How many; or their names, with an empty one for a guest; or a table to be seated as before."""
_WHO_IS_ME = 'Who is "me"? Say your name, or no to play as a guest.'


@dataclass(frozen=True)
class _Stranger:
    """A lone typed word, which may be a name or a slip."""

    name: str


def ask_who(dialog: Dialog, family: Family, most: int) -> Who:
    usual = _usual(family, most)
    question, keys = "Who's playing? Say your names, or how many.", "Or press the number."
    if usual:
        company = listed(map(usual.name, usual.people))
        question = f"Who's playing? Say yes for {company}. Or say names, or how many."
        keys = "Enter is yes, a number is how many, and Space lists the people I know."
        if dialog.keys_only:
            question = f"Who's playing? Enter for {company}, Space for a list, or press how many."
    explanation = f"Such as: Mum, Sam and a guest. Up to {number(most)} can play. {keys}"
    book = dialog.with_words((), COMMON_NAMES, family.names)

    def interpret(item: Input) -> tuple[Who | _Stranger | None] | None:
        if names := named_in(item, family, most):
            return (names,)
        if count := answers.as_count(item, 1, 9):
            return count
        if usual and not {"yes", "enter", "again", "us"}.isdisjoint(meanings(item)):
            return (usual,)
        if family.names and not {"go", "no"}.isdisjoint(meanings(item)):
            return (None,)
        typed = isinstance(item, Said) and item.source is Source.TYPED
        if typed and answers.meaning(item) == UNKNOWN and (lone := _lone_name(item)):
            known = family.spelt(lone)
            return ([known],) if known in family.names else (_Stranger(known),)
        return None

    while True:
        who = dialog.ask(question, interpret, "", f"{explanation} You can also say back.", book)
        try:
            if isinstance(who, _Stranger):
                who = [who.name] if dialog.yes_or_no(f"Is {who.name} a new player?") else []
            who = _from_a_list(dialog, family, most) if who is None else who
            if isinstance(who, Lineup):
                return who
            if isinstance(who, list) and US in who:
                dialog.tell("I don't know you yet, so name everyone.", "refused")
            elif (who if isinstance(who, int) else len(who)) > most:
                dialog.tell(f"Only {number(most)} can play.", "refused")
            elif who:
                return who if isinstance(who, int) else usable(dialog, family, who)
        except Back:
            continue


def named_in(item: Input, family: Family, most: int = len(SEATS)) -> list[str]:
    """The names given, with an empty one for each guest. No list at all if nobody was named.

    `ME` is left for `usable` to ask about. `US` is left only if nobody has played yet.
    """
    said = answers.people_in(item)
    marks = {GUEST: "", ME: ME, US: US}
    names = [marks[name] if name in marks else family.spelt(tidy_name(name)) for name in said]
    names = ["" if name.casefold() in SEATS else name for name in names]
    if isinstance(item, Said) and item.source is Source.VOICE:
        names = [n for place, n in enumerate(names) if not n or n not in names[:place]]
    if US in names and (usual := _usual(family, most)):
        company = [usual.named.get(seat, "") for seat in usual.people]
        return [*company, *(n for n in names if n != US and n not in usual.named.values())]
    return names if set(names) - {"", ME} else []


def usable(dialog: Dialog, family: Family, names: Sequence[str]) -> list[str]:
    """It asks who "me" is, and again for a name that commands could not use."""
    settled: list[str] = []
    for seat, name in zip(SEATS, names, strict=False):
        others = list(filter(None, settled))
        if name == ME:
            others += [later for later in names[len(settled) :] if later not in ("", ME)]
            name = ask_name(dialog, seat, others, _WHO_IS_ME, family=family.names)
        elif name and (clash := games.name_clash(name, others)):
            dialog.tell(f"{name} {clash}.", "refused", Lasts.UNTIL_MOVE)
            name = ask_name(dialog, seat, others, "What nickname shall I use?", family=family.names)
        settled.append(name)
    return settled


def ask_one(dialog: Dialog, family: Family, question: str) -> str:
    """Empty for a guest."""
    choices: list[Choice[str | None]] = [Choice(name, name) for name in family.names]
    choices += [Choice("someone new", None), Choice(GUEST, "", "no")]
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

    return dialog.choose(question, choices, first=by_name, family=family.names)


def _lone_name(item: Input) -> str:
    """A sentence is not taken for one."""
    return next((name for name in names_in(item) if len(name.split()) <= 2), "")


def _usual(family: Family, most: int) -> Lineup | None:
    """The latest group that fits, or else the latest person to play alone."""
    tables = [t for t in family.tables if len(t.people) <= most and (t.named or t.people[1:])]
    return next((t for t in tables if t.people[1:]), next(iter(tables), None))


def _from_a_list(dialog: Dialog, family: Family, most: int) -> list[str]:
    chosen: list[str] = []
    while len(chosen) < most:
        choices: list[Choice[str | None]] = [Choice(n, n) for n in family.names if n not in chosen]
        choices.append(Choice(GUEST, ""))
        if chosen:
            choices.insert(0, Choice("that's everyone", None, "no 0 enter start continue"))
        try:
            name = choose_person(dialog, family, "Who else?" if chosen else "Who first?", choices)
        except Back:
            if not chosen:
                raise
            chosen.pop()
            continue
        if name is None:
            break
        chosen.append(name)
    return chosen
