"""The loop, and all that it listens to and speaks through."""
