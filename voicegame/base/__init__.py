"""What any program needs: errors, paths, clocks, text and child processes."""
