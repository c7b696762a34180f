"""The command line."""

import argparse
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NoReturn

from voicegame import games
from voicegame.base.errors import UserError
from voicegame.contract.game import Mode, ModeFlag, RuleFlag, Value
from voicegame.engine.rules import SEATS, STRENGTHS, Data
from voicegame.language.english import listed
from voicegame.language.names import tidy_name
from voicegame.store.lineup import MOST_IN_A_SEAT, Lineup


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[:1].upper()}{message[1:].rstrip('.')}.")


def parse(arguments: list[str] | None) -> argparse.Namespace:
    description = "Two kitchen-table games played by talking. With no command: the spoken menu."
    parser = _Parser("voicegame", description=description, allow_abbrev=False)
    parser.set_defaults(text=False, trace=None, screen=False, screen_reader=False, phones=None)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    play = command("play", "go straight into a game")
    play.add_argument("game", choices=games.NAMES)
    play.add_argument("--players", type=_seats, metavar="SEATS", help="people, such as red,blue")
    play.add_argument("--bots", type=_seats, default=[], metavar="SEATS", help="seats of bots")
    play.add_argument("--strength", choices=STRENGTHS, default="steady", help="of the bots")
    play.add_argument("--first", type=_seat, metavar="SEAT", help="who starts")
    play.add_argument("--seed", type=int, metavar="N", help="makes the game repeatable")
    for game_flag in _flags():
        _add_flag(play, game_flag)
    resume = command("resume", "go on with the latest unfinished game")
    replay = command("replay", "print a saved game's narration")
    replay.add_argument("save", type=Path)
    demo = command("demo", "listen to synthetic players, really recognised")
    demo.add_argument("game", choices=games.NAMES, nargs="?", default=games.NAMES[0])
    demo.add_argument("--output", type=Path, metavar="FILE.wav", help="write it, rather than play")
    doctor = command("doctor", "check the speaker, microphone, voice and model")
    doctor.add_argument(
        "--report", dest="output", type=Path, metavar="FILE", help="write down what it found"
    )
    model = command("model", "download the speech models, or install your own copy")
    model.add_argument("source", nargs="?", metavar="FOLDER_OR_ZIP", help="your own copy")
    model.add_argument("--second", action="store_true", help="only the second model, Whisper")
    narrator = command("narrator", "download the natural voice, or install a Piper voice")
    narrator.add_argument("source", nargs="?", metavar="FILE.onnx")
    hear = command("hear", "print the commands in a recording")
    hear.add_argument("file", type=Path)
    hear.add_argument("--phrases", choices=("menu", *games.NAMES), required=True)
    hear.add_argument("--seats", type=_seats, default=[], help="the seat of each channel")
    hear.add_argument(
        "--enrol",
        type=_enrolment,
        action="append",
        default=[],
        metavar="SEAT=FILE",
        help="that seat shouting a few times",
    )
    hear.add_argument("--playback", type=Path, metavar="FILE", help="what the speaker played")
    hear.add_argument(
        "--expect",
        type=_beginnings,
        default=[],
        metavar="WORDS",
        help="what the game is waiting for, such as roll,keep",
    )
    hear.add_argument("--racing", type=_seats, default=[], metavar="SEATS", help="who may shout")
    for owner in (play, hear):
        owner.add_argument(
            "--names",
            type=_names,
            default={},
            metavar="SEAT=NAME,...",
            help="such as red=Dad,blue=Mum, or red=Theo+Grandma to share a seat",
        )
    hear.add_argument("--recognizer", choices=("vosk", "pocketsphinx"))

    def flag(name: str, summary: str, *owners: argparse.ArgumentParser) -> None:
        for owner in owners:
            owner.add_argument(name, action="store_true", default=argparse.SUPPRESS, help=summary)

    flag("--text", "no sound: type commands, read the narration", parser, play, resume)
    flag("--screen", "serve the large-print page", parser, play, resume, demo)
    flag("--screen-reader", "let your screen reader speak the game", parser, play, resume, doctor)
    for owner in (parser, play, resume):
        owner.add_argument(
            "--phones",
            nargs="?",
            const="",
            default=argparse.SUPPRESS,
            metavar="ADDRESS",
            help="serve seats to phones, on the home network or on this address",
        )
    for owner in (parser, play, resume, replay):
        owner.add_argument(
            "--trace", type=Path, metavar="FILE", default=argparse.SUPPRESS, help="write the trace"
        )
    return parser.parse_args(arguments)


def rules_from(given: argparse.Namespace) -> Data:
    """The house rules that flags set."""
    values = {f.name: getattr(given, f.name) for f in _flags() if isinstance(f, RuleFlag)}
    return {name: value for name, value in values.items() if value is not None}


