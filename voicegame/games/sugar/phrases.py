"""What players say in Game of Sugar."""

from voicegame.language.common_phrases import SEAT_WORDS
from voicegame.language.phrasebook import NUMBERS, Phrase

_COLOUR_WORDS = {**SEAT_WORDS, "purple": "purple", "orange": "orange"}
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(NUMBERS, 1)}
_LISTS = {
    "seat": SEAT_WORDS,
    "player": {**SEAT_WORDS, "dummy": "dummy", "the dummy": "dummy"},
    "dummy": {"dummy": "dummy"},
    "me": {"me": "me", "myself": "me"},
    "colour": _COLOUR_WORDS,
    "number": _NUMBER_WORDS,
    "article": {"a": "1", "an": "1"},
    "size": {"single": "single", "singles": "singles", "double": "double", "doubles": "doubles"},
    "all": {"everything": "all", "all of them": "all", "all my cards": "all"},
    "rest": {"the rest": "rest"},
    "hand": {"all": "all", "my hand": "all", "my whole hand": "all"},
    "share": {"one": "1", "a": "1", "two": "2", "three": "3"},
    "kind": {"pact": "pact", "trade": "trade", "promise": "promise"},
    "deed": {"heal": "heal", "attack": "attack", "help attack": "attack"},
}

_COUNT = "({count:number}|{count:article})"
_KIND = "({size} [{colour}]|{colour})"
_CARDS = f"[my|all|all my|the] [{_COUNT}] {_KIND} [card|cards]"
_HOW_MANY = "{count:number} [card|cards]"
_WITH = f"with ({_CARDS} [and [{_COUNT}] {_KIND}]|{_HOW_MANY}|{{rest}})"
_TARGET = "({target:player}|{target:me})"
_MIXED = f"{_CARDS} [[and] {_CARDS}]*"
_CANDY = "{share} (candy|candies)"
# The recogniser cannot tell "green for purple" from "green, four purple".
_FOR = "(for|four)"
_GIVEN = f"[my] [{_COUNT}] [{{size}}] {{give:colour}} [card|cards]"
_WANTED = f"{_FOR} [your] [{_COUNT}] [{{size}}] {{get:colour}} [card|cards]"


def _play(verb: str) -> str:
    return f"{verb} [{_WITH}] | {verb} {_TARGET} [{_WITH}] [and [{verb}] {_TARGET} [{_WITH}]]*"


PHRASES = (
    Phrase(
        "attack",
        _play("attack"),
        "Attack with all your cards of that colour, or with the cards you name.",
        (
            "attack blue",
            "attack blue with purple",
            "attack green with two purple",
            "attack red with a double red",
            "attack the dummy",
            "attack blue with one purple and green with two purple",
        ),
        _LISTS,
        spellings={"purples": "purple", "oranges": "orange"},
    ),
    Phrase(
        "heal",
        _play("heal"),
        "Heal yourself with your own colour, or anyone with orange.",
        ("heal me", "heal red with orange", "heal me with one orange and blue with one orange"),
        _LISTS,
    ),
    Phrase(
        "swap",
        f"swap [{{all}}|{{all:hand}}|{_HOW_MANY}|{_MIXED}|cards|a card]",
        "Discard cards and draw as many. It takes your turn.",
        ("swap two yellow and one green", "swap my orange", "swap everything"),
        _LISTS,
    ),
    Phrase(
        "skip",
        "(skip|pass) [my] turn | i pass | pass",
        "Play nothing.",
        ("skip my turn", "I pass"),
    ),
    Phrase(
        "pact",
        f"offer {{partner:seat}} ({_CANDY}|a pact) [{_FOR} {{victim:player}}]"
        f" | offer {_CANDY} to {{partner:seat}} [{_FOR} {{victim:player}}]"
        " | (offer|make) a pact [(to|with) {partner:seat}]",
        "Offer a binding split: whichever of you knocks that player out pays the other.",
        ("offer blue one candy for green", "offer red two candies for yellow", "offer a pact"),
        _LISTS,
    ),
    Phrase(
        "trade",
        f"(offer|trade) {{partner:seat}} {_GIVEN} [{_WANTED}]"
        f" | trade {_GIVEN} {_WANTED} [with {{partner:seat}}]"
        " | offer {partner:seat} a trade | (offer|make) a trade [(to|with) {partner:seat}]"
        " | trade with {partner:seat}",
        "Offer a trade, card for card.",
        ("offer blue my green for purple", "offer red two yellow for two orange", "offer a trade"),
        _LISTS,
    ),
    Phrase(
        "promise",
        "[i] promise [{partner:seat}] to {deed} [{target:player}|you] | make a promise"
        " | [i] promise to {deed} {target:player} with {partner:seat}",
        "Promise healing, or to join an attack, by the end of your next turn. It binds nobody.",
        ("promise to heal blue", "promise blue to attack green"),
        _LISTS,
    ),
    Phrase(
        "deal",
        "(offer|make) a deal",
        "Hear the three kinds of deal, and choose one.",
        ("offer a deal",),
    ),
    Phrase(
        "accept",
        "({seat} (accepts|accept)|[i] accept) [the (offer|deal|{kind})]",
        "Take an offer.",
        ("blue accepts", "I accept", "green accepts the trade"),
        _LISTS,
    ),
    Phrase(
        "decline",
        "({seat} (declines|decline)|[i] decline) [the (offer|deal|{kind})]",
        "Turn an offer down.",
        ("blue declines", "I decline"),
        _LISTS,
    ),
    Phrase(
        "health",
        "health | [what's] (my|the) health | who's winning | what's the score"
        " | [what's] {whose:seat} health | how is {whose:player} [doing]",
        "Hear everyone's health, or one player's.",
        ("health", "what's my health", "who's winning", "how is blue doing"),
        _LISTS,
    ),
    Phrase(
        "cards",
        "[read] my (cards|hand) | what are my cards | what do i have"
        " | read {whose:seat} (cards|hand) | what does {whose:seat} have",
        "Hear your hand, and what each colour can do now.",
        ("my cards", "read my cards", "what does blue have"),
        _LISTS,
    ),
    Phrase(
        "candy",
        "candy | who has [the] candy | how much candy | my candy",
        "Hear who holds the candies.",
        ("candy", "who has the candy"),
    ),
    Phrase(
        "options",
        "what can i (do|play)",
        "Hear the moves that your hand allows.",
        ("what can I do",),
    ),
    Phrase(
        "last_move",
        "last move | what was the last move | what happened",
        "Hear the last move again.",
        ("last move", "what happened"),
    ),
    Phrase(
        "deals",
        "deals | (read|what are) the deals",
        "Hear the pacts, promises and open offers.",
        ("deals", "what are the deals"),
    ),
    Phrase(
        "part",
        # A lone number is left out: any stressed syllable in the room can be heard as one.
        f"[with|for] {_MIXED} | with {_HOW_MANY} | {{count:number}} (card|cards) | {_CANDY}"
        " | {all} | {target:me}"
        " | [for] [the] {target:dummy} | to {deed} [{target:player}] | [a] {kind}",
        "Give the part of a move that the game asked for.",
        ("purple", "with two purple", "two yellow and one green", "one candy", "myself"),
        _LISTS,
        answer=True,
    ),
)
