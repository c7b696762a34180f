"""Bake-Off as the table sees it."""

from pathlib import Path

from voicegame.base import paths
from voicegame.base.errors import UserError
from voicegame.contract.game import Game, Mode, Option
from voicegame.engine.events import GameOver
from voicegame.engine.rules import Data
from voicegame.games.bakeoff import events, teaching
from voicegame.games.bakeoff.bot import bot
from voicegame.games.bakeoff.deck import OUR_DECK, read_deck
from voicegame.games.bakeoff.feats import baked, feats
from voicegame.games.bakeoff.flags import FLAGS
from voicegame.games.bakeoff.phrases import PHRASES
from voicegame.games.bakeoff.rules import RULES
from voicegame.games.bakeoff.script import BakeOffScript

_NO_TIMER = {"fixed_timer": "off"}
_NO_RACES = {"only": "solo", "race_style": "table"}
_SET_PIECE = {"stacked": True, "race_style": "table", "bell": True}
_LESSON = {"tutorial": True, "lucky": True, "must_keep": True}


def _recipes_baked(result: GameOver) -> int:
    assert isinstance(result, events.GameOver)
    return sum(result.scores.values())


MODES = (
    Mode("full", "whole game", 2, 4),
    Mode("quick", "quick game", 2, 4, {"quick": True}),
    Mode(
        "tutorial",
        "tutorial",
        2,
        2,
        {**_NO_TIMER, **_SET_PIECE, **_LESSON, "lineup": ["solo", "bakeoff"]},
    ),
    Mode("oven", "hot oven, to push your luck", 2, 4, {"hot_oven": True}),
    Mode(
        "challenge",
        "challenge, against the clock",
        1,
        4,
        {**_NO_RACES, "fixed_timer": 180, "one_turn": True},
        score=_recipes_baked,
    ),
    Mode("practice", "practice, with no timer", 1, 4, {**_NO_TIMER, **_NO_RACES}),
    Mode("demo", "demo", 2, 2, {**_SET_PIECE, "lineup": ["solo", "bakeoff"]}),
)

OPTIONS = (
    Option(
        "timer",
        "timer",
        60,
        (
            ("off", "off"),
            ("half a minute", 30),
            ("one minute", 60),
            ("ninety seconds", 90),
            ("two minutes", 120),
            ("three minutes", 180),
            ("five minutes", 300),
            ("ten minutes", 600),
        ),
        limits=(5, 600),
        per_seat=True,
    ),
    Option("auto_keep", "auto-keep", False, per_seat=True),
    Option(
        "head_start",
        "head start in races",
        0,
        (("none", 0), ("a quarter of a second", 0.25), ("half a second", 0.5), ("a second", 1)),
        limits=(0, 2),
        per_seat=True,
    ),
    Option("lucky_die", "lucky die", False, per_seat=True),
    Option(
        "race_style",
        "race style",
        "table",
        (
            ("table, where dice roll by themselves", "table"),
            ("seats, with a microphone or key each", "seats"),
            ("real dice, of your own", "real dice"),
        ),
    ),
    Option("bell", "race bell", True),
    Option("deck", "recipe deck file", "", free_text=True),
)


def _deck(rules: Data) -> Path:
    named = str(rules.get("deck", ""))
    if named.startswith(("~/", "~\\")):
        named = str(Path.home() / named[2:])
    return paths.settings_file().parent / named if named else OUR_DECK


def _with_cards(rules: Data) -> Data:
    deck = _deck(rules)
    cards = read_deck(deck)
    needs_solo = rules.get("only") == "solo" or rules.get("stacked") or rules.get("hot_oven")
    if needs_solo and not any(card["type"] == "solo" for card in cards):
        raise UserError(
            f"The deck {deck.name} has no Solo Bake card, so add one or play a whole or quick game."
        )
    return {**rules, "cards": cards}


GAME = Game(
    name="bakeoff",
    title="Bake-Off",
    called=("bake off", "baking", "bake", "cake", "cakes", "cooking", "dice", "recipe", "rolling"),
    long_turns=True,
    rules=RULES,
    script=BakeOffScript(),
    phrases=PHRASES,
    bot=bot,
    modes=MODES,
    options=OPTIONS,
    spoken_rules=teaching.SPOKEN_RULES,
    glossary=teaching.GLOSSARY,
    glossary_examples=("what does over baked mean",),
    sounds=teaching.SOUNDS,
    traced={
        "turn": ("seat", "seconds"),
        "card": ("type", "recipe"),
        "rolled": ("seat", "faces", "kept"),
        "roll_off": ("seats", "winner"),
        "verdict": ("winner", "margin"),
        "taken": ("seat", "points"),
        "returned": ("seat", "points"),
        "baked": ("seat",),
        "served": ("seat", "points"),
        "burnt": ("seat", "count"),
        "time_up": ("seat",),
        "tiebreak": ("seats", "recipe"),
        "seat": ("seat", "by"),
        "game_over": ("winner", "scores"),
    },
    flags=FLAGS,
    feats=feats,
    baked=baked,
    mode_help="A quick game takes about six minutes.",
    young_child={"timer": 120, "auto_keep": True, "head_start": 0.5, "lucky_die": True},
    young_child_gets="more time, a head start, dice that keep themselves,"
    " and a lucky die after six misses running",
    setup_questions=("race_style",),
    prepare=_with_cards,
    files=lambda rules: [_deck(rules)],
)
