"""The settings, changed by voice or keys, from the menu or in mid-game."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from voicegame.contract.cue import Lasts
from voicegame.contract.game import Option, Value
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS, Data
from voicegame.games import AnyGame
from voicegame.language.english import sentence
from voicegame.loop.loop import Loop
from voicegame.menu import shouters
from voicegame.menu.who import choose_person
from voicegame.sound.devices import list_devices, why_unlisted
from voicegame.store import settings as options
from voicegame.store.family import Family, Lineup

Changes = dict[str, Value | None]
_Entry = Choice[Callable[[], None]]


def change_settings(
    loop: Loop,
    games: Sequence[AnyGame],
    family: Family,
    table: Lineup | None,
    in_force: Data | None = None,
) -> Changes:
    """Returns what was changed; None stands for a seat's own value taken away.

    A rule for someone with a name is theirs and not their seat's. Outside a game no rules are
    `in_force`, and anyone in the family can be given one.
    """
    menu = _SettingsMenu(loop, family, table or Lineup(people=list(SEATS)), in_force)
    menu.run(games)
    return menu.changes


def value_choices(option: Option) -> list[Choice[Value]]:
    if isinstance(option.default, bool):
        return [Choice("on", True, "yes"), Choice("off", False, "no")]
    return [Choice(label, value) for label, value in option.choices]


def label_of(value: Value | None, choices: Sequence[Choice[Value | None]]) -> str:
    label = next((choice.label for choice in choices if choice.value == value), str(value))
    return label.partition(",")[0]


def store(dialog: Dialog, changes: Mapping[str, Value | None], news: str = "") -> None:
    if news := f"{news} {dialog.settings.change(changes)}".strip():
        dialog.tell(news, lasts=Lasts.UNTIL_SAID)


class _SettingsMenu:
    def __init__(self, loop: Loop, family: Family, table: Lineup, in_force: Data | None) -> None:
        self.changes: Changes = {}
        self._loop, self._dialog, self._family, self._table = loop, Dialog(loop), family, table
        self._in_force = family.own_rules(table) if in_force is None else in_force
        self._seats = {who: seat for seat in table.people for who in table.at(seat) or [seat]}
        """By name, or by colour for a guest. Empty for those of the family who have none."""
        if in_force is None:
            self._seats = dict.fromkeys(family.in_order, "") | self._seats

    def run(self, games: Sequence[AnyGame]) -> None:
        narrator = [options.NARRATION, options.READ_BACK, options.BOT_TURNS]
        of_narrator = [Choice("voice", self._voice), *map(self._entry, narrator)]
        choices: list[Choice[Callable[[], None] | None]] = [
            self._entry(options.RATE),
            self._entry(options.VOLUME),
            Choice("narrator", partial(self._pick, "Which one?", of_narrator)),
            Choice("house rules, and the timer", partial(self._house_rules, games)),
            Choice("devices", self._devices),
            Choice("screen-reader mode", self._screen_reader),
        ]
        question, done = (
            "Settings. Say done, or press Backspace, to leave.",
            Choice("done", None, "continue"),
        )
        with contextlib.suppress(Back):
            while change := self._dialog.choose(question, choices, unlisted=[done]):
                with contextlib.suppress(Back):
                    change()

    def _house_rules(self, games: Sequence[AnyGame]) -> None:
        """Each game has its own list, so that its numbers are the same in the menu and in play."""
        rules = {g.title: [self._entry(o) for o in g.options if not o.free_text] for g in games}
        lists = [
            Choice(game.title, partial(self._pick, "Which one?", rules[game.title]), game.name)
            for game in games
        ]
        if lists[1:]:
            self._pick("Of which game?", lists, [rule for each in rules.values() for rule in each])
        else:
            lists[0].value()

    def _pick(
        self, question: str, entries: Sequence[_Entry], unlisted: Sequence[_Entry] = ()
    ) -> None:
        while True:
            change = self._dialog.choose(question, entries, unlisted=unlisted)
            with contextlib.suppress(Back):
                change()
                return

    def _entry(self, option: Option) -> _Entry:
        return Choice(option.label, partial(self._change, option))

    def _set(self, changes: Changes, news: str) -> None:
        self.changes |= changes
        store(self._dialog, changes, news)

    def _whom(self, option: Option) -> str:
        """Empty for everyone."""
        if not option.per_seat or len(self._seats) < 2:
            return ""
        choices: list[Choice[str | None]] = [Choice("everyone", "")]
        choices += [Choice(who, who, seat) for who, seat in self._seats.items()]
        return choose_person(self._dialog, self._family, "For whom?", choices) or ""

    def _change(self, option: Option) -> None:
        family, who = self._family, self._whom(option)
        seat = self._seats.get(who)
        name = f"{option.name}_{seat}" if seat else option.name
        values = {**self._dialog.settings.house_rules([option]), **self._in_force, **self.changes}
        own = values.get(name) if seat else family.person(who).rules.get(option.name)
        choices = value_choices(option)
        title = sentence(option.label) + (f" for {who}" if who else "")
        current = label_of(values[option.name] if own is None else own, choices)
        value = self._dialog.choose(f"{title}: now {current}.", choices)
        news = f"{title}: {label_of(value, choices)}."
        if who and who not in SEATS:
            self.changes |= {name: value} if seat else {}
            complaint = family.note_rules(who, {option.name: value})
            self._dialog.tell(f"{news} {complaint}".strip(), lasts=Lasts.UNTIL_SAID)
        else:
            everyones: Changes = {} if seat else dict.fromkeys(options.names_of(option))
            people = () if seat else self._table.everyone
            theirs = [each for each in people if option.name in family.person(each).rules]
            complaints = {family.note_rules(each, {option.name: None}) for each in theirs}
            self._set({**everyones, name: value}, " ".join([news, *filter(None, complaints)]))
        if option is options.MICROPHONE_KEY:
            self._loop.watchdog.explain_the_key()

    def _voice(self) -> None:
        from voicegame.menu import model_offer  # Here, as it loads hearing.

        if (name := model_offer.choose_voice(self._dialog)) is not None:
            self._set({options.VOICE.name: name}, "This is how I sound now.")

    def _screen_reader(self) -> None:
        question = "Turn my voice off, and let your screen reader read the game?"
        changes: Changes = {options.SCREEN_READER.name: self._dialog.yes_or_no(question)}
        news = "I'll speak for myself."
        if changes[options.SCREEN_READER.name]:
            question = "Is it on headphones?"
            changes[options.HEADPHONES.name] = self._dialog.yes_or_no(question)
            news = "Screen-reader mode is on."
        settings = self._dialog.settings
        for option in (options.SCREEN_READER, options.HEADPHONES):
            settings.override(option, bool(changes.get(option.name, settings[option])))
        self._dialog.equipment.connect_reader()
        self._loop.wait_for_equipment()
        self._set(changes, news)
        self._loop.watchdog.explain_the_key()

    def _devices(self) -> None:
        if not self._dialog.equipment.is_real:
            self._dialog.tell("Text play uses no devices.", "refused", Lasts.UNTIL_SAID)
            return
        from voicegame.menu import model_offer  # Here, as it loads hearing.

        entries: list[_Entry] = [
            Choice("microphone", partial(self._device, options.MICROPHONE)),
            Choice("speaker", partial(self._device, options.SPEAKER)),
            Choice("earpiece, for secret hands", partial(self._device, options.EARPIECE)),
            self._entry(options.MICROPHONE_KEY),
            Choice("better hearing", partial(model_offer.choose_source, self._dialog)),
            Choice("forget our voices", partial(shouters.forget_voices, self._dialog)),
        ]
        self._pick("Which one?", entries)

    def _device(self, option: Option) -> None:
        dialog, loop, equipment = self._dialog, self._loop, self._dialog.equipment
        kind = "input" if option is options.MICROPHONE else "output"
        names = loop.wait_for(partial(list_devices, kind))
        if why := why_unlisted():
            dialog.tell(why, lasts=Lasts.UNTIL_SAID)
        nothing = "no earpiece" if option is options.EARPIECE else "the system's choice"
        choices = [Choice(nothing, ""), *(Choice(name, name) for name in names)]
        name = self._dialog.choose(f"Which {option.name}?", choices)
        dialog.settings.override(option, name)
        {
            options.MICROPHONE: equipment.connect_microphone,
            options.SPEAKER: equipment.connect_speaker,
            options.EARPIECE: equipment.connect_earpiece,
        }[option]()
        loop.wait_for_equipment()
        self._set({option.name: name}, f"{sentence(option.name)}: {name or nothing}.")
