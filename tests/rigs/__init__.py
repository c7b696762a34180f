"""Tables, rooms and players that tests and benchmarks share."""
