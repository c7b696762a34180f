"""Whose each phone is. It has a seat only while the roster has its person there.

A game's phones are kept beside the saves, so that it knows them when it is resumed.
"""

import contextlib
import hashlib
import secrets
from pathlib import Path

import msgspec

from voicegame.base import paths
from voicegame.base.files import write_whole
from voicegame.engine.rules import SEATS
from voicegame.store.roster import Roster


class PhoneSeats:
    def __init__(self) -> None:
        self._digests: dict[str, str] = {}
        """By their person's identity, or by colour for those that joined outside a game."""
        self._doubts: dict[str, str] = {}
        """The seat that each of these digests had, until it went to someone else."""
        self._roster: Roster | None = None
        self._file: Path | None = None

    def __contains__(self, seat: object) -> bool:
        return seat in self._seats().values()

    def __bool__(self) -> bool:
        return bool(self._seats())

    def seat_of(self, token: str) -> str | None:
        digest = _digest(token)
        known = self._seats().items()
        return next((seat for own, seat in known if secrets.compare_digest(own, digest)), None)

    def name_of(self, token: str) -> str:
        """Whose phone it is. Empty for a guest's, and for one that has only a colour."""
        digest, seated = _digest(token), self._roster.players.values() if self._roster else ()
        return next(
            (p.name for each in seated for p in each if self._digests.get(p.id) == digest), ""
        )

    def take_doubt(self, token: str) -> str | None:
        """The seat that this phone had, if its new player has no phone. It is given once."""
        seat = self._doubts.pop(_digest(token), None) if self._doubts else None
        playing = self._roster and seat in self._roster.people
        return seat if playing and seat not in self and not self.seat_of(token) else None

    def give(self, seat: str, old_token: str, in_a_game: bool) -> str:
        """Returns the token that is that seat's person's from now on."""
        self.take_back(seat)
        self._revoke({_digest(old_token)})
        token = secrets.token_urlsafe(32)
        owner = self._roster.players[seat][0].id if self._roster and in_a_game else seat
        self._digests[owner] = _digest(token)
        self._store()
        return token

    def take_back(self, seat: str) -> None:
        players = self._roster.players.get(seat, ()) if self._roster else ()
        digests = {digest for digest, own in self._seats().items() if own == seat}
        owners = {player.id for player in players if self._digests.get(player.id) in digests}
        self._revoke(digests | owners)

    def move_to(self, save: Path | None, roster: Roster) -> None:
        """Go on to another game, where each phone follows its person."""
        before = self._seats()
        self._file = save and _folder() / f"{save.stem}.json"
        stored = _read(self._file) if self._file else {}
        for seat, players in roster.players.items():
            # The first release kept phones by colour, whoever had taken the seat since.
            if (digest := stored.pop(seat, "")) and seat in roster.taken_over:
                before = {digest: seat} | before
            elif digest:
                stored[players[0].id] = digest
            # A colour that was given in the menu is enough to tell a guest by.
            if not players[0].name and (digest := self._digests.pop(seat, "")):
                self._digests[players[0].id] = digest
        held = {own: digest for own, digest in self._digests.items() if own not in SEATS}
        unheld = {o: d for o, d in stored.items() if o not in SEATS and d not in held.values()}
        self._digests = unheld | held
        self._follow(roster, before)

    def reseat(self, roster: Roster) -> None:
        self._follow(roster, self._seats())

    def forget_game(self) -> None:
        """It is over, and will never be resumed."""
        if self._file:
            _write(self._file, {})
        self._file = None

    def _follow(self, roster: Roster, before: dict[str, str]) -> None:
        self._roster = roster
        seated = self._seats()
        self._doubts = {d: seat for d, seat in (self._doubts | before).items() if d not in seated}
        self._store()

    def _seats(self) -> dict[str, str]:
        """The seat of each phone that has one, by its digest."""
        roster, digests = self._roster, self._digests.items()
        seats = {d: o if o in SEATS else roster and roster.seat_of(o) for o, d in digests}
        return {digest: seat for digest, seat in seats.items() if seat}

    def _revoke(self, gone: set[str]) -> None:
        """Digests and identities, from every game."""

        def rest(digests: dict[str, str]) -> dict[str, str]:
            return {
                own: digest for own, digest in digests.items() if gone.isdisjoint((own, digest))
            }

        self._digests = rest(self._digests)
        for file in _folder().glob("*.json") if gone else ():
            if (stored := _read(file)) != rest(stored):
                _write(file, rest(stored))

    def _store(self) -> None:
        if self._file and (roster := self._roster):
            _write(self._file, {own: d for own, d in self._digests.items() if roster.seat_of(own)})


def _folder() -> Path:
    return paths.data_folder() / "pages"


def _read(file: Path) -> dict[str, str]:
    with contextlib.suppress(OSError, ValueError):
        found = msgspec.json.decode(file.read_bytes(), type=dict[str, str])
        return {owner: digest for owner, digest in found.items() if digest.isascii()}
    return {}


def _write(file: Path, digests: dict[str, str]) -> None:
    """Write the file, or else leave none, so that no phone that is out gets in."""
    with contextlib.suppress(OSError):
        if digests:
            write_whole(file, msgspec.json.encode(digests).decode())
            return
    with contextlib.suppress(OSError):
        file.unlink(missing_ok=True)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
