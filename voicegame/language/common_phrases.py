"""What can be said anywhere, and the parts that games build their phrases from."""

from voicegame.engine.rules import SEATS
from voicegame.language.phrasebook import Phrase
from voicegame.language.templates import with_parts

SEAT_WORDS = {seat: seat for seat in SEATS}
SEAT_LISTS = {"seat": SEAT_WORDS, "player": SEAT_WORDS, "owner": SEAT_WORDS}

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
    " | go (over|through) | remind <us> (of|about) | (can|could|may) <we> have | <we> (want|need)"
    " | (run|take <us>) through | call out",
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
    " | you bet | you're on | you got it | [i don't see] why not"
    " | i'd be (~delighted|happy|glad) [to] | (i'm|i am) (down|game|up for it) | for sure | spot on"
    " | quite right | ~you betcha | sign me up | go on | go ahead | go for it | do it | do"
    " | let's [do it|do that|go] | [<we>] (might|may) as well | by all means | very well | agreed"
    " | (that's|that is|it's|that will be|that would be) <good> | that's (it|the one)"
    " | [that] sounds <good> [to me]"
    " | works for me | that (works|will do) [for me] | that will do | good [idea] | great | perfect"
    " | lovely"
    " | cool"
    " | [it's a|you've got [yourself] a|you got [yourself] a|you have a|we have a|that's a|done]"
    " (deal|~bargain) | <we> (do|am|are|agree|will|would)"
    " | i (think|suppose|guess|believe) so | i'd (like|love) (that|to) | i'm (in|sure)"
    " | count me in"
    " | (i'll|we'll) take (it|that) | fine (by|with) me | fair enough | gladly | with pleasure"
    " | totally | affirmative | tell (him|her|them) yes | shake on it | happy to | it is"
    " | sure (is|do|am) | right you are | (i'm|we're) up for (it|that)"
    " | that (suits|will do) (me|us) [fine] | (we've|we have) got a deal | go on so | grand"
    " | i say yes",
    good="right | fine | good | great | correct | fair | lovely | perfect | [like] a (deal|plan)"
    " | grand",
)
_NO = template(
    "<no>*",
    no="no | nope | nah | nay | never | no (sorry|way|chance|deal|fear|good|more|trade|pact|need)"
    " | not (now|yet|today|really|likely|quite|a chance|at all|for me|this time|right now|that"
    " [one]|interested|on your (life|~nelly)|tonight|at the moment|happening|doing <it>|in a"
    " million years)"
    " | (absolutely|certainly|definitely|of course|better|rather|let's|probably|maybe) not"
    " | (i'd|we'd|<we> would) (rather|prefer) not"
    " | <we> (don't|do not) [think so|want (to|<it>)|wanna|agree]"
    " | <we> (can't|cannot|won't) (accept|agree|do) [to] [<it>] | no can do"
    " | (thanks|thank you|sorry) but no | (i'm|i am) afraid not | i think not"
    " | don't [do <it>|bother]"
    " | [that's|that is|it's] (wrong|not right|not it|not fair)"
    " | that's not what i (said|meant|want|wanted) | (i'm|we're) (good|fine|not interested)"
    " | you (must be|are) (joking|kidding) | you're (joking|kidding) | in your dreams | dream on"
    " | get lost | as if | nothing doing | maybe (later|next time) | another time | negative"
    " | tell (him|her|them) no | (i'll|i|hard) pass [on <it> [one]] | count me out | forget it"
    " | i refuse"
    " | afraid not | (it's|it is|that's|that is) not | it isn't | [that's] incorrect"
    " | <we> (will not|won't) | you misheard [me] | i meant something else"
    " | [i think] [i'll|i|(i'll|i|i'm gonna|i'm going to) have to] say no | i'll leave it",
)

