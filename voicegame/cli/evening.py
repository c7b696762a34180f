"""Plays the games that the menu or a command asks for, and keeps the family's records of them."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from voicegame import games
from voicegame.cli.backlog import Backlog
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import Choice, company_in
from voicegame.dialog.asking import Back, Dialog
from voicegame.engine.rules import SEATS
from voicegame.input.items import Input
from voicegame.input.menu_phrases import US
from voicegame.language.english import listed
from voicegame.language.phrasebook import Phrasebook
from voicegame.menu import bots, records
from voicegame.menu.names import ask_how_said_once, call_by_colour
from voicegame.menu.people import People
from voicegame.menu.ready import explain_help, help_topic
from voicegame.menu.seating import ask_lineup
from voicegame.menu.who import named_in, names_of
from voicegame.store.family import Family, Lineup
from voicegame.store.roster import Roster
from voicegame.store.savefile import Header, Saved, SaveFile
from voicegame.table import playing
from voicegame.table.header import header_for
from voicegame.table.sitting import Sitting

_Aside = Callable[[], Lineup | None]
"""An answer to "What next?" that may lead to another table."""


class Evening:
    """Any game may end by `ToMenu` or `Leave`, with it saved."""

    def __init__(self, dialog: Dialog, family: Family, backlog: Backlog) -> None:
        self._dialog, self._family, self._backlog = dialog, family, backlog
        self._loop = loop = dialog.loop
        self._display, self._pacing = loop.display, loop.pacing

    def play(self, header: Header) -> Sitting:
        family = self._family
        called = {seat: [name] for seat, name in header.names.items()}
        called |= {s: [p.name for p in each if p.name] for s, each in header.players.items()}
        book = games.phrasebook(header.game, called, (), family.sayings)
        seats = {name: seat for seat, names in called.items() for name in names}
        for name, seat in seats.items():
            if advice := call_by_colour(self._dialog, book, name, seat):
                self._dialog.tell(advice, lasts=Lasts.UNTIL_SAID)
        named = [name for name, seat in seats.items() if seat in header.setup.people]
        self.complain(family.note_people(named))
        if self._dialog.keys_only and header.hints and header.setup.people:
            self._dialog.tell(_keys_to_play(header, called, book), lasts=Lasts.UNTIL_MOVE)
        return self._play_out(playing.begin(self._loop, header, family=family))

    def resume(self, save: SaveFile, saved: Saved) -> Sitting:
        self._backlog.drop(save)
        return self._play_out(playing.resume(self._loop, save, saved, self._family))

    def go_on(self, save: SaveFile, saved: Saved) -> None:
        """Resume a game, with a rematch on offer."""
        roster = self._roster(self.resume(save, saved))
        if lineup := self._what_next(self._next_lineup(roster)):
            self.rounds(lineup, roster)

    def rounds(self, first: Lineup, before: Roster | None = None) -> None:
        """Guests are new people, unless they have the same seats as in the game `before`."""
        family = self._family
        lineup: Lineup | None = first
        while lineup:
            self.complain(family.note_people(lineup.everyone))
            # A family's first game waits for no such question.
            for name, seat in lineup.everyone.items() if family.tables else ():
                ask_how_said_once(self._dialog, family, name, seat)
            if lineup.ladder:
                lineup = bots.on_the_ladder(family, lineup)
            own, hints = family.own_rules(lineup), family.hints(lineup)
            header = header_for(lineup, self._dialog.settings, hints, own=own)
            self.complain(family.note_lineup(lineup))
            if lineup.ladder:
                self._dialog.tell(bots.rung_words(family, lineup), lasts=Lasts.UNTIL_MOVE)
            if lineup.children and not family.was_asked(help_topic(lineup.game)):
                explain_help(
                    self._dialog, family, lineup.game, list(map(lineup.name, lineup.children))
                )
            earlier = before.guests if before else {}
            guests = {seat: earlier[seat] for seat in lineup.people if seat in earlier}
            before = self._roster(self.play(replace(header, players={**guests, **header.players})))
            lineup = self._what_next(self._next_lineup(before))

    def _what_next(self, lineup: Lineup) -> Lineup | None:
        """The next game's table. None for the main menu."""
        # A losing shout's key must not answer the question.
        self._loop.pass_time(self._pacing.stragglers)
        if lineup.mode == "tutorial" or not lineup.people:
            return None
        dialog, family, again = self._dialog, self._family, "play again"
        if lineup.ladder:
            opponent = bots.next_opponent(family, lineup).name
            again = again if opponent in lineup.names.values() else f"next rung, {opponent}"
        people = People(dialog, family)
        records_choice, books, *others = people.record_choices()
        choices: list[Choice[bool | _Aside]] = [
            Choice(again, True, "again yes ladder continue"),
            Choice("main menu", False, "menu new no"),
            *([books] if any(map(family.recipes, family.records.people)) else []),
        ]
        unlisted: list[Choice[bool | _Aside]] = [records_choice, books, *others]
        unlisted += [
            Choice(games.load(n).title, partial(self._with_them, lineup, n), n) for n in games.NAMES
        ]

        def in_other_words(item: Input) -> tuple[_Aside] | None:
            if US in company_in(item) and (names := named_in(item, family, lineup)):
                return (partial(ask_lineup, dialog, lineup.game, family, lineup.mode, names),)
            return people.records_asked_for(item)

        if tally := records.tonight(family):
            dialog.tell(tally, lasts=Lasts.UNTIL_MOVE)
        while True:
            answer: bool | _Aside = dialog.choose(
                "What next?",
                choices,
                "You can also name a game, or say records, or: the same people and Priya.",
                unlisted=unlisted,
                first=in_other_words,
                family=family.names,
            )
            if isinstance(answer, bool):
                return lineup if answer else None
            with contextlib.suppress(Back):
                if table := answer():
                    return table

    def _with_them(self, lineup: Lineup, game: str) -> Lineup:
        return ask_lineup(self._dialog, game, self._family, names=names_of(lineup))

    def show_keepsakes(self) -> None:
        self._display.show_family(records.for_the_page(self._family))

    def complain(self, complaint: str) -> None:
        if complaint:
            self._dialog.tell(complaint, "fault", Lasts.UNTIL_SAID)

    def _play_out(self, sitting: Sitting) -> Sitting:
        family, changes_before = self._family, len(sitting.roster.changes)
        try:
            result = playing.play_out(sitting)
        finally:
            self._backlog.keep(sitting.save)
            roster = self._roster(sitting)
            if roster.changes[changes_before:] and roster.people:
                self.complain(family.note_lineup(self._next_lineup(roster)))
        for news in (
            family.note_result(roster, result, sitting.feats()),
            family.note_baking(roster, sitting.baked()),
        ):
            if news:
                self._dialog.tell(news, lasts=Lasts.UNTIL_SAID)
        self.show_keepsakes()
        return sitting

    def _roster(self, sitting: Sitting) -> Roster:
        """By the latest records, in which another copy of the game may have changed a name."""
        return replace(sitting.roster, records=self._family.records)

    def _next_lineup(self, roster: Roster) -> Lineup:
        """Only the family's own note of a table knows of a guest's help, or of the ladder."""
        began, lineup = roster.at_the_start().lineup(), roster.lineup()
        same = (t for t in self._family.tables if replace(t, children=[], ladder=False) == began)
        noted = next(same, began)
        lineup.children = [seat for seat in noted.children if seat not in roster.taken_over]
        lineup.ladder = noted.ladder and len(lineup.people) == 1
        return self._family.with_help(lineup)


def _keys_to_play(header: Header, called: Mapping[str, Sequence[str]], book: Phrasebook) -> str:
    """The narrator's hints name words, which are no use to a table that cannot be heard."""
    if not any(phrase.shout for phrase in book.phrases):
        return "Press Space for your moves. Enter is yes."
    keys = (f"{listed(called.get(s, [s]))} {SEATS.index(s) + 1}" for s in header.setup.people)
    return f"Press Space to keep and roll. To shout, press your number: {', '.join(keys)}."
