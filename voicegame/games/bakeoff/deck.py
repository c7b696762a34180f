"""Reads a recipe deck: ours, or a family's own."""

import re
from pathlib import Path

from voicegame.base.errors import UserError
from voicegame.base.usertext import plain, read_lines
from voicegame.games.bakeoff.cards import Card, WrittenCard
from voicegame.games.bakeoff.state import DICE, FACES

OUR_DECK = Path(__file__).with_name("deck.txt")
MOST_CARDS = 500
# Each Overbaked card in a row passes the turn within one move.
MOST_OVERBAKED = 50
MOST_BYTES = 100_000
_LONGEST_NAME = 40
_HEADINGS = {"solobake": "solo", "solo": "solo", "bakeoff": "bakeoff", "overbaked": "overbaked"}
_COUNTS = {"1": 1, "2": 2, "3": 3, "4": 4, "one": 1, "two": 2, "three": 3, "four": 4}


def read_deck(path: Path = OUR_DECK) -> list[WrittenCard]:
    cards: list[Card] = []
    kind = None
    for number, raw in enumerate(read_lines(path, "deck", MOST_BYTES), 1):
        line = plain(re.sub(r"(^|\s)#.*", "", raw))
        heading = _HEADINGS.get(re.sub(r"\W", "", line.casefold()))
        try:
            if heading:
                kind = heading
            elif line:
                cards.append(_card(line, kind))
        except ValueError as mistake:
            raise UserError(f"Line {number} of the deck {path.name}: {mistake}.") from None
    if not any(card.recipe for card in cards):
        raise UserError(f"The deck {path.name} has no Solo Bake or Bake-Off card.")
    if len(cards) > MOST_CARDS:
        raise UserError(f"The deck {path.name} has more than {MOST_CARDS} cards.")
    if sum(not card.recipe for card in cards) > MOST_OVERBAKED:
        raise UserError(f"The deck {path.name} has more than {MOST_OVERBAKED} Overbaked cards.")
    return [card.written() for card in cards]


def _card(line: str, kind: str | None) -> Card:
    if kind is None or line.startswith("["):
        raise ValueError("expected the heading [Solo Bake], [Bake-Off] or [Overbaked]")
    name, colon, ingredients = line.rpartition(":") if ":" in line else (line, "", "")
    name = name.strip()
    if not name or len(name) > _LONGEST_NAME:
        raise ValueError(f"a dessert needs a name of at most {_LONGEST_NAME} letters")
    recipe = _recipe(ingredients)
    if kind == "overbaked" and recipe:
        raise ValueError("an Overbaked card has only a name")
    if kind != "overbaked" and not (colon and 1 <= len(recipe) <= DICE):
        raise ValueError(f"{name} needs a colon, then one to four ingredients")
    return Card(kind, name, recipe)


def _recipe(ingredients: str) -> tuple[str, ...]:
    faces: list[str] = []
    count = None
    for word in re.findall(r"\w+", ingredients.casefold()):
        if word.removesuffix("s") in FACES:
            faces += [word.removesuffix("s")] * (count or 1)
            count = None
        elif word in _COUNTS and count is None:
            count = _COUNTS[word]
        elif word != "and":
            raise ValueError(f"{word[:20]} is not one of {', '.join(FACES)}")
    if count:
        raise ValueError("a number needs an ingredient after it")
    return tuple(faces)
