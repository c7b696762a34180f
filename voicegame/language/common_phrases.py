"""What can be said in every game and menu."""

from voicegame.engine.rules import SEATS
from voicegame.language.phrasebook import Phrase
from voicegame.language.templates import with_parts

SEAT_WORDS = {seat: seat for seat in SEATS}
_LISTS = {"seat": SEAT_WORDS, "player": SEAT_WORDS, "owner": SEAT_WORDS}

PARTS = {
    "we": "i | we",
    "us": "me | us",
    "it": "it | that | this",
    "what_is": "what's | what is | what was",
    "what_are": "what are | what were",
    "who_is": "who's | who is",
    "we_have": "do <we> have | have <we> [got] | do <we> got | <we> (have|got) | i've got"
    " | we've got",
    "turn": "turn | go | move",
    "read": "(read|tell|give|show|say|list|check|hear|repeat|explain) [out] [<us>] [out]"
    " | go (over|through) | remind <us> (of|about) | (can|could|may) <we> have | <we> (want|need)",
    "again": "again | one more time | once more",
}
"""Games build on these too."""


def template(text: str, **more: str) -> str:
    return with_parts(text, **PARTS, **more)


_YES = template(
    "<yes>*",
    yes="yes | yeah | yep | yup | yea | aye | okay | sure [thing] | alright | all right | right"
    " | correct | certainly | absolutely | definitely | indeed [<we> do] | of course | exactly"
    " | fine"
    " | you bet | you're on | you got it | why not | go on | go ahead | go for it | do it | do"
    " | let's [do it|do that|go] | [<we>] (might|may) as well | by all means | very well | agreed"
    " | (that's|that is|it's|that will be|that would be) <good> | that's (it|the one)"
    " | [that] sounds <good> [to me]"
    " | works for me | that (works|will do) [for me] | that will do | good [idea] | great | perfect"
    " | lovely"
    " | cool"
    " | [it's a|you've got a|you got a|you have a|done] deal | <we> (do|am|are|agree|will|would)"
    " | i (think|suppose|guess|believe) so | i'd (like|love) (that|to) | i'm (in|sure)"
    " | count me in"
    " | (i'll|we'll) take (it|that) | fine (by|with) me | fair enough | gladly | with pleasure"
    " | totally | affirmative | tell (him|her|them) yes | shake on it | happy to | it is",
    good="right | fine | good | great | correct | fair | lovely | perfect | [like] a (deal|plan)",
)
_NO = template(
    "<no>*",
    no="no | nope | nah | nay | never | no (way|chance|deal|fear|good|more|trade|pact|need)"
    " | not (now|yet|today|really|likely|quite|a chance|at all|for me|this time|right now|that"
    " [one]|interested|on your life|tonight|at the moment|happening|doing <it>|in a million years)"
    " | (absolutely|certainly|definitely|of course|better|rather|let's|probably|maybe) not"
    " | (i'd|we'd|<we> would) (rather|prefer) not"
    " | <we> (don't|do not) [think so|want (to|<it>)|wanna|agree]"
    " | i think not | don't [do <it>|bother]"
    " | [that's|that is|it's] (wrong|not right|not it|not fair)"
    " | that's not what i (said|meant|want|wanted) | (i'm|we're) (good|fine|not interested)"
    " | you (must be|are) (joking|kidding) | you're (joking|kidding) | in your dreams | dream on"
    " | get lost | as if | nothing doing | maybe (later|next time) | another time | negative"
    " | tell (him|her|them) no | (i'll|i|hard) pass [on <it> [one]] | count me out | forget it"
    " | i refuse",
)

