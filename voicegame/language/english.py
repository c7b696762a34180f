"""Small pieces of spoken English."""

from collections.abc import Iterable

from voicegame.language.phrasebook import NUMBERS


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def number(count: int) -> str:
    return NUMBERS[count - 1] if 1 <= count <= len(NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    minutes, rest = divmod(max(0, round(seconds)), 60)
    if seconds < 100:
        return counted(60 * minutes + rest, "second")
    return counted(minutes, "minute") + (f" {counted(rest, 'second')}" if rest else "")
