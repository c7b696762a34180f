"""Game of Sugar, as the table sees it."""

from voicegame.contract.game import QUICK, Game, Mode, Option
from voicegame.games.sugar.bot import bot
from voicegame.games.sugar.feats import feats
from voicegame.games.sugar.phrases import PHRASES
from voicegame.games.sugar.rules import RULES
from voicegame.games.sugar.script import SugarScript

_PLAY = ("seat", "target", "colour", "amount", "health")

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
        Mode("quick", "quick game", 3, 4, {"starting_health": 5}),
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
    spoken_rules=(
        "Everyone starts with ten health, five cards and one candy. Whoever holds all four candies"
        " wins. With three players, the fourth colour is a dummy that never plays.",
        "On your turn, play any number of cards of one colour. Each square is one point, and a"
        " double card has two. Or swap any cards for new ones. Then your hand is filled up.",
        "A rival's colour attacks that rival. Your own colour heals you, up to ten. Purple attacks"
        " anyone, and orange heals anyone. Those two may be divided among several players.",
        "At zero health you are out, and your candy goes to whoever hit you last. Your colour then"
        " attacks anyone. Each extra candy is an extra card. With two left, orange stops healing.",
        "Before you move, you may offer a pact, a trade and a promise. In a pact against green,"
        " whichever of you knocks green out must give some of green's candy to the other.",
        "Offer blue my green for purple is a trade. Promise to heal blue is a promise, for this"
        " turn or your next. A promise can be broken, but everyone will hear of it.",
    ),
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
    sounds={
        "attack": "An attack.",
        "heal": "Healing.",
        "swap": "Cards swapped.",
        "deal": "A deal.",
        "betrayal": "A broken word.",
        "knockout": "A knock-out.",
        "candy": "Candy won.",
    },
    flags=(QUICK,),
    feats=feats,
    mode_help="A quick game takes about six minutes.",
    has_secrets=True,
    young_child={"extra_health": 3, "suggest_moves": True},
    young_child_gets="more health, and a suggested move in each turn",
)
