"""Bake-Off's own options on the command line."""

import math

from voicegame.contract.game import QUICK, Mode, ModeFlag, RuleFlag, Value

_LONGEST_TIMER = 86_400


def _timer(word: str) -> float | str:
    if word.strip().casefold() == "off":
        return "off"
    try:
        seconds = float(word)
    except ValueError:
        seconds = math.nan
    if not 1 <= seconds <= _LONGEST_TIMER:
        raise ValueError(f"{word!r} is not off, or 1 to {_LONGEST_TIMER} seconds")
    return int(seconds) if seconds.is_integer() else seconds


def _timer_clash(timer: Value, mode: Mode) -> str:
    if mode.name == "challenge":
        return "A --challenge is always three minutes, so leave out --timer."
    if mode.name == "oven" and timer == "off":
        return "Hot Oven needs a timer, so give --timer a number of seconds."
    clashes = mode.name == "practice" and timer != "off"
    return "There is no timer in --practice, so leave out --timer." if clashes else ""


FLAGS = (
    RuleFlag("timer", "the Bake-Off turn", "SECONDS|off", _timer, _timer_clash),
    QUICK,
    ModeFlag("practice", "Solo Bake cards only, and no timer"),
    ModeFlag("oven", "Hot Oven: serve what you have baked, or risk another card"),
    ModeFlag("challenge", "one to four people against one clock"),
)
