"""What players say, type and press, and what they mean by it."""
