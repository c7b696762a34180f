"""The large-print page that mirrors a game. It is handed snapshots and knows nothing else."""
