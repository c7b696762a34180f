"""Who shouted, and when each shout began."""
