"""Takes the game's own sound out of the microphone's."""
