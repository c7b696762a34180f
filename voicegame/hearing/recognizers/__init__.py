"""Vosk and PocketSphinx, behind one interface."""
