"""Which phone has which seat. It is kept beside the saves, so that a resumed game knows them."""

import contextlib
import hashlib
import secrets
from collections.abc import Collection, Mapping
from pathlib import Path

import msgspec

from voicegame.base import paths
from voicegame.base.files import write_whole


class PhoneSeats:
    def __init__(self) -> None:
        self._digests: dict[str, str] = {}
        self._names: Mapping[str, str] = {}
        self._file: Path | None = None

    def __contains__(self, seat: object) -> bool:
        return seat in self._digests

    def __bool__(self) -> bool:
        return bool(self._digests)

    def seat_of(self, token: str) -> str | None:
        digest = _digest(token)
        known = self._digests.items()
        return next((seat for seat, own in known if secrets.compare_digest(own, digest)), None)

    def give(self, seat: str) -> str:
        """Returns the token that holds the seat from now on."""
        token = secrets.token_urlsafe(32)
        self._digests[seat] = _digest(token)
        self._store()
        return token

    def take_back(self, seat: str) -> None:
        del self._digests[seat]
        self._store()

    def move_to(self, save: Path | None, people: Collection[str], names: Mapping[str, str]) -> None:
        """To another game. A phone comes along, unless its seat is now someone else's."""
        self._file = save and paths.data_folder() / "pages" / f"{save.stem}.json"
        kept = {
            seat: digest
            for seat, digest in self._digests.items()
            if seat in people and self._names.get(seat) in (None, names.get(seat))
        }
        self._digests, self._names = self._stored() | kept, dict(names)
        self._store()

    def forget_game(self) -> None:
        """It is over, and will never be resumed."""
        if self._file:
            with contextlib.suppress(OSError):
                self._file.unlink(missing_ok=True)
        self._file = None

    def _stored(self) -> dict[str, str]:
        with contextlib.suppress(OSError, ValueError):
            if self._file:
                found = msgspec.json.decode(self._file.read_bytes(), type=dict[str, str])
                return {seat: digest for seat, digest in found.items() if digest.isascii()}
        return {}

    def _store(self) -> None:
        with contextlib.suppress(OSError):  # Then a phone asks for its seat again.
            if self._file and (self._digests or self._file.exists()):
                write_whole(self._file, msgspec.json.encode(self._digests).decode())


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
