"""Training the second pass's adapter. Only this needs torch."""
