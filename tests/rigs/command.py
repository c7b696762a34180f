"""Runs `voicegame` as a user's script would."""

import json
import os
import subprocess
import sys

VOICEGAME = [sys.executable, "-m", "voicegame"]


def run(*arguments, typed="", **how):
    given = typed if isinstance(typed, bytes) else typed.encode()
    done = subprocess.run(
        [*VOICEGAME, *map(str, arguments)], input=given, capture_output=True, timeout=240, **how
    )
    done.stdout, done.stderr = (
        printed.decode().replace(os.linesep, "\n") for printed in (done.stdout, done.stderr)
    )
    return done


def read_trace(path):
    return [json.loads(line) for line in path.read_text().splitlines()]
