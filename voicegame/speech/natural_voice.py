"""Piper's voice. It is slow, so it renders what is wanted first, and then what may be."""

import contextlib
import logging
import queue
import threading
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, InvalidStateError
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from voicegame.base.child import GONE, Child, Message
from voicegame.sound.clips import Clip
from voicegame.speech import diction, sentence_cache, shaping
from voicegame.speech.sentence_cache import SentenceCache

OWN_RATE = 190
"""Words a minute. It can speak slower, but it slurs if it is asked to go faster."""
PATIENCE = 4.0
_HUNG_AFTER = 60.0
# Pauses stretch less than sounds do, so the sounds must make up for them.
_OWN_LENGTH, _STRETCH = 1.12, 1.15

log = logging.getLogger(__name__)


@dataclass(eq=False)
class _Job:
    sentence: str
    rate: int
    private: bool = False
    only_likely: bool = False
    result: Future[Clip | None] = field(default_factory=Future)

    def finish(self, clip: Clip | None) -> None:
        with contextlib.suppress(InvalidStateError):  # It was cancelled, or given up on.
            self.result.set_result(clip)


class NaturalVoice:
    def __init__(self, model: Path, cache: Path, patience: float = PATIENCE) -> None:
        """Nothing is loaded until it is first used.

        While loading or a sentence takes longer than `patience`, it drops what it is asked for.
        """
        self.failed = False
        """For good: Piper died, hung or would not load."""
        self._model, self._patience = model, patience
        self._cache = SentenceCache(cache)
        self._identity = ""
        with contextlib.suppress(OSError):
            self._identity = f"{diction.VERSION} {model.stat().st_size} {model.stat().st_mtime_ns}"
        self._wanted: deque[_Job] = deque()
        self._likely: deque[_Job] = deque()
        self._work = threading.Condition()
        self._child: Child | None = None
        self._behind = self._closed = False

    @property
    def idle(self) -> bool:
        return not (self._wanted or self._likely)

    def render(self, sentence: str, rate: int, private: bool = False) -> Future[Clip | None]:
        """At `OWN_RATE` at most. None if another voice had better say it."""
        job = _Job(sentence, min(rate, OWN_RATE), private)
        clip = None if self.failed else self._cache.get(self._key(job), private)
        with self._work:
            self._wake()
            if clip or self.failed or self._behind or self._closed:
                job.finish(clip)
            else:
                self._wanted.append(job)
        return job.result

    def prepare(self, sentences: Iterable[str], rate: int) -> None:
        """In place of what was likely before, the likeliest first. None may be a secret."""
        # With no room on disk, the later ones would only push the likelier out of memory.
        most = None if self._cache.has_room else sentence_cache.IN_MEMORY // 2
        likely = islice(dict.fromkeys(sentences), most)
        jobs = [_Job(each, min(rate, OWN_RATE), only_likely=True) for each in likely]
        with self._work:
            self._wake()
            self._likely = deque(() if self.failed else jobs)

    def close(self) -> None:
        with self._work:
            self._closed = True
            self._work.notify()
        if self._child:
            self._child.kill()

    def _key(self, job: _Job) -> str:
        return f"{self._identity} {job.rate} {job.sentence}"

    def _wake(self) -> None:
        if self._child is None and not (self._closed or self.failed):
            try:
                self._child = Child("voicegame.speech.piper_process", str(self._model))
            except OSError:
                self.failed = True
                return
            threading.Thread(target=self._serve, args=(self._child,), daemon=True).start()
        self._work.notify()

    def _serve(self, child: Child) -> None:
        try:
            self._answer(child)
            while job := self._next_job():
                if not job.result.done():
                    job.finish(self._clip_for(job, child))
                with self._work:
                    for jobs in (self._wanted, self._likely):
                        if jobs and jobs[0] is job:
                            jobs.popleft()
        except Exception:
            if not self._closed:
                log.exception("Piper failed")
                self.failed = True
        child.kill()
        self._likely.clear()
        self._give_up_waiting()

    def _next_job(self) -> _Job | None:
        with self._work:
            self._work.wait_for(lambda: self._closed or not self.idle)
            return None if self._closed else (self._wanted or self._likely)[0]

    def _clip_for(self, job: _Job, child: Child) -> Clip | None:
        key = self._key(job)
        if job.only_likely and self._cache.holds(key):
            return None
        if clip := self._cache.get(key, job.private):
            return clip
        child.send(job.sentence, _OWN_LENGTH * (OWN_RATE / job.rate) ** _STRETCH)
        _, samples, sample_rate = self._answer(child)
        if clip := shaping.audible(Clip(samples, sample_rate)):
            clip = shaping.tightened(clip, job.rate)
            self._cache.put(key, clip, job.private)
        return clip

    def _answer(self, child: Child) -> Message:
        try:
            answer = child.inbox.get(timeout=self._patience)
        except queue.Empty:
            self._give_up_waiting()
            answer = child.answer(_HUNG_AFTER)
        if answer[0] == GONE[0]:
            raise ChildProcessError("it died or hung")
        self._behind = False
        return answer

    def _give_up_waiting(self) -> None:
        with self._work:
            self._behind = True
            while self._wanted:
                self._wanted.popleft().finish(None)
