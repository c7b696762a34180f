"""Seats on phones: sends each what its seat may see, and turns its presses into its moves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from voicegame.base import clock as real_time
from voicegame.base.clock import Clock
from voicegame.contract.cue import Cue, Lasts
from voicegame.contract.game import Choices, KeyRole
from voicegame.engine.rules import SEATS, Source
from voicegame.input.expecting import Expecting
from voicegame.input.items import Input, Key, Said
from voicegame.language.phrasebook import Intent
from voicegame.language.table_phrases import IN_A_GAME
from voicegame.page.display import Display
from voicegame.page.phone_messages import Ask, Gone, Hello, Press, Query
from voicegame.phones.handset import Handset
from voicegame.phones.phone_seats import PhoneSeats
from voicegame.store.roster import Roster

if TYPE_CHECKING:
    from voicegame.page.phone_server import Link, PhoneServer

# A reload takes less, and should not stop the game.
GRACE_SECONDS = 3.0
_TABLE_COMMANDS = {phrase.intent for phrase in IN_A_GAME}
_YES_OR_NO = Choices("Yes or no?", [(word.title(), Intent(word, word)) for word in ("yes", "no")])
_CONTINUE = Choices("Paused.", [("Continue", Intent("continue", "continue"))])
_PAUSE = [("Pause", Intent("pause", "pause"))]


class SeatedGame(Protocol):
    """The game, as each seat may know it."""

    @property
    def roster(self) -> Roster: ...

    @property
    def paused(self) -> bool: ...

    def view(self, seat: str) -> Any:
        """The seat's view, as plain values."""

    def buttons(self, seat: str) -> Choices | None: ...

    def answer(self, question: KeyRole, seat: str) -> str: ...


@dataclass(eq=False)
class Caller:
    """One connection. It has a seat for as long as its token does."""

    link: "Link"
    token: str = ""
    wants: str | None = None
    stayed: bool = False
    """It did not ask. It had that seat, which is now someone else's."""
    status: str = ""
    """What came of its asking."""
    sent: object = None


