"""Runs a recording through the listener of live play: the same blocks, and no look ahead."""

import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import MappingProxyType

import numpy as np
import soundfile

from voicegame.base.errors import UserError
from voicegame.hearing import libraries
from voicegame.hearing.listener import BLOCK_SECONDS, Listener
from voicegame.hearing.recognizers.choice import PLAIN_ONLY, best_recognizer, load_recognizer
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.recognizers.vosk_model import find_model
from voicegame.hearing.results import Heard, Situation
from voicegame.hearing.second.model_files import find_second
from voicegame.hearing.shouts.cries import ShoutReader
from voicegame.hearing.shouts.voices import Voiceprints
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.intake import Downmix, Intake
from voicegame.sound.tape import Samples

_RATES = range(8_000, 192_001)
_MOST_ENROLMENT_SECONDS = 60
# A WAV written to a pipe cannot know its length, and claims about 2 or 4 GB.
_UNKNOWN_LENGTH = 0x7F00_0000


def hear(
    file: Path,
    phrasebook: Phrasebook,
    *,
    seats: Sequence[str] = (),
    enrol: Mapping[str, Path] = MappingProxyType({}),
    playback: Path | None = None,
    recognizer: str | None = None,
    model: str = "",
    expected: Sequence[str] = (),
    racers: Sequence[str] = (),
) -> Iterator[Heard]:
    """Each command that the game would be handed, as soon as it would be.

    The game waits for phrases that begin like the `expected`. With `racers`, a race is on.
    """
    with ExitStack() as files:
        sound = files.enter_context(_open(file))
        played = files.enter_context(_open(playback)) if playback else None
        _check_seats(seats, sound.channels, file)
        engine = _recognizer(recognizer, model)
        voices = _enrolled(enrol, engine, phrasebook) if enrol else None
        listener = Listener(
            engine, phrasebook, sound.samplerate, sound.channels, seats=seats, voices=voices
        )
        listener.attend_to(
            Situation(
                question_open=not racers,
                racing=bool(racers),
                expected=tuple(expected),
                racers=tuple(racers),
            )
        )
        frames_read = frames_played = 0
        while len(block := _read(sound, round(BLOCK_SECONDS * sound.samplerate))):
            frames_read += len(block)
            if played:
                due = frames_read * played.samplerate // sound.samplerate - frames_played
                output = _read(played, due).mean(axis=1)
                output = np.pad(output, (0, due - len(output)))
                listener.played(output, played.samplerate, frames_played / played.samplerate)
                frames_played += due
            yield from (found for found in listener.feed(block) if isinstance(found, Heard))
        yield from (found for found in listener.finish() if isinstance(found, Heard))


def _recognizer(name: str | None, chosen_model: str) -> Recognizer:
    # A model that is named and wrong is an error here, where play would go on without it.
    model = None if name == "pocketsphinx" else find_model(chosen_model)
    second = find_second()
    lack = libraries.CTRANSLATE.complaint(PLAIN_ONLY) if second else ""
    if name or libraries.VOSK.loaded:
        engine = load_recognizer(name, model, None if lack else second)
        complaints = [*filter(None, [lack]), *libraries.missing_aids()]
    else:
        engine, complaints = best_recognizer(chosen_model)
    for complaint in complaints:
        print(complaint, file=sys.stderr)
    return engine


def _check_seats(seats: Sequence[str], channels: int, file: Path) -> None:
    if twice := next((seat for seat in seats if seats.count(seat) > 1), None):
        raise UserError(f"The seat {twice} is named twice, but it can have only one microphone.")
    if seats and len(seats) != channels:
        has = "1 channel" if channels == 1 else f"{channels} channels"
        named = "1 seat is" if len(seats) == 1 else f"{len(seats)} seats are"
        raise UserError(f"{file} has {has} but {named} named; name one seat for each channel.")


def _enrolled(
    files: Mapping[str, Path], recognizer: Recognizer, phrasebook: Phrasebook
) -> Voiceprints:
    if not any(phrase.shout for phrase in phrasebook.phrases):
        raise UserError("These phrases hold no shout, so there is nothing to enrol a voice for.")
    reader = ShoutReader(recognizer, phrasebook)
    voices = Voiceprints()
    for seat, file in files.items():
        with _open(file) as sound:
            samples = _read(sound, _MOST_ENROLMENT_SECONDS * sound.samplerate)
            samples = Intake(sound.samplerate, sound.channels).convert(samples)
        takes = reader.takes(Downmix(samples.shape[1]).mix(samples))
        if not takes:
            raise UserError(f'Nobody can be heard shouting "{reader.cry}" in {file}.')
        voices.learn(seat, takes)
    return voices


def _open(file: Path) -> soundfile.SoundFile:
    try:
        with file.open("rb") as stream:
            if not stream.read(1):
                raise UserError(f"{file} is empty.")
    except FileNotFoundError:
        raise UserError(f"There is no file {file}.") from None
    except OSError as error:
        cause = "it is a folder" if file.is_dir() else (error.strerror or "no access").lower()
        raise UserError(f"{file} cannot be read: {cause}.") from None
    try:
        sound = soundfile.SoundFile(file if sys.platform == "win32" else os.fsencode(file))
    except (soundfile.SoundFileError, TypeError):  # TypeError: named .raw, which has no header
        raise UserError(f"{file} is not a WAV or FLAC recording, or it is damaged.") from None
    if fault := _fault(sound):
        sound.close()
        raise UserError(f"{file} {fault}.")
    return sound


def _fault(sound: soundfile.SoundFile) -> str | None:
    # libsndfile reads what there is of a cut WAV, and says so only in its log.
    claim = re.search(r"^data : (\d+) \(should be (\d+)\)", sound.extra_info, re.MULTILINE)
    if claim and int(claim[2]) < int(claim[1]) < _UNKNOWN_LENGTH:
        return "is cut short: it ends before its header says it should"
    if sound.frames == 0:
        return "holds no sound"
    if sound.samplerate not in _RATES:
        return f"has {sound.samplerate} samples a second, and hearing needs 8,000 to 192,000"
    return None


def _read(sound: soundfile.SoundFile, frames: int) -> Samples:
    try:
        return np.asarray(sound.read(frames, dtype="float32", always_2d=True))
    except soundfile.SoundFileError:
        raise UserError(f"{os.fsdecode(sound.name)} is cut short or damaged.") from None
