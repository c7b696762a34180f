"""The settings file: flat TOML, read a line at a time so that a mistake costs only its line."""

import contextlib
import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path

from voicegame import games
from voicegame.base.errors import UserError, reason
from voicegame.base.files import changing, clear_drafts, write_whole
from voicegame.base.usertext import plain, read_lines
from voicegame.contract.game import Option, Value
from voicegame.engine.rules import SEATS
from voicegame.language.english import listed

MOST_BYTES = 64_000
_LONGEST_TEXT = 300
_HEADING = "# voicegame settings. A line that is left out has its usual value."
_QUOTED = re.compile(
    r"""(["\u201c\u201d\u201e].*?["\u201c\u201d]|['\u2018].*?['\u2019])(\s*#.*)?"""
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_SWITCH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}

RATE = Option(
    "rate",
    "speed",
    190,
    (
        *(("slowest", 130), ("slow", 160), ("normal", 190)),
        *(("fast", 240), ("very fast", 310), ("fastest", 400)),
    ),
    limits=(80, 400),
)
VOLUME = Option(
    "volume",
    "volume",
    80,
    (("softest", 20), ("soft", 40), ("medium", 60), ("loud", 80), ("loudest", 100)),
    limits=(10, 100),
)
VOICE = Option("voice", "voice", "", free_text=True)
"""Empty for the natural voice, if it is there. Otherwise one of the system's, or `SYSTEM_VOICE`."""
SYSTEM_VOICE = "system"
NARRATION = Option("narration", "narration", "brief", (("brief", "brief"), ("full", "full")))
BOT_TURNS = Option(
    "bot_turns",
    "bots' turns",
    "brief when alone",
    tuple((choice, choice) for choice in ("brief when alone", "always brief", "always in full")),
)
READ_BACK = Option("read_back", "reading spoken moves back", True)
SCREEN_READER = Option("screen_reader", "screen-reader mode", False)
HEADPHONES = Option("headphones", "screen reader on headphones", False)
MICROPHONE_KEY = Option("microphone_key", "listening only after the Tab key", False)
MICROPHONE = Option("microphone", "microphone", "", free_text=True)
SPEAKER = Option("speaker", "speaker", "", free_text=True)
EARPIECE = Option("earpiece", "earpiece for secret hands", "", free_text=True)
SEAT_MICROPHONES = Option("seat_microphones", "a microphone each", "", free_text=True)
KNOW_VOICES = Option("know_voices", "knowing shouters by voice", False)
MODEL = Option("model", "Vosk model", "", free_text=True)
GENERAL = (
    *(RATE, VOLUME, VOICE, NARRATION, READ_BACK, SCREEN_READER, HEADPHONES, MICROPHONE_KEY),
    *(BOT_TURNS, MICROPHONE, SPEAKER, EARPIECE, SEAT_MICROPHONES, KNOW_VOICES, MODEL),
)


def names_of(option: Option) -> list[str]:
    return [option.name, *(f"{option.name}_{seat}" for seat in SEATS if option.per_seat)]


class Settings:
    def __init__(self, file: Path | None, options: Iterable[Option]) -> None:
        """With no file, the usual values and nothing stored."""
        self._file = file
        self._options = {name: option for option in options for name in names_of(option)}
        self._values, self.mistakes, _ = self._read()
        if file:
            clear_drafts(file)

    def __getitem__(self, option: Option) -> Value:
        return self._values.get(option.name, option.default)

    def number(self, option: Option) -> int:
        return round(float(self[option]))

    def text(self, option: Option) -> str:
        return str(self[option])

    def house_rules(self, options: Iterable[Option]) -> dict[str, Value]:
        rules: dict[str, Value] = {}
        for option in options:
            own = {name: self._values[name] for name in names_of(option) if name in self._values}
            rules |= {option.name: option.default, **own}
        return rules

    def override(self, option: Option, value: Value) -> None:
        """For this run only."""
        self._values[option.name] = value

    def change(self, changes: Mapping[str, Value | None]) -> str:
        """Apply and store; None restores the usual value. Returns why it was not stored, if so."""
        merged = {**self._values, **changes}
        self._values = {name: value for name, value in merged.items() if value is not None}
        if self._file is None:
            return ""
        try:
            with changing(self._file):
                # Read afresh: a person or another copy may have changed it, and that must stay.
                _, mistakes, lines = self._read()
                if mistakes:
                    return f"It won't be remembered until the file is mended. {mistakes[0]}"
                for name, value in changes.items():
                    lines = _with_setting(lines or [_HEADING], name, value)
                write_whole(self._file, "\n".join(lines) + "\n")
        except OSError as error:
            return f"It won't be remembered: {reason(error)}."
        return ""

    def _read(self) -> tuple[dict[str, Value], list[str], list[str]]:
        values: dict[str, Value] = {}
        mistakes = []
        try:
            present = self._file is not None and self._file.exists()
            lines = (
                read_lines(self._file, "settings file", MOST_BYTES)
                if self._file and present
                else []
            )
        except (UserError, OSError) as error:
            return {}, [str(error)], []
        while lines and not lines[-1].strip():
            lines.pop()
        for_someone = False
        for number, line in enumerate(lines, 1):
            try:
                if heading := _heading(line):
                    for_someone = heading not in ("settings", "general", "voicegame", *games.NAMES)
                    raise ValueError("expected a name, an equals sign and a value, and no heading")
                entry = self._entry(line)
                option = entry and self._options[entry[0]]
                if entry and option and option.per_seat and for_someone and entry[0] == option.name:
                    raise ValueError(f"under a heading, say whose it is, as in {option.name}_red")
                if entry and values.setdefault(*entry) != entry[1]:
                    raise ValueError(f"{entry[0]} was already set on an earlier line")
            except ValueError as mistake:
                mistakes.append(f"Line {number} of the settings file: {mistake}.")
        return values, mistakes, lines

    def _entry(self, line: str) -> tuple[str, Value] | None:
        if not plain(line) or plain(line).startswith("#"):
            return None
        if "=" not in line:
            raise ValueError("expected a name, an equals sign and a value")
        name = _name_in(line)
        if name not in self._options:
            raise ValueError(f"there is no setting called {name[:30]}")
        return name, _checked(self._options[name], _bare(line.partition("=")[2])[0])


