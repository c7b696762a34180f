import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest

from voicegame import games
from voicegame.engine.rules import SEATS
from voicegame.store import settings as options
from voicegame.store.settings import Settings

ALL = games.all_options(options.GENERAL)
BAKEOFF = games.load("bakeoff").options
WRITTEN = 'rate = 300\nvoice = "Zoë"\nread_back = false\ntimer_red = "off"\nhead_start = 0.5\n'


def read(tmp_path, content):
    file = tmp_path / "settings.toml"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Settings(file, ALL), file


@pytest.mark.parametrize(
    "content",
    [
        WRITTEN,
        WRITTEN.replace("\n", "\r\n").encode("utf-8-sig"),
        WRITTEN.encode("utf-16"),
        WRITTEN.encode("cp1252"),
        "\n  Rate=300 # quick\n\nVOICE = “Zoë”\nread-back = No\nTimer Red = OFF\nhead_start = 0,5",
    ],
)
def test_the_file_works_as_people_really_save_and_type_it(tmp_path, content):
    settings, _ = read(tmp_path, content)
    rules = settings.house_rules(BAKEOFF)
    assert settings.mistakes == []
    assert [settings[o] for o in (options.RATE, options.VOICE, options.READ_BACK)] == [
        300,
        "Zoë",
        False,
    ]
    assert (rules["timer"], rules["timer_red"], rules["head_start"]) == (60, "off", 0.5)


@pytest.mark.parametrize(
    "written", [r'"C:\new\table"', r'"C:\\new\\table"', r"'C:\new\table'", r"C:\new\table"]
)
def test_a_windows_path_keeps_its_backslashes(tmp_path, written):
    assert read(tmp_path, f"model = {written}")[0][options.MODEL] == r"C:\new\table"


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("rate = 900", "rate must be a number from 80 to 400, not 900"),
        ("rate = nan", "not nan"),
        ("timer = never", "timer must be off or a number from 5 to 600"),
        ("bell = maybe", "true or false"),
        ("narration = ", "brief or full, not empty"),
        ("colour = red", "no setting called colour"),
        ("[sound]", "equals sign"),
        ("volume = 20", "already set"),
        ("seat_microphones = red, red", "each colour once"),
    ],
)
def test_a_wrong_value_is_named_with_its_line_and_the_file_is_not_overwritten(
    tmp_path, line, complaint
):
    content = f"# ours\nvolume = 60\n{line}\n"
    settings, file = read(tmp_path, content)
    assert settings.mistakes[0].startswith("Line 3 ") and complaint in settings.mistakes[0]
    assert "won't be remembered" in settings.change({"rate": 220})
    assert (settings[options.VOLUME], settings[options.RATE], file.read_text()) == (
        60,
        220,
        content,
    )


def test_a_change_is_remembered_as_toml_and_keeps_the_familys_comments(tmp_path):
    settings, file = read(tmp_path, "# ours\nrate = 300 # Dad's\nvolume = 60\n")
    name = 'USB "Mic" #2 \\ é'
    assert settings.change({"rate": 400, "volume": None, "microphone": name, "bell": False}) == ""
    assert file.read_text("utf-8").startswith("# ours\nrate = 400  # Dad's\n")
    assert tomllib.loads(file.read_text("utf-8")) == {
        "rate": 400,
        "microphone": name,
        "bell": False,
    }
    assert Settings(file, ALL)[options.MICROPHONE] == name


@pytest.mark.parametrize("option", [o for o in ALL if o.choices], ids=lambda option: option.name)
def test_every_choice_of_the_menu_reads_back(tmp_path, option):
    settings, file = read(tmp_path, "")
    for _, value in option.choices:
        settings.change({option.name: value})
        assert Settings(file, ALL)[option] == value


def test_a_file_past_the_limit_is_refused_and_kept(tmp_path):
    settings, file = read(tmp_path, "#" * 100_000)
    assert "larger than" in settings.mistakes[0] and settings.change({"rate": 220})
    assert file.stat().st_size == 100_000


@pytest.mark.parametrize("heading", ["[red]", "[players.Red]", "[Ada]  # ours", "Red:"])
def test_one_players_section_is_never_everyones_value(tmp_path, heading):
    settings, _ = read(tmp_path, f"head_start = 1\n{heading}\ntimer = 120\nrate = 300")
    rules = settings.house_rules(BAKEOFF)
    assert (rules["timer"], rules["head_start"], settings[options.RATE]) == (60, 1, 300)
    assert "Line 3" in settings.mistakes[1] and "timer_red" in settings.mistakes[1]


def test_a_games_section_still_holds_everyones_values(tmp_path):
    assert read(tmp_path, "[Bake-Off]\ntimer = 120")[0].house_rules(BAKEOFF)["timer"] == 120


@pytest.mark.parametrize("start", [rb"{\rtf1\ansi", b"PK\x03\x04\x14\x00\x81\x90"])
def test_a_word_processors_file_is_named_as_such(tmp_path, start):
    [mistake] = read(tmp_path, start + b"\nrate = 260\\\n")[0].mistakes
    assert "save it as plain text" in mistake


@pytest.mark.parametrize(
    "written", [r'"Caf\u00e9 #2"', r'"Caf\U000000e9 #2" # "ours"', '"""Café #2"""', "'Café #2'"]
)
def test_valid_toml_means_what_toml_says(tmp_path, written):
    assert read(tmp_path, f"speaker = {written}")[0][options.SPEAKER] == "Café #2"


@pytest.mark.parametrize("name", ["Dad\u2019s \u201cbig\u201d one", "\u201cBoom\u201d", "a\\b #"])
def test_a_devices_name_survives_a_rewrite(tmp_path, name):
    settings, file = read(tmp_path, "")
    settings.change({"speaker": name})
    assert Settings(file, ALL).change({"rate": 220}) == ""
    assert Settings(file, ALL)[options.SPEAKER] == name


def test_two_copies_changing_settings_at_once_lose_none(tmp_path):
    _, file = read(tmp_path, "")
    names = [f"{rule}_{seat}" for rule in ("timer", "extra_health") for seat in SEATS]
    with ThreadPoolExecutor(len(names)) as copies:
        assert not any(copies.map(lambda name: Settings(file, ALL).change({name: 15}), names))
    assert tomllib.loads(file.read_text("utf-8")) == dict.fromkeys(names, 15)
