"""One microphone: from samples to the phrases that were said into it."""

from dataclasses import dataclass, field, replace

import numpy as np

from voicegame.hearing.commands.guard import NarratorGuard
from voicegame.hearing.commands.judge import Decision, Judge, Kind
from voicegame.hearing.commands.passes import LONGEST_WORD, Passes, Pauses
from voicegame.hearing.commands.reader import Reader, meaning_of, text_of
from voicegame.hearing.echo.canceller import EchoCanceller
from voicegame.hearing.echo.playback import Playback
from voicegame.hearing.recognizers.interface import Recognizer
from voicegame.hearing.results import Heard, Ignored, Shouting, Situation, Unclear
from voicegame.hearing.segments.activity import FRAME, HOP, ActivityDetector
from voicegame.hearing.segments.utterances import Endpointer, Utterance
from voicegame.language.phrasebook import Intent, Phrasebook
from voicegame.sound.tape import RATE, Samples, Tape

Report = Heard | Unclear | Shouting | Ignored

_KEPT_SECONDS = 12
_A_GAP = 0.3


@dataclass(frozen=True)
class DetectorParams:
    """In seconds, unless said."""

    pauses: Pauses = field(default_factory=Pauses)
    longest_eager: float = 0.7
    longest_gap: float = 1.0
    """Between the words of someone who speaks slowly."""
    longest_hold: float = 3.0
    """For so long, speech that may not be a command holds the game's timers back."""
    longest_phrase: float = 9.0
    longest_dictation: float = 2.5
    same_breath: float = 0.7
    audible_decibels: float = 16.0


