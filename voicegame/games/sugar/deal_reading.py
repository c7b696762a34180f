"""Finds who is to do what to whom, in a sentence that is taken for a deal but is no phrase.

Each reader takes the words and the seat of each name, and returns the manual's words, if it can.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

Names = Mapping[str, str]

_BLOWS = (
    "hit|attack|whack|thump|wallop|smack|bash|clobber|batter|belt|clout|clatter|skelp|bray|bop|zap"
    "|slam|smash|strike|punch|hurt|damage|kill|fight|knock|target|blast|swing|crack|pop|touch"
    "|bother|hammer|pummel|lamp|thwack|whomp|sock|nail|beat|slap|kick|biff|bonk|lay a (finger|hand)"
    "|pick(ing)? on"
)
_CURES = "heal|mend|patch|fix|cure|top|revive|restore|boost|bandage|nurse"
_WHO = r"(@\w+|me|you|him|her|them)"
_CORRECTION = "(no|sorry|i mean|actually|wait) "
# In order. Names begin with @ and numbers with #. Each deed ends up in capitals, before its object.
_REWRITES = {
    r"\b(us|myself|my(?= health))\b": "me",
    r"\b(ye|thee|tha|yourself|your(?= health))\b": "you",
    r"\b(your|our|the) (?=@)": "",
    r"\b(your|the) (\w+ )?(brother|sister|lad|lass|boy|girl)\b": "him",
    r"#\w+ (health( left)?|thing)|\b(on health|go and|keep your \w+(?! off))\b": "",
    r"\b(not|instead of|rather than|never mind|forget) [@#]\w+": "",
    rf"[@#]\w+ ({_CORRECTION})+(?=[@#])": "",
    rf"\b({_BLOWS})(s|e?d|\w?ing|\wed)?\b": "ATTACK",
    rf"\b({_CURES})(e?s|e?d|\w?ing)?\b|\b(health|better)\b": "HEAL",
    rf"\b(?:go|goe?s|going|come|comes|coming) (?:for|after|at|near) {_WHO}": r"ATTACK \1",
    rf"\b(?:gets?|takes? (?:on|out|down|care of)|sort) {_WHO}\b(?! \w* ?HEAL)": r"ATTACK \1",
    rf"\b(?:lets? {_WHO} (?:off|live|be)|do (?:nowt|nothing) to {_WHO})\b": r"SPARE \1\2",
    r"\b(spar(e|es|ing)|leav(e|es|ing)|left|go easy|safe)\b": "SPARE",
    r"\b(lay|lays|stay|stays|keep|keeps|back|hands|hold)( your ATTACK)? off\b": "SPARE",
    rf"\b(?:giv\w+|gave|gies?|chuck|throw|makes?) {_WHO}(?: [#a-z]+){{0,3}}? ([A-Z]+)": r"\2 \1",
    r"\bgets it\b": "gets ATTACK",
    r"(@\w+|you)(?:'ll| will)? gets? (?:[a-z]+ ){0,2}?([A-Z]+)": r"\2 \1",
    r"\b(?:for )?me (?=[A-Z]+ (him|her|you|@))": "i ",
    r"\bi (?:need|want|get) (?:[a-z]+ )?HEAL": "you HEAL me",
    r"\byou(?:'re| are| will be|'ll be) SPARE": "SPARE you",
    r"(?:from|by) (me|you)\b": r"by-\1",
    r"\b(no|nae) (?=ATTACK)(?!.*instead)": "not ",
}
# A letter for each kind of word, so that a clause is a pattern. N is a name, and a dot any other.
_TAGS = {
    "I": "i i'll i'd i'm i've ill im",
    "U": "you'll you'd you've you're he she they he'll she'll he'd she'd they'll",
    "Y": "you",
    "M": "me",
    "H": "him her them",
    "i": "by-me",
    "u": "by-you",
    "x": "not won't wont don't dont doesn't never stop stops quit dinnae willnae nae",
    "j": "if and then but provided long condition when so exchange return",
    "D": "ATTACK HEAL SPARE",
}
_TAG_OF = {word: tag for tag, words in _TAGS.items() for word in words.split()}
_CLAUSE = re.compile(r"(?P<lead>[^Dj]*)D(?:[.D]{0,3}(?P<whom>[NMH]|Y(?!x?D)))?(?:\.?(?P<by>[iu]))?")
_NUMBERS = {"one": "one", "single": "one", "two": "two", "couple": "two", "three": "three"}


@dataclass(frozen=True)
class _Mention:
    deed: str
    doer: str | None
    """`I`, `you` or a name."""
    whom: str | None
    """`me`, `you`, `him` or a name."""


def bargain(words: Sequence[str], names: Names) -> str | None:
    plain = _rewritten(words, names)
    mentions, bystanders = _mentions(plain)
    # The partner is named but has nothing done to them, or else is done a kindness.
    never = {names.get(m.whom or "") for m in mentions if m.deed == "attack"}
    never |= {names.get(m.doer or "") for m in mentions if m.whom == "you"}
    helped = [m.whom for m in mentions if m.whom and m.whom in names]
    partner = next((n for n in (*reversed(bystanders), *helped) if names[n] not in never), "you")
    third = next(
        (n for n in reversed(_named(words, names)) if names[n] != names.get(partner)), None
    )
    sides: dict[bool | None, _Mention] = {}
    for said in mentions:
        same = (m.whom for m in mentions if m.deed == said.deed and m.whom in names)
        him = next(same, third if said.deed == "attack" else None)
        whom = him if said.whom == "him" else said.whom
        whom = "you" if names.get(whom or "") == names.get(partner, "") else whom
        mention = _as_a_favour(replace(said, whom=whom))
        side = _is_the_speakers(mention, names.get(partner), names)
        # A later mention corrects an earlier, unless it only says it again more vaguely.
        if side not in sides or said.whom not in (None, "him"):
            sides[side] = mention
    if not sides:
        return None
    # A deed with no doer fills a gap. With one deed only, as in "I will if you will", each does it.
    spare = sides.get(None) or next(iter(sides.values()))
    own = _in_words(sides.get(True, spare), names, partner)
    theirs = _in_words(sides.get(False, spare), names, "me", "s" * (partner != "you"))
    return f"i'll {own} if {partner} {theirs}"


def counter(words: Sequence[str], names: Names) -> str | None:
    plain = _rewritten(words, names)
    numbers = [_NUMBERS[word[1:]] for word in plain if word.startswith("#")]
    asked = [m for m in _mentions(plain)[0] if m.deed != "spare" or not numbers]
    if asked:
        favour = next((m for m in reversed(asked) if m.doer != "I"), asked[-1])
        return f"only if you {_in_words(_as_a_favour(favour), names, 'me')}"
    return f"make it {numbers[-1]}" if numbers else None


def _named(words: Sequence[str], names: Names) -> list[str]:
    return [name for word in words if (name := word.removesuffix("'s")) in names]


def _is_the_speakers(mention: _Mention, partner: str | None, names: Names) -> bool | None:
    """Whether the speaker is to do it, rather than the partner. None if the words don't say."""
    if mention.whom in ("me", "you"):
        return mention.whom == "you"
    if mention.doer and mention.doer in names:
        return names[mention.doer] != partner
    return mention.doer == "I" if mention.doer or mention.whom in names else None


