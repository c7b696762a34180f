"""Coverage-guided fuzzing of everything that reads what a user typed or stored. Needs Linux."""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["voicegame"]):
    from tests.rigs.typed_play import TypedTable
    from voicegame import games
    from voicegame.base.errors import UserError
    from voicegame.games.bakeoff.deck import OUR_DECK, read_deck
    from voicegame.input.menu_phrases import MENU
    from voicegame.store import savefile
    from voicegame.store import settings as options

    BOOKS = [MENU, *map(games.phrasebook, games.NAMES)]

_RELEASED = Path(__file__).resolve().parents[1] / "tests" / "released"


def phrases(file: Path) -> None:
    text = file.read_bytes().decode(errors="replace")
    for book in BOOKS:
        book.can_go_on(text)
        if intent := book.parse(text):
            assert book.parse(intent.text) == intent


def save(file: Path) -> None:
    """As it is, and with its checksums mended and no numbers, so that damage gets past them."""
    with contextlib.suppress(UserError):
        savefile.load(file)
    mended = b""
    for line in file.read_bytes().splitlines(keepends=True):
        try:
            mended += savefile.signed_line(
                {k: v for k, v in json.loads(line).items() if k not in ("crc", "number")}
            )
        except (ValueError, AttributeError, RecursionError):
            mended += line
    file.write_bytes(mended)
    with contextlib.suppress(UserError):
        savefile.load(file)


def deck(file: Path) -> None:
    with contextlib.suppress(UserError):
        read_deck(file)
        TypedTable().begin("bakeoff", ["red", "blue"], deck=str(file))


def settings(file: Path) -> None:
    everything = games.all_options(options.GENERAL)
    before = options.Settings(file, everything)
    if not before.change({"rate": 220}):
        after = options.Settings(file, everything)
        assert not after.mistakes and after.house_rules(everything) == before.house_rules(
            everything
        )
    fresh = file.with_name("fresh.toml")
    fresh.unlink(missing_ok=True)
    options.Settings(fresh, everything).change(before.house_rules(everything))
    tomllib.loads(fresh.read_text("utf-8"))


def _samples(target: str) -> list[bytes]:
    if target == "phrases":
        return [e.encode() for book in BOOKS for phrase in book.phrases for e in phrase.examples]
    if target == "save":
        return [b"".join(p.read_bytes().splitlines(True)[:8]) for p in _RELEASED.glob("*.jsonl")]
    return [(OUR_DECK if target == "deck" else _RELEASED / "1-settings.toml").read_bytes()]


TARGETS: dict[str, Callable[[Path], None]] = {
    f.__name__: f for f in (phrases, save, deck, settings)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--target", choices=TARGETS)
    parser.add_argument("--seconds", type=int, default=120)
    given = parser.parse_args()
    if given.target is None:
        # The fuzzer ends its process, so each target gets one of its own.
        command = [sys.executable, "-m", "benchmarks.fuzz", "--seconds", str(given.seconds)]
        sys.exit(max(subprocess.call([*command, "--target", name]) for name in TARGETS))
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{given.target}-"))
    os.environ["VOICEGAME_HOME"] = str(folder)
    (corpus := folder / "corpus").mkdir()
    for number, sample in enumerate(_samples(given.target)):
        (corpus / str(number)).write_bytes(sample)

    def attempt(data: bytes) -> None:
        (folder / "input").write_bytes(data)
        TARGETS[given.target](folder / "input")

    flags = [f"-max_total_time={given.seconds}", f"-artifact_prefix={folder}/", "-verbosity=0"]
    atheris.Setup(
        [given.target, str(corpus), "-timeout=10", "-print_final_stats=1", *flags], attempt
    )
    atheris.Fuzz()


if __name__ == "__main__":
    main()
