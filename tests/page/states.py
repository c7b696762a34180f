"""Each thing that the page can show, as the first moment of a real game that shows it."""

from functools import cache

from msgspec import to_builtins

from tests.page.games import NAMES, play
from voicegame.engine.rules import SEATS
from voicegame.games.sugar.events import Deal, Favour
from voicegame.page.home_network import code_rows

CHOICES = ["Bake-Off", "Game of Sugar", "continue, Bake-Off for Ada and Grandpa, from yesterday"]
CHOICES += ["same as last time, Game of Sugar for Ada", "settings", "more, such as records"]
RECORDS = ["Bake-Off: 3 games.", "Ada has 2 wins and Grandpa 1.", "Game of Sugar: 1 game."]
HELP = [
    "You can say roll, keep, keep egg, or keep and roll.",
    "Ask: what do I need, my dice, time, score, or whose turn. Say keep.",
    "Any time: repeat, pause, undo, rules, settings, main menu, or quit.",
]
MENU = {
    "game": None,
    "title": "voicegame",
    "view": None,
    "question": {"text": "What shall we play?", "choices": CHOICES},
    "lines": [*RECORDS, "What shall we play? One, ..."],
    "listening": False,
}
ATTACKS = ["Hit Grandpa for 2, a betrayal", "Hit Green for 3", "Hit Yellow for 1"]
ATTACKS += ["Choose the cards", "Back"]
KEY_LIST = {"text": "Attack.", "choices": ATTACKS[:-1]}
ADDRESS = "http://192.168.1.23:8000/"
WAITING = {
    "paused": True,
    "why": "Waiting for Ada's phone to join. To play without it, say continue.",
    "joining": {"address": ADDRESS, "code": code_rows(ADDRESS)},
}
OFFER = "Green offers Ada a pact: one candy for Yellow. Say red accepts, or red declines."
KNOCK_OUT = [
    {"sound": "knockout", "text": "The dummy is knocked out!"},
    {"sound": "candy", "text": "By their pact, Ada gets one candy, and has two."},
]


def first(game, wanted, **options):
    @cache
    def find():
        moments = (moment for seed in range(60) for moment in play(game, seed=seed, **options))
        return next(moment for moment in moments if wanted(moment["view"]))

    return find


def is_mid_recipe(view):
    dice = view["dice"].get(view["seat"])
    solo = view["card"] and not view["race"] and view["seat"] in NAMES
    return solo and dice["kept"] and 0 < len(dice["keepable"]) < len(dice["showing"])


def is_choosing(view):
    return view["oven"][1:] and not view["card"] and view["seat"] in NAMES


def has_raced_with_a_full_oven(view):
    return view["oven"] and not view["card"] and view["last_card"]["type"] == "bakeoff"


def has_a_bell(view):
    return view["race"] and view["dice"].get("red", {}).get("complete_at")


def just_had(kind):
    return lambda view: (view["last_card"] or {}).get("type") == kind and view["card"]


def changed(state, change):
    return lambda: state() | change(state())


def with_the_widest_dessert(snapshot):
    view = snapshot["view"]
    return {"view": view | {"card": view["card"] | {"name": "Marshmallows"}}}


def with_a_truce(snapshot):
    truce = Deal("truce", "red", "blue", 1, "blue", 2, "spare", asks=Favour("spare", "red"))
    return {"view": snapshot["view"] | {"truces": [to_builtins(truce)]}} | SHARED


def has_many_deals(view):
    return view["offers"] and view["pacts"] and view["last_move"] and view["betrayals"]


solo = first("bakeoff", is_mid_recipe)
race = first("bakeoff", has_a_bell)
deals = first("sugar", has_many_deals, mode="full", eager_deals=True)
second_seat = first("sugar", lambda view: view["turn"] == "blue" and view["last_move"])
dummy_out = first("sugar", lambda view: 0 in view["health"].values(), seats=SEATS[:3])
won = first("bakeoff", lambda view: view["winner"])
NEXT = {
    "takes_moves": False,
    "question": {"text": "What next?", "choices": ["play again", "main menu"]},
    "lines": ["Ada wins the game! Ada 9, Grandpa 5, Green 3 and Yellow 1.", "What next? One, ..."],
}
QUIT = {
    "takes_moves": False,
    "question": {"text": "Quit? I'll keep this game. Yes or no?", "choices": []},
    "lines": ["Ada's phone: Quit."],
}
LONG = {"names": dict.fromkeys(NAMES, "Wolfeschlegelsteinhausen"), "latest": ["Listen here. " * 9]}

