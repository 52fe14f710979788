"""Grid search: cross-validate every combination of values, and keep the best."""
