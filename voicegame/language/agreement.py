"""Scripts write of a seat as one player. Where two share it, this makes their verbs plural."""

import re
from collections.abc import Collection

_OPENS_A_CLAUSE = r"(?:^|[.!?:;,] |\b(?i:and|but|so|if|when|since|while|until|that|only|now|then) )"
_ADVERBS = r"(?:(?:still|now|already|only|just|also|never|always) )*+"
_VERB = r"(?!(?:as|plus|this|his)\b)[a-z]+(?<!s)s(?:n't)?\b"
# After "and", any other word in -s may be a noun, as in "needs flour and eggs".
_FURTHER_VERB = re.compile(
    rf"(\b(?:and|but|so|then|or) {_ADVERBS})"
    r"(is|has|wins|keeps|gets|takes|gives|heals|hits|loses|leads|goes|needs|starts|breaks)\b"
)
_IRREGULAR = {"is": "are", "was": "were", "has": "have"}


def with_plural_verbs(line: str, pairs: Collection[str]) -> str:
    """Turns "Theo and Grandma has 3, and wins" into "Theo and Grandma have 3, and win"."""
    for pair in pairs:
        # A pause shows which two go together, in "Sam, and Theo and Grandma".
        line = re.sub(rf"(?<=\w)(?= and {re.escape(pair)}\b)", ",", line)
        line = line.replace(f"{pair} and ", f"{pair}, and ")
        subject = rf"({_OPENS_A_CLAUSE}{re.escape(pair)} {_ADVERBS})({_VERB})"
        while found := re.search(rf"{subject}([^.!?]*)", line):
            rest = _FURTHER_VERB.sub(lambda each: each[1] + _plural(each[2]), found[3])
            agreed = f"{line[: found.start()]}{found[1]}{_plural(found[2])}{rest}"
            line = agreed + line[found.end() :]
    return line


def _plural(verb: str) -> str:
    stem, denial, _ = verb.partition("n't")
    regular = re.sub(r"ies$", "y", stem) if len(stem) > 4 else stem
    return (_IRREGULAR.get(stem) or re.sub(r"(?:(?<=ss|sh|ch|go|do)e)?s$", "", regular)) + denial
