"""What can be said during any game, besides what can be said anywhere."""

from voicegame.language.common_phrases import ANYWHERE, SEAT_LISTS, template
from voicegame.language.phrasebook import Phrase
from voicegame.language.question_phrases import ABOUT_THE_TABLE

_NEWCOMERS = {
    **SEAT_LISTS,
    "newcomer": {
        word: word
        for word in ("mum", "mom", "dad", "grandma", "grandpa", "granny", "nana", "auntie", "uncle")
    },
}
_ANYONE = "{newcomer} [_] | _ [_|{newcomer}] | someone"
_COMINGS = (
    Phrase(
        "leaving",
        template(
            "({who:seat} (is|has|are|have)|{who:owner}) (leaving|<gone>)"
            " | {who:seat} (left|leaves|<must> <go>)"
            " | (i'm|i am) (leaving|going to bed|dropping out) | i <must> <go>"
            " | [let|have] (a|the) (bot|computer|robot) [can] (play|take over) for (me|{who:seat})"
            " | (a|the) (bot|computer|robot) takes over (for|from) (me|{who:seat})"
            " | someone is leaving",
            gone="gone | left | (going|gone|off) (to bed|home|out|away) | dropping out"
            " | not playing [anymore]",
            must="has to | have to | needs to | need to | must | has got to | wants to",
            go="leave | stop playing | drop out | go (to bed|home|out|now)",
        ),
        "Let a bot take that seat, after a yes.",
        ("blue is leaving", "I have to leave"),
        SEAT_LISTS,
    ),
    Phrase(
        "returning",
        template(
            "({who:seat} (is|are)|{who:owner}) (back|here) [again]"
            " | {who:seat} (has come|came) back"
            " | give {who:seat} (her|his|their) seat back | {who:seat} wants to (come back|play)"
            " [again]"
        ),
        "Give that seat back, after a yes.",
        ("blue is back",),
        SEAT_LISTS,
    ),
    Phrase(
        "joining",
        template(
            "<newcomer> (is joining [us|in]|(wants to|would like to) (join"
            " [us|in]|play))"
            " | can (<newcomer>|i) (join [us|in]|play too) | (add|we have) (a|another)"
            " [new] player | (i want|i'd like) to join [in]"
            " | [<newcomer> takes|take] {who:owner} (seat|place)"
            " | <newcomer> (takes|is taking|will take) over (from|for) {who:seat}"
            " | <newcomer> joins [us|in] | {newcomer} is back",
            newcomer=_ANYONE,
        ),
        "Give a latecomer a bot's seat, or the seat that you name.",
        ("someone is joining", "grandma wants to play"),
        _NEWCOMERS,
    ),
    Phrase(
        "sharing",
        template(
            "<newcomer> (shares|is sharing|will share|wants to share) [a seat] with {who:seat}",
            newcomer=_ANYONE,
        ),
        "Let a latecomer share that person's seat, after a yes.",
        ("grandma shares with blue",),
        _NEWCOMERS,
    ),
    Phrase(
        "young_child",
        template(
            "{who:seat} (is a young child|is only (four|five|six|seven)|needs (more|extra) help)"
            " | young child"
        ),
        "Give that player a young child's help, after a yes.",
        ("blue is a young child",),
        SEAT_LISTS,
    ),
    Phrase(
        "change_players",
        template("change [the] players"),
        "Choose who is coming or going from a list.",
        ("change players",),
    ),
)

