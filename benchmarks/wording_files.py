"""The sets of everyday wordings and family remarks, and what each set is for."""

import csv
from pathlib import Path

_FOLDER = Path(__file__).with_name("wording_sets")
TAUGHT = ("1", "2", "3", "4", "8", "9", "10", "11", "blows")
"""The recogniser is taught these word for word. "Kill blue" untaught is bent into "heal blue"."""
FITTED = ("5", "6", "7")
"""The phrases cover these too, but they are new to the recogniser, as a family's words will be."""


def wordings(name: str) -> list[dict[str, str]]:
    with (_FOLDER / f"wordings-{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def remarks(name: str) -> list[str]:
    return (_FOLDER / f"remarks-{name}.txt").read_text(encoding="utf-8").splitlines()
