"""What a recogniser does: it takes sound and a phrasebook, and returns a transcript."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from voicegame.hearing.recognizers.grammars import Scope, grammar
from voicegame.hearing.results import Transcript
from voicegame.hearing.second.whisper import Whisper
from voicegame.language.phrasebook import Phrasebook
from voicegame.sound.tape import Samples

Decoder = Callable[[Samples], Transcript]
_PHRASEBOOKS_KEPT = 4


class Recognizer(ABC):
    name: str
    """For people, and for `--recognizer`. Code asks about the traits below."""
    rejects_other_speech: bool
    """It can leave speech `UNKNOWN`, rather than force it into the grammar."""
    is_fallback: bool
    """It hears so much worse that the game should offer a better one."""

    def __init__(self) -> None:
        self.second: Whisper | None = None
        """The second pass, if there is one."""
        self._decoder = lru_cache(_PHRASEBOOKS_KEPT * len(Scope))(self._compiled)

    def read(self, sound: Samples, phrasebook: Phrasebook, scope: Scope) -> Transcript:
        """Of 16 kHz mono sound. It keeps nothing from one sound to the next."""
        return self._decoder(phrasebook, scope)(sound)

    def prepare(self, phrasebook: Phrasebook, *scopes: Scope) -> None:
        """Do now what would otherwise delay the first `read`."""
        for scope in scopes:
            self._decoder(phrasebook, scope)

    def compare(self, sound: Samples, texts: Iterable[str]) -> dict[str, float]:
        """How each text fits beside the best, of those that it has words for, if it can tell."""
        return {}

    def transcribe(self, sound: Samples) -> Transcript:
        """In any words that it knows, if it can do that."""
        return Transcript((), 0.0)

    @abstractmethod
    def knows(self, word: str) -> bool: ...

    @abstractmethod
    def _compile(self, sentences: Mapping[str, int]) -> Decoder:
        """It favours these sentences by their weights, but may give any mix of their bigrams."""

    def _compiled(self, phrasebook: Phrasebook, scope: Scope) -> Decoder:
        sentences = grammar(phrasebook, scope).items()
        # A name, or its possessive, may be no word that it knows.
        known = {
            word for word in {w for text, _ in sentences for w in text.split()} if self.knows(word)
        }
        return self._compile({text: n for text, n in sentences if known.issuperset(text.split())})
