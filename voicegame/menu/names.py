"""Asks for a player's name: typed, or spoken if it is one that the recogniser can pick out."""

from voicegame.dialog.asking import ask, meaning, with_words, yes_or_no
from voicegame.engine.rules import SEATS
from voicegame.room.inputs import UNKNOWN, Input, Said
from voicegame.room.loop import Loop

LONGEST_NAME = 20
# A short list is heard well, where open dictation would give a wrong name more often than not.
_SPOKEN_NAMES = """
    mom mum mommy mummy mama dad daddy papa grandma grandpa granny nana auntie uncle aaron adam
    aisha alex ali alice amelia amy anna ava ben carlos charlie charlotte chloe chris daniel
    david diego elena elijah ella emily emma ethan eva fatima george grace hannah harry henry
    isaac isabella ivy jack jacob james jessica john jose julia kate laura leo liam lily lucas
    lucy maria mark mary max maya mia michael mohammed nina noah oliver olivia omar oscar paul
    peter priya rachel rose ruby ryan sam sarah sophie theo thomas tom william zoe
"""
_HELP = "Say a common first name, or Mum, Dad or Grandma. Or type any name. Say no to skip."


def ask_name(loop: Loop, seat: str) -> str:
    """Empty for none."""

    def interpret(item: Input) -> tuple[tuple[str, bool]] | None:
        if meaning(item) in ("no", "enter", *SEATS):
            return (("", False),)
        if isinstance(item, Said) and item.intent.name in (UNKNOWN, "label"):
            name = tidy_name(item.intent.text)
            return ((name, item.source == "voice"),) if name else None
        return None

    question = f"{seat.capitalize()}, what's your name?"
    while True:
        name, spoken = ask(
            loop, question, interpret, _HELP, _HELP, with_words(loop, _SPOKEN_NAMES.split())
        )
        if not spoken or yes_or_no(loop, f"{name}?"):
            return name


def tidy_name(written: str) -> str:
    kept = "".join(char for char in written if char.isalnum() or char in " '-")
    name = " ".join(kept.split())[:LONGEST_NAME].strip(" '-")
    return name.title() if name.islower() else name
