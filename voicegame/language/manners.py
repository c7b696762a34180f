"""What people put round a request without changing it."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from voicegame.language.templates import Fork, compile_template, with_parts

FILLERS = frozenset({"um", "uh", "er", "erm", "oh", "ooh", "hmm", "okay", "ok", "please"})
"""Left out wherever they stand."""

INSIDE = frozenset(
    {
        "the",
        "my",
        "our",
        "just",
        "really",
        "little",
        "quick",
        "quickly",
        "ever",
        "some",
        "short",
        "wee",
    }
)
"""These may stand between any two words of a phrase."""
DETERMINERS = frozenset({"the", "my", "our", "some", "a", "an", "your", "his", "her"})
"""But never two of these together."""

_PARTS = {
    "asides": "well | right | alright | all right | so | now | then | and | but | just | yes | yeah"
    " | no | nope | sorry | i'm sorry | actually | wait | hang on | hey | hello | hi | ah | oops"
    " | whoops | go on [then] | come on | go ahead and | excuse me | pardon me | good | great"
    " | fine | sure | look | computer | narrator | i said | i mean | i meant | i think | i reckon"
    " | i'm afraid | i say | dear | honey | oh dear | oh well | ugh | yo | dude | man | like"
    " | alrighty | i guess | i suppose | i believe | this time | sorry (love|dear|honey|darling)"
    " | thanks"
    " | never mind | hold on | hon",
    "we": "i | we",
    "wish": "want to | wanna | (would|should) (like|love) to | (had|would) (better|rather) | gotta"
    " | need to | have to | choose to | wish to | intend to",
    "intent": "(can|could|may|shall) <we> [just] | <we> <wish> | (i'd|we'd) (like|love|prefer) to"
    " | (i'd|we'd) (better|rather) | i'll | we'll | <we> (will|shall) | let's | let (me|us) | lemme"
    " | (i'm|we're|i am|we are) (going to|gonna) | gonna | wanna | time to | it's time to"
    " | (i'd|we'd) best | <we> better | (i'll|we'll) (have to|try to)"
    " | (i'm|we're) (going to|gonna) (have to|try to) | (let's|i'll|we'll) (all|go ahead and)"
    " | (i'd be|i'm|we're) happy to | happy to",
    "request": "(can|could|would|will) you [kindly|just|possibly] | kindly | do | you (may|can)"
    " | would you (mind|be so kind as to) | (i'd|we'd) like you to | i (want|need) you to",
    "query": "[<request>] (tell|remind|show) (me|us) [again] | <we> (want|need) to know"
    " | (i'd|we'd) like to know | do you know",
}

OPENERS = with_parts("<asides>*", **_PARTS)
"""Before anything, an answer too."""
INTENTIONS = with_parts("[<asides>]* <intent> [just|now]", **_PARTS)
REQUESTS = with_parts("[<asides>]* (<request> | <query>)", **_PARTS)
"""Not before a move that one player could be asking of another: "will you heal me"."""

CLOSERS = with_parts(
    "<closer>*",
    closer="now | right now | then | thanks | thank you [very much] | ta | cheers"
    " | (for|to) (me|us|grandpa|grandma|granny|the kids|the children) | real (quick|fast) | guys"
    " | sweetheart | sweetie | pal | bud | i say"
    " | dear | my dear | love | honey | darling | pet | duck | mate | man | dude | buddy | computer"
    " | a [little|wee] bit | a little | a tad | a touch | some | this (time|turn|go|round)"
    " | instead"
    " | if you (would|like|don't mind|can) | if you | if i may | (will|would|could) you | shall we"
    " | i (think|guess|suppose|reckon) | already | today | tonight | there | here | so far | though"
    " | at the moment | for now | exactly | anyway | yeah | sorry"
    " | ma'am | sir | eh | hon | altogether | at the minute"
    " | for (a bit|a while|today|tonight|the little ones) | over here"
    " | for a (minute|second|moment)",
)

SUPPOSING = frozenset({"if", "suppose", "supposing", "imagine", "unless"})
"""No clause of a line with one of these is a request."""

DOUBTS = frozenset(
    {"not", "never", "don't", "won't", "can't", "didn't", "wouldn't", "shouldn't", "isn't", "if"}
    | {"maybe", "might", "should", "was", "were", "nearly", "almost", "wish", "why", "unless"}
)
"""A sentence with one of these may deny or merely suppose a move, so it is never guessed at."""


def may_be_passed_over(words: Sequence[str], position: int) -> bool:
    word, round_it = words[position], words[position - 1 : position + 2]
    doubled = word in DETERMINERS and sum(w in DETERMINERS for w in round_it) > 1
    return word in INSIDE and not doubled


@cache
def _compiled(template: str) -> Fork:
    return compile_template(template, "", {})


def ends_of(template: str, words: Sequence[str]) -> Iterator[int]:
    """Each number of words after which the template is complete."""
    forks = {_compiled(template)}
    for count, word in enumerate(words, 1):
        forks = {node.then for fork in forks for node in fork.by_word.get(word, ())}
        if not forks:
            return
        if any(fork.final for fork in forks):
            yield count


def openings(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Each place where the phrase itself may begin, and the kind of words before it."""
    yield 0, ""
    for frame in (OPENERS, INTENTIONS, REQUESTS):
        yield from ((begin, frame) for begin in ends_of(frame, words[:-1]))


@lru_cache(4096)
def is_a_closing(words: tuple[str, ...]) -> bool:
    return not words or len(words) in ends_of(CLOSERS, words)
