"""The large-print page. It is handed snapshots and knows nothing else."""
