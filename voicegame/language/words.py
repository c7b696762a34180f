"""From what was typed or recognised to plain words."""

import re
import unicodedata
from collections.abc import Mapping

from voicegame.engine.rules import SEATS
from voicegame.language.manners import FILLERS

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_LETTER = r"[^\W\d_]"
_GRUNTS = {"uh-huh": "yes", "uh huh": "yes", "mm-hmm": "yes", "uh-uh": "no", "nuh-uh": "no"}
_SPELLINGS = {
    **{f"{seat}{ending}": seat for seat in SEATS for ending in ("'s", "s")},
    **{str(digit): word for digit, word in enumerate(NUMBERS, 1)},
    "that'll": "that will",
    "there'll": "there will",
    "what're": "what are",
    "sweeties": "sweets",
    "what've": "what have",
    "what'd": "what did",
    "redraw": "draw",
    "repeating": "repeat",
    "saying": "say",
    "eggy": "egg",
    "gimme": "give me",
    "c'mon": "come on",
    "ya": "you",
    "u": "you",
    "em": "them",
    "pls": "please",
    "plz": "please",
    "okey": "okay",
    "dokey": "okay",
    "unpause": "resume",
}


def words_of(text: str, spellings: Mapping[str, str] | None = None) -> list[str]:
    """Forgives case, spaces, punctuation, digits and fillers."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u2019", "'")
    for typed, meant in {**_GRUNTS, **(spellings or {})}.items():
        if typed in plain:
            plain = re.sub(rf"(?<!{_LETTER}){re.escape(typed)}(?!{_LETTER})", meant, plain)
    tokens = re.findall(rf"{_LETTER}+(?:'{_LETTER}+)*|\d+", plain)
    words = " ".join(_SPELLINGS.get(token, token) for token in tokens).split()
    meant_words = [word for word in words if word not in FILLERS]
    # With nothing to speak of round it, "okay" is no filler but a yes.
    is_a_yes = {"okay", "ok"} & {*words} and {*meant_words} <= {"well", "then", "so"}
    return ["okay"] if is_a_yes else meant_words
