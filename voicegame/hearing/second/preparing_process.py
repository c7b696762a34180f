"""Runs in a child process: makes the second model from its makers' files, and tries it."""

import sys
from pathlib import Path

from voicegame.base import downloads
from voicegame.base.child import Parent
from voicegame.base.errors import UserError
from voicegame.hearing.second.conversion import RACES, convert
from voicegame.hearing.second.model_files import adapter, race_adapter
from voicegame.hearing.second.whisper import Whisper, require_its_library


def main() -> None:
    parent = Parent()
    makers_files, target = map(Path, sys.argv[1:])
    complaint = ""
    try:
        require_its_library()
        with downloads.disk_faults():
            convert(makers_files, adapter(), target)
            convert(makers_files, race_adapter(), target / RACES)
        Whisper(target).seconds_for_a_word()
    except UserError as error:
        complaint = str(error)
    parent.send(complaint)
    parent.wait_to_be_stopped()
