"""The family's files: settings, saves and records."""
