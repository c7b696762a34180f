"""Who spoke, and who began first: the acoustic side of a race."""
