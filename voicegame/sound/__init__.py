"""Microphones, speakers, speech and hearing. Knows nothing of any game."""
