"""Text that people wrote: files as editors save them, and words that must stay only words."""

import json
import re
import unicodedata
from pathlib import Path

from voicegame.base.errors import UserError, reason

# How rich text, Word, Pages, OpenDocument and PDF files begin.
_WORD_PROCESSORS = ("{\\rtf", "PK\x03\x04", "\xd0\xcf\x11", "%PDF-")


def plain(text: str) -> str:
    """One line with no control or invisible characters, so nothing can act as a terminal escape."""
    spaced = re.sub(r"\x1b\[[0-?]*[ -/]*[@-~]|\s", " ", text)
    visible = "".join(char for char in spaced if not unicodedata.category(char).startswith("C"))
    return " ".join(visible.split())


def read_lines(path: Path, what: str, most_bytes: int) -> list[str]:
    """A text file's lines, in UTF-8, UTF-16 or Windows' legacy encoding, with any line ends."""
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"The {what} {path.name} is not an ordinary file.")
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"The {what} {path} cannot be read: {reason(error)}.") from None
    if len(raw) > most_bytes:
        raise UserError(f"The {what} {path.name} is larger than {most_bytes // 1000} kilobytes.")
    text = _decoded(raw)
    if text.startswith(_WORD_PROCESSORS):
        raise UserError(f"The {what} {path.name} is a formatted document; save it as plain text.")
    return re.split(r"\r\n|\r|\n", text)


def _decoded(raw: bytes) -> str:
    try:
        return raw.decode(json.detect_encoding(raw))  # Any Unicode encoding, marked or not.
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")
