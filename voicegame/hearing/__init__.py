"""From a microphone's samples to what players said, and who said it first."""