ANYWHERE = (
    Phrase(
        "yes", _YES, "Agree.", ("yes", "yeah", "okay", "sure", "go ahead"), answer=True, common=True
    ),
    Phrase("no", _NO, "Refuse.", ("no", "nope", "no thanks", "no way"), answer=True, common=True),
    Phrase(
        "cancel",
        template(
            "cancel [<it>] | (forget|scratch|scrap) <it> | never mind | (i|i've) changed my mind"
        ),
        "Leave a move or a question half made.",
        ("cancel", "never mind"),
    ),
    Phrase(
        "stop",
        template(
            "stop [talking|speaking|reading] | [do] be quiet | quiet | hush [up] | shut up"
            " | silence"
            " | [that's] enough [talking] | no more talking | pipe down | zip it | stop going on"
            " | put a sock in it | quit talking | be silent"
        ),
        "Silence the narrator. If it is silent already, stop pauses a game.",
        ("stop", "be quiet"),
        common=True,
        spellings={"shush": "hush", "shh": "hush", "shhh": "hush"},
    ),
    Phrase(
        "repeat",
        template(
            "repeat [<it>|yourself|the question] [<again>]"
            " | (say|read|tell <us>|hear) [<it>|them|the (list|question|choices)] <again>"
            " | <again> | come again | [i] beg your pardon | pardon [me] | what | huh | eh"
            " | say what"
            " | (sorry|excuse me) | what (was|were) (<it>|they|those) [again] | what's that [again]"
            " | what did (you|it) [just] say [again] | <we> (didn't|did not|couldn't|don't) [quite]"
            " (hear|catch|get) [<it>|you|a word] | <we> missed <it>"
            " | <we> (wasn't|weren't) listening"
            " | run (<it>|those) (by|past) <us> again"
        ),
        "Hear the last thing again.",
        ("repeat", "say that again", "pardon"),
    ),
    Phrase(
        "earlier",
        template("[what was|what did you say|and] before that"),
        "Step back through recent narration.",
        ("before that",),
    ),
    Phrase(
        "help",
        template(
            "help [<us> [out]] | (<we> (need|want|could use)|(can|could) <we> (have|get)) [some|a"
            " hand|a bit of]"
            " help | give <us> [some] (help|a hand) | what (can|do|should) <we> say [next]"
            " | what (do <we>|am i (supposed|meant) to|are we (supposed|meant) to) (do|say) [next]"
            " | <we> (don't|do not) (know what to (say|do)|understand|get it)"
            " | what (now|next|happens now)"
            " | (i'm|we're|i am|we are) [a bit|so] (lost|stuck|confused)"
            " | how does (this [thing]|it) work"
            " | [<what_are>|<read>] [the|my|our] (options|choices|commands) [again]"
            " | <what_are> we doing"
            " | what can <we> (do|play|choose|pick)"
            " | what (games|else) (are there|is there|<we_have>)"
        ),
        "Hear what can be said now.",
        ("help", "help me", "what can I say"),
    ),
    Phrase(
        "pause",
        template(
            "<hold> [[for] <moment>]"
            " [(while|so|because|i|i'm|i've|we|we're|someone|someone's|somebody"
            "|somebody's|there's) [...]] | [give <us>|just] <moment> | <we> need <moment>"
            " | stop [for] <moment>",
            hold="pause [<it>|the game|the clock|the timer] | wait [up] | hang on"
            " | hold (on|up|it|everything)"
            " | (stop|freeze|hold) [the] (clock|timer|time|game) | hold your horses | time out"
            " | freeze"
            " | [take|have|<we> need] a break | break time | bear with <us> | hang about"
            " | put it on (hold|pause)"
            " | be right back",
            moment="[just] (a|one|two) (minute|minutes|second|seconds|sec|moment|tick|while)",
        ),
        "Stop the clock.",
        ("pause", "pause the game", "wait", "hang on", "hold on"),
        common=True,
        spellings={"timeout": "time out"},
    ),
    Phrase(
        "continue",
        template(
            "(continue|resume|carry on|keep (going|playing)|play on|go on|proceed|get going)"
            " [[with] the game|playing|where we (were|left off)]"
            " | [i'm|we're|i am|we are|all|everyone's]"
            " [all] (ready|set) [to (go|play|carry on)|again]"
            " | (i'm|we're|i am|we are|everyone's) [all] back"
            " | [you can] (start|restart) [the (clock|timer|game)|it|us] [up|off] [again]"
            " | [off|on|here] we go [again]"
            " | go | play [again] | [get] back to (it|the game)"
            " | [you can] (carry on|go ahead|continue)"
            " | game on | where were we | crack on | get on with it | time in"
        ),
        "Go on after a pause.",
        ("continue", "carry on", "we're back"),
    ),
    Phrase(
        "quit",
        template(
            "quit | exit | (quit|exit|leave|end|close|finish) (the game|the program) | goodbye"
            " | bye [bye]"
            " | good night"
            " | stop playing | <we> want to stop | (we're|we are) [all] (done|finished) [playing]"
            " | i'm (done|finished) playing | <we> (don't|do not) want to play [anymore|any more]"
            " | (we've|i've|we have) had enough | that's (all|enough|it) for (today|tonight|now)"
            " | (turn|switch|shut) [it|yourself|the game] off | shut down | pack (it in|up)"
            " | call it a (day|night)"
            " | no more (games|playing)"
        ),
        "Save and leave, after a yes.",
        ("quit", "quit the game", "goodbye"),
        spellings={"goodnight": "good night"},
    ),
    Phrase(
        "faster",
        template(
            "[<speak>] [<bit>] (faster|quicker|more quickly) | speed [it|things] up | hurry [it] up"
            " | [you're|you are|that's|it's] [talking|speaking|going] [much|far|way] too"
            " (slow|slowly)"
            " | pick up the pace",
            speak="talk | speak | go | read | say it",
            bit="a (bit|little|lot) | much",
        ),
        "Speed the narrator up.",
        ("talk faster",),
    ),
    Phrase(
        "slower",
        template(
            "[<speak>] [<bit>] (slower|[more] slowly) | slow [it] down"
            " | not so (fast|quick|quickly)"
            " | [you're|you are|that's|it's|you (talk|speak)] [talking|speaking|going]"
            " [much|far|way]"
            " too (fast|quick|quickly)",
            speak="talk | speak | go | read | say it",
            bit="a (bit|little|lot) | much",
        ),
        "Slow the narrator down.",
        ("talk slower", "slow down"),
    ),
    Phrase(
        "louder",
        template(
            "[talk|speak|make it|be|say it] [a (bit|little|lot)] louder"
            " | [turn|put] [the] (volume|sound) up"
            " | (turn|crank) (it|yourself) up | turn up the (volume|sound) | speak up | more volume"
            " | (raise|increase) the volume | <we> (can't|cannot|can hardly) hear [you|it] [very"
            " well]"
            " | [you're|you are|that's|it's] too (quiet|soft)"
        ),
        "Raise the volume.",
        ("volume up", "turn it up"),
    ),
    Phrase(
        "quieter",
        template(
            "[talk|speak|make it|be|say it] [a (bit|little|lot)] (softer|quieter|more"
            " (quietly|softly))"
            " | [turn|put] [the] (volume|sound) down | turn (it|yourself) down"
            " | turn down the (volume|sound)"
            " | (lower|reduce) (the volume|your voice) | not so loud | less volume"
            " | [you're|you are|that's|it's] [much|far|way] too loud"
        ),
        "Lower the volume.",
        ("volume down", "turn it down"),
    ),
    Phrase(
        "settings",
        template(
            "[change|open|go (to|into)|look at|see|adjust|<read>] [the|some] (settings|preferences)"
            " | (change|adjust) [the|some] (options|voice)"
        ),
        "Open the settings.",
        ("settings", "change settings"),
    ),
    Phrase(
        "screen",
        template("(show|open) [<us>] the (table|page|screen|board)"),
        "Open the large-print page.",
        ("show the table",),
    ),
    Phrase(
        "phones",
        template(
            "(use|play (on|with)|connect) [our|my|the] (phones|phone)"
            " | [<what_is>|<read>] the address [again]"
        ),
        "Let phones join, or hear their address again.",
        ("use our phones", "what's the address"),
    ),
    Phrase(
        "unseat_phone",
        template("(take back|take away|disconnect|remove) {whose:owner} phone"),
        "Take a seat back from its phone.",
        ("take back blue's phone",),
        _LISTS,
    ),
    Phrase(
        "rules",
        template(
            "[<read>|<what_are>|teach <us>] [the] (rules|instructions) [again|of the game|to <us>]"
            " | how (do <we>|do you|does one|to|[do] <we>) (play|win) [<it>|this game|the game]"
            " [again]"
            " | how (does (this|the) game work|is (it|this|this game) played)"
            " | teach <us> [how] [to play]"
            " | explain (the|this) game | explain how to play"
            " | <we> (don't know|forgot|forget) (how to play|the rules)"
        ),
        "Hear the rules, a part at a time.",
        ("rules", "read the rules", "how do I play"),
    ),
)

