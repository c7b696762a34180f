"""Changes what is remembered of a person, or forgets them."""

import contextlib
import re
from collections.abc import Callable
from functools import partial

from voicegame import games
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Option, Value
from voicegame.contract.opponents import BY_NAME
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS
from voicegame.input.items import UNKNOWN, Input, Said
from voicegame.language.english import sentence
from voicegame.language.names import tidy_name
from voicegame.menu import records, voices
from voicegame.menu.names import ask_how_said, ask_name
from voicegame.menu.settings_menu import label_of, value_choices
from voicegame.menu.who import choose_person
from voicegame.store.family import Family, is_guest

_RECORDS_OF = re.compile(
    r"(\w+)['\u2019]s (?:(records?)|recipes|(?:recipe )?book)\W*", re.IGNORECASE
)


class People:
    def __init__(self, dialog: Dialog, family: Family) -> None:
        self._dialog, self._family = dialog, family

    def manage(self, name: str = "") -> None:
        if name := name or self._who("Which person?"):
            self._manage(name)

    def read_records(self, name: str = "") -> None:
        if name := name or self._who("Whose records?"):
            self._read(records.of_one(self._family, name))

    def read_book(self, name: str = "") -> None:
        if name := name or self._who("Whose recipe book?"):
            self._read([records.recipe_book(self._family, name)])

    def read_tally(self) -> None:
        self._read([records.tonight(self._family) or "Nobody has won a game tonight."])

    def read_everyones(self) -> None:
        self._read(records.of_everyone(self._family))

    def read_last_result(self) -> None:
        self._read([records.last_result(self._family)])

    def records_asked_for(self, item: Input) -> tuple[Callable[[], None]] | None:
        """What to do for "Ada's records" or "Ada's recipes", whether or not Ada is known."""
        if not isinstance(item, Said):
            return None
        intent = item.intent
        if (about := intent.meaning("about_someone")) and not (
            about.get("deed") or about.get("age")
        ):
            return (partial(self.read_records, about.get("person") or ""),)
        if about and about.get("deed") == "book":
            return (partial(self.read_book, about.get("person") or ""),)
        if intent.name == UNKNOWN and (stranger := _RECORDS_OF.fullmatch(intent.text)):
            read = self.read_records if stranger[2] else self.read_book
            return (partial(read, tidy_name(stranger[1])),)
        return None

    def record_choices(self) -> list[Choice[Callable[[], None]]]:
        return [
            Choice("records", self.read_everyones, "records"),
            Choice("recipe books", self.read_book, "book"),
            Choice("tonight's tally", self.read_tally, "tally"),
            Choice("my records", self.read_records, "own_records"),
            Choice("who won last time", self.read_last_result, "winner"),
        ]

    def rename(self, name: str = "") -> bool:
        """Whether they have a new name."""
        family = self._family
        if not (name := name or self._who("Rename whom?")):
            return False
        others = [other for other in (*family.records.people, *BY_NAME) if other != name]
        new = ask_name(self._dialog, SEATS[0], others, f"What shall I call {name}?", keeps=name)
        if not new or new == name:
            self._tell(f"Still {name}.")
            return False
        complaint = family.rename(name, new)
        if name in family.records.people:
            self._tell(complaint)
            return False
        self._tell(
            f"{name} is now {new}.",
            complaint,
            voices.rename(self._dialog.equipment.known_voices, name, new),
        )
        return True

    def forget(self, name: str = "") -> bool:
        """Whether they are forgotten."""
        if not (name := name or self._who("Forget whom?")):
            return False
        if not self._dialog.yes_or_no(f"Forget {name} for good, with their records and voice?"):
            self._tell(f"{name} stays.")
            return False
        complaints = (
            voices.forget(self._dialog.equipment.known_voices, name),
            self._family.forget(name),
        )
        self._tell(f"{name} is forgotten.", *complaints)
        return True

    def _who(self, question: str) -> str:
        family = self._family
        names = list(family.records.people)
        if not names:
            self._tell("I know nobody yet. Choose a game, and tell me who's playing.")
            return ""
        choices: list[Choice[str | None]] = [
            Choice(n, n, n.lower() if is_guest(n) else "") for n in names
        ]
        return choose_person(self._dialog, family, question, choices) or ""

    def _manage(self, name: str) -> None:
        timer = next(o for o in games.all_options(()) if o.name == "timer")

        def if_named(change: Callable[[], None]) -> Callable[[], None]:
            refusal = partial(self._tell, "That goes with a name, so rename this guest first.")
            return refusal if is_guest(name) else change

        say_it = partial(ask_how_said, self._dialog, self._family, name, name)
        unlisted: list[Choice[Callable[[], bool | None]]] = [
            Choice("done", lambda: True, "continue"),
            Choice("recipe book", partial(self.read_book, name), "book"),
        ]
        while True:
            young = self._family.person(name).young
            choices: list[Choice[Callable[[], bool | None]]] = [
                Choice("records", partial(self.read_records, name), "records"),
                Choice(
                    f"young child, now {'on' if young else 'off'}",
                    if_named(partial(self._young, name, not young)),
                    "child",
                ),
                Choice(timer.label, if_named(partial(self._own_rule, name, timer))),
                Choice("rename", partial(self.rename, name), "rename"),
                Choice("forget", partial(self.forget, name), "forget"),
                Choice("pronunciation", if_named(say_it)),
            ]
            question = f"{name}. Say done, or press Backspace, to leave."
            explanation = "A young child gets a gentler game."
            change = self._dialog.choose(question, choices, explanation, unlisted=unlisted)
            with contextlib.suppress(Back):
                if change():
                    return

    def _young(self, name: str, young: bool) -> None:
        news = "has a young child's help" if young else "plays like everyone else"
        self._tell(f"{name} {news}.", self._family.note_young(name, young))

    def _own_rule(self, name: str, option: Option) -> None:
        choices: list[Choice[Value | None]] = [Choice("the usual", None), *value_choices(option)]
        title = f"{sentence(option.label)} for {name}"
        now = label_of(self._family.person(name).rules.get(option.name), choices)
        value = self._dialog.choose(f"{title}: now {now}.", choices)
        complaint = self._family.note_rules(name, {option.name: value})
        self._tell(f"{title}: {label_of(value, choices)}.", complaint)

    def _read(self, lines: list[str]) -> None:
        lines = [*lines, self._family.caveat] if self._family.caveat else lines
        self._dialog.narrator.say(Cue(line, lasts=Lasts.UNTIL_MOVE) for line in lines)

    def _tell(self, *news: str) -> None:
        self._dialog.tell(" ".join(filter(None, news)), lasts=Lasts.UNTIL_SAID)
