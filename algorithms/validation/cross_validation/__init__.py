"""Cross-validation: every training row takes one turn at judging a model."""
