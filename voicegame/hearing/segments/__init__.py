"""Voice activity detection and end-pointing."""
