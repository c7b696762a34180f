"""Opens the real speaker, microphone, earpiece, voice and recogniser that the settings name."""

import math
from concurrent.futures import Future
from typing import TYPE_CHECKING

from voicegame.base.clock import RealClock
from voicegame.base.errors import UserError
from voicegame.contract.cue import Cue, Lasts
from voicegame.room.loop import Loop, in_background
from voicegame.sound.device_choice import Terms
from voicegame.sound.devices import Device, Speaker
from voicegame.speech.synthesis import Speech
from voicegame.store import settings as options

if TYPE_CHECKING:
    from voicegame.hearing.recognizers.interface import Recognizer

_PATIENCE = 3.0


class Equipment:
    def __init__(self, loop: Loop, clock: RealClock, speaker: Speaker) -> None:
        """The speaker comes ready-made, as it greets the player before anything else loads."""
        self._loop, self._clock = loop, clock
        self._loading: Future[tuple[Recognizer, list[str]]] | None = None
        loop.equipment = self
        loop.narrator.speaker = speaker
        loop.narrator.speech = Speech()

    @property
    def settled(self) -> bool:
        """Everything is either working or known to be missing."""
        narrator, ears = self._loop.narrator, self._loop.ears
        devices = [narrator.speaker, narrator.earpiece, ears and ears.microphone]
        return self._loading is None and all(d.working or d.fault for d in devices if d)

    def connect_speaker(self) -> None:
        narrator = self._loop.narrator
        if narrator.speaker:
            narrator.speaker.close()
        narrator.speaker = Speaker("speaker", self._loop.settings.text(options.SPEAKER))

    def connect_earpiece(self) -> None:
        narrator, settings = self._loop.narrator, self._loop.settings
        if narrator.earpiece:
            narrator.earpiece.close()
        name = settings.text(options.EARPIECE)
        # A speaker with no identity of its own is the default device, or may come to be.
        terms: Terms = "only" if self._speakers_identity() else "apart"
        earpiece = name and Speaker(
            "earpiece", name, terms=terms, apart_from=self._speakers_identity
        )
        narrator.earpiece = earpiece or None

    def _speakers_identity(self) -> str:
        return getattr(self._loop.narrator.speaker, "identity", "")

    def connect_microphone(self, channels: int = 0) -> None:
        loop = self._loop
        if loop.ears:
            loop.ears.microphone.close()
        seats = options.channel_seats(loop.settings.text(options.SEAT_MICROPHONES))
        # Two channels even for one table, as a two-clip kit puts each clip on its own.
        channels = max(2, channels or len(seats))
        name = loop.settings.text(options.MICROPHONE)
        microphone = Device("microphone", name, channels, self._clock.wake)
        if loop.ears:
            loop.ears.microphone = microphone
        else:
            from voicegame.room.microphone import Ears

            loop.attach(Ears(self._clock, microphone, None))

    def load_recognizer(self) -> None:
        chosen = self._loop.settings.text(options.MODEL)
        self._loading = in_background(lambda: _best_recognizer(chosen))

    def update(self) -> None:
        if self._loading and self._loading.done() and self._loop.ears:
            loading, self._loading = self._loading, None
            try:
                self._loop.ears.recognizer, complaints = loading.result()
            except UserError as error:
                complaints = [f"{error} Keys and typing still work."]
            for complaint in complaints:
                self._loop.narrator.tell(complaint, "fault", Lasts.UNTIL_SAID)

    def wait_until_settled(self) -> None:
        remark_at = self._clock.now() + _PATIENCE
        while not self.settled:
            if self._clock.now() > remark_at and self._loop.narrator.has_sound:
                remark_at = math.inf
                self._loop.narrator.say([Cue("One moment.")], remember=False)
            self._loop.idle()

    def close(self) -> None:
        narrator, ears = self._loop.narrator, self._loop.ears
        for part in (
            narrator.speaker,
            narrator.earpiece,
            narrator.speech,
            ears and ears.microphone,
        ):
            if part:
                part.close()


def _best_recognizer(chosen_model: str) -> "tuple[Recognizer, list[str]]":
    from voicegame.hearing.recognizers.choice import best_recognizer

    return best_recognizer(chosen_model)
