"""What to do about each fault, on this system."""

import ctypes
import re
import sys

_SAME_WIFI = "Put phones on the same Wi-Fi as this computer, not a guest network or a VPN."
_BARRED = 4551
"""Windows' number for a file that Smart App Control, or an employer's policy, has blocked."""
_FIXES = {
    "portaudio": {
        "linux": "Install PortAudio with: sudo apt install libportaudio2.",
        "other": "Reinstall the game; its sound library is missing.",
    },
    "speaker": {
        "win32": "Plug in a speaker, and choose it under Settings, System, Sound.",
        "darwin": "Choose an output under System Settings, Sound.",
        "other": "Plug in a speaker, and check that PipeWire or PulseAudio is running.",
    },
    "microphone": {
        "win32": "Plug in a microphone, and choose it under Settings, System, Sound.",
        "darwin": "Choose an input under System Settings, Sound.",
        "other": "Plug in a microphone, and choose it in the system's sound settings.",
    },
    "blocked": {
        "win32": "Let desktop apps use it, under Settings, Privacy, Microphone.",
        "darwin": "Allow Terminal to use it, under System Settings, Privacy, Microphone.",
        "other": "Close any other program that is using it.",
    },
    "headset": {
        "other": "Opening it would silence your Bluetooth headset. Plug in another, or choose "
        "the headset's Hands-Free output under Settings, System, Sound."
    },
    "runtime": {
        "win32": "Install Microsoft's Visual C++ Redistributable, for x64.",
        "other": "To get it, install the game again.",
    },
    "policy": {
        "other": "Windows blocks its unsigned files. See Smart App Control, in Windows Security."
    },
    "pactl": {"other": "Install it with: sudo apt install pulseaudio-utils."},
    "absent": {"other": "To get it, install the game again, with Python 3.11."},
    "muted": {
        "win32": "Unmute it, and let desktop apps use it under Settings, Privacy, Microphone.",
        "darwin": "Unmute it, and allow Terminal under System Settings, Privacy, Microphone.",
        "other": "Unmute it with its switch, or in the system's sound settings.",
    },
    "phones": {
        "win32": f"{_SAME_WIFI} In Windows Security, allow this app through the firewall.",
        "darwin": f"{_SAME_WIFI} In System Settings, allow Terminal the local network, and "
        "Python through the firewall.",
        "other": f"{_SAME_WIFI} Check that this computer's firewall lets the game's port in.",
    },
    "voice": {
        "win32": "Add an English voice under Settings, Time and language, Speech.",
        "darwin": "Add an English voice under System Settings, Accessibility, Spoken Content.",
        "other": "Install one with: sudo apt install espeak-ng.",
    },
}


def is_refusal(fault: str) -> bool:
    """The device is there, and cannot be opened."""
    return fault in ("blocked", "headset")


def fix_for(fault: str) -> str:
    return _FIXES[fault].get(sys.platform, _FIXES[fault]["other"])


def is_barred(error: Exception) -> bool:
    """Loaders pass on only the number, or only Windows' words for it in the user's language."""
    words = "Application Control policy"
    if sys.platform == "win32":
        words = ctypes.FormatError(_BARRED).rstrip(".")
    return words in str(error) or bool(
        re.search(rf"(?i)error ({_BARRED}|{_BARRED:#x})\b", str(error))
    )


def fault_in_loading(error: Exception) -> str:
    """Why a library would not load, as a key for `fix_for`."""
    if isinstance(error, ModuleNotFoundError):
        return "absent"
    return "policy" if is_barred(error) else "runtime"
