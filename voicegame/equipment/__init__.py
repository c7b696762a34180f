"""The speaker, earpiece, microphone and voices that a table has."""
