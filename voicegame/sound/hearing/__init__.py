"""From microphone samples to the phrases that players said."""
