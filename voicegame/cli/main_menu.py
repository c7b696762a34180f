"""An evening at the table: the main menu, and the games that it leads to."""

import contextlib
from collections.abc import Callable
from functools import partial

from voicegame import games
from voicegame.base.errors import UserError
from voicegame.contract.cue import Cue, Lasts
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.events import GameOver
from voicegame.engine.rules import SEATS
from voicegame.language.names import said_as
from voicegame.menu import model_offer
from voicegame.menu.names import call_by_colour
from voicegame.menu.seating import ask_lineup, describe
from voicegame.menu.settings_menu import change_settings
from voicegame.room.expecting import Expecting
from voicegame.room.loop import Loop
from voicegame.store import savefile
from voicegame.store.family import Family, Lineup
from voicegame.store.savefile import Header, Saved, SaveFile
from voicegame.table import playing
from voicegame.table.header import header_for

_STRAGGLERS = 2.0
_DEAF = "I can't hear without the Vosk model, so use the keys. To get it, run: voicegame model."


class MainMenu:
    def __init__(self, loop: Loop, family: Family) -> None:
        self._loop, self._family = loop, family
        self._said_deaf = False
        self._dialog = Dialog(loop, self._settings)

    def play(self, header: Header) -> None:
        self._say_if_deaf()
        usable = games.usable_names(header.names)
        for seat, name in header.names.items():
            if seat not in usable or not self._dialog.can_hear(said_as(name)):
                self._loop.narrator.tell(call_by_colour(name, seat), lasts=Lasts.UNTIL_SAID)
        self._finish(header, playing.play_out(playing.begin(self._loop, header)))

    def resume(self, save: SaveFile, saved: Saved) -> None:
        self._say_if_deaf()
        self._finish(saved.header, playing.play_out(playing.resume(self._loop, save, saved)))

    def run(self) -> None:
        """Ends only by `Leave`."""
        loop, family = self._loop, self._family
        loop.trace.begin(loop.clock.now())
        first_time = not family.was_asked("welcome")
        keys = " Question mark lists the keys." if first_time and loop.keyboard.has_keys else ""
        deaf = model_offer.is_needed(loop)
        welcome = (
            f"Welcome.{'' if deaf else ' Answer aloud or by key. Say help at any time.'}{keys}"
        )
        loop.narrator.tell(welcome if first_time else "Welcome back.", lasts=Lasts.UNTIL_MOVE)
        self._complain(family.complaint)
        if first_time:
            self._complain(family.note_asked("welcome"))
        topic = model_offer.topic(loop)
        if (deaf or not family.was_asked(topic)) and model_offer.is_worth_offering(loop):
            with contextlib.suppress(Back):
                model_offer.offer(self._dialog)
            self._complain(family.note_asked(topic))
            self._said_deaf = True
        else:
            self._say_if_deaf()
        named: set[str] = set()
        while True:
            loop.display.show_menu()
            try:
                action = self._dialog.choose("What shall we play?", self._choices(named))
            except Back:
                loop.narrator.tell("This is the first question. To leave, say quit.")
                continue
            try:
                with contextlib.suppress(Back):
                    action()
            except UserError as error:
                self._complain(str(error))

    def _choices(self, named: set[str]) -> list[Choice[Callable[[], None]]]:
        complaints: list[str] = []
        choices: list[Choice[Callable[[], None]]] = []
        if unfinished := savefile.latest_unfinished(complaints, only_latest=True):
            unfinished[0].close()
            title = games.load(unfinished[1].header.game).title
            action = partial(self._resume_from, unfinished[1])
            choices.append(Choice(f"continue, your unfinished {title}", action, "continue"))
        for complaint in complaints:
            self._complain("" if complaint in named else complaint)
        named.update(complaints)
        if last := self._family.last:
            label = f"same as last time, {games.load(last.game).title} for {describe(last)}"
            choices.append(Choice(label, partial(self._rounds, last), "again"))
        for name in games.NAMES:
            choices.append(Choice(games.load(name).title, partial(self._new_game, name), name))
        choices.append(Choice("settings", self._settings, "settings"))
        if self._family.has_finished_a_game:
            choices.append(Choice("records", self._records, "records"))
        return choices

    def _new_game(self, game: str) -> None:
        self._rounds(ask_lineup(self._dialog, game, self._family.last))

    def _resume_from(self, saved: Saved) -> None:
        self.resume(*SaveFile.reopen(saved.path))
        if self._wants_rematch(lineup := _lineup_of(saved.header)):
            last = self._family.last
            same = last and (last.game, last.mode, last.seats) == (
                lineup.game,
                lineup.mode,
                lineup.seats,
            )
            self._rounds(last if last and same else lineup)

    def _rounds(self, lineup: Lineup) -> None:
        if lineup.mode != "tutorial":
            self._complain(self._family.note_lineup(lineup))
        while True:
            self.play(header_for(lineup, self._loop.settings, self._family.hints(lineup.game)))
            if not self._wants_rematch(lineup):
                return

    def _wants_rematch(self, lineup: Lineup) -> bool:
        loop = self._loop
        # A losing shout's key must not answer the question.
        until = loop.clock.now() + (0 if loop.simulated else _STRAGGLERS)
        while loop.clock.now() < until:
            loop.poll(Expecting(loop.expecting.phrasebook))
        choices = [
            Choice("play again", True, "again yes"),
            Choice("main menu", False, "menu new no"),
        ]
        return lineup.mode != "tutorial" and self._dialog.choose("What next?", choices)

    def _finish(self, header: Header, result: GameOver) -> None:
        if news := self._family.note_result(_lineup_of(header), result):
            self._loop.narrator.tell(news, lasts=Lasts.UNTIL_SAID)

    def _settings(self) -> None:
        people = self._family.last.people if self._family.last else SEATS
        change_settings(self._loop, people, [games.load(name) for name in games.NAMES])

    def _records(self) -> None:
        self._loop.narrator.say(
            Cue(line, lasts=Lasts.UNTIL_MOVE) for line in self._family.records()
        )

    def _say_if_deaf(self) -> None:
        if model_offer.is_needed(self._loop) and not self._said_deaf:
            self._said_deaf = True
            self._complain(_DEAF)

    def _complain(self, complaint: str) -> None:
        if complaint:
            self._loop.narrator.tell(complaint, "fault", Lasts.UNTIL_SAID)


def _lineup_of(header: Header) -> Lineup:
    setup = header.setup
    return Lineup(
        header.game,
        header.mode,
        list(setup.people),
        dict(setup.bots),
        setup.first,
        dict(header.names),
    )
