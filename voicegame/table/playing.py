"""A game from its first word, or from its save, to its end."""

from collections.abc import Callable
from dataclasses import replace

from voicegame import games
from voicegame.contract.cue import Cue, Lasts
from voicegame.engine.events import GameOver
from voicegame.engine.rules import Command, Source
from voicegame.input.items import Leave, Said, ToMenu
from voicegame.loop.loop import Loop
from voicegame.store.family import Family
from voicegame.store.savefile import Entry, Header, Saved, SaveFile
from voicegame.table.ceremony import (
    CLOSING_MUSIC,
    OPENING_MUSIC,
    closing_words,
    greeting,
    introduction,
)
from voicegame.table.conversation import Conversation
from voicegame.table.expectation import expecting
from voicegame.table.seat_views import SeatViews
from voicegame.table.sitting import Sitting

Watcher = Callable[[Sitting], None]


def begin(loop: Loop, header: Header, saved: bool = True, family: Family | None = None) -> Sitting:
    """A new game. Hands are secret if it has any, and there are phones or an earpiece."""
    game, narrator, earpiece = games.load(header.game), loop.narrator, loop.equipment.earpiece
    if game.has_secrets:
        private = loop.phones.address or (earpiece and earpiece.working)
        secret = bool(private and header.setup.people)
        if earpiece and not earpiece.working:
            narrator.tell(
                "The earpiece is unplugged, or is the speaker too.", "fault", Lasts.UNTIL_SAID
            )
        rules = {**header.setup.rules, "secret_hands": secret}
        header = replace(header, setup=replace(header.setup, rules=rules))
    family = family or Family(None)
    players = {
        seat: [one if one.id else family.records.player(one.name) for one in each]
        for seat, each in header.players.items()
    }
    header = replace(header, players=players)
    save = SaveFile.begin(header, durable=loop.pacing.durable_saves) if saved else None
    sitting = Sitting(loop, header, save, family)
    _take_seats(loop, sitting)
    setup, names = header.setup, sitting.roster.names
    narrator.say([OPENING_MUSIC, introduction(header.game, setup, names), *greeting(setup, names)])
    sitting.play(Command("start", source=Source.CLOCK))
    return sitting


def resume(loop: Loop, save: SaveFile, saved: Saved, family: Family | None = None) -> Sitting:
    family, narrator = family or Family(None), loop.narrator
    sitting = Sitting(loop, saved.header, save, family, saved.match, saved.entries[-1].at)
    _take_seats(loop, sitting)
    recap = sitting.game.script.recap(sitting.scene(), True)
    opening = introduction(saved.header.game, sitting.match.setup, sitting.roster.names)
    cues = [opening, *(cue for cue in recap if not cue.to)]
    if saved.header.setup.people or sitting.people:
        sitting.pause()
        cues.append(Cue("Say continue when you're ready."))
    narrator.say(replace(cue, lasts=Lasts.UNTIL_MOVE) for cue in cues)
    return sitting


def play_out(sitting: Sitting, watcher: Watcher = lambda sitting: None) -> GameOver:
    """Returns how the game ended, or raises `Leave` with it saved."""
    loop, conversation = sitting.loop, Conversation(sitting)
    narrator = loop.narrator
    try:
        sitting.advance()
        while sitting.match.result is None:
            watcher(sitting)
            awaited = expecting(sitting, conversation.open_question(), conversation.open_list())
            # All of a moment's shouts join the timeline before any is judged.
            for item in loop.poll(awaited):
                if sitting.match.result is None:
                    conversation.handle(item)
                if not (isinstance(item, Said) and item.intent.shout):
                    sitting.advance()
            sitting.advance()
        loop.phones.seats.forget_game()
        if sitting.header.mode != "tutorial":
            setup, winner = sitting.match.setup, sitting.match.result.winner
            narrator.say(closing_words(setup, sitting.roster.names, winner, sitting.feats()))
        narrator.say([CLOSING_MUSIC])
        return sitting.match.result
    except ToMenu:
        sitting.record(Entry(sitting.now))
        narrator.cut(Lasts.UNTIL_SAID)
        raise
    except Leave:
        sitting.record(Entry(sitting.now))
        narrator.cut(Lasts.UNTIL_SAID)
        stored = sitting.save is not None and not sitting.save.failure
        narrator.tell("Saved. Goodbye." if stored else "Goodbye.")
        raise Leave(said_goodbye=True) from None
    finally:
        narrator.keep_secrets(False)
        if sitting.save:
            sitting.save.close()


def _take_seats(loop: Loop, sitting: Sitting) -> None:
    sitting.identify_speakers()
    loop.display.captions.end_lesson()
    save = sitting.save.path if sitting.save else None
    loop.phones.follow(SeatViews(sitting), save)
    loop.trace.begin(loop.clock.now(), sitting.now)
