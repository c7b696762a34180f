"""A game in progress: its clock, save and bots, and the talk around it."""
