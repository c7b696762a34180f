"""Putting a question, which menus and games both do."""