def _rewritten(words: Sequence[str], names: Names) -> list[str]:
    text = " ".join("@" * (word in names) + "#" * (word in _NUMBERS) + word for word in words)
    for pattern, plain in _REWRITES.items():
        text = " ".join(re.sub(pattern, plain, text).split())
    return text.split()


def _mentions(words: Sequence[str]) -> tuple[list[_Mention], list[str]]:
    """Each deed that is spoken of, and the names that are no deed's object."""
    tags = "".join("N" if word[0] == "@" else _TAG_OF.get(word, ".") for word in words)
    found, objects = [], set()
    for clause in _CLAUSE.finditer(tags):
        lead, place = clause["lead"], clause.start("whom")
        deed = words[clause.end("lead")].lower()
        doers = [tag for tag in lead + (clause["by"] or "") if tag in "IiUuY"]
        doer = ("I" if doers[-1] in "Ii" else "you") if doers else None
        if not doer and (named := re.search(r"N[.x]?$", lead)) and clause["whom"] != "M":
            doer = words[clause.start() + named.start()][1:]
        whom = "him" if clause["whom"] == "H" else words[place].lstrip("@") if place >= 0 else None
        objects.add(place)
        found.append(
            _Mention("spare" if "x" in lead[-5:] and deed == "attack" else deed, doer, whom)
        )
    return found, [word[1:] for n, word in enumerate(words) if tags[n] == "N" and n not in objects]


def _as_a_favour(mention: _Mention) -> _Mention:
    """Nobody bargains to be hit, so such a sentence has a "not" that was missed."""
    hurts = mention.deed == "attack" and mention.whom in ("me", "you")
    return replace(mention, deed="spare") if hurts else mention


def _in_words(mention: _Mention, names: Names, usual: str, s: str = "") -> str:
    whom = mention.whom if mention.whom in names else "him" if mention.deed == "attack" else usual
    return f"leave{s} {whom} alone" if mention.deed == "spare" else f"{mention.deed}{s} {whom}"
