"""Whole seeded games, and what the narrator says in them."""

import re
from itertools import pairwise, product
from random import Random

import pytest

from tests.rigs.typed_play import TypedTable, sensible_lines, with_mischief
from voicegame import games
from voicegame.engine.rules import SEATS
from voicegame.games.bakeoff import wording
from voicegame.games.bakeoff.state import FACES
from voicegame.narration.voicing import BRISK
from voicegame.store import settings as options
from voicegame.store.family import Lineup
from voicegame.table import playing
from voicegame.table.header import header_for


@pytest.mark.parametrize("seed", range(12))
def test_48_points_are_given_out_no_card_is_lost_and_the_game_ends(seed):
    luck, table = Random(seed), TypedTable()
    seats = luck.sample(SEATS, luck.randint(2, 4))
    split = luck.randint(0, len(seats))
    rules = {
        "timer": luck.choice([15, 60, "off"]),
        "race_style": luck.choice(["table", "table", "seats", "real dice"]),
    }
    sitting = table.begin("bakeoff", seats[:split], seats[split:], seed=seed, **rules)
    result = table.play(
        with_mischief(sensible_lines(sitting), games.phrasebook("bakeoff"), luck, 0.2)
    )
    state = sitting.match.state

    def points(event):
        return sum(record["points"] for record in table.events(event))

    assert sum(result.scores.values()) == points("taken") - points("returned") == 48
    assert len(set(state.taken)) == 36 and state.overbaked + len(state.deck) == 4
    assert result.scores[result.winner] == max(result.scores.values())


def test_stronger_bots_win_more():
    points = dict.fromkeys(("gentle", "steady", "sharp"), 0)
    for seed in range(9):
        table = TypedTable()
        bots = dict(zip(SEATS, points, strict=False))
        header = header_for(
            Lineup("bakeoff", "full", [], bots, SEATS[seed % 3]),
            table.settings,
            0,
            seed,
            {"timer": 10},
        )
        for seat, score in playing.play_out(
            playing.begin(table.loop, header, False)
        ).scores.items():
            points[bots[seat]] += score
    assert points["gentle"] < points["steady"] < points["sharp"]


def test_a_roll_is_read_needed_dice_first():
    assert (
        wording.roll(["milk", "egg", "sugar", "egg"], ["egg", "egg"])
        == "Got two eggs. Not needed: milk, sugar."
    )


def test_every_roll_in_a_game_is_read_in_two_seconds_or_less(speech):
    table = TypedTable()
    table.begin("bakeoff", [], ["red", "blue"])
    table.play([])
    rolls = {
        after["text"]
        for before, after in pairwise(table.records)
        if before.get("name") == "rolled" and re.search("|".join(FACES), after.get("text", ""))
    }
    possible = {
        wording.outcome(hits, faces)
        for count in range(1, 5)
        for faces in product(FACES, repeat=count)
        for hits in (faces, ())
    } | {wording.still_lacking([face]) for face in FACES}
    rate = round(options.RATE.default * BRISK)
    slowest = sorted(possible, key=lambda text: (len(text), text))[-30:]
    assert rolls and {text.replace("!", ".") for text in rolls} <= possible
    assert max(speech.render(text, rate, "").result().seconds for text in slowest) <= 2


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0.012, "a hundredth of a second"),
        (0.04, "four hundredths of a second"),
        (0.1, "a tenth of a second"),
        (0.31, "three tenths of a second"),
        (0.5, "half a second"),
    ],
)
def test_the_verdict_explains_its_margin(seconds, words):
    assert wording.margin(seconds) == words


def answers_to(*lines, seed=2, **rules):
    table = TypedTable()
    table.begin("bakeoff", ["red", "blue"], seed=seed, **rules)
    table.play(lines[:-1])
    before = len(table.printed)
    table.play(lines[-1:])
    return " ".join(table.printed[before:-1])


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        (["what do I need"], "Sponge cake: two eggs, sugar, flour."),
        (["roll", "keep", "what do I need"], "Sponge cake: need two eggs, sugar."),
        (["roll", "my dice"], "Got flour. Not needed: chocolate, butter, milk."),
        (["wait 15", "time"], "45 seconds left."),
        (["score"], "Red 0, Blue 0. 36 recipes left."),
        (["whose turn"], "Red's turn. Say roll."),
        (["roll", "keep milk"], "This recipe has no milk. Say keep."),
        (["bake off"], "This card is no race. Say roll."),
        (["blue: roll"], "It's Red's turn. Wait for yours."),
        (["  ROLL,  again!! "], "Got flour."),
    ],
)
def test_questions_and_refusals_are_answered(lines, answer):
    assert answers_to(*lines) == answer


def test_the_narrator_never_sounds_the_same_twice_running_when_a_card_is_baked():
    table = TypedTable()
    table.begin("bakeoff", [], ["red"], "practice")
    table.play([])
    cheers = [line.partition("!")[0] for line in table.printed if " point" in line]
    assert len(cheers) == 24 and all(a != b for a, b in pairwise(cheers))


def test_an_undo_does_not_bring_back_an_old_warning():
    assert "seconds" not in answers_to("roll", "keep", "wait 52", "undo")
