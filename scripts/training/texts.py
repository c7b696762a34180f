"""What the synthetic voices say."""

import re
from collections import defaultdict
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

import pocketsphinx

from scripts.training import wordings
from scripts.training.walks import walks
from voicegame import games
from voicegame.engine.rules import SEATS
from voicegame.input.menu_phrases import MENU
from voicegame.language.phrasebook import Phrasebook
from voicegame.menu.names import COMMON_NAMES

_COMMONEST, _NEAR_AMONG = 2500, 12000
_WALKS_OF_A_PHRASE, _MOST_WORDS = 12, 22
_MANNERS = ("{0}", "{0}", "{0}", "{0}", "um, {0}", "{0}, please", "okay, {0}", "uh, {0}")
_DENIALS = ("don't {0}", "do not {0}", "never {0}", "if i {0}", "you should {0}", "i can't {0}")


def _books() -> list[Phrasebook]:
    return [*map(games.phrasebook, games.NAMES), MENU]


def written(text: str) -> str:
    """As the model should write it."""
    return " ".join(re.findall(r"[a-z]+(?:'[a-z]+)*", text.lower()))


def _examples() -> list[str]:
    return sorted({written(e) for book in _books() for p in book.phrases for e in p.examples})


@cache
def lone_commands() -> list[str]:
    return [text for text in _examples() if " " not in text]


@cache
def phrases() -> list[str]:
    """The manual's examples."""
    return [text for text in _examples() if " " in text]


@cache
def sentences() -> list[str]:
    """Everyday wordings, family remarks, the phrases' other forms, and their denials."""
    luck = Random(0)
    found = [said for book in _books() for _, said in wordings.wordings_for(book)]
    found += wordings.table_talk()[::2]
    for phrase in dict.fromkeys(p for book in _books() for p in book.phrases if p.start.nodes):
        found += islice(walks(phrase.start, luck), _WALKS_OF_A_PHRASE)
        for text in phrase.examples * 2:
            named = " ".join(luck.choice(COMMON_NAMES) if w in SEATS else w for w in text.split())
            found.append(luck.choice(_MANNERS).format(named))
        if phrase.personal or phrase.common:
            found += [luck.choice(_DENIALS).format(text) for text in phrase.examples[:3]]
    found += [", ".join([word] * times) for word in lone_commands() for times in (2, 3)]
    short = (text for text in found if len(text.split()) <= _MOST_WORDS and text.isascii())
    return sorted({text for text in short if not re.search(r"\d", text) and written(text)})


@cache
def _dictionary() -> dict[str, list[tuple[str, ...]]]:
    """The sounds of each word, the commonest word first. From PocketSphinx's model (CMU, BSD)."""
    model = Path(pocketsphinx.get_model_path("en-us"))
    spoken = defaultdict(list)
    for word, *sounds in map(str.split, (model / "cmudict-en-us.dict").read_text().splitlines()):
        spoken[word.partition("(")[0]].append(tuple(sounds))
    counts = pocketsphinx.NGramModel.readfile(str(model / "en-us.lm.bin"))
    words = sorted(filter(str.isalpha, spoken), key=lambda word: -counts.prob([word]))
    return {word: spoken[word] for word in words}


@cache
def _game_sounds() -> dict[tuple[str, ...], str]:
    words = (*sorted(w for book in _books() for w in book.vocabulary), *lone_commands())
    return {sounds: word for word in words for sounds in _dictionary().get(word, ())}


def is_a_homophone(word: str) -> bool:
    """True of "role" and "paws", which the model must not learn to write."""
    return _game_sounds().get(_dictionary().get(word, [()])[0], word) != word


@cache
def common_words() -> list[str]:
    """Without these the model would write only the words that it was trained on."""
    words = islice(_dictionary(), _COMMONEST)
    return [word for word in words if len(word) > 2 and not is_a_homophone(word)] + COMMON_NAMES


@cache
def near_words() -> list[str]:
    """Those with one sound other than a one-word command has."""
    commands = [sounds for word in lone_commands() for sounds in _dictionary().get(word, ())]

    def is_near(word: tuple[str, ...]) -> bool:
        alike = (command for command in commands if len(command) == len(word))
        return any(sum(a != b for a, b in zip(word, c, strict=True)) == 1 for c in alike)

    words = islice(_dictionary().items(), _NEAR_AMONG)
    return [w for w, sounds in words if len(w) > 2 and is_near(sounds[0]) and not is_a_homophone(w)]


@cache
def rare_names() -> list[str]:
    """The dictionary's rarest short words are nearly all somebody's name."""
    rare = islice(_dictionary().items(), 3 * _NEAR_AMONG, None)
    return [word for word, sounds in rare if 3 <= len(sounds[0]) <= 5 and not is_a_homophone(word)]


@cache
def about_a_player() -> list[str]:
    """Short phrases, with a hole for a name."""
    holed = (re.sub(rf"\b({'|'.join(SEATS)})\b(?!')", "{}", text, count=1) for text in phrases())
    books = [games.phrasebook(name, {"red": "Ada"}) for name in games.NAMES]
    short = (text for text in holed if "{}" in text and text.count(" ") < 4)
    return [text for text in short if any(book.parse(text.format("ada")) for book in books)]