IN_A_GAME = (
    *ANYWHERE,
    *_COMINGS,
    *ABOUT_THE_TABLE,
    Phrase(
        "skip_ahead",
        template(
            "(skip|jump) (ahead|forward|to (the (end|result)|my <turn>)) | fast forward"
            " | skip the (bots|bot|rest) | [go] straight to the (end|result) | who wins"
        ),
        "Go past the bots' moves, with a summary.",
        ("skip ahead",),
    ),
    Phrase(
        "main_menu",
        template(
            "[go|take <us>] [back] [to] [the] main menu | [go] back to the menu"
            " | (play|start) (a different|another|a new) game | play something else"
        ),
        "Keep this game for later, and choose another.",
        ("main menu",),
    ),
    Phrase(
        "whose_turn",
        template(
            "(whose|who's) <turn> [is it|it is|is <it>] [again]"
            " | is it (my|{whose:owner}) <turn> [yet|again|still]"
            " | (my|is it still my) (turn|go) [yet|again]"
            " | is it (me|{whose:player}) [yet|again|to (play|go)]"
            " | <who_is> [(meant|supposed) to be] (up|playing now|going|rolling|it|on|to (play|go))"
            " | <who_is> (meant|supposed) to be playing | who (goes|plays)"
            " | (are you|who are (we|you)) waiting (for|on) [me] | am i (up|on)"
            " | do i go | is it myself"
        ),
        "Hear whose turn it is.",
        ("whose turn", "whose turn is it", "is it my go"),
        SEAT_LISTS,
    ),
    Phrase(
        "score",
        template(
            "[<what_is>|<what_are>|<read>|how about] [the|my|our|everyone's|{whose:owner}] "
            "(score|scores|points|standings) [again|is|are|check]"
            " | <who_is> (winning|ahead|leading|losing|behind|first|last|on top|in (the "
            "lead|front|first place)) | who (has|has got|got) [the] most [points]"
            " | how (are we [all]|am i|is everyone|is everybody) (doing|getting on)"
            " | <what_is> the score (at|like|looking like)"
        ),
        "Hear how the game stands.",
        ("score", "what's the score", "who's winning"),
        SEAT_LISTS,
    ),
    Phrase(
        "last_move",
        template(
            "[<what_is>|<read>|remind <us>] [the|that] (last|previous) (<turn>|play|thing) "
            "[again|was] | (what|what's|what has) [just] happened [<lately>] | recap"
            " | catch <us> up | who [just] (attacked|hit|healed|got|hurt) (me|{whose:player})"
            " | what's going on",
            lately="last [<turn>|time|round] | just now | just then"
            " | on (his|her|their|the last) <turn> | before",
        ),
        "Hear the last move again.",
        ("last move", "what happened"),
        SEAT_LISTS,
    ),
    Phrase(
        "skip",
        template(
            "[i] (skip|pass) [[on] (my|this|the) [one|<turn>|round|time]|<turn>|me]"
            " | (miss|end|give up|forfeit) (my|this|a) <turn>"
            " | (i'm|i am) (passing|skipping [my <turn>]|sitting (this one|this <turn>) out)"
            " | sit (this one|this <turn>|it) out"
            " | [i'm] (do|doing|play|playing) nothing | i'm not (doing|playing) anything"
            " | nothing [from me] | no move [from me|for me]"
            " | [i give up] next (player|person) | i give up"
            " | [move|go] on to the next (player|person)"
            " | i don't want to (do|play) anything | pass the dice [on]"
            " | let (someone|somebody) else (go|have a go)"
            " | i won't (do|play) anything | sit tight | pass me by | give (this|my) <turn> a miss"
            " | let (this|my) <turn> go [by]"
        ),
        "Give up your turn.",
        ("skip my turn", "I pass", "pass"),
        opposite="pause",
        personal=True,
    ),
    Phrase(
        "time",
        template(
            "[<what_is>|<read>] [the|my] (time|timer|clock) [left|remaining|check|at|say]"
            " | how (much time|long|many seconds|much longer|much more time) [<we_have>|is|is "
            "there|are|are there] [left|to go|remaining|on the (clock|timer)]"
            " | (is there|<we_have>) ((any|much|enough) time|[much] (long|longer)) [left]"
            " | (am i|are we) (nearly|almost|running) out of time"
            " | is (my|the) time [nearly|almost] up"
        ),
        "Hear the time left.",
        ("time", "how much time"),
        spellings={"time's left": "time is left", "long's left": "long is left"},
    ),
    Phrase(
        "save",
        template("save [the|our|this] game"),
        "Hear that it is saved already.",
        ("save the game",),
    ),
    Phrase(
        "undo",
        template(
            "undo [<it>|[the|my|that] [last] (move|one|thing)]"
            " | (cancel|scratch|erase) [the|my|that] last (move|one|thing)"
            " | [i] take (<it>|[the|my|that] [last] (move|one)) back | oops | whoops"
            " | i didn't (say|mean|want) [to] [do|say] [<it>]"
            " | that's not what i (said|meant|wanted) | go back [a step|a move|one]"
            " | [that was|i made|it was] a mistake | my mistake"
            " | [that was the] wrong (one|move|card|person) | back up"
            " | you (misheard|heard (me wrong|wrong)) [me] | reverse <it>"
            " | [(can|could) <we> (have|get)] [a] do over | rewind | i messed up"
            " | <we> want a do over"
        ),
        "Take back the last move, if it revealed nothing.",
        ("undo", "take that back"),
    ),
)
