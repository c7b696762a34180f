"""The commands of `voicegame`."""
