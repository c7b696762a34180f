"""Plays the games that the menu or a command asks for, and keeps the family's records of them."""

from dataclasses import replace

from voicegame import games
from voicegame.contract.cue import Lasts
from voicegame.dialog.answers import Choice
from voicegame.dialog.asking import Dialog
from voicegame.engine.rules import Data
from voicegame.language.names import said_as
from voicegame.menu import bots
from voicegame.menu.names import call_by_colour
from voicegame.room.expecting import Expecting
from voicegame.store.family import Family, Lineup
from voicegame.store.savefile import Header, Saved, SaveFile
from voicegame.table import playing
from voicegame.table.header import header_for
from voicegame.table.sitting import Sitting

_STRAGGLERS = 2.0


class Evening:
    """Any game may end by `ToMenu` or `Leave`, with it saved."""

    def __init__(self, dialog: Dialog, family: Family) -> None:
        self._dialog, self._loop, self._family = dialog, dialog.loop, family

    def play(self, header: Header) -> None:
        usable = games.usable_names(header.names)
        for seat, name in header.names.items():
            if seat not in usable or not self._dialog.can_hear(said_as(name)):
                self._loop.narrator.tell(call_by_colour(name, seat), lasts=Lasts.UNTIL_SAID)
        self._play_out(playing.begin(self._loop, header))

    def resume(self, save: SaveFile, saved: Saved) -> Lineup:
        """Returns its table, for a rematch."""
        header = replace(saved.header, names=self._family.names_now(saved.header.names))
        self._play_out(playing.resume(self._loop, save, replace(saved, header=header)))
        setup = header.setup
        lineup = Lineup(
            header.game,
            header.mode,
            list(setup.people),
            dict(setup.bots),
            setup.first,
            dict(header.names),
        )
        # Only the family's own note of it knows of a guest's help, or of the ladder.
        same = (t for t in self._family.tables if replace(t, children=[], ladder=False) == lineup)
        return next(same, self._family.with_help(lineup))

    def rounds(self, lineup: Lineup) -> None:
        family = self._family
        while True:
            if lineup.ladder:
                lineup = bots.on_the_ladder(family, lineup)
            own, hints = family.own_rules(lineup.named), family.hints(lineup.game)
            header = header_for(lineup, self._loop.settings, hints, own=own)
            if lineup.mode != "tutorial":
                self.complain(family.note_lineup(lineup))
            if lineup.ladder:
                self._loop.narrator.tell(bots.rung_words(family, lineup), lasts=Lasts.UNTIL_MOVE)
            self.play(header)
            if not self.wants_rematch(lineup):
                return

    def wants_rematch(self, lineup: Lineup) -> bool:
        loop = self._loop
        # A losing shout's key must not answer the question.
        until = loop.clock.now() + (0 if loop.simulated else _STRAGGLERS)
        while loop.clock.now() < until:
            loop.poll(Expecting(loop.expecting.phrasebook))
        if lineup.mode == "tutorial" or not lineup.people:
            return False
        again = "play again"
        if lineup.ladder:
            opponent = bots.next_opponent(self._family, lineup).name
            again = again if opponent in lineup.names.values() else f"next rung, {opponent}"
        choices = [
            Choice(again, True, "again yes ladder continue"),
            Choice("main menu", False, "menu new no"),
        ]
        return self._dialog.choose("What next?", choices)

    def complain(self, complaint: str) -> None:
        if complaint:
            self._loop.narrator.tell(complaint, "fault", Lasts.UNTIL_SAID)

    def _play_out(self, sitting: Sitting) -> None:
        rules = sitting.house_rules
        try:
            result = playing.play_out(sitting)
        finally:
            self._keep_own_rules(sitting, rules)
        if news := self._family.note_result(_as_it_stands(sitting), result, sitting.feats()):
            self._loop.narrator.tell(news, lasts=Lasts.UNTIL_SAID)

    def _keep_own_rules(self, sitting: Sitting, before: Data) -> None:
        """A rule that was changed for one person in mid-game goes with them to the next."""
        now = sitting.house_rules
        for seat, name in _as_it_stands(sitting).named.items():
            keys = {f"{o.name}_{seat}": o.name for o in sitting.game.options if o.per_seat}
            if own := {r: now[k] for k, r in keys.items() if k in now and now[k] != before.get(k)}:
                self.complain(self._family.note_rules(name, own))


def _as_it_stands(sitting: Sitting) -> Lineup:
    """A seat may have passed to a bot, or to a latecomer."""
    header, setup = sitting.header, sitting.match.setup
    people, names = list(setup.people), dict(sitting.names)
    return Lineup(header.game, header.mode, people, dict(setup.bots), setup.first, names)
