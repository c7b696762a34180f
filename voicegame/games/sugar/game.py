"""Game of Sugar, as the table sees it."""

from voicegame.contract.game import QUICK, Game, Mode, Option
from voicegame.games.sugar import teaching
from voicegame.games.sugar.bot import bot
from voicegame.games.sugar.feats import feats
from voicegame.games.sugar.phrases import PHRASES
from voicegame.games.sugar.rules import RULES
from voicegame.games.sugar.script import SugarScript

_PLAY = ("seat", "target", "colour", "amount", "health")
_QUICK = {"starting_health": 5, "added_health_by_people": {"1": 4, "2": 3, "3": 1}}

GAME = Game(
    name="sugar",
    title="Game of Sugar",
    called=("game of sugar", "sugar", "card", "cards", "battle", "fighting", "fight", "attacking"),
    rules=RULES,
    script=SugarScript(),
    phrases=PHRASES,
    bot=bot,
    modes=(
        Mode("full", "whole game", 3, 4),
        Mode("quick", "quick game", 3, 4, _QUICK),
        Mode("tutorial", "tutorial", 3, 4, {"starting_health": 6, "lesson": True}),
        Mode("demo", "demo", 3, 3, {"starting_health": 5, "eager_deals": True}),
    ),
    options=(
        Option(
            "most_health",
            "most health",
            10,
            (("ten", 10), ("twelve", 12), ("fifteen", 15), ("twenty", 20)),
            limits=(10, 99),
        ),
        Option("orange_always_heals", "orange healing, with two left", False),
        Option(
            "extra_health",
            "extra health",
            0,
            (("none", 0), ("three", 3), ("five", 5)),
            limits=(0, 20),
            per_seat=True,
        ),
        Option("suggest_moves", "suggested moves", False, per_seat=True),
    ),
    spoken_rules=teaching.SPOKEN_RULES,
    glossary=teaching.GLOSSARY,
    sounds=teaching.SOUNDS,
    traced={
        "turn": ("seat", "hand_size"),
        "attack": _PLAY,
        "heal": _PLAY,
        "swap": ("seat", "count"),
        "pact": ("seat", "partner", "victim", "share"),
        "trade": ("seat", "partner", "count"),
        "knocked_out": ("seat", "by", "candy"),
        "seat": ("seat", "by"),
        "game_over": ("winner",),
    },
    flags=(QUICK,),
    feats=feats,
    mode_help="A quick game takes about six minutes.",
    has_secrets=True,
    young_child={"extra_health": 3, "suggest_moves": True},
    young_child_gets="more health at the start, and a suggested move in each turn",
)
