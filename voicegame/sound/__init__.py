"""Devices and signals. It knows nothing of words or games."""
