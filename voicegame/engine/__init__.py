"""What rules are made of, and the order in which commands are played."""
