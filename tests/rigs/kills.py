"""Kills the game at a random moment, and checks that it resumes with no announced move lost."""

import json
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from tests.rigs.typed_play import TypedTable, sensible_lines

_VOICEGAME = (sys.executable, "-m", "voicegame")


def kill_and_resume(game: str, luck: Random, home: Path) -> str:
    """What went wrong, or nothing."""
    seed = luck.randrange(10**6)
    rehearsal = TypedTable()
    sitting = rehearsal.begin(game, ["red", "blue"], ["green"], seed=seed)
    rehearsal.play(islice(sensible_lines(sitting), 300))
    home.mkdir(parents=True, exist_ok=True)
    (home / "typed").write_text("\n".join(rehearsal.typed[:-3]) + "\n")
    environment = {**os.environ, "VOICEGAME_HOME": str(home)}

    def run(*arguments: object) -> int:
        command = [*_VOICEGAME, *map(str, arguments)]
        return subprocess.run(command, input=b"", env=environment, capture_output=True).returncode

    seats = ("--players", "red,blue", "--bots", "green", "--seed", str(seed))
    command = [*_VOICEGAME, "play", game, "--text", *seats, "--trace", str(home / "before")]
    with (
        (home / "typed").open() as typed,
        subprocess.Popen(command, stdin=typed, stdout=subprocess.PIPE, env=environment) as process,
    ):
        assert process.stdout is not None
        for _ in range(luck.randint(3, max(4, len(rehearsal.printed) * 3 // 4))):
            process.stdout.readline()
        time.sleep(luck.uniform(0, 0.001))
        process.kill()
    announced = _events(home / "before")
    if run("replay", next((home / "saves").iterdir()), "--trace", home / "after"):
        return f"seed {seed}: the save does not open"
    saved = _events(home / "after")
    if not announced or saved[: len(announced)] != announced:
        return f"seed {seed}: {len(announced)} events announced, {len(saved)} saved"
    if saved[-1]["name"] != "game_over" and run("resume", "--text"):
        return f"seed {seed}: it does not resume"
    return ""


def _events(trace: Path) -> list[dict[str, Any]]:
    whole_lines = trace.read_text().split("\n")[:-1]
    return [{**r, "at": 0} for r in map(json.loads, whole_lines) if r["kind"] == "event"]
