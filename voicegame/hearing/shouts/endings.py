"""How a text of a race would go on, where only its beginning was read."""

from collections import defaultdict
from collections.abc import Sequence

from voicegame.hearing.recognizers.grammars import Shout
from voicegame.hearing.second.branches import Branch

ANY_CHEER = "oh"
"""What the model writes for any words before the first shout."""


def is_open(branch: Branch, shout: Shout) -> bool:
    """Whether it may be a shout, and its beginning does not say whose."""
    *before, last = _words(branch)
    if shout.cry in branch.instead_of and any(word in shout.seats for word in before):
        return False
    meant = _completions(last, shout)
    if shout.cry in branch.instead_of and len(meant) == 1:
        return meant == [shout.cry] and not before
    return bool(meant) or last in (ANY_CHEER, ",")


def texts_of(branches: Sequence[Branch], shout: Shout) -> dict[str, float]:
    """With their chances. The whole texts come first, as only they tell how many shouted."""
    texts: dict[str, float] = defaultdict(float)
    for branch in sorted(branches, key=lambda each: each.text != each.instead_of):
        if (text := branch.text if branch.is_whole else _ended(branch, shout)) is not None:
            texts[text] += branch.chance
    return texts


def _ended(branch: Branch, shout: Shout) -> str | None:
    """None if there is no telling."""
    *words, last = _words(branch)
    meant = _completions(last, shout)
    text = " ".join([*words, meant[0] if len(meant) == 1 else last]).replace(" ,", ",")
    if text.endswith(shout.cry) or shout.cry not in branch.instead_of:
        return text
    if any(word in shout.seats for word in text.replace(",", "").split()):
        return f"{text} {shout.cry}"
    is_other_talk = not (meant or words[:1] == [ANY_CHEER] or last == ANY_CHEER)
    return text if is_other_talk or shout.cry in text else None


def _completions(begun: str, shout: Shout) -> list[str]:
    """The cry, and a name of each seat, that begin so."""
    names = {seat: name for name, seat in shout.seats.items() if name.startswith(begun)}
    return [*names.values(), *[shout.cry] * shout.cry.startswith(begun)]


def _words(branch: Branch) -> list[str]:
    return branch.text.replace(",", " ,").split() or [""]