FAMILY = {
    "tonight": [{"name": "Ada", "wins": 2}, {"name": "the bots", "wins": 1}],
    "books": [
        {"name": "Ada", "recipes": ["Fudge", "Marshmallows", "Gingerbread house", "Hot cocoa"]},
        {"name": "Grandpa", "recipes": ["Pancakes"]},
    ],
}
PAIRS = dict(zip(SEATS, ("Theo and Grandma", "Ada and Grandpa", "Mum and Priya"), strict=False))
SHARED = {"names": PAIRS, "pairs": list(PAIRS.values())}

STATES = {
    "menu": lambda: MENU | FAMILY,
    "solo": solo,
    "help": changed(solo, lambda now: {"lesson": HELP}),
    "quit": changed(solo, lambda now: QUIT),
    "long-name": changed(solo, lambda now: {"names": {"red": "Bartholomew", "blue": "Maximilian"}}),
    "long-dessert": changed(solo, with_the_widest_dessert),
    "baked": first("bakeoff", just_had("solo")),
    "overbaked": first("bakeoff", just_had("overbaked")),
    "hurry": changed(solo, lambda now: {"now": now["view"]["ends_at"] - 8, "paused": True}),
    "real-dice": first("bakeoff", lambda view: not view["race"], race_style="real dice"),
    "ready": first("bakeoff", lambda view: view["race"]),
    "race": race,
    "race-for-two": first("bakeoff", has_a_bell, seats=SEATS[:2]),
    "shared-race": changed(race, lambda now: SHARED),
    "long-race": changed(race, lambda now: LONG),
    "verdict": first("bakeoff", lambda view: view["card"] and (view["verdict"] or {}).get("rival")),
    "tiebreak": first(
        "bakeoff",
        lambda view: has_a_bell(view) and view["race"]["tiebreak"],
        lineup=["bakeoff"] * 2,
    ),
    "oven": first("bakeoff", is_choosing, mode="oven"),
    "oven-verdict": first("bakeoff", has_raced_with_a_full_oven, mode="oven"),
    "burnt": first("bakeoff", just_had("burnt"), mode="oven"),
    "together": first("bakeoff", lambda view: view["winner"], mode="challenge", seats=SEATS[:2]),
    "alone": first("bakeoff", lambda view: view["winner"], mode="challenge", seats=SEATS[:1]),
    "won": won,
    "what-next": changed(won, lambda now: NEXT | FAMILY | SHARED),
    "last-claim": changed(
        first("bakeoff", just_had("solo")), lambda now: {"view": now["view"] | {"card": None}}
    ),
    "deals": deals,
    "second-seat": second_seat,
    "big-hand": first("sugar", lambda view: len(view["hands"].get(view["turn"], ())) > 6),
    "sugar-help": changed(deals, lambda now: {"lesson": HELP}),
    "truce": changed(second_seat, with_a_truce),
    "long-deals": changed(deals, lambda now: LONG),
    "offer": changed(deals, lambda now: {"question": {"text": OFFER}}),
    "key-list": changed(second_seat, lambda now: {"question": KEY_LIST}),
    "knock-out": changed(dummy_out, lambda now: {"news": KNOCK_OUT}),
    "joining": changed(deals, lambda now: WAITING),
    "secret": first("sugar", lambda view: view["last_move"], secret_hands=True),
    "sugar-won": first("sugar", lambda view: view["winner"]),
}


def on_a_phone(state):
    """That of the person whose turn it is, or else red's."""
    snapshot = STATES[state]()
    view, question = snapshot["view"] or {}, snapshot["question"]
    own = {"prompt": "Your move.", "buttons": ["Keep and roll"], "extras": ["Pause"]}
    if snapshot["game"] == "sugar":
        own["buttons"] = ["Attack", "Heal", "Swap", "Deal", "Skip"]
    if state == "big-hand":
        own |= {"prompt": "Attack.", "buttons": ATTACKS}
    if question and not snapshot.get("takes_moves"):
        choices = [choice[0].upper() + choice[1:] for choice in question["choices"]]
        own = {"prompt": question["text"], "buttons": choices or ["Yes", "No"]}
        own |= {"extras": ["Back", "Help", "Quit"] * bool(choices), "takes_words": bool(choices)}
    elif not snapshot.get("takes_moves"):
        own = {"prompt": "", "buttons": [], "extras": []}
    own["joining"] = None
    me = view["turn"] if view.get("turn") in NAMES else "red"
    return snapshot | own | {"me": me, "private": [], "answer": "", "answers": 0, "serial": 1}
