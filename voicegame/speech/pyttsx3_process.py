"""Runs pyttsx3 on the main thread of a child process, one sentence to one file at a time."""

import contextlib
from typing import Any

from voicegame.base.child import Parent

# The low ten bits of a Windows language code.
_PRIMARY_LANGUAGE, _ENGLISH = 0x3FF, 0x09
# The voices that Windows' Settings installs are listed here, where pyttsx3 does not look.
_ONECORE = r"HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Speech_OneCore\Voices"
# pyttsx3 would make our fastest speed only 8 of SAPI's 10.
_SAPI_STRETCHED_FROM, _SAPI_STRETCH = 310, 0.55


def main() -> None:
    parent = Parent()
    import pyttsx3

    engine = pyttsx3.init()
    voices = english_voices(engine)
    parent.send("voices", list(voices))
    usual, current = usual_voice(voices, str(engine.getProperty("voice"))), None
    while True:
        text, rate, name, file = parent.inbox.get()
        voice = next((voices[v] for v in voices if v.casefold() == name.casefold()), usual)
        # Twice, before the engine's loop and inside it: espeak drops a change now and then.
        for _ in range(2):
            if voice != current:
                engine.setProperty("voice", voice)
            engine.setProperty("rate", engines_rate(engine, rate))
            # A used engine starts the next job before its loop does, and macOS then cuts it off.
            engine.proxy.setBusy(True)
        current = voice
        engine.save_to_file(text, file)
        engine.runAndWait()
        parent.send("saved")


def engines_rate(engine: Any, rate: int) -> float:
    stretch = _SAPI_STRETCH if engine.driver_name == "sapi5" else 0
    return rate + stretch * max(0, rate - _SAPI_STRETCHED_FROM)


def english_voices(engine: Any) -> dict[str, str]:
    """Name to id."""
    if engine.driver_name == "sapi5":
        driver = engine.proxy._driver
        tokens = {str(token.Id): token for token in (*driver._tts.GetVoices(), *_onecore_tokens())}
        driver._tokenFromId = tokens.__getitem__
        return _english_sapi_voices(tokens.values())

    def is_english(voice: Any) -> bool:
        languages = [str(language).lower() for language in voice.languages or ()]
        if languages:
            return any(language.startswith("en") for language in languages)
        return "english" in str(voice.name).lower()

    return {str(v.name): str(v.id) for v in engine.getProperty("voices") if is_english(v)}


def usual_voice(english: dict[str, str], systems: str) -> str:
    """espeak's American one; else the system's own, if English; else a plain English one."""
    ids = list(english.values())
    espeak = [voice for voice in ids if voice.lower().endswith("/en-us")]
    # Most of the English voices of macOS are jokes.
    plain = [english[name] for name in ("Samantha", "Daniel", "Alex") if name in english]
    return [*espeak, *(voice for voice in ids if voice == systems), *plain, *ids, systems][0]


def _onecore_tokens() -> list[Any]:
    with contextlib.suppress(Exception):
        import comtypes.client

        category = comtypes.client.CreateObject("SAPI.SpObjectTokenCategory")
        category.SetId(_ONECORE, False)
        return list(category.EnumerateTokens())
    return []


def _english_sapi_voices(tokens: Any) -> dict[str, str]:
    """pyttsx3's own list fails as a whole if one voice has two languages, or lacks a field."""
    voices = {}
    for token in tokens:
        with contextlib.suppress(Exception):
            codes = [int(code, 16) for code in token.GetAttribute("Language").split(";") if code]
            if any(code & _PRIMARY_LANGUAGE == _ENGLISH for code in codes):
                voices[str(token.GetDescription())] = str(token.Id)
    return voices
