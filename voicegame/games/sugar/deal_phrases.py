"""What players say to strike a deal in Game of Sugar, or to answer one."""

from functools import partial

from voicegame.games.sugar import deal_reading, phrase_parts
from voicegame.games.sugar.phrase_parts import LISTS
from voicegame.language.phrasebook import Phrase

_template = partial(
    phrase_parts.template,
    offer="[i] (offer|propose) | (i'm|i am) offering",
    make="<offer> | make | do | form | strike | have | i want | i'd like | how about",
    pact="(a|an) (pact|alliance|team) | pact | alliance",
    join="(team|gang|pair|partner|join|buddy) up | ally [myself] | join forces | work together"
    " | side"
    " | be (allies|partners|friends|a team|on a team)",
    against="(against|on|for|four|versus|over) {victim:player}"
    " | (to|and|if we|when we|for|if (he|she|they) (helps|help) [me])"
    " (<beat> {victim:player}|(knock|take|knocking|taking|get|getting) {victim:player} out)"
    " | (if|when) {victim:player} (is|goes|gets knocked) out",
    beat="[help] (get|beat|attack|finish|knock out|take out|take down|go after|knocking"
    " out|beating|getting)",
    # The recogniser cannot tell "green for purple" from "green, four purple".
    for_="for | four | in (return|exchange) for | if (he|she|they) (gives|give) me",
    given="[my|one of my] [<count> [my]] [{size}] {give:colour} [card|cards|one]",
    wanted="<for_> [your|his|her|their|one of (your|his|her)] [<count>] [{size}] {get:colour}"
    " [card|cards|one]",
    ask_if="(ask {partner:seat} if (he|she|they)|(see|ask) if {partner:seat}) (will|would|wants"
    " [to]|would like [to]) | ask {partner:seat} if (he'll|she'll|he'd|she'd)",
    barter="[i] (trade|swap|exchange|switch)",
    vow="[i] (promise|swear|vow|pledge|give my word) | (i'm|i am) promising",
    will="to | [that] <i_will>",
    i_will="i'll | i [will|shall|can] | i'm (going to|gonna) | i promise [to|i'll]",
    # The ends of "patch you up" and "leave me alone".
    rest="[up|off|out|alone|be] [too|as well|back|first|for me|for you] [<later>|now|this <turn>]",
    later="next [turn|go|time|round] | on (my|your|his|her) [next] (turn|go) | later | soon"
    " | after | afterwards | in return | <for_rounds>",
    for_rounds="for ({rounds:number}|{rounds:article}) [more] (round|rounds|turn|turns)",
    deed="{deed} | {deed:more_deeds}",
    their_deed="{their_deed:deed} | {their_deed:more_deeds}",
    pledge="<deed> [{target:player}|{target:you}|him|her|them] <rest>",
    favour="<their_deed> ({their_target:player}|{their_target:me}|him|her|them) <rest>",
    they="(you|he|she|they|{partner:seat}) [will|would|can|<agree> to] | you'll | he'll | she'll",
    agree="promise | promises | agree | agrees",
    provided="[but] [only] if | (as|so) long as | provided [that] | when | on condition [that]",
    to_partner="[tell|ask|offer|promise] {partner:seat} [that|this|listen|how about [this]|what if]"
    " | <make> a (deal|bargain) (with|to|for) {partner:seat}"
    " | (<offer> {partner:seat}|<make>|here's) (a|the) (deal|bargain) | how about | what if",
    mine="<i_will> <pledge>",
    truce="[a] (truce|cease fire|~ceasefire|peace [treaty|deal])",
    how_long="<for_rounds> | for a (bit|while)",
    number="{number} [card|cards|of them] | {share} [of the] <sweets>"
    " | ({rounds:number}|{rounds:article}) (round|rounds|turn|turns)",
    deal="it | that | (the|this|that|your|his|her) (offer|deal|{kind})",
)

