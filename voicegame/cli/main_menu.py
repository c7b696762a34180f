"""The first question, and all that it leads to."""

import contextlib
from collections.abc import Callable
from functools import partial
from itertools import islice

from voicegame import games
from voicegame.base.errors import UserError
from voicegame.cli.backlog import Backlog
from voicegame.cli.evening import Evening
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import Choice, company_in, first_few
from voicegame.dialog.asking import Back, Dialog
from voicegame.input.items import Input, Said, ToMenu
from voicegame.input.menu_phrases import US
from voicegame.loop.loop import Loop
from voicegame.menu import unfinished_games, voices
from voicegame.menu.people import People
from voicegame.menu.seating import LADDER_CHOICE, ask_lineup
from voicegame.menu.seats import describe
from voicegame.menu.settings_menu import change_settings
from voicegame.menu.who import named_in, usual_table
from voicegame.store import savefile
from voicegame.store.family import Family
from voicegame.store.savefile import Header, Saved, SaveFile
from voicegame.store.unfinished import Unfinished
from voicegame.store.unfinished import unfinished_games as list_unfinished

_DEAF = "I can't hear without the Vosk model, so use the keys. To get it, run: voicegame model."
_HELP = "Bake-Off is a race with dice, from age five. Sugar is a battle with cards."

_Action = Callable[[], object]


