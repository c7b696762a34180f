"""One microphone for the table, or one for each seat."""
