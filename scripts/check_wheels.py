"""Check that `pip install .[narrator]` needs no compiler, on every system and Python we support.

pip takes a library's newest release even if that has no wheel. So the libraries are resolved twice,
with and without sources allowed, and the two must agree.
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from packaging.requirements import Requirement

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
WHEELS_ONLY = ("--only-binary=:all:", "--no-binary=srt")
"""srt has no wheel, but is plain Python."""


@dataclass(frozen=True)
class System:
    name: str
    target: str
    sys_platform: str
    platform_machine: str
    platform_release: str = ""
    macos: str = "12.0"


SYSTEMS = (
    System("Windows x64", "x86_64-pc-windows-msvc", "win32", "AMD64"),
    System("macOS 12 Intel", "x86_64-apple-darwin", "darwin", "x86_64", "21.6.0"),
    System("macOS 13 Intel", "x86_64-apple-darwin", "darwin", "x86_64", "22.6.0", "13.0"),
    System("macOS 12 Apple silicon", "aarch64-apple-darwin", "darwin", "arm64", "21.6.0"),
    System("Linux x86_64", "x86_64-manylinux_2_36", "linux", "x86_64"),
    System("Linux aarch64", "aarch64-manylinux_2_36", "linux", "aarch64"),
)


def wanted_on(system: System, python: str, dependencies: Sequence[str]) -> list[str]:
    facts = {**vars(system), "python_version": python}
    return [
        f"{each.name}{each.specifier}"
        for each in map(Requirement, dependencies)
        if not each.marker or each.marker.evaluate(facts)
    ]


def resolve(wanted: Sequence[str], system: System, python: str, *options: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-header"]
    command += ["--no-annotate", f"--python-version={python}", f"--python-platform={system.target}"]
    done = subprocess.run(
        [*command, f"--python={sys.executable}", *options],
        input="\n".join(wanted),
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "MACOSX_DEPLOYMENT_TARGET": system.macos},
    )
    if done.returncode:
        raise LookupError(" ".join(done.stderr.split()))
    return set(done.stdout.split())


def fault(wanted: Sequence[str], system: System, python: str) -> str:
    try:
        built = resolve(wanted, system, python) - resolve(wanted, system, python, *WHEELS_ONLY)
    except LookupError as error:
        return str(error)
    return f"pip would compile {', '.join(sorted(built))}" if built else ""


def main() -> int:
    project = (Path(__file__).resolve().parent.parent / "pyproject.toml").read_text("utf-8")
    facts = tomllib.loads(project)["project"]
    dependencies = [*facts["dependencies"], *facts["optional-dependencies"].get("narrator", ())]
    failed = False
    for python in PYTHONS:
        for system in SYSTEMS:
            wanted = wanted_on(system, python, dependencies)
            found = fault(wanted, system, python)
            voice = "" if any("piper" in each for each in wanted) else ", with no natural voice"
            print(f"{system.name}, Python {python}: {found or f'ok{voice}'}", flush=True)
            failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
