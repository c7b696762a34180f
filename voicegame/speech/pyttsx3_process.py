"""Runs pyttsx3 on the main thread of a child process, one sentence to one file at a time."""

from typing import Any

from voicegame.base.child import Parent


def main() -> None:
    parent = Parent()
    import pyttsx3

    engine = pyttsx3.init()
    voices = _english_voices(engine)
    parent.send("voices", list(voices))
    usual = next((v for v in voices.values() if v.lower().endswith("/en-us")), None)
    usual, current = usual or engine.getProperty("voice"), None
    while True:
        text, rate, name, file = parent.inbox.get()
        voice = next((voices[v] for v in voices if v.casefold() == name.casefold()), usual)
        # Twice, before the engine's loop and inside it: espeak drops a change now and then.
        for _ in range(2):
            if voice != current:
                engine.setProperty("voice", voice)
            engine.setProperty("rate", rate)
            # A used engine starts the next job before its loop does, and macOS then cuts it off.
            engine.proxy.setBusy(True)
        current = voice
        engine.save_to_file(text, file)
        engine.runAndWait()
        parent.send("saved")


def _english_voices(engine: Any) -> dict[str, str]:
    def is_english(voice: Any) -> bool:
        languages = [str(language).lower() for language in voice.languages or ()]
        if languages:
            return any(language.startswith("en") for language in languages)
        return "english" in str(voice.name).lower()

    return {str(v.name): str(v.id) for v in engine.getProperty("voices") if is_english(v)}
