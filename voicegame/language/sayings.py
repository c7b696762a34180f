"""How names are said, where their spelling would mislead the narrator and the ear."""

import re
from collections.abc import Iterable, Mapping

from voicegame.language.names import said_as

Sayings = Mapping[str, str]
"""Each name, and how it would be spelt if it were spelt as it sounds."""

# Common Irish, Scottish and Welsh names, model-written. A family's own word comes first.
_USUAL = dict(
    pair.split("=")
    for pair in """
    aine=Awnya aisling=Ashling aoibheann=Eevan aoife=Eefa cadhla=Kyla caoimhe=Keeva cian=Keean
    ciara=Keera cillian=Killian clodagh=Cloda daithi=Dahee darragh=Darra eilidh=Ayley eoghan=Owen
    eoin=Owen fiadh=Feea fionn=Finn grainne=Grawnya ieuan=Yayan meabh=Mayve mhairi=Vari niamh=Neev
    oisin=Osheen orlaith=Orla padraig=Pawdrig roisin=Rosheen ruairi=Roory sadhbh=Sive
    saoirse=Seersha seamus=Shaymus sian=Shahn sinead=Shinade siobhan=Shivawn tadhg=Tige
    """.split()  # noqa: SIM905
)


def sayings_of(names: Iterable[str], own: Sayings) -> dict[str, str]:
    """Of those of the names that are not said as they are spelt."""
    said = {name: own.get(name) or _USUAL.get(said_as(name), name) for name in names}
    return {name: saying for name, saying in said.items() if saying != name}


def as_it_sounds(line: str, own: Sayings) -> str:
    """With each name in it respelt, for a voice."""
    sayings = sayings_of([*own, *re.findall(r"\w+", line)], own)
    names = "|".join(map(re.escape, sorted(sayings, key=len, reverse=True)))
    return (
        re.sub(rf"(?<!\w)({names})(?!\w)", lambda name: sayings[name[0]], line) if names else line
    )


def for_the_ear(names: Iterable[str], own: Sayings) -> dict[str, str]:
    """From the words that will be heard to each name's own words. No name takes another's."""
    listed = list(names)
    sayings, spelt = sayings_of(listed, own), set(map(said_as, listed))
    heard = {said_as(sayings.get(name, name)): said_as(name) for name in listed}
    return {words: words if words in spelt else name for words, name in heard.items()}
