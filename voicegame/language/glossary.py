"""What the game's own words mean."""

from collections.abc import Mapping, Sequence

from voicegame.language.words import words_of


class Glossary:
    """From entries such as `"bot | bots | robot": "A bot is ..."`, the strangest word first.

    Of two entries with the same word, the earlier has it.
    """

    def __init__(self, *parts: Mapping[str, str]) -> None:
        self.meanings: dict[str, str] = {}
        """By headword, which is the first word of an entry."""
        self.forms: dict[str, str] = {}
        """Every word, and its headword."""
        for words, meaning in (entry for part in parts for entry in part.items()):
            forms = (" ".join(words_of(word)) for word in words.split("|"))
            if new := [form for form in forms if form not in self.forms]:
                self.meanings[new[0]] = meaning
                self.forms |= dict.fromkeys(new, new[0])

    def asked_about(self, words: Sequence[str]) -> str | None:
        """The strangest of its words that a question holds, after any correction."""
        since = max((n for n, word in enumerate(words) if word in ("no", "sorry")), default=0)
        return self._strangest(words[since:]) or self._strangest(words)

    def explain(self, headword: str | None, last_said: str) -> str:
        """Its meaning, or else that of the strangest word that was last said."""
        return self.meanings.get(headword or self._strangest(words_of(last_said)) or "", _WHICH)

    def _strangest(self, words: Sequence[str]) -> str | None:
        said = f" {' '.join(words)} "
        return next((head for form, head in self.forms.items() if f" {form} " in said), None)


_WHICH = "Which word? Ask like this: what's a bot?"

EVERYWHERE = {
    "ladder | rung | rungs": "On the ladder you play alone against six bots in turn, each"
    " stronger than the last. Each is a rung.",
    "earpiece": "An earpiece is an earphone that you pass round, so that only you hear your cards.",
    "screen reader mode | screen reader": "In screen-reader mode your screen reader says my"
    " lines, and my own voice is off.",
    "read back | reading back": "I read a spoken move back and wait for a yes, in case I misheard.",
    "house rules | house rule": "House rules are the ones that you can change. Say settings.",
    "young child | extra help": "A young child gets help: more time, a head start and a lucky die"
    " in Bake-Off, and more health and a suggested move in Game of Sugar.",
    "strength | gentle | steady | sharp": "A gentle bot is easy to beat, a steady one is a fair"
    " match, and a sharp one is hard.",
    "tutorial": "The tutorial is a short game that teaches you as you play.",
    "quick game": "A quick game takes five to eight minutes.",
    "whole game | full game": "A whole game takes about a quarter of an hour.",
    "bot | bots | robot | robots": "A bot is a player that the computer plays. It gets no peeks,"
    " and no luckier dice.",
    "guest | guests": "A guest plays with no name, goes by their colour, and is not remembered.",
    "records | record | family record": "Records are each person's wins and bests, which I keep.",
    "narration | narrator": "I'm the narrator. Full narration says more, and brief says less.",
    "undo": "Undo takes back your last move, if it showed nobody anything new.",
    "skip | skipping | pass": "To skip is to give up your turn.",
    "seat | seats | colour | color": "Each player has a seat, known by its colour: red, blue,"
    " green or yellow. Play goes round in that order.",
}
"""Words of the menus, and of every game."""
