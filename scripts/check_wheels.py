"""Check that the game's dependencies come as wheels on every system that it supports.

pip judges environment markers by the machine it runs on, so this walks the tree itself.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PYTHONS = ("3.11", "3.12", "3.13")
PURE_SOURCE = {"srt"}
"""These have no wheel, but install from source without a compiler."""
KNOWN_GAPS = {
    ("Linux aarch64", "3.12"): ["pocketsphinx"],
    ("macOS 12 Intel", "3.13"): ["onnxruntime"],
}
"""docs/install.md names each of these."""


@dataclass(frozen=True)
class System:
    name: str
    tags: tuple[str, ...]
    platform_system: str
    sys_platform: str
    platform_machine: str
    platform_release: str

    def markers(self, python: str) -> dict[str, str]:
        return {
            "os_name": "nt" if self.sys_platform == "win32" else "posix",
            "platform_system": self.platform_system,
            "sys_platform": self.sys_platform,
            "platform_machine": self.platform_machine,
            "platform_release": self.platform_release,
            "python_version": python,
            "python_full_version": f"{python}.0",
            "extra": "",
        }


def debian_12(machine: str) -> System:
    tags = [f"manylinux_2_{glibc}_{machine}" for glibc in range(36, 16, -1)]
    tags.append(f"manylinux2014_{machine}")
    return System(f"Linux {machine}", tuple(tags), "Linux", "linux", machine, "6.1")


SYSTEMS = (
    System("Windows x64", ("win_amd64",), "Windows", "win32", "AMD64", "10"),
    System("macOS 12 Intel", ("macosx_12_0_x86_64",), "Darwin", "darwin", "x86_64", "21.0"),
    System("macOS 12 Apple silicon", ("macosx_12_0_arm64",), "Darwin", "darwin", "arm64", "21.0"),
    debian_12("x86_64"),
    debian_12("aarch64"),
)


def find_wheels(wanted: Sequence[Requirement], system: System, python: str) -> list[Any] | None:
    """The metadata of the wheels that pip would choose, or None if one is missing."""
    with tempfile.TemporaryDirectory() as unused:
        command = [sys.executable, "-m", "pip", "install", "--dry-run", "--quiet", "--no-deps"]
        command += ["--report=-", f"--target={unused}", "--only-binary=:all:"]
        command += [f"--python-version={python}", *(f"--platform={tag}" for tag in system.tags)]
        command += [f"{requirement.name}{requirement.specifier}" for requirement in wanted]
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode:
        return None
    return [item["metadata"] for item in json.loads(done.stdout)["install"]]


def missing_wheels(dependencies: Iterable[str], system: System, python: str) -> list[str]:
    seen = set(PURE_SOURCE)
    missing = []
    while dependencies:
        wanted = []
        for requirement in map(Requirement, dependencies):
            name = canonicalize_name(requirement.name)
            applies = not requirement.marker or requirement.marker.evaluate(system.markers(python))
            # PyObjC's 150 frameworks are built together, so the one that we use speaks for all.
            idle = name.startswith("pyobjc-framework-") and name != "pyobjc-framework-cocoa"
            if applies and not idle and name not in seen:
                seen.add(name)
                wanted.append(requirement)
        wheels = find_wheels(wanted, system, python) if wanted else []
        if wheels is None:
            wheels = []
            for requirement in wanted:
                if alone := find_wheels([requirement], system, python):
                    wheels += alone
                else:
                    missing.append(requirement.name)
        dependencies = [line for wheel in wheels for line in wheel.get("requires_dist", ())]
    return missing


def main() -> int:
    project = (Path(__file__).resolve().parent.parent / "pyproject.toml").read_text("utf-8")
    dependencies = tomllib.loads(project)["project"]["dependencies"]
    failed = False
    for python in PYTHONS:
        for system in SYSTEMS:
            missing = missing_wheels(dependencies, system, python)
            verdict = f"no wheel for {', '.join(missing)}" if missing else "ok"
            print(f"{system.name}, Python {python}: {verdict}", flush=True)
            failed |= missing != KNOWN_GAPS.get((system.name, python), [])
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
