"""The search of a race's texts, with a table of chances in the place of the model."""

import numpy as np
import pytest

from voicegame.games import phrasebook
from voicegame.hearing.recognizers.grammars import Shout
from voicegame.hearing.second.branches import branches
from voicegame.hearing.second.tokens import END, SPACE
from voicegame.hearing.shouts.endings import is_open, texts_of
from voicegame.hearing.shouts.reading import orders_in

SHOUT = Shout(phrasebook("bakeoff", {"red": "Grandma", "blue": "Grandpa", "green": "Peter"}))


def read(texts):
    """A hyphen parts the tokens of a word. Gives each first shouter's chance, and the paths."""
    spelt = {
        (*f"{SPACE}{text}".replace(" ", f"-{SPACE}").split("-"), END): chance
        for text, chance in texts.items()
    }
    vocabulary, paths = sorted({token for tokens in spelt for token in tokens}), []

    def write(begun):
        paths.append(begun)
        tokens, logits = [], []
        while tokens[-1:] != [END]:
            chances = [
                sum(c for own, c in spelt.items() if own[: len(tokens) + 1] == (*tokens, token))
                for token in vocabulary
            ]
            logits.append(np.log(np.add(chances, 1e-9)))
            tokens.append([*begun[len(tokens) :], vocabulary[np.argmax(chances)]][0])
        return tokens[:-1], logits

    found = branches(write, vocabulary, lambda branch: is_open(branch, SHOUT))
    firsts = {}
    for order in orders_in(texts_of(found, SHOUT), SHOUT):
        first = order.seats[0] if order.seats else "no shout"
        firsts[first] = firsts.get(first, 0) + order.chance
    return pytest.approx(firsts, abs=1e-3), len(paths)


def test_doubt_about_later_names_takes_nothing_from_the_first():
    later = ("red", "blue", "green", "p-eter", "pink", "beater", "grand-ma", "grand-pa")
    assert read({f"yellow {name} bake off": 1 / 8 for name in later}) == ({"yellow": 1}, 1)


def test_the_start_of_one_name_is_enough():
    found = read({"yellow bake off": 0.7, "p-eter bake off": 0.3})
    assert found == ({"yellow": 0.7, "green": 0.3}, 1)


def test_the_start_of_two_names_is_followed():
    found = read({"yellow bake off": 0.6, "grand-ma bake off": 0.3, "grand-pa bake off": 0.1})
    assert found == ({"yellow": 0.6, "red": 0.3, "blue": 0.1}, 2)


def test_a_cheer_is_followed_to_the_name_after_it():
    found = read({"yellow red bake off": 0.6, "oh-, red bake off": 0.3, "oh": 0.1})
    assert found == ({"yellow": 0.6, "red": 0.3, "no shout": 0.1}, 2)


@pytest.mark.parametrize("chance", [0.3, 0.7])
def test_talk_and_a_shout_keep_their_chances_whichever_is_likelier(chance):
    firsts, _ = read({"red bake off": chance, "bread basket": 1 - chance})
    assert firsts == {"red": chance, "no shout": 1 - chance}