def lineup_from(given: argparse.Namespace) -> Lineup:
    game = games.load(given.game)
    mode = _mode_from(given, game)
    people, bots = given.players or [], given.bots
    if not people and not bots:
        people, bots = list(SEATS[:1]), SEATS[1 : mode.fewest]
    if both := set(people) & set(bots):
        raise UserError(f"The seat {min(both)} is in both --players and --bots.")
    lineup = Lineup(game.name, mode.name, people, dict.fromkeys(bots, given.strength))
    if not mode.fewest <= len(lineup.seats) <= mode.most:
        raise UserError(
            f"{game.title} needs {mode.fewest} to {mode.most} seats, from --players and --bots."
        )
    if absent := set(given.names) - set(lineup.seats):
        raise UserError(f"The seat {min(absent)} has a name in --names, but is not playing.")
    for seat, names in given.names.items():
        if names[1:] and seat in bots:
            raise UserError(f"The seat {seat} has two names in --names, but is a bot's.")
        lineup = lineup.seating(seat, names)
    lineup.first = given.first or lineup.seats[0]
    if lineup.first not in lineup.seats:
        raise UserError(f"The seat {lineup.first} cannot go --first, as it is not playing.")
    return lineup


def _seat(word: str) -> str:
    if word.strip().casefold() not in SEATS:
        raise argparse.ArgumentTypeError(f"{word.strip()!r} is not {listed(SEATS, 'or')}")
    return word.strip().casefold()


def _seats(words: str) -> list[str]:
    seats = [_seat(word) for word in words.replace(",", " ").split() or [""]]
    if twice := next((seat for seat in seats if seats.count(seat) > 1), None):
        raise argparse.ArgumentTypeError(f"{twice} is named twice")
    return seats


def _flags() -> list[ModeFlag | RuleFlag]:
    """Of every game. Games that share a flag's name share its meaning."""
    flags = (flag for name in games.NAMES for flag in games.load(name).flags)
    return list({flag.name: flag for flag in flags}.values())


def _add_flag(play: argparse.ArgumentParser, flag: ModeFlag | RuleFlag) -> None:
    if isinstance(flag, ModeFlag):
        play.add_argument(f"--{flag.name}", action="store_true", help=flag.help)
    else:
        read = partial(_rule_value, flag)
        play.add_argument(f"--{flag.name}", type=read, metavar=flag.metavar, help=flag.help)


def _rule_value(flag: RuleFlag, word: str) -> Value:
    try:
        return flag.read(word)
    except ValueError as mistake:
        raise argparse.ArgumentTypeError(str(mistake)) from None


def _mode_from(given: argparse.Namespace, game: games.AnyGame) -> Mode:
    named = [f.name for f in _flags() if isinstance(f, ModeFlag) and getattr(given, f.name)]
    rules, own = rules_from(given), {flag.name for flag in game.flags}
    if foreign := [name for name in (*named, *rules) if name not in own]:
        raise UserError(f"{game.title} has no --{foreign[0]}.")
    if "quick" in named and named[1:]:
        raise UserError(f"Choose {listed((f'--{name}' for name in named), 'or')}, not both.")
    mode = next((mode for mode in game.modes if mode.name in named), game.modes[0])
    for flag in game.flags:
        is_set = flag.name in rules
        if is_set and isinstance(flag, RuleFlag) and (clash := flag.clash(rules[flag.name], mode)):
            raise UserError(clash)
    return mode


def _names(given: str) -> dict[str, list[str]]:
    seats: dict[str, list[str]] = {}
    for entry in given.split(","):
        word, _, written = entry.partition("=")
        if not all(names := [tidy_name(name) for name in written.split("+")]):
            raise argparse.ArgumentTypeError(f"{entry.strip()!r} is not like red=Dad")
        if (seat := _seat(word)) in seats:
            raise argparse.ArgumentTypeError(f"{seat} is named twice")
        if len(names) > MOST_IN_A_SEAT:
            raise argparse.ArgumentTypeError(f"only two people can share {seat}")
        for name in names:
            if clash := games.name_clash(name, chain(*seats.values())):
                raise argparse.ArgumentTypeError(f"{name} {clash}, so use a nickname")
            seats.setdefault(seat, []).append(name)
    return seats


def _beginnings(given: str) -> list[str]:
    return [words.strip() for words in given.split(",") if words.strip()]


def _enrolment(given: str) -> tuple[str, Path]:
    seat, _, file = given.partition("=")
    if not file:
        raise argparse.ArgumentTypeError(f"{given!r} is not like red=FILE")
    return _seat(seat), Path(file).expanduser()
