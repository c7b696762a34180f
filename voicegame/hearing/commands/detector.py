"""One microphone: from samples to the phrases that were said into it."""

from dataclasses import dataclass, replace

import numpy as np

from voicegame.hearing.commands.guard import NarratorGuard
from voicegame.hearing.commands.judge import Decision, Judge, Kind
from voicegame.hearing.commands.reader import Reader, Reading, Readings, meaning_of
from voicegame.hearing.echo.canceller import EchoCanceller
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Heard, Ignored, Shouting, Situation, Unclear
from voicegame.hearing.segments.activity import FRAME, HOP, ActivityDetector
from voicegame.hearing.segments.utterances import LONGEST_OPENER, Endpointer, Utterance
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.sound.tape import RATE, Samples, Tape

Report = Heard | Unclear | Shouting | Ignored

_KEPT_SECONDS = 12


@dataclass(frozen=True)
class DetectorParams:
    """In seconds, unless said."""

    eager_decode: float = 0.09
    """Of silence after a short word, while the game is waiting for something."""
    longest_eager: float = 0.7
    first_decode: float = 0.15
    """Of silence."""
    second_decode: float = 0.35
    """Of silence, in case a short word's soft ending was cut off."""
    lulls: tuple[float, ...] = (0.36, 0.6)
    """Without a strong voice, after which noise that goes on is read all the same."""
    looks_in_mid_speech: tuple[float, ...] = (1.8, 3.0)
    """Speech that goes on so long is read, so that talk can be given up early."""
    longest_hold: float = 3.0
    longest_phrase: float = 9.0
    longest_dictation: float = 2.5
    same_breath: float = 0.7
    audible_decibels: float = 16.0
    most_words_after_an_opener: int = 7


