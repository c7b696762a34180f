"""Decides whether an utterance was a command."""
