"""Plain questions about the table, and about the game's own words."""

from voicegame.language.common_phrases import SEAT_LISTS, template
from voicegame.language.glossary import Glossary
from voicegame.language.phrasebook import Phrase

_LISTS = {**SEAT_LISTS, "i": {"i": "me", "me": "me", "my": "me", "mine": "me"}}

ABOUT_THE_TABLE = (
    Phrase(
        "who_is_next",
        template(
            "(<who_is> [up|on|going|playing]|who (goes|plays|comes|will be|will go)"
            "|(whose|who's) <turn> (is it|is|will it be)) (next|after [that|this [<turn>]|<one>])"
            " | (am i|is it (me|myself)|is it my <turn>|do i go|is {whose:player}"
            "|is it {whose:owner} <turn>|does {whose:player} go) [up] next"
            " | (when is it|when's|when is|how long (until|till) [it's]) (my|{whose:owner})"
            " [next] <turn> [again] | when (do i|does {whose:player}) (go|play) [again|next]"
            " | [<what_is>|<read>] the (order [of play]|(turn|playing) order)"
            " | (what|which) order (do we (go|play) in|are we (going|playing) in)",
            one="{after:player} | {after:i}",
        ),
        "Hear who plays after this turn.",
        ("who's next",),
        _LISTS,
    ),
    Phrase(
        "players",
        template(
            "(<who_is>|who are|who all is|who else is) (playing [with <us>|this game]|in"
            " [the|this] game|at the table|here|who) | who (am i|are we) (playing|up against)"
            " [against|with]"
            " | (who are|<read>) the (players|bots) | how many (players|people|of us|bots) [are"
            " there|are playing|<we_have>] | (<who_is>|which one is|which is) [the|a] <bot>"
            " | (<who_is>|who has|who's got|who has got) <which> | which <colour> is (who|which)"
            " | <which> (is (everyone|everybody|each [player])|are we [all]|<we_have>)"
            " | (<what_are>|<read>) (our|the|everyone's) (colors|colours|seats)"
            " | <which> (am|is|was) <one> [playing [as]|again] | <what_is> <ones> <colour> [again]"
            " | (<who_is>|who has|which [one] is) [playing [as]] {whose:player} [again]"
            " | (who|which one) am {whose:i} [playing as|again]"
            " | (am {whose:i}|is {whose:player}) ({as:player}|a (<bot>|[real] person)|the <bot>)",
            which="(what|which) <colour>",
            colour="color | colour | seat",
            bot="bot | robot | computer",
            one="{whose:player} | {whose:i}",
            ones="{whose:owner} | {whose:i}",
        ),
        "Hear who is playing, and as which colour.",
        ("who is playing", "what color am I", "who is blue"),
        _LISTS,
    ),
    Phrase(
        "cards_left",
        template(
            "[how many [more]] <cards> [are|are there|<we_have>] [still] (left|to go|remain"
            "|remaining) [in the <deck>|to (play|do|bake|draw)]"
            " | how many [more] <cards> [[are [there]] [in the <deck>]]"
            " | how (big is|many [are] [left] in) the <deck>"
            " | how many cards ((does|has|do|have) <one> (have|got|hold)|(is|am) <one> holding"
            "|<one> (has|have)|[are] in <ones> hand) [left]"
            " | is this the last (one|card|recipe|round|<turn>)"
            " | (are we|is it|is the game) (nearly|almost) (done|finished|over|at the end)",
            cards="cards | recipes | cakes | rounds | turns",
            deck="[draw] (deck|pile|pack|stack)",
            one="{whose:player} | {whose:i}",
            ones="{whose:owner} | {whose:i}",
        ),
        "Hear how many cards are left, or how many someone holds.",
        ("how many cards are left",),
        _LISTS,
    ),
)


def asking_the_meaning(glossary: Glossary) -> Phrase:
    """The phrase `define`. With no `term`, it is about what the narrator last said."""
    return Phrase(
        "define",
        template(
            "(<what_is>|<what_are>|<who_is>|who are|define|explain|tell <us> about) <word>"
            " [<again>|mean|for|[all] about|supposed to (mean|be|do)]"
            " | what (does|do|did) (<word>|<it>|that word) (mean|do) [<again>]"
            " | <what_is> (<it>|that word) (mean|supposed to mean) | what it means"
            " | what (do|did) you mean [by (<word>|<it>)] | [<what_is>] the meaning of <word>"
            " | [<we> (don't know|forget|forgot)|explain] what <word> (is|are|means|mean|does|do)"
            " | <word> (what's that|what is that|what does (that|it) mean|means what)"
            " | (how (does|do)|explain how) <word> (work|works)"
            " | <we> (don't|do not) (understand|get) <word>",
            word="[a|an|the|the word|being|to] ({term}|{term:other_terms}) [card|cards]",
        ),
        "Hear what one of the game's own words means.",
        ("what does that mean", "what's a bot"),
        # The recogniser listens for each of the first list, so the other forms stand apart.
        {"term": {word: word for word in glossary.headwords}, "other_terms": glossary.other_forms},
        reader=lambda words, _: (term := glossary.asked_about(words)) and f"what does {term} mean",
    )
