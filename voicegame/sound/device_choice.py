"""Finds the PortAudio device that a setting names, and says which one that really is."""

import re
import sys
from dataclasses import dataclass, replace
from typing import Any, Literal

from voicegame.base import system
from voicegame.sound import core_audio, pulse, system_sound

Terms = Literal["any", "only"]
"""The default device may stand in for the named one, or it may not."""

# These are in English whatever the system's language. Each plays through some other device.
_ALSA_ALIASES = ("default", "sysdefault", "pulse", "pipewire", "dmix", "jack")
# On Windows WASAPI comes first: it keeps up with short buffers, and names each device in full.
_WASAPI = "Windows WASAPI"
# The first input and the first output of each of these is whichever device is the default.
_WITH_A_MAPPER = ("MME", "Windows DirectSound")
_LONGEST_MME_NAME = 31


@dataclass(frozen=True)
class Chosen:
    index: int | None
    identity: str
    """The same for one device by any of its names. Empty if nobody can tell which it is."""
    as_named: bool
    is_served: bool = False
    """It is reached through a sound server, which may move the stream at any time."""
    is_a_headset: bool = False
    spares_a_headset: str = ""
    """Its label, if it was taken in place of a Bluetooth headset's microphone."""


class WouldSilenceHeadset(Exception):
    pass


class Devices:
    def __init__(self, sounddevice: Any, kind: str) -> None:
        """`kind` is input or output."""
        self._kind = kind
        every = [d for d in sounddevice.query_devices() if d[f"max_{kind}_channels"]]
        systems = list(sounddevice.query_hostapis())
        listed = [[d for d in every if d["hostapi"] == n] for n in range(len(systems))]
        wasapi = [n for n, api in enumerate(systems) if api["name"] == _WASAPI and listed[n]]
        used = wasapi[0] if wasapi else sounddevice.default.hostapi
        self.is_wasapi = bool(wasapi)
        self._aliases = {
            devices[0]["name"].casefold()
            for api, devices in zip(systems, listed, strict=True)
            if api["name"] in _WITH_A_MAPPER and devices
        }
        self._own: dict[str, int] = {d["name"]: d["index"] for d in listed[used]}
        self._default: int = systems[used][f"default_{kind}_device"]
        self._server = self._own.get("pulse", self._own.get("pipewire"))

    def labels(self) -> list[str]:
        return [
            label
            for label in self._served() or self._own
            if not label.startswith("Monitor of") and label.casefold() not in self._aliases
        ]

    def choose(self, name: str, terms: Terms) -> Chosen:
        """Raises `LookupError` if there is none on these terms, or `WouldSilenceHeadset`."""
        chosen = self._find(name, terms)
        headsets = system_sound.headset_microphones() if self._kind == "input" else set()
        if chosen.identity not in headsets:
            return chosen
        # Opening it would turn all that the headset plays into a telephone call, at best.
        if not (name and chosen.as_named) and (other := self._microphone_but(headsets)):
            return replace(self._find(other, terms), as_named=False, spares_a_headset=other)
        if system_sound.would_silence_a_headset():
            raise WouldSilenceHeadset
        return replace(chosen, is_a_headset=True)

    def _microphone_but(self, headsets: set[str]) -> str:
        """Not a socket or a mix of the outputs, if there is anything better."""
        identities = self._served()
        others = [
            label
            for label in self.labels()
            if identities.get(label, label) not in headsets and not self._is_alias(label)
        ]
        return max(others, key=lambda label: bool(re.search("(?i)mi[ck]ro", label)), default="")

    def _find(self, name: str, terms: Terms) -> Chosen:
        for label, served in self._served().items() if name else ():
            if name.casefold() in (label.casefold(), served.casefold()):
                return self._choose_served(served, terms)
        index = self._index_of(name)
        alias = self._is_alias(name)
        if terms == "only" and alias and self._kind == "output":
            raise LookupError(f"{name} plays through whichever device is the default")
        if terms == "only" and index is None and not alias:
            raise LookupError(f"no device is named {name}")
        if terms == "only" and not alias and sys.platform == "darwin":
            core_audio.watch_devices(on_loss=system.die_with_children)
        as_named = alias or index is not None
        # PortAudio stays with the device that it opens, whatever then becomes the default.
        if index is None or name.casefold() in self._aliases:
            index = self._default if self._default >= 0 else None
        label = next((label for label, each in self._own.items() if each == index), "")
        if not self._is_alias(label):
            return Chosen(index, label, as_named)
        served = pulse.default(self._kind)
        return Chosen(index, served, as_named, is_served=bool(served))

    def _is_alias(self, name: str) -> bool:
        alsa = sys.platform == "linux" and name.casefold().startswith(_ALSA_ALIASES)
        return alsa or name.casefold() in self._aliases

    def _served(self) -> dict[str, str]:
        return {} if self._server is None else pulse.devices(self._kind)

    def _choose_served(self, served: str, terms: Terms) -> Chosen:
        if self._kind == "input" or terms == "only":
            pulse.never_move(self._kind, served, system.die_with_children)
        pulse.select(self._kind, served)
        return Chosen(self._server, served, as_named=True, is_served=True)

    def _index_of(self, name: str) -> int | None:
        """A setting may hold a name as MME cut it short."""
        wanted = name.casefold().split()
        found = [i for label, i in self._own.items() if label.casefold().split() == wanted] or [
            index
            for label, index in self._own.items()
            if label[:_LONGEST_MME_NAME].casefold().split() == wanted
        ]
        return found[0] if len(found) == 1 else None
