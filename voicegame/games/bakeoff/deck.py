"""Reads a recipe deck: ours, or a family's own."""

import re
from difflib import get_close_matches
from pathlib import Path

from voicegame.base.errors import UserError
from voicegame.base.usertext import plain, read_lines
from voicegame.games.bakeoff.cards import Card, WrittenCard
from voicegame.games.bakeoff.ingredients import face_of, read_ingredients
from voicegame.games.bakeoff.state import DICE

OUR_DECK = Path(__file__).with_name("deck.txt")
MOST_CARDS = 500
# Each Overbaked card in a row passes the turn within one move.
MOST_OVERBAKED = 50
MOST_BYTES = 100_000
_LONGEST_NAME = 40
_HEADINGS = {"solobake": "solo", "solo": "solo", "bakeoff": "bakeoff", "overbaked": "overbaked"}
_EXPECTED_HEADING = "expected the heading [Solo Bake], [Bake-Off] or [Overbaked]"


def read_deck(path: Path = OUR_DECK) -> list[WrittenCard]:
    cards: list[Card] = []
    kind = None
    for number, raw in enumerate(read_lines(path, "deck", MOST_BYTES), 1):
        line = plain(re.sub(r"(^|\s)#.*", "", raw))
        heading = None if re.search(r":.*[^\s:\]*=_-]", line) else _HEADINGS.get(_letters(line))
        try:
            if heading:
                kind = heading
            elif line.strip(" ,;"):  # A spreadsheet writes an empty row as commas.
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
    if kind is None or line.startswith("[") or _is_nearly_a_heading(line, kind):
        raise ValueError(_EXPECTED_HEADING)
    name, colon, ingredients = line.rpartition(":") if ":" in line else (line, "", "")
    name = name.strip()
    if _holds_a_recipe(name):
        raise ValueError("give each card a line of its own, with one colon")
    if not name or len(name) > _LONGEST_NAME:
        raise ValueError(f"a dessert needs a name of at most {_LONGEST_NAME} letters")
    recipe = read_ingredients(ingredients)
    if kind == "overbaked" and (recipe or _ends_in_ingredients(name)):
        raise ValueError("an Overbaked card has only a name, so put this under another heading")
    if kind != "overbaked" and not (colon and 1 <= len(recipe) <= DICE):
        raise ValueError(f"{name} needs a colon, then one to four ingredients")
    return Card(kind, name, recipe)


def _letters(line: str) -> str:
    return re.sub(r"\W", "", line.casefold())


def _is_nearly_a_heading(line: str, kind: str) -> bool:
    """Among Overbaked cards, which are only names, it would otherwise pass for one."""
    if line.partition(":")[2].strip():
        return False
    others = [heading for heading, its_kind in _HEADINGS.items() if its_kind != kind]
    letters = re.sub(r"(card|recipe|race)s?$", "", _letters(line))
    return bool(get_close_matches(letters, others, cutoff=0.8))


def _holds_a_recipe(name: str) -> bool:
    """A name may have a colon of its own, as in "Gran's best: apple pie"."""
    after_colon = name.partition(":")[2]
    return ";" in after_colon or any(map(face_of, re.findall(r"[^\W\d]+", after_colon)))


def _ends_in_ingredients(name: str) -> bool:
    """True of "Cake, egg, milk" and "Cake - egg", but not of "Burnt sugar"."""
    _, *rest = re.split(r"[,;=(]|\s[-\u2013\u2014]\s", name, maxsplit=1)
    try:
        return bool(read_ingredients("".join(rest)))
    except ValueError:
        return False
