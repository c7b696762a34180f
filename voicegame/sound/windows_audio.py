"""What Windows knows of its sound devices, and PortAudio does not pass on."""

import sys
from collections.abc import Callable
from typing import Any

_FLOWS = {"output": 0, "input": 1}
_MULTIMEDIA, _ACTIVE = 1, 1
_ENUMERATOR = "{A45C254E-DF1C-4EFD-8020-67D146A850E0} 24"
_WINDOWS_11 = 22000


def default_reader(kind: str) -> Callable[[], object]:
    """For use on the thread that calls this."""
    devices = _utilities().GetDeviceEnumerator()
    return lambda: devices.GetDefaultAudioEndpoint(_FLOWS[kind], _MULTIMEDIA).GetId()


def headset_microphones() -> set[str]:
    microphones = _utilities().GetAllDevices(_FLOWS["input"], _ACTIVE)
    return {each.FriendlyName for each in microphones if _is_hands_free(each)}


def would_silence_a_headset() -> bool:
    """Windows 10 has a headset's stereo as an output of its own, which dies under a call."""
    if sys.platform == "win32" and sys.getwindowsversion().build >= _WINDOWS_11:
        return False
    output = _utilities().GetSpeakers()
    return output.properties.get(_ENUMERATOR) == "BTHENUM" or "Stereo)" in output.FriendlyName


def _is_hands_free(device: Any) -> bool:
    """Where Intel's sound chip carries Bluetooth, only the name gives it away."""
    return device.properties.get(_ENUMERATOR) == "BTHHFENUM" or "Hands-Free" in device.FriendlyName


def _utilities() -> Any:
    import comtypes
    from pycaw.utils import AudioUtilities

    comtypes.CoInitialize()
    return AudioUtilities
