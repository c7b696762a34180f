"""Plain questions about the table, and about the game's own words."""

from functools import partial

from voicegame.language.common_phrases import SEAT_LISTS, SEAT_WORDS, template
from voicegame.language.glossary import Glossary
from voicegame.language.phrasebook import Phrase
from voicegame.language.templates import words_for

_LISTS = {**SEAT_LISTS, "i": words_for("me", "i | me | my")}
_template = partial(
    template,
    one="{whose:player} | {whose:i}",
    ones="{whose:owner} | {whose:i}",
    colour="color | colour | seat",
    which="(what|which) <colour> [seat]",
    game="[the|this|this one] game | this [one]",
    bot="bot | robot | computer",
    cards="cards | recipes | recipe cards | cakes | rounds | turns",
    deck="[draw|recipe] (deck|pile|pack|stack)",
    after="next | after [that|this [one|<turn>]|{after:player}|{after:i}]",
)

ABOUT_THE_TABLE = (
    Phrase(
        "who_is_next",
        _template(
            "(<who_is> [up|on|going|playing|baking|rolling]|(who|<which>) (goes|plays|rolls|comes"
            "|will be|will go)|who <we_have>|(whose|who's) <turn> (is it|is|will it be)) <after>"
            " | (am i|is it (<one>|myself)|(is it|will it be) <ones> <turn>|(do|does) <one> go"
            "|is {whose:player}) [up] next | who follows ({after:player}|{after:i})"
            " | <who_is> [the] next (player|one|person) [to (play|go)] | <who_is> next to (play|go)"
            " | who (gets|has) [the] next <turn> | who the next player is"
            " | (when is it|when's|when is|how long (until|till) [it's]) <ones> [next] <turn>"
            " [again] | when (do|does) <one> (go|play) [again|next]"
            " | [<what_is>|<read>] the (order [of play]|(turn|playing) order)"
            " | (what|which) order (do we (go|play) in|are we (going|playing) in)"
        ),
        "Hear who plays after this turn.",
        ("who's next",),
        _LISTS,
    ),
    Phrase(
        "players",
        _template(
            "(<who_is>|who are|who all (is|are)|who else is|who <we_have>) (playing [with"
            " <us>|<game>]|in <game>|at the table|taking part|here|who)"
            " | who (am i|are we) (playing|up against) [against|with]"
            " | is <one> (playing|in <game>)"
            " | [who are|<read>|name] [the|my] (players|bots|opponents) | <what_is> the line up"
            " | how many (players|people|of us|bots) [are there|are playing|<we_have>]"
            " | (<who_is>|which one is|which is) [the|a] <bot>"
            " | (<who_is>|who has|who's got|who has got) <which> | which <colour> is (who|which)"
            " | <which> (is (everyone|everybody|each [player])|are we [all]|<we_have>)"
            " | (<what_are>|<read>) (our|the|everyone's) (colors|colours|seats)"
            " | (<which> (am|is|was)|what (colour's|color's)) <one> [playing [as]|again] [<game>]"
            " | <which> (<one> (is|am)|(did|do|does|has|have) <one> (get|got|have|pick|choose))"
            " | [<what_is>|<read>|which is] <ones> (color|colour) [again|is] | <one> [is] <which>"
            " | (<who_is>|who (has|picked|chose|plays)|who's got|whose <colour> is"
            "|which [one [of us]|player|person] is) [playing [as]|on|being] [the] {whose:player}"
            " [player|one|seat] [again] | who {whose:player} is | {whose:player} is who"
            " | (who|which one) am {whose:i} [playing as|again]"
            " | (am|is) <one> ({as:player} [or {as:player}]|a (<bot>|[real] person)|the <bot>)"
        ),
        "Hear who is playing, and as which colour.",
        ("who is playing", "what color am I", "who is blue"),
        _LISTS,
    ),
    Phrase(
        "cards_left",
        _template(
            "[how many [more]|[are there] (any|many)] <cards> [are|are there|<we_have>] [still]"
            " (left|to go|to come|remain|remaining) [in the <deck>|to (play|do|bake|draw)]"
            " | how many [more] <cards> [are [there]] [in the <deck>|to (play|do|bake|draw)]"
            " | (how (big is|many [are] [still|left] in)|what's left in|count) the <deck>"
            " | how many cards ((does|has|do|have) <one> [still] [have|got|hold]|(is|am) <one>"
            " holding|<one> (has|have)|[are] [left] in <ones> hand) [left]"
            " | count <ones> cards | how big is <ones> hand | {whose:player} has how many cards"
            " | is (this|that) the last (one|card|recipe|round|<turn>) | (what|which) round is it"
            " | (are we|is it|is the game) (nearly|almost) (done|finished|over|at the end)"
        ),
        "Hear how many cards are left, or how many someone holds.",
        ("how many cards are left",),
        _LISTS,
    ),
)

WHO_IS_SEATED = Phrase(
    "players",
    _template(
        "(<who_is>|who are) (playing|who|next|{who:colour}) | whose <turn> [is it]"
        " | (<who_is>|who has) <which> | <which> (am i|are we|is (everyone|everybody))"
        " | <what_is> my (color|colour)"
    ),
    "Before a game, hear who has which colour.",
    ("who is playing",),
    {"colour": SEAT_WORDS},
)
"""For menus, where no name stands for a seat."""


def asking_the_meaning(glossary: Glossary, *examples: str) -> Phrase:
    """The phrase `define`. With no `term`, it is about what the narrator last said."""
    # The first pass would listen for every word in the example's list, and hear the worse for it.
    others = {form: head for form, head in glossary.forms.items() if form != "bot"}
    return Phrase(
        "define",
        template(
            "(<what_is>|<what_are>|<who_is>|who are|define|explain|tell <us> about) <word>"
            " [<again>|mean|for|[all] about|supposed to (mean|be|do)]"
            " | what (does|do|did) (<word>|<it>|that word) (mean|do) [<again>]"
            " | <what_is> (<it>|that word) (mean|supposed to mean) | what it means"
            " | what (do|did) you mean [by (<word>|<it>)] | [<what_is>] the meaning of <word>"
            " | [<we> (don't know|forget|forgot)|explain] what <word> (is|are|means|mean|does|do)"
            " | what does it mean [when (it says|you say)] <word> | <what_is> <word> in this game"
            " | <word> (what's that|what is that|what does (that|it) mean|means what)"
            " | (how (does|do)|explain how) <word> (work|works)"
            " | <we> (don't|do not) (understand|get) <word>",
            word="[a|an|the|the word|being|to] ({term}|{term:other_terms}) [card|cards]",
        ),
        "Hear what one of the game's own words means.",
        ("what does that mean", "what's a bot", *examples),
        {"term": {"bot": "bot"}, "other_terms": others},
        reader=lambda words, _: (term := glossary.asked_about(words)) and f"what does {term} mean",
    )
