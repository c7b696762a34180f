"""Works out how the players can be told apart: by their microphones, or by their voices."""

from collections.abc import Mapping, Sequence

from voicegame.contract.cue import Lasts
from voicegame.equipment.equipment import Equipment
from voicegame.input.expecting import Speakers
from voicegame.menu.shouters import known_voices
from voicegame.menu.voices import keys_for
from voicegame.narration.narrator import Narrator
from voicegame.store import settings as options
from voicegame.store.settings import Settings


def speakers_among(
    equipment: Equipment,
    settings: Settings,
    narrator: Narrator,
    people: Sequence[str],
    names: Mapping[str, str],
) -> tuple[Speakers, bool]:
    """How to tell these people apart, and whether that tells every one of them."""
    microphone = equipment.microphone
    if microphone is None or len(people) < 2:
        return Speakers(), False
    listed = options.channel_seats(settings.text(options.SEAT_MICROPHONES))
    channels = tuple(seat if seat in people else None for seat in listed)
    keys = keys_for(people, names)
    voices = (
        known_voices(equipment, narrator).called(keys) if settings[options.KNOW_VOICES] else None
    )
    # A stranger's shout would be given to whoever sounds most like them.
    if voices and set(voices.seats) != set(people):
        voices = None
    seated = microphone.seats(channels)
    if any(channels) and microphone.device.working and not seated:
        news = "The microphone for each seat is missing, so everyone shares one."
        narrator.tell(news, "fault", Lasts.UNTIL_SAID)
    return Speakers(channels, voices), voices is not None or set(people) <= set(seated)