DEAL_PHRASES = (
    Phrase(
        "pact",
        _template(
            "(<offer>|give|promise) {partner:seat} (<candy>|<pact>|a share [of the <sweets>]) "
            "[<against> [<for_> <candy>]] | <offer> <candy> to {partner:seat} [<against>]"
            " | <make> <pact> [<against> [with {partner:seat}]] | <pact> <against>"
            " | <join> [with {partner:seat}] [<against>]"
            " | (who|anyone|anybody) (wants|want) (to <join>|<pact>) <against>"
            " | [can|could] <pair> [will|can|should] (<join> [<against>]|against {victim:player})"
            " | (split|share) (the|{victim:owner}) <sweets> with {partner:seat} [<against>]"
            " | [<make>] a deal with {partner:seat} <against>"
            " | ask {partner:seat} ((to <join> [with me]|for <pact>) [<against>]|<against>) [and "
            "[we|we'll] (split|share) the <sweets>]"
            " | {partner:seat} (let's|[do you] want to|wanna) <join> [<against>]"
            " | <ask_if> (<join> [with me]|make <pact> [with me]|<pact>) [<against>]"
            " | would {partner:seat} (<join>|make <pact>) [with me] [<against>]"
            " | <pair> (versus|are against) {victim:player}",
            pair="(me|myself) and {partner:seat} | {partner:seat} and (i|me)",
        ),
        "Offer a binding split: whichever of you knocks that player out pays the other.",
        (
            "offer blue a pact against green",
            "offer blue one candy for green",
            "team up with blue against green",
        ),
        LISTS,
        personal=True,
    ),
    Phrase(
        "trade",
        _template(
            "(<offer>|<barter> [with]) {partner:seat} <given> [<wanted>]"
            " | give {partner:seat} <given> <wanted>"
            " | (trade|<offer>) <given> <wanted> [(with|to|from) {partner:seat}]"
            " | <barter> <given> <wanted> (with|from) {partner:seat}"
            " | (<barter>|<offer>|give) <given> (to|with) {partner:seat} <wanted>"
            " | (trade|<barter>) <given> with {partner:seat}"
            " | [<barter>|<offer>|give] <given> <for_> {partner:owner} [{size}] {get:colour} "
            "[card|one] | <offer> {partner:seat} a (trade|swap)"
            " | <make> a trade [(to|with) {partner:seat}]"
            " | <barter> with {partner:seat} [give] <given> [and] (get|<for_>) [<count>] "
            "{get:colour}"
            " | ask {partner:seat} if (she'll|he'll|she will|he will|she wants|he wants) "
            "[take|swap|trade] <given> <wanted> | trade [cards]"
            " | (<barter> [[a|some] (card|cards)]|[<make>] a (trade|swap)) with {partner:seat}"
            " | ask {partner:seat} for [your|his|her|their|a|an] {get:colour} [card] <for_> "
            "<given> | {partner:seat} (let's|[do you] want to|wanna) (trade|swap)"
            " | <ask_if> (trade|swap) [cards|with me] | trade {partner:seat}"
        ),
        "Offer a trade, card for card.",
        (
            "offer blue my green for purple",
            "offer red two yellow for two orange",
        ),
        LISTS,
        personal=True,
    ),
    Phrase(
        "promise",
        _template(
            "<vow> [[to] {partner:seat}] [<will>] <pledge>"
            " | tell {partner:seat} (<vow> [<will>]|[that] <i_will>) <pledge>"
            " | make a promise [to {partner:seat}] [<will> <pledge>]"
            " | <vow> <will> <deed> {target:player} (with|for) {partner:seat}"
            " | <vow> [<will>] <deed> {target:you} <rest> {partner:seat}"
            " | {partner:seat} (i promise [<will>] <pledge>|<i_will> <pledge> [i] promise)"
            " | (i'll|i will) <deed> {target:player} <rest> [i] promise"
            " | [i] give {partner:seat} my word <will> <pledge>"
            " | {partner:seat} has my word <will> <pledge>"
        ),
        "Promise to heal, hit or spare someone. It binds nobody.",
        ("promise to heal blue", "promise blue to attack green"),
        LISTS,
        personal=True,
    ),
    Phrase(
        "truce",
        _template(
            "[{partner:seat}] [<make>|call|let's (have|make|call)|[do you] want] <truce>"
            " [<how_long>]"
            " | [<make>|call|ask for] <truce> [<how_long>] [with|to] {partner:seat} [<how_long>]"
            " | (<offer> {partner:seat}|ask {partner:seat} for) <truce> [<how_long>]"
            " | [{partner:seat}] let's (not (attack|hit|fight)|stop (attacking|hitting|fighting))"
            " [each other] [<how_long>]"
        ),
        "Offer a truce: neither of you attacks the other for two rounds.",
        ("a truce with blue",),
        LISTS,
        personal=True,
    ),
    Phrase(
        "bargain",
        _template(
            "[<to_partner>] (<mine> [{partner:seat}] [<provided>|and] <they> <favour>"
            "|[<provided>] <they> <favour> [and|then] <mine>"
            "|[will you] <favour> [{partner:seat}] (and|then) [in return] <mine>)"
            " [{partner:seat}] [deal]"
            " | (<offer>|promise) {partner:seat} to <pledge> <provided> <they> <favour>"
            " | <offer> to <pledge> <provided> <they> <favour>"
            " | ask {partner:seat} to <favour> and <mine>"
            " | <make> a bargain [with {partner:seat}]"
        ),
        "Offer a promise for a promise.",
        ("I'll heal you if you hit green",),
        LISTS,
        reader=deal_reading.bargain,
    ),
    Phrase(
        "deal",
        _template(
            "<make> a deal [(to|with) {partner:seat}] | <offer> {partner:seat} a deal"
            " | make an offer"
        ),
        "Hear how to say one.",
        ("offer a deal",),
        LISTS,
        personal=True,
    ),
    Phrase(
        "counter",
        _template(
            "([let's|can we|could we|can you] make (it|that)|how about|what about|only|i want"
            "|i'd (rather|prefer) [have]|give me) [just|only|for]"
            " (<number>|[against|on] {other:player}|[a] {other:colour} [card]|(a|an) {kind})"
            " [<then_yes>]"
            " | no {number} | [for] ({share} <sweets>|{rounds:number} (round|rounds)) [<then_yes>]"
            " | [[<provided>] <they>] <favour> <then_yes> | <provided> <they> <favour>",
            then_yes="and (it's a deal|you're on|i'm in|i'll do it|i accept|we have a deal)",
        ),
        "Answer an offer with a counter-offer, or correct your own as it is read back.",
        ("make it one", "only if you heal me"),
        LISTS,
        answer=True,
        reader=deal_reading.counter,
    ),
    Phrase(
        "gains",
        _template(
            "what (do|would|will) i (get|gain|have to (do|give))"
            " [(out of|from|for) <deal>|in return|back|if i (accept|agree|say yes)]"
            " | <what_is> in it for me"
            " | (<what_is>|<what_are>|<read>) (the (catch|offer|terms)|my (cut|share)) [again]"
        ),
        "Hear what an offer would bring you, and what it asks.",
        ("what do I get",),
        LISTS,
    ),
    Phrase(
        "accept",
        _template(
            "({seat} (accepts|accept|agrees|says yes)|[<we>] [gladly|do] accept|accepted) [<deal>]"
            " | (i'll|we'll|i) take (the|this|that|your|his|her) (offer|deal|{kind})"
        ),
        "Take an offer. Yes and deal do too.",
        ("blue accepts", "I accept", "green accepts the trade"),
        LISTS,
    ),
    Phrase(
        "decline",
        _template(
            "({seat} (declines|decline|refuses|says no)|[<we>] [must|have to]"
            " (decline|reject|refuse)|declined"
            "|<we> (don't|do not) accept) [<deal>]"
            " | rejected | turn (that|the offer|the deal|her|him) down | (i'm|i am) going it alone"
        ),
        "Turn an offer down. No and no way do too.",
        ("blue declines", "I decline"),
        LISTS,
    ),
    Phrase(
        "deals",
        _template(
            "[<read>|<what_are>|any] [the|my|our|all the] <deals> [again|going [on]|yet]"
            " | (what|which) <deals> [are there|are (on|going|active|in place|still "
            "on)|<we_have>|(have|did) <we> (made|make)|have been made|are on the table]"
            " | (<we_have>|is there|am i in) (a|an) (pact|deal|alliance|truce) [with "
            "(anyone|anybody|{whose:seat})] | who are my allies"
            " | (<who_is>|who am i) (teamed up|allied|working|in a pact) [with [who|whom|me]]"
            " | <who_is> (my ally|on my (team|side)) | who (has|made) (a pact|a deal|<deals>)"
            " | (current|active) <deals>",
            deals="deals | pacts | ~truces | bargains | promises | alliances | offers | agreements",
        ),
        "Hear every deal that stands, and who betrayed whom.",
        ("deals", "what are the deals", "who are my allies"),
        LISTS,
    ),
)
