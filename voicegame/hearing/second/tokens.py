"""The part of Whisper's vocabulary that the adapted model writes in."""

import json
import re
from collections.abc import Container, Iterable
from pathlib import Path

SPACE = "\u0120"
END = "<|endoftext|>"
_EARLIER = "<|startofprev|>"
_START = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_PLAIN = re.compile(rf"{SPACE}?[a-z']+|,")


def kept_tokens(tokenizer: Path) -> dict[str, int]:
    """Lower-case pieces and the comma, then the special tokens, each with Whisper's number.

    Leaving out the rest halves the cost of the output layer. CTranslate2 finds the special
    tokens by their order.
    """
    listing = json.loads(tokenizer.read_bytes())
    plain = {text: n for text, n in listing["model"]["vocab"].items() if _PLAIN.fullmatch(text)}
    special = {token["content"]: token["id"] for token in listing["added_tokens"]}
    untimed = {text: n for text, n in special.items() if n <= special[_START[-1]]}
    return dict(sorted((plain | untimed).items(), key=lambda token: token[1]))


def text_of(tokens: Iterable[str]) -> str:
    return "".join(tokens).replace(SPACE, " ").strip()


def prompt(names: Iterable[str], vocabulary: Container[str]) -> list[str]:
    """What the model is given before it writes. Names that it is shown, it hears and spells."""
    rest, tokens = "".join(f" {name}" for name in names).replace(" ", SPACE), []
    while rest:
        piece = next((rest[:n] for n in range(len(rest), 0, -1) if rest[:n] in vocabulary), "")
        tokens += [piece] if piece else []
        rest = rest[len(piece) or 1 :]
    return [_EARLIER, *tokens, *_START] if tokens else list(_START)
