"""Two kitchen-table games that a family plays by talking."""
