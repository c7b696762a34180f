"""The players' voices, learnt from practice shouts."""

import json
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from pathlib import Path

import msgspec
import numpy as np

from voicegame.base.errors import UserError, reason
from voicegame.base.files import write_whole
from voicegame.hearing.shouts.voiceprint import COLUMNS, distance, opening_distances, voiceprint
from voicegame.sound.tape import Samples

FORMAT_VERSION = 1
_MOST_TAKES = 5
_FEWEST_FRAMES = 12
_OPENING_FRAMES = (6, 12)
# Distances between voiceprints.
_CLOSEST, _USUAL, _STRANGER = 0.3, 0.55, 0.95
# Logs of their ratios.
_SURE, _SURE_OF_OPENING = 0.08, 0.12
_LEAST_CONTRAST = 0.18


class _Versioned(msgspec.Struct):
    version: int


class _Stored(_Versioned):
    seats: dict[str, list[list[list[float]]]]
    """For each seat, takes of frames of numbers."""


class Voiceprints:
    """Holds measurements of each shout, never its sound."""

    def __init__(self, prints: dict[str, list[Samples]] | None = None) -> None:
        self._prints = prints or {}

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self._prints)

    def learn(self, seat: str, takes: Sequence[Samples]) -> None:
        """Replaces the seat's voice. A take is one shout at 16 kHz, mono or (frames, channels)."""
        prints = [voiceprint(take.mean(axis=1) if take.ndim > 1 else take) for take in takes]
        prints = [found for found in prints if len(found) >= _FEWEST_FRAMES]
        if not prints:
            raise UserError(f"No shout could be heard from {seat}.")
        self._prints[seat] = prints[-_MOST_TAKES:]

    def forget(self, seat: str) -> None:
        self._prints.pop(seat, None)

    def only(self, seats: Iterable[str]) -> "Voiceprints":
        """The voices of these seats, as far as they are known."""
        return Voiceprints({seat: self._prints[seat] for seat in seats if seat in self._prints})

    def called(self, keys: Mapping[str, str]) -> "Voiceprints":
        """Each of `keys` gets the voice that is now under its value, if there is one."""
        known = self._prints
        return Voiceprints({new: known[old] for new, old in keys.items() if old in known})

    def without(self, key: str) -> "Voiceprints":
        """Nor any copy of that voice under another key."""
        gone = [take.tobytes() for take in self._prints.get(key, ())]
        return self.only(
            other for other, takes in self._prints.items() if [t.tobytes() for t in takes] != gone
        )

    def updated_by(self, newer: "Voiceprints") -> "Voiceprints":
        return Voiceprints(self._prints | newer._prints)

    def identify(self, sound: Samples, onset: float | None = None) -> str | None:
        """Who began the shout at `onset` seconds into mono `sound`; None when in doubt.

        A rival may drown most of it, so its opening counts for more than the whole.
        """
        heard = voiceprint(sound, onset)
        if not self._prints or len(heard) < _FEWEST_FRAMES:
            return None
        whole = [min(distance(heard, take) for take in takes) for takes in self._prints.values()]
        openings = [
            np.min([opening_distances(heard[: _OPENING_FRAMES[-1]], take) for take in takes], 0)
            for takes in self._prints.values()
        ]
        first, second = (
            _margins([opening[frames - 1] for opening in openings]) for frames in _OPENING_FRAMES
        )
        overall = _margins(whole)
        alone = (overall > _SURE) & (second > -_SURE) & (first > -_SURE)
        ahead = (first > _SURE_OF_OPENING) & (second > _SURE_OF_OPENING)
        fits = np.flatnonzero(alone | ahead)
        return self.seats[fits[0]] if len(fits) == 1 else None

    def too_alike(self) -> list[tuple[str, str]]:
        """Pairs of seats whose shouts would often end in a roll-off."""
        return [
            (one, other)
            for one, other in combinations(self._prints, 2)
            if _contrast(self._prints[one], self._prints[other]) < _LEAST_CONTRAST
        ]

    def save(self, path: Path) -> None:
        """Refuses to replace a file that `load` refuses."""
        Voiceprints.load(path)
        seats = {
            seat: [np.round(take.astype(float), 3).tolist() for take in prints]
            for seat, prints in self._prints.items()
        }
        try:
            write_whole(path, json.dumps(msgspec.to_builtins(_Stored(FORMAT_VERSION, seats))))
        except OSError as error:
            raise UserError(f"The voices could not be saved in {path}: {reason(error)}.") from None

    @classmethod
    def load(cls, path: Path) -> "Voiceprints":
        """No file means no voices yet."""
        try:
            written = path.read_text("utf-8-sig")
            if msgspec.json.decode(written, type=_Versioned).version > FORMAT_VERSION:
                raise UserError(f"The voices in {path} were saved by a newer voicegame.")
            stored = msgspec.json.decode(written, type=_Stored)
            return cls({seat: _checked(takes) for seat, takes in stored.seats.items()})
        except (FileNotFoundError, NotADirectoryError):
            return cls()
        except OSError as error:
            raise UserError(f"The voices in {path} cannot be read: {reason(error)}.") from None
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise UserError(f"The voices in {path} are damaged; delete that file.") from None


def _margins(distances: Sequence[float]) -> Samples:
    """By how much each voice fits better than any other, or than a stranger's might."""
    logs = np.log(np.add(distances, 1e-3))
    if len(logs) == 1:
        return np.asarray(np.log(_STRANGER) - logs)
    best, runner_up = np.sort(logs)[:2]
    # When nobody fits well, it takes a wider margin to be sure.
    doubt = max(0, best - np.log(_STRANGER)) / 2
    return np.asarray(np.where(logs == best, runner_up - doubt, best) - logs)


def _contrast(ones: list[Samples], others: list[Samples]) -> float:
    """How much nearer a take is to its owner's other takes than to the other player's."""
    contrasts = []
    for own, foreign in ((ones, others), (others, ones)):
        for take in own:
            near = min((distance(take, its) for its in own if its is not take), default=_USUAL)
            far = min(distance(take, theirs) for theirs in foreign)
            contrasts.append(np.log((far + 1e-3) / max(near, _CLOSEST)))
    return float(np.median(contrasts))


def _checked(takes: list[list[list[float]]]) -> list[Samples]:
    prints = [np.array(take, np.float64) for take in takes]
    if not prints or not all(
        take.shape[1:] == (COLUMNS,)
        and len(take) >= _FEWEST_FRAMES
        and (abs(take) < 100).all()
        and (take[:, 0] > 0).all()
        for take in prints
    ):
        raise ValueError("not voiceprints")
    return [take.astype(np.float32) for take in prints]
