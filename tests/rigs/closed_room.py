"""A whole spoken game where there is no network, and a note of all that it tried to touch.

`python -m tests.rigs.closed_room` is the half that runs inside. Only `play_behind_closed_doors`
starts it, in namespaces of its own.
"""

import os
import re
import shutil
import subprocess
import sys
import urllib.request
from contextlib import closing
from pathlib import Path

from tests.page.evening import Phone
from tests.rigs.command import VOICEGAME
from tests.rigs.listening_family import play_live
from tests.rigs.sound_server import Program, live_game, sound_server
from voicegame.cli.demo.simulated_room import PromptSpeech

# A net namespace leaves open the sockets in /run, through which services would look names up.
_CLOSE_THE_DOORS = (
    *("unshare", "--user", "--map-root-user", "--net", "--mount", "--pid", "--kill-child"),
    *("sh", "-c", 'mount -t tmpfs none /run && ip link set lo up && exec "$@"', "sh"),
)
DATA, TEMPORARY, _USERS_HOME = Path("/run/data"), Path("/run/tmp"), Path("/run/user-home")
# Nothing else is passed on: a variable that turns telemetry off must be the game's own doing.
_PASSED_ON = ("PYTHONPATH", "LD_LIBRARY_PATH", "VOICEGAME_MODEL", "VOICEGAME_SECOND_MODEL")

_SENDING = "connect|socket"
_OPENING = "open|openat|openat2"
_CHANGING = "creat|truncate|(mkdir|mknod|link|symlink|rename|unlink)(at2?)?|rmdir"
_NAME_FILES = ("/etc/hosts", "/etc/resolv.conf")
# A name may follow the folder that it is in, as strace's -y shows that.
_PATH = re.compile(r'(?:<([^<>]*)>, )?"((?:[^"\\]|\\.)*)"')


def play_behind_closed_doors(voice: Path, log: Path) -> list[str]:
    """The system calls, of the game and all its children, that name an address or a file."""
    environment = {name: os.environ[name] for name in _PASSED_ON if name in os.environ} | {
        "PATH": f"{os.environ['PATH']}:/usr/sbin:/sbin",
        "HOME": str(_USERS_HOME),
        "TMPDIR": str(TEMPORARY),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    inside = [sys.executable, "-m", __name__, voice, log]
    subprocess.run([*_CLOSE_THE_DOORS, *inside], env=environment, check=True, timeout=600)
    return log.read_text().splitlines()


def calls_out(calls: list[str]) -> list[str]:
    """Even to this machine, where a proxy or a name server might be. The game only answers."""
    # Any socket but a stream can send without connecting.
    outward = r"sa_family=AF_INET|socket\(AF_(PACKET|INET6?, SOCK_(?!STREAM))"
    sent = [call for call in _named(_SENDING, calls) if re.search(outward, call)]
    return sent + [call for call in _named(_OPENING, calls) if _paths(call)[0] in _NAME_FILES]


def files_changed(calls: list[str]) -> set[Path]:
    written = [call for call in _named(_OPENING, calls) if re.search("O_(WRONLY|RDWR|CREAT)", call)]
    changed = {Path(_paths(call)[-1]) for call in written + _named(_CHANGING, calls)}
    return {path for path in changed if not path.is_relative_to("/dev")}


def _named(names: str, calls: list[str]) -> list[str]:
    return [call for call in calls if re.match(rf"\d+ +({names})\(", call)]


def _paths(call: str) -> list[str]:
    return [os.path.abspath(os.path.join(*found)) for found in _PATH.findall(call)]


def _furnish(voice: Path) -> None:
    for folder in (TEMPORARY, _USERS_HOME, narrator := DATA / "models" / "narrator"):
        folder.mkdir(parents=True)
    shutil.copyfile(voice, narrator / "voice.onnx")
    shutil.copyfile(f"{voice}.json", narrator / "voice.onnx.json")
    (DATA / "short.txt").write_text("[Solo Bake]\nEgg: egg\n[Bake-Off]\nCocoa: chocolate")
    settings = ("deck = short.txt", "earpiece = earpiece", "know_voices = true", "rate = 400")
    (DATA / "settings.toml").write_text("\n".join(settings))


def _play(voice: Path, log: str) -> None:
    assert os.getpid() == 1, "This runs only behind closed doors."
    _furnish(voice)
    watch = ("strace", "-f", "--seccomp-bpf", "-qq", "-y", "-s0", "-o", log, "-e", "signal=none")
    traced = ("-e", f"trace=/^({_SENDING}|{_OPENING}|{_CHANGING})$", "-E", "VOICEGAME_OFFLINE")
    program = Program((*watch, *traced, *VOICEGAME))
    arguments = "play bakeoff --players red,blue --seed 1 --screen --phones 127.0.0.1"
    with (
        sound_server() as server,
        closing(PromptSpeech()) as speech,
        live_game(server, DATA, *arguments.split(), program=program) as game,
    ):
        game.wait_to_say("open this address", seconds=180)
        game.type("stop\nwhose turn")  # The opening would take longer than the game.
        game.wait_to_say("s turn")
        page, phones = re.findall(r"http://\S+", game.printed)[:2]
        urllib.request.urlopen(page).close()
        Phone(phones).until(lambda shown: shown["seats"])
        assert play_live(server, game, speech, ["red", "blue"], seconds=300).winner
        assert game.process.wait(60) == 0
    assert not re.search("can't load|simpler ear|voice has failed", game.printed), game.printed
    assert any((DATA / "speech-cache").iterdir()), "the natural voice never spoke"


if __name__ == "__main__":
    _play(Path(sys.argv[1]), sys.argv[2])