class MainMenu:
    def __init__(self, loop: Loop, family: Family) -> None:
        self._loop, self._family = loop, family
        self._equipment, self._display = loop.equipment, loop.display
        self._trace, self._clock = loop.trace, loop.clock
        loop.narrator.say_names_by(lambda: family.sayings)
        self._said_deaf = False
        self._dialog = Dialog(loop, self._settings)
        self._backlog = Backlog(loop, family)
        self._evening = Evening(self._dialog, family, self._backlog)
        self._people = People(self._dialog, family)
        self._complain = self._evening.complain
        self._named_faults: set[str] = set()

    def play(self, header: Header) -> None:
        self._one_game(partial(self._evening.play, header))

    def resume(self, save: SaveFile, saved: Saved) -> None:
        self._one_game(partial(self._evening.resume, save, saved))

    def run(self) -> None:
        """Ends only by `Leave`."""
        with self._backlog.last_chance():
            self._welcome()
            self._ask_for_ever()

    def _welcome(self) -> None:
        family = self._family
        self._trace.begin(self._clock.now())
        first_time = not family.was_asked("welcome")
        keys = " Question mark lists the keys." if first_time and self._dialog.has_keys else ""
        deaf = self._equipment.lacks_a_model
        welcome = (
            f"Welcome.{'' if deaf else ' Answer aloud or by key. Say help at any time.'}{keys}"
        )
        self._dialog.tell(welcome if first_time else "Welcome back.", lasts=Lasts.UNTIL_MOVE)
        self._complain(family.complaint)
        if first_time:
            self._complain(family.note_asked("welcome"))
        if self._equipment.has_devices:
            self._offer_downloads()
        self._complain(voices.carry_over(self._equipment.known_voices, family))

    def _offer_downloads(self) -> None:
        # Here, as text play loads no hearing.
        from voicegame.hearing.recognizers.choice import TOO_SLOW
        from voicegame.menu import model_offer

        dialog, family = self._dialog, self._family
        topic = model_offer.topic(dialog)
        is_news = self._equipment.lacks_a_model or not family.was_asked(topic)
        if is_news and model_offer.is_worth_offering(dialog):
            with contextlib.suppress(Back):
                model_offer.offer(dialog)
            self._complain(family.note_asked(topic))
            self._said_deaf = True
        else:
            self._say_if_deaf()
        if self._equipment.is_too_slow and not family.was_asked("too slow"):
            dialog.tell(TOO_SLOW, lasts=Lasts.UNTIL_SAID)
            self._complain(family.note_asked("too slow"))

    def _one_game(self, game: _Action) -> None:
        self._say_if_deaf()
        self._complain(self._family.complaint)
        self._complain(voices.carry_over(self._equipment.known_voices, self._family))
        with self._backlog.last_chance():
            try:
                game()
            except ToMenu:
                self._ask_for_ever()

    def _ask_for_ever(self) -> None:
        while True:
            self._display.show_menu()
            self._evening.show_keepsakes()
            self._backlog.catch_up()
            try:
                action = self._first_question()
            except (Back, ToMenu):
                self._dialog.tell("This is the first question. To leave, say quit.")
                continue
            self._backlog.catch_up()
            try:
                with contextlib.suppress(Back, ToMenu):
                    action()
            except UserError as error:
                self._complain(str(error))

    def _first_question(self) -> _Action:
        """The last three are read out only once they are of use. No number ever moves."""
        family, waiting, last = self._family, self._unfinished(), self._family.last
        again, resume = "same as last time", "continue, an unfinished game"
        if last:
            game = games.load(last.game).title + (" ladder" if last.ladder else "")
            again += f", {game} for {describe(last)}"
        if len(waiting) == 1:
            resume = f"continue, {unfinished_games.describe(waiting[0])}"
        choices: list[Choice[_Action]] = [
            *(Choice(games.load(n).title, partial(self._new_game, n), n) for n in games.NAMES),
            Choice("settings", self._settings, "settings"),
            Choice(again, self._same_as_last_time, "again"),
            Choice("records and people", self._our_family),
            Choice("unfinished games", self._pick_unfinished, "unfinished")
            if waiting[1:]
            else Choice(resume, self._continue, "continue"),
        ]
        unread = 0 if waiting else 1 if last or family.records.people else 3
        told, untold = first_few(choices, len(choices) - unread)
        unlisted: list[Choice[_Action]] = [
            *untold,
            *self._family_choices(),
            *self._people.record_choices(),
            Choice("continue", self._continue, "continue"),
            Choice("new game", partial(self._new_game, None), "new menu"),
            Choice("tutorial", partial(self._new_game, None, "tutorial"), "tutorial"),
            Choice("ladder", partial(self._new_game, None, LADDER_CHOICE), LADDER_CHOICE),
            Choice("rename someone", self._people.rename, "rename"),
            Choice("forget someone", self._people.forget, "forget"),
            *self._modes_of_one_game(),
        ]
        return self._dialog.choose(
            "What shall we play?",
            told,
            _HELP,
            unlisted=unlisted,
            first=self._as_a_request,
            family=family.names,
        )

    def _family_choices(self) -> list[Choice[_Action]]:
        return [
            *self._people.record_choices()[:3],
            Choice("people", self._people.manage, "family"),
            Choice("unfinished games", self._pick_unfinished, "unfinished"),
            Choice("throw a game away", partial(self._pick_unfinished, True), "discard"),
        ]

    def _our_family(self) -> None:
        first, names = self._people.records_asked_for, self._family.names
        self._dialog.choose(
            "Records and people.", self._family_choices(), first=first, family=names
        )()

    def _same_as_last_time(self) -> None:
        if last := self._family.last:
            self._evening.rounds(last)
        else:
            self._dialog.tell("We haven't played yet, so choose a game.", "refused")

    def _modes_of_one_game(self) -> list[Choice[_Action]]:
        every = [(name, mode) for name in games.NAMES for mode in games.load(name).modes]
        return [
            Choice(mode.label, partial(self._new_game, game, mode.name), mode.name)
            for game, mode in every
            if sum(other.name == mode.name for _, other in every) == 1
        ]

    def _as_a_request(self, item: Input) -> tuple[_Action] | None:
        """Answers that say more than a choice's name."""
        if not isinstance(item, Said):
            return None
        intent, people = item.intent, self._people
        if records := people.records_asked_for(item):
            return records
        if about := intent.meaning("about_someone"):
            asked = {"rename": people.rename, "forget": people.forget}
            action = asked.get(about.get("deed") or "", people.manage)
            return (partial(action, about.get("person") or ""),)
        if intent.get("choice") == "menu" and "menu" in intent.text:
            return (lambda: None,)
        if intent.name == "rules":
            return (partial(self._learn, "rules" in intent.text.split()),)
        said = {intent.get("choice"), intent.get("also")}
        for game in (games.load(name) for name in games.NAMES if name in said):
            if mode := next((m.name for m in game.modes if m.name in said), None):
                return (partial(self._new_game, game.name, mode),)
        if intent.get("choice") in ("full", "quick"):
            return (partial(self._new_game, None, intent.get("choice")),)
        names, usual = named_in(item, self._family), usual_table(self._family)
        if usual and names and US in company_in(item):
            return (partial(self._new_game, usual.game, usual.mode, names),)
        if set(names) & set(self._family.names) and US not in names:
            return (partial(self._new_game, None, None, names),)
        return None

    def _unfinished(self) -> list[Unfinished]:
        """Two at most. A newer save that cannot be opened is named, once."""
        complaints: list[str] = []
        if found := savefile.latest_unfinished(complaints):
            found[0].close()
        for complaint in set(complaints) - self._named_faults:
            self._complain(complaint)
        self._named_faults.update(complaints)
        return list(islice(list_unfinished(self._family.records), 2)) if found else []

    def _which_game(self) -> str:
        titles = [Choice(games.load(name).title, name, name) for name in games.NAMES]
        return self._dialog.choose("Which game?", titles)

    def _new_game(
        self, game: str | None, mode: str | None = None, names: list[str] | None = None
    ) -> None:
        lineup = ask_lineup(self._dialog, game or self._which_game(), self._family, mode, names)
        self._evening.rounds(lineup)

    def _learn(self, wants_rules: bool) -> None:
        game = games.load(self._which_game())
        ways = [
            Choice("tutorial, to learn by playing", False, "tutorial yes"),
            Choice("hear the rules", True, "rules"),
        ]
        if wants_rules or self._dialog.choose("How shall I teach you?", ways):
            self._dialog.read_rules(game.spoken_rules)
        else:
            self._new_game(game.name, "tutorial")

    def _continue(self) -> None:
        if found := savefile.latest_unfinished([]):
            self._go_on(*found)
        else:
            self._pick_unfinished()

    def _pick_unfinished(self, to_throw: bool = False) -> None:
        if game := unfinished_games.pick_unfinished(self._dialog, self._family, to_throw):
            self._go_on(*SaveFile.reopen(game.path))

    def _go_on(self, save: SaveFile, saved: Saved) -> None:
        if saved.match.result:
            save.close()
            raise UserError("That game has been finished.")
        self._evening.go_on(save, saved)

    def _settings(self) -> None:
        every_game = [games.load(name) for name in games.NAMES]
        change_settings(self._loop, every_game, self._family, self._family.last)

    def _say_if_deaf(self) -> None:
        if self._equipment.lacks_a_model and not self._said_deaf:
            self._said_deaf = True
            self._complain(_DEAF)
