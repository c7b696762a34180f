"""Reads the words of a shout: its cry, and the seats named before it."""

from voicegame.phrases import Phrasebook
from voicegame.sound.hearing.recognizers import Recognizer
from voicegame.sound.hearing.tape import RATE, Samples


class ShoutReader:
    def __init__(self, recognizer: Recognizer, phrasebook: Phrasebook) -> None:
        shouts = Phrasebook(phrase for phrase in phrasebook.phrases if phrase.shout)
        self.seats = {node.word: node.slot[1] for node in shouts.nodes if node.slot}
        words = shouts.sentences[0].split()
        self.cry = " ".join(word for word in words if word not in self.seats)
        self._decode = recognizer.decoder(shouts.sentences)

    def takes(self, sound: Samples) -> list[Samples]:
        """Each cry in a recording of one player."""
        words, cry = self._decode(sound).words, self.cry.split()
        spans = [
            (words[index].start - 0.2, words[index + len(cry) - 1].end + 0.1)
            for index in range(len(words))
            if [word.text for word in words[index : index + len(cry)]] == cry
        ]
        return [sound[max(0, round(start * RATE)) : round(end * RATE)] for start, end in spans]
