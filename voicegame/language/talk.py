"""Samples of what players say to each other, about the moves of one phrasebook."""

from importlib.resources import files
from itertools import islice
from random import Random

from voicegame.engine.rules import SEATS
from voicegame.language.phrasebook import Phrasebook
from voicegame.language.templates import compile_template
from voicegame.language.usage import walks
from voicegame.language.words import words_of

_SAMPLES_OF_A_LINE = 16


def talk(book: Phrasebook) -> list[str]:
    phrases = book.phrases
    moves = [phrase for phrase in phrases if phrase.personal or phrase.common]
    examples = [" ".join(words_of(text)) for p in moves if not p.answer for text in p.examples[:3]]
    names = {name for phrase in phrases for name in phrase.lists.get("seat", ())} or set(SEATS)
    things = {word for p in moves for word in p.lists.get(p.things, ())}
    listed = {"move": examples or ["go"], "name": sorted(names), "thing": sorted(things) or ["one"]}
    lists = {name: dict(zip(words, words, strict=True)) for name, words in listed.items()}
    lines = files(__package__).joinpath("talk.txt").read_text("utf-8").splitlines()
    starts = [compile_template(line, "", lists) for line in lines if not line.startswith("#")]
    luck = Random(0)
    samples = (text for start in starts for text in islice(walks(start, luck), _SAMPLES_OF_A_LINE))
    return [text for text in samples if not book.parse(text)]