class CommandDetector:
    """Takes 16 kHz mono float32. See docs/developers/hearing.md."""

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
        self._lone_words: Utterance | None = None
        """The latest, if they came to nothing."""
        self._acted: tuple[Intent, float] | None = None
        self.use(phrasebook)

    @property
    def echo_delay(self) -> float:
        return self._echo.delay()

    def use(self, phrasebook: Phrasebook) -> None:
        self._reader = Reader(self._recognizer, phrasebook, self._tape)
        self._passes = Passes(self._reader, self._judge, self._params.pauses)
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
                self._decode(utterance, self._tape.end / RATE + self._params.pauses.second)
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
            given_up = 0.0 if utterance.may_be_a_phrase else frame.end - self._params.longest_hold
            until = min(until, max(utterance.onset, given_up))
        self.heard_until = max(self.heard_until, until)
        self.speaking = bool(utterance and self._is_a_person(utterance, frame.end))
        return reports

    def _is_a_person(self, utterance: Utterance, now: float) -> bool:
        if now - utterance.end > self._params.pauses.second or self._guard.came_too_soon(utterance):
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
            self._decision, utterance.may_be_a_phrase = None, False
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
        moments = [utterance.end + params.pauses.first]
        if utterance.follows_talk and not self.situation.racing:
            # Nothing will be decided sooner, and most of talk's pauses are shorter.
            moments = [utterance.end + params.pauses.second]
        elif self.situation.expected and utterance.seconds < params.longest_eager:
            moments += [utterance.end + params.pauses.eager]
        if quiet < params.pauses.first:
            moments += [utterance.last_strong + lull for lull in params.pauses.lulls]
            if not self.situation.racing:
                moments += [utterance.onset + params.longest_hold]
        elif self._decision and self._decision.kind is not Kind.COMMAND:
            again = self._passes.is_put_off(self._decision) or utterance.seconds < LONGEST_WORD
            moments += [utterance.end + params.pauses.second] if again else []
        return any(self._decoded_at < moment <= now for moment in moments)

    def _decode(self, utterance: Utterance, now: float) -> None:
        judge, situation = self._judge, self.situation
        decision = judge.only_noise if self._guard.is_only_residue(utterance) else None
        if not situation.racing:
            decision = decision or judge.unread(utterance) or self._as_slow_speech(utterance, now)
        decision = decision or self._passes.decide(utterance, now, situation)
        self._decision, self._decoded_at = decision, now
        utterance.is_a_phrase = decision.confidence >= judge.params.certain
        # Its last word may have been cut short.
        words, book = decision.reading.words, self._reader.book
        is_read = sum(word.end - word.start for word in words) > utterance.seconds / 2
        leads_on = is_read and book.may_lead_to_phrase(text_of(words[:-1]))
        utterance.may_be_a_phrase = leads_on or decision.begun

    def _as_slow_speech(self, utterance: Utterance, now: float) -> Decision | None:
        """A word that came to nothing may be the first of a phrase, with this the next."""
        if not (whole := self._with_its_beginning(utterance)):
            return None
        decision = self._passes.decide(whole, now, self.situation)
        words = decision.reading.words
        is_all = len(words) > 1 and words[0].start < utterance.onset and self._is_sure(decision)
        return decision if is_all else None

    def _with_its_beginning(self, utterance: Utterance) -> Utterance | None:
        before = self._lone_words
        is_near = before and utterance.onset - before.end < self._params.longest_gap
        fits = before and utterance.end - before.onset < self._params.longest_phrase
        is_short = _is_word_by_word(utterance)
        return before.followed_by(utterance) if before and is_near and fits and is_short else None

    def _is_sure(self, decision: Decision) -> bool:
        return decision.kind is Kind.COMMAND and decision.confidence >= self._judge.params.sure

    def _is_clear(self, decision: Decision) -> bool:
        return decision.confidence >= self._judge.params.clear

    def _conclude(self, utterance: Utterance) -> list[Report]:
        decision, self._decision = self._decision, None
        decision = decision and self._passes.with_a_guess(decision, utterance, self.situation)
        utterance.is_talk |= bool(decision and decision.kind is Kind.TALK)
        self._endpointer.close(meant=decision is not None and decision.is_meant(utterance))
        decided = self._tape.end / RATE
        narrated = self._guard.narrator_overlapped(utterance)
        residue = self._guard.is_only_residue(utterance)
        self._lone_words = None if narrated or residue else self._left_over(decision, utterance)
        times = utterance.onset, utterance.end, decided
        racing, words = self.situation.racing, decision.reading.words if decision else ()
        shouts = not decision or self._passes.may_be_shouts(decision.readings)
        ignored = Ignored(*times, narrated, shouts and (racing or not residue), words)
        if not residue and (dictated := self._dictated(decision, utterance)):
            return [
                Heard(dictated, utterance.onset, utterance.end, decided, over_narration=narrated)
            ]
        if decision is None or not words:
            return [ignored]
        reading, sure = decision.reading, decision.kind is Kind.COMMAND
        is_a_move = sure and reading.intent is not None and not reading.intent.answer
        # The second pass finds a word in any sound, so in a scrap of echo the first must too.
        is_a_scrap = self._guard.may_be_a_scrap(utterance) and not decision.readings.first[0].intent
        if is_a_scrap or self._guard.is_the_narrator(utterance, reading.text, is_a_move):
            return [replace(ignored, may_be_shouts=shouts and racing)]
        if self._passes.holds_shout(reading, self.situation):
            sure |= racing and bool(reading.intent and reading.intent.shout)
            return [Shouting(reading.words, *times, not sure, narrated)]
        if self._only_adds_to_the_last(decision, utterance):
            return [ignored]
        intent = reading.intent
        if intent and intent.answer and not self.situation.question_open:
            return [ignored]
        if intent and sure:
            onset = max(min(reading.words[0].start, utterance.end), utterance.onset)
            end = max(min(utterance.end, reading.words[-1].end), onset)
            self._acted, onset = (intent, end), min(max(onset, self.heard_until), end)
            return [Heard(intent, onset, end, decided, over_narration=narrated)]
        if decision.kind is not Kind.UNCLEAR:
            return [ignored]
        # A word or two are sooner said again than confirmed.
        is_worth_asking = intent and not narrated and (intent.is_a_guess or len(reading.words) > 2)
        guess = self._reader.half_heard(intent) if intent and is_worth_asking else None
        return [Unclear(utterance.onset, guess), ignored]

    def _left_over(self, decision: Decision | None, utterance: Utterance) -> Utterance | None:
        if decision is None or utterance.noisy:
            return self._lone_words
        intent = decision.reading.intent if decision.kind is Kind.COMMAND else None
        if intent and (self.situation.question_open or not intent.answer):
            return None
        is_a_word = _is_word_by_word(utterance) and not utterance.follows_talk
        return self._with_its_beginning(utterance) or (utterance if is_a_word else None)

    def _dictated(self, decision: Decision | None, utterance: Utterance) -> Intent | None:
        """Unless it was plainly a command, or the same command by either reading."""
        if not self.situation.dictation or (decision and self._is_clear(decision)):
            return None
        if utterance.seconds > self._params.longest_dictation or self._judge.unread(utterance):
            return None
        dictated = self._reader.dictated(utterance, self._tape.end / RATE)
        if dictated is None or self._guard.is_the_narrator(utterance, dictated.text):
            return None
        command = decision.reading.text if decision and decision.kind is Kind.COMMAND else None
        return None if dictated.text == command else dictated

    def _only_adds_to_the_last(self, decision: Decision, utterance: Utterance) -> bool:
        """True of the rest of "roll … again" and of "roll, roll, roll"."""
        if self._acted is None or utterance.onset - self._acted[1] > self._params.same_breath:
            return False
        last, reading = self._acted[0], decision.reading
        meanings = [reading.intent, self._reader.book.parse(f"{last.text} {reading.text}")]
        if any(new and meaning_of(new) == meaning_of(last) for new in meanings):
            self._acted = last, utterance.end
            return True
        if reading.intent and utterance.onset - self._acted[1] < self._params.pauses.second:
            return reading.intent.answer or decision.confidence < self._judge.params.certain
        return reading.intent is None


def _is_word_by_word(utterance: Utterance) -> bool:
    return utterance.seconds < LONGEST_WORD or utterance.longest_pause > _A_GAP
