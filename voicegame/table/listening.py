"""Tells the listener who is at the table: whose microphone is whose, and whose voice."""

from voicegame.contract.cue import Lasts
from voicegame.language.phrasebook import Phrasebook
from voicegame.menu.shouters import known_voices
from voicegame.room.loop import Loop
from voicegame.store import settings as options
from voicegame.table.sitting import Sitting


def listen_for_game(loop: Loop, phrasebook: Phrasebook, sitting: Sitting) -> None:
    people = sitting.header.setup.people
    if loop.ears is None:
        loop.use(phrasebook)
        return
    listed = options.channel_seats(loop.settings.text(options.SEAT_MICROPHONES))
    seats = tuple(seat if seat in people else None for seat in listed)
    voices = known_voices(loop).only(people) if loop.settings[options.KNOW_VOICES] else None
    # A stranger's shout would be given to whoever sounds most like them.
    if voices and (len(people) < 2 or set(voices.seats) != set(people)):
        voices = None
    if len(people) < 2:
        seats = ()
    loop.use(phrasebook, seats, voices)
    if any(seats) and loop.ears.microphone.working and not loop.ears.seats:
        news = "The microphone for each seat is missing, so everyone shares one."
        loop.narrator.tell(news, "fault", Lasts.UNTIL_SAID)
    sitting.manner.knows_speakers = voices is not None or set(people) <= set(loop.ears.seats)
