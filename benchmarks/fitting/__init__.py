"""What benchmarks/fit_hearing.py needs: staged examples for each model, and the regression."""
