"""`voicegame demo`: about a minute of real play, on the speaker or into a WAV file."""

import time
from pathlib import Path

import numpy as np
import soundfile

from voicegame.base import paths
from voicegame.base.clock import now
from voicegame.base.errors import UserError
from voicegame.cli import startup
from voicegame.cli.demo.players import Players, voice_of
from voicegame.cli.demo.simulated_room import RATE, PromptNaturalVoice, PromptSpeech, SimulatedRoom
from voicegame.engine.rules import SEATS, Data
from voicegame.games import load
from voicegame.hearing.recognizers.choice import best_recognizer
from voicegame.narration.narrator import print_lines
from voicegame.sound.devices import Speaker
from voicegame.sound.tape import Samples
from voicegame.speech.voice_files import find_voice
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.store.settings import Settings
from voicegame.table import playing
from voicegame.table.header import header_for
from voicegame.table.sitting import Sitting

_PEOPLE = SEATS[:2]
# Its dice bring both racers home at nearly the same moment.
_SEED = 224
_ENOUGH, _TOO_LONG = 60.0, 120.0


def run_demo(game: str, output: Path | None, screen: bool) -> None:
    own = startup.read_settings()
    speaker = None if output else _working_speaker(own.text(options.SPEAKER))
    file = None if speaker else _open(output or Path("voicegame-demo.wav"))
    speech, model = PromptSpeech(), None if own[options.VOICE] else find_voice()
    natural = PromptNaturalVoice(model, paths.speech_cache()) if model else None
    try:
        recognizer, complaints = best_recognizer(own.text(options.MODEL))
        voice_of(speech, SEATS[0], "roll")
        print_lines([*complaints, f"Recogniser: {recognizer.name}."])
        print_lines(
            ["Red and Blue are synthetic voices, each with a microphone, in a simulated room."]
        )
        settings = Settings(None, options.GENERAL)
        settings.override(options.SEAT_MICROPHONES, ",".join(_PEOPLE))
        room = SimulatedRoom(
            recognizer, speech, settings, _PEOPLE, natural_voice=natural, relay=speaker
        )
        if file is not None:
            room.each_step.append(lambda sound: file.write(np.clip(sound, -1, 1)))
        if screen:
            print_lines([room.loop.display.open()])
        if speaker or screen:
            _keep_to_real_time(room, speaker)
        _perform(room, speech, game, settings)
    finally:
        for part in (speech, natural, speaker):
            if part:
                part.close()
        if file is not None:
            file.close()
    if file is not None:
        print_lines([f"{'' if output else 'There is no speaker. '}The sound is in {file.name}"])


def _perform(room: SimulatedRoom, speech: PromptSpeech, game: str, settings: Settings) -> None:
    mode, loop = load(game).mode("demo"), room.loop
    bots = dict.fromkeys(SEATS[len(_PEOPLE) : mode.fewest if mode else 0], "steady")
    table = Lineup(game, "demo", list(_PEOPLE), bots, _PEOPLE[0])
    loop.trace.followers.append(_print_record)

    def stop_in_time(sitting: Sitting) -> None:
        between_turns = sitting.clock.turn_changed_at > _ENOUGH and not loop.narrator.busy
        if between_turns or room.now() > _TOO_LONG:
            loop.ask_to_stop()

    with startup.running(loop):
        sitting = playing.begin(loop, header_for(table, settings, 0, _SEED), saved=False)
        Players(room, speech, sitting)
        playing.play_out(sitting, stop_in_time)


def _print_record(record: Data) -> None:
    line = ""
    if record["kind"] == "said":
        line = f"Narrator: {record['text']}"
    elif record["kind"] == "heard":
        who = f" from {record['seat']}" if record["seat"] else ""
        line = f'Heard "{record["text"]}"{who}, begun at {record["onset"]:.2f}.'
    elif record.get("name") == "verdict":
        margin = (
            "no rival shout was close"
            if record["margin"] is None
            else f"{record['margin']:.3f} seconds"
        )
        line = f"Race to {record['winner']}. Margin: {margin}."
    if line:
        print_lines([f"{record['at']:5.1f}  {line}"])


def _working_speaker(name: str) -> Speaker | None:
    speaker = Speaker("speaker", name)
    speaker.wait_until_settled()
    return speaker if speaker.working else None


def _open(path: Path) -> soundfile.SoundFile:
    try:
        return soundfile.SoundFile(path, "w", RATE, 2, "PCM_16", format="WAV")
    except (soundfile.SoundFileError, OSError, ValueError):
        raise UserError(f"The file {path} cannot be written.") from None


def _keep_to_real_time(room: SimulatedRoom, speaker: Speaker | None) -> None:
    began = now()

    def wait(sound: Samples) -> None:
        nonlocal began
        # After a hold-up, go on from here: hurrying would pile sounds on each other.
        began = max(began, now() - room.now() - 0.1)
        time.sleep(max(0.0, began + room.now() - now()))
        if speaker:
            speaker.blocks()

    room.each_step.append(wait)
