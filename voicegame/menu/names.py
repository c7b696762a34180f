"""Asks for a player's name, typed or spoken, and how it sounds."""

import contextlib
from collections.abc import Iterable, Sequence

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import meanings, without_introduction
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, Source
from voicegame.input.items import UNKNOWN, Input, Said
from voicegame.language.names import is_no_name, said_as, tidy_name, written_as
from voicegame.language.phrasebook import Phrasebook
from voicegame.language.sayings import sayings_of
from voicegame.store.family import Family

_MOST_GUESSES = 3
# These are heard more surely than the rest, which are taken down as dictation.
_COMMON_NAMES = """
    mom mum mommy mummy mama dad daddy papa grandma grandpa granny nana auntie uncle aaron ada
    adam aisha alex ali alice amelia amy anna ava ben carlos charlie charlotte chloe chris daniel
    david diego elena elijah ella emily emma ethan eva fatima george grace hannah harry henry
    isaac isabella ivy jack jacob james jessica john jose julia kate laura leo liam lily lucas
    lucy maria mark mary max maya mia michael mohammed nina noah oliver olivia omar oscar paul
    peter priya rachel rose ruby ryan sam sarah sophie theo thomas tom william zoe
"""
COMMON_NAMES = _COMMON_NAMES.split()


def ask_name(
    dialog: Dialog,
    seat: str,
    others: Sequence[str] = (),
    question: str = "",
    *,
    keeps: str = "",
    family: Sequence[str] = (),
) -> str:
    """Empty for none. Then they go by `keeps`, or else by their colour.

    One of the `family` who is not among the `others` is known by any way of writing their name.
    """
    question = question or f"{seat.capitalize()}, what's your name?"
    explanation = f"Say or type a name. Say no to go by {keeps or 'your colour'}."
    while name := _one_name(dialog, question, explanation, family):
        name = written_as(name, [known for known in family if known not in others])
        if not (clash := games.name_clash(name, others)):
            break
        question = f"{name} {clash}. What nickname shall I use?"
    return name


def ask_how_said_once(dialog: Dialog, family: Family, name: str, seat: str) -> None:
    """Ask only of a name that the recogniser lacks, which the narrator may well get wrong."""
    if family.person(name).said or sayings_of([name], {}) or dialog.knows(said_as(name)):
        return
    with contextlib.suppress(Back):
        # In another alphabet the voice would only spell it out.
        ask_how_said(dialog, family, name, name if said_as(name).isascii() else f"{seat}'s name")


def ask_how_said(dialog: Dialog, family: Family, name: str, called: str) -> None:
    question = f"How do you say {called}? Say it, or type it as it sounds. Or say no."
    explanation = "Such as Neev, for Niamh. Say no to leave it as it is."
    others = [other for other in (*family.names, *family.sayings.values()) if other != name]
    while said := _one_name(dialog, question, explanation, ()):
        fault = games.name_clash(said, set(others) - {family.person(name).said})
        if not (fault := fault if said_as(said).isascii() else "is not in English letters"):
            break
        question = f"That {fault}. How else could I say it?"
    if complaint := family.note_saying(name, said or family.person(name).said or name):
        dialog.tell(complaint, "fault", Lasts.UNTIL_SAID)


def call_by_colour(dialog: Dialog, book: Phrasebook, name: str, seat: str) -> str:
    """What to tell the table, if that name cannot always be heard."""
    heard = [said for said, own in book.names.items() if own == said_as(name)]
    if not any(map(dialog.can_hear, heard)):
        return f"In spoken commands, call {name} {seat}."
    has_races = any(phrase.shout for phrase in book.phrases)
    return f"In a race, {name} shouts {seat}." if has_races and not dialog.knows(heard[0]) else ""


def _one_name(dialog: Dialog, question: str, explanation: str, family: Sequence[str]) -> str:
    def interpret(item: Input) -> tuple[tuple[list[str], bool]] | None:
        if not {"no", "enter", *SEATS}.isdisjoint(meanings(item)):
            return (([], False),)
        names = names_in(item)
        return ((names, isinstance(item, Said) and item.source is Source.VOICE),) if names else None

    likely = list(dict.fromkeys([*map(said_as, family), *COMMON_NAMES]))
    phrasebook = dialog.with_words(likely, likely)
    while True:
        names, spoken = dialog.ask(
            question, interpret, explanation, explanation, phrasebook, dictation=True
        )
        if not spoken:
            return next(iter(names), "")
        for name in names[:_MOST_GUESSES]:
            if dialog.yes_or_no(f"{name}?"):
                return name


def names_in(item: Input) -> list[str]:
    """What the name may have been, the likeliest first."""
    if not isinstance(item, Said):
        return []
    intent = item.intent
    written: Iterable[str] = ()
    if listed := intent.meaning("label"):
        written = listed.all("label")
    elif intent.name == "dictation":
        written = intent.all("words")
    elif intent.name in (UNKNOWN, "people") or (
        intent.get("choice") and item.source is Source.TYPED
    ):
        written = [intent.text]
    tidied = (tidy_name(without_introduction(words)) for words in written)
    return list(dict.fromkeys(name for name in tidied if name and not is_no_name(name)))
