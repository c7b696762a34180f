"""The part of Whisper's vocabulary that the adapted model writes in."""

import json
import re
from pathlib import Path

SPACE = "\u0120"
END = "<|endoftext|>"
PROMPT = ("<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>")
_PLAIN = re.compile(rf"{SPACE}?[a-z']+|,")


def kept_tokens(tokenizer: Path) -> dict[str, int]:
    """Lower-case pieces and the comma, then the special tokens, each with Whisper's number.

    Leaving out the rest halves the cost of the output layer. CTranslate2 finds the special
    tokens by their order.
    """
    listing = json.loads(tokenizer.read_bytes())
    plain = {text: n for text, n in listing["model"]["vocab"].items() if _PLAIN.fullmatch(text)}
    special = {token["content"]: token["id"] for token in listing["added_tokens"]}
    untimed = {text: n for text, n in special.items() if n <= special[PROMPT[-1]]}
    return dict(sorted((plain | untimed).items(), key=lambda token: token[1]))
