"""What players say in Game of Sugar, built from parts. Deals are in `deal_phrases`."""

from voicegame.games.sugar.deal_phrases import DEAL_PHRASES
from voicegame.games.sugar.phrase_parts import LISTS, template
from voicegame.language.phrasebook import Phrase

_MOVES = (
    Phrase(
        "attack",
        template(
            "[i] (attack|hit|fight) [<using>]"
            " | <attack> <target> <as_many> | <attack> <target> [<using>] [back|again|hard] [and"
            " [<attack>] <target> [<using>]]*"
            " | [<use>|with|using] <some> [to|and] <attack> <at> | let <target> have it [<using>]"
            " | (knock|take|finish|wipe) <target> (out|off|down) [<using>]"
            " | give <target> a (whack|smack|thump|wallop|bash|hit|punch|kick) [<using>]"
            " | [it has to be|it's|make|launch] [an] attack on <target> [<using>]"
            " | (do|deal) [{amount:number}] damage to <at> [<using>]"
            " | take {amount:number} [<life>] (off|from) <at>"
            " | {target:player} for {amount:number}"
            " | {target:player} gets (it|<cards>|hit [<using>]) | take that {target:player}"
            " | (fire|throw|launch|chuck) <some> at <at>"
            " | (i'm|i am) coming for you {target:player}"
        ),
        "Play your hardest hit on that player, or the cards that you name.",
        (
            "attack blue",
            "hit green",
            "hit green for three",
            "attack blue with purple",
            "attack green with two purple",
            "attack red with a double red",
            "attack the dummy",
            "attack blue with one purple and green with two purple",
        ),
        LISTS,
        personal=True,
        spellings={"purples": "purple", "oranges": "orange"},
    ),
    Phrase(
        "heal",
        template(
            "[i] heal [<using>|{amount:number}] | i'm healing | {target:own} [<using>]"
            " | <heal> <target> <as_many> | <heal> <target> [up] [<using>] [and [<heal>] <target>"
            " [<using>]]*"
            " | [<use>|with|using] <some> [to|and] (<heal>|~help) [<at>]"
            " | (patch|fix|top|power|boost) <target> [back] up [<using>]"
            " | make <target> [feel|all] (better|well|healthy|stronger) [again] [<using>]"
            " | ~help {target:player} [out] [<using>]"
            " | give <target> [back] [some|more|a bit of|{amount:number}|{amount:article}] [more]"
            " <life> [back] [<using>]"
            " | give [some|{amount:number}|{amount:article}] <life> to <at>"
            " | [some|a (bit|spot) of] (healing|first aid|medicine) for <at>"
            " | (some|a (bit|spot) of) health for <at>"
            " | {target:i} (need|want) [some] [more] (<life>|healing) [back] [up]"
            " | get [some|{target:my}] [more] (<life>|healing) [up]"
            " | get [some|my] [more] <life> {target:back} [up]"
            " | (restore|top up|boost|raise) ({target:my}|{target:owner}) <life> [<using>]"
        ),
        "Heal as much as you can, or with the cards that you name.",
        (
            "heal me",
            "heal two",
            "heal red with orange",
            "heal me with one orange and blue with one orange",
        ),
        LISTS,
        personal=True,
        opposite="attack",
    ),
    Phrase(
        "play",
        template(
            "<use> <cards> [and <cards>] [down] [<on> <at>]"
            " | (<cards>|{count:number} [card|cards]) <on> <at>"
            " | <use> {count:number} [card|cards] <on> <at> | give <target> <cards>"
        ),
        "Play cards. Their colour says whether they attack or heal.",
        ("play two blue", "use purple on green"),
        LISTS,
        personal=True,
    ),
    Phrase(
        "swap",
        template(
            "[i] (swap|discard|exchange) | <swap> (<everything>|<how_many>|<mixed>|[my|some]"
            " cards|a card) [out|in|away|over] [<afresh>]"
            " | (throw|chuck|trade|put|turn|hand) (<everything>|<mixed>) (away|out|in|back)"
            " [<afresh>]"
            " | [give me|get|i (want|need)|i'd like|deal me|draw|(can i|could i|i'll)"
            " (have|get|take)|give us]"
            " [a|five|all|some] [whole|brand]"
            " {all:new} (hand|cards|set of cards)"
            " | i don't (want|like) <mixed> (swap|change) (it|them)"
        ),
        "Discard cards and draw as many. It takes your turn.",
        ("swap two yellow and one green", "swap my orange", "swap everything", "discard two blue"),
        LISTS,
        personal=True,
    ),
    Phrase("aim", template("_ {target:player}"), "", (), LISTS),
)

