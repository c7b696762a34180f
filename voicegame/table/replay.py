"""Tells a saved game again."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicegame import games
from voicegame.base.usertext import plain
from voicegame.contract.cue import Cue
from voicegame.contract.game import Manner, Scene
from voicegame.engine.events import Seat, find
from voicegame.engine.rules import Match
from voicegame.language.agreement import with_plural_verbs
from voicegame.narration.trace import Trace
from voicegame.store.family_format import Records
from voicegame.store.roster import Roster
from voicegame.store.savefile import Saved
from voicegame.table.ceremony import introduction


def replay(saved: Saved, trace: Trace, printer: Callable[[list[str]], None]) -> None:
    header, game = saved.header, games.load(saved.header.game)
    match: Match[Any, Any] = Match(game.rules, header.setup)
    roster = Roster.of(header, (), Records.empty())
    manner = Manner(roster.names, hints=header.hints, has_sound=False)

    def tell(at: float, *cues: Cue) -> None:
        secret = match.view().rules.get("secret_hands")
        lines = [plain(cue.text or cue.caption) for cue in cues if not (cue.to and secret)]
        for line in (with_plural_verbs(each, roster.pairs) for each in lines if each):
            trace.write(at, "said", text=line)
            printer([line])

    tell(0, introduction(header.game, header.setup, roster.names))
    for entry in saved.entries:
        entry.fold_into(match)
        if entry.undo:
            tell(entry.at, Cue("Taken back."))
        elif entry.events:
            public = [event.public() for event in entry.events]
            trace.events(entry.at, public, game.traced)
            if change := find(Seat, public):
                roster = Roster.of(header, match.history, Records.empty())
                manner = replace(manner, names=roster.names)
                deed = "shares" if change.partner else "takes"
                tell(entry.at, Cue(f"A {change.by} {deed} the {change.seat} seat."))
            scene = Scene(match.view(), match.view, match.setup, entry.at, manner)
            tell(entry.at, *game.script.tell(public, scene))
    if match.result is None:
        tell(saved.entries[-1].at, Cue("The game is unfinished."))
