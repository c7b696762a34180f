"""The words for players, cards and deeds, which Sugar's phrases share."""

from functools import partial

from voicegame.language import common_phrases
from voicegame.language.common_phrases import SEAT_WORDS
from voicegame.language.templates import words_for
from voicegame.language.words import NUMBERS

# The narrator's own verbs are among these.
_ATTACK = (
    "attack | hit | get | kill | whack | wallop | thump | smack | smash | bash | strike | hurt"
    " | damage | punch | zap | blast | clobber | fight | beat | destroy | target | shoot | nail"
    " | go (for|after|at) | knock out | take (out|down|on) | finish off | pick on | beat up"
    " | betray | (have|take) a (go|pop|swing|shot|crack) at | aim (at|for)"
)
_ATTACKING = "attacking | hitting | getting | whacking | going (for|after) | coming (for|after)"
_HEAL = "heal | ~cure | mend | fix | repair | revive | restore | save | rescue | nurse | patch up"
_DENIALS = ("not", "not to", "won't", "don't", "doesn't", "do not")
_BLOWS = ("attack", "hit", "hurt", "touch", "go after")

LISTS = {
    "seat": SEAT_WORDS,
    "owner": SEAT_WORDS,
    "player": {
        **SEAT_WORDS,
        **words_for("dummy", "dummy | the dummy"),
        **{f"the {seat} dummy": seat for seat in SEAT_WORDS},
    },
    "me": words_for("me", "me | myself | yourself | my own self"),
    "i": {"i": "me"},
    # These can only be said of oneself.
    "own": words_for("me", "heal up | recover | self heal"),
    "back": {"back": "me"},
    "my": words_for("me", "my | my own"),
    "colour": {**SEAT_WORDS, "purple": "purple", "orange": "orange"},
    "number": {word: str(number) for number, word in enumerate(NUMBERS, 1)},
    "article": {**words_for("1", "a | an"), **words_for("2", "both | a couple | a pair")},
    "size": {"single": "single", "singles": "singles", "double": "double", "doubles": "doubles"},
    "all": words_for(
        "all", "everything | all of them | every card | all my cards | them all | the lot"
    ),
    "hand": words_for(
        "all",
        "all | my hand | my whole hand | my entire hand | the whole lot | the whole lot of them"
        " | every card i have",
    ),
    "new": words_for("all", "new | fresh | different"),
    "rest": {"the rest": "rest"},
    "share": {"one": "1", "a": "1", "two": "2", "three": "3", "half": "1", "some": "1"}
    | {"couple": "2", "a couple": "2"},
    "kind": {
        **words_for("pact", "pact | alliance"),
        **{kind: kind for kind in ("trade", "promise", "truce", "bargain")},
    },
    "deed": {
        **words_for("heal", "heal | ~help | save | look after | patch up"),
        **words_for("attack", "attack | help attack | hit | get | go after | go for | whack"),
        **words_for("attack", "knock out | take out | kill | fight"),
    },
    # These stand apart, or the recogniser would listen for each example with every one of them.
    "more_deeds": {
        **words_for("heal", "heals | ~helps | saves | mend | fix | patch | top | looks after"),
        **words_for("attack", "attacks | hits | gets | goes after | goes for | knocks out"),
        **words_for("attack", "takes out | knock | smack | bash | wallop | thump | hurt | finish"),
        **words_for("spare", "leave | leaves | spare | lay off | stop attacking | stop hitting"),
        **{f"{denial} {blow}": "spare" for denial in _DENIALS for blow in _BLOWS},
    },
    "you": {"you": "you"},
}

template = partial(
    common_phrases.template,
    attack=f"[i] ({_ATTACK}) | (i'm|i am) ({_ATTACKING})",
    heal=f"[i] ({_HEAL}) | [i'm|i am] healing",
    use="[i] (play|use|put|lay|spend) [down] | (i'm|i am) (playing|using|putting) | here's",
    swap="[i] (swap|change|switch|exchange|discard|dump|ditch|replace|bin|toss|drop) [out]"
    " | get rid of | throw (away|out) | (trade|turn) in"
    " | (i'm|i am) (swapping|changing|discarding)",
    afresh="for [a|some|two|three|five] (new|fresh|different|better|other|another)"
    " [one|ones|card|cards|hand]"
    " | for something (else|better) | and draw [again]"
    " | and (give me|deal me|get|draw|take) [a|some|two] (new|another|more)"
    " [one|ones|card|cards]",
    everything="{all} | {all:hand} [of] [my|the|these|five] [cards]",
    target="[poor|little|old] ({target:player}|{target:me})",
    at="[poor|little|old] ({at:player}|{at:me})",
    someone="{not:player}",
    on="on | at | to | against | for | onto",
    count="({count:number}|{count:article}) [of]",
    kind="{size} [{colour}] | {colour}",
    cards="[all [of]] [my|the|this|that|these|those] [<count> [my|the|these]] <kind>"
    " [card|cards|ones] | (the|this|that|my|{count:article}) <kind> one",
    how_many="[just|only] [the] {count:number} [card|cards|of (them|my cards)]"
    " | {count:article} [of] (card|cards)",
    as_many="{count:number} ({colour} [card|cards]|card|cards)",
    some="<cards> | <how_many>",
    mixed="<cards> [[and] <cards>]*",
    sweets="candy | candies | sweets | sweet",
    candy="{share} [of] [the|my|his|her|their|a] [piece of|pieces of] <sweets>",
    life="health | [health|hit|life] points | lives | life | hearts | heart",
    whose="{whose:my} | {whose:owner}",
    has="(do|have) {whose:i} [have|got] | {whose:i} (have|got)"
    " | (does|has) {whose:player} [have|got] | {whose:player} has",
    everyone="everyone | everybody | we [all|each] | each (player|of us) | they",
    using="(with|using) ([just|only] <cards> [and [<count>] <kind>]|<how_many>|{rest}|everything"
    " [i've got])"
    " | (for|by) {amount:number} [damage|<life>]",
)
