"""Cost-complexity pruning."""