_QUESTIONS = (
    Phrase(
        "health",
        template(
            "[<what_is>|<what_are>|<read>|how's|how is|how are] "
            "[the|<whose>|everyone's|everybody's|our] <life> "
            "[at|like|check|report|update|status|again|left|is|looking|doing]"
            " | (how's|how is) {whose:player} [doing|getting on|holding up] [(on|for) <life>]"
            " | (how (much|many)|what) <life> [is left|are left|left] [<has>|(has|does|do|have) "
            "<everyone> [got|have]] [left] | (what's|what is|where's) {whose:player} (on|at)"
            " | (what|where) am {whose:i} (on|at) | how am {whose:i} doing"
            " | is {whose:player} [still] (alive|in|out)"
            " | <who_is> (still (in|alive)|weakest|the weakest|lowest|left)"
            " | who (has|has got) the (most|least|lowest) <life>"
            " | who's got the (most|least|lowest) <life> | <life> (of|for) {whose:player}"
            " | how (much|many) <has> left"
            " | (how is|how's|how are) <everyone> [doing] (on|for) <life>"
            " | (where's|where is) (<everyone> at on <life>|<whose> <life> [at])"
            " | <what_is> <whose> <life> on | <read> all our <life>"
        ),
        "Hear everyone's health, or one player's.",
        ("health", "what's my health", "how is blue doing"),
        LISTS,
    ),
    Phrase(
        "cards",
        template(
            "[<read>|<what_are>|<what_is>|what's in|what is in|see|look at] my (cards|hand) "
            "[again|out|to me|are|is] | hand | <read> the cards"
            " | what [cards] (does|has) {whose:seat} (have|got)"
            " | <we_have> (any|a|an) {colour} [card|cards] [left]"
            " | how many {colour} [cards] <we_have>"
        ),
        "Hear your hand, and what each colour can do now.",
        ("my cards", "read my cards", "what does blue have"),
        LISTS,
        spellings={"colours": "colors"},
    ),
    Phrase(
        "candy",
        template(
            "[my] candy | (who has|who's got|who has got) [the|all the] [most] <sweets>"
            " | <read> the <sweets>"
            " | how (much|many) <sweets> [<has>|(has|does|do|have) <everyone> [got|have]]"
        ),
        "Hear who holds the candies.",
        ("candy", "who has the candy"),
        LISTS,
    ),
    Phrase(
        "options",
        template(
            "(what|what else) (can i|could i|i can|am i (allowed|able) to) (do|play) [with "
            "(these|my cards|this hand)]"
            " | [<what_are>|<read>] (my|the) (options|choices|moves) [again|are]"
            " | who can i (attack|hit|heal|get) | who am i (able|allowed) to (attack|hit|heal)"
            " | [possible|legal] (moves|options)"
        ),
        "Hear the moves that your hand allows.",
        ("what can I do",),
    ),
    Phrase(
        "hint",
        template(
            "(what|who) (should|shall) i (do|play|attack|hit)"
            " | [give me|i (need|want)|can i have] [a] (hint|tip|clue|suggestion)"
            " | what (would you|do you) (do|suggest|recommend)"
            " | <what_is> (a good|the best|my best) move | any (ideas|advice|hints)"
            " | (you choose|choose|pick) for me | suggest (a move|something)"
        ),
        "Hear one good move. Yes plays it.",
        ("what should I do",),
    ),
)

_PART = Phrase(
    "part",
    # A lone number is left out: any stressed syllable in the room can be heard as one.
    template(
        "[with|for|using|make it] <mixed> | (with|using|just|only|make it) <how_many>"
        " | {count:number} (card|cards)"
        " | {all} | [make it|on|against|with|for|to|not <someone> but] <target> [<using>]"
        " | <target> not <someone>"
        " | [to] {deed}"
    ),
    "Give the part of a move that the game asked for, or correct the one being read back.",
    ("purple", "with two purple", "two yellow and one green", "myself", "no, green"),
    LISTS,
    answer=True,
)

PHRASES = (*_MOVES, *DEAL_PHRASES, *_QUESTIONS, _PART)
