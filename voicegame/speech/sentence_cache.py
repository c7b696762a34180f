"""Rendered sentences: the latest in memory, and many more on disk. All of it can be remade."""

import contextlib
import hashlib
import io
import os
import shutil
import threading
from collections import OrderedDict
from pathlib import Path

import soundfile

from voicegame.sound.clips import Clip, read_clip

MOST_BYTES = 100_000_000
IN_MEMORY = 48
# Saves matter more.
_LEAVE_FREE = 200_000_000


class SentenceCache:
    """A private sentence never touches the disk, where even a file's date would tell of it."""

    def __init__(self, folder: Path, most_bytes: int = MOST_BYTES) -> None:
        self.has_room = True
        """The latest sentence could be stored."""
        self._folder, self._most_bytes = folder, most_bytes
        self._bytes: int | None = None
        self._memory: OrderedDict[tuple[str, bool], Clip] = OrderedDict()
        self._lock = threading.Lock()

    def holds(self, key: str) -> bool:
        return (key, False) in self._memory or os.path.exists(self._file(key))

    def get(self, key: str, private: bool) -> Clip | None:
        clip = self._memory.get((key, private))
        if not private:
            with contextlib.suppress(OSError):
                os.utime(self._file(key))
                clip = clip or read_clip(io.BytesIO(self._file(key).read_bytes()))
        if clip:
            self._remember(key, clip, private)
        return clip

    def put(self, key: str, clip: Clip, private: bool) -> None:
        if not private:
            self.has_room = self._store(self._file(key), clip)
        if private or not self.has_room:
            self._remember(key, clip, private)

    def _remember(self, key: str, clip: Clip, private: bool) -> None:
        with self._lock:
            self._memory[key, private] = clip
            self._memory.move_to_end((key, private))
            if len(self._memory) > IN_MEMORY:
                self._memory.popitem(last=False)

    def _file(self, key: str) -> Path:
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.flac"

    def _store(self, file: Path, clip: Clip) -> bool:
        sound, draft = io.BytesIO(), file.with_suffix(f".{os.getpid()}.flac")
        soundfile.write(sound, clip.samples, clip.rate, "PCM_16", format="FLAC")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if shutil.disk_usage(self._folder).free < _LEAVE_FREE:
                return False
            size = len(sound.getvalue())
            if self._bytes is None or self._bytes + size > self._most_bytes:
                self._bytes = self._pruned_to(self._most_bytes * 4 // 5 - size)
            self._bytes += draft.write_bytes(sound.getvalue())
            draft.replace(file)
        except OSError:
            with contextlib.suppress(OSError):
                draft.unlink()
            return False
        return True

    def _pruned_to(self, most_bytes: int) -> int:
        """Deletes those that were said longest ago, and returns the size of the rest."""
        files = {file: file.stat() for file in self._folder.glob("*.flac")}
        total = sum(facts.st_size for facts in files.values())
        for file in sorted(files, key=lambda file: files[file].st_mtime_ns):
            if total <= most_bytes:
                break
            file.unlink(missing_ok=True)
            total -= files[file].st_size
        return total
