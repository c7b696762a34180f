"""The system's voice, which always works: sentences into samples, in the background."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path

from voicegame.base.child import GONE, Child
from voicegame.base.files import scratch_folder
from voicegame.sound.clips import Clip, read_clip
from voicegame.speech import shaping, system_voice
from voicegame.speech.diction import sentences_of

_STARTING_SECONDS = 10.0
_SENTENCE_SECONDS = 2.0
_SENTENCE_BYTES = 500_000
_MOST_FAILURES = 3
_CACHED_SENTENCES = 80

log = logging.getLogger(__name__)


class _NoSpeech(Exception):
    """Raised rather than returned, so that a failure is not cached."""


def _check_for_room(folder: Path) -> None:
    """On a full disk pyttsx3 would write half a sentence, or seem to be broken."""
    (folder / "room").write_bytes(bytes(_SENTENCE_BYTES))
    (folder / "room").unlink()


class Speech:
    def __init__(self) -> None:
        self.voices: list[str] = []
        self.restarts = 0
        self.disk_is_full = False
        self._failures = 0
        self._closed = False
        self._child: Child | None = None
        self._ready = False
        self._worker = ThreadPoolExecutor(1, "speech")
        self._sentence = lru_cache(_CACHED_SENTENCES)(self._render_sentence)
        self._start()

    @property
    def lacks_english(self) -> bool:
        """The engine works, but has only voices of other languages."""
        return self._ready and not self.voices

    def render(self, text: str, rate: int, voice: str) -> Future[Clip | None]:
        """None if no engine could say it."""
        return self._worker.submit(self._render, text, rate, voice)

    def close(self) -> None:
        self._closed = True
        self._worker.shutdown(wait=False, cancel_futures=True)
        if self._child:
            self._child.kill()

    def _start(self) -> None:
        self._child, self._ready = Child("voicegame.speech.pyttsx3_process"), False

    def _render(self, text: str, rate: int, voice: str) -> Clip | None:
        try:
            clips = [self._sentence(sentence, rate, voice) for sentence in sentences_of(text)]
        except _NoSpeech:
            return None
        return shaping.joined(clips, rate)

    def _render_sentence(self, sentence: str, rate: int, voice: str) -> Clip:
        try:
            with scratch_folder(_check_for_room) as folder:
                clip = self._by_pyttsx3(
                    sentence, rate, voice, folder / "first.wav"
                ) or self._by_pyttsx3(sentence, rate, voice, folder / "second.wav", retry=True)
            self.disk_is_full = False
        except OSError:
            clip, self.disk_is_full = None, True
        clip = clip or shaping.audible(system_voice.speak(sentence, rate))
        if clip is None:
            raise _NoSpeech
        return shaping.tightened(clip, rate)

    def _by_pyttsx3(
        self, sentence: str, rate: int, voice: str, file: Path, retry: bool = False
    ) -> Clip | None:
        child = self._child
        # After a restart the system's command is quicker than waiting for the new process.
        starting = not self._ready and (retry or self._failures) and child and child.inbox.empty()
        if child is None or self._closed or starting:
            return None
        if not self._ready:
            greeting = child.answer(_STARTING_SECONDS)
            if greeting == GONE:
                self._restart(child)
                return None
            self.voices, self._ready = greeting[1], True
        child.send(sentence, rate, voice, str(file))
        if child.answer(_SENTENCE_SECONDS) == GONE:
            self.restarts += 1
            self._restart(child)
            return None
        clip = shaping.audible(read_clip(file))
        if clip:
            self._failures = 0
        elif retry:
            self._restart(child)
        return clip

    def _restart(self, child: Child) -> None:
        child.kill()
        self._child = None
        self._failures += 1
        if self._closed:
            return
        log.warning("pyttsx3 failed (%d in a row)", self._failures)
        if self._failures < _MOST_FAILURES:
            self._start()
