"""A Windows Python with the game's libraries, kept in .cache. Off Windows it runs under Wine.

It is conda-forge's build, which needs no installer and brings the C++ runtime.
"""

import asyncio
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VERSION = "3.13"
FOLDER = ROOT / ".cache" / "windows"
HOME = FOLDER / "python"
LIBRARIES = HOME / "Lib" / "site-packages"
UNDER_WINE = sys.platform != "win32"
_TOOLS = ("pyinstaller>=6.10,<7",)

# Wine's own gaps. None of this is in the game, or in its download.
_OVERRIDES = "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b"
_SITE_CUSTOMIZE = """
import _winapi, os, sys

sys.modules["_wmi"] = None  # platform.system() aborts in it.
del _winapi.CopyFile2  # Wine has none, and shutil has another way.


def symlink(*arguments, **options):
    # Wine's makes nothing and says that it did. This is what an ordinary user gets.
    raise OSError(None, "A required privilege is not held by the client", None, 1314)


os.symlink = symlink
"""


def windows_path(path: Path) -> str:
    return f"Z:{path}".replace("/", "\\") if UNDER_WINE else str(path)


def command(*arguments: str | Path, program: Path = HOME / "python.exe") -> list[str]:
    named = [windows_path(each) if isinstance(each, Path) else each for each in arguments]
    return [*(["wine"] if UNDER_WINE else []), str(program), *named]


def environment(with_python: bool = True, without: str = "") -> dict[str, str]:
    """`without` names DLLs that Wine must not find."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    path = [windows_path(HOME), windows_path(HOME / "Library" / "bin")] if with_python else []
    if not UNDER_WINE:
        return kept | {"PATH": ";".join([*path, kept["PATH"]])}
    return kept | {
        "LC_ALL": "C.UTF-8",
        "DISPLAY": "",
        "WINEDEBUG": "-all",
        "WINEPREFIX": str(FOLDER / "wine"),
        "WINEPATH": ";".join(path),
        "WINEDLLOVERRIDES": _OVERRIDES + (f";{without}=d" if without else ""),
    }


def prepare() -> None:
    """Does nothing if all is as it should be."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *_TOOLS]
    recipe = hashlib.sha256(repr((VERSION, wanted, _SITE_CUSTOMIZE, HOME)).encode()).hexdigest()
    stamp = FOLDER / "made-from"
    if stamp.exists() and stamp.read_text() == recipe:
        return
    print(f"Setting up Windows Python {VERSION}.", file=sys.stderr, flush=True)
    shutil.rmtree(HOME, ignore_errors=True)
    asyncio.run(_install_python())
    # Not pip, which would judge by the system that it runs on, and leave out Windows' libraries.
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", f"--target={LIBRARIES}"]
    install += ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={VERSION}"]
    install += [f"--python={sys.executable}", "--only-binary=:all:", "--no-binary=srt"]
    subprocess.run([*install, "--link-mode=copy", *wanted], check=True)
    if UNDER_WINE:
        (LIBRARIES / "sitecustomize.py").write_text(_SITE_CUSTOMIZE)
        (HOME / "DLLs" / "_wmi.pyd").unlink()
        for step in (["wineboot", "-i"], ["winecfg", "-v", "win10"]):
            subprocess.run(["wine", *step], env=environment(), capture_output=True, check=True)
    stamp.write_text(recipe)


async def _install_python() -> None:
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], [f"python={VERSION}"], platforms=["win-64", "noarch"]
    )
    await rattler.install(
        packages,
        HOME,
        cache_dir=FOLDER / "packages",
        platform=rattler.Subdir("win-64"),
        show_progress=False,
    )
