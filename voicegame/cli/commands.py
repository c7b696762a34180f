"""Reads the arguments and runs the command. Heavy imports wait until one needs them."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from voicegame import games
from voicegame.base import paths
from voicegame.base.errors import Reported, UserError
from voicegame.base.terminal import is_terminal
from voicegame.base.usertext import plain
from voicegame.cli import arguments, startup
from voicegame.contract.cue import Lasts
from voicegame.narration.trace import Trace, heard_fields
from voicegame.store import settings as options
from voicegame.store.settings import Settings

if TYPE_CHECKING:
    from voicegame.cli.main_menu import MainMenu
    from voicegame.loop.loop import Loop
    from voicegame.store.family import Family

_INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    # Our arrays are tiny: a pool of maths threads would only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        given = arguments.parse(argv)
        startup.start_log()
        if output := given.trace or getattr(given, "output", None):
            from voicegame.cli.outputs import check_output

            check_output(output, getattr(given, "save", None))
        return _COMMANDS[given.command](given) or 0
    except UserError as error:
        print(plain(str(error)), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return 0
    except Reported:
        return 1
    except Exception:
        print(f"{startup.apology()} Details are in {paths.log_file()}", file=sys.stderr)
        return 1
    finally:
        _let_go_of_a_closed_output()


def _let_go_of_a_closed_output() -> None:
    """Or Python would complain of it as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _is_simulated(given: Namespace, has_people: bool = True) -> bool:
    return bool(given.text) and not (has_people and is_terminal())


def _family(simulated: bool) -> "Family":
    """A script's games are not the family's, and must be the same on every run."""
    from voicegame.store.family import Family

    return Family(None if simulated else paths.family_file())


def _for_this_run(settings: Settings, given: Namespace) -> Settings:
    if given.screen_reader:
        settings.override(options.SCREEN_READER, True)
    return settings


@contextmanager
def _evening(
    given: Namespace, settings: Settings, simulated: bool, family: "Family | None" = None
) -> Iterator[tuple["Loop", "MainMenu"]]:
    settings, trace = _for_this_run(settings, given), Trace(given.trace)
    with (
        startup.text_loop(settings, trace, simulated)
        if given.text
        else startup.live_loop(settings, trace)
    ) as loop:
        from voicegame.cli.main_menu import MainMenu

        if given.screen:
            loop.controls.show_page()
        loop.wait_for_equipment()
        startup.point_to_demo(loop.equipment, loop.narrator)
        if given.phones is not None:
            loop.use_phones(given.phones)
        yield loop, MainMenu(loop, family or _family(simulated=False))


def _menu(given: Namespace) -> None:
    simulated = _is_simulated(given)
    with _evening(given, startup.read_settings(), simulated) as (_, menu):
        menu.run()


def _play(given: Namespace) -> None:
    from voicegame.table.header import header_for

    lineup, settings = arguments.lineup_from(given), startup.read_settings()
    simulated = _is_simulated(given, bool(lineup.people))
    family = _family(simulated)
    for name, seat in lineup.everyone.items():
        spelt = family.spelt(name, {*lineup.names.values(), *lineup.everyone} - {name})
        lineup = lineup.seating(seat, [spelt if n == name else n for n in lineup.at(seat)])
    lineup, rules = family.with_help(lineup), arguments.rules_from(given)
    own = family.own_rules(lineup)
    header = header_for(lineup, settings, family.hints(lineup), given.seed, rules, own)
    with _evening(given, settings, simulated, family) as (_, menu):
        menu.play(header)


def _resume(given: Namespace) -> None:
    from voicegame.store import savefile

    complaints: list[str] = []
    found = savefile.latest_unfinished(complaints)
    if found is None:
        raise UserError(complaints[0] if complaints else "There is no unfinished game to resume.")
    simulated = _is_simulated(
        given, bool(found[1].header.setup.people or found[1].match.setup.people)
    )
    with _evening(given, startup.read_settings(), simulated, _family(simulated)) as (loop, menu):
        for complaint in complaints:
            loop.narrator.tell(
                f"{complaint} Here is the game before it.", "fault", Lasts.UNTIL_SAID
            )
        menu.resume(*found)


def _replay(given: Namespace) -> None:
    from voicegame.narration.narrator import print_lines
    from voicegame.store import savefile
    from voicegame.table.replay import replay

    saved = savefile.load(given.save)
    trace = Trace(given.trace, origin=0.0)
    replay(saved, trace, print_lines)
    trace.close()


def _hear(given: Namespace) -> None:
    from voicegame.cli.hear import hear
    from voicegame.input.menu_phrases import menu_with
    from voicegame.language.names import said_as

    names = tuple(name for each in given.names.values() for name in each)
    menu = menu_with(tuple(map(said_as, names)), (), names)
    phrasebook = menu if given.phrases == "menu" else games.phrasebook(given.phrases, given.names)
    if unknown := [words for words in given.expect if not phrasebook.begins_phrase(words)]:
        raise UserError(
            f"No phrase of {given.phrases} begins with {unknown[0]}, so it cannot be expected."
        )
    enrolled = dict(given.enrol)
    if len(enrolled) < len(given.enrol):
        raise UserError("Each seat takes one --enrol file, with all its shouts in it.")
    for heard in hear(
        given.file,
        phrasebook,
        seats=given.seats,
        enrol=enrolled,
        playback=given.playback,
        recognizer=given.recognizer,
        expected=given.expect,
        racers=given.racing,
        model=startup.read_settings().text(options.MODEL),
    ):
        print(json.dumps(heard_fields(heard)), flush=True)


def _demo(given: Namespace) -> None:
    from voicegame.cli.demo.show import run_demo

    run_demo(given.game, given.output, given.screen)


def _doctor(given: Namespace) -> int:
    ready = False
    with startup.live_loop(_for_this_run(startup.read_settings(), given), Trace()) as loop:
        from voicegame.cli.doctor import examine

        ready = examine(loop, given.output)
    return 0 if ready else 1


def _printed_progress() -> Callable[[float], None]:
    shown = -1

    def progress(share: float) -> None:
        nonlocal shown
        if int(share * 10) > shown:
            shown = int(share * 10)
            print(f"{shown * 10} percent.", flush=True)

    return progress


def _model(given: Namespace) -> None:
    from voicegame.cli import models

    if given.second:
        models.get_second(given.source, _printed_progress())
    elif given.source:
        models.get_vosk(given.source, _printed_progress())
    else:
        models.get_missing(_printed_progress)


def _narrator(given: Namespace) -> None:
    from voicegame.speech import voice_files

    source, progress = given.source, _printed_progress()
    model = voice_files.install_voice(source) if source else voice_files.download_voice(progress)
    settings = startup.read_settings()
    unstored = settings.change({options.VOICE.name: None}) if settings[options.VOICE] else ""
    print(f"The natural voice is installed in {model.parent}")
    print(unstored or "The narrator will use it from now on.")


_COMMANDS: dict[str | None, Callable[[Namespace], int | None]] = {
    None: _menu,
    "play": _play,
    "resume": _resume,
    "replay": _replay,
    "hear": _hear,
    "demo": _demo,
    "doctor": _doctor,
    "model": _model,
    "narrator": _narrator,
}
