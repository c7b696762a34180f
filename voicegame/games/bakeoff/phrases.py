"""What players say in Bake-Off."""

from functools import partial

from voicegame.language.common_phrases import SEAT_WORDS, template
from voicegame.language.phrasebook import Phrase
from voicegame.language.templates import words_for

_FACE_WORDS = {
    **words_for("egg", "egg | eggs"),
    **{face: face for face in ("milk", "butter", "sugar", "flour", "chocolate")},
}
_LISTS = {"face": _FACE_WORDS, "seat": SEAT_WORDS}

_template = partial(
    template,
    dice="it | them [all] | those | these | [the|my|those|these] (dice|die)"
    " | the (lot|rest|others) [of them]"
    " | the other (one|ones|two|three|dice) | all [of them|the dice|four] | everything [else]"
    " | what's left",
    roll="([re] roll|throw|toss|chuck|shake|spin|fire) [<dice>] [on|away|up|over] [<again>]"
    " | roll again <dice> | try rolling [<again>]"
    " | (i'm|i am) rolling [again]"
    " | [give (me|them|it|the dice)|have|take|do|i want] (a|another|one more|a new|next)"
    " (roll|throw|shake|go|try|toss)"
    " | (go|try|do it|have a go) <again> | another one | new dice | let them roll"
    " | [give me] more dice | [more] rolling | do the dice",
    keep="save | hold (on to|onto) | hang (on to|onto) | bank | lock [in] | grab | set aside"
    " | put aside"
    " | (i'm|i am) (keeping|saving|taking|having|holding)",
    have="take | (i'll|i will|we'll|can i|could i|may i|let me|let's) (have|use) | i [only] want"
    " | i'd like | give me",
    hits="it | that [one] | this one | (them|those|these) [all|both|two|ones]"
    " | both [of (them|those|these)] | all [of (them|those)]"
    " | the (lot|two|pair of them|two of them|good ones|ones i need|matches|matching ones)"
    " | what i (need|can|got|have|rolled) | everything [i need] | the pair"
    " | the two of (those|these) | (everything|whatever|anything|all) (i can use|is useful|matches)"
    " | ~whatever's useful",
    named="[just|only] [the|my|both [the]|two|that|one|an|a] {face} [one|die|dice] [[and]"
    " [the|my|a|an] {face}]* [only|too|as well]",
    aside="aside | by | away | to one side | in the (bowl|cake|mix) | in",
    keeping="keep [<hits>|<named>] | (<keep>|<have>) (<hits>|<named>) [in|aside]"
    " | hold (<named>|them|(those|these) [two]|both) | (put|set|pop|stick) (<hits>|<named>) <aside>"
    " | <named> (goes|go|stays|stay|can stay) [in [the bowl]]"
    " | (those are|they're|they are) [both|all] keepers"
    " | both [of (them|those|these)] [will do [me]] | <named> in | <named> is the one i'll keep",
)

