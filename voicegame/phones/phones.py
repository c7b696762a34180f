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
from voicegame.input.expecting import Expecting, Question
from voicegame.input.items import UNKNOWN, Input, Key, Said
from voicegame.language.table_phrases import IN_A_GAME
from voicegame.page.display import Display
from voicegame.page.phone_messages import Ask, Gone, Hello, Press, Query, Unseat, Words
from voicegame.phones import buttons
from voicegame.phones.handset import Buttons, Handset
from voicegame.phones.phone_seats import PhoneSeats
from voicegame.store.roster import Roster

if TYPE_CHECKING:
    from voicegame.page.phone_server import Link, PhoneServer

# A reload takes less, and should not stop the game.
GRACE_SECONDS = 3.0
_TABLE_COMMANDS = {phrase.intent for phrase in IN_A_GAME}
_STARTER = "starter"
_LONGEST_CREDIT = 80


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


@dataclass(frozen=True)
class TableAnswer:
    words: str
    credit: str
    """Tells the table whose phone it came from. Empty if the question was a secret."""
    token: str


class Phones:
    def __init__(self, clock: Clock, display: Display, settling: float) -> None:
        self.seats = PhoneSeats()
        self.visited = False
        """Some phone has got through."""
        self.seats_given = 0
        self.asker: Caller | None = None
        """The phone that the table is being asked about."""
        self.given_up: list[str] = []
        """Seats that their phones have left, which the table has yet to be told of."""
        self._clock, self._display = clock, display
        self._server: PhoneServer | None = None
        self._game: SeatedGame | None = None
        self._callers: dict[Link, Caller] = {}
        self._asking: list[Caller] = []
        self._handsets = {seat: Handset(clock, settling) for seat in (*SEATS, _STARTER)}
        self._left_at = dict.fromkeys(SEATS, -math.inf)
        self._answering = False
        self._question: Question | None = None
        self._answer: TableAnswer | None = None
        self._last_to_answer = ""
        """The token of a phone with no named person, if it was the last to act."""
        self._starter = ""
        """That token as this game began. Having set the game up, it may say where it sits."""

    @property
    def has_an_answer(self) -> bool:
        return self._answer is not None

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

        old, self._server = self._server, PhoneServer(host, self._clock.now)
        if old:
            old.close()

    def follow(self, game: SeatedGame, save: Path | None) -> None:
        self._game = game
        self.seats.move_to(save, game.roster)
        self._starter = "" if self.seats.seat_of(self._last_to_answer) else self._last_to_answer

    def reseat(self) -> None:
        """A seat of the game has changed hands."""
        if self._game:
            self.seats.reseat(self._game.roster)

    def admit(self, caller: Caller) -> None:
        assert caller.wants
        self._starter = "" if caller.token == self._starter else self._starter
        caller.token = self.seats.give(caller.wants, caller.token, self._roster is not None)
        self.seats_given += 1
        if self._roster is None:  # The last game's secrets are not this phone's.
            self._handsets[caller.wants].clear_words()
        self.turn_away(caller, "")

    def turn_away(self, caller: Caller, why: str) -> None:
        caller.wants, caller.status = None, why
        if caller.token == self._starter != self._last_to_answer:
            self._starter = ""  # The no was someone else's.

    def confide(self, cue: Cue) -> bool:
        """A phone that is away gets its secrets when it is back. They go nowhere else."""
        if cue.to is None or cue.to not in self.seats:
            return False
        if cue.text:
            # What lasts longer, such as a hand, may come with a turn or a recap, unasked.
            asked_for = self._answering or cue.lasts is Lasts.UNTIL_COMMAND
            self._handsets[cue.to].whisper(cue, asked_for)
        return True

    def note_words(self, items: Sequence[Input], expecting: Expecting) -> None:
        """Secrets that follow one of the game's own questions are the answer to it."""
        for item in items:
            if isinstance(item, Said | Key):
                self._last_to_answer = ""
                for seat in [item.seat] if item.seat else SEATS:
                    self._handsets[seat].clear_answer()
        self._answering = expecting.takes_moves and any(
            (isinstance(item, Said) and item.intent.name not in _TABLE_COMMANDS)
            or (isinstance(item, Key) and item.role in ("mine", "need"))
            for item in items
        )

    def note_move(self) -> None:
        self._answering = False
        for handset in self._handsets.values():
            handset.clear_words()

    def take_answer(self, is_alone: bool) -> TableAnswer | None:
        """What a phone has just said to the table. It is dropped unless it came alone."""
        answer, self._answer = self._answer if is_alone else None, None
        if answer:
            for handset in self._handsets.values():
                handset.clear_answer()
            self._last_to_answer = "" if self.seats.name_of(answer.token) else answer.token
        return answer

    def poll(self) -> list[Said]:
        """The moves that were pressed. Words for the table wait for `take_answer`."""
        if self._server is None:
            return []
        pressed = []
        for link, message, at in self._server.messages():
            self.visited = True
            caller = self._callers.setdefault(link, Caller(link))
            seat, handset = self.seats.seat_of(caller.token), self._handset_of(caller)
            match message:
                case Hello():
                    caller.token = message.token
                case Gone():
                    self.turn_away(self._callers.pop(link), "")
                    if seat:
                        self._left_at[seat] = real_time.now()
                case Ask() if not seat and not caller.wants and message.seat in self.people:
                    self._queue(caller, message.seat)
                case Press() if handset:
                    label, intent = handset.press(message.serial, message.button) or ("", None)
                    if intent and intent.name == UNKNOWN:
                        self._note_answer(caller, intent.text, label.partition(",")[0])
                    elif intent:
                        pressed.append(Said(intent, at, Source.KEY, seat))
                case Words() if handset and handset.takes_words(message.serial):
                    self._note_answer(caller, message.text, message.text)
                case Unseat() if seat:
                    self.seats.take_back(seat)
                    self.given_up.append(seat)
                case Query() if seat and (game := self._game_of(seat)):
                    self._handsets[seat].answer(game.answer(message.about, seat))
        return pressed

    def show(self, expecting: Expecting) -> None:
        if self._server is None:
            return
        self._question = expecting.question
        for seat, handset in self._handsets.items():
            handset.offer(self._buttons(seat, expecting))
        for caller in self._callers.values():
            held, own_handset = self.seats.seat_of(caller.token), self._handset_of(caller)
            own = own_handset.shown() if own_handset else self._invitation(caller)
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

    def _handset_of(self, caller: Caller) -> Handset | None:
        if seat := self.seats.seat_of(caller.token):
            return self._handsets[seat]
        started = caller is self.asker and self._starter and caller.token == self._starter
        return self._handsets[_STARTER] if started and caller.wants not in self.seats else None

    def _note_answer(self, caller: Caller, words: str, label: str) -> None:
        name, seat = self.seats.name_of(caller.token), self.seats.seat_of(caller.token)
        whose = f"{name}'s phone" if name else f"The {seat} phone" if seat else "That phone"
        is_secret = self._question and self._question.secret
        credit = "" if is_secret else f"{whose}: {label[:_LONGEST_CREDIT].rstrip('.')}."
        self._answer = self._answer or TableAnswer(words, credit, caller.token)

    def _buttons(self, seat: str, expecting: Expecting) -> Buttons:
        game, question = self._game_of(seat), expecting.question
        if not expecting.takes_moves:
            is_asked = question and question.to in (None, seat)
            return buttons.answers_to(question) if question and is_asked else Buttons()
        if game is None:
            return Buttons()
        return buttons.PAUSED if game.paused else Buttons(game.buttons(seat), buttons.PAUSE)

    def _invitation(self, caller: Caller) -> dict[str, Any]:
        names = {seat: self.name(seat) for seat in self.people}
        wanted = caller.wants and (names.get(caller.wants) or caller.wants)
        status = f"Asking the table for {wanted}'s seat." if wanted else caller.status
        return {"seats": names, "status": status}

    def _table_for(self, seat: str, token: str) -> dict[str, Any]:
        game = self._game_of(seat)
        own_view = {"view": game.view(seat)} if game else {}
        return {**self._display.snapshot(), **own_view, "me": seat, "token": token, "joining": None}