def _name_in(line: str) -> str:
    return re.sub(r"[ -]+", "_", plain(line.partition("=")[0]).strip("\"'").casefold())


def _heading(line: str) -> str:
    """The letters of "[red]", "[Ada]" or "Red:", under which settings seem to be one player's."""
    words = plain(line.partition("#")[0]).casefold()
    marked = words.startswith("[") or words.endswith(":") or words in SEATS
    return re.sub(r"\W", "", words) if marked and "=" not in words else ""


def _bare(written: str) -> tuple[str, str]:
    """A value without its quotes, and the comment after it."""
    written = written.strip()
    for end in [*(mark.start() for mark in re.finditer(r"\s*#", written)), len(written)]:
        with contextlib.suppress(tomllib.TOMLDecodeError, RecursionError):
            value = tomllib.loads(f"value = {written[:end]}")["value"]
            # A Windows path with single backslashes is not the escapes that TOML takes it for.
            if isinstance(value, str) and not _CONTROL.search(value):
                return value.strip(), written[end:]
            break
    if quoted := _QUOTED.fullmatch(written):
        return quoted[1][1:-1].strip(), quoted[2] or ""
    value, mark, comment = written.partition("#")
    return plain(value), f"  {mark}{comment}" if mark else ""


def _checked(option: Option, written: str) -> Value:
    plain_letters = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)_(?=\d)", "", written))
    word = " ".join(plain_letters.casefold().replace("_", " ").split()).rstrip(".")
    if option.free_text:
        if len(written) > _LONGEST_TEXT or _CONTROL.search(written):
            raise ValueError(f"{option.name} must be plain text of {_LONGEST_TEXT} letters at most")
        if option is SEAT_MICROPHONES:
            channel_seats(written)
        return written
    if isinstance(option.default, bool):
        if word not in _SWITCH:
            raise ValueError(
                f"{option.name} must be true or false, not {plain(written)[:20] or 'empty'}"
            )
        return _SWITCH[word]
    for _, value in option.choices:
        if word == str(value).casefold().replace("_", " "):
            return value
    allowed = [
        str(value) for _, value in option.choices if isinstance(value, str) or not option.limits
    ]
    if option.limits:
        low, high = option.limits
        # A decimal comma is common; one before three digits might mean thousands.
        if re.fullmatch(r"\+?(\d{1,6}|\d{0,6}\.\d+|\d{1,6},\d{1,2})", word):
            number = float(word.replace(",", "."))
            fractions = any(isinstance(value, float) for _, value in option.choices)
            if low <= number <= high and (fractions or number.is_integer()):
                return int(number) if number.is_integer() else number
        allowed.append(f"a number from {low:g} to {high:g}")
    raise ValueError(
        f"{option.name} must be {listed(allowed, 'or')}, not {plain(written)[:20] or 'empty'}"
    )


def channel_seats(written: str) -> list[str | None]:
    """The seat of each input channel, from "red, none, blue"."""
    words = re.findall(r"\w+", written.casefold())
    seats = [word for word in words if word != "none"]
    if not set(seats) <= set(SEATS) or len(set(seats)) < len(seats):
        raise ValueError("seat_microphones must list each colour once, such as red, blue")
    return [None if word == "none" else word for word in words]


def _with_setting(lines: list[str], name: str, value: Value | None) -> list[str]:
    places = [index for index, line in enumerate(lines) if _name_in(line) == name]
    others = [line for index, line in enumerate(lines) if index not in places]
    if value is not None:
        comment = _bare(lines[places[0]].partition("=")[2])[1] if places else ""
        line = f"{name} = {json.dumps(value, ensure_ascii=False)}{comment}"
        others.insert(places[0] if places else len(others), line)
    return others
