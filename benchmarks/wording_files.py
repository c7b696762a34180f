"""The sets of everyday wordings and family remarks, and what each set is for."""

import csv
from pathlib import Path

_FOLDER = Path(__file__).with_name("wording_sets")
WEIGHED = "12"
"""The two passes are weighed on this."""


def wordings(name: str) -> list[dict[str, str]]:
    with (_FOLDER / f"wordings-{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def remarks(name: str) -> list[str]:
    file = _FOLDER / f"remarks-{name}.txt"
    return file.read_text(encoding="utf-8").splitlines() if file.exists() else []
