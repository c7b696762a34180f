"""The second pass: a Whisper model, adapted to short speech, that reads sound into free text."""