PHRASES = (
    Phrase(
        "roll",
        _template("<roll>"),
        "Roll the dice that are not kept, or start a race.",
        ("roll", "roll again", "roll the dice"),
        common=True,
        spellings={"reroll": "roll again", "re-roll": "roll again"},
    ),
    Phrase(
        "go",
        _template("go | <again> | more | next | let's go | (start|begin) [the race]"),
        "Roll, when that is what the game is waiting for.",
        ("one more time",),
    ),
    Phrase(
        "keep",
        _template("<keeping>"),
        "Set aside every die that is needed, or only the faces named.",
        ("keep", "keep them", "keep egg", "keep the eggs", "keep milk and sugar"),
        _LISTS,
        common=True,
    ),
    Phrase(
        "keep_and_roll",
        _template("(<keeping>|<named>) [and|then|and then] [i'll|let me] <roll>"),
        "Both steps at once.",
        ("keep and roll", "keep the butter and roll"),
        _LISTS,
    ),
    Phrase(
        "faces",
        _template("<named>"),
        "Keep these, if you have just rolled them.",
        ("the egg", "milk and sugar"),
        _LISTS,
    ),
    Phrase(
        "shout",
        "[{seat}] bake off",
        "Claim a race. With your colour or name first, the game knows who shouted.",
        ("bake off", "red, bake off"),
        _LISTS,
        shout=True,
        spellings={"bakeoff": "bake off"},
    ),
    Phrase(
        "done",
        _template(
            "[{seat}] <done>* [~bake off]"
            " | (~that's|~i've got|~i got) a bake off | ~bake off (<done>|[over] here)"
            " | that's (all of them|me done|the lot)",
            done="[i'm|i am] [all] (done|finished)"
            " | [i|i've|i have] got (it|them|everything|the lot)"
            " [all]"
            " | i have (it all|them all|everything) | [it's|that's|that one's|that card's] mine"
            " | i (win|won|did it)"
            " | i was first | me first | bingo | [i] claim [it|the card]"
            " | i've (done|finished) [it]",
        ),
        "Claim a race in other words, or take a Solo Bake with real dice.",
        ("done", "I'm done", "I got it"),
        _LISTS,
        cued=True,
        spellings={"well done": "congratulations"},
    ),
    Phrase(
        "serve",
        _template(
            "(serve|dish up|plate up) [<bakes>] [up] | dish (it|them) up | (i'm|i am) serving"
            " | (take|get) <bakes> out [of the oven] | (empty|open) the oven"
            " | (i'll|i will) stick | play [it] safe | cash (in|out)",
            bakes="it | them [all] | [the|my] (cake|cakes) | everything",
        ),
        "In Hot Oven, score all that is in the oven, and end your turn.",
        ("serve", "serve them", "take them out"),
    ),
    Phrase(
        "another",
        _template(
            "[bake|turn|take|do|try|give me|i want] (another|one more|the next|next|a new)"
            " (card|recipe|cake) | [bake] (another|one more) | risk (it|another) | keep baking"
            " | (push|try) my luck | take a chance"
        ),
        "In Hot Oven, risk what is in the oven on another card.",
        ("another card", "risk it"),
    ),
    Phrase(
        "oven",
        _template("(<what_is>|how many [are]|how much is) in (the|my) oven"),
        "Hear what is in the oven.",
        ("what's in the oven",),
    ),
    Phrase(
        "here",
        _template("(i'm|i am|she's|he's|we're) [still] here | still here"),
        "Answer when the game asks if you are there.",
        ("I'm here",),
        answer=True,
    ),
    Phrase(
        "need",
        _template(
            "(what|what else|which ones|(what|which) ingredients) [do|does|is it] (<we>|it|the "
            "(recipe|card)) [still] (need|needs|call for|want|say) [again|next|to "
            "(get|roll|find)|for (it|this|this one)]"
            " | (what's|what is|what else is|what am i|what are we|what i'm) [still] "
            "(missing|needed|left [to get]|looking for|after|short of)"
            " | [<read>|<what_is>|<what_are>] [the|my|this] (recipe|ingredients) [again|card|is]"
            " | (<read>|<what_is>) [the|this] card [again]"
            " | <what_is> (on|in) [the|this|my] (card|recipe [card]) [again]"
            " | what (am i|are we) (making|baking) [again]"
            " | what <we_have> [left|still] to (get|find)"
            " | what do <we> [still] have to (get|roll|find)"
            " | do <we> [still] need [the|any|an|more] {face} | how many more do <we> need"
            " | need what | ingredients (left|needed)"
        ),
        "Hear the recipe and what is still missing.",
        ("what do I need", "read the card"),
        _LISTS,
    ),
    Phrase(
        "dice",
        _template(
            "[<read>|<what_are>] (my|the) dice [again|out|showing]"
            " | what did i [just] (roll|get|throw) [again] | what <we_have> [so far]"
            " | (what|which ones|which dice) (came|has come|come|landed) [up] | what's come up"
            " | <what_is> (my|the|that) roll | did i (get|roll) (anything|[an|a|any] {face})"
            " | what (i|was it i) [just] (threw|rolled|got)"
        ),
        "Hear your dice.",
        ("my dice", "what did I roll"),
        _LISTS,
    ),
    Phrase(
        "wrong_claim",
        "[that was a|that's a] (wrong|false) claim | (wrong|not the right) (winner|player)"
        " | that's the wrong winner",
        "Give back the card that was just claimed, or a race's card before the next roll.",
        ("wrong claim",),
    ),
)
