"""Reads an utterance as everyday talk, and as each of the phrases that it might have been."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import exp, inf

from voicegame.hearing.commands.familiarity import familiar_in
from voicegame.hearing.recognizers.grammars import Scope, near_words
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import DICTATION, UNKNOWN, Situation, Transcript, Word
from voicegame.hearing.segments.enhancement import enhanced
from voicegame.hearing.segments.utterances import Utterance
from voicegame.language.phrasebook import FILLERS, Intent, Phrasebook, words_of
from voicegame.sound.tape import Samples, Tape

# What the recognisers make of "um".
_HUMS = frozenset({"on", "am", "ah", "oh", "hmm", "mm", "huh", "aw", "all", "i'm", "and", "them"})
_DENIALS = frozenset({"don't", "not", "never", "can't", "won't", "didn't"})
_MOST_TALK_LLR = 8.0
_SCOPES = (Scope.ANY_TALK, Scope.WORD, Scope.NO_WORDS)


@dataclass(frozen=True)
class ReaderParams:
    lead: float = 0.25
    """Seconds read before the onset."""
    longest_hum: float = 0.35
    plain_talk: int = 3
    """So many words are surely speech, and are given up if they cannot become a phrase."""
    longest_lone_word: float = 1.0


@dataclass(frozen=True)
class Reading:
    words: tuple[Word, ...]
    intent: Intent | None
    talk_llr: float
    """How much better the best everyday words fit the sound, as a log-likelihood ratio."""
    unexplained: float
    """Seconds of loud speech before and after the words."""
    scope: Scope = Scope.ANY_TALK
    share: float = 0.0
    """Of the likelihood of all the readings as talk, the part that has this meaning."""

    @property
    def is_plausible(self) -> bool:
        return self.talk_llr < _MOST_TALK_LLR

    @property
    def seconds(self) -> float:
        return self.words[-1].end - self.words[0].start if self.words else 0.0

    @property
    def text(self) -> str:
        return text_of(self.words)


NOTHING = Reading((), None, 0.0, 0.0)


@dataclass(frozen=True)
class Readings:
    """All that was made of one utterance."""

    nearest: Reading = NOTHING
    """The best, or with no phrase among the readings, the best that could still become one."""
    phrases: tuple[Reading, ...] = ()
    """The best for each meaning."""
    as_talk: tuple[Word, ...] = ()
    """The best when everyday words are allowed."""
    lead_over_talk: float = 0.0
    """How far behind `as_talk` is the first reading that is no phrase."""
    speech_llr: float = 0.0
    """How much better `as_talk` fits than no words at all."""
    rhyme_llr: float = inf
    """How far behind `as_talk` is the first reading that is one word, and nearly a command."""
    hopeless: bool = False
    """Whatever is said next, it will be no phrase."""

    @property
    def is_only_a_hum(self) -> bool:
        readings = (self.nearest.words, self.as_talk or self.nearest.words)
        return any(
            len(words) < 2 and text_of(words) in {"", *_HUMS, *FILLERS} for words in readings
        )


@dataclass(frozen=True)
class _Clip:
    sound: Samples
    start: float
    utterance: Utterance


class Reader:
    def __init__(
        self, recognizer: Recognizer, book: Phrasebook, params: ReaderParams = ReaderParams()
    ) -> None:
        self.book = book
        shouts = {phrase.intent for phrase in book.phrases if phrase.shout}
        cry = (node.word for node in book.nodes if node.intent in shouts and not node.slot)
        self.cry_words = list(dict.fromkeys(cry))
        self._recognizer, self._params = recognizer, params
        self._common = _common_phrases(book)
        self._known = book.vocabulary | FILLERS
        recognizer.prepare(book, *_SCOPES, *[Scope.PHRASE] * recognizer.is_fallback)
        familiar_in(book)  # Now, so that the first command does not wait for it.

    def read(self, tape: Tape, utterance: Utterance, now: float, situation: Situation) -> Readings:
        clip = self._clip(tape, utterance, now)
        free = self._recognizer.read(clip.sound, self.book, Scope.ANY_TALK)
        readings = self._readings(clip, free, free.score, Scope.ANY_TALK)
        talk = Readings(readings[0], as_talk=free.later_by(clip.start).words)
        if situation.racing and any(word.text in self.cry_words for word in free.words):
            # The race's own readers take it from here, and the verdict should not wait.
            return talk
        if self._is_a_denial(free.words):
            return replace(talk, nearest=replace(readings[0], intent=None), hopeless=True)
        lead = next((r.talk_llr for r in readings if not r.intent), free.depth)
        readings = with_shares(readings)
        for scope in self._stricter_scopes(readings[0], utterance):
            if any(_is_wanted(reading, situation) for reading in readings):
                break
            found = self._recognizer.read(clip.sound, self.book, scope)
            readings += self._readings(clip, found, free.score, scope)
        if self._recognizer.is_fallback and utterance.seconds < self._params.longest_lone_word:
            # It gives no runners-up, so "roll" would never be weighed against "rules".
            found = self._recognizer.read(clip.sound, self._common, Scope.WORD)
            readings += self._readings(clip, found, free.score, Scope.WORD)
        phrases = _best_of_each(r for r in readings if r.is_plausible)
        is_long = len(free.words) >= self._params.plain_talk
        if not phrases:
            begun = (r for r in readings if self.book.begins_phrase(r.text))
            hopeless = is_long and not any(map(self._may_go_on, readings))
            return replace(talk, nearest=next(begun, readings[0]), hopeless=hopeless)
        speech = inf
        if not is_long:
            speech = free.score - self._recognizer.read(clip.sound, self.book, Scope.NO_WORDS).score
        rhyme = next((r.talk_llr for r in readings if r.text in near_words()), inf)
        return Readings(readings[0], phrases, talk.as_talk, lead, speech, rhyme)

    def dictated(self, tape: Tape, utterance: Utterance, now: float) -> Intent | None:
        """In any words at all. Each slot holds a reading, best first."""
        found = self._recognizer.transcribe(self._clip(tape, utterance, now).sound)
        readings = ([w for w in each.words if w.text != UNKNOWN] for each in (found, *found.n_best))
        texts = [text for text in dict.fromkeys(map(text_of, readings)) if text]
        slots = tuple(("words", text) for text in texts)
        return Intent(DICTATION, texts[0], slots) if texts else None

    def may_change_a_meaning(self, word: str) -> bool:
        return word in _DENIALS or (word not in _HUMS | FILLERS and self.book.begins_phrase(word))

    def _clip(self, tape: Tape, utterance: Utterance, now: float) -> _Clip:
        earliest = min(utterance.previous_end, utterance.onset - 0.05)
        start = max(utterance.onset - self._params.lead, earliest)
        return _Clip(enhanced(tape, start, now), start, utterance)

    def _is_a_denial(self, words: Sequence[Word]) -> bool:
        """So that "don't roll" is not bent into the roll that it plainly holds."""
        if not words or words[0].text not in _DENIALS:
            return False
        rest = self._parse(words[1:])
        return len(words) == 1 or bool(rest and not rest.answer and not self._parse(words))

    def _may_go_on(self, reading: Reading) -> bool:
        """Its last word may have been cut short, and its first may be a hum."""
        words = reading.words
        parts = (words, words[:-1], words[1:-1] if words and words[0].text in _HUMS else ())
        return any(self.book.may_lead_to_phrase(text_of(part)) for part in parts if part)

    def _stricter_scopes(self, free: Reading, utterance: Utterance) -> list[Scope]:
        """To try in turn, until one gives a phrase."""
        if not words_of(free.text) and (free.words or not utterance.strong_seconds(0, inf)):
            return []
        brief = free.seconds < self._params.longest_lone_word
        short = len(free.words) < 2 or (brief and len(free.words) < self._params.plain_talk)
        # With runners-up to choose from, bending talk into a phrase finds only false ones.
        bent = self._recognizer.is_fallback and len(free.words) > 1
        return [Scope.PHRASE] * bent + [Scope.WORD] * short

    def _readings(self, clip: _Clip, found: Transcript, talk: float, scope: Scope) -> list[Reading]:
        """Best first. `talk` is the score of the best everyday words."""
        return [
            self._reading(each.later_by(clip.start), clip.utterance, talk - each.score, scope)
            for each in (found, *found.n_best)
        ]

    def _reading(
        self, transcript: Transcript, utterance: Utterance, talk_llr: float, scope: Scope
    ) -> Reading:
        words = self._trimmed(list(transcript.words), utterance)
        intent = self._parse(words)
        if intent and words[0].text in _HUMS and (rest := self._parse(words[1:])):
            # "And roll" is a strange wording, but it is only "um, roll".
            if meaning_of(rest) == meaning_of(intent):
                intent, words = rest, words[1:]
        elif not intent and words:
            clear = [w for w in words if not utterance.is_background(w.start, w.end - 0.05)]
            for fewer in (clear, words[1:] if words[0].text in _HUMS else []):
                if 0 < len(fewer) < len(words) and (intent := self._parse(fewer)):
                    words = fewer
                    break
        first, last = (words[0].start, words[-1].end) if words else (0.0, 0.0)
        outside = max(utterance.strong_seconds(0, first - 0.05) - self._params.longest_hum, 0)
        outside += utterance.strong_seconds(last + 0.1, utterance.end)
        return Reading(tuple(words), intent, talk_llr, outside, scope)

    def _parse(self, words: Sequence[Word]) -> Intent | None:
        """Where "four" and "for" would mean the same, "for" was said."""
        intent = self.book.parse(text_of(words))
        for index in (index for index, word in enumerate(words) if intent and word.text == "four"):
            respelt = [*words[:index], replace(words[index], text="for"), *words[index + 1 :]]
            other = self.book.parse(text_of(respelt))
            if intent and other and meaning_of(other) == meaning_of(intent):
                intent, words = other, respelt
        return intent

    def _trimmed(self, words: list[Word], utterance: Utterance) -> list[Word]:
        """Without what was made of the noises on either side."""

        def is_noise(word: Word) -> bool:
            outside = word.end < utterance.onset + 0.05 or word.start > utterance.end
            return word.text == UNKNOWN or (outside and word.text not in self._known)

        while words and is_noise(words[0]):
            words = words[1:]
        while words and is_noise(words[-1]):
            words = words[:-1]
        return words


@lru_cache(maxsize=4)
def _common_phrases(book: Phrasebook) -> Phrasebook:
    return Phrasebook(phrase for phrase in book.phrases if phrase.common and not phrase.answer)


def _is_wanted(reading: Reading, situation: Situation) -> bool:
    """An answer to no question will not do: "roll" and "no" sound much alike."""
    return bool(reading.intent and (situation.question_open or not reading.intent.answer))


def with_shares(readings: Sequence[Reading]) -> list[Reading]:
    likelihoods: dict[object, float] = defaultdict(float)
    meanings = [reading.intent and meaning_of(reading.intent) for reading in readings]
    for meaning, reading in zip(meanings, readings, strict=True):
        likelihoods[meaning] += exp(-reading.talk_llr)
    total = sum(likelihoods.values())
    return [
        replace(reading, share=likelihoods[meaning] / total)
        for meaning, reading in zip(meanings, readings, strict=True)
    ]


def _best_of_each(readings: Iterable[Reading]) -> tuple[Reading, ...]:
    best: dict[object, Reading] = {}
    for reading in readings:
        if reading.intent:
            best.setdefault(meaning_of(reading.intent), reading)
    return tuple(best.values())


def meaning_of(intent: Intent) -> object:
    return intent.name, intent.slots


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)
