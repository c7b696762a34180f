"""Each thing that the page can show, as the first moment of a real game that shows it."""

from functools import cache

from tests.page.games import NAMES, play
from voicegame.engine.rules import SEATS
from voicegame.page.home_network import code_rows

CHOICES = ["continue, your unfinished Bake-Off", "Bake-Off", "Game of Sugar", "settings"]
MENU = {
    "game": None,
    "title": "voicegame",
    "view": None,
    "question": {"text": "What shall we play?", "choices": CHOICES},
    "lines": ["Bake-Off: 3 games.", "Wins: Ada 2 and Grandpa 1.", "What shall we play? One, ..."],
    "listening": False,
}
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


def has_a_bell(view):
    return view["race"] and view["dice"].get("red", {}).get("complete_at")


def just_had(kind):
    return lambda view: (view["last_card"] or {}).get("type") == kind and view["card"]


def changed(state, change):
    return lambda: state() | change(state())


def with_the_widest_dessert(snapshot):
    view = snapshot["view"]
    return {"view": view | {"card": view["card"] | {"name": "Marshmallows"}}}


def has_many_deals(view):
    return view["offers"] and view["pacts"] and view["last_move"] and view["betrayals"]


solo = first("bakeoff", is_mid_recipe)
race = first("bakeoff", has_a_bell)
deals = first("sugar", has_many_deals, mode="full", eager_deals=True)
dummy_out = first("sugar", lambda view: 0 in view["health"].values(), seats=SEATS[:3])
won = first("bakeoff", lambda view: view["winner"])
NEXT = {"takes_moves": False, "question": {"text": "What next?", "choices": ["play again"]}}
LONG = {"names": dict.fromkeys(NAMES, "Wolfeschlegelsteinhausen"), "lines": ["Listen here. " * 12]}

STATES = {
    "menu": lambda: MENU,
    "solo": solo,
    "long-dessert": changed(solo, with_the_widest_dessert),
    "baked": first("bakeoff", just_had("solo")),
    "overbaked": first("bakeoff", just_had("overbaked")),
    "hurry": changed(solo, lambda now: {"now": now["view"]["ends_at"] - 8, "paused": True}),
    "real-dice": first("bakeoff", lambda view: not view["race"], race_style="real dice"),
    "ready": first("bakeoff", lambda view: view["race"]),
    "race": race,
    "long-race": changed(race, lambda now: LONG),
    "verdict": first("bakeoff", lambda view: view["card"] and (view["verdict"] or {}).get("rival")),
    "tiebreak": first(
        "bakeoff",
        lambda view: has_a_bell(view) and view["race"]["tiebreak"],
        lineup=["bakeoff"] * 2,
    ),
    "oven": first("bakeoff", is_choosing, mode="oven"),
    "burnt": first("bakeoff", just_had("burnt"), mode="oven"),
    "together": first("bakeoff", lambda view: view["winner"], mode="challenge", seats=SEATS[:2]),
    "won": won,
    "what-next": changed(won, lambda now: NEXT),
    "last-claim": changed(
        first("bakeoff", just_had("solo")), lambda now: {"view": now["view"] | {"card": None}}
    ),
    "deals": deals,
    "long-deals": changed(deals, lambda now: LONG),
    "offer": changed(deals, lambda now: {"question": {"text": OFFER}}),
    "knock-out": changed(dummy_out, lambda now: {"news": KNOCK_OUT}),
    "joining": changed(deals, lambda now: WAITING),
    "secret": first("sugar", lambda view: view["last_move"], secret_hands=True),
    "sugar-won": first("sugar", lambda view: view["winner"]),
}


def on_a_phone(state):
    """Red's."""
    snapshot = STATES[state]()
    sugar = snapshot["game"] == "sugar"
    buttons = ["Attack", "Heal", "Swap", "Deal", "Skip"] if sugar else ["Keep and roll"]
    private = ["Two blue: attack Grandpa for 2. A double orange: heal anyone for 2."] * sugar
    own = {"me": "red", "prompt": "Your move.", "buttons": buttons, "extras": ["Pause"]}
    return snapshot | own | {"private": private, "answer": "", "answers": 0, "serial": 1}
