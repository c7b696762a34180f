"""run.py in a copy of the checkout, where pip, the package manager and the game are stand-ins."""

import ast
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from scripts import run
from tests.rigs.systems import require_linux

require_linux("its stand-ins are shell scripts")

SCRIPTS = Path(run.__file__).parent

PROJECT = """
[project]
dependencies = ["sound"]
optional-dependencies = {test = ["checks"], benchmarks = ["rooms"]}
"""

# `python -m venv` finds this first. Its Python is a shell script that logs pip and plays the game.
VENV = """
import pathlib, sys
python = pathlib.Path(sys.argv[-1], "bin", "python")
python.parent.mkdir(parents=True, exist_ok=True)
python.write_text('''#!/bin/sh
case "$*" in *" ${NO_WHEEL:-?}") PIP_STATUS=1;; esac
if [ "$2" = pip ]; then echo "$*" >> "$LOG"; echo chatter; read -r _; exit "${PIP_STATUS:-0}"; fi
echo "$*"
read -r line
echo "read $line"
exit 7
''')
python.chmod(0o755)
"""


def program(folder, name, body):
    (folder / name).write_text(f"#!/bin/sh\n{body}\n")
    (folder / name).chmod(0o755)


class Checkout:
    def __init__(self, folder):
        self.root, self.tools, self.log = folder / "my games", folder / "tools", folder / "log"
        shutil.copytree(SCRIPTS, self.root / "scripts")
        (self.root / "pyproject.toml").write_text(PROJECT)
        self.tools.mkdir()
        (self.tools / "venv.py").write_text(VENV)
        program(self.tools, "espeak-ng", "")
        self.log.touch()
        self.env = {"PATH": str(self.tools), "PYTHONPATH": str(self.tools), "LOG": str(self.log)}

    def command(self, *arguments):
        return [sys.executable, self.root / "scripts" / "run.py", *arguments]

    def run(self, *arguments, **variables):
        return self.start(self.command(*arguments), **variables)

    def start(self, command, **variables):
        env = self.env | variables
        return subprocess.run(command, input="roll\n", env=env, capture_output=True, text=True)

    def logged(self):
        return self.log.read_text().splitlines()


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


def test_the_game_gets_the_arguments_input_output_and_exit_status(checkout):
    done = checkout.run("play", "bakeoff")
    assert done.stdout == "-P -m voicegame play bakeoff\nread roll\n"
    assert "chatter" in done.stderr
    assert done.returncode == 7


def test_it_installs_again_only_when_the_project_changes_or_moves(checkout):
    checkout.run()
    assert checkout.run().stderr == ""
    assert len(checkout.logged()) == 1
    (checkout.root / "pyproject.toml").write_text(f"{PROJECT}# changed")
    checkout.run()
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    checkout.run()
    assert len(checkout.logged()) == 3


def test_extras_are_installed_when_first_needed(checkout):
    for arguments in ([], ["test"], ["test"], ["benchmark", "screen"], []):
        checkout.run(*arguments)
    installed = [line.partition("binary ")[2] for line in checkout.logged()]
    assert installed == ["sound", "sound checks", "sound rooms checks"]


def test_the_narrator_is_installed_from_wheels_and_the_game_starts_even_if_that_fails(checkout):
    project = PROJECT.replace("{test", '{narrator = ["piper"], test')
    (checkout.root / "pyproject.toml").write_text(project)
    done = checkout.run("demo", NO_WHEEL="piper")
    assert checkout.logged()[-1].endswith("--only-binary=:all: piper")
    assert "I'll use the system's voice" in done.stderr and "voicegame demo" in done.stdout


def test_the_game_is_found_by_its_folder_and_by_no_pth_file(checkout):
    checkout.run()
    program(checkout.root / ".venv" / "bin", "python", 'echo "$PYTHONPATH"')
    assert checkout.run().stdout.split(":")[0] == str(checkout.root)
    assert "my games" not in checkout.log.read_text()


def test_a_failed_install_is_one_sentence_and_is_tried_again(checkout):
    done = checkout.run(PIP_STATUS="1")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.splitlines()[-1].startswith("The install failed;")
    assert checkout.run().returncode == 7


def test_a_signal_reaches_the_game(checkout):
    checkout.run()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(checkout.command(), env=checkout.env, **pipes) as game:
        game.stdout.readline()
        game.terminate()
        assert game.wait(30) == -signal.SIGTERM
        assert game.stdout.read() == b""


def test_too_old_a_python_is_told_so(checkout):
    ast.parse(Path(run.__file__).read_text(), feature_version=(3, 6))
    pretend = "import runpy, sys; sys.version_info = (3, 9); runpy.run_path(sys.argv[1])"
    done = checkout.start([sys.executable, "-c", pretend, run.__file__])
    assert done.returncode == 2
    assert "needs Python 3.11" in done.stderr


@pytest.fixture
def need(checkout, monkeypatch):
    program(checkout.tools, "apt-get", 'echo "$*" >> "$LOG"')
    program(checkout.tools, "sudo", '"$@"')
    for name, value in checkout.env.items():
        monkeypatch.setenv(name, value)
    return run.Need("Sound", lambda: "install" in checkout.log.read_text(), "libsound", "sound")


@pytest.mark.parametrize(
    ("user", "answer", "installs"),
    [(0, None, True), (1000, " Yes\n", True), (1000, "no\n", False), (1000, None, False)],
)
def test_a_system_package_is_installed_as_root_or_after_a_yes(
    need, monkeypatch, capfd, user, answer, installs
):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    if answer:
        keyboard, terminal = os.openpty()
    else:
        terminal, keyboard = os.pipe()
    with open(keyboard, "wb", 0) as typed, open(terminal) as stdin:
        typed.write((answer or "yes\n").encode())
        monkeypatch.setattr(sys, "stdin", stdin)
        assert run.see_to([need]) == ([] if installs else [need])
    assert "apt-get install -y --no-install-recommends libsound" in capfd.readouterr().err


def test_a_missing_venv_module_is_named(need, monkeypatch):
    monkeypatch.setattr(run, "VENV_NEED", run.VENV_NEED._replace(is_met=lambda: False))
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(run.SetupError, match="venv module is missing"):
        run.make_environment(clear=False)


@pytest.fixture
def mac(checkout):
    program(checkout.tools, "say", 'echo "said $*" >> "$LOG"')
    (checkout.tools / "dirname").symlink_to(shutil.which("dirname"))
    return [checkout.root / "scripts" / "play-mac.command"]


def test_the_mac_launcher_says_what_it_installs_and_that_the_game_failed(checkout, mac):
    program(checkout.tools, "python3.13", f'exec "{sys.executable}" "$@"')
    assert checkout.start(mac).returncode == 7
    said = [line for line in checkout.logged() if line.startswith("said")]
    assert said[0].startswith("said Installing")
    assert "stopped with an error" in said[-1]


def test_the_mac_launcher_explains_a_missing_python(checkout, mac):
    for name in ("python3.15", "python3.14", "python3.13", "python3.12", "python3.11", "python3"):
        program(checkout.tools, name, "exit 1")
    assert "Install it from python.org" in checkout.start(mac).stdout
    assert "Install it from python.org" in checkout.logged()[0]


def test_each_launcher_has_its_systems_line_ends():
    windows = (SCRIPTS / "play-windows.bat").read_bytes()
    assert windows.count(b"\n") == windows.count(b"\r\n") > 0
    assert b"\r" not in (SCRIPTS / "play-mac.command").read_bytes()