ANYWHERE = (
    Phrase(
        "yes",
        _YES,
        "Agree.",
        ("yes", "yeah", "okay", "sure", "go ahead"),
        answer=True,
        common=True,
        whole_answer=True,
        not_after=("no", "nope"),
    ),
    Phrase(
        "no",
        _NO,
        "Refuse.",
        ("no", "nope", "no thanks", "no way"),
        answer=True,
        common=True,
        whole_answer=True,
        not_after=("yes", "yeah"),
    ),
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
            " | silence | [that's] enough [talking] | pipe down | zip it | stop going on"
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
            "repeat [<it>|yourself|the question] [<again>] | <again> | come again | pardon [me]"
            " | what | huh | eh | say what"
            " | <what_is> the (middle|first|second|third|last) one [again] | say <it>"
            " | i didn't understand | (sorry|excuse me)"
            " | what (was|were) (<it>|they|those) [again] | what's that [again]"
            " | what did (you|it) [just] say [again]"
            " | <we> (didn't|did not|couldn't|don't) [quite] (hear|catch|get) [<it>|you|a word]"
            " | <we> missed <it> | <we> (wasn't|weren't) listening"
            " | run (<it>|those) (by|past) <us> again"
            " | (read|call|go through|run through|say) (those|them|that|it) [out] <again>"
            " | you what"
        ),
        "Hear the last thing again.",
        ("repeat", "say that again", "pardon"),
        tag=True,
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
            "help [<us> [out]]"
            " | (<we> (need|want|could use)|(can|could) <we> (have|get)) [some|a hand|a bit of] "
            "help | give <us> [some] (help|a hand) | what [words] (can|do|should) <we> say [next]"
            " | what (do <we>|am i (supposed|meant) to|are we (supposed|meant) to) (do|say) "
            "[next] | <we> (don't|do not) (know what to (say|do)|understand|get it)"
            " | what (now|next|happens now)"
            " | (i'm|we're|i am|we are) [a bit|so] (lost|stuck|confused)"
            " | [<what_are>|<read>] [the|my|our] (options|choices|commands) | <what_are> we doing"
            " | what can <we> (do|play|choose|pick)"
            " | what (games|else) (are there|is there|<we_have>) | need [some] help"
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
            " | stop [for] <moment>"
            " | give <us> (three|five|ten) minutes"
            " | pause for (dinner|lunch|tea|a (drink|snack|cup of tea)) | hold it there",
            hold="pause [<it>|the game|the clock|the timer] | wait [up] | hang on"
            " | hold (on|up|it|everything)"
            " | (stop|freeze|hold) [the] (clock|timer|time|game) | hold your horses | time out"
            " | freeze"
            " | [take|have|<we> (need|want)] a (break|pause|rest|breather) | break time"
            " | bear with <us> | hang about"
            " | put it on (hold|pause)"
            " | be right back",
            moment="[just] (a|one|two) (minute|minutes|second|seconds|sec|moment|tick|while)",
        ),
        "Stop the clock.",
        ("pause", "pause the game", "wait", "hang on", "hold on"),
        common=True,
        urgent=True,
        spellings={"timeout": "time out"},
    ),
    Phrase(
        "continue",
        template(
            "(continue|resume|carry on|keep (going|playing)|play on|go on|proceed|get going) "
            "[[with] the game|playing|where we (were|left off)]"
            " | [i'm|we're|i am|we are|all|everyone's] [all] (ready|set) [to (go|play|carry "
            "on)|again] | (i'm|we're|i am|we are|everyone's) [all] back"
            " | [you can] (start|restart) [the (clock|timer|game)|it|us] [up|off] [again] | go"
            " | play [again] | [you can] (carry on|go ahead|continue)"
            " | pick up [the game|again|where we (were|left off)]"
            " | (we're|everyone's|everybody's) [all] here | game on | crack on | time in"
            " | (we're|i'm) good to go"
        ),
        "Go on after a pause.",
        ("continue", "carry on", "we're back"),
        cued=True,
    ),
    Phrase(
        "quit",
        template(
            "quit | exit | (quit|exit|leave|end|close|finish) (the game|the program) | goodbye"
            " | bye [bye] | good night | stop playing | <we> want to stop"
            " | (we're|we are) [all] (done|finished) [playing]"
            " | <we> (don't|do not) want to play [anymore|any more]"
            " | (we've|i've|we have) had enough | that's (all|enough|it) for (today|tonight|now)"
            " | (turn|switch|shut) [it|yourself|the game] off | shut down | pack (it in|up)"
            " | call it a (day|night) | no more (games|playing)"
            " | (leave it|stop) for (today|tonight)"
        ),
        "Save and leave, after a yes.",
        ("quit", "quit the game", "goodbye"),
        spellings={"goodnight": "good night"},
    ),
    Phrase(
        "faster",
        template(
            "[<speak>] [<bit>] (faster|quicker|more quickly) | speed [it|things] up"
            " | hurry [it] up"
            " | [you're|you are|that's|it's] [talking|speaking|going] [much|far|way] too "
            "(slow|slowly)",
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
            " | [you're|you are|that's|it's|you (talk|speak)] [talking|speaking|going] "
            "[much|far|way|a (bit|little)] too (fast|quick|quickly)",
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
            " | [turn|put] [the] (volume|sound) up | (turn|crank) (it|yourself) up | speak up"
            " | more volume | (raise|increase) the volume"
            " | <we> (can't|cannot|can hardly|can barely) hear [you|it] [very well]"
            " | [you're|you are|that's|it's] [a (bit|little)] too (quiet|soft)"
        ),
        "Raise the volume.",
        ("volume up", "turn it up"),
    ),
    Phrase(
        "quieter",
        template(
            "[talk|speak|make it|be|say it] [a (bit|little|lot)] (softer|quieter|more "
            "(quietly|softly)) | [turn|put] [the] (volume|sound) down | turn (it|yourself) down"
            " | (stop|don't) (shouting|shout) | keep it down | less volume"
            " | [you're|you are|that's|it's] [much|far|way|a (bit|little)] too loud"
        ),
        "Lower the volume.",
        ("volume down", "turn it down"),
    ),
    Phrase(
        "settings",
        template(
            "[change|open [up]|take <us> to|go (to|into)|[(have|take) a] look at|see|adjust|<read>]"
            " [the|some]"
            " (settings|preferences)"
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
        SEAT_LISTS,
    ),
    Phrase(
        "rules",
        template(
            "[<read>|<what_are>|teach <us>] [the] (rules|instructions) [again|of the game|to "
            "<us>]"
            " | how (do <we>|do you|does one|to|[do] <we>) (play|win) [<it>|this game|the game] "
            "[again] | teach <us> [how] [to play]"
            " | <we> (don't know|forgot|forget) (how to play|the rules)"
            " | (explain|read) the rules to <us> <again>"
        ),
        "Hear the rules in short.",
        ("rules", "read the rules", "how do I play"),
    ),
    Phrase(
        "sounds",
        template(
            "[<read>|<what_are>|play [<us>]|teach <us>|[a|the] tour of] [all] [the] sounds [again]"
            " | (<read>|<what_are>|play [<us>]) [all] (the|these|those) <sounds> [for]"
            " | what [do|does] [all] (the|those|these|that|each) (<sounds>|sound|noise) mean"
            " | sound (tour|guide) | which sound (means what|is which)",
            sounds="sounds | noises | beeps | sound effects",
        ),
        "Hear every sound, with its meaning.",
        ("sounds", "play the sounds"),
    ),
)
