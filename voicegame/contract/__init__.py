"""What a game must offer the table."""
