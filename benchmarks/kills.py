"""Kills the game at random moments, and checks that it resumes with no announced move lost."""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.rigs.kills import kill_and_resume
from voicegame import games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills, luck, faults = parser.parse_args().kills, Random(1), 0
    for number in range(kills):
        with tempfile.TemporaryDirectory() as home:
            game = games.NAMES[number % len(games.NAMES)]
            if fault := kill_and_resume(game, luck, Path(home)):
                faults += 1
                print(game, fault)
    print(f"{kills - faults} of {kills} kills resumed with no announced move lost.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
