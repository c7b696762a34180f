"""Text that people wrote: files as editors save them, and words that must stay only words."""

import codecs
import re
import unicodedata
from pathlib import Path

from voicegame.base.errors import UserError, reason


def plain(text: str) -> str:
    """One line with no control or invisible characters, so nothing can act as a terminal escape."""
    spaced = re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]|\s", " ", text)
    visible = "".join(char for char in spaced if not unicodedata.category(char).startswith("C"))
    return " ".join(visible.split())


def read_lines(path: Path, what: str, most_bytes: int) -> list[str]:
    """Takes UTF-8, UTF-16 and Windows' legacy encoding, with any line ends."""
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"The {what} {path.name} is not an ordinary file.")
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"The {what} {path} cannot be read: {reason(error)}.") from None
    if len(raw) > most_bytes:
        raise UserError(f"The {what} {path.name} is larger than {most_bytes // 1000} kilobytes.")
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = raw.decode("utf-16", errors="replace")
    else:
        try:
            text = raw.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = raw.decode("cp1252", errors="replace")
    return re.split(r"\r\n|\r|\n", text)
