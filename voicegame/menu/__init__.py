"""The spoken menus: choosing a game, seating players and changing settings."""
