"""What is said to the table, and the trace of it."""
