import re
from pathlib import Path

import pytest

from scripts import make_reference
from voicegame import games
from voicegame.store import settings as options

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_list_of_phrases_and_keys_is_current():
    remedy = "Run: python scripts/run.py script make_reference"
    assert make_reference.PAGE.read_text("utf-8") == make_reference.page(), remedy


def test_every_setting_is_documented():
    manual = (ROOT / "docs" / "files.md").read_text("utf-8")
    assert [o.name for o in games.all_options(options.GENERAL) if f"`{o.name}`" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("name", games.NAMES)
def test_a_games_page_opens_with_what_rules_speaks(name):
    spoken = "\n\n".join(games.load(name).spoken_rules)
    first_section = (ROOT / "docs" / f"{name}.md").read_text("utf-8").split("\n## ")[1]
    assert first_section.partition("\n")[2].strip() == spoken
    assert 120 <= len(spoken.split()) <= 180
