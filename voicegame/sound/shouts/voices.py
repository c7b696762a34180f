"""The players' voices, learnt from practice shouts."""

import json
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from voicegame.errors import UserError
from voicegame.sound.hearing.tape import Samples
from voicegame.sound.shouts.voiceprint import CEPSTRA, distance, voiceprint

FORMAT_VERSION = 1
_MOST_TAKES = 5
_FEWEST_FRAMES = 15


class Voices:
    """Holds measurements of each shout, never its sound."""

    def __init__(self) -> None:
        self._prints: dict[str, list[Samples]] = {}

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

    def only(self, seats: Iterable[str]) -> "Voices":
        """The voices of these seats, as far as they are known."""
        voices = Voices()
        voices._prints = {seat: self._prints[seat] for seat in seats if seat in self._prints}
        return voices

    def identify(self, sound: Samples) -> str | None:
        heard = voiceprint(sound)
        if not self._prints or len(heard) < _FEWEST_FRAMES:
            return None
        return min(self._prints, key=lambda s: min(distance(heard, p) for p in self._prints[s]))

    def too_alike(self) -> list[tuple[str, str]]:
        """Pairs of seats whose shouts would often end in a roll-off."""
        return [
            (one, other)
            for one, other in combinations(self._prints, 2)
            if min(distance(a, b) for a in self._prints[one] for b in self._prints[other]) < 0.3
        ]

    def save(self, path: Path) -> None:
        """Refuses to replace a file that `load` refuses."""
        Voices.load(path)
        seats = {
            seat: [np.round(take.astype(float), 3).tolist() for take in prints]
            for seat, prints in self._prints.items()
        }
        draft = path.with_name(f"{path.name}.new")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_text(json.dumps({"version": FORMAT_VERSION, "seats": seats}), "utf-8")
            draft.replace(path)
        except OSError as error:
            raise UserError(f"The voices could not be saved in {path}: {error.strerror}.") from None

    @classmethod
    def load(cls, path: Path) -> "Voices":
        """No file means no voices yet."""
        voices = cls()
        try:
            stored = json.loads(path.read_bytes())
            if stored["version"] > FORMAT_VERSION:
                raise UserError(f"The voices in {path} were saved by a newer voicegame.")
            voices._prints = {seat: _checked(takes) for seat, takes in stored["seats"].items()}
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            raise UserError(f"The voices in {path} cannot be read: {error.strerror}.") from None
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            raise UserError(f"The voices in {path} are damaged; delete that file.") from None
        return voices


def _checked(takes: list[list[list[float]]]) -> list[Samples]:
    prints = [np.array(take, np.float64) for take in takes]
    if not prints or not all(
        take.shape[1:] == (CEPSTRA,) and len(take) >= _FEWEST_FRAMES and (abs(take) < 1e4).all()
        for take in prints
    ):
        raise ValueError("not voiceprints")
    return [take.astype(np.float32) for take in prints]