class Phones:
    def __init__(self, clock: Clock, display: Display) -> None:
        self.seats = PhoneSeats()
        self.visited = False
        """Some phone has got through."""
        self.seats_given = 0
        self._clock, self._display = clock, display
        self._server: PhoneServer | None = None
        self._game: SeatedGame | None = None
        self._callers: dict[Link, Caller] = {}
        self._asking: list[Caller] = []
        self._handsets = {seat: Handset(clock) for seat in SEATS}
        self._left_at = dict.fromkeys(SEATS, -math.inf)
        self._answering = False

    @property
    def address(self) -> str:
        """Empty until phones are asked for."""
        return self._server.address if self._server else ""

    @property
    def people(self) -> Sequence[str]:
        """The seats that a phone may have."""
        return self._roster.people if self._roster else SEATS

    def name(self, seat: str) -> str:
        """The name of whoever has that seat. Empty for a guest, and outside a game."""
        return self._roster.names.get(seat, "") if self._roster else ""

    def next_asker(self) -> Caller | None:
        for caller in self._callers.values() if self._roster else ():
            if not caller.wants and (seat := self.seats.take_doubt(caller.token)):
                self._queue(caller, seat, stayed=True)
        for caller in self._asking:
            if caller.wants and caller.wants not in self.people:
                self.turn_away(caller, "Nobody sits there in this game. Choose again.")
        self._asking = [caller for caller in self._asking if caller.wants]
        return self._asking[0] if self._asking else None

    def is_present(self, seat: str) -> bool:
        connected = any(self.seats.seat_of(each.token) == seat for each in self._callers.values())
        just_left = real_time.now() < self._left_at[seat] + GRACE_SECONDS
        return connected or (just_left and seat in self.seats)

    def serve(self, host: str) -> None:
        from voicegame.page.phone_server import PhoneServer

        self._server = PhoneServer(host, self._clock.now)

    def follow(self, game: SeatedGame, save: Path | None) -> None:
        self._game = game
        self.seats.move_to(save, game.roster)

    def reseat(self) -> None:
        """A seat of the game has changed hands."""
        if self._game:
            self.seats.reseat(self._game.roster)

    def admit(self, caller: Caller) -> None:
        assert caller.wants
        caller.token = self.seats.give(caller.wants, caller.token, self._roster is not None)
        self.seats_given += 1
        self.turn_away(caller, "")

    def turn_away(self, caller: Caller, why: str) -> None:
        caller.wants, caller.status = None, why

    def confide(self, cue: Cue) -> bool:
        """A phone that is away gets its secrets when it is back. They go nowhere else."""
        if cue.to is None or cue.to not in self.seats:
            return False
        if cue.text:
            # What lasts longer, such as a hand, may come with a turn or a recap, unasked.
            asked_for = self._answering or cue.lasts is Lasts.UNTIL_COMMAND
            self._handsets[cue.to].whisper(cue.text, asked_for)
        return True

    def note_words(self, items: Sequence[Input], expecting: Expecting) -> None:
        """Secrets that follow one of the game's own questions are the answer to it."""
        self._answering = expecting.takes_moves and any(
            (isinstance(item, Said) and item.intent.name not in _TABLE_COMMANDS)
            or (isinstance(item, Key) and item.role in ("mine", "need"))
            for item in items
        )

    def note_move(self) -> None:
        self._answering = False
        for handset in self._handsets.values():
            handset.clear_words()

    def poll(self) -> list[Said]:
        if self._server is None:
            return []
        pressed = []
        for link, message, at in self._server.messages():
            self.visited = True
            caller = self._callers.setdefault(link, Caller(link))
            seat = self.seats.seat_of(caller.token)
            match message:
                case Hello():
                    caller.token = message.token
                case Gone():
                    self.turn_away(self._callers.pop(link), "")
                    if seat:
                        self._left_at[seat] = real_time.now()
                case Ask() if not seat and not caller.wants and message.seat in self.people:
                    self._queue(caller, message.seat)
                case Press() if seat:
                    if intent := self._handsets[seat].press(message.serial, message.button):
                        pressed.append(Said(intent, at, Source.KEY, seat))
                case Query() if seat and (game := self._game_of(seat)):
                    self._handsets[seat].answer(game.answer(message.about, seat))
        return pressed

    def show(self, expecting: Expecting) -> None:
        if self._server is None:
            return
        for seat, handset in self._handsets.items():
            handset.offer(*self._buttons(seat, expecting))
        for caller in self._callers.values():
            held = self.seats.seat_of(caller.token)
            own = self._handsets[held].shown() if held else self._invitation(caller)
            state = (held, own, held and self._display.revision)
            if state != caller.sent:
                caller.sent = state
                table = self._table_for(held, caller.token) if held else {}
                caller.link.feed.publish({**table, **own})

    def close(self) -> None:
        if self._server:
            self._server.close()

    @property
    def _roster(self) -> Roster | None:
        return self._game.roster if self._game and self._display.in_a_game else None

    def _queue(self, caller: Caller, seat: str, stayed: bool = False) -> None:
        caller.wants, caller.stayed, caller.status = seat, stayed, ""
        self._asking = [*(old for old in self._asking if old is not caller), caller]

    def _game_of(self, seat: str) -> SeatedGame | None:
        playing = self._display.in_a_game and seat in self.seats and seat in self.people
        return self._game if playing else None

    def _buttons(
        self, seat: str, expecting: Expecting
    ) -> tuple[Choices | None, list[tuple[str, Intent]]]:
        game, question = self._game_of(seat), expecting.question
        if game is None:
            return None, []
        if not expecting.takes_moves:
            # A question for the whole table is not for one phone to answer.
            return _YES_OR_NO if question and question.to == seat else None, []
        return (_CONTINUE, []) if game.paused else (game.buttons(seat), _PAUSE)

    def _invitation(self, caller: Caller) -> dict[str, Any]:
        status = f"Asking the table for {caller.wants}'s seat." if caller.wants else caller.status
        return {"seats": list(self.people), "status": status}

    def _table_for(self, seat: str, token: str) -> dict[str, Any]:
        game = self._game_of(seat)
        own_view = {"view": game.view(seat)} if game else {}
        return {**self._display.snapshot(), **own_view, "me": seat, "token": token, "joining": None}