_NEWCOMERS = {
    **_LISTS,
    "newcomer": {
        word: word
        for word in ("mum", "mom", "dad", "grandma", "grandpa", "granny", "nana", "auntie", "uncle")
    },
}
_COMINGS = (
    Phrase(
        "leaving",
        template(
            "({who:seat} (is|has)|{who:owner}) (leaving|<gone>) | {who:seat} (left|<must> <go>)"
            " | (i'm|i am) (leaving|going to bed|dropping out) | i <must> <go>"
            " | [let|have] (a|the) (bot|computer|robot) [can] (play|take over) for (me|{who:seat})"
            " | someone is leaving",
            gone="gone | left | (going|gone|off) (to bed|home|out|away) | dropping out"
            " | not playing [anymore]",
            must="has to | have to | needs to | need to | must | has got to | wants to",
            go="leave | stop playing | drop out | go (to bed|home|out|now)",
        ),
        "Let a bot take that seat, after a yes.",
        ("blue is leaving", "I have to leave"),
        _LISTS,
    ),
    Phrase(
        "returning",
        template(
            "({who:seat} is|{who:owner}) (back|here) [again] | {who:seat} (has come|came) back"
            " | give {who:seat} (her|his|their) seat back | {who:seat} wants to (come back|play)"
            " [again]"
        ),
        "Give that seat back, after a yes.",
        ("blue is back",),
        _LISTS,
    ),
    Phrase(
        "joining",
        template(
            "({newcomer}|_|someone) (is joining [us|in]|(wants to|would like to) (join"
            " [us|in]|play))"
            " | can ({newcomer}|i|someone) (join [us|in]|play too) | (add|we have) (a|another)"
            " [new] player | (i want|i'd like) to join [in]"
            " | [{newcomer} takes|take] {who:owner} (seat|place)"
        ),
        "Give a bot's seat to a latecomer.",
        ("someone is joining", "grandma wants to play"),
        _NEWCOMERS,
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
            "(whose|who's) <turn> [is it|it is|is <it>|is next] [again]"
            " | is it (my|{whose:owner}) <turn> [yet|again|still]"
            " | (my|is it still my) (turn|go) [yet|again]"
            " | is it (me|{whose:player}) [yet|next|again|to (play|go)]"
            " | <who_is> (next|up [next]|playing|going|rolling|it|on|to (play|go))"
            " | who (goes|plays) [next]"
            " | am i (up|next|on) | do i go [next] | when is it my <turn>"
        ),
        "Hear whose turn it is.",
        ("whose turn", "whose turn is it", "is it my go"),
        _LISTS,
    ),
    Phrase(
        "score",
        template(
            "[<what_is>|<what_are>|<read>|how about] [the|my|our|everyone's|{whose:owner}]"
            " (score|scores|points|standings)"
            " [again|is|are|check] | <who_is> (winning|ahead|leading|losing|behind|first|last|on"
            " top|in (the lead|front|first place))"
            " | (am i|are we|is {whose:player}) (winning|ahead|losing|in the lead)"
            " | who (has|has got|got) [the] most [points]"
            " | who's got [the] most [points]"
            " | how many points [<we_have>|(has|does) (everyone|everybody|{whose:player})"
            " (got|have)]"
            " | how (are we [all]|am i|is everyone|is everybody) (doing|getting on)"
            " | (how|where) do (<we>|things) [all] stand"
        ),
        "Hear how the game stands.",
        ("score", "what's the score", "who's winning"),
        _LISTS,
    ),
    Phrase(
        "last_move",
        template(
            "[<what_is>|<read>|remind <us>] [the|that] (last|previous) (<turn>|play|thing)"
            " [again|was]"
            " | (what|what's|what has) [just] happened [<lately>] | what did <we> miss | recap"
            " | catch <us> up"
            " | what (did|has) ({whose:player}|he|she|they|i) [just] (do|done|play|played)"
            " [<lately>|to me]"
            " | what {whose:player} [just] (did|played)"
            " | who [just] (attacked|hit|healed|got|hurt) (me|{whose:player})"
            " | who (went|played) last | what's going on",
            lately="last [<turn>|time|round] | just now | just then"
            " | on (his|her|their|the last) <turn> | before",
        ),
        "Hear the last move again.",
        ("last move", "what happened"),
        _LISTS,
    ),
    Phrase(
        "skip",
        template(
            "[i] (skip|pass) [[on] (my|this|the) [one|<turn>|round|time]|<turn>|me]"
            " | (miss|end|give up|forfeit) (my|this|a) <turn>"
            " | (i'm|i am) (passing|skipping [my <turn>]|sitting (this one|this <turn>) out)"
            " | sit (this one|this <turn>|it) out"
            " | [i'm] (do|doing|play|playing) nothing | i'm not (doing|playing) anything"
            " | nothing [from me] | no move"
            " | [i give up] next (player|person) | i give up"
            " | [move|go] on to the next (player|person)"
            " | i don't want to (do|play) anything | pass the dice [on]"
            " | let (someone|somebody) else (go|have a go)"
        ),
        "Give up your turn.",
        ("skip my turn", "I pass"),
        personal=True,
    ),
    Phrase(
        "time",
        template(
            "[<what_is>|<read>] [the|my] (time|timer|clock) [left|remaining|check|at|say]"
            " | how (much time|long|many seconds|much longer|much more time) [<we_have>|is|is"
            " there|are|are there]"
            " [left|to go|remaining|on the (clock|timer)]"
            " | (is there|<we_have>) (any|much|enough) time [left]"
            " | (am i|are we) (nearly|almost|running) out of time"
            " | is (my|the) time [nearly|almost] up | what's [left] on the (clock|timer)"
            " | how's (the|my) time"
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
            " | [i] take (<it>|[the|my|that] [last] (move|one)) back"
            " | take back (<it>|[the|my|that] last (move|one)|my move) | oops | whoops"
            " | put (it|that|them) back"
            " | i didn't (say|mean|want) [to] [do|say] [<it>]"
            " | that's not what i (said|meant|wanted) | go back [a step|a move|one]"
            " | [that was|i made|it was] a mistake | my mistake"
            " | [that was the] wrong (one|move|card|person) | back up"
            " | you (misheard|heard (me wrong|wrong)) [me] | reverse <it>"
            " | [(can|could) <we> (have|get)] [a] do over | rewind"
            " | i messed up"
        ),
        "Take back the last move, if it revealed nothing.",
        ("undo", "take that back"),
    ),
)
