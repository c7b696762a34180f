"""Real play in a simulated room, for the demo, the tests and the benchmarks."""
