"""What the listener is told, and what it reports. Times are seconds into its own audio."""

from dataclasses import dataclass, field

from voicegame.language.phrasebook import Intent

UNKNOWN = "<unknown>"
"""Stands for speech that is in no grammar."""
DICTATION = "dictation"
"""The name of the intent that holds dictated words."""


@dataclass(frozen=True)
class Heard:
    """A command for the game."""

    intent: Intent
    """For a shout, the colour is in `seat` and not here."""
    onset: float
    end: float
    decided: float
    seat: str | None = None
    tie: bool = False
    """This shout cannot be ordered against the others so marked, or against an unknown rival."""
    over_narration: bool = False
    """The narrator's voice was in the room, so it must not confirm or quit anything."""

    @property
    def text(self) -> str:
        return self.intent.text


@dataclass(frozen=True)
class Unclear:
    """Probably meant as a command, but not understood. Chatter is not reported at all."""

    onset: float
    guess: Intent | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Word:
    text: str
    start: float
    end: float


@dataclass(frozen=True)
class Ignored:
    """Speech that gave no command. The game is never told of it."""

    onset: float
    end: float
    decided: float
    over_narration: bool = False
    may_be_shouts: bool = True
    """False of what was plainly other words, and outside a race of the game's own sound."""
    words: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Transcript:
    """What a recogniser made of a clip. Times are seconds into the clip."""

    words: tuple[Word, ...]
    score: float
    """A natural-log likelihood, comparable only between transcripts of the same clip."""
    n_best: tuple["Transcript", ...] = ()
    depth: float = 0.0
    """Every reading that is not in the n-best list scored at least this much less."""

    def later_by(self, seconds: float) -> "Transcript":
        words = (Word(word.text, word.start + seconds, word.end + seconds) for word in self.words)
        n_best = (other.later_by(seconds) for other in self.n_best)
        return Transcript(tuple(words), self.score, tuple(n_best), self.depth)


@dataclass(frozen=True)
class Shouting:
    """One detector's report of an utterance that held a shout, however many mouths made it."""

    words: tuple[Word, ...]
    """As recognised, in or out of order; `UNKNOWN` stands for other speech."""
    onset: float
    end: float
    decided: float
    doubtful: bool = False
    """It sounded like chatter or the narrator, or held only part of a shout."""
    over_narration: bool = False


@dataclass(frozen=True)
class Situation:
    """What the game knows that helps hearing. The defaults suit a recording."""

    question_open: bool = True
    """Answers such as yes and no count."""
    racing: bool = False
    """A race is on: shouts are likely, and the speaker plays notes but no speech."""
    narration: str = ""
    """The sentence now leaving the speaker, if any."""
    expected: tuple[str, ...] = ()
    """The game is waiting for phrases that begin like these."""
    racers: tuple[str, ...] = ()
    """In a race, the people who may shout by now."""
    dictation: bool = False
    """The game has asked for something that no phrase holds, such as a name."""