class CommandDetector:
    """Takes 16 kHz mono float32. See docs/hearing.md."""

    def __init__(
        self,
        recognizer: Recognizer,
        phrasebook: Phrasebook,
        playback: Playback | None = None,
        judge: Judge | None = None,
        params: DetectorParams = DetectorParams(),
    ) -> None:
        self._judge, self._params = judge or Judge(), params
        self.situation = Situation()
        self.heard_until = 0.0
        """No later report has an onset before this."""
        self.speaking = False
        self._recognizer = recognizer
        self._tape = Tape(_KEPT_SECONDS * RATE)
        self._echo = EchoCanceller(playback or Playback())
        self._guard = NarratorGuard(self._echo)
        self._activity = ActivityDetector()
        self._endpointer = Endpointer()
        self._measured = 0
        self._decision: Decision | None = None
        self._decoded_at = 0.0
        self._acted: tuple[Intent, float] | None = None
        self.use(phrasebook)

    def use(self, phrasebook: Phrasebook) -> None:
        self._reader = Reader(self._recognizer, phrasebook)
        self._decision, self._decoded_at = None, 0.0

    def attend_to(self, situation: Situation) -> None:
        self.situation = situation

    def recent(self, start: float, end: float) -> Samples:
        """Echo-cancelled sound at its own level, from the last ten seconds."""
        return self._tape.read(round(start * RATE), round(end * RATE))

    def feed(self, samples: Samples) -> list[Report]:
        return self.listen(self.clean(samples))

    def clean(self, samples: Samples) -> Samples:
        """Without the loudspeaker's echo. It may hold back a few samples until the next call."""
        return self._echo.clean(np.nan_to_num(samples, posinf=0, neginf=0))

    def listen(self, cleaned: Samples) -> list[Report]:
        reports: list[Report] = []
        for start in range(0, len(cleaned), RATE):
            self._tape.append(cleaned[start : start + RATE])
            while self._measured + HOP <= self._tape.end:
                self._measured += HOP
                reports += self._step()
        return reports

    def finish(self) -> list[Report]:
        """The recording has ended: decide on whatever is still open."""
        reports = self.listen(self._echo.flush())
        if utterance := self._endpointer.current:
            if not utterance.is_talk:
                self._decode(utterance, self._tape.end / RATE + self._params.first_decode)
            reports += self._conclude(utterance)
        return reports

    def _step(self) -> list[Report]:
        before = self._endpointer.current
        hop = self._tape.read(self._measured - HOP, self._measured)
        frame = self._activity.measure(hop, self._echo.residue(self._measured // HOP - 1))
        self._endpointer.add(frame)
        self._guard.note(self.situation.narration, frame.end)
        utterance = self._endpointer.current
        if utterance is not before:
            self._decision, self._decoded_at = None, frame.end
        reports = (
            self._conclude(utterance)
            if utterance and self._is_endpoint(utterance, frame.end)
            else []
        )
        until = self._endpointer.earliest_onset
        if utterance := self._endpointer.current:
            given_up = frame.end - self._params.longest_hold if utterance.is_talk else 0.0
            until = min(until, max(utterance.onset, given_up))
        self.heard_until = max(self.heard_until, until)
        self.speaking = bool(utterance and self._is_a_person(utterance, frame.end))
        return reports

    def _is_a_person(self, utterance: Utterance, now: float) -> bool:
        if now - utterance.end > self._params.second_decode or self._guard.came_too_soon(utterance):
            return False
        return self.speaking or (
            utterance.clarity > self._params.audible_decibels
            and utterance.strong_seconds(now - 0.3, now) > 2 * FRAME
        )

    def _is_endpoint(self, utterance: Utterance, now: float) -> bool:
        quiet = now - utterance.end
        if self.situation.racing and now - utterance.onset > self._params.longest_hold:
            self._decode(utterance, now)
            return True
        if now - utterance.onset > self._params.longest_phrase:
            utterance.is_talk = True
        if utterance.is_talk:
            self._decision = None
            return quiet >= self._judge.waits.talk
        if self._is_time_to_decode(utterance, now):
            self._decode(utterance, now)
        decision = self._decision
        if decision is None:
            return False
        if decision.kind is Kind.COMMAND:
            wordless = self._decoded_at - decision.reading.words[-1].end
            lull = self._is_clear(decision) and now - utterance.last_strong >= decision.wait + 0.1
            if wordless >= decision.wait + (-0.05 if lull else 0.1):
                # The recogniser found no word in what came after, so it was a clatter.
                return self._decoded_at == now or quiet >= decision.wait
        hold = 4 * FRAME if self._endpointer.stirring else 0.0
        return self._decoded_at > utterance.end + FRAME * 2 and quiet >= decision.wait + hold

    def _is_time_to_decode(self, utterance: Utterance, now: float) -> bool:
        params, quiet = self._params, now - utterance.end
        moments = [utterance.end + params.first_decode]
        if utterance.follows_talk and not self.situation.racing:
            # Nothing will be decided sooner, and most of talk's pauses are shorter.
            moments = [utterance.end + params.second_decode]
        elif self.situation.expected and utterance.seconds < params.longest_eager:
            moments += [utterance.end + params.eager_decode]
        if quiet < params.first_decode:
            moments += [utterance.last_strong + lull for lull in params.lulls]
            if not self.situation.racing:
                moments += [utterance.onset + age for age in params.looks_in_mid_speech]
        elif self._decision and self._decision.kind is not Kind.COMMAND:
            moments += [utterance.end + params.second_decode] * (utterance.seconds < 1)
        return any(self._decoded_at < moment <= now for moment in moments)

    def _decode(self, utterance: Utterance, now: float) -> None:
        racing, judge = self.situation.racing, self._judge
        paused = now - utterance.end >= self._params.first_decode
        decision = judge.only_noise if self._guard.is_only_residue(utterance) else None
        if not racing:
            decision = decision or judge.unread(utterance)
        hopeless = False
        if decision is None:
            readings, decision = self._judged(utterance, now)
            hopeless = readings.hopeless
            if paused and not self._is_clear(decision):
                decision = self._after_an_opener(readings, decision, utterance, now)
        words = decision.reading.words
        shouted = self._ends_a_shout(decision)
        if shouted or (racing and decision.kind is Kind.TALK):
            decision = replace(decision, wait=judge.waits.shout)
        self._decision, self._decoded_at = decision, now
        utterance.is_a_phrase = decision.confidence >= judge.params.certain
        may_be_an_opener = utterance.seconds < LONGEST_OPENER and len(words) < 2
        if decision.kind is Kind.TALK and not (racing or shouted or may_be_an_opener):
            utterance.is_talk = hopeless

    def _judged(self, utterance: Utterance, now: float) -> tuple[Readings, Decision]:
        readings = self._reader.read(self._tape, utterance, now, self.situation)
        return readings, self._judge.decide(readings, utterance, self._reader.book, self.situation)

    def _is_clear(self, decision: Decision) -> bool:
        return decision.confidence >= self._judge.params.clear

    def _after_an_opener(
        self, readings: Readings, whole: Decision, utterance: Utterance, now: float
    ) -> Decision:
        """An "um" can be read as anything, which spoils the reading of what follows it."""
        rest = utterance.without_opener()
        is_long = len(readings.as_talk) > self._params.most_words_after_an_opener
        if rest is None or is_long or self._holds_shout(whole.reading):
            return whole
        opener = [word.text for word in readings.as_talk if word.end < rest.onset + 0.05]
        if len(opener) > 1 or any(map(self._reader.may_change_a_meaning, opener)):
            return whole
        _, decision = self._judged(rest, now)
        same = decision.reading.intent == whole.reading.intent
        surer = same and decision.confidence > whole.confidence
        return decision if self._is_clear(decision) or surer else whole

    def _conclude(self, utterance: Utterance) -> list[Report]:
        decision, self._decision = self._decision, None
        utterance.is_talk |= bool(decision and decision.kind is Kind.TALK)
        self._endpointer.close(meant=decision is not None and decision.is_meant(utterance))
        decided = self._tape.end / RATE
        narrated = self._guard.narrator_overlapped(utterance)
        residue = self._guard.is_only_residue(utterance)
        ignored = Ignored(utterance.onset, utterance.end, decided, narrated, is_echo=residue)
        if not residue and (dictated := self._dictated(decision, utterance)):
            return [
                Heard(dictated, utterance.onset, utterance.end, decided, over_narration=narrated)
            ]
        if decision is None or not decision.reading.words:
            return [ignored]
        reading, sure = decision.reading, decision.kind is Kind.COMMAND
        if self._guard.is_the_narrator(utterance, reading.text):
            return [replace(ignored, is_echo=True)]
        if self._holds_shout(reading):
            sure |= self.situation.racing and bool(reading.intent and reading.intent.shout)
            times = utterance.onset, utterance.end, decided
            return [Shouting(reading.words, *times, not sure, narrated)]
        if self._only_adds_to_the_last(decision, utterance):
            return [ignored]
        intent = reading.intent
        if whole := self._completed(decision, utterance):
            intent, sure = whole, True
        if intent and intent.answer and not self.situation.question_open:
            return [ignored]
        if intent and sure:
            onset = min(max(utterance.onset, reading.words[0].start), utterance.end)
            end = max(min(utterance.end, reading.words[-1].end), onset)
            self._acted = intent, end
            return [Heard(intent, onset, end, decided, over_narration=narrated)]
        if decision.kind is not Kind.UNCLEAR:
            return [ignored]
        return [Unclear(utterance.onset, None if narrated else intent), ignored]

    def _dictated(self, decision: Decision | None, utterance: Utterance) -> Intent | None:
        """Unless it was plainly a command, or the same command by either reading."""
        if not self.situation.dictation or (decision and self._is_clear(decision)):
            return None
        if utterance.seconds > self._params.longest_dictation or self._judge.unread(utterance):
            return None
        dictated = self._reader.dictated(self._tape, utterance, self._tape.end / RATE)
        if dictated is None or self._guard.is_the_narrator(utterance, dictated.text):
            return None
        command = decision.reading.text if decision and decision.kind is Kind.COMMAND else None
        return None if dictated.text == command else dictated

    def _holds_shout(self, reading: Reading) -> bool:
        words = [word.text for word in reading.words]
        found = [word in words for word in self._reader.cry_words]
        return any(found) and (self.situation.racing or all(found))

    def _ends_a_shout(self, decision: Decision) -> bool:
        """Shouts that overlap read as nonsense, but the last one's ending is in the clear."""
        reading, cry = decision.reading, self._reader.cry_words
        if self._holds_shout(reading):
            return reading.words[-1].text != cry[0]
        ending = [word.text for word in reading.words[1:]][-1:]
        return bool(cry) and decision.kind is not Kind.COMMAND and ending == cry[-1:]

    def _completed(self, decision: Decision, utterance: Utterance) -> Intent | None:
        """After "keep", a breath and "egg", it is all one phrase."""
        if self._acted is None or decision.kind not in (Kind.COMMAND, Kind.UNCLEAR):
            return None
        begun, ended = self._acted
        if begun.slots or utterance.onset - ended > self._judge.waits.unfinished:
            return None
        whole = self._reader.book.parse(f"{begun.text} {decision.reading.text}")
        return whole if whole and whole.name == begun.name and whole.slots else None

    def _only_adds_to_the_last(self, decision: Decision, utterance: Utterance) -> bool:
        """True of the rest of "roll … again" and of "roll, roll, roll"."""
        if self._acted is None or utterance.onset - self._acted[1] > self._params.same_breath:
            return False
        last, reading = self._acted[0], decision.reading
        meanings = [reading.intent, self._reader.book.parse(f"{last.text} {reading.text}")]
        if any(new and meaning_of(new) == meaning_of(last) for new in meanings):
            self._acted = last, utterance.end
            return True
        if reading.intent and utterance.onset - self._acted[1] < self._params.second_decode:
            return reading.intent.answer or decision.confidence < self._judge.params.certain
        return reading.intent is None
