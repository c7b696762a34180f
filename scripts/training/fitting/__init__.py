"""What scripts/training/listener.py needs: staged examples for each model, and the regression."""
